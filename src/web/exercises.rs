//! The routes `/api/v1/exercises` and `/api/v1/compare`.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};
use clap::ValueEnum;
use serde::Serialize;

use super::{
    advice::Remarks,
    api::{json, limited},
    line::{read_move, read_position},
    params::Params,
};
use crate::{
    Answer, Deadline, Error, Examiner, Exercise, ExerciseSource, Index, Result, Warnings, chess::Rivals, exercises_csv,
    exercises_html, exercises_pgn, render::Format,
};

const MOST_EXERCISES: usize = 100;
/// The sheet is one file, so its style is inline. It has no script, and loads nothing.
const SHEET_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Serialize)]
struct ExercisesResponse<'a> {
    exercises: &'a [Exercise],
    /// How many games were looked through.
    games: usize,
    /// How many of those there was no time to search for mistakes.
    unexamined: usize,
    reading: Option<&'a str>,
    #[serde(flatten)]
    remarks: Remarks,
}

pub(super) fn download(kind: &str, file: &str, text: String) -> Response {
    let disposition = format!("attachment; filename=\"{file}\"");
    ([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8")), (header::CONTENT_DISPOSITION, disposition)], text)
        .into_response()
}

fn respond(answer: &Answer, setting: ExerciseSource, format: Format) -> Result<Response> {
    let harvest = answer.exercises(setting, None, &Warnings::default())?;
    let found = &harvest.exercises;
    Ok(match format {
        Format::Json | Format::Table => json(&ExercisesResponse {
            exercises: found,
            games: harvest.games,
            unexamined: harvest.unexamined,
            reading: answer.reading.as_deref(),
            remarks: Remarks::of(&answer.notes),
        }),
        Format::Csv => download("text/csv", "exercises.csv", exercises_csv(found)),
        Format::Pgn => download("application/x-chess-pgn", "exercises.pgn", exercises_pgn(found)),
        Format::Html => {
            let headers =
                [(header::CONTENT_TYPE, "text/html; charset=utf-8"), (header::CONTENT_SECURITY_POLICY, SHEET_POLICY)];
            (headers, exercises_html(found)).into_response()
        }
    })
}

pub(super) fn route(index: &Index, mut params: Params, deadline: Deadline) -> Result<Response> {
    let named = params.take("format").pop().map_or(Some(Format::Json), |name| Format::from_str(&name, true).ok());
    let format = named.filter(|&it| it != Format::Table).ok_or(Error::query("`format` is json, pgn, html or csv"))?;
    // So that the address of a search serves as it is.
    params.take("facets");
    let habit = params.take("habit").pop().map(|name| name.parse()).transpose().map_err(Error::query)?;
    let setting = match params.take_switch("mistakes") || habit.is_some() {
        true => ExerciseSource::Mistakes { index, examiner: Examiner::within(deadline), habit },
        false => ExerciseSource::Wins { moments: params.take_switch("moments") },
    };
    let query = limited(index, params.query()?.deadline(deadline), MOST_EXERCISES)?;
    Ok(index.answer(&query, |answer| respond(&answer, setting, format))?.swap_remove(0))
}

/// Whether `move` does as well as `good` in the position `fen`.
pub(super) fn compare(mut params: Params) -> Result<Response> {
    let mut needed = |name: &str| params.take(name).pop().ok_or_else(|| Error::query(format!("give `{name}`")));
    let position = read_position(&needed("fen")?)?;
    let good = read_move(&needed("good")?, &position)?;
    let tried = read_move(&needed("move")?, &position)?;
    Ok(json(&serde_json::json!({ "does_as_well": Rivals::of(&position, good).does_as_well(tried) })))
}
