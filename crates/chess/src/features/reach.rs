//! The squares that all of a side's pieces attack, worked out with shifts alone. For the attacks of one piece, or on
//! one square, there is `game::geometry`.

use shakmaty::{Bitboard, Board, Color};

const NOT_A: u64 = 0xFEFE_FEFE_FEFE_FEFE;
const NOT_H: u64 = 0x7F7F_7F7F_7F7F_7F7F;

/// Where sliders reach in one direction and in its opposite. `up` and `down` are the squares that such a step can land on.
#[inline]
fn slide<const STEP: u32>(pieces: u64, empty: u64, up: u64, down: u64) -> u64 {
    let mut rising = pieces;
    let mut falling = pieces;
    let mut open_up = empty & up;
    let mut open_down = empty & down;
    // Each round doubles the distance that has been covered.
    for step in [STEP, 2 * STEP, 4 * STEP] {
        rising |= open_up & rising << step;
        falling |= open_down & falling >> step;
        open_up &= open_up << step;
        open_down &= open_down >> step;
    }
    rising << STEP & up | falling >> STEP & down
}

#[inline]
fn diagonal(pieces: u64, empty: u64) -> u64 {
    slide::<9>(pieces, empty, NOT_A, NOT_H) | slide::<7>(pieces, empty, NOT_H, NOT_A)
}

#[inline]
fn straight(pieces: u64, empty: u64) -> u64 {
    slide::<1>(pieces, empty, NOT_A, NOT_H) | slide::<8>(pieces, empty, !0, !0)
}

/// The squares to the left and right.
#[inline]
pub fn beside(pieces: u64) -> u64 {
    pieces >> 1 & NOT_H | pieces << 1 & NOT_A
}

/// The squares lower down the same files.
#[inline]
pub fn below(squares: u64) -> u64 {
    let filled = squares >> 8 | squares >> 16;
    let filled = filled | filled >> 16;
    filled | filled >> 32
}

#[inline]
pub fn leaps(knights: u64) -> u64 {
    let near = beside(knights);
    let far = knights >> 2 & NOT_H & NOT_H >> 1 | knights << 2 & NOT_A & NOT_A << 1;
    near << 16 | near >> 16 | far << 8 | far >> 8
}

#[inline]
fn ring(king: u64) -> u64 {
    let row = king | beside(king);
    beside(king) | row << 8 | row >> 8
}

/// Those of a side's knights, bishops, rooks and queens.
#[inline]
fn reached_by_pieces(board: &Board, side: Color, occupied: Bitboard) -> Bitboard {
    let own = |pieces: Bitboard| (pieces & board.by_color(side)).0;
    let empty = !occupied.0;
    let slides = diagonal(own(board.bishops_and_queens()), empty) | straight(own(board.rooks_and_queens()), empty);
    Bitboard(leaps(own(board.knights())) | slides)
}

/// The squares that a side attacks, if sliders stop at those `occupied`.
pub(super) fn attacked_by(board: &Board, side: Color, occupied: Bitboard) -> Bitboard {
    let own = board.by_color(side);
    let by_pawns = Bitboard(beside((board.pawns() & own).0)).shift(side.fold_wb(8, -8));
    reached_by_pieces(board, side, occupied) | by_pawns | ring((board.kings() & own).0)
}

/// How many squares a side's pieces can go to that the other side does not attack.
pub fn safe_squares(board: &Board, side: Color) -> usize {
    let reached = reached_by_pieces(board, side, board.occupied());
    (reached & !board.by_color(side) & !attacked_by(board, !side, board.occupied())).count()
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    use super::*;
    use crate::testing::random_turns;

    #[test]
    fn shifts_reach_what_shakmatys_tables_do() {
        for seed in 0..40 {
            let (mut position, turns) = random_turns(seed);
            for turn in turns {
                turn.play(&mut position);
                let board = position.board();
                let side = position.turn();
                let attacked = board
                    .by_color(side)
                    .into_iter()
                    .fold(Bitboard::EMPTY, |all, square| all | board.attacks_from(square));
                assert_eq!(attacked_by(board, side, board.occupied()), attacked);
            }
        }
    }
}
