//! Which squares bear on which. The tables are small, because shakmaty's large ones do not stay in
//! the cache beside the rest of indexing.

use std::hint::select_unpredictable;

use shakmaty::{Bitboard, Board, Color, File, Rank, Role, Square, attacks};

use super::highest_bit;

/// The squares from which each kind of piece comes to one square on an empty board.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Approaches {
    pub knights: u64,
    pub diagonal: u64,
    pub straight: u64,
    pub kings: u64,
    /// Black's, then White's.
    pawn_pushes: [u64; 2],
    pawn_captures: [u64; 2],
}

impl Approaches {
    #[inline(always)]
    pub fn pawn_pushes(&self, side: Color) -> u64 {
        self.pawn_pushes[side as usize]
    }

    #[inline(always)]
    pub fn pawn_captures(&self, side: Color) -> u64 {
        self.pawn_captures[side as usize]
    }
}

/// The squares below and above one square on its rank, its file and its two diagonals, in that order.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Rays {
    below: [u64; 4],
    above: [u64; 4],
}

static RAYS: [Rays; 64] = {
    let mut all = [Rays { below: [0; 4], above: [0; 4] }; 64];
    let mut index = 0;
    while index < 64 {
        let square = Square::new(index as u32);
        let rank = Bitboard::from_rank(square.rank()).0;
        let file = Bitboard::from_file(square.file()).0;
        let diagonals = attacks::bishop_attacks(square, Bitboard::EMPTY).0;
        let below = (1 << index) - 1;
        let above = !1 << index;
        let left_files = ((1 << (index % 8)) - 1) * Bitboard::from_file(File::A).0;
        let rising = diagonals & !(left_files ^ below);
        let falling = diagonals & !rising;
        all[index] = Rays {
            below: [rank & below, file & below, rising & below, falling & below],
            above: [rank & above, file & above, rising & above, falling & above],
        };
        index += 1;
    }
    all
};

static APPROACHES: [Approaches; 64] = {
    let none =
        Approaches { knights: 0, diagonal: 0, straight: 0, kings: 0, pawn_pushes: [0; 2], pawn_captures: [0; 2] };
    let mut all = [none; 64];
    let mut index = 0;
    while index < 64 {
        let square = Square::new(index as u32);
        let bit = 1u64 << index;
        let on_fourth_rank = bit & Bitboard::from_rank(Rank::Fourth).0;
        let on_fifth_rank = bit & Bitboard::from_rank(Rank::Fifth).0;
        all[index] = Approaches {
            knights: attacks::knight_attacks(square).0,
            diagonal: attacks::bishop_attacks(square, Bitboard::EMPTY).0,
            straight: attacks::rook_attacks(square, Bitboard::EMPTY).0,
            kings: attacks::king_attacks(square).0,
            pawn_pushes: [bit << 8 | on_fifth_rank << 16, bit >> 8 | on_fourth_rank >> 16],
            // A pawn takes on a square from where a pawn of the other colour on it would take.
            pawn_captures: [
                attacks::pawn_attacks(Color::White, square).0,
                attacks::pawn_attacks(Color::Black, square).0,
            ],
        };
        index += 1;
    }
    all
};

#[inline(always)]
pub(super) fn approaches(square: Square) -> &'static Approaches {
    &APPROACHES[usize::from(square)]
}

/// Whether the nearest piece in any direction is one of these, each on its own kind of line. It spares
/// the bit scans of [`slides`], since every ply of every game is tested for check.
#[inline(always)]
pub(super) fn is_in_line(square: Square, straight: u64, diagonal: u64, occupied: u64) -> bool {
    let rays = &RAYS[usize::from(square)];
    let sliders = [straight, straight, diagonal, diagonal];
    let hits: [u64; 4] = std::array::from_fn(|line| {
        let pieces_below = rays.below[line] & occupied;
        let pieces_above = rays.above[line] & occupied;
        // The nearest piece below has the highest bit, and the nearest above the lowest.
        let from_below = (pieces_below & sliders[line]) as i64 > (pieces_below & !sliders[line]) as i64;
        pieces_above & pieces_above.wrapping_neg() & sliders[line] | u64::from(from_below).wrapping_neg()
    });
    hits[0] | hits[1] | hits[2] | hits[3] != 0
}

/// The squares in line with one square, up to the nearest piece in each direction.
struct Slides {
    straight: u64,
    diagonal: u64,
}

#[inline(always)]
fn slides(square: Square, occupied: Bitboard) -> Slides {
    let rays = &RAYS[usize::from(square)];
    let slide = |line: usize| {
        let nearest_below = 1 << highest_bit(rays.below[line] & occupied.0);
        let pieces_above = rays.above[line] & occupied.0;
        // The subtraction borrows from the nearest piece above, and so flips every bit between the two.
        (pieces_above ^ pieces_above.wrapping_sub(nearest_below)) & (rays.below[line] | rays.above[line])
    };
    Slides { straight: slide(0) | slide(1), diagonal: slide(2) | slide(3) }
}

/// The squares that a piece attacks. A pawn is no piece.
#[inline(always)]
pub fn moves_of(role: Role, square: Square, occupied: Bitboard) -> Bitboard {
    let Slides { straight, diagonal } = slides(square, occupied);
    let near = approaches(square);
    // Picked by the role's number, without a branch.
    Bitboard([0, 0, near.knights, diagonal, straight, straight | diagonal, near.kings][role as usize])
}

/// As `Board::role_at`, but without a branch.
#[inline(always)]
pub fn role_at(board: &Board, square: Square) -> Option<Role> {
    use Role::*;
    let number_if_there = |role: Role| role as usize * usize::from(board.by_role(role).contains(square));
    let number = Role::ALL.into_iter().fold(0, |number, role| number | number_if_there(role));
    [None, Some(Pawn), Some(Knight), Some(Bishop), Some(Rook), Some(Queen), Some(King), None][number]
}

/// As `Board::attacks_from`.
#[inline(always)]
pub fn attacks_from(board: &Board, square: Square) -> Bitboard {
    let Some(role) = role_at(board, square) else { return Bitboard::EMPTY };
    // A pawn attacks the squares from which a pawn of the other colour would take it.
    let as_a_pawn = Bitboard(approaches(square).pawn_captures(Color::from_white(board.black().contains(square))));
    select_unpredictable(role == Role::Pawn, as_a_pawn, moves_of(role, square, board.occupied()))
}

/// As `Board::attacks_to`.
#[inline(always)]
pub fn attackers(board: &Board, square: Square, side: Color, occupied: Bitboard) -> Bitboard {
    let Slides { straight, diagonal } = slides(square, occupied);
    let near = approaches(square);
    board.by_color(side)
        & (board.rooks_and_queens() & straight
            | board.bishops_and_queens() & diagonal
            | board.knights() & near.knights
            | board.kings() & near.kings
            | board.pawns() & near.pawn_captures(side))
}

/// The squares that the king of `side` could step to.
pub fn flights(board: &Board, side: Color) -> impl Iterator<Item = Square> {
    let king = board.king_of(side).unwrap_or(Square::A1);
    let is_safe = move |flight: &Square| attackers(board, *flight, !side, board.occupied().without(king)).is_empty();
    (attacks::king_attacks(king) & !board.by_color(side)).into_iter().filter(is_safe)
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    use super::*;
    use crate::testing::random_turns;

    #[test]
    fn small_tables_find_the_attackers_that_shakmatys_do() {
        for seed in 0..100 {
            let (mut position, turns) = random_turns(seed);
            turns.into_iter().for_each(|turn| turn.play(&mut position));
            let board = position.board();
            let side = position.turn();
            let occupied = board.occupied();
            for square in Square::ALL {
                let expected = board.attacks_to(square, side, occupied);
                assert_eq!(attackers(board, square, side, occupied), expected);
                assert_eq!(role_at(board, square), board.role_at(square));
                assert_eq!(attacks_from(board, square), board.attacks_from(square));
                for &role in &Role::ALL[1..] {
                    assert_eq!(moves_of(role, square, occupied), attacks::attacks(square, role.of(side), occupied));
                }
                let [straight, diagonal] =
                    [board.rooks_and_queens(), board.bishops_and_queens()].map(|pieces| (pieces & position.us()).0);
                assert_eq!(is_in_line(square, straight, diagonal, occupied.0), expected.intersects(board.sliders()));
            }
        }
    }
}
