//! Games that somebody sorted by theme.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::Path,
};

use crate::{
    error::{Error, Result},
    game::Game,
    pgn::ReadOptions,
    source::{Source, read_text},
};

/// A line of a table, by the names of its columns.
pub(crate) type Row = BTreeMap<String, String>;

fn read_table(path: &Path) -> Result<Vec<Row>> {
    let malformed = |cause: csv::Error| Error::Input(format!("{}: {cause}", path.display()));
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').quoting(false).from_path(path).map_err(malformed)?;
    reader.deserialize().collect::<Result<_, _>>().map_err(malformed)
}

/// The game that a row names by the columns `file`, `offset` and `length`: so many bytes of FILE.pgn in a folder.
fn game_of(row: &Row, folder: &Path) -> Result<Game> {
    let malformed = || Error::Input(format!("this row names no game by file, offset and length: {row:?}"));
    let number = |name: &str| row.get(name).and_then(|cell| cell.parse::<u64>().ok()).ok_or_else(malformed);
    let path = folder.join(row.get("file").ok_or_else(malformed)?).with_extension("pgn");
    let mut file = File::open(&path).map_err(Error::io(&path))?;
    file.seek(SeekFrom::Start(number("offset")?)).map_err(Error::io(&path))?;
    let mut text = Vec::new();
    file.take(number("length")?).read_to_end(&mut text).map_err(Error::io(&path))?;
    let source = Source::Text(path.display().to_string(), text);
    let entry = read_text(&source, ReadOptions::default()).next().transpose()?;
    entry.and_then(|entry| entry.game).ok_or_else(malformed)
}

/// Each row of a table with its game.
pub(crate) fn read_labels(table: &Path, folder: &Path) -> Result<Vec<(Row, Game)>> {
    read_table(table)?.into_iter().map(|row| game_of(&row, folder).map(|game| (row, game))).collect()
}

/// By id, one cell of each famous game that may be fitted to.
pub(crate) fn famous_column(table: &Path, column: &str) -> Result<BTreeMap<String, String>> {
    let rows = read_table(table)?.into_iter().filter(|row| row.get("half").is_some_and(|half| half == "fit"));
    Ok(rows.filter_map(|mut row| row.remove("id").zip(row.remove(column))).collect())
}
