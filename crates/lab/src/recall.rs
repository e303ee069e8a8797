//! Measures what the search by likeness misses by not comparing every game in full.

use std::{path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use pgnlike_chess::{
    analysis::Analysis,
    game::{Game, GameId},
    likeness::{GameVectors, Wanted, Weights, game::Emphasis},
};
use rayon::prelude::*;

use crate::{games::for_each_game_in, statistics::share};

const TOP: usize = 10;
/// Near-copies and the hits for lesser moments move a game by a few places, so it is sought among this many hits.
const HITS: &str = "30";

#[derive(clap::Args)]
pub struct Recall {
    #[arg(long, default_value = "target/release/pgnlike")]
    pgnlike: PathBuf,
    #[arg(long)]
    index: PathBuf,
    /// How many games to search by
    #[arg(long, default_value_t = 40)]
    games: usize,
    /// How many of them to search by their first key moment too
    #[arg(long, default_value_t = 8)]
    moments: usize,
}

impl Recall {
    fn query(&self, flags: &[&str]) -> Result<Vec<u8>> {
        let mut command = Command::new(&self.pgnlike);
        command.arg("query").arg("--index").arg(&self.index).args(flags);
        let output = command.output().with_context(|| self.pgnlike.display().to_string())?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(output.stdout)
    }

    /// The share of the best of `games` that the searches give. `scores` has a row for each game, and a column for each
    /// of the first games as a reference.
    fn of(&self, games: &[Game], scores: &[Vec<f32>], flags: &[&str]) -> Result<f32> {
        let id = |game: usize| GameId::from(games[game].line.id()).to_string();
        let mut are_found = Vec::new();
        for (reference, _) in scores[0].iter().enumerate() {
            let hits =
                self.query(&[&["--like", &id(reference), "--limit", HITS, "--format", "json"], flags].concat())?;
            let hits = String::from_utf8(hits)?;
            let mut others: Vec<_> = (0..games.len()).filter(|&other| other != reference).collect();
            others.sort_by(|&a, &b| scores[b][reference].total_cmp(&scores[a][reference]));
            are_found.extend(others.into_iter().take(TOP).map(|other| hits.contains(&id(other))));
        }
        Ok(share(are_found))
    }
}

pub fn measure(job: &Recall) -> Result<()> {
    let mut games = Vec::new();
    for_each_game_in(&job.query(&["--limit", "0", "--format", "pgn", "--no-annotations"])?, |game| games.push(game));
    // An id is a hash, so the first games are a fair and repeatable sample.
    games.sort_by_key(|game| game.line.id());
    games.dedup_by_key(|game| game.line.id());

    let weights = Weights::fitted();
    let emphasis = Emphasis::new(None, weights);
    let references = || games.iter().take(job.games).map(Analysis::of);
    let wholes: Vec<_> = references().map(|game| GameVectors::of(&game, weights)).collect();
    let first_moment = |game: Analysis| {
        let passage = game.moments().list.first()?.passage;
        Some(Wanted::passage(game, passage))
    };
    let moments: Vec<_> = references().take(job.moments).map_while(first_moment).collect();
    let scores = |game: &Game| {
        let game = Analysis::of(game);
        let vectors = GameVectors::of(&game, weights);
        let by_game: Vec<_> = wholes.iter().map(|whole| whole.compare(&vectors, &emphasis, weights).score()).collect();
        let by_moment: Vec<_> = moments.iter().map(|wanted| wanted.judge(&game).score).collect();
        (by_game, by_moment)
    };
    let (by_game, by_moment): (Vec<_>, Vec<_>) = games.par_iter().map(scores).unzip();
    println!("Of the exhaustive top {TOP} in {} games, the search finds", games.len());
    println!("{:.3} by {} whole games", job.of(&games, &by_game, &[])?, wholes.len());
    println!("{:.3} by {} key moments", job.of(&games, &by_moment, &["--moment", "1"])?, moments.len());
    Ok(())
}
