//! Derives an index afresh from its stored games. That is also how an older index is brought up to date.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{batch, maintain::in_batches};
use crate::{
    error::{Error, Result},
    game::{Game, MovesId},
    interrupt,
    store::{self, StoredGames, WriteLock, Writer},
    watcher::{Watcher, Work},
};

/// Between two looks at an index that another process is upgrading.
const PAUSE: Duration = Duration::from_millis(100);

/// Gives the number of games. One commit swaps them in for all that the locked index held, so a run that is
/// stopped leaves it as it was.
fn derive_into(lock: &WriteLock, games: StoredGames, watcher: &dyn Watcher) -> Result<u64> {
    let mut writer = Writer::replacing(lock)?;
    watcher.begin(Work::Games(games.count()));
    // Once for each game, and twice for one that was made of several copies.
    let mut ids: Vec<MovesId> = Vec::new();
    let add = |batch: Vec<Game>| {
        ids.extend(batch.iter().flat_map(|game| std::iter::repeat_n(game.line.id(), game.copies().len().min(2))));
        writer.add(batch, &|count| watcher.advance(count as u64))
    };
    in_batches(games.addresses(), |address| games.game(address), add)?;
    if interrupt::requested() {
        return Err(Error::Write(lock.folder().into(), "the upgrade was stopped".into()));
    }
    writer.commit()?;
    drop(games);

    // An earlier release may have joined or parted copies by other rules.
    ids.sort_unstable();
    let shared: Vec<MovesId> = ids.chunk_by(PartialEq::eq).filter(|same| same.len() > 1).map(|same| same[0]).collect();
    let store = writer.snapshot()?;
    batch::revise(&mut writer, store, &shared, &[], |_| {})?;
    writer.tidy()?;
    Ok(writer.searchable()?.games())
}

/// An index that cannot be written can still be upgraded into another folder, which the message should say.
fn offer_a_copy(error: Error) -> Error {
    match error {
        Error::Write(folder, cause) if !interrupt::requested() => Error::CannotUpgrade(folder, cause),
        Error::Io(folder, cause) => Error::CannotUpgrade(folder, cause.to_string()),
        other => other,
    }
}

fn rebuild_locked(lock: &WriteLock, watcher: &dyn Watcher) -> Result<u64> {
    derive_into(lock, StoredGames::open(lock.folder())?, watcher).map_err(offer_a_copy)
}

/// Gives the number of games.
pub(crate) fn rebuild(folder: &Path, watcher: &dyn Watcher) -> Result<u64> {
    rebuild_locked(&WriteLock::acquire(folder).map_err(offer_a_copy)?, watcher)
}

/// Writes an up-to-date copy of an index, or of a folder of shards, and gives the number of games.
pub(crate) fn rebuild_into(root: &Path, out: &Path, watcher: &dyn Watcher) -> Result<u64> {
    let folders = store::indexes_in(&[root.into()])?;
    let is_vacant = match store::indexes_in(&[out.into()]).as_deref() {
        Err(Error::NoIndex(_)) => true,
        // A run that was stopped leaves an index without games.
        Ok([only]) if only == out => StoredGames::open(out)?.count() == 0,
        _ => false,
    };
    if !is_vacant {
        return Err(Error::query(format!("{} is not empty; give --out an empty or new folder", out.display())));
    }
    let mut count = 0;
    for folder in folders {
        let games = StoredGames::open(&folder)?;
        let target = if folder == root { out.into() } else { out.join(folder.file_name().unwrap_or_default()) };
        let lock = WriteLock::create(&target, store::shard(&folder)?)?;
        copy_side_files(root, out)?;
        copy_side_files(&folder, &target)?;
        count += derive_into(&lock, games, watcher)?;
    }
    Ok(count)
}

/// Copies the text, and not the permissions, which may forbid writing.
fn copy_side_files(from: &Path, to: &Path) -> Result<()> {
    for name in store::SIDE_FILES {
        match fs::read(from.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            text => text.and_then(|text| fs::write(to.join(name), text)).map_err(Error::io(&from.join(name)))?,
        }
    }
    Ok(())
}

fn migrate_locked(lock: &WriteLock, watcher: &dyn Watcher) -> Result<()> {
    if store::is_outdated(lock.folder())? {
        let folder = lock.folder().display();
        watcher
            .warn(&format!("the index in {folder} is from an earlier pgnlike; upgrading it first, which is done once"));
        rebuild_locked(lock, watcher)?;
    }
    Ok(())
}

/// A writer for an index, which is brought up to date first.
pub(crate) fn up_to_date<'lock>(lock: &'lock WriteLock, watcher: &dyn Watcher) -> Result<Writer<'lock>> {
    migrate_locked(lock, watcher)?;
    Writer::open(lock)
}

/// Brings indexes up to date for a reader. Where another process is at it, this waits for its commit and not for
/// its lock, which it may keep for hours of indexing.
pub(crate) fn migrate(roots: &[PathBuf], watcher: &dyn Watcher) -> Result<()> {
    for folder in store::indexes_in(roots)? {
        let mut is_waiting = false;
        while store::is_outdated(&folder)? {
            match WriteLock::acquire(&folder) {
                Err(Error::Locked(_)) if !interrupt::requested() => {
                    if !std::mem::replace(&mut is_waiting, true) {
                        watcher.warn(&format!("waiting for another pgnlike to upgrade {}", folder.display()));
                    }
                    std::thread::sleep(PAUSE);
                }
                lock => migrate_locked(&lock.map_err(offer_a_copy)?, watcher)?,
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{testing::game, watcher::Warnings};

    #[test]
    fn an_upgrade_parts_the_copies_that_an_earlier_release_joined_wrongly() {
        let copies = ["Jan", "Jana"].map(|name| game(&format!("[White \"Novak, {name}\"]\n\n1. e4 e5 1-0")));
        let mut joined = copies[1].clone();
        joined.extras_mut().history.copies = copies.into();
        let folder = tempfile::tempdir().unwrap();
        {
            let lock = WriteLock::create(folder.path(), None).unwrap();
            let mut writer = Writer::open(&lock).unwrap();
            writer.add(vec![joined], &|_| {}).and_then(|()| writer.commit()).unwrap();
        }
        assert_eq!(rebuild(folder.path(), &Warnings::default()).unwrap(), 2);
    }
}
