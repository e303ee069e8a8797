//! The squares that all of a side's pieces attack, worked out with shifts alone, so that several boards can be done
//! at once. For the attacks of one piece, or on one square, there is `game::geometry`.

use shakmaty::{Bitboard, Board, Color};

const NOT_A: u64 = 0xFEFE_FEFE_FEFE_FEFE;
const NOT_H: u64 = 0x7F7F_7F7F_7F7F_7F7F;

/// Where sliders reach in one direction and in its opposite. `up` and `down` are the squares that such a step can land on.
#[inline(always)]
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

#[inline(always)]
fn diagonal(pieces: u64, empty: u64) -> u64 {
    slide::<9>(pieces, empty, NOT_A, NOT_H) | slide::<7>(pieces, empty, NOT_H, NOT_A)
}

#[inline(always)]
fn straight(pieces: u64, empty: u64) -> u64 {
    slide::<1>(pieces, empty, NOT_A, NOT_H) | slide::<8>(pieces, empty, !0, !0)
}

/// The squares to the left and right.
#[inline(always)]
pub fn beside(pieces: u64) -> u64 {
    pieces >> 1 & NOT_H | pieces << 1 & NOT_A
}

/// The squares lower down the same files.
#[inline(always)]
pub fn below(squares: u64) -> u64 {
    let filled = squares >> 8 | squares >> 16;
    let filled = filled | filled >> 16;
    filled | filled >> 32
}

#[inline(always)]
pub fn leaps(knights: u64) -> u64 {
    let near = beside(knights);
    let far = knights >> 2 & NOT_H & NOT_H >> 1 | knights << 2 & NOT_A & NOT_A << 1;
    near << 16 | near >> 16 | far << 8 | far >> 8
}

#[inline(always)]
fn ring(king: u64) -> u64 {
    let row = king | beside(king);
    beside(king) | row << 8 | row >> 8
}

/// The pieces of both sides, by role.
#[derive(Clone, Copy)]
pub(super) struct RoleBoards {
    pub pawns: u64,
    pub knights: u64,
    pub bishops: u64,
    pub rooks: u64,
    pub queens: u64,
    pub kings: u64,
}

/// One side's pieces, and the squares that each kind of them attacks.
#[derive(Clone, Copy)]
pub(super) struct Attacks {
    pub pieces: u64,
    pub pawns: u64,
    pub knights: u64,
    /// Queens slide with the bishops and with the rooks.
    pub diagonal: u64,
    pub straight: u64,
    pub king: u64,
    pub without_king: u64,
    pub all: u64,
}

impl Attacks {
    /// `is_white` is all ones or all zeros.
    #[inline(always)]
    pub fn of(pieces: RoleBoards, own: u64, empty: u64, is_white: u64) -> Attacks {
        let beside_pawns = beside(pieces.pawns & own);
        let pawns = beside_pawns << 8 & is_white | beside_pawns >> 8 & !is_white;
        let knights = leaps(pieces.knights & own);
        let diagonal = diagonal((pieces.bishops | pieces.queens) & own, empty);
        let straight = straight((pieces.rooks | pieces.queens) & own, empty);
        let king = ring(pieces.kings & own);
        let without_king = pawns | knights | diagonal | straight;
        Attacks { pieces: own, pawns, knights, diagonal, straight, king, without_king, all: without_king | king }
    }

    fn on(board: &Board, side: Color) -> Attacks {
        let pieces = RoleBoards {
            pawns: board.pawns().0,
            knights: board.knights().0,
            bishops: board.bishops().0,
            rooks: board.rooks().0,
            queens: board.queens().0,
            kings: board.kings().0,
        };
        Attacks::of(pieces, board.by_color(side).0, !board.occupied().0, side.fold_wb(!0, 0))
    }
}

/// How many squares a side's pieces can go to that the other side does not attack.
pub fn safe_squares(board: &Board, side: Color) -> usize {
    let ours = Attacks::on(board, side);
    let reached = ours.knights | ours.diagonal | ours.straight;
    Bitboard(reached & !ours.pieces & !Attacks::on(board, !side).all).count()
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
                assert_eq!(Attacks::on(board, side).all, attacked.0);
            }
        }
    }
}
