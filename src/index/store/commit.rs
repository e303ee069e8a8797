//! What a commit says about itself. It is written in the same step as the list of segments, so the two
//! always agree, whenever a run is killed.

use std::{
    hash::{BuildHasher, RandomState},
    path::Path,
};

use serde::{Deserialize, Serialize};
use tantivy::IndexMeta;

use super::{damage::damaged, folder::FORMAT};
use crate::{
    derived,
    error::{Error, Result},
};

/// A random name for the games that an index holds. Notes kept outside the commit cite it, so that a
/// note on other games, or on games since removed, is not believed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ContentsToken(u64);

impl ContentsToken {
    fn new() -> ContentsToken {
        ContentsToken(RandomState::new().hash_one(()))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Commit {
    /// The version of the records and of the files' layout.
    pub format: u32,
    /// The `derived::VERSION` that made every segment's columns, clues and terms.
    pub derivation: u32,
    pub contents: ContentsToken,
    /// The contents before games were last added. The index still has all of those.
    pub earlier_contents: ContentsToken,
}

impl Commit {
    /// For an index that this program has just made, or made anew.
    pub fn fresh() -> Commit {
        let contents = ContentsToken::new();
        Commit { format: FORMAT, derivation: derived::VERSION, contents, earlier_contents: contents }
    }

    pub fn read(metas: &IndexMeta, folder: &Path) -> Result<Commit> {
        let Some(payload) = &metas.payload else {
            // Format 1 wrote none, and nor does tantivy when it makes an index.
            let is_new = metas.segments.is_empty();
            return Ok(if is_new { Commit::fresh() } else { Commit { format: 1, derivation: 1, ..Commit::fresh() } });
        };
        let commit: Commit = serde_json::from_str(payload).map_err(damaged(folder))?;
        if commit.format > FORMAT || commit.derivation > derived::VERSION {
            return Err(Error::NewerIndex(folder.into(), commit.format.max(commit.derivation)));
        }
        Ok(commit)
    }

    /// The same, for whoever goes on to read derived data or to write beside it.
    pub fn read_current(metas: &IndexMeta, folder: &Path) -> Result<Commit> {
        let commit = Commit::read(metas, folder)?;
        if commit.is_current() { Ok(commit) } else { Err(Error::NeedsUpgrade(folder.into())) }
    }

    pub fn is_current(self) -> bool {
        self.format == FORMAT && self.derivation == derived::VERSION
    }

    pub fn note_added_games(&mut self) {
        self.earlier_contents = std::mem::replace(&mut self.contents, ContentsToken::new());
    }

    pub fn disown_notes(&mut self) {
        self.contents = ContentsToken::new();
        self.earlier_contents = self.contents;
    }

    pub fn holds(self, contents: ContentsToken) -> bool {
        contents == self.contents || contents == self.earlier_contents
    }
}
