//! Fits a linear model that chooses among alternatives.

/// An alternative's inputs that are not 0, each with the place of its weight.
pub(super) type Inputs = Vec<(usize, f32)>;

pub(super) struct Alternative {
    pub inputs: Inputs,
    pub is_right: bool,
}

/// One choice. Any of its right alternatives will do.
pub(super) struct Choice {
    pub alternatives: Vec<Alternative>,
    pub importance: f32,
}

const STEPS: usize = 150;
const FIRST_RATE: f32 = 0.1;

pub(super) fn score(inputs: &Inputs, weights: &[f32]) -> f32 {
    inputs.iter().map(|&(place, value)| value * weights[place]).sum()
}

impl Choice {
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

/// By Adam's descent. `decay` is the penalty on half the square of each weight.
pub(super) fn fit(choices: &[&Choice], weight_count: usize, decay: f32) -> Vec<f32> {
    let mut weights = vec![0.0f32; weight_count];
    let mut means = weights.clone();
    let mut mean_squares = weights.clone();
    for step in 0..STEPS {
        let mut gradient: Vec<f32> = weights.iter().map(|weight| decay * weight).collect();
        for choice in choices.iter().filter(|choice| choice.alternatives.iter().any(|it| it.is_right)) {
            choice.add_gradient(&weights, &mut gradient);
        }
        let rate = FIRST_RATE * (1.0 - step as f32 / STEPS as f32);
        for (place, gradient) in gradient.into_iter().enumerate() {
            means[place] += 0.1 * (gradient - means[place]);
            mean_squares[place] += 0.02 * (gradient * gradient - mean_squares[place]);
            weights[place] -= rate * means[place] / (mean_squares[place].sqrt() + 1e-6);
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_give_each_alternative_its_share_of_the_choices() {
        let choice = |right: usize| Choice {
            alternatives: (0..2).map(|own| Alternative { inputs: vec![(own, 1.0)], is_right: own == right }).collect(),
            importance: 1.0,
        };
        let choices = [0, 0, 0, 1].map(choice);
        let weights = fit(&choices.each_ref(), 2, 0.0);
        assert!(((weights[0] - weights[1]).exp() - 3.0).abs() < 0.05, "{weights:?}");
    }
}
