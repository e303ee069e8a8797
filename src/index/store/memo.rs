//! A file that says which games are set aside, and so spares working that out at each opening.
//!
//! It follows from the games alone and is no part of a commit, so it may be behind, lost or damaged.

use std::{fs, io, path::Path};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{folder::write_atomically, record::take};

/// Seeds the checksum. Raise it when the layout or the rules change, so that older memos are not believed.
const VERSION: u64 = 3;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Memo<Findings> {
    /// Names the segments that were searched. The findings count segments by their places here.
    pub segments: Vec<String>,
    pub findings: Findings,
}

fn checksum(content: &[u8]) -> [u8; 8] {
    (xxh3_64(content) ^ VERSION).to_le_bytes()
}

impl<Findings: Serialize + for<'a> Deserialize<'a>> Memo<Findings> {
    pub fn read(path: &Path) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let (mut content, stored) = bytes.split_last_chunk()?;
        (checksum(content) == *stored).then(|| take(&mut content).ok())?
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        let mut bytes = bincode::serde::encode_to_vec(self, bincode::config::standard()).map_err(io::Error::other)?;
        bytes.extend(checksum(&bytes));
        write_atomically(path, &bytes)
    }
}
