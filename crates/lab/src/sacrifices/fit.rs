//! Fits the net that judges a loss: Adam on the cross-entropy of the confidence and the squared error of the score.

use fastrand::Rng;

use super::lessons::Lesson;
use crate::features::sacrifice::{
    evidence::{INPUTS, squashed},
    judgement::{HIDDEN, OUTPUTS},
};

const STEPS: usize = 20_000;
const BATCH: usize = 256;
const RATE: f32 = 0.004;
const DECAY: f32 = 0.0005;
/// How much an error in the score counts, beside one in the confidence.
const SCORE_WEIGHT: f32 = 2.0;

/// Where the outputs' rows start among the weights, which are in the product's order.
const OUTPUT_ROWS: usize = (1 + INPUTS) * HIDDEN;
const WEIGHTS: usize = OUTPUT_ROWS + OUTPUTS * (HIDDEN + 1);

type Inputs = [f32; INPUTS];

/// The weights, as the product reads them.
pub(super) fn fit(lessons: &[&Lesson], mut rng: Rng) -> Vec<f32> {
    let scale = Scale::of(lessons);
    let mut weights: Vec<f32> = (0..WEIGHTS).map(|_| 0.3 * (rng.f32() - 0.5)).collect();
    let mut pace = vec![0.0; WEIGHTS];
    let mut size = vec![0.0; WEIGHTS];
    for step in 0..STEPS {
        let mut slopes = vec![0.0; WEIGHTS];
        for _ in 0..BATCH {
            let lesson = lessons[rng.usize(..lessons.len())];
            let evidence = if rng.bool() { &lesson.searched } else { &lesson.glanced };
            add_slopes(&weights, &scale.apply(&evidence.inputs), lesson, &mut slopes);
        }
        // The rate rises over the first steps, and then falls evenly to nothing.
        let rate = RATE * ((step + 1) as f32 / 200.0).min(1.0) * (1.0 - step as f32 / STEPS as f32);
        for (number, weight) in weights.iter_mut().enumerate() {
            let slope = slopes[number] / BATCH as f32 + DECAY * *weight;
            // The small terms keep the means of a unit that has died from sinking to subnormal numbers, which are slow.
            pace[number] += 0.1 * (slope + 1e-12 - pace[number]);
            size[number] += 0.01 * (slope * slope + 1e-14 - size[number]);
            *weight -= rate * pace[number] / (size[number].sqrt() + 1e-6);
        }
    }
    scale.fold_into(weights)
}

/// The hidden units and the outputs.
#[inline(always)]
fn forward(weights: &[f32], inputs: &Inputs) -> ([f32; HIDDEN], [f32; OUTPUTS]) {
    let rows = weights[..OUTPUT_ROWS].as_chunks::<HIDDEN>().0;
    let mut units = rows[0];
    for (row, input) in rows[1..].iter().zip(inputs) {
        units.iter_mut().zip(row).for_each(|(unit, weight)| *unit += weight * input);
    }
    let units = units.map(|unit| unit.max(0.0));
    let output = |number: usize| {
        let row = &weights[OUTPUT_ROWS + number * (HIDDEN + 1)..];
        row[HIDDEN] + units.iter().zip(row).map(|(unit, weight)| unit * weight).sum::<f32>()
    };
    (units, std::array::from_fn(output))
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn add_slopes(weights: &[f32], inputs: &Inputs, lesson: &Lesson, slopes: &mut [f32]) {
    let (units, [odds, score]) = forward(weights, inputs);
    let errors =
        [1.0 / (1.0 + (-odds).exp()) - lesson.wanted_confidence(), SCORE_WEIGHT * (score - squashed(lesson.score))];
    let mut by_unit = [0.0; HIDDEN];
    for (output, error) in errors.into_iter().enumerate() {
        let row = OUTPUT_ROWS + output * (HIDDEN + 1);
        let error = error * lesson.weight;
        for (number, &unit) in units.iter().enumerate() {
            slopes[row + number] += error * unit;
            by_unit[number] += if unit > 0.0 { error * weights[row + number] } else { 0.0 };
        }
        slopes[row + HIDDEN] += error;
    }
    let rows = slopes[..OUTPUT_ROWS].as_chunks_mut::<HIDDEN>().0;
    for (row, input) in rows.iter_mut().zip([&1.0].into_iter().chain(inputs)) {
        row.iter_mut().zip(by_unit).for_each(|(slope, by_unit)| *slope += by_unit * input);
    }
}

/// The fit sees each input with a mean of 0 and a spread of 1.
struct Scale {
    means: Inputs,
    spreads: Inputs,
}

impl Scale {
    fn of(lessons: &[&Lesson]) -> Scale {
        let mean = |term: &dyn Fn(&Inputs) -> f32| {
            let both = lessons.iter().flat_map(|lesson| [&lesson.glanced, &lesson.searched]);
            (both.map(|evidence| f64::from(term(&evidence.inputs))).sum::<f64>() / (2 * lessons.len()) as f64) as f32
        };
        let means: Inputs = std::array::from_fn(|input| mean(&|inputs| inputs[input]));
        let spreads = std::array::from_fn(|input| mean(&|inputs| (inputs[input] - means[input]).powi(2)).sqrt() + 0.02);
        Scale { means, spreads }
    }

    fn apply(&self, inputs: &Inputs) -> Inputs {
        std::array::from_fn(|input| (inputs[input] - self.means[input]) / self.spreads[input])
    }

    /// The weights that give the same outputs for inputs that are not scaled.
    fn fold_into(&self, mut weights: Vec<f32>) -> Vec<f32> {
        for input in 0..INPUTS {
            for unit in 0..HIDDEN {
                let weight = weights[(1 + input) * HIDDEN + unit] / self.spreads[input];
                weights[(1 + input) * HIDDEN + unit] = weight;
                weights[unit] -= weight * self.means[input];
            }
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::sacrifice::judgement::weigh;

    #[test]
    fn the_fitted_net_and_the_products_agree() {
        let mut rng = Rng::with_seed(3);
        let mut random = |spread: f32| spread * (rng.f32() - 0.5);
        let weights: Vec<_> = (0..WEIGHTS).map(|_| random(0.2)).collect();
        let scale =
            Scale { means: std::array::from_fn(|_| random(4.0)), spreads: std::array::from_fn(|_| 2.0 + random(2.0)) };
        let inputs = std::array::from_fn(|_| random(6.0));
        let (_, [odds, score]) = forward(&weights, &scale.apply(&inputs));
        let opinion = weigh(&scale.fold_into(weights), &inputs);
        assert!((opinion.confidence - 1.0 / (1.0 + (-odds).exp())).abs() < 1e-4);
        assert!((squashed(opinion.score) - score).abs() < 0.005);
    }
}
