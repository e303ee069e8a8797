//! A sheet to print: one file of HTML with the diagrams, and the answers on a page of their own.

use super::Exercise;
use crate::{
    results::{
        board::{PIECES, VIEW_BOX, board_shapes},
        report::side_name,
    },
    text::plain,
};

const STYLE: &str = include_str!("sheet.css");

fn escaped(text: &str) -> String {
    plain(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Seen from the solver's side.
fn diagram(exercise: &Exercise) -> String {
    let shapes = board_shapes(&exercise.fen, exercise.side, &[]);
    format!(r#"<svg viewBox="{VIEW_BOX}" role="img" aria-label="{}">{shapes}</svg>"#, escaped(&exercise.fen))
}

fn question(number: usize, exercise: &Exercise) -> String {
    format!(
        "<figure><figcaption><b>{number}</b> <i class=\"{}\"></i> {}</figcaption>{}<p>{}</p></figure>\n",
        side_name(exercise.side),
        exercise.task,
        diagram(exercise),
        escaped(&exercise.source),
    )
}

fn answer(exercise: &Exercise) -> String {
    let [san, themes, text] = [&exercise.san, &exercise.themes, &exercise.text].map(|text| escaped(text));
    format!("<li><b>{san}</b> <small>{themes}</small><p>{text}</p></li>\n")
}

/// Exercises as a sheet to print.
pub fn exercises_html(exercises: &[Exercise]) -> String {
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
