//! The files of aliases that lie beside indexes.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::{
    error::{Error, Result},
    index::{
        source::read_to_string,
        store::{Store, write_atomically},
    },
};

/// In the folder of an index, or in a folder of shards.
const FILE: &str = "aliases.txt";

pub(super) fn files(store: &Store) -> impl Iterator<Item = PathBuf> {
    let shards = store.folders.iter().filter(|folder| !store.roots.contains(folder));
    store.roots.iter().chain(shards).map(|folder| folder.join(FILE)).filter(|file| file.is_file())
}

/// Gives an index those lines of other indexes' aliases that it lacks.
pub(super) fn merge(folder: &Path, inputs: &Store) -> Result<()> {
    let file = folder.join(FILE);
    let own = if file.is_file() { read_to_string(&file)? } else { String::new() };
    let theirs: Vec<String> = files(inputs).map(|file| read_to_string(&file)).collect::<Result<_>>()?;
    let mut known: FxHashSet<&str> = own.lines().collect();
    let new: Vec<&str> = theirs.iter().flat_map(|text| text.lines()).filter(|line| known.insert(line)).collect();
    if new.is_empty() {
        return Ok(());
    }
    let text: String = own.lines().chain(new).flat_map(|line| [line, "\n"]).collect();
    write_atomically(&file, text.as_bytes()).map_err(Error::io(&file))
}
