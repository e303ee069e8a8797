//! Pieces on a board, and how they bear on each other.

use std::fmt;

use shakmaty::{Bitboard, Board, Color, Role, Square, attacks};

use crate::{
    features::{role_name, value},
    game::{attackers, moves_of, role_at},
};

/// A piece, and where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedPiece {
    pub role: Role,
    pub square: Square,
}

impl PlacedPiece {
    pub fn on(board: &Board, square: Square) -> Option<PlacedPiece> {
        Some(PlacedPiece { role: role_at(board, square)?, square })
    }

    pub fn all_on(board: &Board, squares: Bitboard) -> impl Iterator<Item = PlacedPiece> {
        squares.into_iter().filter_map(|square| PlacedPiece::on(board, square))
    }

    /// Its value as a target, so a king outranks every other piece.
    pub fn worth(self) -> i32 {
        if self.role == Role::King { 100 } else { value(self.role) }
    }

    /// "the knight"
    pub fn name(self) -> String {
        format!("the {}", role_name(self.role))
    }

    pub fn is_slider(self) -> bool {
        matches!(self.role, Role::Bishop | Role::Rook | Role::Queen)
    }

    /// The squares that it attacks, as a piece of `side`.
    pub fn attacks(self, side: Color, occupied: Bitboard) -> Bitboard {
        match self.role {
            Role::Pawn => attacks::pawn_attacks(side, self.square),
            role => moves_of(role, self.square, occupied),
        }
    }

    /// Whether it would gain by taking an enemy that it attacks: the enemy is worth more, or has no guard.
    pub fn threatens(self, board: &Board, enemy: PlacedPiece) -> bool {
        let Some(owner) = board.color_at(enemy.square) else { return false };
        let guards = attackers(board, enemy.square, owner, board.occupied().without(self.square));
        enemy.worth() > self.worth() || guards.is_empty()
    }
}

/// "the knight on d7", or "the king"
impl fmt::Display for PlacedPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.role {
            Role::King => f.write_str(&self.name()),
            _ => write!(f, "{} on {}", self.name(), self.square),
        }
    }
}

/// The pieces of `side` that attack or guard a square.
pub(super) fn bearing_on(board: &Board, square: Square, side: Color) -> Bitboard {
    attackers(board, square, side, board.occupied())
}

/// The next piece on the line from a slider through a piece that it attacks.
pub(super) fn piece_behind(board: &Board, slider: Square, front: Square) -> Option<PlacedPiece> {
    let is_behind = |square: &Square| attacks::between(slider, *square) & board.occupied() == Bitboard::from(front);
    PlacedPiece::on(board, (attacks::ray(slider, front) & board.occupied()).into_iter().find(is_behind)?)
}
