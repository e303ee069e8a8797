//! Tables of labels, whose rows name games.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::Path,
};

use anyhow::{Context, Result};
use pgnlike_chess::game::Game;

use crate::games::games_in;

/// A line of a table, by the names of its columns.
pub struct LabelRow(BTreeMap<String, String>);

impl LabelRow {
    pub fn cell(&self, column: &str) -> Result<&str> {
        self.0.get(column).map(String::as_str).with_context(|| format!("the table has no column `{column}`"))
    }

    /// The row names `length` bytes from `offset` on, of the PGN `file` in a folder.
    fn game(&self, folder: &Path) -> Result<Game> {
        let path = folder.join(self.cell("file")?).with_extension("pgn");
        let mut file = File::open(&path).with_context(|| path.display().to_string())?;
        file.seek(SeekFrom::Start(self.cell("offset")?.parse()?))?;
        let mut text = Vec::new();
        file.take(self.cell("length")?.parse()?).read_to_end(&mut text)?;
        games_in(&text).next().context("there is no game at that place")
    }
}

fn read_table(path: &Path) -> Result<Vec<LabelRow>> {
    let rows = |mut reader: csv::Reader<File>| reader.deserialize().map(|row| row.map(LabelRow)).collect();
    let reader = csv::ReaderBuilder::new().delimiter(b'\t').quoting(false).from_path(path);
    reader.and_then(rows).with_context(|| path.display().to_string())
}

/// Each row of a table with its game.
pub fn read_labels(table: &Path, folder: &Path) -> Result<Vec<(LabelRow, Game)>> {
    let with_game = |(line, row): (usize, LabelRow)| {
        row.game(folder).map(|game| (row, game)).with_context(|| format!("{}:{line}", table.display()))
    };
    (2..).zip(read_table(table)?).map(with_game).collect()
}

/// By id, one cell of each famous game that may be fitted to.
pub fn famous_column(table: &Path, column: &str) -> Result<BTreeMap<String, String>> {
    let rows = read_table(table)?.into_iter().filter(|row| row.cell("half").is_ok_and(|half| half == "fit"));
    rows.map(|row| Ok((row.cell("id")?.into(), row.cell(column)?.into()))).collect()
}
