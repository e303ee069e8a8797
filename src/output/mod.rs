//! Results as tables, JSON lines, CSV and PGN. Whatever a game's tags hold stays text in each.

mod chart;
mod comments;
mod evaluation;
pub(crate) mod exercises;
mod explored;
mod game_csv;
mod game_json;
pub(crate) mod measures;
mod mistakes;
mod moments;
mod notes;
mod pgn;
mod pgn_tags;
mod plans;
mod players;
mod reasons;
mod report;
mod review;
mod show;
mod table;
mod terminal;

use std::io::Write;

use rayon::prelude::*;
use serde::Serialize;

pub(crate) use self::{
    evaluation::pawns,
    exercises::ExerciseReport,
    explored::Explored,
    pgn::pgn_as_read,
    players::{profiles_text, ranking_text},
    report::{Detail, ReferenceName, Report, tenths},
    review::{Findings, MOST_IN_A_TREE, Review},
    show::Story,
    table::{Align, aligned},
    terminal::{Paint, counted, grouped, note, warn},
};
use crate::{
    error::{Error, Result},
    text::{is_command, plain},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Json,
    Csv,
    Pgn,
    // Only for `exercises`.
    Html,
}

/// One line. JSON allows some characters that a terminal would obey, so those are escaped too.
pub(crate) fn json_line(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).unwrap_or_default() + "\n";
    if text.is_ascii() && !text.contains('\x7f') {
        return text;
    }
    text.chars()
        .map(|c| if c != '\n' && is_command(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() })
        .collect()
}

/// A cell that a spreadsheet would take for a formula gets an apostrophe.
pub(crate) fn csv_line<S: AsRef<str>>(cells: impl IntoIterator<Item = S>) -> String {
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

/// Records as CSV, with a column for each plain value. Nested names are joined by dots, and lists left out.
pub(crate) fn csv_records<T: Serialize>(records: &[T]) -> impl Iterator<Item = String> {
    /// Columns go by name, but these came after the first release, and must not move the others.
    const ADDED: [&str; 7] = [
        "filtered",
        "middlegame_tension",
        "rated_games",
        "rated_score",
        "expected_score",
        "needs_upgrade",
        "set_aside",
    ];
    const ADDED_LATER: [&str; 2] = ["corrected", "removed_earlier"];
    fn flatten(name: String, value: serde_json::Value, cells: &mut Vec<(String, String)>) {
        use serde_json::Value;
        match value {
            Value::Object(fields) => fields.into_iter().for_each(|(field, value)| {
                flatten(if name.is_empty() { field } else { format!("{name}.{field}") }, value, cells)
            }),
            Value::Array(_) => {}
            Value::Null => cells.push((name, String::new())),
            Value::String(text) => cells.push((name, text)),
            other => cells.push((name, other.to_string())),
        }
    }
    records.iter().enumerate().map(|(place, record)| {
        let mut cells = Vec::new();
        flatten(String::new(), serde_json::to_value(record).unwrap_or_default(), &mut cells);
        cells.sort_by_key(|(name, _)| {
            [&ADDED_LATER[..], &ADDED].map(|list| list.iter().any(|added| name.ends_with(added)))
        });
        let heading = if place == 0 { csv_line(cells.iter().map(|cell| &cell.0)) } else { String::new() };
        heading + &csv_line(cells.iter().map(|cell| &cell.1))
    })
}

/// Writes games in one format, a block at a time.
pub(crate) struct Printer<W> {
    out: W,
    format: Format,
    detail: Detail,
    paint: Paint,
    table: table::GameTable,
    pub games: u64,
}

impl<W: Write> Printer<W> {
    pub fn new(out: W, format: Format, detail: Detail, paint: Paint) -> Printer<W> {
        Printer { out, format, detail, paint, table: table::GameTable::default(), games: 0 }
    }

    /// Makes the text of one game. `None` for a table of hits, whose rows depend on each other.
    pub fn renderer(&self) -> Option<impl Fn(&Report) -> String + Sync + use<W>> {
        let Printer { format, detail, paint, .. } = *self;
        let text = move |report: &Report| match format {
            Format::Json => json_line(&report.json(detail)),
            Format::Csv => csv_line(report.csv_cells()),
            Format::Pgn => report.pgn(),
            Format::Table | Format::Html => show::describe(report, detail, paint),
        };
        ((format, detail) != (Format::Table, Detail::Hit)).then_some(text)
    }

    /// `texts` are those of so many games.
    fn write(&mut self, games: usize, texts: &[String]) -> Result<()> {
        let is_first_of_a_csv = self.games == 0 && self.format == Format::Csv;
        let header = if is_first_of_a_csv { csv_line(Report::CSV_COLUMNS) } else { String::new() };
        self.games += games as u64;
        self.out.write_all(header.as_bytes()).map_err(Error::Output)?;
        self.out.write_all(texts.concat().as_bytes()).and_then(|()| self.out.flush()).map_err(Error::Output)
    }

    /// In a table, heads the games that follow with the reference that they are like.
    pub fn begin_group(&mut self, reference: &ReferenceName) -> Result<()> {
        if self.format != Format::Table {
            return Ok(());
        }
        self.table = table::GameTable::default();
        let gap = if self.games > 0 { "\n" } else { "" };
        writeln!(self.out, "{gap}{}", self.paint.bold(&plain(&format!("Like {reference}")))).map_err(Error::Output)
    }

    /// Gives the number of games. A CSV with none still gets its header.
    pub fn finish(mut self) -> Result<u64> {
        if self.games == 0 {
            self.write(0, &[])?;
        }
        Ok(self.games)
    }

    pub fn print(&mut self, reports: &[Report]) -> Result<()> {
        if reports.is_empty() {
            return Ok(());
        }
        let texts = match self.renderer() {
            Some(text) => reports.par_iter().map(&text).collect(),
            None => self.table.lines(reports, self.paint),
        };
        self.write(reports.len(), &texts)
    }

    /// Prints what the renderer made of some games.
    pub fn print_rendered(&mut self, texts: &[String]) -> Result<()> {
        self.write(texts.len(), texts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_and_terminal_commands_stay_text() {
        assert_eq!(
            csv_line(["=1+1", " @x", "-3", "-3+A1", "a,\"b\"", "\x1b[2J"]),
            "'=1+1,' @x,-3,'-3+A1,\"a,\"\"b\"\"\",\u{fffd}[2J\n"
        );
        assert_eq!(json_line(&"\u{9b}2J\x1b é"), "\"\\u009b2J\\u001b é\"\n");
    }
}
