//! Changes to an index on disk. Each takes the index's lock, and brings an old index up to date first.

use std::path::{Path, PathBuf};

use super::{aliases, shield::shielded};
use crate::{
    error::{Error, Result},
    fetch,
    fetch::FetchJournal,
    game::{GameId, Suffix},
    index::{
        ingest,
        ingest::{IngestOptions, Removed, Reporter, Summary},
        source::Source,
        store,
        store::{Owner, Store, WriteLock, Writer},
    },
    interrupt,
    watcher::Watcher,
};

/// Brings every index up to date and locks it, so that none is left half done by another writer.
pub(super) fn lock_all(roots: &[PathBuf], watcher: &dyn Watcher) -> Result<Vec<WriteLock>> {
    ingest::migrate(roots, watcher)?;
    store::indexes_in(roots)?.iter().map(|folder| WriteLock::acquire(folder)).collect()
}

/// Does some work on an index, and adds to its summary how many more games are set aside after it.
pub(super) fn counting_set_aside(
    mut writer: Writer,
    work: impl FnOnce(&mut Writer) -> Result<Summary>,
) -> Result<Summary> {
    let count = |writer: &Writer| writer.searchable().map(|store| store.lesser_versions().count() as u64);
    let before = count(&writer)?;
    let summary = work(&mut writer)?;
    Ok(Summary { set_aside: count(&writer)?.saturating_sub(before), ..summary })
}

/// Adds games to the index in a folder, and makes it first if the folder is missing or empty.
pub fn add(folder: &Path, sources: &[Source], options: IngestOptions, reporter: &mut Reporter) -> Result<Summary> {
    shielded(&[folder.into()], || {
        let lock = WriteLock::create(folder, options.shard)?;
        let writer = ingest::up_to_date(&lock, reporter.watcher)?;
        counting_set_aside(writer, |writer| ingest::ingest(writer, sources, options, reporter))
    })
}

/// Verifies the checksums and every game. Gives the number of games, all of them sound.
pub fn check(roots: &[PathBuf], watcher: &dyn Watcher) -> Result<u64> {
    shielded(roots, || {
        ingest::migrate(roots, watcher)?;
        Ok(store::check(roots)?.games())
    })
}

/// Derives indexes afresh from their stored games, and gives the number of those.
///
/// Shards are taken one at a time, since there may be more than can be open at once.
pub fn upgrade(roots: &[PathBuf], watcher: &dyn Watcher) -> Result<u64> {
    let upgrade_one = |folder: &PathBuf| shielded(std::slice::from_ref(folder), || ingest::rebuild(folder, watcher));
    store::indexes_in(roots)?.iter().map(upgrade_one).sum()
}

/// The same into another folder, for an index that cannot be written or is to stay as it is.
pub fn upgrade_into(root: &Path, out: &Path, watcher: &dyn Watcher) -> Result<u64> {
    shielded(&[root.into()], || ingest::rebuild_into(root, out, watcher))
}

/// Joins indexes into the one in `folder`, with their aliases and without duplicates.
pub fn merge(folder: &Path, inputs: &[PathBuf], watcher: &dyn Watcher) -> Result<Summary> {
    shielded(&[inputs, &[folder.into()]].concat(), || {
        ingest::migrate(inputs, watcher)?;
        let games = Store::open_as_stored(inputs)?;
        store::check_games(inputs)?;
        let lock = WriteLock::create(folder, None)?;
        aliases::merge(folder, &games)?;
        let writer = ingest::up_to_date(&lock, watcher)?;
        let summary = counting_set_aside(writer, |writer| ingest::merge(writer, &games, watcher))?;
        // A fetch must not claim games that a merge stopped short of.
        for input in games.folders.iter().filter(|_| !interrupt::requested()) {
            Owner::of(folder)?.absorb(Owner::of(input)?)?;
            FetchJournal::open(folder)?.absorb(FetchJournal::open(input)?)?;
        }
        Ok(summary)
    })
}

/// Takes out the games with these ids, and those that came from these files and folders alone.
pub fn remove(roots: &[PathBuf], ids: &[GameId], paths: &[PathBuf], watcher: &dyn Watcher) -> Result<Removed> {
    shielded(roots, || {
        let locks = lock_all(roots, watcher)?;
        let store = Store::open(roots)?;
        // Every id is looked up before anything goes. Each index that has the game has its own suffix for it.
        let mut homes = Vec::new();
        for &id in ids {
            for address in store.with_twins(store.find_one(id)?) {
                let suffix = Some(Suffix::of(&store.stored_game(address)?));
                homes.push((store.segment(address).folder.clone(), GameId { suffix, ..id }));
            }
        }
        drop(store);
        let mut total = Removed::default();
        for lock in &locks {
            let own_ids: Vec<_> = homes.iter().filter(|(home, _)| home == lock.folder()).map(|&(_, id)| id).collect();
            // First, so that a kill cannot leave a fetch that claims the games.
            for label in paths.iter().filter_map(|path| path.to_str()).filter(|name| fetch::is_label(name)) {
                total.knew_a_path |= fetch::forget(lock, label)?;
            }
            let counts = ingest::remove(&mut ingest::up_to_date(lock, watcher)?, &own_ids, paths)?;
            total.removed += counts.removed;
            total.kept += counts.kept;
            total.knew_a_path |= counts.knew_a_path;
        }
        if ids.is_empty() && !total.knew_a_path {
            return Err(Error::query(
                "no game in the index came from there; give a game's id, or the path of a file or folder that was indexed",
            ));
        }
        Ok(total)
    })
}
