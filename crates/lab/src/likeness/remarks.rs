//! Passages on which people remarked: the model of those remarks, and how well a search by one finds the same remark.

use pgnlike_chess::{
    features::Stretch,
    likeness::{
        Weights,
        passage::{
            self, SoughtPassage,
            themes::{REMARKS, remark_inputs},
        },
    },
    moments::Passage,
};

use super::{
    themes::{LabelledPassage, fit_table},
    trial::{LabelledGame, RankingFigures, by_theme},
};

/// A remark's passage has this many plies before the move, and after it.
const REACH: usize = 5;
/// A hit is right if such a remark lies within this many plies of its passage's first 25.
const NEAR: usize = 8;
const COUNTED_PLIES: usize = 24;
/// Passages without a remark are taken this many plies apart.
const SPACING: usize = 30;
const DECAY: f32 = 8.0;

struct Remark<'a> {
    theme: &'a str,
    ply: usize,
}

/// A game's themes are written as `pin@23`, with the ply of the remark.
fn remarks(game: &LabelledGame) -> impl Iterator<Item = Remark<'_>> {
    let written = game.themes.iter().filter_map(|remark| remark.split_once('@'));
    let remarks = written.filter_map(|(theme, ply)| Some(Remark { theme, ply: ply.parse().ok()? }));
    remarks.filter(|remark| (1..=game.analysis.features.replay.plies()).contains(&remark.ply))
}

fn passage_around(game: &LabelledGame, ply: usize) -> Passage {
    let game = &game.analysis;
    let span =
        Stretch { first: ply.saturating_sub(REACH).max(1), last: (ply + REACH).min(game.features.replay.plies()) };
    game.moments().passage_within(&game.features, game.ideas(), span)
}

pub fn fit(games: &[&LabelledGame], weights: &Weights) -> String {
    let mut cases = Vec::new();
    for (place, game) in games.iter().enumerate() {
        let plies = (1 + place % SPACING..=game.analysis.features.replay.plies()).step_by(SPACING);
        let unremarked = plies.filter(|&ply| remarks(game).all(|remark| remark.ply.abs_diff(ply) > NEAR));
        for Remark { theme, ply } in remarks(game).chain(unremarked.map(|ply| Remark { theme: "", ply })) {
            let clues = passage::clues_of(&game.analysis, &game.clues, passage_around(game, ply), weights);
            cases.push(LabelledPassage { inputs: remark_inputs(&clues), label: theme });
        }
    }
    fit_table::<REMARKS>(&cases, DECAY)
}

/// Each game's first remark is a reference for the games of its own fold, with the weights that have seen none of them.
pub fn figures(games: &[LabelledGame], folds: &[Weights]) -> RankingFigures {
    let firsts: Vec<_> =
        games.iter().enumerate().filter_map(|(place, game)| Some((place, remarks(game).next()?))).collect();
    let search = |reference: usize| {
        let (place, Remark { theme, ply }) = firsts[reference];
        let weights = &folds[place % folds.len()];
        let sought = SoughtPassage::new(&games[place].analysis, passage_around(&games[place], ply), weights);
        let judged = |(_, game): (usize, &LabelledGame)| {
            let (found, score) = passage::closest(&sought, &game.analysis, &game.clues, weights)?;
            let Stretch { first, last } = found.passage.span;
            let near = first.saturating_sub(NEAR)..=last.min(first + COUNTED_PLIES) + NEAR;
            Some((score, remarks(game).any(|remark| remark.theme == theme && near.contains(&remark.ply))))
        };
        let fold = games.iter().enumerate().skip(place % folds.len()).step_by(folds.len());
        let mut hits: Vec<_> = fold.filter(|&(other, _)| other != place).filter_map(judged).collect();
        // Five hits are judged however few games have the remark.
        hits.extend([(-1.0, true); 5]);
        RankingFigures::of_scores(hits)
    };
    RankingFigures::mean(
        &by_theme(firsts.iter().map(|(_, remark)| remark.theme), search).into_values().collect::<Vec<_>>(),
    )
}
