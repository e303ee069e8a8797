//! Makes the evaluator's weights: `choose` picks positions from real games, `stockfish` scores
//! them, and `fit` fits the net to the scores.

mod choose;
mod fit;
mod sample;
mod stockfish;

use std::path::PathBuf;

use anyhow::Result;
use fastrand::Rng;

use self::stockfish::StockfishNet;
use super::teacher::Teacher;

#[derive(clap::Args)]
pub struct FitEvaluator {
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
    /// Games to keep out
    #[arg(long)]
    except: Vec<PathBuf>,
    #[command(flatten)]
    teacher: Teacher,
    #[arg(long, default_value = "crates/chess/data/evaluator.weights")]
    out: PathBuf,
    #[arg(long, default_value_t = 6)]
    epochs: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn fit_evaluator(job: &FitEvaluator) -> Result<()> {
    let mut rng = Rng::with_seed(job.seed);
    let samples = choose::choose(&job.pgn, &job.except, StockfishNet::export(&job.teacher)?, rng.fork())?;
    eprintln!("{} positions to learn from, and {} held out", samples.training.len(), samples.held_out.len());
    let weights = fit::fit(samples, job.epochs, rng);
    crate::save(&job.out, &weights)
}
