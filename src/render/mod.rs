//! Results as text for a terminal, and the printing of games in any format.

mod chart;
mod exercises;
mod explored;
pub(crate) mod measures;
mod motifs;
mod players;
mod review;
mod show;
mod table;
mod terminal;

use std::io::Write;

use rayon::prelude::*;

pub(crate) use self::{
    exercises::exercises_text,
    explored::explored_text,
    motifs::motifs_text,
    players::{profiles_text, ranking_text},
    review::review_text,
    table::{Align, aligned},
    terminal::{Paint, note, warn},
};
use crate::{Detail, Error, ReferenceName, Report, Result, csv_line, json_line, text::plain};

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
