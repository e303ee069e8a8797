//! Small neural networks with one hidden layer.
//!
//! The weights are the hidden biases, a row of hidden weights for each input, and for each output
//! a row of hidden weights and a bias. Sums run in a fixed order, so every processor agrees.

#[inline(always)]
pub fn evaluate<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize>(
    weights: &[f32],
    inputs: &[f32; INPUTS],
) -> [f32; OUTPUTS] {
    let (rows, last) = weights.split_at((INPUTS + 1) * HIDDEN);
    let rows = rows.as_chunks::<HIDDEN>().0;
    let mut sums = rows[0];
    for (row, input) in rows[1..].iter().zip(inputs) {
        sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * input);
    }
    std::array::from_fn(|output| {
        let row = &last[output * (HIDDEN + 1)..][..=HIDDEN];
        sums.iter().zip(row).fold(row[HIDDEN], |total, (&sum, weight)| total + rectified(sum) * weight)
    })
}

/// A quantised net's hidden weights are whole numbers of this part.
pub const GRAIN: f32 = 1.0 / 256.0;

/// A net for small whole inputs, whose hidden layer works in 16 bits on many cases at once.
pub struct QuantisedNet<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize> {
    biases: [i16; HIDDEN],
    rows: [[i16; HIDDEN]; INPUTS],
    last: [[f32; OUTPUTS]; HIDDEN],
    last_biases: [f32; OUTPUTS],
}

impl<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize> QuantisedNet<INPUTS, HIDDEN, OUTPUTS> {
    pub const fn new(weights: &[f32]) -> Self {
        const fn in_grains(weight: f32) -> i16 {
            (weight / GRAIN).round() as i16
        }
        let output_rows = weights.split_at((1 + INPUTS) * HIDDEN).1;
        let mut net = QuantisedNet {
            biases: [0; HIDDEN],
            rows: [[0; HIDDEN]; INPUTS],
            last: [[0.0; OUTPUTS]; HIDDEN],
            last_biases: [0.0; OUTPUTS],
        };
        let mut unit = 0;
        while unit < HIDDEN {
            net.biases[unit] = in_grains(weights[unit]);
            let mut input = 0;
            while input < INPUTS {
                net.rows[input][unit] = in_grains(weights[(1 + input) * HIDDEN + unit]);
                input += 1;
            }
            let mut output = 0;
            while output < OUTPUTS {
                net.last[unit][output] = output_rows[output * (HIDDEN + 1) + unit] * GRAIN;
                net.last_biases[output] = output_rows[output * (HIDDEN + 1) + HIDDEN];
                output += 1;
            }
            unit += 1;
        }
        net
    }

    /// There is a row of the cases' values for each input and for each output.
    #[inline(always)]
    pub fn evaluate<const CASES: usize>(&self, inputs: &[[i16; CASES]; INPUTS]) -> [[f32; CASES]; OUTPUTS] {
        let mut units = self.biases.map(|bias| [bias; CASES]);
        // Eight sums at a time stay in registers.
        for (first, sums) in (0..HIDDEN).step_by(8).zip(units.as_chunks_mut::<8>().0) {
            for (row, input) in self.rows.iter().zip(inputs) {
                for (sum, weight) in sums.iter_mut().zip(&row[first..first + 8]) {
                    for case in 0..CASES {
                        sum[case] = sum[case].wrapping_add(weight.wrapping_mul(input[case]));
                    }
                }
            }
        }
        let mut outputs = self.last_biases.map(|bias| [bias; CASES]);
        for (unit, weights) in units.iter().zip(&self.last) {
            for (output, weight) in outputs.iter_mut().zip(weights) {
                for case in 0..CASES {
                    output[case] += f32::from(unit[case].max(0)) * weight;
                }
            }
        }
        outputs
    }
}

#[inline(always)]
fn rectified(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

pub(super) const fn size(inputs: usize, hidden: usize, outputs: usize) -> usize {
    assert!(hidden.is_multiple_of(8));
    (inputs + 1) * hidden + outputs * (hidden + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantised_net_agrees_with_the_plain_one() {
        let mut rng = fastrand::Rng::with_seed(9);
        let weights: Vec<f32> = (0..size(5, 16, 3)).map(|_| f32::from(rng.i16(-200..200)) * GRAIN).collect();
        let inputs: [[i16; 4]; 5] = std::array::from_fn(|_| std::array::from_fn(|_| rng.i16(-12..12)));
        let outputs = QuantisedNet::<5, 16, 3>::new(&weights).evaluate(&inputs);
        for case in 0..4 {
            let expected = evaluate::<5, 16, 3>(&weights, &inputs.map(|input| input[case].into()));
            assert!(outputs.iter().zip(expected).all(|(output, expected)| (output[case] - expected).abs() < 1e-3));
        }
    }
}
