//! A clue: one small fact about a game, such as "a knight stood on d5", which other games can share.

use shakmaty::Color;

use super::family::Family;
use crate::{features::Stretch, game::Ply, ideas::Motif};

pub const RARITY_SLOTS: usize = 1 << 20;

/// Of a clue's family and fact. Two games share a clue if they share this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClueHash(pub u32);

impl ClueHash {
    /// Another hash for the same clue, so that the index can keep its value as a subject too.
    pub fn as_subject(self) -> ClueHash {
        ClueHash(!self.0)
    }

    /// Its place in the table of rarities, which build.rs lays out.
    pub fn rarity_slot(self) -> usize {
        (self.0 >> (u32::BITS - RARITY_SLOTS.ilog2())) as usize
    }

    pub fn key(self) -> ClueKey {
        ClueKey(self.0 >> (u32::BITS - ClueKey::BITS))
    }
}

/// What the index files a clue under: the top bits of its hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClueKey(pub u32);

impl ClueKey {
    const BITS: u32 = 18;
    pub const COUNT: usize = 1 << ClueKey::BITS;
}

/// Whose clue it is. Symmetrical ones, and all of the opening's, belong to both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sides(u8);

impl Sides {
    pub const BOTH: Sides = Sides(3);
    /// White, Black, and both.
    pub const ALL: [Sides; 3] = [Sides(1), Sides(2), Sides::BOTH];

    /// Stability: they are part of a stored key.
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

#[derive(Clone, Copy, Debug)]
pub struct Clue {
    pub hash: ClueHash,
    pub family: Family,
    pub sides: Sides,
    /// From 0 to 1: how long a thing stood, or how much an event mattered.
    pub strength: f32,
    /// Where it first and last showed.
    pub ply: Ply,
    pub last_ply: Ply,
    /// That of the idea which gave it.
    pub motif: Option<Motif>,
}

impl Clue {
    pub fn span(&self) -> Stretch {
        Stretch { first: self.ply.index(), last: self.last_ply.index() }
    }
}
