//! How rare each clue is.

use crate::{
    features::Features,
    game::Game,
    likeness::{
        Analysis, Weights,
        clue::RARITY_SLOTS,
        passage,
        weights::{GREATEST_RARITY, RARITY_STEPS},
    },
};

pub(crate) struct Counts {
    by_slot: Vec<f32>,
    games: usize,
}

impl Counts {
    pub fn new() -> Counts {
        Counts { by_slot: vec![0.0; RARITY_SLOTS], games: 0 }
    }

    /// Counts the clues of a game and of its main combination. A faint one does little to make a clue common.
    pub fn add(&mut self, game: &Game, weights: &Weights) {
        let analysis = Analysis::of(Features::of(game));
        let mut clues = analysis.outline().clues();
        if let Some(main) = analysis.moments.combinations.first() {
            clues.extend(passage::clues_of(analysis.outline(), &clues, main.passage, weights));
        }
        clues.sort_by(|a, b| a.hash.cmp(&b.hash).then(b.strength.total_cmp(&a.strength)));
        clues.dedup_by_key(|clue| clue.hash);
        for clue in clues {
            self.by_slot[clue.hash.rarity_slot()] += clue.strength * clue.strength;
        }
        self.games += 1;
    }

    /// The table of `Weights::rarities`.
    pub fn rarities(&self) -> Vec<u8> {
        let rarity = |count: &f32| (RARITY_STEPS * (self.games as f32 / count).ln()).round().max(1.0) as u8;
        self.by_slot.iter().map(rarity).map(|rarity| if rarity < GREATEST_RARITY { rarity } else { 0 }).collect()
    }
}

/// As build.rs reads it: for each known key, the step from the key before and the rarity.
pub(crate) fn packed(rarities: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut last = 0;
    for (key, &rarity) in rarities.iter().enumerate() {
        if rarity != 0 || key - last == usize::from(u8::MAX) {
            bytes.extend([(key - last) as u8, rarity]);
            last = key;
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_in_the_program_packs_to_the_file_that_it_was_built_from() {
        assert!(packed(&Weights::fitted().rarities) == include_bytes!("../../../data/rarity.bin"));
    }
}
