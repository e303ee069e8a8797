//! Aligned columns, and the table of games.

use rayon::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::Paint;
use crate::{
    Report, SacrificeKind,
    chess::Tag,
    text::{cut, plain},
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Right,
}

fn widths<'a>(rows: impl Iterator<Item = &'a Vec<String>>) -> Vec<usize> {
    rows.fold(Vec::new(), |mut widths, row| {
        widths.resize(widths.len().max(row.len()), 0);
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = (*width).max(plain(cell).width()));
        widths
    })
}

fn line(row: &[String], widths: &[usize], align: impl Fn(usize) -> Align) -> String {
    let pad = |(column, (cell, width)): (usize, (&String, &usize))| {
        let cell = plain(cell);
        let padding = " ".repeat(width.saturating_sub(cell.width()));
        if align(column) == Align::Left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
    };
    row.iter().zip(widths).enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned()
}

/// The first row is the heading.
pub(crate) fn aligned(rows: &[Vec<String>], align: impl Fn(usize) -> Align + Copy, paint: Paint) -> String {
    let widths = widths(rows.iter());
    let lines = rows.iter().map(|row| line(row, &widths, align)).enumerate();
    lines.map(|(index, line)| if index == 0 { paint.bold(&line) } else { line } + "\n").collect()
}

/// The widths come from the first block of games, so that later ones can stream.
#[derive(Default)]
pub(super) struct GameTable {
    widths: Vec<usize>,
}

struct TableColumn {
    heading: &'static str,
    align: Align,
}

const COLUMNS: [TableColumn; 12] = [
    TableColumn { heading: "id", align: Align::Left },
    TableColumn { heading: "score", align: Align::Right },
    TableColumn { heading: "white", align: Align::Left },
    TableColumn { heading: "black", align: Align::Left },
    TableColumn { heading: "year", align: Align::Right },
    TableColumn { heading: "result", align: Align::Left },
    TableColumn { heading: "moves", align: Align::Right },
    TableColumn { heading: "opening", align: Align::Left },
    TableColumn { heading: "sharp", align: Align::Right },
    TableColumn { heading: "tension", align: Align::Right },
    TableColumn { heading: "middle", align: Align::Right },
    TableColumn { heading: "sacrifices", align: Align::Left },
];

fn cells(report: &Report) -> Vec<String> {
    let game = &report.game;
    let features = report.features();
    let sharpness = features.sharpness(game.extras());
    let mark = if sharpness.measured { "" } else { "~" };
    let has_pieces = features.sacrifices.iter().any(|sacrifice| sacrifice.kind != SacrificeKind::Pawn);
    let shown = features.sacrifices.iter().filter(|sacrifice| (sacrifice.kind != SacrificeKind::Pawn) == has_pieces);
    let sacrifices: Vec<_> = shown.map(|sacrifice| sacrifice.label(&features.replay)).collect();
    let more = if sacrifices.len() > 3 { format!(" +{}", sacrifices.len() - 3) } else { String::new() };
    vec![
        report.id.to_string(),
        report.score.map_or(String::new(), |score| format!("{score:.2}")),
        cut(report.tag(Tag::White), 22),
        cut(report.tag(Tag::Black), 22),
        game.tags.date().year().map_or("?".into(), |year| year.to_string()),
        game.tags.result().text().replace("1/2", "½"),
        format!("{}{}", features.replay.full_moves(), if game.truncated { "+" } else { "" }),
        features.opening.map_or(String::new(), |opening| cut(&format!("{} {}", opening.eco(), opening.family()), 24)),
        format!("{mark}{:.0}", sharpness.sharpness),
        format!("{mark}{:.0}", sharpness.tension),
        format!("{mark}{:.1}", sharpness.middlegame_tension),
        sacrifices[..sacrifices.len().min(3)].join(" ") + &more,
    ]
}

impl GameTable {
    pub fn lines(&mut self, reports: &[Report], paint: Paint) -> Vec<String> {
        let has_scores = reports.iter().any(|report| report.score.is_some());
        let shown = |column: &usize| has_scores || COLUMNS[*column].heading != "score";
        let columns: Vec<usize> = (0..COLUMNS.len()).filter(shown).collect();
        let pick = |mut cells: Vec<String>| {
            columns.iter().map(|&column| std::mem::take(&mut cells[column])).collect::<Vec<_>>()
        };
        let rows: Vec<_> = reports.par_iter().map(cells).map(pick).collect();
        let align = |column: usize| COLUMNS[columns[column]].align;
        let mut lines = Vec::new();
        if self.widths.is_empty() {
            let heading = pick(COLUMNS.map(|column| column.heading.to_owned()).into());
            self.widths = widths(rows.iter().chain([&heading]));
            lines.push(paint.bold(&line(&heading, &self.widths, align)) + "\n");
        }
        for (row, report) in rows.iter().zip(reports) {
            lines.push(line(row, &self.widths, align) + "\n");
            lines.extend(
                report.why().map(|why| format!("{:width$}{}\n", "", paint.dim(why), width = self.widths[0] + 2)),
            );
        }
        lines
    }
}
