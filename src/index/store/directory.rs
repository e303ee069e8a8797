//! The folder as tantivy sees it: its own memory-mapped directory, with four differences.
//!
//! - `meta.json`, the commit, carries a checksum. tantivy gives one to every file but this.
//! - Files that are replaced whole get the usual permissions. tantivy's can be read by their owner alone.
//! - It takes no locks, since whoever writes holds a `WriteLock` already.
//! - Files are written in large pieces, which are quicker to map.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::{Map, Value};
use tantivy::directory::{
    Directory, DirectoryLock, FileHandle, Lock, MmapDirectory, WatchCallback, WatchHandle, WritePtr,
    error::{DeleteError, LockError, OpenDirectoryError, OpenReadError, OpenWriteError},
};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    folder::{COMMIT_FILE, write_atomically},
    pieces::PieceWriter,
};

const CHECKSUM: &str = "checksum";

#[derive(Clone, Debug)]
pub(super) struct IndexDirectory {
    folder: PathBuf,
    files: MmapDirectory,
}

impl IndexDirectory {
    pub fn open(folder: &Path) -> Result<IndexDirectory, OpenDirectoryError> {
        Ok(IndexDirectory { folder: folder.into(), files: MmapDirectory::open(folder)? })
    }
}

/// Of the content and not of the text, which a copy between systems may give other line ends.
fn checksum(commit: &Map<String, Value>) -> io::Result<Value> {
    Ok(format!("{:016x}", xxh3_64(&serde_json::to_vec(commit)?)).into())
}

fn with_checksum(commit: &[u8]) -> io::Result<Vec<u8>> {
    let mut commit: Map<String, Value> = serde_json::from_slice(commit)?;
    commit.insert(CHECKSUM.into(), checksum(&commit)?);
    Ok(serde_json::to_vec_pretty(&commit)?)
}

fn verify(commit: &[u8]) -> io::Result<()> {
    let mut commit: Map<String, Value> = serde_json::from_slice(commit)?;
    match commit.remove(CHECKSUM) {
        // Format 1 wrote neither.
        None if !commit.contains_key("payload") => Ok(()),
        Some(written) if written == checksum(&commit)? => Ok(()),
        _ => Err(io::Error::other("it was changed after it was written")),
    }
}

impl Directory for IndexDirectory {
    fn atomic_read(&self, path: &Path) -> Result<Vec<u8>, OpenReadError> {
        let bytes = self.files.atomic_read(path)?;
        if path == COMMIT_FILE {
            verify(&bytes).map_err(|error| OpenReadError::wrap_io_error(error, path.into()))?;
        }
        Ok(bytes)
    }

    fn atomic_write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if path == COMMIT_FILE {
            write_atomically(&self.folder.join(path), &with_checksum(bytes)?)?;
            // The last commit's files are deleted next, so a power cut must not bring it back.
            self.sync_directory()
        } else {
            write_atomically(&self.folder.join(path), bytes)
        }
    }

    fn acquire_lock(&self, _: &Lock) -> Result<DirectoryLock, LockError> {
        Ok(Box::new(()).into())
    }

    fn get_file_handle(&self, path: &Path) -> Result<Arc<dyn FileHandle>, OpenReadError> {
        self.files.get_file_handle(path)
    }

    fn delete(&self, path: &Path) -> Result<(), DeleteError> {
        self.files.delete(path)
    }

    fn exists(&self, path: &Path) -> Result<bool, OpenReadError> {
        self.files.exists(path)
    }

    fn open_write(&self, path: &Path) -> Result<WritePtr, OpenWriteError> {
        Ok(WritePtr::new(Box::new(PieceWriter::new(self.files.open_write(path)?))))
    }

    fn sync_directory(&self) -> io::Result<()> {
        self.files.sync_directory()
    }

    fn watch(&self, callback: WatchCallback) -> tantivy::Result<WatchHandle> {
        self.files.watch(callback)
    }
}
