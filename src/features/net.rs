//! A small neural network with one hidden layer. `tools/fit.py` fits the weights.

/// The weights are the hidden biases, a row of hidden weights for each input, and for each output
/// a row of hidden weights and a bias. Sums run in a fixed order, so every processor agrees.
#[inline(always)]
pub(super) fn evaluate<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize>(
    weights: &[f32],
    inputs: &[f32; INPUTS],
) -> [f32; OUTPUTS] {
    let (rows, outputs) = weights.split_at((INPUTS + 1) * HIDDEN);
    let rows = rows.as_chunks::<HIDDEN>().0;
    let mut hidden = rows[0];
    for (row, input) in rows[1..].iter().zip(inputs) {
        for (sum, weight) in hidden.iter_mut().zip(row) {
            *sum += weight * input;
        }
    }
    std::array::from_fn(|output| {
        let row = &outputs[output * (HIDDEN + 1)..][..=HIDDEN];
        let mut terms: [f32; HIDDEN] =
            std::array::from_fn(|unit| if hidden[unit] > 0.0 { hidden[unit] * row[unit] } else { 0.0 });
        let mut width = HIDDEN;
        while width > 1 {
            width /= 2;
            for unit in 0..width {
                terms[unit] += terms[unit + width];
            }
        }
        terms[0] + row[HIDDEN]
    })
}

pub(super) const fn size(inputs: usize, hidden: usize, outputs: usize) -> usize {
    assert!(hidden.is_power_of_two());
    (inputs + 1) * hidden + outputs * (hidden + 1)
}

#[inline(always)]
pub(super) fn flag(set: bool) -> f32 {
    f32::from(u8::from(set))
}
