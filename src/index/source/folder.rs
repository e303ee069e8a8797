//! Finds the files below a folder that hold games.

use std::{
    collections::{HashSet, VecDeque},
    fs::File,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::{
    format::{FileHandling, choose, has_read_ending, is_hidden},
    stream::peek,
};

pub(super) enum FolderEntry {
    Games(PathBuf),
    PassedOver(PathBuf, &'static str),
    Unreadable(PathBuf, String),
}

fn examine(path: PathBuf) -> Option<FolderEntry> {
    if has_read_ending(&path) {
        return Some(FolderEntry::Games(path));
    }
    let head = match File::open(&path).and_then(|file| peek(Box::new(file))) {
        Ok((head, _)) => head,
        Err(_) => return Some(FolderEntry::PassedOver(path, "a file that cannot be opened")),
    };
    match choose(&path, &head) {
        FileHandling::Read => Some(FolderEntry::Games(path)),
        FileHandling::PassOver(what) => Some(FolderEntry::PassedOver(path, what)),
        FileHandling::Ignore => None,
    }
}

/// The files in order of name, and after them those of linked folders. Each folder is entered once,
/// however many links lead to it.
pub(super) fn walk(root: &Path) -> Vec<FolderEntry> {
    let mut found = Vec::new();
    let mut entered = HashSet::new();
    let mut tops = VecDeque::from([root.to_owned()]);
    while let Some(top) = tops.pop_front() {
        let is_wanted = |entry: &DirEntry| {
            let is_top = entry.depth() == 0;
            let is_folder = is_top || entry.file_type().is_dir();
            (is_top || !is_hidden(&entry.file_name().to_string_lossy()))
                && (!is_folder || entry.path().canonicalize().map_or(true, |real| entered.insert(real)))
        };
        for entry in WalkDir::new(&top).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let (path, is_link) = match entry {
                Ok(entry) => (entry.path().to_owned(), entry.depth() > 0 && entry.path_is_symlink()),
                Err(error) => {
                    found.push(FolderEntry::Unreadable(error.path().unwrap_or(&top).to_owned(), error.to_string()));
                    continue;
                }
            };
            match path.metadata() {
                Ok(target) if target.is_file() => found.extend(examine(path)),
                // By its real name, since a system follows only so many links in one path.
                Ok(target) if target.is_dir() && is_link => tops.push_back(path.canonicalize().unwrap_or(path)),
                Ok(_) => {}
                Err(error) => found.push(FolderEntry::Unreadable(path, error.to_string())),
            }
        }
    }
    if found.iter().all(|found| matches!(found, FolderEntry::PassedOver(..))) {
        found.push(FolderEntry::Unreadable(root.to_owned(), "the folder holds no PGN files".into()));
    }
    found
}
