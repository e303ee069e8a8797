//! Makes the weights of the net that judges a loss: `losses` finds losses in real games and has Stockfish score
//! them, `fit` fits the net, and this file tests it on games that were held out.

mod fit;
mod losses;
mod scores;

use std::path::PathBuf;

use anyhow::Result;
use fastrand::Rng;
use pgnlike_chess::features::sacrifice::{
    evidence::LossSearch,
    judgement::{Opinion, weigh},
};
use strum::VariantArray;

use self::{
    losses::{Gathered, NOT_SOUND, SOUND, ScoredLoss},
    scores::ScoreCache,
};
use super::teacher::Teacher;

#[derive(clap::Args)]
pub struct FitSacrifices {
    /// Masters' games
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
    /// Amateurs' games
    #[arg(long, required = true, num_args = 1..)]
    amateurs: Vec<PathBuf>,
    /// Games to keep out
    #[arg(long)]
    except: Vec<PathBuf>,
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
    let Gathered { losses: examples, input_names } = losses::gather(job, &mut scores)?;
    let (held_out, taught): (Vec<_>, Vec<_>) = examples.iter().partition(|example| example.is_held_out);
    eprintln!("{} examples to learn from, and {} held out", taught.len(), held_out.len());
    let net = fit::fit(&taught, Rng::with_seed(job.seed));
    for (players, are_amateurs) in [("Masters", false), ("Amateurs", true)] {
        let own = held_out.iter().filter(|loss| loss.is_by_an_amateur == are_amateurs && !loss.is_without_result);
        println!("{players}, held out:");
        report(&own.map(|loss| JudgedLoss::of(&net.weights, loss)).collect::<Vec<_>>());
    }
    let names: Vec<&str> = input_names.iter().map(String::as_str).collect();
    crate::save(&job.out, &net.table(&names, &["output of odds", "output of score", "output of amateurs"]))
}

struct JudgedLoss<'a> {
    loss: &'a ScoredLoss,
    opinion: Opinion,
    /// How many it called for.
    searches: usize,
}

impl<'a> JudgedLoss<'a> {
    /// As the product decides.
    fn of(weights: &[f32], loss: &'a ScoredLoss) -> JudgedLoss<'a> {
        let after = |searches: usize| weigh(weights, &loss.evidence[searches].inputs);
        let searches = (0..).zip(LossSearch::VARIANTS).take_while(|&(done, &next)| after(done).calls_for(next)).count();
        JudgedLoss { loss, opinion: after(searches).opinion, searches }
    }
}

fn report(losses: &[JudgedLoss]) {
    let total = |test: &dyn Fn(&JudgedLoss) -> bool| -> f32 {
        losses.iter().filter(|judged| test(judged)).map(|judged| judged.loss.weight).sum()
    };
    for (done, search) in LossSearch::VARIANTS.iter().enumerate() {
        println!("  {search:?}: {:.1}% of losses", 100.0 * total(&|it| it.searches > done) / total(&|_| true));
    }
    let sound = total(&|it| it.loss.score >= SOUND);
    for least in [0.4, 0.45, 0.5, 0.55, 0.6] {
        let right = total(&|it| it.loss.score >= SOUND && it.opinion.confidence >= least);
        let wrong = total(&|it| it.loss.score <= NOT_SOUND && it.opinion.confidence >= least);
        println!(
            "  from a confidence of {least}: precision {:.3}, recall {:.3}",
            right / (right + wrong),
            right / sound
        );
    }
}
