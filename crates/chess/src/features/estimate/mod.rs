//! Sharpness and tension without an engine. `pgnlike-lab fit-sharpness` fits the weights.
//!
//! A game's value is the mean of its 20 largest, and a guess at each position would miss how far luck lifts those.
//! But that mean is also the least, over all bars, of the bar plus a twentieth of all that lies above it. So a net
//! gives, for each position and a few bars, how far the value is expected to pass the bar.

mod choices;
mod inputs;
mod lanes;
mod tracks;

pub use self::{
    inputs::{Block, INPUTS},
    lanes::LANES,
    tracks::Tracks,
};
use super::{
    Replay, Sharpness,
    net::{self, QuantisedNet},
    sharpness::{COUNTED_POSITIONS, middlegame_tension},
};

pub const HIDDEN: usize = 16;
const SHARPNESS_BARS: [f32; 5] = [0.0, 0.6, 1.2, 2.0, 3.2];
const TENSION_BARS: [f32; 2] = [0.0, 0.5];
pub const OUTPUTS: usize = SHARPNESS_BARS.len() + TENSION_BARS.len();

/// One of the two things that are estimated.
pub struct Estimand {
    pub name: &'static str,
    /// What 1 stands for in the net's outputs and in the bars.
    pub unit: f32,
    /// The first is 0, so the first output is the position's own value.
    pub bars: &'static [f32],
    /// The net has an output for each bar, from this one on.
    pub first_output: usize,
    /// The weights of the `correction_terms`.
    correction: [f32; CORRECTION_TERMS],
}

pub const CORRECTION_TERMS: usize = 4;
/// Hardly a game is longer, so nothing was fitted beyond it.
const LONGEST_CORRECTED: usize = 400;

/// Their weighted sum is added to the logarithm of a game's value. The bars are few and the errors of neighbouring
/// positions go together, which both leave the value too high, and the more so the longer the game.
pub fn correction_terms(uncorrected: f32, positions: usize) -> [f32; CORRECTION_TERMS] {
    let length = (positions.min(LONGEST_CORRECTED) as f32).sqrt();
    let share_counted = positions.min(COUNTED_POSITIONS) as f32 / positions as f32;
    [1.0, uncorrected.ln_1p(), length, share_counted]
}

const NET_SIZE: usize = net::size(INPUTS, HIDDEN, OUTPUTS);
/// Those of the net, and then of each correction.
#[allow(clippy::approx_constant, reason = "a fitted weight may be any number")]
pub const WEIGHTS: [f32; NET_SIZE + 2 * CORRECTION_TERMS] = include!(concat!(env!("OUT_DIR"), "/sharpness.rs"));
const CORRECTIONS: &[[f32; CORRECTION_TERMS]] = WEIGHTS.split_at(NET_SIZE).1.as_chunks().0;
static NET: QuantisedNet<INPUTS, HIDDEN, OUTPUTS> = QuantisedNet::new(&WEIGHTS);

pub const SHARPNESS: Estimand =
    Estimand { name: "sharpness", unit: 100.0, bars: &SHARPNESS_BARS, first_output: 0, correction: CORRECTIONS[0] };
pub const TENSION: Estimand = Estimand {
    name: "tension",
    unit: 10.0,
    bars: &TENSION_BARS,
    first_output: SHARPNESS_BARS.len(),
    correction: CORRECTIONS[1],
};

impl Estimand {
    /// `excess` is the sum of each output over a game's positions.
    pub fn uncorrected(&self, excess: &[f32; OUTPUTS], positions: usize) -> f32 {
        let counted = positions.min(COUNTED_POSITIONS) as f32;
        let bounds = self.bars.iter().zip(&excess[self.first_output..]).map(|(bar, excess)| bar + excess / counted);
        self.unit * bounds.fold(f32::MAX, f32::min)
    }

    fn of_game(&self, excess: &[f32; OUTPUTS], positions: usize) -> f32 {
        let uncorrected = self.uncorrected(excess, positions);
        let terms = correction_terms(uncorrected, positions).into_iter().zip(self.correction);
        uncorrected * terms.map(|(term, weight)| term * weight).sum::<f32>().exp()
    }
}

/// Makes an output positive. It falls smoothly to 0, so that the errors of quiet positions do not add up.
#[inline(always)]
pub fn softened(output: f32) -> f32 {
    let positive = output + (output * output + 1.0).sqrt();
    positive * positive * 0.125
}

struct PositionValues {
    sharpness: Vec<f32>,
    tension: Vec<f32>,
    /// The sum of each output.
    excess: [f32; OUTPUTS],
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn position_values(replay: &Replay) -> PositionValues {
    let positions = replay.steps.len();
    let tracks = Tracks::of(replay);
    let mut sharpness = Vec::with_capacity(positions + LANES);
    let mut tension = Vec::with_capacity(positions + LANES);
    let mut sums = [[0.0; LANES]; OUTPUTS];
    for first in (0..positions).step_by(LANES) {
        let block = Block { replay, tracks: &tracks, first };
        let mut outputs = NET.evaluate(&block.inputs());
        let counts_for_sharpness = block.counts_for_sharpness();
        let counts_for_tension = block.counts_for_tension();
        // Hiding the count keeps the loop a loop, which is what the vectoriser looks for.
        for lane in 0..std::hint::black_box(LANES).min(LANES) {
            for (number, (output, sum)) in outputs.iter_mut().zip(&mut sums).enumerate() {
                let counts =
                    if number < TENSION.first_output { counts_for_sharpness[lane] } else { counts_for_tension[lane] };
                output[lane] = f32::from(counts) * softened(output[lane]);
                sum[lane] += output[lane];
            }
        }
        sharpness.extend(outputs[SHARPNESS.first_output].iter().map(|value| SHARPNESS.unit * value));
        tension.extend(outputs[TENSION.first_output].iter().map(|value| TENSION.unit * value));
    }
    sharpness.truncate(positions);
    tension.truncate(positions);
    PositionValues { sharpness, tension, excess: sums.map(|lanes| lanes.iter().sum()) }
}

pub fn estimate(replay: &Replay) -> Sharpness {
    let values = position_values(replay);
    Sharpness {
        sharpness: SHARPNESS.of_game(&values.excess, replay.steps.len()),
        tension: TENSION.of_game(&values.excess, replay.steps.len()),
        middlegame_tension: middlegame_tension(replay, &values.tension),
        measured: false,
        position_sharpness: values.sharpness,
        position_tension: values.tension,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        features::Features,
        testing::{classic, features, twin},
    };

    #[test]
    fn the_weights_are_for_todays_inputs() {
        let replay = &features("1. e4 *").replay;
        let rows = crate::weight_table::read::<f32>(include_str!("../../../data/sharpness.weights")).unwrap();
        let named: Vec<_> = rows[1..=INPUTS].iter().map(|row| row.name).collect();
        assert_eq!(Block { replay, tracks: &Tracks::of(replay), first: 0 }.input_names(), named);
    }

    #[test]
    fn a_long_game_that_is_decided_throughout_has_no_tension() {
        let moves = "Qb1 Kf6 Qa2 Ke7 ".repeat(100);
        let game = features(&format!("[FEN \"8/4k3/8/8/8/8/Q7/4K2R w - - 0 1\"]\n\n{moves} 1-0"));
        assert_eq!(estimate(&game.replay).tension, 0.0);
    }

    #[test]
    fn hundreds_of_quiet_moves_do_not_add_up_to_a_sharp_game() {
        let shuffle = estimate(&features(&format!("{} 1/2-1/2", "Nf3 Nf6 Ng1 Ng8 ".repeat(100))).replay);
        let fight = estimate(&Features::of(&classic("Kasparov", "Topalov")).replay);
        assert!(shuffle.sharpness < fight.sharpness / 2.0, "{} and {}", shuffle.sharpness, fight.sharpness);
    }

    #[test]
    fn reversing_the_colours_changes_no_position() {
        let game = classic("Kasparov", "Topalov");
        let [own, twins] = [&game, &twin(&game)].map(|game| estimate(&Features::of(game).replay));
        assert_eq!(own.position_sharpness, twins.position_sharpness);
        assert_eq!(own.position_tension, twins.position_tension);
    }
}
