//! What the filters know of one sacrifice.

use shakmaty::{Color, Role, Square};

use super::rows::Rows;
use crate::features::{
    Sacrifice,
    sacrifice::{Kind, Outcome, Verdict},
};

/// The sacrifices of one segment's games.
#[derive(Clone, Copy)]
pub(crate) struct Marks<'a>(pub(super) &'a Rows);

impl Marks<'_> {
    pub fn of(self, doc: u32) -> impl Iterator<Item = SacrificeMark> {
        let marks = self.0.get(doc).as_chunks().0.iter();
        marks.map(|&[low, middle, high]| SacrificeMark(u32::from_le_bytes([low, middle, high, 0])))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SacrificeMark(u32);

impl SacrificeMark {
    /// As it is stored.
    pub(super) fn bytes(sacrifice: &Sacrifice) -> [u8; 3] {
        let flags = [sacrifice.side.is_white(), sacrifice.victim.is_some(), sacrifice.verdict == Some(Verdict::Sound)];
        let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | u32::from(flag));
        let mark = (sacrifice.outcome as u32) << 15
            | flags << 12
            | (sacrifice.kind as u32) << 9
            | (sacrifice.role as u32) << 6
            | u32::from(sacrifice.square);
        let [low, middle, high, _] = mark.to_le_bytes();
        [low, middle, high]
    }

    pub fn kind_bit(side: Color, kind: Kind) -> u64 {
        1 << (2 * kind as u8 + u8::from(side.is_white()))
    }

    pub fn side(self) -> Color {
        Color::from_white(self.0 >> 14 & 1 == 1)
    }

    pub fn captures(self) -> bool {
        self.0 >> 13 & 1 == 1
    }

    pub fn is_sound(self) -> bool {
        self.0 >> 12 & 1 == 1
    }

    pub fn kind(self) -> Kind {
        Kind::ALL[(self.0 >> 9 & 7).min(4) as usize]
    }

    pub fn outcome(self) -> Outcome {
        Outcome::ALL[(self.0 >> 15 & 7).min(5) as usize]
    }

    pub fn gives(self, role: Role) -> bool {
        self.0 >> 6 & 7 == role as u32
    }

    pub fn square(self) -> Square {
        Square::new(self.0 & 63)
    }
}
