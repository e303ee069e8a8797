//! How far each file has been indexed, so that a run resumes where the last one stopped.
//!
//! The ledger is saved after each commit, and names the contents that it speaks of. If it is behind, lost,
//! unreadable or from another state of the index, files are read again and their games found to be duplicates.

use std::{collections::BTreeMap, fs, path::Path};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    catalog::{Catalog, full_name},
    input::Parsed,
    options::IngestOptions,
    summary::Summary,
};
use crate::{
    error::{Error, Result},
    game::SourceId,
    index::{
        source::{FileNote, Source},
        store::{ContentsToken, Writer, write_atomically},
    },
};

const FILE: &str = "sources.json";

/// Changes when the file or the way of reading it does. A pipe has none.
fn stamp(source: &Source, id: SourceId, options: IngestOptions) -> Option<String> {
    let Source::File(path) = source else { return None };
    let meta = path.metadata().ok().filter(fs::Metadata::is_file)?;
    #[cfg(unix)]
    let changed = (std::os::unix::fs::MetadataExt::ctime(&meta), std::os::unix::fs::MetadataExt::ctime_nsec(&meta));
    #[cfg(not(unix))]
    let changed = meta.created().ok();
    let facts = (
        env!("CARGO_PKG_VERSION"),
        id,
        meta.len(),
        meta.modified().ok()?,
        changed,
        !options.no_annotations,
        options.encoding.map(|encoding| encoding.to_string()),
        options.shard,
        options.wanted,
    );
    Some(format!("{:016x}", xxh3_64(format!("{facts:?}").as_bytes())))
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Progress {
    stamp: String,
    chunks: usize,
    finished: bool,
    counts: Summary,
    had_problems: bool,
}

#[derive(Serialize, Deserialize)]
struct Saved<Files> {
    contents: ContentsToken,
    files: Files,
}

fn read(folder: &Path) -> Option<Saved<BTreeMap<String, Progress>>> {
    serde_json::from_slice(&fs::read(folder.join(FILE)).ok()?).ok()
}

/// The files that an index has read lately, whatever has become of it since.
pub(super) fn names(folder: &Path) -> Vec<String> {
    read(folder).map(|saved| saved.files.into_keys().collect()).unwrap_or_default()
}

pub(super) struct Ledger {
    saved: BTreeMap<String, Progress>,
    /// For each source of this run, unless it cannot be resumed.
    current: Vec<Option<(String, Progress)>>,
}

impl Ledger {
    /// With `reread_problems`, a file that had any is read again so that they can be reported.
    pub fn open(
        writer: &Writer,
        catalog: &Catalog,
        sources: &[Source],
        ids: &[SourceId],
        options: IngestOptions,
        reread_problems: bool,
    ) -> Ledger {
        let saved = writer.folder().and_then(read);
        let saved = saved.filter(|saved| writer.holds(saved.contents)).map(|saved| saved.files).unwrap_or_default();
        let resume = |(source, &id): (&Source, &SourceId)| {
            let name = full_name(source);
            let stamp = stamp(source, id, options)?;
            let known = saved.get(&name).filter(|known| {
                known.stamp == stamp
                    && catalog.edition(id).is_some()
                    && !(reread_problems && known.had_problems)
                    && known.counts.skipped <= known.counts.seen
            });
            Some((name, known.cloned().unwrap_or(Progress { stamp, ..Progress::default() })))
        };
        Ledger { current: sources.iter().zip(ids).map(resume).collect(), saved }
    }

    /// Whether a source is a file, and this run reads all of it. One pipe is no new edition of another.
    pub fn is_file_read_whole(&self, source: usize) -> bool {
        self.current[source].as_ref().is_some_and(|(_, progress)| progress.chunks == 0 && !progress.finished)
    }

    pub fn is_resumed(&self, source: usize) -> bool {
        self.current[source].as_ref().is_some_and(|(_, progress)| progress.chunks > 0 && !progress.finished)
    }

    /// Has the next run read a file from its start, unless this one gets further in it.
    pub fn forget(&mut self, source: usize) {
        if let Some((name, _)) = &self.current[source] {
            self.saved.remove(name);
        }
    }

    pub fn bookmarks(&self) -> Vec<Option<usize>> {
        self.current
            .iter()
            .map(|source| source.as_ref().map_or(Some(0), |(_, known)| (!known.finished).then_some(known.chunks)))
            .collect()
    }

    /// The games that this run passes over, all of which the index has.
    pub fn done_before(&self) -> Summary {
        let mut summary = Summary::default();
        for (_, known) in self.current.iter().flatten() {
            summary += Summary { duplicates: known.counts.seen - known.counts.skipped, ..known.counts };
        }
        summary
    }

    pub fn advance(&mut self, parsed: &Parsed, counts: Summary) {
        let Some((name, progress)) = &mut self.current[parsed.source] else { return };
        if parsed.fault.is_some() {
            // The file is tried again, and reported again, by every run.
            self.saved.insert(name.clone(), Progress::default());
            self.current[parsed.source] = None;
            return;
        }
        progress.chunks += usize::from(!parsed.is_end);
        progress.finished = parsed.is_end;
        progress.counts += counts;
        progress.had_problems |= !parsed.entries.is_empty() || parsed.notes.iter().any(FileNote::is_problem);
        self.saved.insert(name.clone(), progress.clone());
    }

    /// All that was read must have been committed.
    pub fn save(&self, writer: &Writer) -> Result<()> {
        let Some(file) = writer.folder().map(|folder| folder.join(FILE)) else { return Ok(()) };
        let saved = Saved { contents: writer.contents(), files: &self.saved };
        write_atomically(&file, &serde_json::to_vec(&saved).unwrap_or_default()).map_err(Error::io(&file))
    }
}
