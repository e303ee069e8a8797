//! A file that says which games are set aside, and so spares working that out at each opening.
//!
//! It follows from the games alone and is no part of a commit, so it may be behind, lost or damaged.

use std::{fs, io, path::Path};

use serde::{Deserialize, Serialize};

use super::{folder::write_atomically, sealed};

/// Seeds the checksum. Raise it when the layout or the rules change, so that older memos are not believed.
const VERSION: u64 = 3;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Memo<Findings> {
    /// Names the segments that were searched. The findings count segments by their places here.
    pub segments: Vec<String>,
    pub findings: Findings,
}

impl<Findings: Serialize + for<'a> Deserialize<'a>> Memo<Findings> {
    pub fn read(path: &Path) -> Option<Self> {
        sealed::decode(&fs::read(path).ok()?, VERSION)
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        write_atomically(path, &sealed::encode(self, VERSION)?)
    }
}
