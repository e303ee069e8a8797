//! Makes the tables of rarities, themes, subjects and remarks, and says how well likeness then brings
//! together what people sorted. Every figure is from tables that have not seen the game.

mod factors;
mod rarity;
mod remarks;
mod themes;
mod trial;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pgnlike_chess::{
    analysis::Analysis,
    game::GameId,
    likeness::{Aspect, Weights, table::ClueTable},
};
use rayon::prelude::*;

pub use self::trial::{LabelledGame, LikenessTrial};
use super::{
    games::for_each_game,
    labels::{famous_column, read_labels},
};

const FOLDS: usize = 5;

#[derive(clap::Args)]
pub struct FitLikeness {
    /// Master games, among them those of --famous
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
    /// The folder of the PGN files that the next three tables name, by their columns file, offset and length
    #[arg(long)]
    games: PathBuf,
    /// Combinations, each with one of ten themes
    #[arg(long)]
    textbook: PathBuf,
    /// Whole games with their themes
    #[arg(long)]
    studies: PathBuf,
    /// Games with remarks such as pin@23
    #[arg(long)]
    passages: PathBuf,
    #[arg(long, default_value = "crates/lab/famous-games.tsv")]
    famous: PathBuf,
    /// The table of weights to try
    #[arg(long, default_value = "crates/chess/data/likeness.weights")]
    weights: PathBuf,
    /// The folder to write to
    #[arg(long, default_value = "crates/chess/data")]
    out: PathBuf,
    /// Count the clues of every nth master game
    #[arg(long, default_value_t = 4)]
    every: usize,
}

fn labelled(table: &Path, folder: &Path, column: &str) -> Result<Vec<LabelledGame>> {
    let rows = read_labels(table, folder)?;
    rows.par_iter().map(|(row, game)| Ok(LabelledGame::new(Analysis::of(game), row.cell(column)?))).collect()
}

/// Counts the rarities into `weights`, and gives the famous games that may be fitted to.
fn read_masters(job: &FitLikeness, weights: &mut Weights) -> Result<Vec<LabelledGame>> {
    let mut sought = famous_column(&job.famous, "themes")?;
    let mut famous = Vec::new();
    let mut counts = rarity::ClueCounts::new();
    let mut seen = 0usize;
    for_each_game(&job.pgn, |game| {
        let themes = sought.remove(&GameId::from(game.line.id()).to_string());
        famous.extend(themes.map(|themes| LabelledGame::new(Analysis::of(&game), &themes)));
        if seen.is_multiple_of(job.every) {
            counts.add(&game, weights);
        }
        seen += 1;
    })?;
    weights.rarities = counts.rarities().into();
    Ok(famous)
}

/// The fitted tables.
struct Tables {
    themes: String,
    subjects: String,
    remarks: String,
}

/// All the games but those of one fold.
fn without(games: &[LabelledGame], fold: usize) -> impl Iterator<Item = &LabelledGame> {
    games.iter().enumerate().filter(move |(place, _)| place % FOLDS != fold).map(|(_, game)| game)
}

pub fn fit_likeness(job: &FitLikeness) -> Result<()> {
    let table = std::fs::read_to_string(&job.weights).with_context(|| job.weights.display().to_string())?;
    let mut weights = Weights::read(&table).with_context(|| format!("{} is malformed", job.weights.display()))?;
    let famous = read_masters(job, &mut weights)?;
    let textbook = labelled(&job.textbook, &job.games, "themes")?;
    let studies = labelled(&job.studies, &job.games, "themes")?;
    let passages = labelled(&job.passages, &job.games, "remarks")?;

    // No game is in the last fold, so its tables are fitted to all.
    let fit = |fold: usize| {
        let collections = [&studies, &famous].into_iter().enumerate();
        let cases = collections.flat_map(|(number, games)| without(games, fold).map(move |game| (number, game)));
        let subjects = factors::fit(&cases.map(|(number, game)| game.case(number, &weights)).collect::<Vec<_>>());
        Tables {
            themes: themes::fit(&without(&textbook, fold).collect::<Vec<_>>(), &weights),
            subjects,
            remarks: remarks::fit(&without(&passages, fold).collect::<Vec<_>>(), &weights),
        }
    };
    let tables: Vec<_> = (0..=FOLDS).into_par_iter().map(fit).collect();
    let with_tables = |tables: &Tables| Weights {
        themes: ClueTable::read(&tables.themes).expect("it was just written"),
        subjects: ClueTable::read(&tables.subjects).expect("it was just written"),
        remarks: ClueTable::read(&tables.remarks).expect("it was just written"),
        ..weights.clone()
    };
    let folds: Vec<_> = tables[..FOLDS].iter().map(with_tables).collect();
    let tactics = Some(Aspect::Tactics.alone());
    for (name, games, shares) in
        [("Textbook", &textbook, tactics), ("Studies", &studies, None), ("Famous", &famous, None)]
    {
        println!("{name}: {} games, {}", games.len(), LikenessTrial { games, shares, folds: &folds }.figures());
    }
    println!("Passages, within folds of {} games: {}", passages.len() / FOLDS, remarks::figures(&passages, &folds));

    let Tables { themes, subjects, remarks } = &tables[FOLDS];
    let files = [
        ("rarity.weights", &rarity::table(&weights.rarities)),
        ("themes.weights", themes),
        ("subjects.weights", subjects),
        ("remarks.weights", remarks),
    ];
    files.into_iter().try_for_each(|(name, table)| crate::save(&job.out.join(name), table))
}
