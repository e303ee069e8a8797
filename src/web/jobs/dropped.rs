//! Where dropped files wait until their games are committed.
//!
//! Each has a folder of its own, so it keeps its name, and is never taken for a new edition of another of that name.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// Both are in the index's folder.
const FOLDER: &str = "dropped";
const LOCK: &str = ".dropped.lock";
/// Begins the name of a file that has not arrived whole.
const ARRIVING: &str = ".arriving-";
/// In bytes. File systems allow 255.
const LONGEST_NAME: usize = 200;

pub(super) struct DroppedFiles {
    folder: PathBuf,
    /// Every process that takes files shares it for life. `None` where the index cannot be written.
    _lock: Option<File>,
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Deletes the files that never arrived whole, and gives the others.
fn tidy(folder: &Path) -> Vec<PathBuf> {
    let mut whole = Vec::new();
    for path in entries(folder) {
        if path.file_name().unwrap_or_default().to_string_lossy().starts_with(ARRIVING) {
            _ = fs::remove_file(path);
        } else if fs::remove_dir(&path).is_err() {
            whole.extend(entries(&path));
        }
    }
    whole
}

/// One step of a path that every system allows, whatever a request calls its file.
fn safe_name(name: &str) -> String {
    let last = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let plain = last.replace(|c: char| c.is_control() || "<>:\"|?*".contains(c), "_");
    let name = plain[..plain.floor_char_boundary(LONGEST_NAME)].trim_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    if name.is_empty() || is_device { format!("_{name}") } else { name.into() }
}

impl DroppedFiles {
    /// Also gives the files that an earlier run did not finish, unless another run may still be at work on them.
    pub fn open(index: &Path) -> (DroppedFiles, Vec<PathBuf>) {
        let folder = index.join(FOLDER);
        let lock = File::options().read(true).write(true).create(true).truncate(false).open(index.join(LOCK)).ok();
        let mut left_over = Vec::new();
        if let Some(lock) = &lock {
            if lock.try_lock().is_ok() {
                left_over = tidy(&folder);
                _ = lock.unlock();
            }
            _ = lock.lock_shared();
        }
        (DroppedFiles { folder, _lock: lock }, left_over)
    }

    pub fn begin(&self) -> io::Result<NamedTempFile> {
        fs::create_dir_all(&self.folder)?;
        tempfile::Builder::new().prefix(ARRIVING).tempfile_in(&self.folder)
    }

    /// For a file that has arrived whole.
    pub fn keep(&self, file: NamedTempFile, name: &str) -> io::Result<PathBuf> {
        let own_folder = tempfile::Builder::new().prefix("").rand_bytes(12).tempdir_in(&self.folder)?.keep();
        let path = own_folder.join(safe_name(name));
        file.persist(&path)?;
        Ok(path)
    }
}

/// Deletes a file that was kept, with its folder.
pub(super) fn discard(path: &Path) {
    _ = fs::remove_file(path);
    _ = path.parent().map(fs::remove_dir);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_one_plain_step_of_a_path() {
        for (name, safe) in [
            ("Vereinsturnier März.pgn", "Vereinsturnier März.pgn"),
            ("../../out.pgn", "out.pgn"),
            ("C:\\games\\a:b?\n.pgn", "a_b__.pgn"),
            ("..", "_"),
            ("COM1.pgn", "_COM1.pgn"),
        ] {
            assert_eq!(safe_name(name), safe);
        }
        assert_eq!(safe_name(&"€".repeat(100)), "€".repeat(66));
    }
}
