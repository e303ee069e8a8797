//! Changes to an index that need no PGN: merging, and storing measurements.

use rayon::prelude::*;

use super::{
    batch::{self, BATCH_BYTES, BLOCK, RUN},
    catalog::Catalog,
    removal::{add_spare_measurements, restore_measurements, spare_measurements},
    summary::Summary,
};
use crate::{
    error::Result,
    game::{Examination, Game, Measurement, MovesId},
    index::store::{Store, Writer},
    interrupt,
    watcher::{Watcher, Work},
};

/// Hands the games that `read` finds at some places to `work`, as many at a time as a batch may hold, until Ctrl-C.
pub(super) fn in_batches<Place: Copy + Sync, Games: IntoIterator<Item = Game> + Send>(
    places: impl Iterator<Item = Place>,
    read: impl Fn(Place) -> Result<Games> + Sync,
    mut work: impl FnMut(Vec<Game>) -> Result<()>,
) -> Result<()> {
    let mut places = places.peekable();
    while places.peek().is_some() && !interrupt::requested() {
        let mut games = Vec::new();
        let mut weight = 0;
        while weight < BATCH_BYTES && places.peek().is_some() {
            let block: Vec<Place> = places.by_ref().take(BLOCK).collect();
            let block: Vec<Games> =
                block.par_iter().with_min_len(RUN).map(|&place| read(place)).collect::<Result<_>>()?;
            games.extend(block.into_iter().flatten().inspect(|game| weight += game.weight()));
        }
        work(games)?;
    }
    Ok(())
}

/// `inputs` must have no game set aside, or it would bring the notes of its other versions along.
pub(crate) fn merge(writer: &mut Writer, inputs: &Store, watcher: &dyn Watcher) -> Result<Summary> {
    watcher.begin(Work::Games(inputs.games()));
    let mut catalog = Catalog::open(writer.folder());
    for folder in &inputs.folders {
        catalog.absorb(Catalog::open(Some(folder)));
        add_spare_measurements(writer, spare_measurements(folder)?)?;
    }
    catalog.save()?;
    // The inputs may have other editions of this index's files, which only reading those again can sort out.
    writer.disown_notes();
    let mut summary = Summary::default();
    let read = |address| inputs.game(address).map(|game| [game]);
    in_batches(inputs.addresses(), read, |games| {
        let seen = games.len() as u64;
        let truncated = games.iter().filter(|game| game.truncated).count() as u64;
        let games = games.into_iter().map(Some).collect();
        let new = batch::absorb(writer, games, &|share| watcher.advance((share * seen as f64) as u64))?;
        let (indexed, corrected) = (new.games, new.corrected_copies);
        summary += Summary { seen, indexed, duplicates: seen - indexed, truncated, corrected, ..Summary::default() };
        Ok(())
    })?;
    restore_measurements(writer).map(|()| summary)
}

/// Has `offer` give each finding to every game with its moves. Gives the number of games that this changed.
fn store_findings<T>(writer: &mut Writer, findings: &[(MovesId, T)], offer: impl Fn(&mut Game, &T)) -> Result<u64> {
    let store = writer.snapshot()?;
    let mut findings: Vec<_> = findings.iter().collect();
    findings.sort_by_key(|(id, _)| *id);
    let mut old = Vec::new();
    let mut new = Vec::new();
    for of_moves in findings.chunk_by(|a, b| a.0 == b.0) {
        for address in store.with_moves(of_moves[0].0)? {
            let before = store.game(address)?;
            let mut game = before.clone();
            of_moves.iter().for_each(|(_, finding)| offer(&mut game, finding));
            if game != before {
                old.push(address);
                new.push(game);
            }
        }
    }
    let changed = old.len() as u64;
    batch::replace(writer, store, old, new, &|_| {}).map(|()| changed)
}

/// Gives the number of games that gained a measurement or a better one.
pub(crate) fn store_measurements(writer: &mut Writer, measurements: &[(MovesId, Measurement)]) -> Result<u64> {
    store_findings(writer, measurements, |game, measurement| {
        if measurement.fits(game.line.plies()) {
            game.offer_measurement(measurement);
        }
    })
}

pub(crate) fn store_examinations(writer: &mut Writer, examinations: &[(MovesId, &Examination)]) -> Result<()> {
    store_findings(writer, examinations, |game, &examination| {
        game.offer_examination(examination);
        // One that was made with the scores that another copy lends fits the game only as queries read it.
        if game.examination().is_none() {
            game.extras_mut().examination = Some(examination.clone());
        }
    })
    .map(drop)
}
