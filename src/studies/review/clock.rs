//! What the clock had to do with it.

use shakmaty::Color;

use crate::game::{Game, Ply, Speed};

/// The last seconds are this part of the time that the game began with, within these bounds.
const LAST_PART: u32 = 10;
const FEWEST_MILLISECONDS: u32 = 5_000;
const MOST_MILLISECONDS: u32 = 30_000;

/// Whether a move was made in the last seconds. What servers write as the clock of a daily game is none.
pub(super) fn is_in_time_trouble(game: &Game, ply: Ply) -> bool {
    let extras = game.extras();
    let Some(((_, first), left)) = extras.clocks.first().zip(extras.clock(ply)) else { return false };
    let last_seconds = (first.milliseconds / LAST_PART).clamp(FEWEST_MILLISECONDS, MOST_MILLISECONDS);
    // Some files have a clock of zero at every move.
    first.milliseconds > last_seconds && left.milliseconds <= last_seconds && game.tags.speed() != Speed::Correspondence
}

pub(super) fn is_lost_on_time(game: &Game, side: Color) -> bool {
    game.tags.result().winner() == Some(!side) && game.tags.ended_on_time()
}
