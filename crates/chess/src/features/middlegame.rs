//! When a game's middlegame was.

use shakmaty::Color;

use super::{Material, Replay, Stretch};

/// A structure is still the opening's before this ply, and the ending's long after.
const FIRST_PLY: usize = 14;
const LAST_PLY: usize = 90;
/// With no more than two rooks each, or as much, the middlegame is over.
const FEWEST_PIECES: i32 = 21;

#[inline]
pub fn is_middlegame(material: Material) -> bool {
    material.pieces(Color::White) + material.pieces(Color::Black) >= FEWEST_PIECES
}

/// Whether a game starts from a position that has left the opening behind.
#[inline]
pub fn is_set_up(replay: &Replay) -> bool {
    replay.board(0).occupied().count() < 32
}

/// `None` for a game without moves, or one that is set up in an ending.
pub fn middlegame(replay: &Replay) -> Option<Stretch> {
    let stretches = replay.piece_stretches.iter();
    let last = stretches.take_while(|stretch| is_middlegame(replay.steps[stretch.first].material)).last()?.last;
    // A short game has the structure that it ended with, and a set-up one that which it began with.
    let first = if is_set_up(replay) { 0 } else { FIRST_PLY.min(last.saturating_sub(5)) };
    (last > 0).then_some(Stretch { first, last: last.min(LAST_PLY) })
}
