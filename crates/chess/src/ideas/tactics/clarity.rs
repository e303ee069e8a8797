//! How good an example of its motif a tactic is. A search by motif shows the clearest first.

use super::{Combination, Prize, Tactic, verdict::victor};
use crate::{
    features::Replay,
    ideas::{Idea, Motif},
};

/// A side that is this many pawns ahead wins with or without a combination.
pub const WINNING_LEAD: i32 = 4;
/// A tactic ends the game if no more plies than this follow its point.
const LAST_PLIES: usize = 4;

fn points(holds: bool, points: i32) -> i32 {
    if holds { points } else { 0 }
}

/// For what the move that shows the tactic's point brings in.
fn harvest(line: &Combination, tactic: &Tactic) -> i32 {
    let Some(point) = line.at(tactic.last_ply) else { return 0 };
    match point.gain() {
        _ if line.is_mate(point) => 4 - points(line.ends_in_threat(), 2),
        5.. => 3,
        2.. => 2,
        _ => points(point.check, 1),
    }
}

/// For the sacrifice that makes the tactic, or that prepared it.
fn daring(line: &Combination, tactic: &Tactic) -> i32 {
    let is_sacrifice = |ply: usize| line.at(ply).is_some_and(|own| line.is_given_up(own));
    // These are made by a piece that stays on the board.
    let needs_its_piece = matches!(tactic.motif, Motif::Fork | Motif::Pin | Motif::Skewer | Motif::TrappedPiece);
    if is_sacrifice(tactic.ply) {
        points(!needs_its_piece, 3)
    } else {
        points(is_sacrifice(tactic.ply.saturating_sub(2)), 2) + points(needs_its_piece, 1)
    }
}

pub fn clarity(replay: &Replay, line: &Combination, tactic: &Tactic) -> usize {
    let wins_game = victor(replay) == Some(line.side);
    let plies_left = replay.plies().saturating_sub(tactic.last_ply);
    let prize = match line.prize {
        Prize::Mate | Prize::Material(3..) => 2,
        Prize::Material(_) | Prize::Resignation => 1,
    };
    let clarity = 3
        + prize
        + harvest(line, tactic)
        + daring(line, tactic)
        + points(wins_game, 1)
        + points(wins_game && plies_left <= LAST_PLIES, 2)
        + points(tactic.ply <= line.last_played, 1)
        - points(line.tactics.len() > 3, 1)
        - points(line.lead_before >= WINNING_LEAD, 4);
    clarity.clamp(2, Idea::CLEAREST.into()) as usize
}
