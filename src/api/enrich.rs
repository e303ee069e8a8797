//! Engine measurements for stored games, saved as they come.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use rayon::prelude::*;
use serde::Serialize;

use super::{
    Query,
    answer::{Answer, answer},
    maintain::lock_all,
    shield::shielded,
};
use crate::{
    derived::SacrificeKinds,
    engine::{
        EngineSettings,
        journal::{self, Journal},
    },
    error::Result,
    game::{GameId, Measurement, MovesId},
    index::{
        ingest::{self, source_ids},
        source::Source,
        store::{Address, Shard, Store, WriteLock, column},
    },
    results::{CsvRecord, names},
    watcher::{Watcher, Work},
};

pub(super) const SAVE_EVERY: Duration = Duration::from_secs(10);
/// The measurements of a file are stored this many at a time.
const APPLIED_AT_ONCE: usize = 20_000;

/// Which games to measure.
pub enum ChosenGames<'a> {
    /// Those that came from these files.
    FromSources(&'a [Source]),
    /// Those that a query finds, or a share of them.
    Found {
        /// Its limit does not count.
        query: &'a Query,
        /// Only this share of them.
        share: Option<Shard>,
        /// Is told how the query was taken.
        heard: &'a dyn Fn(&Answer),
    },
}

/// Counts of lines of play: games with the same moves share a measurement.
///
/// Stability: this type is the JSON of `enrich`.
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct EnrichTally {
    /// All that were chosen.
    pub matched: u64,
    /// Those that this run measured.
    pub measured: u64,
    /// Those that needed nothing.
    pub already_measured: u64,
    /// Those on which the engine failed.
    pub failed: u64,
}

/// What came of storing measurements.
///
/// Stability: this type is the JSON of `enrich --apply`.
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct Applied {
    /// The games that gained a measurement or a better one.
    pub applied: u64,
    /// The measurements in the files.
    pub read: u64,
}

impl ChosenGames<'_> {
    /// In order of id.
    pub(super) fn all_games(&self, store: &Store) -> Result<Vec<(MovesId, Address)>> {
        Ok(match self {
            ChosenGames::FromSources(sources) => store.games_from(&source_ids(&store.folders, sources))?,
            ChosenGames::Found { query, share, heard } => {
                let found = answer(store, query, |answer| {
                    heard(&answer);
                    answer.games()
                });
                found?.into_iter().flatten().filter(|(id, _)| share.is_none_or(|share| share.measures(*id))).collect()
            }
        })
    }

    /// One game for each line of play.
    fn games(&self, store: &Store) -> Result<Vec<(MovesId, Address)>> {
        let mut games = self.all_games(store)?;
        games.dedup_by_key(|(id, _)| *id);
        Ok(games)
    }
}

/// The columns settle most games without a look at their records.
fn needs_measuring(store: &Store, address: Address, settings: &EngineSettings) -> Result<bool> {
    let segment = store.segment(address);
    if settings.whole_game && !segment.column(column::SHARPNESS)?.get(address.doc).is_measured {
        return Ok(true);
    }
    if !settings.whole_game && segment.column(column::SACRIFICE_KINDS)?.get(address.doc) == SacrificeKinds::NONE {
        return Ok(false);
    }
    Ok(!store.stored_game(address)?.extras().measurement.as_ref().is_some_and(|own| settings.is_met_by(own)))
}

/// `save` gets the new measurements every few seconds, and at the end.
fn run_engine(
    store: &Store,
    games: Vec<(MovesId, Address)>,
    settings: &EngineSettings,
    is_done: impl Fn(MovesId) -> bool + Sync,
    mut save: impl FnMut(&[(MovesId, Measurement)]) -> Result<()>,
    watcher: &dyn Watcher,
) -> Result<EnrichTally> {
    let matched = games.len() as u64;
    let if_needed = |(id, address)| Ok((!is_done(id) && needs_measuring(store, address, settings)?).then_some(address));
    let needed: Vec<_> = games.into_par_iter().map(if_needed).filter_map(Result::transpose).collect::<Result<_>>()?;
    let mut tally = EnrichTally { matched, already_measured: matched - needed.len() as u64, ..EnrichTally::default() };
    watcher.begin(Work::Games(needed.len() as u64));

    let mut reading = Ok(());
    let games = needed.into_iter().map_while(|address| store.game(address).map_err(|error| reading = Err(error)).ok());
    let jobs = games.map(|game| ((game.line.id(), game.players()), settings.job(&game)));
    let mut unsaved = Vec::new();
    let mut saved_at = Instant::now();
    settings.measure_all(jobs, |done| {
        watcher.advance(done.is_some().into());
        match done {
            Some(((id, _), Ok(measurement))) => {
                unsaved.push((id, measurement));
                tally.measured += 1;
            }
            Some(((id, players), Err(cause))) => {
                watcher.warn(&format!("{} ({players}): left unmeasured: {cause}", GameId::from(id)));
                tally.failed += 1;
            }
            None => {}
        }
        if !unsaved.is_empty() && saved_at.elapsed() >= SAVE_EVERY {
            saved_at = Instant::now();
            save(&std::mem::take(&mut unsaved))?;
        }
        Ok(())
    })?;
    save(&unsaved).and(reading).map(|()| tally)
}

/// Gives the number of games that gained a measurement.
fn store_in_all(locks: &[WriteLock], measurements: &[(MovesId, Measurement)], watcher: &dyn Watcher) -> Result<u64> {
    locks.iter().map(|lock| ingest::store_measurements(&mut ingest::up_to_date(lock, watcher)?, measurements)).sum()
}

/// Measures games with an engine. The measurements go into the index, or with `out` into that file alone.
pub fn measure(
    roots: &[PathBuf],
    chosen: &ChosenGames,
    settings: &EngineSettings,
    out: Option<&Path>,
    watcher: &dyn Watcher,
) -> Result<EnrichTally> {
    shielded(roots, || match out {
        Some(path) => {
            ingest::migrate(roots, watcher)?;
            let store = Store::open(roots)?;
            let games = chosen.games(&store)?;
            let (mut journal, done) = Journal::open(path, settings)?;
            run_engine(&store, games, settings, |id| done.contains(&id), |new| journal.append(new), watcher)
        }
        None => {
            let locks = lock_all(roots, watcher)?;
            let store = Store::open(roots)?;
            let save = |new: &[_]| store_in_all(&locks, new, watcher).map(drop);
            run_engine(&store, chosen.games(&store)?, settings, |_| false, save, watcher)
        }
    })
}

/// Stores the measurements of files that `measure` wrote.
pub fn apply_measurements(roots: &[PathBuf], files: &[PathBuf], watcher: &dyn Watcher) -> Result<Applied> {
    shielded(roots, || {
        let locks = lock_all(roots, watcher)?;
        let mut counts = Applied::default();
        for file in files {
            let mut measurements = journal::read(file)?.peekable();
            while measurements.peek().is_some() {
                let batch: Vec<_> = measurements.by_ref().take(APPLIED_AT_ONCE).collect::<Result<_>>()?;
                counts.read += batch.len() as u64;
                counts.applied += store_in_all(&locks, &batch, watcher)?;
            }
        }
        Ok(counts)
    })
}

impl CsvRecord for EnrichTally {
    fn columns(&self) -> Vec<String> {
        names("already_measured failed matched measured")
    }
}

impl CsvRecord for Applied {
    fn columns(&self) -> Vec<String> {
        names("applied read")
    }
}
