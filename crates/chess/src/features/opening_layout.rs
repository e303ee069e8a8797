//! How the table of openings is laid out. The build script shares this file, and fills the table.

pub(super) const SLOT_COUNT: usize = 1 << 15;
/// The words of the filter, which has a bit set for each known position.
pub(super) const FILTER_WORDS: usize = 1 << 12;

/// One named opening.
#[derive(Debug)]
pub(super) struct OpeningRow {
    pub code: u16,
    /// The length of its line of moves.
    pub plies: u8,
    /// Where its name lies in the text of all names. A pointer would have to be relocated at every start.
    pub name_start: u32,
    pub name_end: u32,
}

/// The shortest line that has a code.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Definition {
    /// Counted from 1, or 0 if no line has the code.
    pub row: u16,
    pub plies: u8,
    /// The squares that Black and White move to in it, castling aside.
    pub targets: [u64; 2],
}

/// The part of a position's hash by which the table knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(pub u64);

impl Key {
    #[inline]
    pub fn of(hash: u64) -> Key {
        Key(hash >> (CODE_BITS + ROW_BITS))
    }

    /// The slots to try in turn, up to the first empty one.
    #[inline]
    pub fn places(self) -> impl Iterator<Item = usize> {
        (self.0 as usize % SLOT_COUNT..).map(|place| place % SLOT_COUNT)
    }

    #[inline]
    pub fn filter_bit(self) -> usize {
        (self.0 / SLOT_COUNT as u64) as usize % (64 * FILTER_WORDS)
    }
}

/// A slot holds a key, a code and a row, from the high bits down. It is 0 if empty.
pub(super) const CODE_BITS: u32 = 9;
pub(super) const ROW_BITS: u32 = 16;
