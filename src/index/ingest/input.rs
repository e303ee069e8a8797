//! The sources as one ordered stream of chunks, which rayon's threads take in turn and read.

use std::sync::Arc;

use rayon::prelude::*;

use super::options::IngestOptions;
use crate::{
    index::source::{Chunks, FileNote, Piece, Source},
    pgn::{Entry, ReadOptions, read_chunk},
    stopwatch::{IndexingStep, timed},
};

/// What one chunk held, or the news that a source has ended.
pub(crate) struct Parsed {
    pub source: usize,
    /// The file's name, or that of an archive's member.
    pub name: Arc<str>,
    pub entries: Vec<Entry>,
    /// Why the file could not be read on, and the line at which it stopped.
    pub fault: Option<(Option<u64>, String)>,
    pub notes: Vec<FileNote>,
    /// Bytes of the source that this accounts for.
    pub bytes: u64,
    pub is_end: bool,
    /// How many entries there were, before any was taken.
    pub games: usize,
    /// An earlier run read some or all of the source.
    pub was_resumed: bool,
}

pub(crate) struct IngestInput<'a> {
    sources: &'a [Source],
    /// For each source, the chunks to pass over; `None` to pass over all of it.
    bookmarks: Vec<Option<usize>>,
    options: IngestOptions<'a>,
    next_source: usize,
    open: Option<(Chunks, u64)>,
}

impl<'a> IngestInput<'a> {
    pub fn new(sources: &'a [Source], bookmarks: Vec<Option<usize>>, options: IngestOptions<'a>) -> IngestInput<'a> {
        IngestInput { sources, bookmarks, options, next_source: 0, open: None }
    }

    pub fn is_finished(&self) -> bool {
        self.next_source == self.sources.len()
    }

    fn next_piece(&mut self) -> Option<(Parsed, Option<Piece>)> {
        let index = self.next_source;
        let source = self.sources.get(index)?;
        if let (None, Some(done)) = (&self.open, self.bookmarks[index]) {
            let mut chunks = source.chunks_in(self.options.encoding);
            chunks.by_ref().take(done).for_each(drop);
            self.open = Some((chunks, 0));
        }
        let mut parsed = Parsed {
            source: index,
            name: source.name().into(),
            entries: Vec::new(),
            fault: None,
            notes: Vec::new(),
            bytes: 0,
            is_end: false,
            games: 0,
            was_resumed: self.bookmarks[index] != Some(0),
        };
        let mut piece = None;
        if let Some((chunks, counted)) = &mut self.open {
            piece = chunks.next();
            parsed.notes = chunks.take_notes();
            parsed.bytes = chunks.bytes_read() - std::mem::replace(counted, chunks.bytes_read());
        } else {
            parsed.bytes = source.size().unwrap_or(0);
        }
        if piece.is_none() {
            parsed.is_end = true;
            self.open = None;
            self.next_source += 1;
        }
        Some((parsed, piece))
    }

    /// Reads chunks until `is_full` says so, and gives what `work` makes of each, in order.
    pub fn round<T: Send>(&mut self, is_full: impl Fn() -> bool + Sync, work: impl Fn(Parsed) -> T + Sync) -> Vec<T> {
        let IngestOptions { no_annotations, wanted, .. } = self.options;
        let options = ReadOptions { no_annotations, wanted, ..ReadOptions::default() };
        let pieces = std::iter::from_fn(|| {
            let next = (!is_full()).then(|| timed(IndexingStep::Unpacking, || self.next_piece())).flatten();
            // Ctrl-C also stops whatever feeds a pipe, so the last chunk may be cut short.
            next.filter(|_| !self.options.is_interrupted())
        });
        let read = |(order, (mut parsed, piece)): (usize, (Parsed, Option<Piece>))| {
            match piece {
                Some(Piece::Games(name, chunk)) => {
                    parsed.name = name;
                    parsed.entries = read_chunk(&chunk, options);
                }
                Some(Piece::Fault(name, line, cause)) => {
                    parsed.name = name;
                    parsed.fault = Some((line, cause));
                }
                None => {}
            }
            parsed.games = parsed.entries.len();
            (order, work(parsed))
        };
        let mut results: Vec<_> = pieces.fuse().enumerate().par_bridge().map(read).collect();
        results.sort_unstable_by_key(|(order, _)| *order);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
