//! The columns: for each, a fixed id, a width in bytes, and the fact that it holds.
//!
//! Stability: an id keeps its meaning for good. A fact that changes its meaning takes a new id, and an
//! index that lacks a column refuses only the queries that need it.

use shakmaty::Color;

pub(crate) use super::cells::Cell;
use super::cells::greatest;
use crate::{
    copies::Pairing,
    derived::{Endings, Facts, Order, SacrificeKinds, SharpnessValue, Tenths},
    features::{Opening, Termination},
    game::{Date, Finish, Round, Speed},
    likeness::Mass,
};

pub(crate) struct Column<T> {
    pub(super) id: u8,
    width: u8,
    fact: fn(&Facts) -> T,
}

pub(crate) const ORDER: Column<Order> = Column { id: 0, width: 8, fact: |game| game.order };
pub(crate) const DATE: Column<Date> = Column { id: 1, width: 4, fact: |game| game.date };
const WHITE_RATING: Column<Option<u16>> = Column { id: 2, width: 2, fact: |game| game.ratings.white };
const BLACK_RATING: Column<Option<u16>> = Column { id: 3, width: 2, fact: |game| game.ratings.black };
pub(crate) const FULL_MOVES: Column<u64> = Column { id: 4, width: 2, fact: |game| game.full_moves.into() };
pub(crate) const FINISH: Column<Finish> = Column { id: 5, width: 1, fact: |game| game.finish };
pub(crate) const SPEED: Column<Speed> = Column { id: 6, width: 1, fact: |game| game.speed };
pub(crate) const OPENING: Column<Option<Opening>> = Column { id: 7, width: 2, fact: |game| game.opening };
// Id 8 is format 1's ECO code, which follows from the opening.
pub(crate) const SHARPNESS: Column<SharpnessValue> = Column { id: 9, width: 4, fact: |game| game.sharpness };
pub(crate) const TENSION: Column<Tenths> = Column { id: 10, width: 2, fact: |game| game.tension };
pub(crate) const BEAUTY: Column<Tenths> = Column { id: 11, width: 2, fact: |game| game.beauty };
pub(super) const LOW_MOTIFS: Column<u64> = Column { id: 12, width: 8, fact: |game| game.motifs.low() };
pub(crate) const ENDINGS: Column<Endings> = Column { id: 13, width: 2, fact: |game| game.endings };
pub(crate) const SACRIFICE_KINDS: Column<SacrificeKinds> =
    Column { id: 14, width: 2, fact: |game| game.sacrifice_kinds };
pub(super) const HIGH_MOTIFS: Column<u64> = Column { id: 15, width: 8, fact: |game| game.motifs.high() };
pub(crate) const MIDDLEGAME_TENSION: Column<Tenths> = Column { id: 16, width: 2, fact: |game| game.middlegame_tension };
pub(crate) const MASS: Column<Mass> = Column { id: 17, width: 1, fact: |game| game.mass };
pub(super) const PAIRING: Column<Pairing> = Column { id: 20, width: 4, fact: |game| game.pairing };
pub(crate) const ROUND: Column<Round> = Column { id: 21, width: 4, fact: |game| game.round };
pub(crate) const TERMINATION: Column<Termination> = Column { id: 22, width: 1, fact: |game| game.termination };
pub(crate) const HAS_BOT: Column<bool> = Column { id: 23, width: 1, fact: |game| game.has_bot };
pub(crate) const COMEBACK: Column<u64> = Column { id: 24, width: 1, fact: |game| game.comeback.into() };
/// The words of a `GameSignature`.
pub(super) const SIGNATURE: [Column<u64>; 4] = [
    Column { id: 25, width: 8, fact: |game| game.signature.0[0] },
    Column { id: 26, width: 8, fact: |game| game.signature.0[1] },
    Column { id: 27, width: 8, fact: |game| game.signature.0[2] },
    Column { id: 28, width: 5, fact: |game| game.signature.0[3] },
];
const _: () = assert!(crate::derived::GameSignature::FACTS <= 3 * 64 + 8 * SIGNATURE[3].width as usize);

pub(crate) fn rating(side: Color) -> Column<Option<u16>> {
    side.fold_wb(WHITE_RATING, BLACK_RATING)
}

/// The columns that a new segment gets.
pub(super) const WRITTEN: &[&dyn AnyColumn] = &[
    &ORDER,
    &PAIRING,
    &DATE,
    &WHITE_RATING,
    &BLACK_RATING,
    &FULL_MOVES,
    &FINISH,
    &SPEED,
    &OPENING,
    &SHARPNESS,
    &TENSION,
    &BEAUTY,
    &LOW_MOTIFS,
    &ENDINGS,
    &SACRIFICE_KINDS,
    &HIGH_MOTIFS,
    &MIDDLEGAME_TENSION,
    &MASS,
    &ROUND,
    &TERMINATION,
    &HAS_BOT,
    &COMEBACK,
    &SIGNATURE[0],
    &SIGNATURE[1],
    &SIGNATURE[2],
    &SIGNATURE[3],
];

/// A column, whatever the type of its values.
pub(super) trait AnyColumn {
    fn id(&self) -> u8;
    fn width(&self) -> u8;
    /// A value that is too great for the width gives the greatest that fits.
    fn number(&self, game: &Facts) -> u64;
}

impl<T: Cell> AnyColumn for Column<T> {
    fn id(&self) -> u8 {
        self.id
    }

    fn width(&self) -> u8 {
        self.width
    }

    fn number(&self, game: &Facts) -> u64 {
        (self.fact)(game).pack().min(greatest(self.width.into()))
    }
}
