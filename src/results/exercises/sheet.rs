//! A sheet to print: one file of HTML with the diagrams, and the answers on a page of their own.

use std::fmt::Write;

use shakmaty::{Board, Color, File, Rank, Square};

use super::ExerciseReport;
use crate::text::plain;

const STYLE: &str = include_str!("sheet.css");
const PIECES: &str = include_str!("pieces.svg");
/// The side of a square, in the units of `pieces.svg`.
const SQUARE: u32 = 100;

fn escaped(text: &str) -> String {
    plain(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Seen from the solver's side.
fn diagram(exercise: &ExerciseReport) -> String {
    let board: Board =
        exercise.fen.split(' ').next().and_then(|pieces| pieces.parse().ok()).unwrap_or_else(Board::empty);
    let left = |file: File| SQUARE * exercise.solver.fold_wb(file, file.flip_horizontal()).to_u32();
    let top = |rank: Rank| SQUARE * exercise.solver.fold_wb(rank.flip_vertical(), rank).to_u32();
    let mut svg = format!(
        r##"<svg viewBox="-44 -6 850 856" role="img" aria-label="{}"><use href="#squares"/>"##,
        escaped(&exercise.fen)
    );
    for file in File::ALL {
        _ = write!(svg, r#"<text x="{}" y="842">{file}</text>"#, left(file) + SQUARE / 2);
    }
    for rank in Rank::ALL {
        _ = write!(svg, r#"<text x="-24" y="{}">{rank}</text>"#, top(rank) + 62);
    }
    for (square, piece) in Square::ALL.into_iter().filter_map(|square| Some((square, board.piece_at(square)?))) {
        let colour = if piece.color == Color::White { "white" } else { "black" };
        let (x, y) = (left(square.file()), top(square.rank()));
        _ = write!(svg, r##"<use href="#{}" class="{colour}" x="{x}" y="{y}"/>"##, piece.role.char());
    }
    svg + "</svg>"
}

fn question(number: usize, exercise: &ExerciseReport) -> String {
    format!(
        "<figure><figcaption><b>{number}</b> <i class=\"{}\"></i> {}</figcaption>{}<p>{}</p></figure>\n",
        exercise.side,
        exercise.task,
        diagram(exercise),
        escaped(&exercise.source),
    )
}

fn answer(exercise: &ExerciseReport) -> String {
    let [san, themes, text] = [&exercise.san, &exercise.themes, &exercise.text].map(|text| escaped(text));
    format!("<li><b>{san}</b> <small>{themes}</small><p>{text}</p></li>\n")
}

pub(crate) fn sheet(exercises: &[ExerciseReport]) -> String {
    let questions: String = (1..).zip(exercises).map(|(number, exercise)| question(number, exercise)).collect();
    let answers: String = exercises.iter().map(answer).collect();
    let body = match exercises {
        [] => "<p>These games have no position in which just one move wins.</p>\n".into(),
        _ => format!("<main>\n{questions}</main>\n<section>\n<h2>Answers</h2>\n<ol>\n{answers}</ol>\n</section>\n"),
    };
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
        <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
        <title>Exercises</title>\n<style>\n{STYLE}</style>\n{PIECES}<h1>Exercises</h1>\n{body}</html>\n"
    )
}
