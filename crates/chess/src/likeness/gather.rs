//! From a game's analysis to its clues.

use super::{clue::Clue, endgame, opening, plans, structure, tactics, tally::Tally};
use crate::analysis::Analysis;

/// Every clue of the whole game.
pub fn game_clues(game: &Analysis) -> Vec<Clue> {
    let features = &game.features;
    let mut tally = Tally::for_a_game();
    opening::gather(features, &mut tally);
    structure::gather(features, game.ideas(), &mut tally);
    plans::gather(features, game.ideas(), &mut tally);
    tactics::gather(features, game.ideas(), &mut tally);
    endgame::gather(features, &mut tally);
    tally.into_clues()
}
