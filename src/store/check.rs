//! Verifies an index: the checksum of every file, and every game.

use std::path::Path;

use rayon::prelude::*;
use tantivy::{Index, index::SegmentId};

use super::{
    Store, folder, guarded,
    plugin::LINES,
    reader::{damaged, open_index},
};
use crate::error::{Error, Result};

/// Checks the files that `chosen` picks by segment and ending, and names all that are damaged.
pub(super) fn verify(index: &Index, folder: &Path, chosen: impl Fn(SegmentId, &str) -> bool + Sync) -> Result<()> {
    let metas = index.load_metas().map_err(damaged(folder))?;
    let files: Vec<_> = metas.list_segment_files().into_iter().collect();
    let is_bad = |file: &&std::path::PathBuf| {
        let name = file.to_string_lossy();
        let (stem, ending) = (name.split('.').next().unwrap_or(""), name.rsplit('.').next().unwrap_or(""));
        let segment = metas.segments.iter().find(|segment| segment.id().uuid_string() == stem);
        let is_expected = segment.is_some_and(|segment| {
            ending != "temp" && (ending != "del" || segment.has_deletes()) && chosen(segment.id(), ending)
        });
        is_expected
            && !guarded(folder, || Ok(index.directory().validate_checksum(file).unwrap_or(false))).unwrap_or(false)
    };
    let mut bad: Vec<_> = files.par_iter().filter(is_bad).map(|file| file.display().to_string()).collect();
    bad.sort();
    if bad.is_empty() {
        Ok(())
    } else {
        Err(Error::Damaged(folder.into(), format!("missing, or with a wrong checksum: {}", bad.join(", "))))
    }
}

/// Checks just the files that hold the games themselves, before they are copied.
pub(crate) fn check_games(folder: &Path) -> Result<()> {
    match folder::has_commit(folder)? {
        true => verify(&open_index(folder)?, folder, |_, ending| matches!(ending, "store" | "del" | LINES)),
        false => Ok(()),
    }
}

/// Gives the number of games, all of them sound.
pub(crate) fn check(roots: &[std::path::PathBuf]) -> Result<u64> {
    for root in roots {
        for folder in folder::indexes_in(root)? {
            if folder::has_commit(&folder)? {
                verify(&open_index(&folder)?, &folder, |_, _| true)?;
            }
        }
    }
    let store = Store::open(roots)?;
    store.map(|segment| {
        let id_of = segment.ids()?;
        for doc in (0..segment.docs()).filter(|&doc| segment.is_alive(doc)) {
            let game = segment.game(doc)?;
            if !game.line.is_legal() || game.line.id() != id_of(doc) {
                return Err(Error::Damaged(
                    segment.folder.clone(),
                    format!("the moves of {} are not those that were stored", game.players()),
                ));
            }
        }
        Ok(())
    })?;
    Ok(store.games())
}
