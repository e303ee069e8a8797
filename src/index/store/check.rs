//! Verifies an index: the checksum of every file, and every game.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tantivy::{Index, index::SegmentId};

use super::{
    damage::{damaged, guarded},
    folder::{self, LINES},
    plugin::open_index,
    segment::Segment,
    snapshot::Store,
};
use crate::error::Result;

#[derive(Clone, Copy)]
pub(super) enum Files {
    All,
    /// Those that hold the games themselves, and so cannot be made again.
    OfGames,
}

/// Checks the files of the chosen segments, and names all that are damaged.
pub(super) fn verify(index: &Index, folder: &Path, files: Files, is_chosen: impl Fn(SegmentId) -> bool) -> Result<()> {
    let metas = guarded(folder, || index.load_metas())?;
    let is_wanted = |file: &PathBuf| {
        let name = file.to_string_lossy();
        let Some(segment) = metas.segments.iter().find(|segment| name.starts_with(&segment.id().uuid_string())) else {
            return false;
        };
        is_chosen(segment.id())
            && match name.rsplit('.').next().unwrap_or_default() {
                // tantivy lists these two whether they exist or not.
                "temp" => false,
                "del" => segment.has_deletes(),
                "store" | LINES => true,
                _ => matches!(files, Files::All),
            }
    };
    let wanted: Vec<_> = metas.list_segment_files().into_iter().filter(is_wanted).collect();
    let is_sound = |file: &Path| guarded(folder, || index.directory().validate_checksum(file)).unwrap_or(false);
    let mut bad: Vec<_> =
        wanted.par_iter().filter(|file| !is_sound(file)).map(|file| file.display().to_string()).collect();
    bad.sort();
    match bad.is_empty() {
        true => Ok(()),
        false => Err(damaged(folder)(format!("missing, or with a wrong checksum: {}", bad.join(", ")))),
    }
}

fn verify_all(roots: &[PathBuf], files: Files) -> Result<()> {
    for folder in folder::indexes_in(roots)? {
        if folder::has_commit(&folder)? {
            verify(&open_index(&folder)?, &folder, files, |_| true)?;
        }
    }
    Ok(())
}

/// Checks the checksum of every file.
pub(crate) fn check_files(roots: &[PathBuf]) -> Result<()> {
    verify_all(roots, Files::All)
}

/// Checks just the files that hold the games themselves, before they are copied.
pub(crate) fn check_games(roots: &[PathBuf]) -> Result<()> {
    verify_all(roots, Files::OfGames)
}

fn replay_games(segment: &Segment) -> Result<()> {
    let id_of = segment.ids()?;
    for doc in segment.stored() {
        let game = segment.game(doc)?;
        if !game.line.is_legal() || game.line.id() != id_of(doc) {
            let cause = format!("the moves of {} are not those that were stored", game.players());
            return Err(damaged(&segment.folder)(cause));
        }
    }
    Ok(())
}

/// Gives the index, if every file and every game in it is sound.
pub(crate) fn check(roots: &[PathBuf]) -> Result<Store> {
    check_files(roots)?;
    let store = Store::open(roots)?;
    store.map(replay_games)?;
    Ok(store)
}
