//! How rare each clue is.

use pgnlike_chess::{
    analysis::Analysis,
    game::Game,
    likeness::{
        Weights,
        clue::RARITY_SLOTS,
        game_clues, passage,
        weights::{GREATEST_RARITY, RARITY_STEPS},
    },
    weight_table,
};

pub struct ClueCounts {
    by_slot: Vec<f32>,
    games: usize,
}

impl ClueCounts {
    pub fn new() -> ClueCounts {
        ClueCounts { by_slot: vec![0.0; RARITY_SLOTS], games: 0 }
    }

    /// Counts the clues of a game and of its main combination. A faint one does little to make a clue common.
    pub fn add(&mut self, game: &Game, weights: &Weights) {
        let analysis = Analysis::of(game);
        let mut clues = game_clues(&analysis);
        if let Some(main) = analysis.moments().combinations.first() {
            clues.extend(passage::clues_of(&analysis, &clues, main.passage, weights));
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

/// A row for each slot that has a rarity.
pub fn table(rarities: &[u8]) -> String {
    let known = rarities.iter().enumerate().filter(|&(_, &rarity)| rarity != 0);
    known.map(|(slot, rarity)| weight_table::line(slot, [rarity])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_in_the_program_is_the_file_that_it_was_built_from() {
        assert!(
            table(&Weights::fitted().rarities).lines().eq(include_str!("../../../chess/data/rarity.weights").lines())
        );
    }
}
