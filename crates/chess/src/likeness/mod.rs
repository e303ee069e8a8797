//! What makes two games alike. See `docs/methods.md#likeness`.
//!
//! A clue is one small fact about a game, seen from the acting side so that colour does not matter. The clues of each
//! part of a game make a `vector`, and so do those of each `passage`. `Wanted` holds a reference's vectors, and scores
//! another game by how nearly its own point the same way.

pub mod clue;
mod endgame;
pub mod family;
mod focus;
pub mod game;
mod gather;
mod opening;
pub mod passage;
mod plans;
pub mod position;
mod reasons;
mod sort;
mod structure;
pub mod table;
mod tactics;
mod tally;
pub mod terms;
mod vector;
mod wanted;
pub mod weights;

pub use self::{
    clue::{ClueKey, Sides},
    family::{Aspect, Shares},
    game::{GameVectors, Match},
    gather::game_clues,
    reasons::{Place, Reason, Story},
    terms::{FULL_SCORE, IndexTerm, LEVELS, Mass, QueryTerm},
    wanted::{MomentSet, Similarity, Wanted},
    weights::Weights,
};

#[cfg(test)]
mod tests;
