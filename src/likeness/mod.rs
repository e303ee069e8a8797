//! What makes two games alike.
//!
//! A game is a bag of clues: small facts about its opening, structure, tactics and ending, seen
//! from the acting side so that colour does not matter. `Wanted` weighs a reference's clues and
//! scores other games by the share of that weight they match.

mod analysis;
mod clue;
mod endgame;
mod family;
mod opening;
mod plans;
pub(crate) mod position;
mod structure;
mod tactics;
mod tally;
mod wanted;
mod weights;
mod words;

#[cfg(feature = "lab")]
pub(crate) use self::weights::{FamilyWeights, RARITY_STEPS};
pub(crate) use self::{
    analysis::{Analyser, Analysis},
    clue::{Clue, ClueKey, Clues, LEVELS, Sides},
    family::{Aspect, Family, Shares},
    wanted::{FULL_SCORE, Match, Wanted},
    weights::ClueWeights,
    words::{Reason, reasons},
};
