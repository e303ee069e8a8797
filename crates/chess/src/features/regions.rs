//! Parts of the board as sets of squares, and the board as one side sees it: with its own back rank first.

use shakmaty::{Color, File, Square};

const A_FILE: u64 = 0x0101_0101_0101_0101;
/// The a- to d-files.
pub const QUEENSIDE_HALF: u64 = FileRange::new(File::A, File::D).squares();

/// Neighbouring files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileRange {
    first: File,
    last: File,
}

impl FileRange {
    pub const QUEENSIDE: FileRange = FileRange::new(File::A, File::C);
    pub const CENTRE: FileRange = FileRange::new(File::D, File::E);
    pub const KINGSIDE: FileRange = FileRange::new(File::F, File::H);
    pub const WIDE_CENTRE: FileRange = FileRange::new(File::C, File::F);
    /// All but the rooks' files.
    pub const INNER: FileRange = FileRange::new(File::B, File::G);

    pub const fn new(first: File, last: File) -> FileRange {
        FileRange { first, last }
    }

    pub const fn squares(self) -> u64 {
        ((2 << self.last as u32) - (1 << self.first as u32)) * A_FILE
    }
}

/// The ranks from `first` to `last`, counted from 1 as players do.
pub const fn ranks(first: u32, last: u32) -> u64 {
    !0 << (8 * (first - 1)) & !0 >> (8 * (8 - last))
}

pub const fn squares<const N: usize>(list: [Square; N]) -> u64 {
    let mut bits = 0;
    let mut index = 0;
    while index < N {
        bits |= 1 << list[index] as u32;
        index += 1;
    }
    bits
}

/// A bit for each file that has one of these pieces.
#[inline]
pub fn file_set(pieces: u64) -> u8 {
    let folded = pieces | pieces >> 32;
    let folded = folded | folded >> 16;
    (folded | folded >> 8) as u8
}

/// The squares of the files in a [`file_set`].
#[inline]
pub fn whole_files(set: u8) -> u64 {
    u64::from(set) * A_FILE
}

/// The number of a square as a side sees it.
#[inline]
pub fn seen_by(side: Color, square: Square) -> u8 {
    u8::from(square) ^ side.fold_wb(0, 56)
}

/// The numbers are part of stored clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    Queenside = 0,
    Centre = 1,
    Kingside = 2,
}

impl Wing {
    #[inline]
    pub fn of(square: Square) -> Wing {
        use Wing::*;
        [Queenside, Queenside, Queenside, Centre, Centre, Kingside, Kingside, Kingside][usize::from(square.file())]
    }

    #[inline]
    pub fn is_opposite(self, other: Wing) -> bool {
        (self as u8).abs_diff(other as u8) == 2
    }

    /// "on the kingside"
    pub fn place(self) -> &'static str {
        match self {
            Wing::Queenside => "on the queenside",
            Wing::Centre => "in the centre",
            Wing::Kingside => "on the kingside",
        }
    }
}
