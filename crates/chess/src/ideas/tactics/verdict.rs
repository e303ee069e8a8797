//! Whether a combination did its side any good.
//!
//! Counting material cannot tell. A player who takes a sacrificed rook has "won" it too, and a piece
//! won in a drawn ending wins nothing. So the evaluator looks at the position that the line leads to.

use shakmaty::{Bitboard, Chess, Color, Position, Rank};

use super::{Combination, HalfMove, Prize};
use crate::{
    evaluator::{Effort, Evaluator, ShallowSearch},
    features::Replay,
    game::GameResult,
};

const CAPTURES_ONLY: Effort = Effort { depth: 0, checks: 0, nodes: 8 };
/// The least scores, in centipawns, at which a gain is believed. The game's result is evidence too, so
/// the bar is low where the opponent resigned at once, and high where the side did not go on to win.
const LEAST_AT_RESIGNATION: i32 = -100;
const LEAST_IN_A_WIN: i32 = 150;
const LEAST_WITHOUT_A_WIN: i32 = 300;
/// A side that loses within this many plies took material while its king was being attacked.
const QUICK_LOSS: usize = 16;
/// With this lead in pawns the game is decided already, and no device decides it again.
const DECISIVE_LEAD: i32 = 6;
/// The most plies of a set-up position that is taken for an exercise.
const LONGEST_EXERCISE: usize = 24;

/// A short line from a set-up position is there for the sake of its combination.
pub(super) fn is_exercise(replay: &Replay) -> bool {
    (1..=LONGEST_EXERCISE).contains(&replay.plies()) && replay.board(0).occupied().count() < 32
}

/// The side that won. An exercise often has no result, and then its solver is the side that moves last.
pub(super) fn victor(replay: &Replay) -> Option<Color> {
    let has_no_result = replay.finish.result == GameResult::Unknown && !replay.finish.off_the_board;
    replay.winner().or_else(|| (has_no_result && is_exercise(replay)).then(|| replay.steps[replay.plies()].side))
}

/// The side whose combination an exercise shows. If it is drawn, that is the side to move. `None` for a game.
pub fn solver(replay: &Replay) -> Option<Color> {
    // A game at odds begins with every pawn at home, and has an opening like any other.
    let is_at_odds = (replay.board(0).pawns() & (Bitboard::from(Rank::Second) | Rank::Seventh)).count() >= 15;
    (is_exercise(replay) && !is_at_odds).then(|| victor(replay).unwrap_or(replay.turn(0)))
}

pub(super) fn is_game_decided(replay: &Replay, line: &Combination) -> bool {
    line.lead_before >= DECISIVE_LEAD && !is_exercise(replay)
}

fn scores_at_least(position: &Chess, side: Color, least: i32) -> bool {
    let is_to_move = position.turn() == side;
    let bound = if is_to_move { least } else { 1 - least };
    let search = ShallowSearch::new(CAPTURES_ONLY).within(bound - 1..bound);
    let reaches_bound = search.score(position, &Evaluator::new(position.board())) >= bound;
    reaches_bound == is_to_move
}

pub(super) fn is_gain(replay: &Replay, line: &Combination) -> bool {
    let wins_game = victor(replay) == Some(line.side);
    let ends_game = wins_game && replay.plies() <= line.last_played + 1;
    if replay.winner() == Some(!line.side) && replay.plies() <= line.last_played + QUICK_LOSS {
        return false;
    }
    if line.is_played_out() && !ends_game && !is_exercise(replay) {
        // The offer was declined, so what counts is how the side stood after the reply that was played.
        return scores_at_least(&replay.position(line.last_played + 1), line.side, LEAST_IN_A_WIN);
    }
    let least = match line.prize {
        Prize::Mate | Prize::Resignation => return true,
        Prize::Material(_) if ends_game => LEAST_AT_RESIGNATION,
        Prize::Material(_) if wins_game => LEAST_IN_A_WIN,
        Prize::Material(_) => LEAST_WITHOUT_A_WIN,
    };
    let last_position = line.moves.last().and_then(HalfMove::position_after);
    last_position.is_some_and(|position| scores_at_least(&position, line.side, least))
}
