//! Fits a net with one hidden layer of rectified units, laid out as `features::net` reads it.

use fastrand::Rng;
use pgnlike_chess::weight_table;

use crate::adam::{self, Schedule};

const BATCH: usize = 256;

pub struct DenseNet<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize> {
    pub weights: Vec<f32>,
}

/// What a net learns from.
pub trait Example<const INPUTS: usize, const OUTPUTS: usize> {
    fn inputs(&self) -> &[f32; INPUTS];
    /// That of this example's loss, by each output.
    fn gradient(&self, outputs: [f32; OUTPUTS]) -> [f32; OUTPUTS];
}

/// The fit sees each input with a mean of 0 and a standard deviation of 1.
struct Scale<const INPUTS: usize> {
    means: [f32; INPUTS],
    deviations: [f32; INPUTS],
}

impl<const INPUTS: usize> Scale<INPUTS> {
    fn of(rows: &[&[f32; INPUTS]]) -> Scale<INPUTS> {
        let mean = |term: &dyn Fn(&[f32; INPUTS]) -> f32| {
            (rows.iter().map(|row| f64::from(term(row))).sum::<f64>() / rows.len() as f64) as f32
        };
        let means: [f32; INPUTS] = std::array::from_fn(|input| mean(&|row| row[input]));
        let deviations = std::array::from_fn(|input| mean(&|row| (row[input] - means[input]).powi(2)).sqrt() + 0.02);
        Scale { means, deviations }
    }

    fn apply(&self, inputs: &[f32; INPUTS]) -> [f32; INPUTS] {
        std::array::from_fn(|input| (inputs[input] - self.means[input]) / self.deviations[input])
    }
}

impl<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize> DenseNet<INPUTS, HIDDEN, OUTPUTS> {
    /// Where the outputs' rows start among the weights.
    const OUTPUT_ROWS: usize = (1 + INPUTS) * HIDDEN;
    const SIZE: usize = Self::OUTPUT_ROWS + OUTPUTS * (HIDDEN + 1);

    /// The hidden layer's weights are rounded to whole numbers of `grain`.
    pub fn fit(
        examples: &[impl Example<INPUTS, OUTPUTS>],
        schedule: Schedule,
        penalty: f32,
        grain: f32,
        mut rng: Rng,
    ) -> Self {
        let scale = Scale::of(&examples.iter().map(Example::inputs).collect::<Vec<_>>());
        let start = (0..Self::SIZE).map(|_| 0.3 * (rng.f32() - 0.5)).collect();
        let mut weights = adam::minimise(start, schedule, penalty, |weights, gradient| {
            for _ in 0..BATCH {
                let example = &examples[rng.usize(..examples.len())];
                Self::backpropagate(weights, &scale.apply(example.inputs()), example, gradient);
            }
        });
        // The product's inputs are not scaled, and the biases make up for that and for the rounding.
        let round = |weight: f32| (weight / grain).round() * grain;
        let (biases, rows) = weights[..Self::OUTPUT_ROWS].split_at_mut(HIDDEN);
        for (input, row) in rows.chunks_mut(HIDDEN).enumerate() {
            for (weight, bias) in row.iter_mut().zip(&mut *biases) {
                *weight = round(*weight / scale.deviations[input]);
                *bias -= *weight * scale.means[input];
            }
        }
        biases.iter_mut().for_each(|bias| *bias = round(*bias));
        DenseNet { weights }
    }

    fn backpropagate(
        weights: &[f32],
        inputs: &[f32; INPUTS],
        example: &impl Example<INPUTS, OUTPUTS>,
        gradient: &mut [f32],
    ) {
        let rows = weights[..Self::OUTPUT_ROWS].as_chunks::<HIDDEN>().0;
        let mut units = rows[0];
        for (row, input) in rows[1..].iter().zip(inputs) {
            units.iter_mut().zip(row).for_each(|(unit, weight)| *unit += weight * input);
        }
        let units = units.map(|unit| unit.max(0.0));
        let row_of = |output: usize| Self::OUTPUT_ROWS + output * (HIDDEN + 1);
        let outputs = std::array::from_fn(|output| {
            let row = &weights[row_of(output)..];
            row[HIDDEN] + units.iter().zip(row).map(|(unit, weight)| unit * weight).sum::<f32>()
        });

        let mut by_unit = [0.0; HIDDEN];
        for (output, by_output) in example.gradient(outputs).into_iter().enumerate() {
            let by_output = by_output / BATCH as f32;
            let row = row_of(output);
            for (number, &unit) in units.iter().enumerate() {
                gradient[row + number] += by_output * unit;
                by_unit[number] += if unit > 0.0 { by_output * weights[row + number] } else { 0.0 };
            }
            gradient[row + HIDDEN] += by_output;
        }
        let rows = gradient[..Self::OUTPUT_ROWS].as_chunks_mut::<HIDDEN>().0;
        for (row, input) in rows.iter_mut().zip([&1.0].into_iter().chain(inputs)) {
            row.iter_mut().zip(by_unit).for_each(|(gradient, by_unit)| *gradient += by_unit * input);
        }
    }

    /// By the product's own code.
    pub fn outputs(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        pgnlike_chess::features::net::evaluate::<INPUTS, HIDDEN, OUTPUTS>(&self.weights, inputs)
    }

    pub fn table(&self, input_names: &[&str], output_names: &[&str]) -> String {
        let (hidden, outputs) = self.weights.split_at(Self::OUTPUT_ROWS);
        let rows = hidden.chunks(HIDDEN).chain(outputs.chunks(HIDDEN + 1));
        let names = ["biases"].iter().chain(input_names).chain(output_names);
        let line = |(name, row): (_, &[f32])| weight_table::line(name, row.iter().map(|weight| format!("{weight:.5}")));
        names.zip(rows).map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Distance([f32; 2]);

    impl Example<2, 1> for Distance {
        fn inputs(&self) -> &[f32; 2] {
            &self.0
        }

        fn gradient(&self, [output]: [f32; 1]) -> [f32; 1] {
            [output - (self.0[0] - self.0[1]).abs()]
        }
    }

    #[test]
    fn the_product_gets_from_a_fitted_net_what_it_was_taught() {
        let mut rng = Rng::with_seed(3);
        let examples: Vec<_> = (0..200).map(|_| Distance([10.0 + 4.0 * rng.f32(), 11.0 + 2.0 * rng.f32()])).collect();
        let net = DenseNet::<2, 8, 1>::fit(&examples, Schedule::new(300, 0.03), 0.0, 1.0 / 256.0, rng);
        assert!(examples.iter().all(|example| example.gradient(net.outputs(&example.0))[0].abs() < 0.15));
    }
}
