//! Results as rows of CSV.
//!
//! Stability: scripts read these columns, so new ones go at the end of their list.

use serde::Serialize;
use serde_json::Value;

use super::{ExplainedMotif, ExploredMove, ReviewedHabit};
use crate::{
    index::ingest::{Removed, Summary},
    studies::profiles::{Profile, RankedPlayer},
    text::plain,
};

/// A cell that a spreadsheet would take for a formula gets an apostrophe.
pub fn csv_line<S: AsRef<str>>(cells: impl IntoIterator<Item = S>) -> String {
    let inert = |cell: S| {
        let cell = plain(cell.as_ref());
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@'])
            && (cell.starts_with('+') || cell.parse::<f64>().is_err());
        if is_formula { format!("'{cell}") } else { cell.into_owned() }
    };
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    _ = writer.write_record(cells.into_iter().map(inert));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// A result that is a row of CSV.
pub trait CsvRecord: Serialize {
    /// Fields of its JSON, in order. The names of nested ones are joined by dots.
    fn columns(&self) -> Vec<String>;
}

pub(crate) fn names(list: &str) -> Vec<String> {
    list.split_whitespace().map(String::from).collect()
}

fn cell(record: &Value, column: &str) -> String {
    match column.split('.').fold(record, |value, field| &value[field]) {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The heading, if there is a record, and then a line for each.
pub fn csv_records<T: CsvRecord>(records: &[T]) -> impl Iterator<Item = String> {
    let columns = records.first().map(T::columns).unwrap_or_default();
    let heading = records.first().map(|_| csv_line(&columns));
    heading.into_iter().chain(records.iter().map(move |record| {
        let record = serde_json::to_value(record).unwrap_or_default();
        csv_line(columns.iter().map(|column| cell(&record, column)))
    }))
}

impl CsvRecord for Summary {
    fn columns(&self) -> Vec<String> {
        names("duplicates indexed seen skipped truncated filtered set_aside corrected removed_earlier")
    }
}

impl CsvRecord for crate::fetch::Fetched {
    fn columns(&self) -> Vec<String> {
        [names("source"), self.summary.columns(), names("failure")].concat()
    }
}

impl CsvRecord for Removed {
    fn columns(&self) -> Vec<String> {
        names("kept removed")
    }
}

impl CsvRecord for ExploredMove {
    fn columns(&self) -> Vec<String> {
        names("black draws games last_year mean_elo san score sharpness uci white middlegame_tension")
    }
}

impl CsvRecord for ExplainedMotif {
    fn columns(&self) -> Vec<String> {
        names("value words group section explanation")
    }
}

impl CsvRecord for ReviewedHabit {
    fn columns(&self) -> Vec<String> {
        names("games mistakes name points text")
    }
}

// A player's figures come in four runs, between which each kind of record has columns of its own.
const GAMES: &str = "beauty draw_percent draws endgame_percent first_year games last_year losses measured moves";
const SACRIFICES: &str = "
    sacrifice_kinds.exchange.count sacrifice_kinds.exchange.per_100_games sacrifice_kinds.exchange.score
    sacrifice_kinds.pawn.count sacrifice_kinds.pawn.per_100_games sacrifice_kinds.pawn.score
    sacrifice_kinds.piece.count sacrifice_kinds.piece.per_100_games sacrifice_kinds.piece.score
    sacrifice_kinds.queen.count sacrifice_kinds.queen.per_100_games sacrifice_kinds.queen.score
    sacrifice_kinds.rook.count sacrifice_kinds.rook.per_100_games sacrifice_kinds.rook.score
    sacrifice_outcomes.compensation sacrifice_outcomes.failed sacrifice_outcomes.mate sacrifice_outcomes.perpetual
    sacrifice_outcomes.regained sacrifice_outcomes.resignation
    sacrifices sacrifices_per_100_games score sharpness";
const WINS: &str = "tension wins";
const RATED: &str = "expected_score middlegame_tension rated_games rated_score";

impl CsvRecord for RankedPlayer {
    fn columns(&self) -> Vec<String> {
        let similarity = if self.similarity.is_some() { "similarity" } else { "" };
        [GAMES, "name", SACRIFICES, similarity, WINS, RATED].map(names).concat()
    }
}

impl CsvRecord for Profile {
    fn columns(&self) -> Vec<String> {
        let of_archive = |list| names(list).iter().map(|name| format!("archive.{name}")).collect::<Vec<_>>();
        [
            [GAMES, SACRIFICES, WINS].map(of_archive).concat(),
            ["as_black.games as_white.games", GAMES, "name", SACRIFICES, WINS].map(names).concat(),
            of_archive(RATED),
            names(RATED),
        ]
        .concat()
    }
}
