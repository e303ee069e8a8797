//! Changes to an index that need no PGN: merging, removing, and storing measurements.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{
    batch::{self, BATCH_BYTES, BLOCK, RUN},
    summary::Summary,
};
use crate::{
    error::Result,
    game::{Examination, Game, GameId, Measurement, MovesId, SourceId},
    interrupt,
    store::{Address, Store, Writer},
    watcher::{Watcher, Work},
};

/// Hands stored games to `work`, as many at a time as a batch may hold, until Ctrl-C.
pub(super) fn in_batches(
    addresses: impl Iterator<Item = Address>,
    read: impl Fn(Address) -> Result<Game> + Sync,
    mut work: impl FnMut(Vec<Game>) -> Result<()>,
) -> Result<()> {
    let mut addresses = addresses.peekable();
    while addresses.peek().is_some() && !interrupt::requested() {
        let mut games = Vec::new();
        let mut weight = 0;
        while weight < BATCH_BYTES && addresses.peek().is_some() {
            let block: Vec<Address> = addresses.by_ref().take(BLOCK).collect();
            let block: Vec<Game> =
                block.par_iter().with_min_len(RUN).map(|&address| read(address)).collect::<Result<_>>()?;
            weight += block.iter().map(Game::weight).sum::<usize>();
            games.extend(block);
        }
        work(games)?;
    }
    Ok(())
}

pub(crate) fn merge(writer: &mut Writer, inputs: &Store, watcher: &dyn Watcher) -> Result<Summary> {
    watcher.begin(Work::Games(inputs.games()));
    let mut summary = Summary::default();
    let read = |address| inputs.game(address);
    in_batches(inputs.addresses(), read, |games| {
        let seen = games.len() as u64;
        let truncated = games.iter().filter(|game| game.truncated).count() as u64;
        let games = games.into_iter().map(Some).collect();
        let indexed = batch::absorb(writer, games, &|share| watcher.advance((share * seen as f64) as u64))?;
        summary += Summary { seen, indexed, duplicates: seen - indexed, truncated, ..Summary::default() };
        Ok(())
    })?;
    Ok(summary)
}

/// Stability: this type is the JSON of `remove`.
#[derive(Default, Serialize)]
pub(crate) struct Removed {
    /// The games that stay because another file holds them too.
    pub kept: u64,
    pub removed: u64,
}

/// Takes out the games with these ids, and every copy that came from these files.
pub(crate) fn remove(writer: &mut Writer, ids: &[GameId], sources: &[SourceId]) -> Result<Removed> {
    let store = writer.snapshot()?;
    let mut named: Vec<Address> = ids.iter().map(|&id| store.find_one(id)).collect::<Result<_>>()?;
    named.sort_unstable();
    named.dedup();
    let mut from_files = store.games_from(sources)?;
    from_files.retain(|(_, address)| named.binary_search(address).is_err());
    from_files.par_sort_unstable_by_key(|&(_, address)| address);

    let sources: FxHashSet<SourceId> = sources.iter().copied().collect();
    let stays = |&(_, address): &(MovesId, Address)| {
        Ok(u64::from(store.game(address)?.sources().any(|source| !sources.contains(&source))))
    };
    let kept = from_files.par_iter().with_min_len(RUN).map(stays).sum::<Result<u64>>()?;
    let removed = (named.len() + from_files.len()) as u64 - kept;

    let moves: Vec<_> = ids.iter().map(|id| id.moves).chain(from_files.into_iter().map(|(moves, _)| moves)).collect();
    writer.note_removed_games();
    batch::revise(writer, store, &moves, &named, |copies| copies.retain(|copy| !sources.contains(&copy.source)))?;
    Ok(Removed { kept, removed })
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
    store_findings(writer, examinations, |game, examination| game.offer_examination(examination)).map(drop)
}
