//! `pgnlike lab`: the data that the programs in `tools/` fit weights to, and checks on real games.
//! It is built only with the `lab` feature, and nothing in it is stable.

mod codes;
mod evaluator;
mod exact;
mod foresight;
pub mod fuzz;
mod games;
mod labels;
mod likeness;
mod moments;
mod patterns;
mod positions;
mod readers;
mod recall;
mod replacements;
mod sacrifices;
mod searches;
mod softmax;
mod teacher;

use std::path::PathBuf;

use rayon::prelude::*;

use crate::{
    error::Result,
    features::Features,
    store::{Address, Store, column},
};

#[derive(clap::Subcommand)]
pub(crate) enum Job {
    /// Fit the evaluator's net to Stockfish's scores of positions from games
    FitEvaluator(evaluator::FitEvaluator),
    /// Fit the net that judges a loss of material to Stockfish's scores of losses from games
    FitSacrifices(sacrifices::FitSacrifices),
    /// For `tools/sharpness.py`: the estimate's inputs in the labelled games on standard input
    Positions,
    /// Fit the model of brilliant moves to annotators' marks
    FitMoments(moments::FitMoments),
    /// Count how rare each clue is, and fit the tables of likeness to games that people sorted
    FitLikeness(likeness::FitLikeness),
    /// Write the ECO codes that the index's tags give to positions
    Codes { out: PathBuf },
    /// The share of the exhaustive top ten that a search gives
    Recall(recall::Recall),
    /// Compare `--exact` and `--material` with a plain replay of every game
    Exact,
    /// Compare `--pattern` with a plain matcher, on random patterns and the index's games
    Patterns {
        #[arg(long, default_value_t = 2000)]
        patterns: u32,
    },
    /// How often the first plans of `explore` were played, in games that it is not shown
    Foresight {
        #[arg(long, default_value_t = 300)]
        games: usize,
    },
    /// Compare the short ways through PGN with the careful one
    Readers { pgn: Vec<PathBuf> },
    /// Time our own board and 16-bit net against what could stand in their place, on a few thousand games
    Replacements { pgn: Vec<PathBuf> },
    /// Read PGN and do nothing else, to be timed
    Read {
        pgn: Vec<PathBuf>,
        #[arg(long, value_delimiter = ',')]
        without: Vec<readers::ShortWay>,
    },
}

fn features(store: &Store, address: Address) -> Result<Features> {
    Ok(Features::of_replay(store.segment(address).replay(address.doc)?, None))
}

/// In order of id, so that every nth game is a fair and repeatable sample.
fn games_by_id(store: &Store) -> Result<Vec<Address>> {
    let mut games: Vec<_> = store
        .addresses()
        .map(|address| Ok((store.segment(address).column(column::ORDER)?.get(address.doc), address)))
        .collect::<Result<_>>()?;
    games.par_sort_unstable();
    Ok(games.into_iter().map(|(_, address)| address).collect())
}

/// Gives whether all was as it should be.
pub(crate) fn run(job: Job, index: &[PathBuf]) -> Result<bool> {
    match job {
        Job::FitEvaluator(job) => evaluator::fit_evaluator(&job).map(|()| true),
        Job::FitSacrifices(job) => sacrifices::fit_sacrifices(&job).map(|()| true),
        Job::Positions => positions::print().map(|()| true),
        Job::FitMoments(job) => moments::fit_moments(&job).map(|()| true),
        Job::FitLikeness(job) => likeness::fit_likeness(&job).map(|()| true),
        Job::Codes { out } => codes::write(&Store::open(index)?, &out).map(|()| true),
        Job::Recall(job) => recall::measure(&job, &Store::open(index)?),
        Job::Exact => exact::check(&Store::open(index)?),
        Job::Patterns { patterns } => patterns::check(&Store::open(index)?, patterns),
        Job::Foresight { games } => foresight::measure(&Store::open(index)?, games).map(|()| true),
        Job::Readers { pgn } => Ok(readers::compare(&pgn)),
        Job::Replacements { pgn } => replacements::measure(&pgn),
        Job::Read { pgn, without } => Ok(readers::read(&pgn, &without)),
    }
}
