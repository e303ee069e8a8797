//! What makes two games alike.
//!
//! A game is a bag of clues: small facts about its opening, structure, tactics and ending, seen
//! from the acting side so that colour does not matter. `Wanted` weighs a reference's clues and
//! scores other games by the share of that weight they match.

mod clue;
mod endgame;
mod family;
mod motif;
mod opening;
pub(crate) mod pawns;
pub(crate) mod position;
mod structure;
mod tactics;
mod wanted;
mod words;

pub(crate) use self::{
    clue::{Clue, ClueKey, Clues, LEVELS},
    family::{Aspect, Family},
    motif::{Motif, Motifs},
    wanted::{FULL_SCORE, Match, Wanted},
    words::{Reason, reasons},
};
use crate::features::Features;

impl Clues {
    /// Every clue of a game, before the weak ones are dropped.
    pub fn gather(features: &Features) -> clue::Tally {
        let mut tally = clue::Tally::new();
        opening::gather(features, &mut tally);
        structure::gather(features, &mut tally);
        tactics::gather(features, &mut tally);
        endgame::gather(features, &mut tally);
        tally
    }

    pub fn of(features: &Features) -> Clues {
        Clues::gather(features).strongest()
    }
}
