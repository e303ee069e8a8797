//! Sharpness and tension from an engine's five best moves in each position.

use std::ops::RangeInclusive;

use super::Replay;
use crate::{
    evaluator::winning_chances,
    game::{EngineSearch, Measurement, Ply, Score},
};

/// McCaffrey's worth of a forced mate, in centipawns.
const MCCAFFREYS_MATE: i32 = 400;
/// A forced mate where winning chances are wanted, in centipawns.
const CERTAIN_WIN: i32 = 10_000;
/// Beyond this many centipawns a game is decided, and nothing is at stake.
const DECIDED: i32 = 400;

/// A game's value is the mean of this many of its largest.
pub const COUNTED_POSITIONS: usize = 20;

/// The moves whose positions make a game's middlegame tension.
const MIDDLEGAME: RangeInclusive<u32> = 10..=30;
/// A critical moment has at least this much tension, and more plies than this lie between it and the next.
const CRITICAL_TENSION: f32 = 6.0;
const CRITICAL_DISTANCE: usize = 3;
const CRITICAL_MOMENTS: usize = 3;
/// The pieces of both sides at the start, without kings and pawns.
const ALL_PIECES: f32 = 14.0;

pub struct Sharpness {
    pub sharpness: f32,
    pub tension: f32,
    pub middlegame_tension: f32,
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
        let with_a_move_played = 0..tension.len().saturating_sub(1);
        let mut plies: Vec<usize> = with_a_move_played.filter(|&ply| tension[ply] >= CRITICAL_TENSION).collect();
        plies.sort_by(|&a, &b| tension[b].total_cmp(&tension[a]));
        let mut moments: Vec<Ply> = Vec::new();
        for ply in plies {
            let is_apart = moments.iter().all(|moment| moment.index().abs_diff(ply) > CRITICAL_DISTANCE);
            if is_apart && moments.len() < CRITICAL_MOMENTS {
                moments.push(Ply::at(ply));
            }
        }
        moments.sort_unstable();
        moments
    }
}

/// 0 for no values.
fn mean(values: &[f32]) -> f32 {
    (values.iter().copied().map(f64::from).fold(0.0, |sum, value| sum + value) / values.len().max(1) as f64) as f32
}

fn mean_of_largest(values: &[f32], count: usize) -> f32 {
    let mut values = values.to_vec();
    let skipped = values.len().saturating_sub(count);
    if skipped > 0 {
        // The values are not negative, so their bits sort as they do.
        values.select_nth_unstable_by_key(skipped, |value| value.to_bits());
    }
    mean(&values[skipped..])
}

/// The mean over the positions in which one of moves 10 to 30 is due, as far as the game has them.
pub(super) fn middlegame_tension(replay: &Replay, position_tension: &[f32]) -> f32 {
    let first_move = replay.move_number(1);
    let black_starts = usize::from(replay.turn(0).is_black());
    let positions_before = |number: u32| {
        let plies = 2 * number.saturating_sub(first_move) as usize;
        plies.saturating_sub(black_starts).min(position_tension.len())
    };
    mean(&position_tension[positions_before(*MIDDLEGAME.start())..positions_before(MIDDLEGAME.end() + 1)])
}

/// The mean gap between the position's score and its best moves', doubled across a change of sign.
fn position_sharpness(scores: &[Score]) -> f32 {
    let Some(best) = scores.first().map(|score| score.value(MCCAFFREYS_MATE)) else { return 0.0 };
    let gap = |score: i32| (score - best).abs() * if score * best < 0 { 2 } else { 1 };
    scores.iter().map(|score| gap(score.value(MCCAFFREYS_MATE))).sum::<i32>() as f32 / scores.len() as f32
}

/// The points of winning chances that the next best moves give away, on average.
fn position_tension(replay: &Replay, search: &EngineSearch) -> f32 {
    let Some((&best, others)) = search.scores.split_first() else { return 0.0 };
    let last = &replay.steps[search.ply.index()];
    let is_recapture = last.capture.is_some() && search.best_target == Some(last.to.into());
    let is_forced = others.is_empty() || last.check;
    let is_decided = best.value(CERTAIN_WIN).abs() > DECIDED;
    if is_recapture || is_forced || is_decided {
        return 0.0;
    }
    // A drawn ending is full of only moves, and nobody calls it sharp.
    let board = replay.board(search.ply.index());
    let pieces = (board.occupied() & !board.pawns() & !board.kings()).count();
    let fullness = (pieces as f32 / ALL_PIECES).min(1.0);
    let chances = |score: Score| 100.0 * winning_chances(score.value(CERTAIN_WIN));
    let given_away: f32 = others.iter().map(|&score| (chances(score) - chances(best)).abs()).sum();
    fullness * given_away / others.len() as f32
}

pub fn measure(replay: &Replay, measurement: &Measurement) -> Sharpness {
    let mut sharpness = vec![0.0; replay.steps.len()];
    let mut tension = vec![0.0; replay.steps.len()];
    for search in measurement.searches.iter().filter(|search| search.ply.index() <= replay.plies()) {
        sharpness[search.ply.index()] = position_sharpness(&search.scores);
        tension[search.ply.index()] = position_tension(replay, search);
    }
    Sharpness {
        sharpness: mean_of_largest(&sharpness, COUNTED_POSITIONS),
        tension: mean_of_largest(&tension, COUNTED_POSITIONS),
        middlegame_tension: middlegame_tension(replay, &tension),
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
        assert_eq!(mean_of_largest(&values, 20), 20.5);
        assert_eq!(mean_of_largest(&values[..3], 20), 2.0);
    }

    /// With each position's ply as its tension.
    fn middlegame_of(pgn: &str) -> f32 {
        let replay = features(pgn).replay;
        let tension: Vec<f32> = (0..=replay.plies()).map(|ply| ply as f32).collect();
        middlegame_tension(&replay, &tension)
    }

    #[test]
    fn the_middlegame_is_moves_10_to_30_as_far_as_the_game_has_them() {
        let shuffle = |times| format!("{} *", "Nf3 Nf6 Ng1 Ng8 ".repeat(times));
        assert_eq!(middlegame_of(&shuffle(20)), (18.0 + 59.0) / 2.0);
        assert_eq!(middlegame_of(&shuffle(5)), 19.0);
        assert_eq!(middlegame_of(&shuffle(4)), 0.0);
    }

    #[test]
    fn the_middlegame_of_a_set_up_game_goes_by_its_move_numbers() {
        let from = |number| format!("[FEN \"r3k3/8/8/8/8/8/8/1R2K3 b - - 0 {number}\"]\n\nKd7 Kd2 Ke7 Ke2 *");
        assert_eq!(middlegame_of(&from(9)), 2.5);
        assert_eq!(middlegame_of(&from(29)), 1.0);
        assert_eq!(middlegame_of(&from(31)), 0.0);
    }

    #[test]
    fn a_measured_game_has_the_mean_tension_of_its_middlegame() {
        let replay = features("[FEN \"rnbqkbnr/8/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 30\"]\n\n30. a3 Ra7 *").replay;
        let search = |(ply, second_best)| EngineSearch {
            ply: Ply(ply),
            scores: vec![Centipawns(0), Centipawns(second_best)],
            best_target: None,
        };
        let searches = [(0, -300), (1, 0), (2, -300)].map(search).to_vec();
        let limit = crate::game::Limit::Depth(8);
        let measured =
            measure(&replay, &Measurement { engine: String::new(), limit, whole_game: true, searches, deeper: None });
        assert!((measured.middlegame_tension - 25.1 / 2.0).abs() < 0.1);
    }

    #[test]
    fn tension_goes_by_the_pieces_that_are_left() {
        let replay = features("[FEN \"r3k3/8/8/8/8/8/8/1R2K3 w - -\"]\n\n1. Kd2 *").replay;
        let search = EngineSearch { ply: Ply(0), scores: vec![Centipawns(0), Centipawns(-300)], best_target: None };
        assert!((position_tension(&replay, &search) - 25.1 / 7.0).abs() < 0.1);
    }

    #[test]
    fn recaptures_forced_moves_and_decided_positions_have_no_tension() {
        let replay = features("1. e4 d5 2. exd5 Qxd5 *").replay;
        let tension = |target: Square, scores: &[Score]| {
            position_tension(
                &replay,
                &EngineSearch { ply: Ply(3), scores: scores.to_vec(), best_target: Some(target.into()) },
            )
        };
        assert!((tension(Square::F6, &[Centipawns(0), Centipawns(300)]) - 25.1).abs() < 0.1);
        assert_eq!(tension(Square::D5, &[Centipawns(0), Centipawns(300)]), 0.0);
        assert_eq!(tension(Square::F6, &[Centipawns(0)]), 0.0);
        assert_eq!(tension(Square::F6, &[Centipawns(-900), Centipawns(300)]), 0.0);
    }
}
