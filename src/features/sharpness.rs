//! Sharpness and tension from an engine's five best moves in each position.

use super::Replay;
use crate::game::{Measurement, Ply, Score, Search};

/// McCaffrey's worth of a forced mate, in centipawns.
const MATE: i32 = 400;
/// Beyond this many centipawns a game is decided, and nothing is at stake.
const DECIDED: i32 = 400;
/// The slope of Lichess's curve from centipawns to winning chances.
const CHANCES_SLOPE: f32 = 0.003_682_08;

/// A game's value is the mean of this many of its largest.
pub(super) const COUNTED_POSITIONS: usize = 20;

pub(crate) struct Sharpness {
    pub sharpness: f32,
    pub tension: f32,
    pub measured: bool,
    /// A value for each position, the starting one first.
    pub position_sharpness: Vec<f32>,
    pub position_tension: Vec<f32>,
}

impl Sharpness {
    pub fn source(&self) -> &'static str {
        if self.measured { "engine" } else { "estimate" }
    }

    /// The plies whose positions were the tensest, well apart from each other, in order of play.
    pub fn critical_moments(&self) -> Vec<Ply> {
        let tension = &self.position_tension;
        let mut plies: Vec<usize> = (0..tension.len().saturating_sub(1)).filter(|&ply| tension[ply] >= 6.0).collect();
        plies.sort_by(|&a, &b| tension[b].total_cmp(&tension[a]));
        let mut moments: Vec<Ply> = Vec::new();
        for ply in plies {
            if moments.len() < 3 && moments.iter().all(|moment| moment.index().abs_diff(ply) > 3) {
                moments.push(Ply::at(ply));
            }
        }
        moments.sort_unstable();
        moments
    }
}

pub(super) fn mean_of_largest(values: &[f32], count: usize) -> f32 {
    // The values are not negative, so their bits sort as they do.
    let mut bits: Vec<u32> = values.iter().map(|value| value.to_bits()).collect();
    let skipped = bits.len().saturating_sub(count);
    if skipped > 0 {
        bits.select_nth_unstable(skipped);
    }
    let largest = &bits[skipped..];
    (largest.iter().map(|&bits| f64::from(f32::from_bits(bits))).sum::<f64>() / largest.len().max(1) as f64) as f32
}

/// The mean gap between the position's score and its best moves', doubled across a change of sign.
fn position_sharpness(scores: &[Score]) -> f32 {
    let Some(best) = scores.first().map(|score| score.value(MATE)) else { return 0.0 };
    let gap = |score: i32| (score - best).abs() * if score * best < 0 { 2 } else { 1 };
    scores.iter().map(|score| gap(score.value(MATE))).sum::<i32>() as f32 / scores.len() as f32
}

/// The points of winning chances (of 100) that the next best moves give away, on average.
fn position_tension(replay: &Replay, search: &Search) -> f32 {
    let last = &replay.steps[search.ply.index()];
    let is_recapture = last.capture.is_some() && search.best_target == Some(last.to.into());
    let is_forced = search.scores.len() < 2 || last.check;
    let scores = search.scores.iter().map(|score| score.value(10_000));
    let Some(best) = scores.clone().next().filter(|best| !is_recapture && !is_forced && best.abs() <= DECIDED) else {
        return 0.0;
    };
    let chances = |score: i32| 100.0 / (1.0 + (-CHANCES_SLOPE * score as f32).exp());
    // A drawn ending is full of only moves, and nobody calls it sharp.
    let board = replay.board(search.ply.index());
    let fullness = ((board.occupied() & !board.pawns() & !board.kings()).count() as f32 / 14.0).min(1.0);
    fullness * scores.skip(1).map(|score| (chances(score) - chances(best)).abs()).sum::<f32>()
        / (search.scores.len() - 1) as f32
}

pub(crate) fn measure(replay: &Replay, measurement: &Measurement) -> Sharpness {
    let (mut sharpness, mut tension) = (vec![0.0; replay.steps.len()], vec![0.0; replay.steps.len()]);
    for search in measurement.searches.iter().filter(|search| search.ply.index() <= replay.plies()) {
        sharpness[search.ply.index()] = position_sharpness(&search.scores);
        tension[search.ply.index()] = position_tension(replay, search);
    }
    Sharpness {
        sharpness: mean_of_largest(&sharpness, COUNTED_POSITIONS),
        tension: mean_of_largest(&tension, COUNTED_POSITIONS),
        measured: true,
        position_sharpness: sharpness,
        position_tension: tension,
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Square;

    use super::*;
    use crate::{game::Score::*, testing::features};

    #[test]
    fn gaps_double_across_a_change_of_sign() {
        assert_eq!(position_sharpness(&[Centipawns(50), Centipawns(30), Centipawns(0), Centipawns(-10)]), 47.5);
        assert_eq!(position_sharpness(&[WhiteMates, Centipawns(900), BlackMates]), 700.0);
        assert_eq!(position_sharpness(&[]), 0.0);
    }

    #[test]
    fn a_game_takes_its_largest_values() {
        let values: Vec<f32> = (1..=30).map(|value| value as f32).collect();
        assert_eq!((mean_of_largest(&values, 20), mean_of_largest(&values[..3], 20)), (20.5, 2.0));
    }

    #[test]
    fn tension_goes_by_the_pieces_that_are_left() {
        let replay = features("[FEN \"r3k3/8/8/8/8/8/8/1R2K3 w - -\"]\n\n1. Kd2 *").replay;
        let search = Search { ply: Ply(0), scores: vec![Centipawns(0), Centipawns(-300)], best_target: None };
        assert!((position_tension(&replay, &search) - 25.1 / 7.0).abs() < 0.1);
    }

    #[test]
    fn recaptures_forced_moves_and_decided_positions_have_no_tension() {
        let replay = features("1. e4 d5 2. exd5 Qxd5 *").replay;
        let tension = |target: Square, scores: &[Score]| {
            position_tension(
                &replay,
                &Search { ply: Ply(3), scores: scores.to_vec(), best_target: Some(target.into()) },
            )
        };
        assert!((tension(Square::F6, &[Centipawns(0), Centipawns(300)]) - 25.1).abs() < 0.1);
        assert_eq!(tension(Square::D5, &[Centipawns(0), Centipawns(300)]), 0.0);
        assert_eq!(tension(Square::F6, &[Centipawns(0)]), 0.0);
        assert_eq!(tension(Square::F6, &[Centipawns(-900), Centipawns(300)]), 0.0);
    }
}
