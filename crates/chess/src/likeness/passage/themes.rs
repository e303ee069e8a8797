//! What people would call a passage, by two linear models of its clues: the heading under which a textbook would put
//! a combination, and the remark that a player would make on any passage.

use crate::{
    likeness::{
        clue::{Clue, ClueHash},
        family::Family,
        sort::sorted_by_key,
        table::ClueTable,
        tally::{Occurrence, Tally},
    },
    moments::Passage,
};

/// How many headings and remarks the models tell apart. The first remark stands for none at all.
pub const THEMES: usize = 10;
pub const REMARKS: usize = 64;
/// A less likely theme is left out.
const LEAST_CHANCE: f32 = 0.04;

/// A clue that a model reads.
#[derive(Clone, Copy)]
pub struct ThemeInput {
    pub hash: ClueHash,
    pub value: f32,
}

/// Each clue once, at its greatest value.
fn inputs(clues: &[Clue], value: impl Fn(&Clue) -> Option<f32>) -> Vec<ThemeInput> {
    let mut inputs = Vec::with_capacity(clues.len());
    inputs.extend(clues.iter().filter_map(|clue| Some(ThemeInput { hash: clue.hash, value: value(clue)? })));
    let mut inputs = sorted_by_key(&inputs, |input| input.hash.0);
    inputs.dedup_by(|next, kept| {
        let is_same = next.hash == kept.hash;
        if is_same {
            kept.value = kept.value.max(next.value);
        }
        is_same
    });
    inputs
}

/// A textbook goes by the moves.
pub fn theme_inputs(clues: &[Clue]) -> Vec<ThemeInput> {
    use Family::*;
    inputs(clues, |clue| {
        (clue.family.is_of_the_shape() || matches!(clue.family, NamedDevice | NamedTactic | Trick)).then_some(1.0)
    })
}

/// A player goes by whatever has a name.
pub fn remark_inputs(clues: &[Clue]) -> Vec<ThemeInput> {
    use Family::*;
    inputs(clues, |clue| match clue.family {
        Effect | Setting | CentreKind | PawnKind | EndingKind | Purpose | PurposeOfOffer => Some(1.0),
        NamedStructure | Plan | PlanChapter | PawnWeakness | Storm | Technique => Some(1.5 * clue.strength.sqrt()),
        NamedTactic | NamedDevice | NamedMate | Trick | Sacrifice | PawnSacrifice | KingDriven | Checks => {
            Some(1.5 * clue.strength.sqrt())
        }
        _ => None,
    })
}

/// A softmax over the table's columns.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub(super) fn chances<const WIDTH: usize>(table: &ClueTable<WIDTH>, inputs: &[ThemeInput]) -> [f32; WIDTH] {
    let mut sums = [0.0f32; WIDTH];
    for input in inputs {
        table.add_to(&mut sums, input.hash, input.value);
    }
    let greatest = sums.into_iter().fold(f32::MIN, f32::max);
    let odds = sums.map(|sum| (sum - greatest).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

/// Each theme with its chance for a strength, so that a product gives the chance of the same theme.
pub(super) fn theme_clues(table: &ClueTable<THEMES>, clues: &[Clue], passage: Passage) -> Vec<Clue> {
    let mut tally = Tally::default();
    for (theme, chance) in (0..).zip(chances(table, &theme_inputs(clues))).filter(|&(_, chance)| chance >= LEAST_CHANCE)
    {
        tally.note(Occurrence::with_strength(passage.key, passage.side, chance), Family::Theme, theme);
    }
    tally.into_clues()
}
