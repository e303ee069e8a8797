//! The figures of quality that the docs give, for the weights that are built in.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::Result;
use pgnlike_chess::{
    analysis::Analysis,
    features::{estimate::estimate, sacrifice::Kind},
    likeness::{Aspect, Weights},
};
use rayon::prelude::*;
use shakmaty::Color;

use crate::{
    labels::{LabelRow, read_labels},
    likeness::{LabelledGame, LikenessTrial},
    statistics::{Estimated, agreement, mean, share},
};

/// Each table is tab-separated, and names its games by the columns `file`, `offset` and `length`.
#[derive(clap::Args)]
pub struct Measurements {
    /// The folder of the PGN files that the tables name
    #[arg(long)]
    games: PathBuf,
    /// `white` and `black`: yes, no or unclear, for a sacrifice of the exchange or more
    #[arg(long, value_name = "TABLE")]
    sacrifices: Vec<PathBuf>,
    /// `sharpness`: an engine's value at depth 8
    #[arg(long, value_name = "TABLE")]
    sharpness: Vec<PathBuf>,
    /// `themes`: all the tactical motifs of a puzzle, between spaces
    #[arg(long, value_name = "TABLE")]
    tactics: Vec<PathBuf>,
    /// `plies`: the moves that an annotator gave "!!"
    #[arg(long, value_name = "TABLE")]
    moments: Vec<PathBuf>,
    /// `themes`: the heading of a combination, to be found by tactics
    #[arg(long, value_name = "TABLE")]
    textbook: Vec<PathBuf>,
    /// `themes`: the heading of a whole game
    #[arg(long, value_name = "TABLE")]
    studies: Vec<PathBuf>,
}

/// What `judge` makes of each row and its game.
fn judged<T: Send>(
    table: &Path,
    folder: &Path,
    judge: impl Fn(&LabelRow, Analysis) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    read_labels(table, folder)?.par_iter().map(|(row, game)| judge(row, Analysis::of(game))).collect()
}

/// Whether something is labelled, and whether it was found.
#[derive(Clone, Copy)]
struct Detection {
    is_labelled: bool,
    is_found: bool,
}

fn precision(cases: &[Detection]) -> f32 {
    share(cases.iter().filter(|case| case.is_found).map(|case| case.is_labelled))
}

fn recall(cases: &[Detection]) -> f32 {
    share(cases.iter().filter(|case| case.is_labelled).map(|case| case.is_found))
}

fn sacrifices(table: &Path, folder: &Path) -> Result<String> {
    let sides = judged(table, folder, |row, game| {
        let mut clear_sides = Vec::new();
        for side in Color::ALL {
            let label = row.cell(side.fold_wb("white", "black"))?;
            let is_found = game.features.sacrifices.iter().any(|it| it.side == side && it.kind != Kind::Pawn);
            clear_sides.extend((label != "unclear").then_some(Detection { is_labelled: label == "yes", is_found }));
        }
        Ok(clear_sides)
    })?
    .concat();
    Ok(format!("precision {:.3}, recall {:.3}", precision(&sides), recall(&sides)))
}

fn sharpness(table: &Path, folder: &Path) -> Result<String> {
    let games = judged(table, folder, |row, game| {
        Ok(Estimated { estimate: estimate(&game.features.replay).sharpness, measured: row.cell("sharpness")?.parse()? })
    })?;
    Ok(agreement(&games))
}

fn tactics(table: &Path, folder: &Path) -> Result<String> {
    let puzzles = judged(table, folder, |row, game| {
        let labelled: BTreeSet<String> = row.cell("themes")?.split_whitespace().map(String::from).collect();
        let found: BTreeSet<&str> = game.ideas().list.iter().map(|idea| idea.motif.into()).collect();
        Ok((labelled, found))
    })?;
    let themes: BTreeSet<&str> = puzzles.iter().flat_map(|(labelled, _)| labelled).map(String::as_str).collect();
    let f1 = |theme: &str| {
        let case = |(labelled, found): &(BTreeSet<String>, BTreeSet<&str>)| Detection {
            is_labelled: labelled.contains(theme),
            is_found: found.contains(theme),
        };
        let cases: Vec<_> = puzzles.iter().map(case).collect();
        if recall(&cases) > 0.0 { 2.0 / (1.0 / precision(&cases) + 1.0 / recall(&cases)) } else { 0.0 }
    };
    Ok(format!("mean F1 {:.3} over {} motifs", mean(themes.iter().copied().map(f1)), themes.len()))
}

/// A moment is right if its move is a marked one, or its side's move before or after that.
fn moments(table: &Path, folder: &Path) -> Result<String> {
    let first_right = judged(table, folder, |row, game| {
        let marks: Vec<usize> = row.cell("plies")?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let is_marked = |ply: usize| marks.iter().any(|&mark| [0, 2].contains(&ply.abs_diff(mark)));
        Ok(game.moments().list.iter().position(|moment| is_marked(moment.passage.key)))
    })?;
    let among_first = |count: usize| share(first_right.iter().map(|place| place.is_some_and(|place| place < count)));
    Ok(format!("the first is right in {:.3}, and one of three in {:.3}", among_first(1), among_first(3)))
}

fn likeness(table: &Path, folder: &Path, aspect: Option<Aspect>) -> Result<String> {
    let games = judged(table, folder, |row, game| Ok(LabelledGame::new(game, row.cell("themes")?)))?;
    let folds = std::slice::from_ref(Weights::fitted());
    Ok(LikenessTrial { games: &games, shares: aspect.map(Aspect::alone), folds }.figures().to_string())
}

pub fn print(job: &Measurements) -> Result<()> {
    let print_each = |tables: &[PathBuf], measure: fn(&Path, &Path) -> Result<String>| {
        tables.iter().try_for_each(|table| measure(table, &job.games).map(|it| println!("{}: {it}", table.display())))
    };
    print_each(&job.sacrifices, sacrifices)?;
    print_each(&job.sharpness, sharpness)?;
    print_each(&job.tactics, tactics)?;
    print_each(&job.moments, moments)?;
    print_each(&job.textbook, |table, folder| likeness(table, folder, Some(Aspect::Tactics)))?;
    print_each(&job.studies, |table, folder| likeness(table, folder, None))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_scored_against_the_games_that_it_names() {
        let folder = tempfile::tempdir().unwrap();
        let opera = include_str!("../../../samples/opera.pgn");
        std::fs::write(folder.path().join("opera.pgn"), opera).unwrap();
        let row = |labels: &str| format!("opera\t0\t{}\t{labels}\n", opera.len());
        let table = folder.path().join("labels.tsv");
        let rows = ["yes\tno", "yes\tyes", "no\tunclear", "yes\tyes"].map(row).concat();
        std::fs::write(&table, format!("file\toffset\tlength\twhite\tblack\n{rows}")).unwrap();
        assert_eq!(sacrifices(&table, folder.path()).unwrap(), "precision 0.750, recall 0.600");
    }
}
