//! The heading under which a textbook would put a combination, by a linear model of its clues.

use crate::{
    likeness::{
        clue::{Clue, ClueHash},
        family::Family,
        table::ClueTable,
        tally::{Occurrence, Tally},
    },
    moments::Passage,
};

/// How many headings the model tells apart.
pub(crate) const THEMES: usize = 10;
/// A less likely theme is left out.
const LEAST_CHANCE: f32 = 0.04;

/// Each clue's weight for each theme.
#[derive(Clone)]
pub(crate) struct Themes(pub ClueTable<THEMES>);

/// The clues that the model reads, each once.
pub(crate) fn inputs(clues: &[Clue]) -> Vec<ClueHash> {
    use Family::*;
    let is_read = |clue: &&Clue| {
        (Purpose..=RelationOfPieces).contains(&clue.family) || matches!(clue.family, NamedDevice | NamedTactic | Trick)
    };
    let mut hashes: Vec<_> = clues.iter().filter(is_read).map(|clue| clue.hash).collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes
}

impl Themes {
    pub fn fitted() -> Themes {
        Themes(ClueTable::read(include_bytes!("../../../data/themes.weights")))
    }

    /// They add up to 1.
    fn chances(&self, clues: &[Clue]) -> [f32; THEMES] {
        let mut sums = [0.0f32; THEMES];
        for hash in inputs(clues) {
            sums.iter_mut().zip(self.0.get(hash)).for_each(|(sum, weight)| *sum += weight);
        }
        let greatest = sums.into_iter().fold(f32::MIN, f32::max);
        let odds = sums.map(|sum| (sum - greatest).exp());
        let total: f32 = odds.iter().sum();
        odds.map(|odds| odds / total)
    }

    /// Each theme with its chance for a strength, so that a product gives the chance of the same theme.
    pub(super) fn clues(&self, clues: &[Clue], passage: Passage) -> Vec<Clue> {
        let mut tally = Tally::default();
        for (theme, chance) in (0..).zip(self.chances(clues)).filter(|&(_, chance)| chance >= LEAST_CHANCE) {
            tally.note(Occurrence::with_strength(passage.key, passage.side, chance), Family::Theme, theme);
        }
        tally.into_clues()
    }
}
