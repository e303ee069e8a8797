//! Fits the weights in `crates/chess/data`, and measures quality on labelled games. See the README beside this crate.

mod adam;
mod codes;
mod dense;
mod evaluator;
mod figures;
mod games;
mod labels;
mod likeness;
mod moments;
mod recall;
mod sacrifices;
mod sharpness;
mod softmax;
mod statistics;
mod teacher;

use std::path::Path;

use anyhow::{Context, Result};
use clap::Parser;

/// Run it from the repository's root, where the default paths lead.
#[derive(Parser)]
enum LabCommand {
    /// Measure sacrifices, sharpness, tactics, key moments and likeness against tables of labels
    Figures(figures::Measurements),
    /// The share of the exhaustive top ten that a search by likeness gives
    Recall(recall::Recall),
    /// Fit the evaluator's NNUE to Stockfish's scores of positions from games
    FitEvaluator(evaluator::FitEvaluator),
    /// Fit the net that judges a loss of material to Stockfish's scores of losses from games
    FitSacrifices(sacrifices::FitSacrifices),
    /// Fit the estimate of sharpness and tension to an engine's measurements
    FitSharpness(sharpness::FitSharpness),
    /// Fit the model of brilliant moves to annotators' marks
    FitMoments(moments::FitMoments),
    /// Count how rare each clue is, and fit the tables of likeness to games that people sorted
    FitLikeness(likeness::FitLikeness),
    /// Fit ECO codes to positions, from the tags of games
    FitCodes(codes::FitCodes),
}

fn save(path: &Path, table: &str) -> Result<()> {
    std::fs::write(path, table).with_context(|| path.display().to_string())
}

fn main() -> Result<()> {
    match LabCommand::parse() {
        LabCommand::Figures(job) => figures::print(&job),
        LabCommand::Recall(job) => recall::measure(&job),
        LabCommand::FitEvaluator(job) => evaluator::fit_evaluator(&job),
        LabCommand::FitSacrifices(job) => sacrifices::fit_sacrifices(&job),
        LabCommand::FitSharpness(job) => sharpness::fit_sharpness(&job),
        LabCommand::FitMoments(job) => moments::fit_moments(&job),
        LabCommand::FitLikeness(job) => likeness::fit_likeness(&job),
        LabCommand::FitCodes(job) => codes::fit_codes(&job),
    }
}
