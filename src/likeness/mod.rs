//! What makes two games alike.
//!
//! A game is a bag of clues: small facts about its opening, structure, tactics and ending, seen
//! from the acting side so that colour does not matter. `Wanted` weighs a reference's clues and
//! scores other games by the share of that weight they match.

mod clue;
mod endgame;
mod family;
mod king;
mod motif;
mod opening;
pub(crate) mod pawns;
pub(crate) mod position;
mod structure;
mod tactics;
mod wanted;
mod words;

pub(crate) use self::{
    clue::{Clue, ClueKey, Clues, LEVELS, Tally},
    family::{Aspect, Family},
    motif::{Motif, Motifs},
    wanted::{FULL_SCORE, Match, Wanted},
    words::{Reason, reasons},
};
use crate::features::Features;

impl Clues {
    pub fn of(features: &Features) -> Clues {
        Clues::reusing(features, &mut Tally::default())
    }

    pub fn reusing(features: &Features, tally: &mut Tally) -> Clues {
        gather(features, tally);
        tally.strongest()
    }

    /// Every clue of a game, the weak ones too.
    #[cfg(feature = "lab")]
    pub fn all(features: &Features) -> Clues {
        let mut tally = Tally::default();
        gather(features, &mut tally);
        tally.all()
    }
}

fn gather(features: &Features, tally: &mut Tally) {
    tally.clear();
    opening::gather(features, tally);
    structure::gather(features, tally);
    tactics::gather(features, tally);
    endgame::gather(features, tally);
}
