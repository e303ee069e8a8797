//! Measures what the search by likeness misses by not comparing every game in full.

use rayon::prelude::*;

use super::{features, games_by_id, searches};
use crate::{
    error::Result,
    likeness::{Analysis, GameVectors, Wanted, Weights, game::Emphasis},
    query::Query,
    store::{Address, Store},
};

const TOP: usize = 10;
/// Near-copies and the hits for lesser moments move a game by a few places, so it is sought among this many hits.
const HITS: usize = 30;
/// Games are analysed this many at a time.
const BLOCK: usize = 4096;

#[derive(clap::Args)]
pub(crate) struct Recall {
    /// How many games to search by
    #[arg(long, default_value_t = 40)]
    games: usize,
    /// How many of them to search by their first key moment too
    #[arg(long, default_value_t = 8)]
    moments: usize,
}

/// One search, and the best games for it so far.
struct Question {
    reference: Address,
    by: By,
    best: Vec<(f32, Address)>,
}

enum By {
    Game(Box<GameVectors>),
    Moment(Wanted),
}

fn questions(job: &Recall, store: &Store, games: &[Address]) -> Result<Vec<Question>> {
    let mut questions = Vec::new();
    for (number, &reference) in games.iter().take(job.games).enumerate() {
        let game = Analysis::of(features(store, reference)?);
        let mut ask = |by| questions.push(Question { reference, by, best: Vec::new() });
        ask(By::Game(GameVectors::of(game.outline(), Weights::fitted()).into()));
        if let Some(passage) = game.moments.list.first().map(|moment| moment.passage).filter(|_| number < job.moments) {
            ask(By::Moment(Wanted::passage(game, passage)));
        }
    }
    Ok(questions)
}

/// Gives whether the search by whole games finds nine in ten.
pub(super) fn measure(job: &Recall, store: &Store) -> Result<bool> {
    let weights = Weights::fitted();
    let emphasis = Emphasis::new(None, weights);
    let games = games_by_id(store)?;
    let mut questions = questions(job, store, &games)?;
    for block in games.chunks(BLOCK) {
        let scores = |&address: &Address| {
            let game = Analysis::of(features(store, address)?);
            let vectors = GameVectors::of(game.outline(), weights);
            let score = |question: &Question| match &question.by {
                By::Game(reference) => reference.compare(&vectors, &emphasis, weights).score(),
                By::Moment(wanted) => wanted.judge(game.outline()).score,
            };
            Ok(questions.iter().map(score).collect())
        };
        let scores: Vec<Vec<f32>> = block.par_iter().map(scores).collect::<Result<_>>()?;
        for (place, Question { reference, best, .. }) in questions.iter_mut().enumerate() {
            best.extend(
                scores.iter().map(|row| row[place]).zip(block.iter().copied()).filter(|(_, game)| game != reference),
            );
            best.sort_by(|a, b| b.0.total_cmp(&a.0));
            best.truncate(TOP);
        }
    }
    let recall = |moment: Option<_>| -> Result<f64> {
        let (mut found, mut all) = (0, 0);
        for question in questions.iter().filter(|question| matches!(question.by, By::Moment(_)) == moment.is_some()) {
            let hits =
                searches::best(store, &Query { moment, ..Query::default() }, &store.game(question.reference)?, HITS)?;
            found += question.best.iter().filter(|(_, game)| hits.contains(game)).count();
            all += question.best.len();
        }
        Ok(found as f64 / all as f64)
    };
    let by_game = recall(None)?;
    println!("Of the exhaustive top {TOP} in {} games, the search finds", games.len());
    println!("{by_game:.3} by whole games, and {:.3} by key moments", recall(Some(std::num::NonZeroUsize::MIN))?);
    Ok(by_game >= 0.9)
}
