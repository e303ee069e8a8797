//! Tells checks from other moves without playing them.

use shakmaty::{Bitboard, ByRole, Chess, Move, Position, Role, attacks};

use crate::game::{attackers, moves_of};

/// What gives check in one position. It overlooks the checks by castling and en passant.
pub struct Checks {
    /// The squares from which each role would attack the enemy king.
    pub squares: ByRole<Bitboard>,
    /// The pieces that stand alone between a slider of their own side and that king.
    pub screens: Bitboard,
}

impl Checks {
    pub fn in_position(position: &Chess) -> Checks {
        let board = position.board();
        let Some(king) = board.king_of(!position.turn()) else {
            return Checks { squares: ByRole::default(), screens: Bitboard::EMPTY };
        };
        let diagonal = moves_of(Role::Bishop, king, board.occupied());
        let straight = moves_of(Role::Rook, king, board.occupied());
        let squares = ByRole {
            pawn: attacks::pawn_attacks(!position.turn(), king),
            knight: attacks::knight_attacks(king),
            bishop: diagonal,
            rook: straight,
            queen: diagonal | straight,
            king: Bitboard::EMPTY,
        };
        let without_nearest = board.occupied() & !((diagonal | straight) & position.us());
        let behind = attackers(board, king, position.turn(), without_nearest);
        let screens = behind.into_iter().fold(Bitboard::EMPTY, |all, slider| all | attacks::between(slider, king));
        Checks { squares, screens }
    }

    pub fn is_given_by(&self, tried: Move) -> bool {
        let role = tried.promotion().unwrap_or(tried.role());
        let uncovers =
            tried.from().is_some_and(|from| self.screens.contains(from)) && !self.screens.contains(tried.to());
        uncovers || self.squares[role].contains(tried.to())
    }
}
