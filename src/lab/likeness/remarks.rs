//! Passages on which people remarked, and how well a search by one finds others with the same remark.

use rayon::prelude::*;

use super::trial::{Figures, Labelled, by_theme};
use crate::{
    features::Stretch,
    likeness::{Weights, passage::PassageVector},
    moments::Passage,
};

/// A remark's passage has this many plies before the move, and after it.
const BEFORE: usize = 5;
const AFTER: usize = 5;

pub(crate) struct Remark<'a> {
    pub game: &'a Labelled,
    /// The game's place among the others.
    pub place: usize,
    pub theme: &'a str,
    pub passage: Passage,
}

/// Each game's themes are written as `pin@23`, with the ply of the remark.
pub(crate) fn remarks(games: &[Labelled]) -> Vec<Remark<'_>> {
    let mut remarks = Vec::new();
    for (place, game) in games.iter().enumerate() {
        let outline = game.analysis.outline();
        for (theme, ply) in game.themes.iter().filter_map(|remark| remark.split_once('@')) {
            let Some(ply) = ply.parse().ok().filter(|ply| (1..=outline.features.replay.plies()).contains(ply)) else {
                continue;
            };
            let span = Stretch {
                first: ply.saturating_sub(BEFORE).max(1),
                last: (ply + AFTER).min(outline.features.replay.plies()),
            };
            remarks.push(Remark {
                game,
                place,
                theme,
                passage: outline.moments.passage_within(outline.features, outline.ideas, span),
            });
        }
    }
    remarks
}

/// Among these passages alone, which is far quicker than searching their games.
pub(crate) fn figures(games: &[Labelled], weights: &Weights) -> Figures {
    let remarks = remarks(games);
    let vector = |remark: &Remark| {
        PassageVector::of(remark.game.analysis.outline(), &remark.game.clues, remark.passage, weights)
    };
    let vectors: Vec<_> = remarks.par_iter().map(vector).collect();
    let search = |reference: usize| {
        let own = &remarks[reference];
        let others = remarks.iter().zip(&vectors).filter(|(other, _)| other.place != own.place);
        let scored =
            others.map(|(other, vector)| (vectors[reference].likeness(vector, weights), other.theme == own.theme));
        Figures::of_scores(scored.collect())
    };
    Figures::mean(&by_theme(remarks.iter().map(|remark| remark.theme), search).into_values().collect::<Vec<_>>())
}
