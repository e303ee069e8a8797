//! Fits the evaluator's net to scored positions: Adam on the squared error in winning chances.

use fastrand::Rng;

use super::{choose::Samples, sample::Sample};
use crate::evaluator::{
    inputs::{INPUTS, KING_ZONES, PLACEMENTS, Relations, View},
    net::{INPUT_ONE, OUTPUT_ONE, ROWS, SCALE, UNITS, WEIGHTS, output_rows},
};

const BATCH: usize = 4096;
const RATE: f32 = 0.002;
const DECAY: f32 = 0.02;
/// The product's 16-bit arithmetic needs every weight under 2.
const LARGEST_WEIGHT: f32 = 1.98;
/// The rows of the placements, in all the king's zones.
const ZONED_ROWS: usize = KING_ZONES * PLACEMENTS;

type Row = [f32; UNITS];

/// The weights, as the product reads them.
pub(super) fn fit(samples: Samples, epochs: usize, mut rng: Rng) -> Vec<u8> {
    let Samples { mut lessons, held_out } = samples;
    eprintln!("the built-in weights: error in winning chances {:.4}", Net::from_bytes(&WEIGHTS.0).error(&held_out));
    let mut learner = Learner::new(&mut rng, epochs * lessons.len().div_ceil(BATCH));
    for epoch in 1..=epochs {
        rng.shuffle(&mut lessons);
        for batch in lessons.chunks(BATCH) {
            learn(&mut learner, batch);
        }
        let error = Net::from_bytes(&learner.net.to_bytes()).error(&held_out);
        eprintln!("epoch {epoch}: error in winning chances {error:.4}");
    }
    learner.net.to_bytes()
}

/// The net in floating point, with its rows in the product's order.
struct Net {
    rows: Vec<Row>,
}

/// One side's half of the net, as it stood for one position.
struct Half {
    inputs: Vec<usize>,
    /// Clipped, and not yet squared.
    units: Row,
    output_row: usize,
}

impl Half {
    fn pair() -> [Half; 2] {
        std::array::from_fn(|_| Half { inputs: Vec::new(), units: [0.0; UNITS], output_row: 0 })
    }
}

impl Net {
    fn one_in(row: usize) -> f32 {
        f32::from(if row < INPUTS { INPUT_ONE } else { OUTPUT_ONE })
    }

    fn to_bytes(&self) -> Vec<u8> {
        let whole = |(number, row): (usize, &Row)| row.map(|weight| (weight * Net::one_in(number)).round() as i16);
        self.rows.iter().enumerate().flat_map(whole).flat_map(i16::to_le_bytes).collect()
    }

    fn from_bytes(bytes: &[u8]) -> Net {
        let rows = bytes.as_chunks::<2>().0.as_chunks::<UNITS>().0.iter().enumerate();
        let real =
            rows.map(|(number, row)| row.map(|weight| f32::from(i16::from_le_bytes(weight)) / Net::one_in(number)));
        Net { rows: real.collect() }
    }

    /// The score, in units of `SCALE` centipawns.
    #[inline(always)]
    fn output(&self, sample: &Sample, halves: &mut [Half; 2]) -> f32 {
        let board = sample.board();
        let relations = Relations::of_both(&board, sample.turn);
        let mut totals = [0.0; 8];
        for (number, side) in [sample.turn, !sample.turn].into_iter().enumerate() {
            let half = &mut halves[number];
            let view = View::of(&board, side);
            half.inputs.clear();
            half.inputs.extend(sample.pieces().map(|(square, piece)| view.placement(piece, square)));
            half.inputs.extend(relations[number].inputs());
            half.output_row = output_rows(&board)[number];
            // Half a row at a time stays in registers.
            for (part, units) in half.units.as_chunks_mut::<64>().0.iter_mut().enumerate() {
                let mut sums = [0.0f32; 64];
                for &input in &half.inputs {
                    add(&mut sums, &self.rows[input].as_chunks().0[part]);
                }
                *units = sums.map(|sum| sum.clamp(0.0, 1.0));
            }
            for (units, weights) in
                half.units.as_chunks::<8>().0.iter().zip(self.rows[half.output_row].as_chunks::<8>().0)
            {
                for lane in 0..8 {
                    totals[lane] += units[lane] * units[lane] * weights[lane];
                }
            }
        }
        totals.iter().sum()
    }

    /// The root of the mean squared error in winning chances.
    fn error(&self, samples: &[Sample]) -> f64 {
        let mut halves = Half::pair();
        let errors = samples.iter().map(|sample| chances(self.output(sample, &mut halves)) - wanted(sample));
        (errors.map(|error| f64::from(error * error)).sum::<f64>() / samples.len() as f64).sqrt()
    }
}

fn chances(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}

fn wanted(sample: &Sample) -> f32 {
    chances(sample.score / SCALE as f32)
}

#[inline(always)]
fn add<const LENGTH: usize>(sums: &mut [f32; LENGTH], row: &[f32; LENGTH]) {
    for (sum, term) in sums.iter_mut().zip(row) {
        *sum += term;
    }
}

/// A row that is being fitted, with Adam's running means of its slope and squared slope.
struct Adam {
    weights: Row,
    pace: Row,
    size: Row,
}

impl Adam {
    fn new(rng: &mut Rng, mean: f32, spread: f32) -> Adam {
        let weights = std::array::from_fn(|_| mean + spread * (2.0 * rng.f32() - 1.0));
        Adam { weights, pace: [0.0; UNITS], size: [0.0; UNITS] }
    }

    #[inline(always)]
    fn step(&mut self, slopes: &Row, rate: f32) {
        for (unit, slope) in slopes.iter().enumerate() {
            // Without this, the means of a row that is never used sink to subnormal numbers, which are slow.
            let slope = slope + 1e-12;
            self.pace[unit] += 0.1 * (slope - self.pace[unit]);
            self.size[unit] += 0.002 * (slope * slope - self.size[unit]);
            let change = self.pace[unit] / (self.size[unit].sqrt() + 1e-3) + DECAY * self.weights[unit];
            self.weights[unit] = (self.weights[unit] - rate * change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }
}

struct Learner {
    /// A placement's row is its own plus the one that all the king's zones share, so that rare zones learn from common ones.
    net: Net,
    own: Vec<Adam>,
    shared: Vec<Adam>,
    slopes: Vec<Row>,
    step: usize,
    steps: usize,
}

impl Learner {
    fn new(rng: &mut Rng, steps: usize) -> Learner {
        let own: Vec<_> = (0..ROWS)
            .map(|row| match row {
                0..ZONED_ROWS => Adam::new(rng, 0.0, 0.0),
                ZONED_ROWS..INPUTS => Adam::new(rng, 0.01, 0.05),
                _ => Adam::new(rng, 0.0, 0.1),
            })
            .collect();
        let shared = (0..PLACEMENTS).map(|_| Adam::new(rng, 0.0, 0.05)).collect();
        let slopes = vec![[0.0; UNITS]; ROWS];
        Learner { net: Net { rows: own.iter().map(|row| row.weights).collect() }, own, shared, slopes, step: 0, steps }
    }

    #[inline(always)]
    fn add_slopes(&mut self, half: &Half, slope: f32) {
        let weights = &self.net.rows[half.output_row];
        let mut by_output = [0.0; UNITS];
        let mut by_sum = [0.0; UNITS];
        for (number, &unit) in half.units.iter().enumerate() {
            by_output[number] = slope * unit * unit;
            by_sum[number] = if unit < 1.0 { slope * 2.0 * unit * weights[number] } else { 0.0 };
        }
        add(&mut self.slopes[half.output_row], &by_output);
        for &input in &half.inputs {
            add(&mut self.slopes[input], &by_sum);
        }
    }

    /// The rate rises over the first steps, and then falls evenly to nothing.
    #[inline(always)]
    fn descend(&mut self) {
        self.step += 1;
        let rate = RATE * (self.step as f32 / 300.0).min(1.0) * (1.0 - self.step as f32 / self.steps as f32);
        for (placement, shared) in self.shared.iter_mut().enumerate() {
            let mut slopes = [0.0; UNITS];
            for zone in 0..KING_ZONES {
                add(&mut slopes, &self.slopes[zone * PLACEMENTS + placement]);
            }
            shared.step(&slopes, rate);
        }
        for (row, own) in self.own.iter_mut().enumerate() {
            own.step(&self.slopes[row], if row < ZONED_ROWS { rate / 3.0 } else { rate });
            self.slopes[row] = [0.0; UNITS];
            self.net.rows[row] = own.weights;
            if row < ZONED_ROWS {
                add(&mut self.net.rows[row], &self.shared[row % PLACEMENTS].weights);
            }
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn learn(learner: &mut Learner, batch: &[Sample]) {
    let mut halves = Half::pair();
    for sample in batch {
        let estimate = chances(learner.net.output(sample, &mut halves));
        // The floor keeps a lead of a queen apart from one of a rook.
        let slope = (estimate - wanted(sample)) * (estimate * (1.0 - estimate) + 0.02);
        for half in &halves {
            learner.add_slopes(half, slope);
        }
    }
    learner.descend();
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    use super::*;
    use crate::{evaluator::Evaluator, testing::random_turns};

    #[test]
    fn the_fitted_net_and_the_products_agree() {
        let net = Net::from_bytes(&WEIGHTS.0);
        assert!(net.to_bytes() == WEIGHTS.0);
        for seed in 0..40 {
            let (mut position, turns) = random_turns(seed);
            turns.into_iter().for_each(|turn| turn.play(&mut position));
            let sample = Sample::new(position.board(), position.turn(), 0.0);
            let fitted = net.output(&sample, &mut Half::pair()) * SCALE as f32;
            let product = Evaluator::new(position.board()).score(position.turn());
            assert!((fitted - product as f32).abs() < 1.5, "{fitted} and {product}");
        }
    }
}
