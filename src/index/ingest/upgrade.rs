//! Derives an index afresh from its stored games. That is also how an older index is brought up to date.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use rayon::prelude::*;

use super::maintain::in_batches;
use crate::{
    copies,
    error::{Error, Result},
    game::{Game, MovesId},
    index::store::{self, Address, StoredGames, WriteLock, Writer},
    interrupt,
    watcher::{Watcher, Work},
};

/// Between two looks at an index that another process is upgrading.
const PAUSE: Duration = Duration::from_millis(100);

/// Adds the games with their copies judged afresh, since an earlier release may have had other rules. Commits nothing.
fn add_afresh(writer: &mut Writer, games: &StoredGames, watcher: &dyn Watcher) -> Result<()> {
    let mut by_moves: Vec<(MovesId, Address)> = games.addresses().map(|it| (games.moves_id(it), it)).collect();
    by_moves.par_sort_unstable();
    let mut groups: Vec<_> = by_moves.chunk_by(|a, b| a.0 == b.0).collect();
    // Neighbours in the index share a compressed block.
    groups.par_sort_unstable_by_key(|same| same[0].1);
    let read = |same: &[(MovesId, Address)]| {
        let stored: Vec<Game> = same.iter().map(|&(_, address)| games.game(address)).collect::<Result<_>>()?;
        let is_one_copy = matches!(&stored[..], [only] if only.copies().len() == 1);
        Ok(if is_one_copy { stored } else { copies::regroup(stored, |_| {}) })
    };
    in_batches(groups.into_iter(), read, |batch| writer.add(batch, &|count| watcher.advance(count as u64)))
}

/// Gives the number of games. One commit swaps them in for all that the locked index held, so a run that is
/// stopped leaves it as it was.
fn derive_into(lock: &WriteLock, games: StoredGames, watcher: &dyn Watcher) -> Result<u64> {
    let mut writer = Writer::replacing(lock)?;
    writer.deadline = watcher.deadline();
    watcher.begin(Work::Games(games.count()));
    add_afresh(&mut writer, &games, watcher)?;
    if interrupt::requested() {
        return Err(Error::Write(lock.folder().into(), "the upgrade was stopped".into()));
    }
    writer.commit()?;
    drop(games);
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
                    watcher.deadline().check()?;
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
    fn the_first_commit_of_an_upgrade_parts_the_copies_that_were_joined_wrongly() {
        let copies = ["Jan", "Jana"].map(|name| game(&format!("[White \"Novak, {name}\"]\n\n1. e4 e5 1-0")));
        let mut joined = copies[1].clone();
        joined.extras_mut().history.copies = copies.into();
        let folder = tempfile::tempdir().unwrap();
        let lock = WriteLock::create(folder.path(), None).unwrap();
        let mut writer = Writer::open(&lock).unwrap();
        writer.add(vec![joined], &|_| {}).and_then(|()| writer.commit()).unwrap();
        drop(writer);

        let games = StoredGames::open(folder.path()).unwrap();
        let stored = || StoredGames::open(folder.path()).unwrap().count();
        let mut writer = Writer::replacing(&lock).unwrap();
        add_afresh(&mut writer, &games, &Warnings::default()).unwrap();
        assert_eq!(stored(), 1);
        writer.commit().unwrap();
        assert_eq!(stored(), 2);
    }
}
