//! One occurrence of a motif.

use shakmaty::{Bitboard, Color};

use super::Motif;
use crate::{features::Stretch, game::Ply};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Idea {
    pub motif: Motif,
    /// Who carried it out, or had it.
    pub side: Color,
    /// The move that begins it, counted from 1.
    pub ply: Ply,
    pub last_ply: Ply,
    /// How good an example it is on the board, up to `CLEAREST`: decisive and sustained is best.
    pub clarity: u8,
    /// The side's own pieces that its sentence names.
    pub pieces: Bitboard,
    /// The pieces or squares that it is aimed at.
    pub targets: Bitboard,
}

impl Idea {
    pub const CLEAREST: u8 = 15;

    /// An idea of one move and of middling clarity.
    pub fn new(motif: Motif, side: Color, ply: usize) -> Idea {
        let ply = Ply::at(ply);
        Idea { motif, side, ply, last_ply: ply, clarity: 8, pieces: Bitboard::EMPTY, targets: Bitboard::EMPTY }
    }

    pub fn span(&self) -> Stretch {
        Stretch { first: self.ply.index(), last: self.last_ply.index() }
    }

    pub fn until(self, last_ply: usize) -> Idea {
        Idea { last_ply: Ply::at(last_ply).max(self.ply), ..self }
    }

    pub fn clear(self, clarity: usize) -> Idea {
        Idea { clarity: clarity.min(Idea::CLEAREST.into()) as u8, ..self }
    }

    pub fn by(self, pieces: impl Into<Bitboard>) -> Idea {
        Idea { pieces: pieces.into(), ..self }
    }

    pub fn against(self, targets: impl Into<Bitboard>) -> Idea {
        Idea { targets: targets.into(), ..self }
    }
}
