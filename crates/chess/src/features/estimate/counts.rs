//! What a board shows with no search: what hangs, and how much room each side has. It is worked out
//! with shifts alone and no branch, so that the compiler does several boards at once.

use shakmaty::Role;

use super::LANES;
use crate::features::{
    Replay,
    reach::{Attacks, RoleBoards},
    regions::ranks,
    value,
};

/// Small counts, from the side to move's point of view.
pub(super) struct StaticCounts {
    /// Of both sides. The kings count as pieces.
    pub pawns: u64,
    pub non_pawns: u64,
    /// The most that one capture wins, in pawns.
    pub gain: u64,
    /// The same for the other side, were it their move.
    pub threat: u64,
    /// Our pieces that they could take with gain.
    pub hanging: u64,
    /// Their pieces that we attack.
    pub targets: u64,
    /// The squares that our pieces reach and theirs do not, the king's aside.
    pub room: u64,
    /// The safe squares next to our king.
    pub flights: u64,
    /// The squares next to our king that they attack, and those of them that only he guards.
    pub king_danger: u64,
    pub king_weakness: u64,
    /// Their pawns on the sixth and seventh ranks.
    pub enemy_runners: u64,
    /// 1 if the piece that moved was hanging.
    pub flees: u64,
}

/// All ones if any square is set.
#[inline(always)]
fn any(squares: u64) -> u64 {
    u64::from(squares != 0).wrapping_neg()
}

#[inline(always)]
fn count(squares: u64) -> u64 {
    squares.count_ones().into()
}

/// What one side could take with gain.
struct Prey {
    pieces: u64,
    best_gain: u64,
}

#[inline(always)]
fn prey(pieces: RoleBoards, hunter: Attacks, hunted: Attacks) -> Prey {
    use Role::*;
    let unguarded = hunted.pieces & hunter.all & !hunted.all;
    let queens = pieces.queens & hunted.pieces;
    let rooks = pieces.rooks & hunted.pieces;
    let minors = (pieces.knights | pieces.bishops) & hunted.pieces;
    // A queen that is in line with a bishop or a rook is in line with it both ways.
    let by_bishop = hunter.diagonal & any(hunted.diagonal & pieces.bishops & hunter.pieces);
    let by_rook = hunter.straight & any(hunted.straight & pieces.rooks & hunter.pieces);
    let by_pawn_or_knight = hunter.pawns | hunter.knights;
    let from_least_to_most = [
        (unguarded & pieces.pawns, value(Pawn)),
        (rooks & (by_pawn_or_knight | hunter.diagonal) | minors & hunter.pawns, value(Rook) - value(Bishop)),
        (unguarded & minors, value(Bishop)),
        (queens & by_rook | rooks & hunter.pawns, value(Queen) - value(Rook)),
        (unguarded & rooks, value(Rook)),
        (queens & (by_pawn_or_knight | by_bishop), value(Queen) - value(Bishop)),
        (unguarded & queens, value(Queen)),
    ];
    let mut prey = Prey { pieces: 0, best_gain: 0 };
    for (victims, gain) in from_least_to_most {
        prey.pieces |= victims;
        prey.best_gain = if victims != 0 { gain as u64 } else { prey.best_gain };
    }
    prey
}

/// `LANES` positions and the moves played in them, with each kind of bitboard in an array of its own.
#[derive(Default)]
pub(super) struct Boards {
    pawns: [u64; LANES],
    knights: [u64; LANES],
    bishops: [u64; LANES],
    rooks: [u64; LANES],
    queens: [u64; LANES],
    kings: [u64; LANES],
    white: [u64; LANES],
    black: [u64; LANES],
    /// All ones where White is to move.
    whites_turn: [u64; LANES],
    /// The square that the move left.
    from: [u64; LANES],
}

impl Boards {
    /// From the position after ply `first` on. Past the end of the game the boards are empty.
    #[inline(always)]
    pub fn of(replay: &Replay, first: usize) -> Boards {
        let mut boards = Boards::default();
        for (lane, board) in replay.boards[first..].iter().take(LANES).enumerate() {
            boards.pawns[lane] = board.pawns().0;
            boards.knights[lane] = board.knights().0;
            boards.bishops[lane] = board.bishops().0;
            boards.rooks[lane] = board.rooks().0;
            boards.queens[lane] = board.queens().0;
            boards.kings[lane] = board.kings().0;
            boards.white[lane] = board.white().0;
            boards.black[lane] = board.black().0;
        }
        for (lane, played) in replay.steps[first + 1..].iter().take(LANES).enumerate() {
            boards.from[lane] = 1 << u8::from(played.from);
        }
        let white_is_first = any(replay.turn(first).is_white().into());
        boards.whites_turn = std::array::from_fn(|lane| if lane % 2 == 0 { white_is_first } else { !white_is_first });
        boards
    }

    #[inline(always)]
    pub fn counts(&self, lane: usize) -> StaticCounts {
        let pieces = RoleBoards {
            pawns: self.pawns[lane],
            knights: self.knights[lane],
            bishops: self.bishops[lane],
            rooks: self.rooks[lane],
            queens: self.queens[lane],
            kings: self.kings[lane],
        };
        let we_are_white = self.whites_turn[lane];
        let occupied = self.white[lane] | self.black[lane];
        let us = self.white[lane] & we_are_white | self.black[lane] & !we_are_white;
        let them = occupied ^ us;
        let ours = Attacks::of(pieces, us, !occupied, we_are_white);
        // Our king cannot shelter behind himself.
        let theirs = Attacks::of(pieces, them, !occupied | pieces.kings & us, !we_are_white);
        let our_prey = prey(pieces, ours, theirs);
        let their_prey = prey(pieces, theirs, ours);
        let safe = !us & !theirs.all;
        let near_our_back_rank = ranks(2, 3) & we_are_white | ranks(6, 7) & !we_are_white;
        StaticCounts {
            pawns: count(pieces.pawns),
            non_pawns: count(occupied ^ pieces.pawns),
            gain: our_prey.best_gain,
            threat: their_prey.best_gain,
            hanging: count(their_prey.pieces),
            targets: count(ours.all & them & !pieces.pawns),
            room: count(ours.without_king & safe),
            flights: count(ours.king & safe),
            king_danger: count(ours.king & theirs.without_king),
            king_weakness: count(ours.king & theirs.without_king & !ours.without_king),
            enemy_runners: count(pieces.pawns & them & near_our_back_rank),
            flees: u64::from(their_prey.pieces & self.from[lane] != 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::features;

    #[test]
    fn the_counts_show_what_hangs_for_the_side_to_move() {
        let boards = Boards::of(&features("1. e4 d5 2. Qg4 Bxg4 3. exd5 *").replay, 0);
        let StaticCounts { gain, threat, hanging, flees, .. } = boards.counts(3);
        assert_eq!([gain, threat, hanging, flees], [9, 0, 0, 0]);
        let StaticCounts { threat, hanging, flees, .. } = boards.counts(4);
        assert_eq!([threat, hanging, flees], [1, 1, 1]);
    }

    #[test]
    fn a_king_has_no_flight_along_the_line_of_a_check() {
        let boards = Boards::of(&features("[FEN \"r3k3/8/8/8/8/7p/K7/8 w - -\"]\n\n1. Kb2 *").replay, 0);
        let StaticCounts { flights, king_danger, king_weakness, enemy_runners, .. } = boards.counts(0);
        assert_eq!([flights, king_danger, king_weakness, enemy_runners], [3, 2, 2, 1]);
    }
}
