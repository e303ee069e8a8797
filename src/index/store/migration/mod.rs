//! Reads the games out of an index of any released format. Nothing else knows an older format.
//!
//! Only the records and the moves are read, since all else is derived from them afresh. When either changes its
//! layout, the reader of the old one comes here, and `StoredGames::game` picks it by `format`.

mod old_record;

use std::path::{Path, PathBuf};

use tantivy::{IndexMeta, SegmentReader};

use super::{
    check::{Files, verify},
    commit::Commit,
    damage::{damaged, guarded},
    folder::{self, LINES},
    plugin::{self, open_index},
    record,
    records::Records,
    rows::Rows,
    segment::Address,
};
use crate::{
    error::Result,
    game::{Game, Line, MovesId},
};

/// Whether an index has an older format or an older derivation than this program's.
pub(crate) fn is_outdated(folder: &Path) -> Result<bool> {
    if !folder::has_commit(folder)? {
        return Ok(false);
    }
    let index = open_index(folder)?;
    Ok(!Commit::read(&guarded(folder, || index.load_metas())?, folder)?.is_current())
}

/// A commit of format 1 has no checksum. But each file of removed games, `SEGMENT.STAMP.del`, bears the stamp of
/// the commit that wrote it, and a commit must list the latest of them that is not later than itself.
fn forgets_a_removal(metas: &IndexMeta, folder: &Path) -> bool {
    let is_forgotten = |name: &str| {
        let (id, stamp) = name.strip_suffix(".del")?.split_once('.')?;
        let stamp: u64 = stamp.parse().ok()?;
        let segment = metas.segments.iter().find(|segment| segment.id().uuid_string() == id)?;
        Some(stamp <= metas.opstamp && Some(stamp) > segment.delete_opstamp())
    };
    let mut files = folder.read_dir().into_iter().flatten().flatten();
    files.any(|file| is_forgotten(&file.file_name().to_string_lossy()) == Some(true))
}

struct StoredSegment {
    reader: SegmentReader,
    lines: Rows,
    records: Records,
}

impl StoredSegment {
    fn open(segment: &tantivy::Segment, folder: &Path) -> Result<StoredSegment> {
        let reader = guarded(folder, || SegmentReader::open(segment))?;
        // In format 1, only the file of removed games can show that their count is wrong.
        if reader.num_docs() != segment.meta().num_docs()
            || segment.meta().delete_opstamp().is_some() != reader.has_deletes()
        {
            return Err(damaged(folder)("meta.json miscounts the removed games"));
        }
        // In every format the file starts with the rows. The whole of it has been verified.
        let lines = guarded(folder, || plugin::open(&reader, LINES, |mut file, docs| Rows::take(&mut file, docs)))?;
        let records = guarded(folder, || Records::open(&reader))?;
        Ok(StoredSegment { reader, lines, records })
    }
}

/// The games of one index, those that are set aside too, without their derived data.
pub(crate) struct StoredGames {
    folder: PathBuf,
    format: u32,
    segments: Vec<StoredSegment>,
}

impl StoredGames {
    /// Fails if the files of the games are damaged, since whatever is copied from them gets a fresh checksum.
    pub fn open(folder: &Path) -> Result<StoredGames> {
        let mut games = StoredGames { folder: folder.into(), format: folder::FORMAT, segments: Vec::new() };
        if !folder::has_commit(folder)? {
            return Ok(games);
        }
        let index = open_index(folder)?;
        let metas = guarded(folder, || index.load_metas())?;
        games.format = Commit::read(&metas, folder)?.format;
        if games.format == 1 && forgets_a_removal(&metas, folder) {
            return Err(damaged(folder)("meta.json leaves out some removed games"));
        }
        verify(&index, folder, Files::OfGames, |_| true)?;
        for meta in metas.segments {
            games.segments.push(StoredSegment::open(&index.segment(meta), folder)?);
        }
        Ok(games)
    }

    pub fn count(&self) -> u64 {
        self.segments.iter().map(|segment| u64::from(segment.reader.num_docs())).sum()
    }

    pub fn addresses(&self) -> impl Iterator<Item = Address> + '_ {
        let numbered = self.segments.iter().zip(0..);
        numbered.flat_map(|(stored, segment)| stored.reader.doc_ids_alive().map(move |doc| Address { segment, doc }))
    }

    pub fn moves_id(&self, Address { segment, doc }: Address) -> MovesId {
        Line::from_bytes(self.segments[segment as usize].lines.get(doc)).id()
    }

    pub fn game(&self, Address { segment, doc }: Address) -> Result<Game> {
        let StoredSegment { lines, records, .. } = &self.segments[segment as usize];
        let bytes = guarded(&self.folder, || records.get(doc))?;
        let decode = if self.format < 3 { old_record::decode } else { record::decode };
        decode(&bytes, Line::from_bytes(lines.get(doc))).map_err(damaged(&self.folder))
    }
}
