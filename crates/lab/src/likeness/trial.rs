//! How well a set of weights brings together the games that were sorted under one theme.

use std::{collections::BTreeMap, fmt};

use pgnlike_chess::{
    analysis::Analysis,
    likeness::{GameVectors, Shares, Weights, clue::Clue, game::Emphasis, game_clues},
};
use rayon::prelude::*;

use super::factors::{ThemedGame, WeighedClue};

const REFERENCES_OF_A_THEME: usize = 40;
/// The places that count towards the gain.
const PLACES: usize = 30;

pub struct LabelledGame {
    pub analysis: Analysis,
    pub clues: Vec<Clue>,
    /// The main one first.
    pub themes: Vec<String>,
}

impl LabelledGame {
    pub fn new(analysis: Analysis, themes: &str) -> LabelledGame {
        let clues = game_clues(&analysis);
        LabelledGame { analysis, clues, themes: themes.split(' ').map(String::from).collect() }
    }

    /// With the clues that can be its subject.
    pub fn case(&self, collection: usize, weights: &Weights) -> ThemedGame<'_> {
        let weighed = self.clues.iter().map(|clue| WeighedClue {
            hash: clue.hash,
            strength: clue.strength,
            worth: weights.families[clue.family as usize].as_subject * weights.rarity(clue),
        });
        ThemedGame { theme: &self.themes[0], collection, clues: weighed.filter(|clue| clue.worth > 0.0).collect() }
    }
}

/// Means over the themes.
#[derive(Clone, Copy, Default)]
pub struct RankingFigures {
    pub precision_at_five: f32,
    /// Discounted cumulative gain, as a share of the best that can be had. It moves more smoothly than the precision.
    pub gain: f32,
}

impl RankingFigures {
    /// `are_right` has an entry for each hit, the best first.
    pub fn of(are_right: &[bool]) -> RankingFigures {
        let discount = |place: usize| 1.0 / (place as f32 + 4.0);
        let right = are_right.iter().filter(|&&is_right| is_right).count().max(1);
        let places = (0..PLACES).zip(are_right).filter(|(_, is_right)| **is_right).map(|(place, _)| place);
        RankingFigures {
            precision_at_five: places.clone().filter(|&place| place < right.min(5)).count() as f32
                / right.min(5) as f32,
            gain: places.map(discount).sum::<f32>() / (0..right.min(PLACES)).map(discount).sum::<f32>(),
        }
    }

    /// From each game's score, and whether it is right.
    pub fn of_scores(mut hits: Vec<(f32, bool)>) -> RankingFigures {
        hits.sort_by(|a, b| b.0.total_cmp(&a.0));
        RankingFigures::of(&hits.into_iter().map(|(_, is_right)| is_right).collect::<Vec<_>>())
    }

    pub fn mean(all: &[RankingFigures]) -> RankingFigures {
        let mean = |of: fn(&RankingFigures) -> f32| all.iter().map(of).sum::<f32>() / all.len() as f32;
        RankingFigures { precision_at_five: mean(|it| it.precision_at_five), gain: mean(|it| it.gain) }
    }
}

impl fmt::Display for RankingFigures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "precision at 5 {:.3}, gain {:.3}", self.precision_at_five, self.gain)
    }
}

pub struct LikenessTrial<'a> {
    pub games: &'a [LabelledGame],
    pub shares: Option<Shares>,
    /// For each fold, the weights whose tables were fitted without it. A game's fold goes by its place.
    pub folds: &'a [Weights],
}

impl LikenessTrial<'_> {
    /// Each game is a reference for the others, up to so many of a theme.
    pub fn by_theme(&self) -> BTreeMap<&str, RankingFigures> {
        let weights = &self.folds[0];
        let emphasis = Emphasis::new(self.shares, weights);
        let vectors = |(place, game): (usize, &LabelledGame)| {
            GameVectors::with_clues(&game.analysis, &game.clues, &self.folds[place % self.folds.len()])
        };
        let vectors: Vec<_> = self.games.par_iter().enumerate().map(vectors).collect();
        let search = |reference: usize| {
            let theme = &self.games[reference].themes[0];
            let score = |other: usize| vectors[reference].compare(&vectors[other], &emphasis, weights).score();
            let others = (0..vectors.len()).filter(|&other| other != reference);
            RankingFigures::of_scores(
                others.map(|other| (score(other), self.games[other].themes.contains(theme))).collect(),
            )
        };
        by_theme(self.games.iter().map(|game| &game.themes[0][..]), search)
    }

    pub fn figures(&self) -> RankingFigures {
        RankingFigures::mean(&self.by_theme().into_values().collect::<Vec<_>>())
    }
}

/// The mean for each theme that several cases have. `search` takes a case by its place among `themes`.
pub(super) fn by_theme<'a>(
    themes: impl Iterator<Item = &'a str>,
    search: impl Fn(usize) -> RankingFigures + Sync,
) -> BTreeMap<&'a str, RankingFigures> {
    let mut references = BTreeMap::<&str, Vec<usize>>::new();
    themes.enumerate().for_each(|(place, theme)| references.entry(theme).or_default().push(place));
    let mean = |own: Vec<usize>| {
        RankingFigures::mean(&own.into_par_iter().take(REFERENCES_OF_A_THEME).map(&search).collect::<Vec<_>>())
    };
    references.into_iter().filter(|(_, own)| own.len() > 1).map(|(theme, own)| (theme, mean(own))).collect()
}
