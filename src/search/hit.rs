//! A game that a search found, with the facts of why. `results` puts them into words.

use std::sync::Arc;

use shakmaty::{Bitboard, Board, ByColor};

use super::like::Like;
use crate::{
    features::{EndingKind, KnownSacrifice},
    game::{Game, GameId, Ply},
    ideas::Motif,
    index::store::Address,
    pattern::PatternMatch,
    plan::Plan,
};

#[derive(Clone)]
pub(crate) struct FoundGame {
    pub address: Address,
    pub id: GameId,
    pub game: Game,
    /// `None` where the index cannot tell.
    pub sacrifices: Option<Vec<KnownSacrifice>>,
    /// From 0 to 1, where the game was compared with a reference.
    pub score: Option<f32>,
    /// Of a better hit, which halves its score.
    pub is_near_copy: bool,
    pub resemblance: Option<Resemblance>,
    pub matched: Vec<Matched>,
    /// Whose motifs the query means in this game, and whose sacrifices.
    pub motif_sides: ByColor<bool>,
    pub sacrifice_sides: ByColor<bool>,
    /// The query named it by its id.
    pub is_picked: bool,
}

/// What a hit has in common with the reference.
#[derive(Clone)]
pub(crate) enum Resemblance {
    Clues(Arc<Like>),
    SamePosition { ply: Ply, reference_ply: Option<Ply> },
    SimilarPosition { ply: Ply, reference_ply: Option<Ply>, reference: Board, colours_reversed: bool },
}

/// A filter that a hit passed at some moment of the game.
#[derive(Clone)]
pub(crate) enum Matched {
    Pattern {
        /// With the squares of the side that had it.
        text: String,
        found: PatternMatch,
        squares: Bitboard,
    },
    /// The move that was played from the position.
    Next {
        ply: Ply,
    },
    /// As the hit has it, whose colours may be the other way round.
    Plan {
        plan: Plan,
        ply: Ply,
    },
    Sacrifice {
        ply: Ply,
    },
    Ending(EndingKind),
    Material {
        ply: Ply,
    },
    /// `sides` says whose idea counts.
    Motif {
        motif: Motif,
        sides: ByColor<bool>,
    },
}
