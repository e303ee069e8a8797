//! Reads a batch of games on all threads, and counts what it leaves out.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::{
    input::{IngestInput, Parsed},
    options::IngestOptions,
    rereading::Rereading,
    summary::Summary,
};
use crate::{
    deadline::Deadline,
    game::{Game, SourceId},
    index::store::Shard,
    pgn::{Entry, Harm},
    watcher::Watcher,
};

/// A batch is committed after this much reading, even if it is not full.
const BATCH_TIME: Duration = Duration::from_secs(20);
/// After this many games the batches double, so that a large index has fewer segments.
const LARGE_INPUT: u64 = 1_000_000;
/// Roughly the memory that a problem takes beside its game's text.
const PROBLEM_BYTES: usize = 200;

/// The part of some bytes that counts as done when they have been read. The rest is done when they are written.
pub(super) fn done_by_reading(bytes: u64) -> u64 {
    bytes / 3
}

/// One chunk's games, apart from what is to be reported of it.
pub(super) struct Harvest {
    pub games: Vec<Game>,
    /// Has only the entries with a problem left.
    pub parsed: Parsed,
    pub counts: Summary,
}

impl Harvest {
    fn of(mut parsed: Parsed, source: SourceId, shard: Option<Shard>) -> Harvest {
        if let Some(shard) = shard {
            // A game whose moves were not read has no id, so the first shard answers for it.
            let is_ours =
                |entry: &Entry| entry.game.as_ref().map_or(shard.number == 1, |game| shard.holds(game.line.id()));
            parsed.entries.retain(is_ours);
        }
        let filtered = parsed.entries.iter().filter(|entry| entry.is_unwanted()).count();
        let mut games = Vec::with_capacity(parsed.entries.len() - filtered);
        games.extend(parsed.entries.iter_mut().filter_map(|entry| Some(Game { source, ..entry.game.take()? })));
        parsed.entries.retain(|entry| entry.problem.is_some());
        parsed.entries.shrink_to_fit();

        let problems = parsed.entries.iter().flat_map(|entry| &entry.problem);
        let filtered = filtered as u64;
        let skipped = filtered + problems.filter(|problem| problem.harm == Harm::Skipped).count() as u64;
        let truncated = games.iter().filter(|game| game.truncated).count() as u64;
        let counts = Summary { seen: games.len() as u64 + skipped, skipped, truncated, filtered, ..Summary::default() };
        Harvest { games, parsed, counts }
    }

    /// Roughly the memory that it takes.
    fn weight(&self) -> usize {
        let problems = self.parsed.entries.iter().flat_map(|entry| &entry.problem);
        problems.map(|problem| problem.text.len() + PROBLEM_BYTES).chain(self.games.iter().map(Game::weight)).sum()
    }
}

pub(super) struct Harvester<'a> {
    pub input: IngestInput<'a>,
    /// For each of its sources.
    pub ids: &'a [SourceId],
    pub options: IngestOptions<'a>,
    pub watcher: &'a dyn Watcher,
    pub deadline: Deadline,
    /// A batch is full when its games take this much memory.
    pub batch_bytes: usize,
}

impl Harvester<'_> {
    /// `seen` is the number of games before it. `None` at the end of the input, or after an interrupt.
    pub fn next_batch(&mut self, rereading: &Rereading, seen: u64) -> Option<Vec<Harvest>> {
        let Harvester { ids, options, watcher, deadline, .. } = *self;
        if self.input.is_finished() || options.is_interrupted() {
            return None;
        }
        let started = Instant::now();
        let weight = AtomicUsize::new(0);
        let full_batch = if seen < LARGE_INPUT { self.batch_bytes } else { 2 * self.batch_bytes };
        let is_full =
            || weight.load(Relaxed) >= full_batch || started.elapsed() > BATCH_TIME || deadline.check().is_err();
        Some(self.input.round(is_full, |parsed| {
            watcher.advance(done_by_reading(parsed.bytes));
            let source = ids[parsed.source];
            let mut harvest = Harvest::of(parsed, source, options.shard);
            let removed_earlier = rereading.keep_new(source, &mut harvest.games);
            harvest.counts += Summary { skipped: removed_earlier, removed_earlier, ..Summary::default() };
            weight.fetch_add(harvest.weight(), Relaxed);
            harvest
        }))
    }
}
