//! A quick hash of a position. The build script shares it, to lay out the opening table.

use shakmaty::{Board, Color};

#[inline]
pub fn mix(a: u64, b: u64) -> u64 {
    let wide = u128::from(a ^ 0x9E37_79B9_7F4A_7C15) * u128::from(b ^ 0xD6E8_FEB8_6659_FD93);
    (wide >> 64) as u64 ^ wide as u64
}

/// Covers the pieces and the turn, so that transpositions agree.
#[inline]
pub fn board_hash(board: &Board, turn: Color) -> u64 {
    let pieces = mix(board.knights().0, board.bishops_and_queens().0)
        ^ mix(board.rooks_and_queens().0, board.kings().0).rotate_left(23);
    mix(mix(board.white().0, board.pawns().0) ^ u64::from(turn.is_white()), pieces)
}
