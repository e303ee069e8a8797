//! The numbers that likeness is tuned by, and how rare each clue is in master games.

use std::{borrow::Cow, hint::select_unpredictable, sync::LazyLock};

use strum::{EnumCount, VariantArray};

use super::{
    clue::{Clue, RARITY_SLOTS},
    family::{Family, Part},
    passage::themes::{REMARKS, THEMES},
    table::ClueTable,
};
use crate::weight_table;

/// A rarity is stored as this many times the natural logarithm of one in how many games have the clue.
pub const RARITY_STEPS: f32 = 16.0;
/// No clue counts as rarer than this. It is seldom matched, so it must not crowd out the rest.
pub const GREATEST_RARITY: u8 = 7 * RARITY_STEPS as u8;

/// What a part of a game counts for.
#[derive(Clone, Copy, Default)]
pub struct Share {
    /// Against the other parts of its aspect.
    pub in_aspect: f32,
    /// Against all other parts, in a query that names no aspect.
    pub in_blend: f32,
}

#[derive(Clone, Copy, Default)]
pub struct PartWeights {
    pub share: Share,
    /// The mass of clues at which a game has half of what the part can hold.
    pub slight: f32,
    /// What a clue keeps of its worth if the wrong side has it.
    pub wrong_side: f32,
    /// How soon more of the same stops adding to the score. In a small collection, that two games have like pawns says
    /// much. In a large one many games have the very same, and what was done with them must decide.
    saturation: f32,
}

impl PartWeights {
    /// The product of two vectors as it counts. That of a vector with itself, which is its mass, stays as it is.
    pub fn saturated(&self, product: f32, mass: f32) -> f32 {
        product * (1.0 + self.saturation * mass) / (1.0 + self.saturation * product)
    }

    /// What a little more of the product adds among close games.
    pub fn gradient(&self) -> f32 {
        const CLOSE: f32 = 0.5;
        (1.0 + self.saturation) / (1.0 + self.saturation * CLOSE).powi(2)
    }
}

#[derive(Clone, Copy, Default)]
pub struct CombinationWeights {
    pub share: Share,
    /// The sum of their weights at which a game's combinations have half of that share.
    pub slight: f32,
    /// What a combination's theme and its moves in line count for, beside 1 for its other clues.
    pub theme: f32,
    pub alignment: f32,
    /// What is left of a match between passages whose purposes are at odds.
    pub other_purpose: f32,
    /// What an idea counts for in a passage if it began before and goes on after.
    pub background: f32,
    /// What the clues of the moves count for in a passage that is no combination.
    pub quiet_moves: f32,
    /// The share of such a passage's score, in a search by passage, that goes by what a player would remark on it.
    pub remark: f32,
}

#[derive(Clone, Copy, Default)]
pub struct FamilyWeights {
    /// Against the other families of its part of a game, of a game's subject, and of a passage.
    pub in_game: f32,
    pub as_subject: f32,
    pub in_passage: f32,
}

#[derive(Clone, Copy, Default)]
pub struct FocusWeights {
    /// How fast the rest of a game fades behind a weighty key moment.
    pub fading: f32,
    /// How far a clue escapes that by standing at the time of the moment.
    pub setting: f32,
}

#[derive(Clone)]
pub struct Weights {
    /// What is left of a match in the blend if the other side won.
    pub other_result: f32,
    pub focus: FocusWeights,
    pub parts: [PartWeights; Part::COUNT],
    pub combinations: CombinationWeights,
    pub families: [FamilyWeights; Family::COUNT],
    /// By the clue's slot; 0 where it is too rare to be listed.
    pub rarities: Cow<'static, [u8]>,
    /// Each clue's weight for each theme, and for each remark.
    pub themes: ClueTable<THEMES>,
    pub remarks: ClueTable<REMARKS>,
    /// The logarithm of how much more often than its rarity would suggest two games with a clue are filed together.
    pub subjects: ClueTable<1>,
}

/// A line of the table of weights.
pub struct TunableRow<'a> {
    pub name: &'static str,
    pub values: Vec<&'a mut f32>,
}

impl Weights {
    /// Those in `data/`.
    pub fn fitted() -> &'static Weights {
        static FITTED: LazyLock<Weights> =
            LazyLock::new(|| Weights::read(include_str!("../../data/likeness.weights")).expect("a well-formed table"));
        &FITTED
    }

    /// From lines that have a row's name and its values, in the order of `rows`.
    pub fn read(table: &str) -> Option<Weights> {
        static RARITIES: &[u8; RARITY_SLOTS] = include_bytes!(concat!(env!("OUT_DIR"), "/rarity"));
        let mut weights = Weights {
            other_result: 0.0,
            focus: Default::default(),
            parts: Default::default(),
            combinations: Default::default(),
            families: [FamilyWeights::default(); _],
            rarities: Cow::Borrowed(RARITIES),
            themes: ClueTable::read(include_str!("../../data/themes.weights"))?,
            remarks: ClueTable::read(include_str!("../../data/remarks.weights"))?,
            subjects: ClueTable::read(include_str!("../../data/subjects.weights"))?,
        };
        let mut given = weight_table::read(table).ok()?.into_iter();
        for row in weights.rows() {
            let given = given.next().filter(|it| it.name == row.name && it.numbers.len() == row.values.len())?;
            row.values.into_iter().zip(given.numbers).for_each(|(value, number)| *value = number);
        }
        Some(weights)
    }

    pub fn rows(&mut self) -> Vec<TunableRow<'_>> {
        let CombinationWeights { share, slight, theme, alignment, other_purpose, background, quiet_moves, remark } =
            &mut self.combinations;
        let mut rows = vec![
            TunableRow { name: "other-result", values: vec![&mut self.other_result] },
            TunableRow { name: "focus", values: vec![&mut self.focus.fading, &mut self.focus.setting] },
            TunableRow { name: "combinations", values: vec![&mut share.in_aspect, &mut share.in_blend, slight] },
            TunableRow {
                name: "passages",
                values: vec![theme, alignment, other_purpose, background, quiet_moves, remark],
            },
        ];
        for (part, PartWeights { share, slight, wrong_side, saturation }) in Part::VARIANTS.iter().zip(&mut self.parts)
        {
            rows.push(TunableRow {
                name: part.into(),
                values: vec![&mut share.in_aspect, &mut share.in_blend, slight, wrong_side, saturation],
            });
        }
        for (family, FamilyWeights { in_game, as_subject, in_passage }) in
            Family::VARIANTS.iter().zip(&mut self.families)
        {
            rows.push(TunableRow { name: family.into(), values: vec![in_game, as_subject, in_passage] });
        }
        rows
    }

    #[inline]
    pub fn rarity(&self, clue: &Clue) -> f32 {
        let steps = self.rarities[clue.hash.rarity_slot()];
        f32::from(select_unpredictable(steps == 0, GREATEST_RARITY, steps)) / RARITY_STEPS
    }

    /// Each clue with its rarity. The table is too large for the cache, so all are fetched before any is waited for.
    pub(super) fn with_rarities<'a>(&self, clues: &'a [Clue]) -> impl Iterator<Item = (Clue, f32)> + use<'a> {
        let rarities: Vec<f32> = clues.iter().map(|clue| self.rarity(clue)).collect();
        clues.iter().copied().zip(rarities)
    }
}
