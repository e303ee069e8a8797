//! From PGN to the index, in batches: read on all threads, join copies, write, commit.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use rustc_hash::FxHashSet;

use super::{
    batch,
    batch::BATCH_BYTES,
    catalog::Catalog,
    input::{IngestInput, Parsed},
    ledger::Ledger,
    options::IngestOptions,
    removal::restore_measurements,
    report::Reporter,
    rereading::{Rereading, hand_over},
    summary::Summary,
};
use crate::{
    error::Result,
    game::{Game, SourceId},
    index::{
        source::Source,
        store::{Shard, Writer},
    },
    pgn::{Entry, Harm},
    watcher::Work,
};

/// A batch is committed after this much reading, even if it is not full.
const BATCH_TIME: Duration = Duration::from_secs(20);
/// After this many games the batches double, so that a large index has fewer segments.
const LARGE_INPUT: u64 = 1_000_000;
/// Roughly the memory that a problem takes beside its game's text.
const PROBLEM_BYTES: usize = 200;

/// The part of some bytes that counts as done when they have been read. The rest is done when they are written.
fn done_by_reading(bytes: u64) -> u64 {
    bytes / 3
}

/// One chunk's games, apart from what is to be reported of it.
struct Harvest {
    games: Vec<Game>,
    /// Has only the entries with a problem left.
    parsed: Parsed,
    counts: Summary,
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

pub(crate) fn ingest(
    writer: &mut Writer,
    sources: &[Source],
    options: IngestOptions,
    reporter: &mut Reporter,
) -> Result<Summary> {
    let watcher = reporter.watcher;
    let deadline = watcher.deadline();
    writer.deadline = deadline;
    watcher.begin(Work::Bytes(sources.iter().map(Source::size).sum()));
    let mut catalog = Catalog::open(writer.folder());
    let (ids, offshoots) = catalog.sight(sources);
    // Before the catalog is saved, so that a run after a kill finds the same offshoots.
    hand_over(writer, &offshoots)?;
    let mut ledger = Ledger::open(writer, &catalog, sources, &ids, options, reporter.wants_everything());
    let mut summary = ledger.done_before();
    let mut input = IngestInput::new(sources, ledger.bookmarks(), options);
    let ids_where = |is_so: fn(&Ledger, usize) -> bool| {
        ids.iter().enumerate().filter(|&(source, _)| is_so(&ledger, source)).map(|(_, &id)| id).collect()
    };
    let (whole, resumed) = (ids_where(Ledger::is_file_read_whole), ids_where(Ledger::is_resumed));
    let mut rereading = Rereading::begin(writer, &mut catalog, whole, resumed, options)?;
    catalog.save()?;
    while !input.is_finished() && !options.is_interrupted() {
        let started = Instant::now();
        let weight = AtomicUsize::new(0);
        let full_batch = if summary.seen < LARGE_INPUT { BATCH_BYTES } else { 2 * BATCH_BYTES };
        let is_full =
            || weight.load(Relaxed) >= full_batch || started.elapsed() > BATCH_TIME || deadline.check().is_err();
        let harvests = input.round(is_full, |parsed| {
            watcher.advance(done_by_reading(parsed.bytes));
            let source = ids[parsed.source];
            let mut harvest = Harvest::of(parsed, source, options.shard);
            let removed_earlier = rereading.keep_new(source, &mut harvest.games);
            harvest.counts += Summary { skipped: removed_earlier, removed_earlier, ..Summary::default() };
            weight.fetch_add(harvest.weight(), Relaxed);
            harvest
        });
        deadline.check()?;

        let mut games = Vec::with_capacity(harvests.iter().map(|harvest| harvest.games.len()).sum());
        let mut count = 0;
        let mut bytes_left = 0;
        let last_source = harvests.last().map(|harvest| harvest.parsed.source);
        let mut ended = Vec::new();
        for harvest in harvests {
            let source = ids[harvest.parsed.source];
            if harvest.parsed.fault.is_some() {
                rereading.give_up(source);
            }
            ended.extend(harvest.parsed.is_end.then_some(source));
            reporter.take(&harvest.parsed)?;
            ledger.advance(&harvest.parsed, harvest.counts);
            games.extend(harvest.games.into_iter().map(Some));
            summary += harvest.counts;
            count += harvest.counts.seen - harvest.counts.skipped;
            bytes_left += harvest.parsed.bytes - done_by_reading(harvest.parsed.bytes);
        }
        let new = batch::absorb(writer, games, &|share| watcher.advance((share * bytes_left as f64) as u64))?;
        let finished = rereading.finish(writer, &mut catalog, &ended)?;
        let corrected = new.corrected_copies + finished.corrected_copies;
        summary += Summary { indexed: new.games, duplicates: count - new.games, corrected, ..Summary::default() };
        summary.recount_as_removed(finished.removed_again.len() as u64);
        // The ledger has counted these among the games that the index has.
        let files: FxHashSet<SourceId> = finished.removed_again.iter().map(|copy| copy.source).collect();
        (0..ids.len()).filter(|&source| files.contains(&ids[source])).for_each(|source| ledger.forget(source));
        if let Some(source) = last_source.filter(|&source| rereading.is_in_doubt(ids[source])) {
            ledger.forget(source);
        }
        catalog.save()?;
        ledger.save(writer)?;
    }
    restore_measurements(writer).map(|()| summary)
}
