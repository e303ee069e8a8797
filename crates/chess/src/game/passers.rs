//! Passed pawns.

use shakmaty::{Bitboard, Board, Color, File, Role};

/// A side's pawns that no enemy pawn can stop or take on their way. Of doubled pawns, only the front one counts.
#[inline]
pub fn passed_pawns(board: &Board, side: Color) -> Bitboard {
    let from_our_end = |squares: Bitboard| side.fold_wb(squares, squares.flip_vertical());
    let ours = from_our_end(board.by_piece(Role::Pawn.of(side)));
    let theirs = from_our_end(board.by_piece(Role::Pawn.of(!side)));
    from_our_end(passed_going_up(ours, theirs))
}

/// The same for pawns that move up the board.
#[inline]
pub fn passed_going_up(ours: Bitboard, theirs: Bitboard) -> Bitboard {
    let beside_theirs = (theirs & !Bitboard::from(File::A)).0 >> 1 | (theirs & !Bitboard::from(File::H)).0 << 1;
    let mut hindered = ((ours | theirs).0 | beside_theirs) >> 8;
    for ranks in [1, 2, 4] {
        hindered |= hindered >> (8 * ranks);
    }
    ours & !hindered
}

#[cfg(test)]
mod tests {
    use shakmaty::{Position, Square};

    use super::*;
    use crate::testing::position;

    #[test]
    fn a_pawn_is_passed_unless_another_stands_in_its_way() {
        let ending = position("6k1/7p/P7/P2pP1P1/8/8/8/6K1 w - -");
        assert_eq!(passed_pawns(ending.board(), Color::White), Bitboard::from(Square::A6).with(Square::E5));
        assert_eq!(passed_pawns(ending.board(), Color::Black), Bitboard::from(Square::D5));
    }
}
