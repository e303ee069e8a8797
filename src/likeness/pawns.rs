//! Pawn geometry on bitboards, always as the side that moves up the board sees it.

use shakmaty::{Board, Color, Role, Square};

use super::Motif;
use crate::features::{below, beside};

pub(super) const A_FILE: u64 = 0x0101_0101_0101_0101;
pub(super) const QUEENSIDE: u64 = 0x0F * A_FILE;

/// The files from `first` to `last`, counted from 0.
pub(super) const fn files(first: u32, last: u32) -> u64 {
    ((1 << (last + 1)) - (1 << first)) * A_FILE
}

const fn squares<const N: usize>(list: [Square; N]) -> u64 {
    let (mut bits, mut index) = (0, 0);
    while index < N {
        bits |= 1 << list[index] as u32;
        index += 1;
    }
    bits
}

/// A bit for each file that has a pawn.
#[inline(always)]
pub(super) fn file_set(pawns: u64) -> u8 {
    let folded = pawns | pawns >> 32;
    let folded = folded | folded >> 16;
    (folded | folded >> 8) as u8
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pawns {
    pub ours: u64,
    pub theirs: u64,
}

impl Pawns {
    #[inline(always)]
    pub fn of(board: &Board, side: Color) -> Pawns {
        let white = Pawns {
            ours: board.by_piece(Role::Pawn.of(Color::White)).0,
            theirs: board.by_piece(Role::Pawn.of(Color::Black)).0,
        };
        side.fold_wb(white, white.turned())
    }

    #[inline(always)]
    pub fn turned(self) -> Pawns {
        Pawns { ours: self.theirs.swap_bytes(), theirs: self.ours.swap_bytes() }
    }

    #[inline(always)]
    pub fn hash_within(self, mask: u64) -> u64 {
        crate::features::mix(self.ours & mask, (self.theirs & mask) ^ mask.rotate_left(4))
    }

    #[inline(always)]
    pub(super) fn isolated(self) -> u64 {
        self.ours & !beside(u64::from(file_set(self.ours)) * A_FILE)
    }

    #[inline(always)]
    pub(super) fn passed(self) -> u64 {
        self.ours & !below(self.theirs | beside(self.theirs) | self.ours)
    }

    /// The front pawn of each doubled pair is left out.
    #[inline(always)]
    pub(super) fn doubled(self) -> u64 {
        self.ours & below(self.ours)
    }

    #[inline(always)]
    pub(super) fn rams(self) -> u64 {
        self.ours & self.theirs >> 8
    }

    /// Reports the structures that players name after our side's part in them.
    #[inline(always)]
    pub(super) fn named(self, mut report: impl FnMut(Motif)) {
        use Square::*;
        const B: u8 = 2;
        const C: u8 = 4;
        const D: u8 = 8;
        const E: u8 = 16;
        let (our_files, their_files) = (file_set(self.ours), file_set(self.theirs));
        // Each side's pawns that must stand, and its files that must be empty.
        let has = |ours: u64, we_lack: u8, theirs: u64, they_lack: u8| {
            (self.ours & ours == ours)
                & (self.theirs & theirs == theirs)
                & (our_files & we_lack == 0)
                & (their_files & they_lack == 0)
        };
        let is_carlsbad = has(squares([D4]), C, squares([D5]), E) & (our_files & E != 0) & (their_files & C != 0);
        let tests = [
            (Motif::IsolatedQueenPawn, has(squares([D4]), C | E, 0, D) & (self.doubled() & files(3, 3) == 0)),
            (Motif::HangingPawns, has(squares([C4, D4]), B | E, 0, C | D)),
            (Motif::Carlsbad, is_carlsbad),
            (
                Motif::MinorityAttack,
                is_carlsbad & (self.ours & squares([B4, B5]) != 0) & (self.theirs & squares([C6]) != 0),
            ),
            (
                Motif::MaroczyBind,
                has(squares([C4, E4]), D, 0, C)
                    & (self.theirs & squares([D6, D7]) != 0)
                    & (self.theirs & squares([E5]) == 0),
            ),
            (Motif::Hedgehog, has(squares([A3, B3, D3, E3]), C, squares([C5]), D)),
            (Motif::Stonewall, has(squares([D4, E3, F4]), 0, 0, 0) & (self.ours & squares([C2, C3]) != 0)),
            (Motif::FrenchChain, has(squares([D4, E5]), 0, squares([D5, E6]), 0)),
            (Motif::KingsIndianChain, has(squares([D5, E4]), 0, squares([D6, E5]), 0)),
            (Motif::BenoniStructure, has(squares([D5]), C, squares([C5, D6]), E) & (our_files & E != 0)),
            (Motif::BoleslavskyHole, has(squares([D3, E4]), C, squares([E5]), D)),
            (
                Motif::ScheveningenCentre,
                has(squares([D3, E3]), C, squares([E5]), D) & (self.theirs & squares([C5]) == 0),
            ),
            (
                Motif::DragonStructure,
                has(squares([D3, E2, G3]), C, squares([E5]), D) & (self.theirs & squares([C5]) == 0),
            ),
            (Motif::CaroSlavStructure, has(squares([C3, E3]), D, squares([D5]), 0) & (their_files & (C | E) != C | E)),
            (Motif::DoubledCPawns, has(squares([C3, C4]), B, 0, 0)),
        ];
        let mut found = tests.iter().enumerate().fold(0u32, |bits, (index, test)| bits | u32::from(test.1) << index);
        while found != 0 {
            report(tests[found.trailing_zeros() as usize].0);
            found &= found - 1;
        }
    }
}
