//! The squares that a side attacks, worked out with shifts alone so that several boards go at once.

use shakmaty::{Bitboard, Board, Color};

/// How many boards are done together.
pub(super) const LANES: usize = 8;
const NOT_A: u64 = 0xFEFE_FEFE_FEFE_FEFE;
const NOT_H: u64 = 0x7F7F_7F7F_7F7F_7F7F;

/// With pawns, with anything up to a minor piece, and so on.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub pawns: Bitboard,
    minors: Bitboard,
    rooks: Bitboard,
    pub pieces: Bitboard,
    pub all: Bitboard,
}

/// Where sliders reach in one direction and in its opposite. `up` and `down` are the squares that such a step can land on.
#[inline(always)]
fn slide<const STEP: u32>(men: u64, empty: u64, up: u64, down: u64) -> u64 {
    let (mut rising, mut falling, mut open_up, mut open_down) = (men, men, empty & up, empty & down);
    for step in [STEP, 2 * STEP, 4 * STEP] {
        rising |= open_up & rising << step;
        falling |= open_down & falling >> step;
        (open_up, open_down) = (open_up & open_up << step, open_down & open_down >> step);
    }
    rising << STEP & up | falling >> STEP & down
}

#[inline(always)]
fn reach([pawns, knights, bishops, rooks, queens, king]: [u64; 6], empty: u64, is_white: bool) -> [u64; 5] {
    let beside = |men: u64| men >> 1 & NOT_H | men << 1 & NOT_A;
    let diagonal = |men| slide::<9>(men, empty, NOT_A, NOT_H) | slide::<7>(men, empty, NOT_H, NOT_A);
    let straight = |men| slide::<1>(men, empty, NOT_A, NOT_H) | slide::<8>(men, empty, !0, !0);
    let pawns = if is_white { beside(pawns) << 8 } else { beside(pawns) >> 8 };
    let (near, far) = (beside(knights), knights >> 2 & NOT_H & NOT_H >> 1 | knights << 2 & NOT_A & NOT_A << 1);
    let minors = pawns | near << 16 | near >> 16 | far << 8 | far >> 8 | diagonal(bishops);
    let rooks = minors | straight(rooks);
    let pieces = rooks | diagonal(queens) | straight(queens);
    let row = king | beside(king);
    [pawns, minors, rooks, pieces, pieces | beside(king) | row << 8 | row >> 8]
}

#[inline(always)]
fn men(board: &Board, side: Color) -> [u64; 6] {
    let own = board.by_color(side).0;
    [
        board.pawns().0 & own,
        board.knights().0 & own,
        board.bishops().0 & own,
        board.rooks().0 & own,
        board.queens().0 & own,
        board.kings().0 & own,
    ]
}

impl Reach {
    #[inline(always)]
    fn new([pawns, minors, rooks, pieces, all]: [u64; 5]) -> Reach {
        Reach {
            pawns: Bitboard(pawns),
            minors: Bitboard(minors),
            rooks: Bitboard(rooks),
            pieces: Bitboard(pieces),
            all: Bitboard(all),
        }
    }

    pub fn of(board: &Board, side: Color) -> Reach {
        Reach::new(reach(men(board, side), !board.occupied().0, side.is_white()))
    }

    /// For up to `LANES` boards. The middle loop is laid out for the compiler to vectorise.
    #[inline(always)]
    pub fn of_each(boards: &[Board], side: Color) -> [Reach; LANES] {
        let (mut from, mut to, mut reaches) = ([[0; LANES]; 7], [[0; LANES]; 5], [Reach::default(); LANES]);
        for (lane, board) in boards.iter().take(LANES).enumerate() {
            [from[0][lane], from[1][lane], from[2][lane], from[3][lane], from[4][lane], from[5][lane]] =
                men(board, side);
            from[6][lane] = !board.occupied().0;
        }
        // Hiding the count keeps the loop a loop, which is what the vectoriser looks for.
        for lane in 0..std::hint::black_box(LANES).min(LANES) {
            let men = [from[0][lane], from[1][lane], from[2][lane], from[3][lane], from[4][lane], from[5][lane]];
            [to[0][lane], to[1][lane], to[2][lane], to[3][lane], to[4][lane]] =
                reach(men, from[6][lane], side.is_white());
        }
        for (lane, reach) in reaches.iter_mut().enumerate() {
            *reach = Reach::new([to[0][lane], to[1][lane], to[2][lane], to[3][lane], to[4][lane]]);
        }
        reaches
    }

    /// The most that one capture wins from `victims`, and how many of them hang.
    #[inline(always)]
    pub fn prey(self, board: &Board, victims: Bitboard, guard: Reach) -> (f32, f32) {
        let (free, minors) = (victims & self.all & !guard.all, board.knights() | board.bishops());
        let (queens, rooks) = (victims & board.queens(), victims & board.rooks());
        let wins = [
            (free & queens, 9),
            (queens & self.minors, 6),
            (free & rooks, 5),
            (queens & self.rooks | rooks & self.pawns, 4),
            (free & minors, 3),
            (rooks & self.minors | victims & minors & self.pawns, 2),
            (free & board.pawns(), 1),
        ];
        let (mut best, mut hanging) = (0, Bitboard::EMPTY);
        for (squares, gain) in wins {
            best = best.max(gain * i32::from(squares.any()));
            hanging |= squares;
        }
        (best as f32, hanging.count() as f32)
    }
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
                let (board, side) = (position.board(), position.turn());
                let attacked = board
                    .by_color(side)
                    .into_iter()
                    .fold(Bitboard::EMPTY, |all, square| all | board.attacks_from(square));
                assert_eq!(
                    [Reach::of(board, side).all, Reach::of_each(std::slice::from_ref(board), side)[0].all],
                    [attacked; 2]
                );
            }
        }
    }
}
