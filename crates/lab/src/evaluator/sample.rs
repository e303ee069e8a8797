//! A position and its score, in few enough bytes that tens of millions fit in memory.

use shakmaty::{Bitboard, Board, ByColor, ByRole, Color, Piece, Role, Square};

#[derive(Clone, Copy)]
pub(super) struct ScoredPosition {
    occupied: Bitboard,
    /// Four bits for each occupied square, from a1: the role's number, plus 8 for White.
    pieces: [u8; 16],
    pub turn: Color,
    /// In centipawns, for the side to move.
    pub score: f32,
}

impl ScoredPosition {
    /// The board must have 32 pieces at most.
    pub fn new(board: &Board, turn: Color, score: f32) -> ScoredPosition {
        let mut pieces = [0; 16];
        for (number, piece) in board.occupied().into_iter().filter_map(|square| board.piece_at(square)).enumerate() {
            pieces[number / 2] |= (piece.role as u8 + piece.color.fold_wb(8, 0)) << (4 * (number % 2));
        }
        ScoredPosition { occupied: board.occupied(), pieces, turn, score }
    }

    #[inline(always)]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied.into_iter().enumerate().map(|(number, square)| {
            let code = self.pieces[number / 2] >> (4 * (number % 2));
            let role = Role::try_from(code & 7).unwrap_or(Role::Pawn);
            (square, role.of(Color::from_white(code & 8 != 0)))
        })
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        let mut roles = [Bitboard::EMPTY; 6];
        let mut white = Bitboard::EMPTY;
        for (square, piece) in self.pieces() {
            roles[piece.role as usize - 1].add(square);
            white |= u64::from(piece.color.is_white()) << u8::from(square);
        }
        let roles = ByRole::new_with(|role| roles[role as usize - 1]);
        Board::try_from_bitboards(roles, ByColor { white, black: self.occupied ^ white }).expect("one piece a square")
    }
}
