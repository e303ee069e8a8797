//! Fits a linear model that chooses among alternatives.

use crate::adam::{self, Schedule};

/// An alternative's inputs that are not 0, each with the place of its weight.
pub(super) type SparseInputs = Vec<(usize, f32)>;

pub(super) struct Alternative {
    pub inputs: SparseInputs,
    pub is_right: bool,
}

/// One choice. Any of its right alternatives will do.
pub(super) struct SoftmaxChoice {
    pub alternatives: Vec<Alternative>,
    pub importance: f32,
}

const SCHEDULE: Schedule = Schedule { smoothing: 0.02, ..Schedule::new(150, 0.1) };

pub(super) fn score(inputs: &SparseInputs, weights: &[f32]) -> f32 {
    inputs.iter().map(|&(place, value)| value * weights[place]).sum()
}

impl SoftmaxChoice {
    /// The loss is minus the logarithm of the share of a softmax that falls on the right alternatives.
    fn add_gradient(&self, weights: &[f32], gradient: &mut [f32]) {
        let odds: Vec<f32> = self.alternatives.iter().map(|it| score(&it.inputs, weights).exp()).collect();
        let all: f32 = odds.iter().sum();
        let right: f32 = odds.iter().zip(&self.alternatives).filter(|(_, it)| it.is_right).map(|(odds, _)| odds).sum();
        for (alternative, odds) in self.alternatives.iter().zip(odds) {
            let by_score = odds / all - if alternative.is_right { odds / right } else { 0.0 };
            for &(place, value) in &alternative.inputs {
                gradient[place] += self.importance * by_score * value;
            }
        }
    }
}

/// `penalty` is on half the square of each weight.
pub(super) fn fit(choices: &[&SoftmaxChoice], weight_count: usize, penalty: f32) -> Vec<f32> {
    adam::minimise(vec![0.0; weight_count], SCHEDULE, penalty, |weights, gradient| {
        for choice in choices.iter().filter(|choice| choice.alternatives.iter().any(|it| it.is_right)) {
            choice.add_gradient(weights, gradient);
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_give_each_alternative_its_share_of_the_choices() {
        let choice = |right: usize| SoftmaxChoice {
            alternatives: (0..2).map(|own| Alternative { inputs: vec![(own, 1.0)], is_right: own == right }).collect(),
            importance: 1.0,
        };
        let choices = [0, 0, 0, 1].map(choice);
        let weights = fit(&choices.each_ref(), 2, 0.0);
        assert!(((weights[0] - weights[1]).exp() - 3.0).abs() < 0.05, "{weights:?}");
    }
}
