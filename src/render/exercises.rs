//! Exercises as a table.

use super::{Align, Paint, aligned};
use crate::{Exercise, text::cut};

/// A row for each exercise, with its solution and its position under it.
pub(crate) fn exercises_text(exercises: &[Exercise], paint: Paint) -> String {
    let Some(indent) = exercises.iter().map(|exercise| exercise.id.len() + 2).max() else { return String::new() };
    let cells = |exercise: &Exercise| {
        let year = exercise.year().map_or("?".into(), |year| year.to_string());
        let Exercise { id, white, black, task, themes, .. } = exercise;
        vec![id.clone(), cut(white, 22), cut(black, 22), year, task.clone(), themes.clone()]
    };
    let heading = ["id", "white", "black", "year", "task", "themes"].map(String::from).to_vec();
    let rows: Vec<_> = std::iter::once(heading).chain(exercises.iter().map(cells)).collect();
    let details = |it: &Exercise| format!("{0:indent$}{1}\n{0:indent$}{2}\n", "", it.san, paint.dim(&it.fen));
    let below = std::iter::once(String::new()).chain(exercises.iter().map(details));
    aligned(&rows, |_| Align::Left, paint).lines().zip(below).map(|(row, below)| format!("{row}\n{below}")).collect()
}
