//! Makes the weights of the net that judges a loss: `lessons` finds losses in real games and has Stockfish score
//! them, `fit` fits the net, and this file tests it on games that were held out.

mod fit;
mod lessons;
mod scores;

use std::{fmt::Write, path::PathBuf};

use fastrand::Rng;

use self::{
    lessons::{Lesson, NOT_SOUND, SOUND},
    scores::Scores,
};
use super::teacher::Teacher;
use crate::{
    error::{Error, Result},
    features::sacrifice::{
        evidence::INPUTS,
        judgement::{HIDDEN, LEAST_CONFIDENCE, Opinion, weigh},
    },
};

#[derive(clap::Args)]
pub(crate) struct FitSacrifices {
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
    #[arg(long, default_value = "data/sacrifice.weights")]
    out: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(crate) fn fit_sacrifices(job: &FitSacrifices) -> Result<()> {
    let mut scores = Scores::open(&job.scores, &job.teacher)?;
    let lessons = lessons::gather(job, &mut scores)?;
    let Some(first) = lessons.first() else { return Err(Error::Input("the games have no losses".into())) };
    let (held_out, taught): (Vec<_>, Vec<_>) = lessons.iter().partition(|lesson| lesson.is_held_out);
    eprintln!("{} lessons to learn from, and {} held out", taught.len(), held_out.len());
    let weights = fit::fit(&taught, Rng::with_seed(job.seed));
    for (number, path) in job.pgn.iter().enumerate() {
        let own: Vec<_> =
            held_out.iter().copied().filter(|lesson| lesson.file == number && !lesson.is_stripped).collect();
        eprintln!("{}: {}", path.display(), figures(&weights, &own));
    }
    std::fs::write(&job.out, as_rust(&weights, &first.searched.names)).map_err(Error::io(&job.out))
}

/// As the product decides: at a glance, and with the searches where that leaves doubt.
fn opinion(weights: &[f32], lesson: &Lesson) -> Opinion {
    let first = weigh(weights, &lesson.glanced.inputs);
    if first.is_in_doubt() { weigh(weights, &lesson.searched.inputs) } else { first }
}

fn figures(weights: &[f32], lessons: &[&Lesson]) -> String {
    let total = |test: &dyn Fn(&Lesson) -> bool| -> f32 {
        lessons.iter().filter(|lesson| test(lesson)).map(|lesson| lesson.weight).sum()
    };
    let is_found = |lesson: &Lesson| opinion(weights, lesson).confidence >= LEAST_CONFIDENCE;
    let sound = total(&|lesson| lesson.score >= SOUND);
    let right = total(&|lesson| lesson.score >= SOUND && is_found(lesson));
    let wrong = total(&|lesson| lesson.score <= NOT_SOUND && is_found(lesson));
    let searched = total(&|lesson| weigh(weights, &lesson.glanced.inputs).is_in_doubt()) / total(&|_| true);
    let found = lessons.iter().filter(|lesson| is_found(lesson));
    let mut errors: Vec<_> = found.map(|lesson| (opinion(weights, lesson).score - lesson.score).abs()).collect();
    errors.sort_unstable();
    format!(
        "{sound:.0} sound losses; precision {:.3}, recall {:.3}; {:.0}% searched; median error of the score {} centipawns",
        right / (right + wrong),
        right / sound,
        100.0 * searched,
        errors.get(errors.len() / 2).unwrap_or(&0),
    )
}

/// An array with a line for each row of weights, and the row's name in a comment.
fn as_rust(weights: &[f32], inputs: &[&str]) -> String {
    let (hidden, outputs) = weights.split_at((1 + INPUTS) * HIDDEN);
    let rows = hidden.chunks(HIDDEN).chain(outputs.chunks(HIDDEN + 1));
    let names = ["biases"].into_iter().chain(inputs.iter().copied()).chain(["output: odds", "output: score"]);
    let mut text = String::from("[\n");
    for (row, name) in rows.zip(names) {
        let numbers: Vec<_> = row.iter().map(|weight| format!("{weight:.4}")).collect();
        _ = writeln!(text, "// {name}\n{},", numbers.join(", "));
    }
    text + "]\n"
}
