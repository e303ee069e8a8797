//! A small neural network with one hidden layer. `tools/fit.py` fits the weights.

/// The weights are the hidden biases, a row of hidden weights for each input, and for each output
/// a row of hidden weights and a bias. Sums run in a fixed order, so every processor agrees.
///
/// This takes several cases at once, with a row of their values for each input and each output.
#[inline(always)]
pub(super) fn evaluate<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize, const CASES: usize>(
    weights: &[f32],
    inputs: &[[f32; CASES]; INPUTS],
) -> [[f32; CASES]; OUTPUTS] {
    let (rows, last) = weights.split_at((INPUTS + 1) * HIDDEN);
    let (rows, mut outputs) = (rows.as_chunks::<HIDDEN>().0, [[0.0; CASES]; OUTPUTS]);
    // Eight sums at a time stay in registers.
    for first in (0..HIDDEN).step_by(8) {
        let mut sums = [[0.0; CASES]; 8];
        for (row, input) in rows[1..].iter().zip(inputs) {
            for (sum, weight) in sums.iter_mut().zip(&row[first..first + 8]) {
                for case in 0..CASES {
                    sum[case] += weight * input[case];
                }
            }
        }
        for (unit, sum) in (first..).zip(sums) {
            for (output, row) in outputs.iter_mut().zip(last.chunks_exact(HIDDEN + 1)) {
                for case in 0..CASES {
                    output[case] +=
                        rectified(sum[case] + rows[0][unit]) * row[unit] + if unit == 0 { row[HIDDEN] } else { 0.0 };
                }
            }
        }
    }
    outputs
}

pub(super) fn evaluate_one<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize>(
    weights: &[f32],
    inputs: &[f32; INPUTS],
) -> [f32; OUTPUTS] {
    evaluate::<INPUTS, HIDDEN, OUTPUTS, 1>(weights, &inputs.map(|input| [input])).map(|[output]| output)
}

#[inline(always)]
pub(super) fn rectified(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

pub(super) const fn size(inputs: usize, hidden: usize, outputs: usize) -> usize {
    assert!(hidden.is_multiple_of(8));
    (inputs + 1) * hidden + outputs * (hidden + 1)
}

#[inline(always)]
pub(super) fn flag(set: bool) -> f32 {
    f32::from(u8::from(set))
}
