//! Changes to an index on disk. Each takes the index's lock, and brings an old index up to date first.

use std::path::{Path, PathBuf};

use super::shield::shielded;
use crate::{
    error::{Error, Result},
    game::GameId,
    ingest::{self, IngestOptions, Removed, Reporter, Summary, source_id},
    source::Source,
    store::{self, Store, WriteLock},
    watcher::Watcher,
};

/// Brings every index up to date and locks it, so that none is left half done by another writer.
pub(super) fn lock_all(roots: &[PathBuf], watcher: &dyn Watcher) -> Result<Vec<WriteLock>> {
    ingest::migrate(roots, watcher)?;
    store::indexes_in(roots)?.iter().map(|folder| WriteLock::acquire(folder)).collect()
}

/// Makes the index if the folder is missing or empty.
pub(crate) fn add(
    folder: &Path,
    sources: &[Source],
    options: IngestOptions,
    reporter: &mut Reporter,
) -> Result<Summary> {
    shielded(&[folder.into()], || {
        let lock = WriteLock::create(folder, options.shard)?;
        ingest::ingest(&mut ingest::up_to_date(&lock, reporter.watcher)?, sources, options, reporter)
    })
}

/// Gives the number of games, all of them sound.
pub(crate) fn check(roots: &[PathBuf], watcher: &dyn Watcher) -> Result<u64> {
    shielded(roots, || {
        ingest::migrate(roots, watcher)?;
        Ok(store::check(roots)?.games())
    })
}

/// Gives the number of games. Shards are taken one at a time, since there may be more than can be open at once.
pub(crate) fn upgrade(roots: &[PathBuf], watcher: &dyn Watcher) -> Result<u64> {
    let upgrade_one = |folder: &PathBuf| shielded(std::slice::from_ref(folder), || ingest::rebuild(folder, watcher));
    store::indexes_in(roots)?.iter().map(upgrade_one).sum()
}

/// The same into another folder, for an index that cannot be written or is to stay as it is.
pub(crate) fn upgrade_into(root: &Path, out: &Path, watcher: &dyn Watcher) -> Result<u64> {
    shielded(&[root.into()], || ingest::rebuild_into(root, out, watcher))
}

pub(crate) fn merge(folder: &Path, inputs: &[PathBuf], watcher: &dyn Watcher) -> Result<Summary> {
    shielded(&[inputs, &[folder.into()]].concat(), || {
        ingest::migrate(inputs, watcher)?;
        let games = Store::open(inputs)?;
        store::check_games(inputs)?;
        let lock = WriteLock::create(folder, None)?;
        ingest::merge(&mut ingest::up_to_date(&lock, watcher)?, &games, watcher)
    })
}

/// Takes out the games with these ids, and those that came from these files alone.
pub(crate) fn remove(roots: &[PathBuf], ids: &[GameId], files: &[Source], watcher: &dyn Watcher) -> Result<Removed> {
    shielded(roots, || {
        let locks = lock_all(roots, watcher)?;
        let store = Store::open(roots)?;
        // Every id is looked up before anything goes, and each game in just the index that has it.
        let home = |address| store.segment(address).folder.as_path();
        let homes: Vec<_> = ids.iter().map(|&id| store.find_one(id).map(home)).collect::<Result<_>>()?;
        let sources: Vec<_> = files.iter().map(source_id).collect();
        if ids.is_empty() && store.games_from(&sources)?.is_empty() {
            return Err(Error::query(
                "no game in the index came from there; name the file by the path that it had when it was indexed",
            ));
        }
        let mut total = Removed::default();
        for lock in &locks {
            let own_ids: Vec<_> =
                ids.iter().zip(&homes).filter(|(_, home)| **home == lock.folder()).map(|(&id, _)| id).collect();
            let Removed { removed, kept } =
                ingest::remove(&mut ingest::up_to_date(lock, watcher)?, &own_ids, &sources)?;
            total.removed += removed;
            total.kept += kept;
        }
        Ok(total)
    })
}
