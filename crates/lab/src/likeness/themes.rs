//! Fits the models that read a textbook's heading, or a player's remark, from a passage.

use std::collections::BTreeMap;

use pgnlike_chess::likeness::{
    Weights,
    passage::{
        self,
        themes::{THEMES, ThemeInput, theme_inputs},
    },
    table::ClueTable,
};

use super::trial::LabelledGame;
use crate::softmax::{self, Alternative, SoftmaxChoice};

/// A clue of fewer cases than this gets no weights.
const FEWEST_CASES: usize = 4;
const DECAY: f32 = 3.0;

pub(super) struct LabelledPassage<'a> {
    pub inputs: Vec<ThemeInput>,
    pub label: &'a str,
}

/// A table with a column for each label, in their order. Every label counts alike however many cases it
/// has, but for the empty one, whose cases count as they are.
pub(super) fn fit_table<const WIDTH: usize>(cases: &[LabelledPassage], decay: f32) -> String {
    let mut sizes = BTreeMap::<&str, f32>::new();
    let mut counts = BTreeMap::new();
    for case in cases {
        *sizes.entry(case.label).or_default() += 1.0;
        case.inputs.iter().for_each(|input| *counts.entry(input.hash).or_insert(0) += 1);
    }
    assert!(sizes.len() <= WIDTH, "there are {} labels, and the model has room for {WIDTH}", sizes.len());
    let hashes: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= FEWEST_CASES).map(|(hash, _)| hash).collect();
    let usual_size = cases.iter().filter(|case| !case.label.is_empty()).count() as f32 / sizes.len() as f32;
    let choice = |case: &LabelledPassage| {
        let row = |input: &ThemeInput| Some((hashes.binary_search(&input.hash).ok()?, input.value));
        let rows: Vec<_> = case.inputs.iter().filter_map(row).collect();
        let right = sizes.keys().position(|&label| label == case.label);
        let alternative = |column: usize| Alternative {
            inputs: rows.iter().map(|&(row, value)| (row * WIDTH + column, value)).collect(),
            is_right: Some(column) == right,
        };
        let importance = if case.label.is_empty() { 1.0 } else { usual_size / sizes[case.label] };
        SoftmaxChoice { alternatives: (0..WIDTH).map(alternative).collect(), importance }
    };
    let choices: Vec<_> = cases.iter().map(choice).collect();
    let fitted = softmax::fit(&choices.iter().collect::<Vec<_>>(), hashes.len() * WIDTH, decay);
    hashes.iter().zip(fitted.as_chunks::<WIDTH>().0).map(|(&hash, &row)| ClueTable::line(hash, row)).collect()
}

/// The games are exercises with one theme each.
pub fn fit(games: &[&LabelledGame], weights: &Weights) -> String {
    let mut cases = Vec::new();
    for game in games {
        let Some(main) = game.analysis.moments().combinations.first() else { continue };
        let clues = passage::clues_of(&game.analysis, &game.clues, main.passage, weights);
        cases.push(LabelledPassage { inputs: theme_inputs(&clues), label: &game.themes[0] });
    }
    fit_table::<THEMES>(&cases, DECAY)
}
