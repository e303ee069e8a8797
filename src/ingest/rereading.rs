//! Notes which copies have come to a file or left it since it was last read.
//!
//! Nothing leaves a file until that has been read to its end. A reading that is interrupted only adds copies, under
//! the edition that the next reading will have too, so it does not change the outcome.

use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use super::{
    batch::{self, Growth, RUN},
    catalog::{Catalog, CopyHash},
    options::IngestOptions,
};
use crate::{
    error::Result,
    game::{Edition, Game, MovesId, SourceId},
    store::{Address, Writer},
};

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
    let is_in_shard = options.shard.is_none_or(|shard| shard.holds(copy.line.id()));
    !copy.is_withdrawn() && is_in_shard && options.wanted.include(&copy.tags)
}

/// What the index has from one file.
#[derive(Default)]
struct Stored {
    /// Those that the run can meet.
    copies: Vec<Known>,
    /// The last edition with which a copy came. `None` if there is no copy.
    last_arrival: Option<Edition>,
    last_departure: Option<Edition>,
}

impl Stored {
    fn add(&mut self, copy: &Game, options: IngestOptions) {
        self.copies.extend(can_be_met(copy, options).then(|| Known::of(copy, options)));
        for stay in copy.stays() {
            self.last_arrival = self.last_arrival.max(Some(stay.came));
            self.last_departure = self.last_departure.max(stay.left);
        }
    }

    /// The catalog may be lost, or behind the last commit.
    fn next_edition(&self, by_catalog: Option<Edition>) -> Edition {
        let least = if by_catalog.is_some() { self.last_arrival } else { self.last_arrival.map(Edition::next) };
        by_catalog.max(least).max(self.last_departure.map(Edition::next)).unwrap_or(Edition::FIRST)
    }
}

/// One file that the run reads.
struct Reading {
    edition: Edition,
    /// Its earlier copies, sorted, and which of them this run has met again.
    earlier: Vec<Known>,
    are_met: Vec<AtomicBool>,
    removed: BTreeSet<CopyHash>,
    has_failed: bool,
}

impl Reading {
    fn missing(&self) -> impl Iterator<Item = MovesId> + '_ {
        self.earlier.iter().zip(&self.are_met).filter(|(_, is_met)| !is_met.load(Relaxed)).map(|(copy, _)| copy.moves)
    }

    fn is_met(&self, copy: &Game, options: IngestOptions) -> Option<&AtomicBool> {
        let place = (!self.earlier.is_empty()).then(|| self.earlier.binary_search(&Known::of(copy, options)));
        place?.ok().map(|place| &self.are_met[place])
    }
}

/// `files` must be sorted.
fn stored_from(writer: &Writer, files: &[SourceId], options: IngestOptions) -> Result<FxHashMap<SourceId, Stored>> {
    let store = writer.snapshot()?;
    let mut games: Vec<Address> = store.games_from(files)?.into_iter().map(|(_, address)| address).collect();
    games.par_sort_unstable();
    let mut by_file: FxHashMap<SourceId, Stored> = FxHashMap::default();
    for block in games.chunks(batch::BLOCK) {
        let copies = block.par_iter().with_min_len(RUN).map(|&address| Ok(store.game(address)?.into_copies()));
        for copy in copies.collect::<Result<Vec<_>>>()?.iter().flatten() {
            if files.binary_search(&copy.source).is_ok() {
                by_file.entry(copy.source).or_default().add(copy, options);
            }
        }
    }
    Ok(by_file)
}

pub(super) struct Rereading<'a> {
    files: FxHashMap<SourceId, Reading>,
    options: IngestOptions<'a>,
}

impl<'a> Rereading<'a> {
    /// The run reads the files in `whole` from their start. In those in `resumed`, an earlier run has met all that
    /// the index had from them.
    pub fn begin(
        writer: &Writer,
        catalog: &mut Catalog,
        mut whole: Vec<SourceId>,
        resumed: Vec<SourceId>,
        options: IngestOptions<'a>,
    ) -> Result<Rereading<'a>> {
        whole.sort_unstable();
        whole.dedup();
        let mut stored = stored_from(writer, &whole, options)?;
        let reading = |file: SourceId| {
            let stored = stored.remove(&file).unwrap_or_default();
            let edition = stored.next_edition(catalog.edition(file));
            catalog.set_edition(file, edition);
            let mut earlier = stored.copies;
            earlier.par_sort_unstable();
            earlier.dedup();
            let are_met = earlier.iter().map(|_| AtomicBool::new(false)).collect();
            (file, Reading { edition, earlier, are_met, removed: catalog.removed_from(file), has_failed: false })
        };
        Ok(Rereading { files: whole.into_iter().chain(resumed).map(reading).collect(), options })
    }

    /// Drops those of a file's games that the index has from it already, and those that were removed from the index.
    /// Gives the number of the latter.
    pub fn keep_new(&self, file: SourceId, games: &mut Vec<Game>) -> u64 {
        let Some(reading) = self.files.get(&file) else { return 0 };
        games.retain(|game| reading.is_met(game, self.options).inspect(|is_met| is_met.store(true, Relaxed)).is_none());
        let new = games.len();
        games.retain(|game| reading.removed.is_empty() || !reading.removed.contains(&CopyHash::of(game)));
        games.iter_mut().for_each(|game| game.arrive(reading.edition));
        games.shrink_to_fit();
        (new - games.len()) as u64
    }

    /// Whether some of a file's earlier copies have yet to be met. A later run could not tell which.
    pub fn is_in_doubt(&self, file: SourceId) -> bool {
        self.files.get(&file).is_some_and(|reading| reading.missing().next().is_some())
    }

    /// For a file that cannot be read to its end. It may hold any copy that was not met.
    pub fn give_up(&mut self, file: SourceId) {
        self.files.entry(file).and_modify(|reading| reading.has_failed = true);
    }

    /// Withdraws the copies that have left these files, all of whose games must have been committed.
    pub fn finish(&mut self, writer: &mut Writer, catalog: &mut Catalog, files: &[SourceId]) -> Result<Growth> {
        let whole = |file: &SourceId| Some((*file, self.files.get(file).filter(|reading| !reading.has_failed)?));
        let finished: FxHashMap<SourceId, &Reading> = files.iter().filter_map(whole).collect();
        let withdraw = |copy: &mut Game| {
            let Some(reading) = finished.get(&copy.source).filter(|_| can_be_met(copy, self.options)) else { return };
            if reading.is_met(copy, self.options).is_some_and(|is_met| !is_met.load(Relaxed)) {
                copy.withdraw(reading.edition);
            }
        };
        let missing: Vec<MovesId> = finished.values().flat_map(|reading| reading.missing()).collect();
        let mut growth = Growth::default();
        if !missing.is_empty() {
            let store = writer.snapshot()?;
            growth = batch::revise(writer, store, &missing, &[], |copies| copies.iter_mut().for_each(withdraw))?;
        }
        finished.iter().for_each(|(&file, reading)| catalog.set_edition(file, reading.edition.next()));
        for file in files {
            self.files.entry(*file).and_modify(|reading| (reading.earlier, reading.are_met) = Default::default());
        }
        Ok(growth)
    }
}
