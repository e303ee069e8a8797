//! Pawn geometry on bitboards, always as the side that moves up the board sees it.

use shakmaty::{Bitboard, Board, Color, Role};

use super::{
    mix,
    reach::{below, beside},
    regions::{file_set, whole_files},
};
use crate::game::passed_going_up;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pawns {
    pub ours: u64,
    pub theirs: u64,
}

impl Pawns {
    /// For Black the board is turned over, so that its pawns move up too.
    #[inline]
    pub fn of(board: &Board, side: Color) -> Pawns {
        let white = Pawns {
            ours: board.by_piece(Role::Pawn.of(Color::White)).0,
            theirs: board.by_piece(Role::Pawn.of(Color::Black)).0,
        };
        side.fold_wb(white, white.turned())
    }

    /// As the other side sees them.
    #[inline]
    pub fn turned(self) -> Pawns {
        Pawns { ours: self.theirs.swap_bytes(), theirs: self.ours.swap_bytes() }
    }

    #[inline]
    pub fn hash_within(self, mask: u64) -> u64 {
        mix(self.ours & mask, (self.theirs & mask) ^ mask.rotate_left(4))
    }

    #[inline]
    pub fn isolated(self) -> u64 {
        self.ours & !beside(whole_files(file_set(self.ours)))
    }

    #[inline]
    pub fn passed(self) -> u64 {
        passed_going_up(Bitboard(self.ours), Bitboard(self.theirs)).0
    }

    /// The front pawn of each doubled pair is left out.
    #[inline]
    pub fn doubled(self) -> u64 {
        self.ours & below(self.ours)
    }

    /// Our pawns that stand head to head with one of theirs.
    #[inline]
    pub fn rams(self) -> u64 {
        self.ours & self.theirs >> 8
    }

    /// The squares that our pawns attack.
    #[inline]
    pub fn guarded(self) -> u64 {
        beside(self.ours) << 8
    }

    /// The squares that no pawn of theirs attacks, or could advance to attack. One that a pawn blocks stays where it is.
    #[inline]
    pub fn holes(self) -> u64 {
        let mobile = self.theirs & !(self.ours << 8);
        !(below(beside(mobile)) | beside(self.theirs) >> 8)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::{Position, Square};

    use super::*;
    use crate::testing::position;

    #[test]
    fn only_the_front_one_of_doubled_pawns_is_passed() {
        let position = position("4k3/7p/8/2P5/2P5/6P1/8/4K3 w - -");
        assert_eq!(Bitboard(Pawns::of(position.board(), Color::White).passed()), Square::C5.into());
        assert_eq!(Pawns::of(position.board(), Color::Black).passed(), 0);
    }
}
