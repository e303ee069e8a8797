//! The games of some files, with no index.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{Listing, shield::shielded};
use crate::{
    engine::EngineSettings,
    error::Result,
    game::Game,
    index::{
        ingest::{FilePlace, IngestInput, IngestOptions, Parsed, PlaceCounter, Reporter},
        source::Source,
    },
    pgn::Entry,
    watcher::{Watcher, Work},
};

/// About this many games are read at a time.
const ROUND: usize = 4096;
/// They are handed on this many at a time.
const BLOCK: usize = 512;

/// How to read some games, and how closely to look at them.
#[derive(Clone, Copy, Default)]
pub struct Analyzer<'a> {
    /// How to read them.
    pub options: IngestOptions<'a>,
    /// Measures each game as it is read.
    pub engine: Option<&'a EngineSettings>,
    /// Skips the search for mistakes, which takes about a tenth of a second a game.
    pub no_mistakes: bool,
}

impl Analyzer<'_> {
    /// Hands on the games in order, some at a time. Gives how many of them the engine could not measure.
    pub fn stream(
        &self,
        sources: &[Source],
        reporter: &mut Reporter,
        mut take: impl FnMut(Listing) -> Result<()>,
    ) -> Result<usize> {
        let mut input = IngestInput::new(sources, vec![Some(0); sources.len()], self.options);
        let mut counter = PlaceCounter::default();
        let mut failed = 0;
        while !input.is_finished() {
            reporter.watcher.deadline().check()?;
            let read = AtomicUsize::new(0);
            let count = |parsed: Parsed| {
                read.fetch_add(parsed.games.max(parsed.bytes as usize / 8192), Relaxed);
                parsed
            };
            let mut games = Vec::new();
            for mut parsed in input.round(|| read.load(Relaxed) >= ROUND, count) {
                reporter.take(&parsed)?;
                for entry in std::mem::take(&mut parsed.entries).into_iter().filter(Entry::is_game) {
                    games.extend(entry.game.zip(Some(counter.next(&parsed))));
                }
            }
            if let Some(engine) = self.engine {
                failed += self.measure(games, engine, reporter.watcher, &mut take)?;
                continue;
            }
            while !games.is_empty() {
                take(Listing::of_read(games.drain(..games.len().min(BLOCK)), !self.no_mistakes))?;
            }
        }
        Ok(failed)
    }

    /// All the games at once.
    pub fn list(&self, sources: &[Source], reporter: &mut Reporter) -> Result<Listing> {
        let mut all = Listing::default();
        let keep = |some| {
            all.append(some);
            Ok(())
        };
        shielded(&[], || self.stream(sources, reporter, keep)).map(|_| all)
    }

    /// Hands on each game as soon as it and those before it are measured. Gives how many could not be.
    fn measure(
        &self,
        games: Vec<(Game, FilePlace)>,
        engine: &EngineSettings,
        watcher: &dyn Watcher,
        mut take: impl FnMut(Listing) -> Result<()>,
    ) -> Result<usize> {
        watcher.begin(Work::Games(games.len() as u64));
        let mut ready = BTreeMap::new();
        let mut next = 0;
        let mut failed = 0;
        let jobs = games.into_iter().enumerate().map(|(order, (game, place))| {
            let job = engine.job(&game);
            ((order, game, place), job)
        });
        engine.measure_all(jobs, |done| {
            watcher.deadline().check()?;
            let Some(((order, mut game, place), measured)) = done else { return Ok(()) };
            match measured {
                Ok(measurement) => game.offer_measurement(&measurement),
                Err(cause) => {
                    failed += 1;
                    watcher.warn(&format!("{}: left unmeasured: {cause}", game.players()));
                }
            }
            ready.insert(order, (game, place));
            watcher.advance(1);
            let in_order = Listing::of_read((next..).map_while(|order| ready.remove(&order)), !self.no_mistakes);
            next += in_order.len();
            take(in_order)
        })?;
        Ok(failed)
    }
}
