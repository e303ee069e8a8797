//! How a typed value is kept as a number in a column, and one column of one segment.

use std::{marker::PhantomData, ops::Range};

use strum::VariantArray;

use crate::{
    copies::Pairing,
    derived::{Endings, GameSignature, Order, SacrificeKinds, SharpnessValue, Tenths},
    features::{Opening, Termination},
    game::{Date, Finish, GameResult, Round, Speed},
    likeness::Mass,
};

/// A value that a column can hold. Where values have an order their numbers have the same, and what is
/// unknown is 0. Every number gives some value, so damage can mislead but not panic.
pub(crate) trait Cell: Copy {
    fn pack(self) -> u64;
    fn unpack(number: u64) -> Self;
}

macro_rules! wrapped_numbers {
    ($($wrapper:ident)*) => {$(
        impl Cell for $wrapper {
            fn pack(self) -> u64 {
                self.0.into()
            }

            #[inline(always)]
            fn unpack(number: u64) -> Self {
                $wrapper(number as _)
            }
        }
    )*};
}

wrapped_numbers!(Mass Pairing Order Date Tenths Endings SacrificeKinds);

impl Cell for u64 {
    fn pack(self) -> u64 {
        self
    }

    #[inline(always)]
    fn unpack(number: u64) -> u64 {
        number
    }
}

/// A rating.
impl Cell for Option<u16> {
    fn pack(self) -> u64 {
        self.unwrap_or(0).into()
    }

    #[inline(always)]
    fn unpack(number: u64) -> Self {
        (number > 0).then_some(number as u16)
    }
}

const OFF_THE_BOARD: u64 = 4;

impl Cell for Finish {
    fn pack(self) -> u64 {
        self.result as u64 | if self.off_the_board { OFF_THE_BOARD } else { 0 }
    }

    #[inline(always)]
    fn unpack(number: u64) -> Finish {
        Finish { result: GameResult::ALL[number as usize % 4], off_the_board: number & OFF_THE_BOARD != 0 }
    }
}

impl Cell for Speed {
    fn pack(self) -> u64 {
        self as u64
    }

    #[inline(always)]
    fn unpack(number: u64) -> Speed {
        Speed::VARIANTS.get(number as usize).copied().unwrap_or(Speed::Classical)
    }
}

impl Cell for Termination {
    fn pack(self) -> u64 {
        self as u64
    }

    fn unpack(number: u64) -> Termination {
        Termination::VARIANTS.get(number as usize).copied().unwrap_or(Termination::Unterminated)
    }
}

impl Cell for Round {
    fn pack(self) -> u64 {
        u64::from(self.number) << u16::BITS | u64::from(self.board)
    }

    fn unpack(number: u64) -> Round {
        Round { number: (number >> u16::BITS) as u16, board: number as u16 }
    }
}

impl Cell for bool {
    fn pack(self) -> u64 {
        self.into()
    }

    fn unpack(number: u64) -> bool {
        number != 0
    }
}

impl Cell for Option<Opening> {
    fn pack(self) -> u64 {
        self.map_or(0, Opening::row) as u64
    }

    #[inline(always)]
    fn unpack(number: u64) -> Self {
        Opening::from_row(number)
    }
}

impl Cell for SharpnessValue {
    fn pack(self) -> u64 {
        self.tenths.pack() << 1 | u64::from(self.is_measured)
    }

    #[inline(always)]
    fn unpack(number: u64) -> SharpnessValue {
        SharpnessValue { tenths: Tenths::unpack(number >> 1), is_measured: number & 1 == 1 }
    }
}

/// One column of one segment.
#[derive(Clone, Copy)]
pub(crate) struct Values<'a, T> {
    numbers: FixedWidthNumbers<'a>,
    cell: PhantomData<fn() -> T>,
}

impl<'a, T: Cell> Values<'a, T> {
    pub(super) fn new(numbers: FixedWidthNumbers<'a>) -> Values<'a, T> {
        Values { numbers, cell: PhantomData }
    }

    /// Has nothing but unknown values, and reads no memory for them.
    pub fn blank() -> Values<'a, T> {
        Values::new(FixedWidthNumbers::new(&[], 1))
    }

    #[inline(always)]
    pub fn get(self, doc: u32) -> T {
        T::unpack(self.numbers.get(doc))
    }

    /// Numbers in the order of the values, with 0 for what is unknown.
    pub fn sort_keys(self) -> FixedWidthNumbers<'a> {
        self.numbers
    }
}

/// The signatures of one segment's games.
#[derive(Clone, Copy)]
pub(crate) struct GameSignatures<'a>(pub(super) [Values<'a, u64>; 4]);

impl GameSignatures<'_> {
    #[inline]
    pub fn of(&self, doc: u32) -> GameSignature {
        GameSignature(std::array::from_fn(|word| self.0[word].get(doc)))
    }
}

/// Little-endian numbers of one width.
#[derive(Clone, Copy)]
pub(crate) struct FixedWidthNumbers<'a> {
    /// At least seven more bytes follow the last number, so that a whole word can be read at any.
    bytes: &'a [u8],
    width: usize,
    mask: u64,
}

/// The greatest number that fits into from 1 to 8 bytes.
pub(super) fn greatest(width: usize) -> u64 {
    u64::MAX >> (64 - 8 * width)
}

impl<'a> FixedWidthNumbers<'a> {
    pub(super) fn new(bytes: &'a [u8], width: usize) -> FixedWidthNumbers<'a> {
        FixedWidthNumbers { bytes, width, mask: greatest(width) }
    }

    #[inline(always)]
    pub fn get(self, doc: u32) -> u64 {
        let at = doc as usize * self.width;
        let word = self.bytes.get(at..at + 8).and_then(<[u8]>::first_chunk);
        word.map_or(0, |&word| u64::from_le_bytes(word) & self.mask)
    }

    /// False if no game in the range has a number of `least` or more. It looks at many numbers at once.
    pub fn may_reach(self, docs: Range<usize>, least: u64) -> bool {
        fn reaches<const WIDTH: usize>(bytes: &[u8], is_high: impl Fn([u8; WIDTH]) -> bool) -> bool {
            bytes.as_chunks().0.iter().fold(false, |any, &value| any | is_high(value))
        }
        let bytes = self.bytes.get(docs.start * self.width..docs.end * self.width).unwrap_or_default();
        match (self.width, u16::try_from(least), u32::try_from(least)) {
            (2, Ok(least), _) => reaches(bytes, |value| u16::from_le_bytes(value) >= least),
            (4, _, Ok(least)) => reaches(bytes, |value| u32::from_le_bytes(value) >= least),
            _ => true,
        }
    }
}
