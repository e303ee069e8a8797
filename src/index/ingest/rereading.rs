//! Notes which copies have come to a file or left it since it was last read.
//!
//! Nothing leaves a file until that has been read to its end. A reading that is interrupted only adds copies, under
//! the edition that the next reading will have too, so it does not change the outcome.

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

use super::{
    batch::{self, RUN},
    catalog::{Catalog, Offshoot},
    options::IngestOptions,
    removed::CopyHash,
};
use crate::{
    copies,
    error::Result,
    game::{Edition, Game, MovesId, SourceId, Tags},
    index::store::{Address, Writer},
};

/// A copy that the index had from a file before this run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct KnownCopy {
    moves: MovesId,
    /// A hash of all else that this run would read of it.
    content: u64,
}

impl KnownCopy {
    fn of(copy: &Game, options: IngestOptions) -> KnownCopy {
        let mut hasher = Xxh3::new();
        (&copy.tags, copy.truncated, &copy.extras().evals).hash(&mut hasher);
        if !options.no_annotations {
            (&copy.extras().annotations, &copy.extras().clocks).hash(&mut hasher);
        }
        KnownCopy { moves: copy.line.id(), content: hasher.finish() }
    }
}

/// A copy that the run's filters leave out is not read, and so must not be taken to have left its file.
fn can_be_met(copy: &Game, options: IngestOptions) -> bool {
    !copy.is_withdrawn() && is_read(copy.line.id(), &copy.tags, options)
}

fn is_read(moves: MovesId, tags: &Tags, options: IngestOptions) -> bool {
    options.shard.is_none_or(|shard| shard.holds(moves)) && options.wanted.include(tags)
}

/// Gives each offshoot the copies that the index had from it under its old name, so that it can correct them.
pub(super) fn hand_over(writer: &mut Writer, offshoots: &[Offshoot]) -> Result<()> {
    if offshoots.is_empty() {
        return Ok(());
    }
    let mut files: Vec<SourceId> = offshoots.iter().flat_map(|offshoot| offshoot.editions.sources()).collect();
    files.sort_unstable();
    files.dedup();
    let store = writer.snapshot()?;
    let moves: Vec<MovesId> = store.games_from(&files)?.into_iter().map(|(id, _)| id).collect();
    let new_file = |copy: &Game| offshoots.iter().find(|it| it.editions.include(copy)).map(|it| it.file);
    batch::revise(writer, store, &moves, &[], |copies| copies::reassign(copies, new_file)).map(drop)
}

/// What came of reading some files to their ends.
#[derive(Default)]
pub(super) struct Finished {
    pub corrected_copies: u64,
    /// The new copies that were taken out again, since they correct removed ones.
    pub removed_again: Vec<Game>,
}

/// What the index has from one file.
#[derive(Default)]
struct Stored {
    /// Those that the run can meet.
    copies: Vec<KnownCopy>,
    /// The last edition with which a copy came. `None` if there is no copy.
    last_arrival: Option<Edition>,
    last_departure: Option<Edition>,
}

impl Stored {
    fn add(&mut self, copy: &Game, options: IngestOptions) {
        self.copies.extend(can_be_met(copy, options).then(|| KnownCopy::of(copy, options)));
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
struct FileReading {
    edition: Edition,
    /// Its earlier copies, sorted, and which of them this run has met again.
    earlier: Vec<KnownCopy>,
    are_met: Vec<AtomicBool>,
    /// The copies that were removed from it, and whether this run has met each. One that it cannot meet is taken
    /// to be where it was.
    removed: BTreeMap<CopyHash, AtomicBool>,
    /// Those of them that it held when it was last read.
    expected: Vec<CopyHash>,
    has_failed: bool,
}

impl FileReading {
    fn has_met_removed(&self, hash: CopyHash) -> bool {
        self.removed.get(&hash).is_some_and(|is_met| is_met.load(Relaxed))
    }

    fn missing(&self) -> impl Iterator<Item = MovesId> + '_ {
        self.earlier.iter().zip(&self.are_met).filter(|(_, is_met)| !is_met.load(Relaxed)).map(|(copy, _)| copy.moves)
    }

    fn is_met(&self, copy: &Game, options: IngestOptions) -> Option<&AtomicBool> {
        let place = (!self.earlier.is_empty()).then(|| self.earlier.binary_search(&KnownCopy::of(copy, options)));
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
    files: FxHashMap<SourceId, FileReading>,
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
            let is_whole = whole.binary_search(&file).is_ok();
            let stored = stored.remove(&file).unwrap_or_default();
            let edition = stored.next_edition(catalog.edition(file));
            catalog.set_edition(file, edition);
            let mut earlier = stored.copies;
            earlier.par_sort_unstable();
            earlier.dedup();
            let are_met = earlier.iter().map(|_| AtomicBool::new(false)).collect();
            let mut removed = BTreeMap::new();
            let mut expected = Vec::new();
            for (hash, copy) in catalog.removed_from(file).iter_mut() {
                let can_be_met = is_whole && is_read(copy.moves, &copy.tags, options);
                removed.insert(hash, AtomicBool::new(copy.is_in_its_file() && !can_be_met));
                expected.extend(copy.is_in_its_file().then_some(hash));
            }
            (file, FileReading { edition, earlier, are_met, removed, expected, has_failed: false })
        };
        Ok(Rereading { files: whole.iter().copied().chain(resumed).map(reading).collect(), options })
    }

    /// Drops those of a file's games that the index has from it already, and those that were removed from the index.
    /// Gives the number of the latter.
    pub fn keep_new(&self, file: SourceId, games: &mut Vec<Game>) -> u64 {
        let Some(reading) = self.files.get(&file) else { return 0 };
        games.retain(|game| reading.is_met(game, self.options).inspect(|is_met| is_met.store(true, Relaxed)).is_none());
        let new = games.len();
        if !reading.removed.is_empty() {
            let as_removed = |game: &Game| reading.removed.get(&CopyHash::of(game));
            games.retain(|game| as_removed(game).inspect(|is_met| is_met.store(true, Relaxed)).is_none());
        }
        games.iter_mut().for_each(|game| game.arrive(reading.edition));
        games.shrink_to_fit();
        (new - games.len()) as u64
    }

    /// Whether some of a file's earlier copies have yet to be met. A later run could not tell which.
    pub fn is_in_doubt(&self, file: SourceId) -> bool {
        self.files.get(&file).is_some_and(|reading| {
            reading.missing().next().is_some() || !reading.expected.iter().all(|&hash| reading.has_met_removed(hash))
        })
    }

    /// For a file that cannot be read to its end. It may hold any copy that was not met.
    pub fn give_up(&mut self, file: SourceId) {
        self.files.entry(file).and_modify(|reading| reading.has_failed = true);
    }

    /// Withdraws the copies that have left these files, and takes out the corrections of removed ones. All their
    /// games must have been committed.
    pub fn finish(&mut self, writer: &mut Writer, catalog: &mut Catalog, files: &[SourceId]) -> Result<Finished> {
        let whole = |file: &SourceId| Some((*file, self.files.get(file).filter(|reading| !reading.has_failed)?));
        let finished: FxHashMap<SourceId, &FileReading> = files.iter().filter_map(whole).collect();
        let withdraw = |copy: &mut Game| {
            let Some(reading) = finished.get(&copy.source).filter(|_| can_be_met(copy, self.options)) else { return };
            if reading.is_met(copy, self.options).is_some_and(|is_met| !is_met.load(Relaxed)) {
                copy.withdraw(reading.edition);
            }
        };
        let mut removed: FxHashMap<MovesId, Vec<_>> = FxHashMap::default();
        for (&file, reading) in &finished {
            let of_file = catalog.removed_from(file);
            of_file.iter_mut().for_each(|(hash, copy)| copy.note(reading.edition, reading.has_met_removed(hash)));
            for (moves, copies) in of_file.open_to_correction() {
                removed.entry(moves).or_default().extend(copies.into_iter().map(|copy| (file, copy)));
            }
        }
        let is_new = |copy: &Game| finished.get(&copy.source).is_some_and(|it| copy.stays()[0].came == it.edition);
        let removed_again = Mutex::new(Vec::new());
        let edit = |copies: &mut Vec<Game>| {
            copies.iter_mut().for_each(withdraw);
            let Some(removed) = copies.first().and_then(|copy| removed.get(&copy.line.id())) else { return };
            let removed =
                removed.iter().map(|(file, copy)| Game { source: *file, ..copy.beside(&copies[0]) }).collect();
            let taken = copies::take_corrections(copies, removed, is_new);
            _ = removed_again.lock().map(|mut all| all.extend(taken));
        };
        let missing = finished.values().flat_map(|reading| reading.missing());
        let changed: Vec<MovesId> = missing.chain(removed.keys().copied()).collect();
        let mut corrected_copies = 0;
        if !changed.is_empty() {
            let store = writer.snapshot()?;
            corrected_copies = batch::revise(writer, store, &changed, &[], edit)?.corrected_copies;
        }
        let removed_again = removed_again.into_inner().unwrap_or_default();
        removed_again.iter().for_each(|copy| catalog.removed_from(copy.source).insert(copy));
        finished.iter().for_each(|(&file, reading)| catalog.set_edition(file, reading.edition.next()));
        for file in files {
            self.files.entry(*file).and_modify(|it| (it.earlier, it.are_met, it.expected) = Default::default());
        }
        Ok(Finished { corrected_copies, removed_again })
    }
}
