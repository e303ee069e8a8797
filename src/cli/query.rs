//! `pgnlike query`, `show` and `players`

use std::{mem::ManuallyDrop, path::PathBuf};

use super::{
    args::Common,
    input::{SHOWN, conclude},
    terminal::{ProgressDisplay, Status, tell_reading},
};
use crate::{
    Deadline, Detail, Error, Index, Note, PlayersAnswer, PlayersQuery, Query, Report, Reporter, Result, Source,
    chess::GameId,
    render::{Format, measures, note, profiles_text, ranking_text, warn},
    shielded,
};

/// With whether every file could be read to its end.
pub(super) fn index_in_memory(paths: &[PathBuf]) -> Result<(Index, bool)> {
    let progress = ProgressDisplay::new();
    let mut reporter = Reporter::new(&progress, SHOWN);
    let index = Index::in_memory(&Source::expand(paths), &mut reporter)?;
    Ok((index, progress.suspend(|| conclude(reporter, None))?))
}

/// Gives how many games were found.
fn print_counts(common: &Common, index: &Index, query: &Query) -> Result<u64> {
    let counts = index.answer(query, |answer| {
        tell_reading(answer.reading.as_deref(), &answer.notes);
        let games = answer.count()?;
        if answer.is_capped()? {
            note(&Note::OnlyClosest(games).to_string());
        }
        common.output.print(&format!("{games}\n")).map(|()| games)
    })?;
    Ok(counts.into_iter().sum())
}

/// Gives how many games were found.
fn print_hits(common: &Common, index: &Index, query: &Query) -> Result<u64> {
    let format = common.format;
    let mut printer = common.output.printer(format, Detail::Hit);
    let mut wants_legend = common.output.is_terminal();
    let mut is_cut_short = false;
    index.answer(query, |answer| {
        wants_legend |= answer.is_about_sharpness;
        if let Some(reference) = &answer.reference {
            printer.begin_group(reference)?;
        }
        tell_reading(answer.reading.as_deref(), &answer.notes);
        let before = printer.games;
        match printer.renderer() {
            Some(text) => {
                is_cut_short |= answer.export_as(|report| text(&report), |texts| printer.print_rendered(&texts))?
            }
            None => answer.reports(|reports| printer.print(&reports))?,
        }
        if printer.games == before && format == Format::Table {
            note("no games found");
        }
        Ok(())
    })?;
    if is_cut_short {
        note("more games were found than the default limit lets through; --limit 0 gives them all");
    }
    if wants_legend && format == Format::Table && printer.games > 0 {
        measures::legend().for_each(note);
    }
    printer.finish()
}

/// The index, or one of the files that `--from` names, with whether each could be read to its end.
pub(super) fn open_or_read(common: &Common, query: &Query, from: &[PathBuf]) -> Result<(Index, bool)> {
    let piped_references = query.like.iter().filter(|like| *like == "-").count();
    let piped_sources = from.iter().filter(|path| path.as_os_str() == "-").count();
    if piped_references + piped_sources > 1 {
        return Err(Error::query("standard input can be read only once; put one of the two in a file"));
    }
    if from.is_empty() { Ok((common.open()?, true)) } else { index_in_memory(from) }
}

pub(super) fn query(common: &Common, query: Query, count: bool, from: &[PathBuf], set_aside: bool) -> Result<Status> {
    let (index, is_whole) = open_or_read(common, &query, from)?;
    let index = if set_aside { index.of_hidden_copies()? } else { index };
    // The process is about to end, which unmaps the files faster than one by one.
    let index = ManuallyDrop::new(index);
    let found = if count { print_counts(common, &index, &query)? } else { print_hits(common, &index, &query)? };
    Ok(if is_whole { Status::found(found > 0) } else { Status::Trouble })
}

/// The games that an id can mean.
fn games_to_show(index: &Index, id: GameId) -> Result<Vec<Report>> {
    if let [shown, others @ ..] = &index.versions(id)?[..] {
        let others = others.iter().map(GameId::to_string).collect::<Vec<_>>().join(", ");
        note(&format!("copies of this game differ in their moves: searches show {shown}, and not {others}"));
    }
    index.show(id, |reports| {
        if reports.len() > 1 {
            warn(&format!("{} games have these moves; each is shown with its own id", reports.len()));
        }
        Ok(reports)
    })
}

pub(super) fn show(common: &Common, ids: &[GameId], no_annotations: bool, copies: bool) -> Result<Status> {
    let index = common.open()?;
    let games = |&id: &GameId| if copies { index.copies(id) } else { games_to_show(&index, id) };
    let mut games: Vec<_> = ids.iter().map(games).collect::<Result<_>>()?;
    if no_annotations {
        games.iter_mut().flatten().for_each(|report| report.game.drop_annotations());
    }
    let mut printer = common.output.printer(common.format, Detail::Whole);
    shielded(&common.index, || printer.print(&games.into_iter().flatten().collect::<Vec<_>>()))?;
    Ok(Status::Done)
}

/// Of each kind of topic, in the table.
const PROFILE_ROWS: usize = 6;

pub(super) fn players(common: &Common, query: &PlayersQuery, from: &[PathBuf]) -> Result<Status> {
    let (index, is_whole) = open_or_read(common, &Query::new(), from)?;
    let status = print_players(common, &index, query)?;
    Ok(if is_whole { status } else { Status::Trouble })
}

fn print_players(common: &Common, index: &Index, query: &PlayersQuery) -> Result<Status> {
    let mut notes = Vec::new();
    let answer = index.players(query, Deadline::default(), &mut notes)?;
    notes.iter().for_each(|note| warn(&note.to_string()));
    let paint = common.output.paint();
    match answer {
        PlayersAnswer::Profiles(profiles) => {
            common.output.print_records(common.format, &profiles, || {
                profiles_text(&profiles, query.limit_or(PROFILE_ROWS), paint)
            })?;
            let has_games = profiles.iter().any(|profile| profile.figures.games > 0);
            Ok(Status::found(profiles.len() == query.names.len() && has_games))
        }
        PlayersAnswer::Ranking(ranking) => {
            let standings = &ranking.standings;
            let who = if standings.is_empty() { "no players" } else { "players" };
            note(&format!("{who} with {} games or more (--min-games)", ranking.floor));
            let is_export = matches!(common.format, Format::Json | Format::Csv);
            if is_export
                && query.limit.is_none()
                && query.offset.unwrap_or(0).saturating_add(standings.len()) < ranking.total
            {
                note(&format!("these are {} of {} players; --limit 0 gives them all", standings.len(), ranking.total));
            }
            match common.format {
                Format::Json | Format::Csv => common.output.print_records(common.format, standings, String::new)?,
                Format::Table | Format::Pgn | Format::Html => {
                    ranking_text(&ranking, paint).try_for_each(|text| common.output.print(&text))?
                }
            }
            Ok(Status::found(!standings.is_empty()))
        }
    }
}
