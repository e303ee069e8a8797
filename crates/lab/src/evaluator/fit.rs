//! Fits the evaluator's net to scored positions, on the squared error in winning chances.

use fastrand::Rng;
use pgnlike_chess::{
    evaluator::{
        inputs::{INPUTS, KING_ZONES, PLACEMENTS, Perspective, Relations},
        net::{INPUT_ONE, OUTPUT_ONE, ROWS, SCALE, UNITS, WEIGHTS, output_rows},
    },
    weight_table,
};

use super::{choose::TrainingSet, sample::ScoredPosition};
use crate::adam::{Adam, Schedule};

const BATCH: usize = 4096;
const RATE: f32 = 0.002;
/// The product's 16-bit arithmetic needs every weight under 2.
const LARGEST_WEIGHT: f32 = 1.98;
/// The rows of the placements, in all the king's zones.
const ZONED_ROWS: usize = KING_ZONES * PLACEMENTS;

type FloatRow = [f32; UNITS];

/// The table of weights.
pub(super) fn fit(samples: TrainingSet, epochs: usize, mut rng: Rng) -> String {
    let TrainingSet { mut training, held_out } = samples;
    eprintln!(
        "the built-in weights: error in winning chances {:.4}",
        FloatNet::from_bytes(&WEIGHTS.0).error(&held_out)
    );
    let mut learner = Learner::new(&mut rng, epochs * training.len().div_ceil(BATCH));
    for epoch in 1..=epochs {
        rng.shuffle(&mut training);
        for batch in training.chunks(BATCH) {
            learn(&mut learner, batch);
        }
        let error = FloatNet::from_bytes(&learner.net.to_bytes()).error(&held_out);
        eprintln!("epoch {epoch}: error in winning chances {error:.4}");
    }
    learner.net.table()
}

/// The net in floating point, with its rows in the product's order.
struct FloatNet {
    rows: Vec<FloatRow>,
}

/// One side's half of the net, as it stood for one position.
struct Half {
    inputs: Vec<usize>,
    /// Clipped, and not yet squared.
    units: FloatRow,
    output_row: usize,
}

impl Half {
    fn pair() -> [Half; 2] {
        std::array::from_fn(|_| Half { inputs: Vec::new(), units: [0.0; UNITS], output_row: 0 })
    }
}

impl FloatNet {
    fn one_in(row: usize) -> f32 {
        f32::from(if row < INPUTS { INPUT_ONE } else { OUTPUT_ONE })
    }

    fn quantised(&self) -> impl Iterator<Item = [i16; UNITS]> {
        let whole = |(number, row): (usize, &FloatRow)| row.map(|it| (it * FloatNet::one_in(number)).round() as i16);
        self.rows.iter().enumerate().map(whole)
    }

    fn table(&self) -> String {
        self.quantised().enumerate().map(|(number, row)| weight_table::line(number, row)).collect()
    }

    /// As the product holds it.
    fn to_bytes(&self) -> Vec<u8> {
        self.quantised().flatten().flat_map(i16::to_le_bytes).collect()
    }

    fn from_bytes(bytes: &[u8]) -> FloatNet {
        let rows = bytes.as_chunks::<2>().0.as_chunks::<UNITS>().0.iter().enumerate();
        let real = rows
            .map(|(number, row)| row.map(|weight| f32::from(i16::from_le_bytes(weight)) / FloatNet::one_in(number)));
        FloatNet { rows: real.collect() }
    }

    /// The score, in units of `SCALE` centipawns.
    #[inline(always)]
    fn output(&self, sample: &ScoredPosition, halves: &mut [Half; 2]) -> f32 {
        let board = sample.board();
        let relations = Relations::of_both(&board, sample.turn);
        let mut totals = [0.0; 8];
        for (number, side) in [sample.turn, !sample.turn].into_iter().enumerate() {
            let half = &mut halves[number];
            let view = Perspective::of(&board, side);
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
    fn error(&self, samples: &[ScoredPosition]) -> f64 {
        let mut halves = Half::pair();
        let errors = samples.iter().map(|sample| sigmoid(self.output(sample, &mut halves)) - wanted(sample));
        (errors.map(|error| f64::from(error * error)).sum::<f64>() / samples.len() as f64).sqrt()
    }
}

fn sigmoid(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}

fn wanted(sample: &ScoredPosition) -> f32 {
    sigmoid(sample.score / SCALE as f32)
}

#[inline(always)]
fn add<const LENGTH: usize>(sums: &mut [f32; LENGTH], row: &[f32; LENGTH]) {
    for (sum, term) in sums.iter_mut().zip(row) {
        *sum += term;
    }
}

struct Learner {
    net: FloatNet,
    /// A placement's row is its own plus the one that all the king's zones share, so that rare zones learn from common ones.
    zoned: Adam,
    shared: Adam,
    /// The rows after those of the placements.
    others: Adam,
    gradient: Vec<FloatRow>,
}

impl Learner {
    fn new(rng: &mut Rng, steps: usize) -> Learner {
        let schedule = Schedule { warm_up: 300, smoothing: 0.002, epsilon: 1e-3, decay: 0.02, steps, rate: RATE };
        let mut random = |rows: usize, mean: f32, spread: f32| -> Vec<f32> {
            (0..rows * UNITS).map(|_| mean + spread * (2.0 * rng.f32() - 1.0)).collect()
        };
        let others = [random(INPUTS - ZONED_ROWS, 0.01, 0.05), random(ROWS - INPUTS, 0.0, 0.1)].concat();
        let mut learner = Learner {
            net: FloatNet { rows: vec![[0.0; UNITS]; ROWS] },
            zoned: Adam::new(vec![0.0; ZONED_ROWS * UNITS], Schedule { rate: RATE / 3.0, ..schedule }),
            shared: Adam::new(random(PLACEMENTS, 0.0, 0.05), schedule),
            others: Adam::new(others, schedule),
            gradient: vec![[0.0; UNITS]; ROWS],
        };
        learner.renew_net();
        learner
    }

    fn renew_net(&mut self) {
        for adam in [&mut self.zoned, &mut self.shared, &mut self.others] {
            adam.weights.iter_mut().for_each(|weight| *weight = weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT));
        }
        let (zoned, others) = self.net.rows.split_at_mut(ZONED_ROWS);
        zoned.as_flattened_mut().copy_from_slice(&self.zoned.weights);
        others.as_flattened_mut().copy_from_slice(&self.others.weights);
        for (row, shared) in zoned.iter_mut().zip(self.shared.weights.as_chunks().0.iter().cycle()) {
            add(row, shared);
        }
    }

    #[inline(always)]
    fn add_gradient(&mut self, half: &Half, by_score: f32) {
        let weights = &self.net.rows[half.output_row];
        let mut by_output = [0.0; UNITS];
        let mut by_sum = [0.0; UNITS];
        for (number, &unit) in half.units.iter().enumerate() {
            by_output[number] = by_score * unit * unit;
            by_sum[number] = if unit < 1.0 { by_score * 2.0 * unit * weights[number] } else { 0.0 };
        }
        add(&mut self.gradient[half.output_row], &by_output);
        for &input in &half.inputs {
            add(&mut self.gradient[input], &by_sum);
        }
    }

    fn descend(&mut self) {
        let (zoned, others) = self.gradient.split_at(ZONED_ROWS);
        let mut shared = vec![[0.0; UNITS]; PLACEMENTS];
        for (number, row) in zoned.iter().enumerate() {
            add(&mut shared[number % PLACEMENTS], row);
        }
        self.zoned.step(zoned.as_flattened());
        self.shared.step(shared.as_flattened());
        self.others.step(others.as_flattened());
        self.gradient.fill([0.0; UNITS]);
        self.renew_net();
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn learn(learner: &mut Learner, batch: &[ScoredPosition]) {
    let mut halves = Half::pair();
    for sample in batch {
        let estimate = sigmoid(learner.net.output(sample, &mut halves));
        // The floor keeps a lead of a queen apart from one of a rook.
        let by_score = (estimate - wanted(sample)) * (estimate * (1.0 - estimate) + 0.02);
        for half in &halves {
            learner.add_gradient(half, by_score);
        }
    }
    learner.descend();
}

#[cfg(test)]
mod tests {
    use pgnlike_chess::{evaluator::Evaluator, testing::random_turns};
    use shakmaty::Position;

    use super::*;

    #[test]
    fn learning_lessens_the_error() {
        let scored = |seed| {
            let (mut position, turns) = random_turns(seed);
            turns.into_iter().for_each(|turn| turn.play(&mut position));
            let score = Evaluator::new(position.board()).score(position.turn());
            ScoredPosition::new(position.board(), position.turn(), score as f32)
        };
        let batch: Vec<_> = (0..20).map(scored).collect();
        let mut learner = Learner::new(&mut Rng::with_seed(1), 1000);
        let before = learner.net.error(&batch);
        (0..60).for_each(|_| learn(&mut learner, &batch));
        assert!(learner.net.error(&batch) < before / 2.0, "{before} and {}", learner.net.error(&batch));
    }

    #[test]
    fn the_fitted_net_and_the_products_agree() {
        let net = FloatNet::from_bytes(&WEIGHTS.0);
        assert!(net.table().lines().eq(include_str!("../../../chess/data/evaluator.weights").lines()));
        for seed in 0..40 {
            let (mut position, turns) = random_turns(seed);
            turns.into_iter().for_each(|turn| turn.play(&mut position));
            let sample = ScoredPosition::new(position.board(), position.turn(), 0.0);
            let fitted = net.output(&sample, &mut Half::pair()) * SCALE as f32;
            let product = Evaluator::new(position.board()).score(position.turn());
            assert!((fitted - product as f32).abs() < 1.5, "{fitted} and {product}");
        }
    }
}
