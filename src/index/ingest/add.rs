//! From PGN to the index, in batches: read on all threads, join copies, write, commit. The next batch is read meanwhile.

use rustc_hash::FxHashSet;

use super::{
    batch,
    catalog::Catalog,
    harvest::{Harvester, done_by_reading},
    input::IngestInput,
    ledger::Ledger,
    options::IngestOptions,
    read_ahead::read_ahead,
    removal::restore_measurements,
    report::Reporter,
    rereading::{Rereading, hand_over},
    summary::Summary,
};
use crate::{
    error::Result,
    game::SourceId,
    index::{source::Source, store::Writer},
    watcher::Work,
};

pub(crate) fn ingest(
    writer: &mut Writer,
    sources: &[Source],
    options: IngestOptions,
    reporter: &mut Reporter,
) -> Result<Summary> {
    ingest_in_batches(writer, sources, options, reporter, batch::BATCH_BYTES)
}

fn ingest_in_batches(
    writer: &mut Writer,
    sources: &[Source],
    options: IngestOptions,
    reporter: &mut Reporter,
    batch_bytes: usize,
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
    let input = IngestInput::new(sources, ledger.bookmarks(), options);
    let ids_where = |is_so: fn(&Ledger, usize) -> bool| {
        ids.iter().enumerate().filter(|&(source, _)| is_so(&ledger, source)).map(|(_, &id)| id).collect()
    };
    let (whole, resumed) = (ids_where(Ledger::is_file_read_whole), ids_where(Ledger::is_resumed));
    let mut rereading = Rereading::begin(writer, &mut catalog, whole, resumed, options)?;
    catalog.save()?;
    let mut harvester = Harvester { input, ids: &ids, options, watcher, deadline, batch_bytes };
    // A pipe can fall silent, and an error or the end of a file must not wait for it.
    let may_read_ahead = rayon::current_num_threads() > 1 && sources.iter().all(|source| source.size().is_some());
    let mut read_already = None;
    while let Some(harvests) = read_already.take().or_else(|| harvester.next_batch(&rereading, summary.seen)) {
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
        // It goes by what is committed, so it is asked before any more is read.
        let in_doubt =
            last_source.filter(|&source| !ended.contains(&ids[source]) && rereading.is_in_doubt(ids[source]));
        let write = |done: &(dyn Fn(f64) + Sync)| {
            batch::absorb(writer, games, &|share| {
                watcher.advance((share * bytes_left as f64) as u64);
                done(share);
            })
        };
        let (new, next) =
            read_ahead(write, || may_read_ahead.then(|| harvester.next_batch(&rereading, summary.seen))?);
        let new = new?;
        read_already = next.flatten();
        let finished = rereading.finish(writer, &mut catalog, &ended)?;
        let corrected = new.corrected_copies + finished.corrected_copies;
        summary += Summary { indexed: new.games, duplicates: count - new.games, corrected, ..Summary::default() };
        summary.recount_as_removed(finished.removed_again.len() as u64);
        // The ledger has counted these among the games that the index has.
        let files: FxHashSet<SourceId> = finished.removed_again.iter().map(|copy| copy.source).collect();
        (0..ids.len()).filter(|&source| files.contains(&ids[source])).for_each(|source| ledger.forget(source));
        if let Some(source) = in_doubt {
            ledger.forget(source);
        }
        catalog.save()?;
        ledger.save(writer)?;
    }
    restore_measurements(writer).map(|()| summary)
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::*;
    use crate::{index::store::WriteLock, testing::CLASSICS, watcher::Warnings};

    /// The summary of each run and the games after it, where four files overlap and one is then corrected.
    fn history(folder: &Path, batch_bytes: usize) -> Vec<(Summary, Vec<String>)> {
        let games: Vec<String> = CLASSICS.split("[Event ").skip(1).map(|rest| format!("[Event {rest}\n")).collect();
        let paths: Vec<_> = (0..4).map(|number| folder.join(format!("{number}.pgn"))).collect();
        let write = |path: &Path, games: &[String]| fs::write(path, games.concat()).unwrap();
        paths.iter().enumerate().for_each(|(number, path)| write(path, &games[3 * number..][..5]));
        let lock = WriteLock::create(&folder.join(format!("index-{batch_bytes}")), None).unwrap();
        let run = || {
            let mut writer = Writer::open(&lock).unwrap();
            let warnings = Warnings::default();
            let reporter = &mut Reporter::new(&warnings, 0);
            let sources = Source::expand(&paths);
            let summary = ingest_in_batches(&mut writer, &sources, IngestOptions::default(), reporter, batch_bytes);
            (summary.unwrap(), contents(&writer))
        };
        let first = run();
        let again = run();
        write(&paths[1], &[games[3].replacen("[Event \"", "[Event \"The ", 1), games[5].clone(), games[20].clone()]);
        vec![first, again, run()]
    }

    fn contents(writer: &Writer) -> Vec<String> {
        let store = writer.snapshot().unwrap();
        let addresses = store.segments.iter().flat_map(|segment| {
            (0..segment.docs()).filter(|&doc| segment.is_stored(doc)).map(|doc| segment.address(doc))
        });
        let mut games: Vec<_> = addresses.map(|address| format!("{:?}", store.game(address).unwrap())).collect();
        games.sort();
        games
    }

    #[test]
    fn batches_that_are_read_ahead_give_what_one_batch_gives() {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let [in_one, in_many] =
            [usize::MAX / 2, 1].map(|batch_bytes| threads.install(|| history(folder.path(), batch_bytes)));
        assert_eq!((in_one[0].0.indexed, in_one[0].0.duplicates), (14, 6));
        assert_eq!(in_many, in_one);
    }
}
