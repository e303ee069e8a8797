//! The bytes of marks. A game has a row of marks for its sacrifices, and one for its ideas.

use shakmaty::{Color, Role, Square};
use strum::VariantArray;

use super::rows::Rows;
use crate::{
    derived::{Derived, IdeaMark, SacrificeMark},
    features::sacrifice::{Kind, Opinion, Phase, SacrificeOutcome, Verdict},
    game::Ply,
    ideas::Motif,
};

/// A kind of mark, with a fixed id as a column has.
#[derive(Clone, Copy)]
pub(super) struct MarkList {
    pub id: u8,
    /// Of one mark, in bytes.
    pub width: u8,
    pub encode: fn(&Derived) -> Vec<u8>,
}

pub(super) const SACRIFICES: MarkList = MarkList {
    id: 0,
    width: 8,
    encode: |game| game.sacrifices.iter().flat_map(|&mark| sacrifice::pack(mark).to_le_bytes()).collect(),
};

pub(super) const IDEAS: MarkList = MarkList {
    id: 1,
    width: 3,
    encode: |game| game.ideas.iter().flat_map(|&mark| idea::pack(mark).to_le_bytes().into_iter().take(3)).collect(),
};

/// The highest ply that a mark can hold. Later ones are stored as this one.
pub(super) const LAST_PLY_OF_A_SACRIFICE: Ply = Ply((1 << sacrifice::PLY.count) - 1);

/// The lists that a new segment gets.
pub(super) const WRITTEN: [MarkList; 2] = [SACRIFICES, IDEAS];

/// Some neighbouring bits of a mark.
#[derive(Clone, Copy)]
struct Bits {
    first: u32,
    count: u32,
}

impl Bits {
    /// A value that is too great gives the greatest that fits.
    fn put(self, value: impl Into<u64>) -> u64 {
        value.into().min((1 << self.count) - 1) << self.first
    }

    #[inline(always)]
    fn get(self, mark: u64) -> u32 {
        (mark >> self.first & ((1 << self.count) - 1)) as u32
    }

    #[inline(always)]
    fn one_of<T: Copy>(self, mark: u64, values: &[T]) -> T {
        values[(self.get(mark) as usize).min(values.len() - 1)]
    }
}

mod sacrifice {
    use super::*;

    const SQUARE: Bits = Bits { first: 0, count: 6 };
    const ROLE: Bits = Bits { first: 6, count: 3 };
    const KIND: Bits = Bits { first: 9, count: 3 };
    const IS_SOUND: Bits = Bits { first: 12, count: 1 };
    const CAPTURES: Bits = Bits { first: 13, count: 1 };
    const IS_WHITE: Bits = Bits { first: 14, count: 1 };
    const OUTCOME: Bits = Bits { first: 15, count: 3 };
    const IS_SPECULATIVE: Bits = Bits { first: 18, count: 1 };
    const IS_UNSOUND: Bits = Bits { first: 19, count: 1 };
    const PHASE: Bits = Bits { first: 20, count: 2 };
    pub const PLY: Bits = Bits { first: 22, count: 10 };
    const CONFIDENCE: Bits = Bits { first: 32, count: 16 };
    const SCORE: Bits = Bits { first: 48, count: 16 };

    const VERDICTS: [(Bits, Verdict); 3] =
        [(IS_SOUND, Verdict::Sound), (IS_SPECULATIVE, Verdict::Speculative), (IS_UNSOUND, Verdict::Unsound)];

    pub fn pack(mark: SacrificeMark) -> u64 {
        SQUARE.put(u8::from(mark.square))
            | ROLE.put(mark.role as u8)
            | KIND.put(mark.kind as u8)
            | VERDICTS.iter().map(|&(bit, verdict)| bit.put(mark.verdict == Some(verdict))).sum::<u64>()
            | PHASE.put(mark.phase as u8)
            | CAPTURES.put(mark.captures)
            | IS_WHITE.put(mark.side.is_white())
            | OUTCOME.put(mark.outcome as u8)
            | PLY.put(mark.ply.0)
            | CONFIDENCE.put((mark.opinion.confidence * Opinion::PARTS).round() as u16)
            | SCORE.put((mark.opinion.score as i16).cast_unsigned())
    }

    #[inline(always)]
    pub fn unpack(mark: u64) -> SacrificeMark {
        SacrificeMark {
            square: Square::new(SQUARE.get(mark)),
            role: Role::try_from(ROLE.get(mark)).unwrap_or(Role::Pawn),
            kind: KIND.one_of(mark, &Kind::ALL),
            verdict: VERDICTS.iter().find(|(bit, _)| bit.get(mark) == 1).map(|&(_, verdict)| verdict),
            phase: PHASE.one_of(mark, Phase::VARIANTS),
            captures: CAPTURES.get(mark) == 1,
            side: Color::from_white(IS_WHITE.get(mark) == 1),
            outcome: OUTCOME.one_of(mark, &SacrificeOutcome::ALL),
            ply: Ply(PLY.get(mark) as u16),
            opinion: Opinion {
                confidence: CONFIDENCE.get(mark) as f32 / Opinion::PARTS,
                score: (SCORE.get(mark) as i16).into(),
            },
        }
    }
}

mod idea {
    use super::*;

    const MOTIF: Bits = Bits { first: 0, count: 7 };
    const IS_WHITE: Bits = Bits { first: 7, count: 1 };
    const CLARITY: Bits = Bits { first: 8, count: 4 };
    const PLY: Bits = Bits { first: 12, count: 12 };

    pub fn pack(mark: IdeaMark) -> u64 {
        MOTIF.put(mark.motif as u8)
            | IS_WHITE.put(mark.side.is_white())
            | CLARITY.put(mark.clarity)
            | PLY.put(mark.ply.0)
    }

    /// `None` for a motif that this program does not know.
    #[inline(always)]
    pub fn unpack(mark: u64) -> Option<IdeaMark> {
        Some(IdeaMark {
            motif: Motif::numbered(MOTIF.get(mark))?,
            side: Color::from_white(IS_WHITE.get(mark) == 1),
            clarity: CLARITY.get(mark) as u8,
            ply: Ply(PLY.get(mark) as u16),
        })
    }
}

/// One list of one segment.
#[derive(Clone, Copy)]
pub(super) struct MarkRows<'a> {
    pub rows: &'a Rows,
    pub width: usize,
}

impl MarkRows<'_> {
    #[inline(always)]
    fn of(self, doc: u32) -> impl Iterator<Item = u64> {
        let mut rest = self.rows.get(doc);
        std::iter::from_fn(move || match *rest.split_off(..self.width)? {
            [a, b, c] => Some(u64::from_le_bytes([a, b, c, 0, 0, 0, 0, 0])),
            ref word => word.try_into().ok().map(u64::from_le_bytes),
        })
    }
}

/// The sacrifices of one segment's games.
#[derive(Clone, Copy)]
pub(crate) struct SacrificeMarks<'a>(pub(super) MarkRows<'a>);

impl SacrificeMarks<'_> {
    #[inline(always)]
    pub fn of(self, doc: u32) -> impl Iterator<Item = SacrificeMark> {
        self.0.of(doc).map(sacrifice::unpack)
    }
}

/// The ideas of one segment's games.
#[derive(Clone, Copy)]
pub(crate) struct IdeaMarks<'a>(pub(super) MarkRows<'a>);

impl IdeaMarks<'_> {
    #[inline(always)]
    pub fn of(self, doc: u32) -> impl Iterator<Item = IdeaMark> {
        self.0.of(doc).filter_map(idea::unpack)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_survive_packing() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..1000 {
            let side = Color::from_white(rng.bool());
            let ply = Ply(rng.u16(..1024));
            let mark = SacrificeMark {
                side,
                ply,
                kind: rng.choice(Kind::ALL).unwrap(),
                role: rng.choice(Role::ALL).unwrap(),
                square: rng.choice(Square::ALL).unwrap(),
                captures: rng.bool(),
                outcome: rng.choice(SacrificeOutcome::ALL).unwrap(),
                verdict: Verdict::VARIANTS.get(rng.usize(..4)).copied(),
                phase: *rng.choice(Phase::VARIANTS).unwrap(),
                opinion: Opinion {
                    confidence: f32::from(rng.u16(..=10_000)) / Opinion::PARTS,
                    score: rng.i32(-30_000..=30_000),
                },
            };
            assert_eq!(sacrifice::unpack(sacrifice::pack(mark)), mark);

            let mark = IdeaMark { side, ply, motif: *rng.choice(Motif::VARIANTS).unwrap(), clarity: rng.u8(..16) };
            assert_eq!(idea::unpack(idea::pack(mark) & 0xFF_FFFF), Some(mark));
        }
    }
}
