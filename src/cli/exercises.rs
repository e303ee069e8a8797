//! `pgnlike exercises`

use super::{
    args::{Common, ExercisesArgs},
    flags::Flags,
    query::open_or_read,
    terminal::{ProgressDisplay, Status, tell_reading},
};
use crate::{
    Examiner, ExerciseHarvest, ExerciseSource, MOST_CHAPTERS, Result, exercises_csv, exercises_html, exercises_pgn,
    json_line,
    render::{Format, exercises_text, note},
    text::counted,
};

fn tell_yield(harvest: &ExerciseHarvest, setting: ExerciseSource) {
    let games = counted(harvest.games, "game");
    match harvest.exercises.len() {
        _ if harvest.games == 0 => note("no games found"),
        0 if matches!(setting, ExerciseSource::Mistakes { .. }) => note(&format!("no such mistakes in {games}")),
        0 => note(&format!("no exercises in {games}; one needs a tactic or sacrifice that is the only move to win")),
        found => note(&format!("{} from {games}", counted(found, "exercise"))),
    }
    if harvest.is_given_up {
        note("no more games were looked through; a higher --limit goes further, and 0 through all");
    }
}

pub(super) fn run(common: &Common, args: ExercisesArgs) -> Result<Status> {
    let ExercisesArgs { query: Flags(mut query), count, from, moments, mistakes, habit, engine } = args;
    let settings = engine.settings()?;
    let (index, is_whole) = open_or_read(common, &query, &from)?;
    if count {
        query.limit.get_or_insert(0);
    }
    let harvests = index.answer(&query, |answer| {
        tell_reading(answer.reading.as_deref(), &answer.notes);
        let progress = ProgressDisplay::new();
        let setting = match mistakes || habit.is_some() {
            true => ExerciseSource::Mistakes { index: &index, examiner: Examiner::Keeping(&progress), habit },
            false => ExerciseSource::Wins { moments },
        };
        let harvest = answer.exercises(setting, settings.as_ref(), &progress)?;
        progress.clear();
        if count {
            common.output.print(&format!("{}\n", harvest.exercises.len()))?;
        } else if common.format == Format::Table || harvest.is_given_up || harvest.exercises.is_empty() {
            tell_yield(&harvest, setting);
        }
        Ok(harvest.exercises)
    })?;
    let found: Vec<_> = harvests.into_iter().flatten().collect();
    if !count && common.format == Format::Pgn && found.len() > MOST_CHAPTERS {
        note(&format!(
            "a Lichess study holds {MOST_CHAPTERS} chapters; --limit and --offset give the parts for several"
        ));
    }
    if !count {
        common.output.print(&match common.format {
            Format::Table => exercises_text(&found, common.output.paint()),
            Format::Json => found.iter().map(json_line).collect(),
            Format::Csv => exercises_csv(&found),
            Format::Pgn => exercises_pgn(&found),
            Format::Html => exercises_html(&found),
        })?;
    }
    Ok(if is_whole { Status::found(!found.is_empty()) } else { Status::Trouble })
}
