//! Notices what has left a file that is read again, so that its corrections reach the index.

use std::{
    hash::{Hash, Hasher},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use super::{
    batch::{self, RUN},
    options::IngestOptions,
};
use crate::{
    copies::{self, CopyStatus},
    error::Result,
    game::{Game, MovesId, SourceId},
    store::{Address, Writer},
};

/// The copies of this many ids of moves are corrected in one commit.
const CORRECTED_AT_ONCE: usize = 100_000;

/// A copy that the index had from a file before this run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Known {
    moves: MovesId,
    /// A hash of all else that this run would read of it.
    content: u64,
}

impl Known {
    fn of(copy: &Game, options: IngestOptions) -> Known {
        let mut hasher = Xxh3::new();
        (&copy.tags, copy.truncated, &copy.extras().evals).hash(&mut hasher);
        if !options.no_annotations {
            (&copy.extras().annotations, &copy.extras().clocks).hash(&mut hasher);
        }
        Known { moves: copy.line.id(), content: hasher.finish() }
    }
}

/// A copy that the run's filters leave out is not read, and so must not be taken to have left its file.
fn can_be_met(copy: &Game, options: IngestOptions) -> bool {
    !copy.is_withdrawn() && options.wanted.include(&copy.tags)
}

/// One file's copies, sorted, and which of them this run has met again.
struct Earlier {
    copies: Vec<Known>,
    are_met: Vec<AtomicBool>,
}

impl Earlier {
    fn new(mut copies: Vec<Known>) -> Earlier {
        copies.par_sort_unstable();
        copies.dedup();
        Earlier { are_met: copies.iter().map(|_| AtomicBool::new(false)).collect(), copies }
    }

    fn missing(&self) -> impl Iterator<Item = MovesId> + '_ {
        self.copies.iter().zip(&self.are_met).filter(|(_, is_met)| !is_met.load(Relaxed)).map(|(copy, _)| copy.moves)
    }

    fn is_met(&self, copy: Known) -> Option<&AtomicBool> {
        self.copies.binary_search(&copy).ok().map(|place| &self.are_met[place])
    }
}

/// The files of a run from which the index has games already.
pub(super) struct Rereading<'a> {
    files: FxHashMap<SourceId, Earlier>,
    options: IngestOptions<'a>,
}

impl<'a> Rereading<'a> {
    /// `files` are those that this run reads from their start.
    pub fn begin(writer: &Writer, mut files: Vec<SourceId>, options: IngestOptions<'a>) -> Result<Rereading<'a>> {
        files.sort_unstable();
        let store = writer.snapshot()?;
        let is_ours = |&(moves, _): &(MovesId, Address)| options.shard.is_none_or(|shard| shard.holds(moves));
        let mut games: Vec<Address> = store.games_from(&files)?.into_iter().filter(is_ours).map(|(_, at)| at).collect();
        games.par_sort_unstable();

        let known_of = |&address: &Address| -> Result<Vec<(SourceId, Known)>> {
            let copies = store.game(address)?.into_copies().into_iter();
            let held = copies.filter(|copy| can_be_met(copy, options) && files.binary_search(&copy.source).is_ok());
            Ok(held.map(|copy| (copy.source, Known::of(&copy, options))).collect())
        };
        let mut by_file: FxHashMap<SourceId, Vec<Known>> = FxHashMap::default();
        for block in games.chunks(batch::BLOCK) {
            let known: Vec<_> = block.par_iter().with_min_len(RUN).map(known_of).collect::<Result<_>>()?;
            known.into_iter().flatten().for_each(|(file, copy)| by_file.entry(file).or_default().push(copy));
        }
        Ok(Rereading {
            files: by_file.into_iter().map(|(file, copies)| (file, Earlier::new(copies))).collect(),
            options,
        })
    }

    /// Notes which of some games the index has from this file already, and drops those.
    pub fn keep_new(&self, file: SourceId, games: &mut Vec<Game>) {
        let Some(earlier) = self.files.get(&file) else { return };
        games.retain(|game| {
            let is_met = earlier.is_met(Known::of(game, self.options));
            is_met.inspect(|is_met| is_met.store(true, Relaxed)).is_none()
        });
        games.shrink_to_fit();
    }

    /// Whether some of a file's earlier copies have yet to be met. A later run could not tell which.
    pub fn is_in_doubt(&self, file: SourceId) -> bool {
        self.files.get(&file).is_some_and(|earlier| earlier.missing().next().is_some())
    }

    /// For a file that cannot be read to its end. It may hold any copy that was not met.
    pub fn give_up(&mut self, file: SourceId) {
        self.files.remove(&file);
    }

    /// Replaces or withdraws the copies that have left these files, all of whose games must have been committed.
    pub fn finish(&mut self, writer: &mut Writer, files: &[SourceId]) -> Result<()> {
        let finished: FxHashMap<_, _> = files.iter().filter_map(|file| self.files.remove_entry(file)).collect();
        let standing = |copy: &Game| {
            let Some(earlier) = finished.get(&copy.source).filter(|_| can_be_met(copy, self.options)) else {
                return CopyStatus::Unread;
            };
            match earlier.is_met(Known::of(copy, self.options)) {
                None => CopyStatus::New,
                Some(is_met) if is_met.load(Relaxed) => CopyStatus::Unchanged,
                Some(_) => CopyStatus::Gone,
            }
        };
        let mut missing: Vec<MovesId> = finished.values().flat_map(Earlier::missing).collect();
        missing.par_sort_unstable();
        missing.dedup();
        for ids in missing.chunks(CORRECTED_AT_ONCE) {
            let store = writer.snapshot()?;
            batch::revise(writer, store, ids, &[], |copies| copies::correct(copies, standing))?;
        }
        Ok(())
    }
}
