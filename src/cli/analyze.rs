//! `pgnlike analyze`

use std::{
    collections::BTreeMap,
    io,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use rayon::prelude::*;

use super::{
    args::{Common, EngineArgs, InputArgs},
    input::conclude,
    terminal::{Progress, Status},
};
use crate::{
    engine::Settings,
    error::Result,
    game::Game,
    ingest::{Input, Parsed},
    render::Printer,
    results::{Detail, Report},
    watcher::{Watcher, Work},
};

/// About this many games are in memory at a time.
const ROUND: usize = 4096;

/// `is_picked` has them searched for mistakes.
fn reports(games: Vec<Game>, is_picked: bool) -> Vec<Report> {
    games.into_par_iter().map(|game| Report { is_picked, ..Report::new(game.line.id().into(), game) }).collect()
}

/// Prints each game as soon as it and those before it are measured. Gives how many could not be.
fn measure(
    games: Vec<Game>,
    settings: &Settings,
    is_picked: bool,
    printer: &mut Printer<impl io::Write>,
) -> Result<usize> {
    let progress = Progress::new();
    progress.begin(Work::Games(games.len() as u64));
    let mut ready = BTreeMap::new();
    let mut next = 0;
    let mut failed = 0;
    let jobs = games.into_iter().enumerate().map(|(order, game)| {
        let job = settings.job(&game);
        ((order, game), job)
    });
    settings.measure_all(jobs, |done| {
        let Some(((order, mut game), measured)) = done else { return Ok(()) };
        match measured {
            Ok(measurement) => game.offer_measurement(&measurement),
            Err(cause) => {
                failed += 1;
                progress.warn(&format!("{}: left unmeasured: {cause}", game.players()));
            }
        }
        ready.insert(order, game);
        progress.advance(1);
        let in_order: Vec<_> = (next..).map_while(|order| ready.remove(&order)).collect();
        next += in_order.len();
        progress.suspend(|| printer.print(&reports(in_order, is_picked)))
    })?;
    Ok(failed)
}

pub(super) fn run(common: &Common, args: &InputArgs, no_mistakes: bool, engine: &EngineArgs) -> Result<Status> {
    let settings = engine.is_wanted().then(|| engine.settings()).transpose()?;
    let progress = Progress::new();
    let (sources, mut reporter) = args.open(&progress)?;
    let mut input = Input::new(&sources, vec![Some(0); sources.len()], args.options());
    let mut printer = common.output.printer(common.format, Detail::Analysis);
    let mut failed = 0;
    while !input.is_finished() {
        let read = AtomicUsize::new(0);
        let mut games = Vec::new();
        let count = |parsed: Parsed| {
            read.fetch_add(parsed.games.max(parsed.bytes as usize / 8192), Relaxed);
            parsed
        };
        for parsed in input.round(|| read.load(Relaxed) >= ROUND, count) {
            reporter.take(&parsed)?;
            games.extend(parsed.entries.into_iter().filter_map(|entry| entry.game));
        }
        match &settings {
            Some(settings) => failed += measure(games, settings, !no_mistakes, &mut printer)?,
            None => {
                while !games.is_empty() {
                    printer.print(&reports(games.drain(..games.len().min(512)).collect(), !no_mistakes))?;
                }
            }
        }
    }
    printer.finish()?;
    Ok(Status::of_job(conclude(reporter, args.rejects.as_deref())? && failed == 0))
}
