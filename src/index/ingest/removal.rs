//! Takes games out of an index. Nothing else does.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{
    batch::{self, RUN},
    catalog::{Catalog, Editions},
    maintain::store_measurements,
};
use crate::{
    copies,
    engine::journal,
    error::{Error, Result},
    game::{Game, GameId, Measurement, MovesId},
    index::store::{Address, Writer, write_atomically},
};

/// An engine's work is dear, so that on removed games is kept here, for when they are indexed again.
const SPARE_MEASUREMENTS: &str = "removed-measurements.jsonl";

/// Stability: this type is the JSON of `remove`.
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct Removed {
    /// The games that stay because another file holds them too.
    pub kept: u64,
    /// The games that were taken out.
    pub removed: u64,
    /// Whether the index knew any of the paths.
    #[serde(skip)]
    pub(crate) knew_a_path: bool,
}

pub(super) fn spare_measurements(folder: &Path) -> Result<Vec<(MovesId, Measurement)>> {
    let file = folder.join(SPARE_MEASUREMENTS);
    if file.exists() { journal::read(&file)?.collect() } else { Ok(Vec::new()) }
}

fn write_spare_measurements(folder: &Path, measurements: &[(MovesId, Measurement)]) -> Result<()> {
    let file = folder.join(SPARE_MEASUREMENTS);
    write_atomically(&file, journal::text(measurements).as_bytes()).map_err(Error::io(&file))
}

/// Keeps the best measurement of each line.
pub(super) fn add_spare_measurements(writer: &Writer, more: Vec<(MovesId, Measurement)>) -> Result<()> {
    let Some(folder) = writer.folder().filter(|_| !more.is_empty()) else { return Ok(()) };
    let mut best: FxHashMap<MovesId, Measurement> = FxHashMap::default();
    for (id, measurement) in spare_measurements(folder)?.into_iter().chain(more) {
        best.entry(id).and_modify(|known| *known = known.joined(&measurement)).or_insert(measurement);
    }
    write_spare_measurements(folder, &Vec::from_iter(best))
}

/// Gives their measurements back to the games that have returned.
pub(super) fn restore_measurements(writer: &mut Writer) -> Result<()> {
    let Some(folder) = writer.folder() else { return Ok(()) };
    let spare = spare_measurements(folder)?;
    if spare.is_empty() {
        return Ok(());
    }
    let stored = batch::stored_with(&writer.snapshot()?, spare.iter().map(|&(id, _)| id))?;
    let (returned, rest): (Vec<_>, Vec<_>) =
        spare.into_iter().partition(|(id, _)| stored.binary_search_by_key(id, |&(id, _)| id).is_ok());
    if returned.is_empty() {
        return Ok(());
    }
    store_measurements(writer, &returned)?;
    write_spare_measurements(folder, &rest)
}

/// What a removal does to one stored game.
enum RemovalEffect {
    Untouched,
    LosesCopies,
    Goes(Option<Measurement>),
}

impl RemovalEffect {
    fn of(game: Game, is_named: bool, doomed: &Editions) -> RemovalEffect {
        let measurement = game.extras().measurement.clone();
        let mut copies = game.into_copies();
        let before = copies.len();
        copies::discard(&mut copies, |copy| is_named || doomed.include(copy));
        match copies.len() {
            0 => RemovalEffect::Goes(measurement),
            left if left < before => RemovalEffect::LosesCopies,
            _ => RemovalEffect::Untouched,
        }
    }
}

/// Takes out the games with these ids, and every copy that came from these files and folders.
pub(crate) fn remove(writer: &mut Writer, ids: &[GameId], paths: &[PathBuf]) -> Result<Removed> {
    let store = writer.snapshot()?;
    let mut named: Vec<Address> = ids.iter().map(|&id| store.find_one(id)).collect::<Result<_>>()?;
    named.sort_unstable();
    named.dedup();

    // What is removed by id is noted before the commit, and files are forgotten after it. So after a kill in between,
    // the same command finds the same games.
    let mut catalog = Catalog::open(writer.folder());
    for &address in &named {
        store.game(address)?.into_copies().iter().for_each(|copy| catalog.removed_from(copy.source).insert(copy));
    }
    catalog.save()?;
    let mut doomed = Editions::default();
    let mut counts = Removed::default();
    paths.iter().for_each(|path| counts.knew_a_path |= catalog.forget(path, &mut doomed));

    let mut games = store.games_from(&doomed.sources())?;
    counts.knew_a_path |= !games.is_empty();
    for &address in &named {
        games.push((store.segment(address).ids()?(address.doc), address));
    }
    games.par_sort_unstable_by_key(|&(_, address)| address);
    games.dedup();
    let fate = |&(_, address): &(MovesId, Address)| {
        Ok(RemovalEffect::of(store.game(address)?, named.binary_search(&address).is_ok(), &doomed))
    };
    let fates: Vec<RemovalEffect> = games.par_iter().with_min_len(RUN).map(fate).collect::<Result<_>>()?;

    let mut moves = Vec::new();
    let mut measurements = Vec::new();
    for ((id, _), fate) in games.into_iter().zip(fates) {
        match fate {
            RemovalEffect::Untouched => continue,
            RemovalEffect::LosesCopies => counts.kept += 1,
            RemovalEffect::Goes(measurement) => {
                counts.removed += 1;
                measurements.extend(measurement.map(|measurement| (id, measurement)));
            }
        }
        moves.push(id);
    }
    add_spare_measurements(writer, measurements)?;
    writer.disown_notes();
    batch::revise(writer, store, &moves, &named, |copies| copies::discard(copies, |copy| doomed.include(copy)))?;
    catalog.save().map(|()| counts)
}
