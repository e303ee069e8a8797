//! One writer at a time. The lock is the operating system's, so a killed process does not keep it.

use std::{
    fs::{File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use super::folder::{self, Shard};
use crate::error::{Error, Result};

const FILE: &str = ".pgnlike.lock";

/// The right to write to one index. It costs one open file, so a command can hold many.
pub(crate) struct WriteLock {
    folder: PathBuf,
    _file: File,
}

impl WriteLock {
    /// For adding games. An empty or missing folder becomes an index first.
    pub fn create(folder: &Path, shard: Option<Shard>) -> Result<WriteLock> {
        folder::claim(folder, shard)?;
        let lock = WriteLock::acquire(folder)?;
        folder::note_shard(folder, shard)?;
        Ok(lock)
    }

    pub fn acquire(folder: &Path) -> Result<WriteLock> {
        if folder::shards_of(folder)? != [folder] {
            let folder = folder.display();
            return Err(Error::query(format!("{folder} is a folder of shards; name one of them with --index")));
        }
        let cannot_write = |error: io::Error| Error::Write(folder.into(), error.to_string());
        // Windows cannot lock a file that is open only for appending.
        let opened = File::options().write(true).create(true).truncate(false).open(folder.join(FILE));
        let file = opened.map_err(cannot_write)?;
        file.try_lock().map_err(|error| refusal(folder, error))?;
        Ok(WriteLock { folder: folder.into(), _file: file })
    }

    /// Undoes `create`, unless anything has been put into the index since.
    #[cfg(feature = "fetch")]
    pub fn discard_unused_index(self) {
        if folder::unclaim(&self.folder) {
            _ = std::fs::remove_file(self.folder.join(FILE));
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }
}

fn refusal(folder: &Path, error: TryLockError) -> Error {
    match error {
        TryLockError::WouldBlock => Error::Locked(folder.into()),
        TryLockError::Error(error) => {
            let cause = format!("its file system cannot lock files ({error}); write the index on one that can");
            Error::Io(folder.into(), io::Error::new(error.kind(), cause))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_without_locks_is_not_another_writer() {
        let folder = tempfile::tempdir().unwrap();
        let _held = WriteLock::create(folder.path(), None).unwrap();
        assert!(matches!(WriteLock::acquire(folder.path()), Err(Error::Locked(_))));

        let unsupported = refusal(folder.path(), TryLockError::Error(io::ErrorKind::Unsupported.into()));
        assert!(unsupported.to_string().contains("cannot lock files"), "{unsupported}");
    }
}
