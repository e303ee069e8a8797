//! `pgnlike check`, `upgrade`, `merge` and `remove`

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{
    args::Common,
    index::print_summary,
    terminal::{ProgressDisplay, Status, print_records},
};
use crate::{CsvRecord, Error, Result, chess::GameId, expand_wildcards, interrupt, text::grouped};

#[derive(Serialize)]
struct GameCount {
    games: u64,
}

impl CsvRecord for GameCount {
    fn columns(&self) -> Vec<String> {
        vec!["games".into()]
    }
}

fn print_games(common: &Common, games: u64, what: &str) -> Result<Status> {
    print_records(common.format, &[GameCount { games }], || format!("{} games {what}\n", grouped(games)))?;
    Ok(Status::Done)
}

pub(super) fn check(common: &Common) -> Result<Status> {
    let games = crate::check(&common.index, &ProgressDisplay::new())?;
    print_games(common, games, "checked, and no damage found")
}

pub(super) fn upgrade(common: &Common, out: Option<&Path>) -> Result<Status> {
    interrupt::listen();
    let games = match out {
        Some(out) => crate::upgrade_into(common.folder()?, out, &ProgressDisplay::new())?,
        None => crate::upgrade(&common.index, &ProgressDisplay::new())?,
    };
    print_games(common, games, "rebuilt")
}

pub(super) fn merge(common: &Common, inputs: &[PathBuf]) -> Result<Status> {
    interrupt::listen();
    let inputs: Vec<_> = inputs.iter().flat_map(|input| expand_wildcards(input)).collect();
    let summary = crate::merge(common.folder()?, &inputs, &ProgressDisplay::new())?;
    print_summary(common.format, summary)?;
    Ok(Status::of_job(true))
}

pub(super) fn remove(common: &Common, games: &[String], mut paths: Vec<PathBuf>) -> Result<Status> {
    let mut ids: Vec<GameId> = Vec::new();
    let mut bad_id = None;
    for game in games {
        match game.parse() {
            Ok(id) => ids.push(id),
            Err(cause) if !game.contains(['.', '/', '\\', '*']) && !Path::new(game).exists() && games.len() > 1 => {
                bad_id = Some(cause)
            }
            Err(_) => paths.push(game.into()),
        }
    }
    // Among other words, a mistyped id is likelier than a folder that is gone, and must not pass in silence.
    if let Some(cause) = bad_id {
        return Err(Error::query(format!("{cause}; name a folder with --source")));
    }
    let counts = crate::remove(&common.index, &ids, &paths, &ProgressDisplay::new())?;
    let staying = match counts.kept {
        0 => String::new(),
        kept => format!("; {} stay, since other files hold them too", grouped(kept)),
    };
    print_records(common.format, std::slice::from_ref(&counts), || {
        format!("{} games removed{staying}\n", grouped(counts.removed))
    })?;
    Ok(Status::Done)
}
