//! What a glance at a board shows: what hangs, and how much room each side has. It is worked out
//! with shifts alone, so that several boards go at once.

use super::{
    Replay,
    reach::{beside, diagonal, leaps, ring, straight},
};

/// How many boards are done together.
pub(super) const LANES: usize = 16;
pub(super) const FACTS: usize = 13;

/// One side's men, and the squares that they attack.
#[derive(Clone, Copy)]
struct Army {
    men: u64,
    pawns: u64,
    knights: u64,
    /// Queens slide with the bishops and with the rooks.
    diagonal: u64,
    straight: u64,
    king: u64,
    pieces: u64,
    all: u64,
}

/// All ones if any square is set.
#[inline(always)]
fn any(squares: u64) -> u64 {
    u64::from(squares != 0).wrapping_neg()
}

#[inline(always)]
fn army([pawns, knights, bishops, rooks, queens, kings]: [u64; 6], men: u64, empty: u64, is_white: u64) -> Army {
    let (pawns, knights, king) = (beside(pawns & men), leaps(knights & men), ring(kings & men));
    let pawns = pawns << 8 & is_white | pawns >> 8 & !is_white;
    let (diagonal, straight) = (diagonal((bishops | queens) & men, empty), straight((rooks | queens) & men, empty));
    let pieces = pawns | knights | diagonal | straight;
    Army { men, pawns, knights, diagonal, straight, king, pieces, all: pieces | king }
}

/// The most that one capture wins, and the men that hang.
#[inline(always)]
fn prey([pawns, knights, bishops, rooks, queens, _]: [u64; 6], hunter: Army, hunted: Army) -> (u64, u64) {
    let (free, minors) = (hunted.men & hunter.all & !hunted.all, (knights | bishops) & hunted.men);
    // A queen that is in line with a bishop or a rook is in line with it both ways.
    let (by_bishop, by_rook) = (any(hunted.diagonal & bishops & hunter.men), any(hunted.straight & rooks & hunter.men));
    let (queens, rooks, short) = (queens & hunted.men, rooks & hunted.men, hunter.pawns | hunter.knights);
    let wins = [
        (free & queens, 9),
        (queens & (short | hunter.diagonal & by_bishop), 6),
        (free & rooks, 5),
        (queens & hunter.straight & by_rook | rooks & hunter.pawns, 4),
        (free & minors, 3),
        (rooks & (short | hunter.diagonal) | minors & hunter.pawns, 2),
        (free & pawns, 1),
    ];
    let (mut best, mut hanging) = (0, 0);
    for (squares, gain) in wins.into_iter().rev() {
        best = if squares != 0 { gain } else { best };
        hanging |= squares;
    }
    (best, hanging)
}

/// Small counts from the side to move's point of view. `from` and `to` are of the move that was played.
#[inline(always)]
fn facts(roles: [u64; 6], [us, them, is_white, from, to]: [u64; 5]) -> [u64; FACTS] {
    let (empty, count) = (!(us | them), |squares: u64| u64::from(squares.count_ones()));
    let (ours, theirs) = (army(roles, us, empty, is_white), army(roles, them, empty, !is_white));
    let ((gain, prey), (threat, hanging)) = (prey(roles, ours, theirs), prey(roles, theirs, ours));
    let takes = |reach: u64| u64::from(reach & to & them != 0);
    let takers =
        takes(ours.pawns) + takes(ours.knights) + takes(ours.diagonal) + takes(ours.straight) + takes(ours.king);
    let safe = !us & !theirs.all;
    [
        gain,
        count(prey),
        threat,
        count(hanging),
        count(ours.all & them & !roles[0]),
        count(ours.pieces & safe),
        count(ours.king & safe),
        count(ours.king & theirs.pieces),
        takers,
        u64::from(hanging & from != 0),
        count(roles[0]),
        count(!empty & !roles[0]),
        count(roles[4]),
    ]
}

/// Each fact for the `LANES` positions from ply `first` on.
#[inline(always)]
pub(super) fn glance(replay: &Replay, first: usize, rows: &mut [[i16; LANES]; FACTS]) {
    let (mut from, count) = ([[0; LANES]; 11], (replay.steps.len() - first).min(LANES));
    for (lane, board) in replay.boards[first..].iter().take(LANES).enumerate() {
        [from[0][lane], from[1][lane], from[2][lane], from[3][lane]] =
            [board.pawns().0, board.knights().0, board.bishops().0, board.rooks().0];
        [from[4][lane], from[5][lane], from[6][lane], from[7][lane]] =
            [board.queens().0, board.kings().0, board.black().0, board.white().0];
    }
    for (lane, played) in replay.steps[first + 1..].iter().take(LANES).enumerate() {
        [from[8][lane], from[9][lane]] = [1 << u8::from(played.from), 1 << u8::from(played.to)];
    }
    let is_white = u64::from(replay.turn(first).is_white()).wrapping_neg();
    from[10] = std::array::from_fn(|lane| if lane % 2 == 0 { is_white } else { !is_white });
    // The loop is laid out for the compiler to vectorise, four lanes at a time.
    for lane in 0..count.next_multiple_of(4).min(LANES) {
        let roles = [from[0][lane], from[1][lane], from[2][lane], from[3][lane], from[4][lane], from[5][lane]];
        let (black, white, is_white) = (from[6][lane], from[7][lane], from[10][lane]);
        let us = white & is_white | black & !is_white;
        let facts = facts(roles, [us, black ^ white ^ us, is_white, from[8][lane], from[9][lane]]);
        for (row, fact) in rows.iter_mut().zip(facts) {
            row[lane] = fact as i16;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::features;

    #[test]
    fn a_glance_sees_what_hangs_for_the_side_to_move() {
        let mut rows = [[0; LANES]; FACTS];
        glance(&features("1. e4 d5 2. Qg4 Bxg4 3. exd5 *").replay, 0, &mut rows);
        let [gain, prey, threat, hanging, .., takers, flees, pawns, pieces, queens] = rows.map(|row| row[3]);
        assert_eq!([gain, prey, threat, hanging], [9, 1, 0, 0]);
        assert_eq!([takers, flees, pawns, pieces, queens], [1, 0, 16, 16, 2]);
        let [.., threat, hanging, _, _, _, _, _, flees, _, _, queens] = rows.map(|row| row[4]);
        assert_eq!([threat, hanging, flees, queens], [1, 1, 1, 1]);
    }
}
