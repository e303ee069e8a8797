//! A clue: one small fact about a game, such as "a knight stood on d5", which other games can share.

use shakmaty::{Color, Role, Square};

use super::Family;
use crate::{
    features::{
        EndingKind,
        regions::{Files, Wing},
    },
    game::Ply,
    ideas::Motif,
};

/// How strongly a game shows a clue, from 0 to 7: how long a thing stood, or how much an event mattered.
pub(crate) const LEVELS: usize = 8;
const STRENGTHS: [f32; LEVELS] = [0.06, 0.14, 0.28, 0.45, 0.62, 0.78, 0.9, 1.0];
/// The part of a match that goes by how clearly the game shows the clue, so that model games come first.
const CLEARER: f32 = 0.25;

/// What the index files a clue under: the top bits of its hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ClueKey(pub u32);

impl ClueKey {
    const BITS: u32 = 20;
    pub const COUNT: usize = 1 << ClueKey::BITS;
}

/// Whose clue it is. Symmetrical ones, and all of the opening's, belong to both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sides(u8);

impl Sides {
    pub const NEITHER: Sides = Sides(0);
    pub const BOTH: Sides = Sides(3);
    /// White, Black, and both.
    pub const ALL: [Sides; 3] = [Sides(1), Sides(2), Sides::BOTH];

    /// Stability: they are part of a stored key. Those of two sets of sides, joined, are those of all the sides.
    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn with(self, other: Sides) -> Sides {
        Sides(self.0 | other.0)
    }

    pub fn agree(self, other: Sides, colours_reversed: bool) -> bool {
        let other = if colours_reversed { other.0 >> 1 | other.0 << 1 } else { other.0 };
        self.0 & other != 0
    }
}

impl From<Color> for Sides {
    fn from(side: Color) -> Sides {
        Sides(side.fold_wb(1, 2))
    }
}

/// What a reason needs, beside the clue's ply and side, to put it into words. It plays no part in matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Nothing,
    Motif(Motif),
    Square(Square),
    Files(Files),
    Wing(Wing),
    Role(Role),
    Man {
        role: Role,
        square: Square,
    },
    /// A man given up, and a move that its side made some plies after the offer.
    FollowUp {
        role: Role,
        square: Square,
        plies_later: u8,
    },
    /// A man offered, and the motif that it served.
    OfferFor {
        role: Role,
        motif: Motif,
    },
    /// Two motifs of one combination, in their order.
    Motifs(Motif, Motif),
    /// Two men offered in turn.
    Roles(Role, Role),
    /// The side was behind in material.
    Behind,
    Ending(EndingKind),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clue {
    /// Of the family and the fact. Two games share a clue if they share this.
    pub hash: u32,
    pub family: Family,
    pub sides: Sides,
    /// The side for which it first showed.
    pub side: Color,
    pub level: u8,
    /// Where it first showed.
    pub ply: Ply,
    pub subject: Subject,
    /// How long it has stood so far, while it is being counted up.
    pub(super) plies: u16,
}

impl Clue {
    pub fn key(&self) -> ClueKey {
        ClueKey(self.hash >> (u32::BITS - ClueKey::BITS))
    }

    #[inline(always)]
    pub fn strength(level: u8) -> f32 {
        STRENGTHS[usize::from(level) % LEVELS]
    }

    /// The share of its worth that this clue of a reference gives to a game that has it at `level`.
    pub fn share(&self, level: u8) -> f32 {
        Clue::strength(self.level.min(level)) * (1.0 - CLEARER + CLEARER * Clue::strength(level))
    }
}

pub(crate) struct Clues {
    pub list: Vec<Clue>,
}
