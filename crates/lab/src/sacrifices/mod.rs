//! Makes the weights of the net that judges a loss: `losses` finds losses in real games and has Stockfish score
//! them, `fit` fits the net, and this file tests it on games that were held out.

mod fit;
mod losses;
mod scores;

use std::path::PathBuf;

use anyhow::{Context, Result};
use fastrand::Rng;
use pgnlike_chess::features::sacrifice::judgement::{LEAST_CONFIDENCE, Opinion, weigh};

use self::{
    losses::{NOT_SOUND, SOUND, ScoredLoss},
    scores::ScoreCache,
};
use super::teacher::Teacher;

#[derive(clap::Args)]
pub struct FitSacrifices {
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
    /// Games to keep out
    #[arg(long)]
    except: Vec<PathBuf>,
    /// The most games with a loss to take from each file
    #[arg(long, default_value_t = 30_000)]
    games: usize,
    #[command(flatten)]
    teacher: Teacher,
    /// Keeps Stockfish's scores for the next run
    #[arg(long, default_value = "target/sacrifice-scores.tsv")]
    scores: PathBuf,
    #[arg(long, default_value = "crates/chess/data/sacrifice.weights")]
    out: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn fit_sacrifices(job: &FitSacrifices) -> Result<()> {
    let mut scores = ScoreCache::open(&job.scores, &job.teacher)?;
    let examples = losses::gather(job, &mut scores)?;
    let first = examples.first().context("the games have no losses")?;
    let (held_out, taught): (Vec<_>, Vec<_>) = examples.iter().partition(|example| example.is_held_out);
    eprintln!("{} examples to learn from, and {} held out", taught.len(), held_out.len());
    let net = fit::fit(&taught, Rng::with_seed(job.seed));
    for (number, path) in job.pgn.iter().enumerate() {
        let own: Vec<_> =
            held_out.iter().copied().filter(|example| example.file == number && !example.is_stripped).collect();
        eprintln!("{}: {}", path.display(), figures(&net.weights, &own));
    }
    crate::save(&job.out, &net.table(&first.searched.names, &["output of odds", "output of score"]))
}

/// As the product decides: with no search, and with the searches where that leaves doubt.
fn opinion(weights: &[f32], example: &ScoredLoss) -> Opinion {
    let first = weigh(weights, &example.unsearched.inputs);
    if first.is_in_doubt() { weigh(weights, &example.searched.inputs) } else { first }
}

fn figures(weights: &[f32], examples: &[&ScoredLoss]) -> String {
    let total = |test: &dyn Fn(&ScoredLoss) -> bool| -> f32 {
        examples.iter().filter(|example| test(example)).map(|example| example.weight).sum()
    };
    let is_found = |example: &ScoredLoss| opinion(weights, example).confidence >= LEAST_CONFIDENCE;
    let sound = total(&|example| example.score >= SOUND);
    let right = total(&|example| example.score >= SOUND && is_found(example));
    let wrong = total(&|example| example.score <= NOT_SOUND && is_found(example));
    let searched = total(&|example| weigh(weights, &example.unsearched.inputs).is_in_doubt()) / total(&|_| true);
    let found = examples.iter().filter(|example| is_found(example));
    let mut errors: Vec<_> = found.map(|example| (opinion(weights, example).score - example.score).abs()).collect();
    errors.sort_unstable();
    format!(
        "{sound:.0} sound losses; precision {:.3}, recall {:.3}; {:.0}% searched; median error of the score {} centipawns",
        right / (right + wrong),
        right / sound,
        100.0 * searched,
        errors.get(errors.len() / 2).unwrap_or(&0),
    )
}
