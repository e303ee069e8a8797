//! Fits the model that reads a textbook's heading from a combination.

use std::collections::BTreeMap;

use super::trial::Labelled;
use crate::{
    lab::softmax::{self, Alternative, Choice},
    likeness::{
        Weights,
        passage::{
            self,
            themes::{THEMES, inputs},
        },
        table::ClueTable,
    },
};

/// A clue of fewer combinations than this gets no weights.
const FEWEST_CASES: usize = 4;
const DECAY: f32 = 4.0;

/// The games are exercises with one theme each, and there are no more than `THEMES` themes.
pub(crate) fn fit(games: &[&Labelled], weights: &Weights) -> Vec<u8> {
    let mut sizes = BTreeMap::<&str, f32>::new();
    let mut counts = BTreeMap::new();
    let mut cases = Vec::new();
    for game in games {
        let Some(main) = game.analysis.moments.combinations.first() else { continue };
        let inputs = inputs(&passage::clues_of(game.analysis.outline(), &game.clues, main.passage, weights));
        inputs.iter().for_each(|&hash| *counts.entry(hash).or_insert(0) += 1);
        *sizes.entry(&game.themes[0]).or_default() += 1.0;
        cases.push((inputs, &game.themes[0]));
    }
    let hashes: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= FEWEST_CASES).map(|(hash, _)| hash).collect();
    let choice = |(inputs, theme): &(Vec<_>, &String)| {
        let rows: Vec<usize> = inputs.iter().filter_map(|hash| hashes.binary_search(hash).ok()).collect();
        let alternative = |(place, name): (usize, &&str)| Alternative {
            inputs: rows.iter().map(|row| (row * THEMES + place, 1.0)).collect(),
            is_right: name == theme,
        };
        // Every theme counts alike, however many exercises the books give it.
        let importance = cases.len() as f32 / (sizes.len() as f32 * sizes[theme.as_str()]);
        Choice { alternatives: sizes.keys().enumerate().map(alternative).collect(), importance }
    };
    let choices: Vec<_> = cases.iter().map(choice).collect();
    let fitted = softmax::fit(&choices.iter().collect::<Vec<_>>(), hashes.len() * THEMES, DECAY);
    hashes
        .iter()
        .zip(fitted.as_chunks::<THEMES>().0)
        .flat_map(|(&hash, &weights)| ClueTable::row(hash, weights))
        .collect()
}
