//! `pgnlike enrich`: engine measurements for stored games, saved as they come.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use rayon::prelude::*;
use serde::Serialize;

use super::{
    Status,
    args::{Common, EngineArgs, EnrichArgs},
    maintain::writers,
    progress,
};
use crate::{
    engine::{
        self, Settings,
        journal::{self, Journal},
    },
    error::{Error, Result},
    game::{Limit, Measurement, MovesId},
    ingest::store_measurements,
    interrupt,
    output::{grouped, note, warn},
    search::{Query, Search},
    store::{Address, Column, Store, Writer},
};

/// `docs/sharpness.md` has the table that this was chosen from.
const DEFAULT_DEPTH: u32 = 8;
/// One line of a few positions is cheap, and a verdict needs more depth than a gap does.
const VERDICT_DEPTH: u32 = 14;
const SAVE_EVERY: Duration = Duration::from_secs(10);
/// Measurements are applied this many at a time.
const APPLIED_AT_ONCE: usize = 20_000;

impl EngineArgs {
    pub fn is_wanted(&self) -> bool {
        self.engine
            || self.engine_path.is_some()
            || self.depth.is_some()
            || self.nodes.is_some()
            || self.sacrifices_only
    }

    pub fn settings(&self) -> Result<Settings> {
        let named = self
            .engine_path
            .clone()
            .or(std::env::var_os("PGNLIKE_ENGINE").filter(|path| !path.is_empty()).map(PathBuf::from));
        let depth = self.depth.unwrap_or(if self.sacrifices_only { VERDICT_DEPTH } else { DEFAULT_DEPTH });
        let limit = self.nodes.map_or(Limit::Depth(depth), Limit::Nodes);
        // Some positions take twenty times the usual nodes, and a busy core may search only 200,000 a second.
        let seconds = self.engine_timeout.map_or(10 + (limit.effort() / 10_000).min(1 << 20), u64::from);
        let settings = Settings {
            path: engine::find(named.as_deref())?,
            limit,
            whole_game: !self.sacrifices_only,
            patience: Duration::from_secs(seconds),
        };
        settings.probe().map(|()| settings)
    }
}

/// Counts of lines of play: games with the same moves share a measurement.
#[derive(Default, Serialize)]
pub(super) struct Tally {
    matched: u64,
    measured: u64,
    already_measured: u64,
    pub failed: u64,
}

impl Tally {
    pub fn text(&self) -> String {
        let [matched, measured, already, failed] =
            [self.matched, self.measured, self.already_measured, self.failed].map(grouped);
        format!("{matched} games matched: {measured} measured, {already} needed nothing, {failed} failed\n")
    }
}

/// `games` are in order of id. `save` gets the new measurements every few seconds, and at the end.
fn measure(
    store: &Store,
    mut games: Vec<(MovesId, Address)>,
    settings: &Settings,
    is_done: impl Fn(MovesId) -> bool + Sync,
    mut save: impl FnMut(Vec<(MovesId, Measurement)>) -> Result<()>,
) -> Result<Tally> {
    games.dedup_by_key(|(id, _)| *id);
    let matched = games.len() as u64;
    let is_needed = |&(id, address): &(MovesId, Address)| -> Result<bool> {
        let segment = store.segment(address);
        let (is_measured, has_sacrifices) = (
            segment.column(Column::Sharpness)?.get(address.doc) & 1 == 1,
            segment.column(Column::SacrificeKinds)?.get(address.doc) != 0,
        );
        let is_enough = || {
            Ok::<_, Error>(
                store.game(address)?.extras().measurement.as_ref().is_some_and(|own| settings.is_met_by(own)),
            )
        };
        Ok(!is_done(id)
            && if settings.whole_game { !is_measured || !is_enough()? } else { has_sacrifices && !is_enough()? })
    };
    let needed: Vec<_> = games
        .into_par_iter()
        .filter_map(|game| is_needed(&game).map(|needed| needed.then_some(game)).transpose())
        .collect::<Result<_>>()?;
    let mut tally = Tally { matched, already_measured: matched - needed.len() as u64, ..Tally::default() };
    let (bar, mut unsaved, mut saved_at, mut damage) =
        (progress(Some(needed.len() as u64), false), Vec::new(), Instant::now(), Ok(()));
    let games =
        needed.into_iter().map_while(|(_, address)| store.game(address).map_err(|error| damage = Err(error)).ok());
    settings.measure_all(games.map(|game| ((game.line.id(), game.players()), settings.job(&game))), |done| {
        match done {
            Some(((id, _), Ok(measurement))) => {
                unsaved.push((id, measurement));
                tally.measured += 1;
            }
            Some(((id, players), Err(cause))) => {
                bar.suspend(|| {
                    warn(&format!("{} ({players}): left unmeasured: {cause}", crate::game::GameId::from(id)))
                });
                tally.failed += 1;
            }
            None => {}
        }
        bar.set_position(tally.measured + tally.failed);
        if !unsaved.is_empty() && saved_at.elapsed() >= SAVE_EVERY {
            saved_at = Instant::now();
            save(std::mem::take(&mut unsaved))?;
        }
        Ok(())
    })?;
    save(unsaved).and(damage).map(|()| tally)
}

pub(super) fn measure_into(
    writer: &mut Writer,
    store: &Store,
    games: Vec<(MovesId, Address)>,
    settings: &Settings,
) -> Result<Tally> {
    measure(store, games, settings, |_| false, |measurements| store_measurements(writer, measurements).map(drop))
}

fn store_in_all(writers: &mut [Writer], measurements: &[(MovesId, Measurement)]) -> Result<u64> {
    writers.iter_mut().map(|writer| store_measurements(writer, measurements.to_vec())).sum()
}

fn apply(common: &Common, files: &[PathBuf]) -> Result<Status> {
    let (mut writers, mut read, mut changed) = (writers(common)?, 0, 0);
    for file in files {
        let mut measurements = journal::read(file)?.peekable();
        while measurements.peek().is_some() {
            let batch: Vec<_> = measurements.by_ref().take(APPLIED_AT_ONCE).collect::<Result<_>>()?;
            read += batch.len() as u64;
            changed += store_in_all(&mut writers, &batch)?;
        }
    }
    let record = BTreeMap::from([("read", read), ("applied", changed)]);
    common
        .print_records(&[record], || {
            format!("{} measurements read: {} games gained one\n", grouped(read), grouped(changed))
        })
        .map(|()| Status::Done)
}

pub(super) fn run(common: &Common, args: EnrichArgs) -> Result<Status> {
    if !args.apply.is_empty() {
        return apply(common, &args.apply);
    }
    let out =
        args.out.or(args.shard.map(|shard| format!("measurements-{}-of-{}.jsonl", shard.number, shard.of).into()));
    let mut writers = if out.is_none() { writers(common)? } else { Vec::new() };
    let (store, settings) = (common.store()?, args.engine.settings()?);
    let search = Search::new(&store, Query { words: args.words, filters: args.filters, ..Query::default() }, &[])?;
    search.reading.iter().for_each(|flags| note(&format!("read as: {flags}")));
    search.notes.iter().for_each(|message| warn(message));
    let mut games = search.prepare()?.all()?;
    games.retain(|(id, _)| args.shard.is_none_or(|shard| shard.measures(*id)));
    interrupt::listen();
    let to_file = |path: &Path, games| {
        let (mut journal, done) = Journal::open(path, &settings)?;
        note(&format!("the measurements go to {0}; store them with `pgnlike enrich --apply {0}`", path.display()));
        measure(&store, games, &settings, |id| done.contains(&id), |measurements| journal.append(&measurements))
    };
    let tally = match &out {
        Some(path) => to_file(path, games)?,
        None => measure(
            &store,
            games,
            &settings,
            |_| false,
            |measurements| store_in_all(&mut writers, &measurements).map(drop),
        )?,
    };
    common.print_records(&[&tally], || tally.text())?;
    Ok(if tally.matched == 0 && args.shard.is_none() {
        Status::NothingFound
    } else {
        Status::of_job(tally.failed == 0)
    })
}
