//! Where games are in their files.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{
    catalog::source_paths,
    input::{IngestInput, Parsed},
    options::IngestOptions,
};
use crate::{
    deadline::Deadline,
    error::Result,
    game::{Game, MovesId},
    index::source::Source,
    interrupt,
    pgn::Entry,
};

/// A file is read on by about this many games before it is asked whether any is still missing.
const ROUND: u64 = 20_000;

/// A game's place in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FilePlace {
    /// The file, or the member of an archive.
    pub file: Arc<str>,
    /// Counted from 1. Games that cannot be read are counted too.
    pub number: u64,
}

/// Counts games as they are read, from 1 in each file.
#[derive(Default)]
pub(crate) struct PlaceCounter {
    source: usize,
    last: Option<FilePlace>,
}

impl PlaceCounter {
    /// The place of the next game, which is from this chunk.
    pub fn next(&mut self, parsed: &Parsed) -> FilePlace {
        let in_same_file = self.last.take().filter(|last| self.source == parsed.source && last.file == parsed.name);
        let place = match in_same_file {
            Some(last) => FilePlace { number: last.number + 1, ..last },
            None => FilePlace { file: parsed.name.clone(), number: 1 },
        };
        self.source = parsed.source;
        self.last.insert(place).clone()
    }
}

/// Tells one copy of a game from others with the same moves, even between the same players on the same day.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CopyKey {
    moves: MovesId,
    /// A hash of them, in any order.
    tags: u64,
}

impl CopyKey {
    fn of(copy: &Game) -> CopyKey {
        let hash = |(name, value): (&str, &str)| xxh3_64_with_seed(value.as_bytes(), xxh3_64(name.as_bytes()));
        CopyKey { moves: copy.line.id(), tags: copy.tags.iter().map(hash).fold(0, u64::wrapping_add) }
    }
}

/// Gives each of the games at `missing` the first place at which the file has a copy of it.
fn find_in(
    path: &Path,
    games: &[&Game],
    missing: Vec<usize>,
    places: &mut [Option<FilePlace>],
    deadline: Deadline,
) -> Result<()> {
    let mut left = missing.len();
    let keys = |&at: &usize| games[at].copies().iter().map(move |copy| (CopyKey::of(copy), at));
    let mut wanted: Vec<(CopyKey, usize)> = missing.par_iter().flat_map_iter(keys).collect();
    wanted.par_sort_unstable();
    let copies_of = |entry: Entry| {
        let Some(key) = entry.game.as_ref().map(CopyKey::of) else { return &wanted[..0] };
        &wanted[wanted.partition_point(|(own, _)| *own < key)..wanted.partition_point(|(own, _)| *own <= key)]
    };

    let sources = [Source::File(path.into())];
    let options = IngestOptions { no_annotations: true, ..IngestOptions::default() };
    let mut input = IngestInput::new(&sources, vec![Some(0)], options);
    let mut counter = PlaceCounter::default();
    while left > 0 && !input.is_finished() && !interrupt::requested() {
        let read = AtomicU64::new(0);
        let look_up = |mut parsed: Parsed| {
            read.fetch_add(parsed.games as u64, Relaxed);
            let copies: Vec<_> = parsed.entries.drain(..).filter(Entry::is_game).map(copies_of).collect();
            (parsed, copies)
        };
        for (parsed, copies) in input.round(|| read.load(Relaxed) >= ROUND || deadline.check().is_err(), look_up) {
            for copies in copies {
                let place = counter.next(&parsed);
                for &(_, at) in copies {
                    if places[at].is_none() {
                        places[at] = Some(place.clone());
                        left -= 1;
                    }
                }
            }
        }
        deadline.check()?;
    }
    Ok(())
}

/// Reads the files that some games of these indexes came from. Of several, the first by name that has a game counts.
pub(crate) fn find_places(folders: &[PathBuf], games: &[&Game], deadline: Deadline) -> Result<Vec<Option<FilePlace>>> {
    let paths = source_paths(folders);
    let mut by_file: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, game) in games.iter().enumerate() {
        for path in game.sources().filter_map(|source| paths.get(&source)) {
            by_file.entry(path).or_default().push(at);
        }
    }
    let mut places = vec![None; games.len()];
    for (path, mut missing) in by_file {
        let path = Path::new(path);
        missing.dedup();
        missing.retain(|&at| places[at].is_none());
        // What is not a file now may be a pipe, which would never end.
        if path.is_absolute() && path.is_file() {
            find_in(path, games, missing, &mut places, deadline)?;
        }
    }
    Ok(places)
}
