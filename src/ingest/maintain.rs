//! Changes to an index that need no PGN: merging, rebuilding, removing, and storing measurements.

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::{BATCH_BYTES, Summary, batch, ledger::Ledger};
use crate::{
    error::Result,
    game::{Game, GameId, GameResult, Measurement, MovesId, SourceId, Tag},
    interrupt,
    store::{Address, Store, Writer, check_games},
};

/// Hands a store's games to `work`, as many at a time as a batch may hold, until Ctrl-C.
fn in_batches(store: &Store, mut work: impl FnMut(Vec<Option<Game>>) -> Result<()>) -> Result<()> {
    store.folders.iter().try_for_each(|folder| check_games(folder))?;
    let mut addresses = store.addresses().peekable();
    while addresses.peek().is_some() && !interrupt::requested() {
        let (mut games, mut weight) = (Vec::new(), 0);
        while weight < BATCH_BYTES && addresses.peek().is_some() {
            let block: Vec<Address> = addresses.by_ref().take(8192).collect();
            let block: Vec<Game> =
                block.par_iter().with_min_len(256).map(|&address| store.game(address)).collect::<Result<_>>()?;
            weight += block.iter().map(Game::weight).sum::<usize>();
            games.extend(block.into_iter().map(Some));
        }
        work(games)?;
    }
    Ok(())
}

pub(crate) fn merge(writer: &mut Writer, inputs: &Store, progress: &ProgressBar) -> Result<Summary> {
    let mut summary = Summary::default();
    in_batches(inputs, |games| {
        let (seen, truncated) =
            (games.len() as u64, games.iter().flatten().filter(|game| game.truncated).count() as u64);
        let indexed =
            batch::absorb(writer, games, &|share| progress.set_position(summary.seen + (share * seen as f64) as u64))?;
        summary += Summary { seen, indexed, duplicates: seen - indexed, skipped: 0, truncated };
        Ok(())
    })?;
    Ok(summary)
}

/// Derives everything afresh from the stored games. One commit swaps the old segments for the new.
pub(crate) fn upgrade(writer: &mut Writer, progress: &ProgressBar) -> Result<u64> {
    let old = writer.snapshot()?;
    progress.set_length(old.games());
    in_batches(&old, |games| writer.add(games, &|count| progress.inc(count as u64)))?;
    if interrupt::requested() {
        return Ok(0);
    }
    writer.remove(&old, old.addresses())?;
    writer.commit()?;
    let games = old.games();
    drop(old);
    writer.tidy().map(|()| games)
}

fn replace(writer: &mut Writer, store: Store, old: Vec<Address>, new: Vec<Option<Game>>) -> Result<()> {
    if old.is_empty() {
        return Ok(());
    }
    writer.remove(&store, old)?;
    drop(store);
    writer.add(new, &|_| {})?;
    writer.commit()?;
    writer.tidy()
}

/// Removes the beginnings of games that a file has since gained the rest of, as a live broadcast's does.
pub(super) fn drop_stubs(writer: &mut Writer, source: SourceId) -> Result<()> {
    let (store, mut stubs) = (writer.snapshot()?, Vec::new());
    let line = |address: Address| store.segment(address).line(address.doc);
    let mut games: Vec<_> = store.games_from(&[source])?.into_iter().map(|(_, address)| address).collect();
    games.par_sort_unstable_by_key(|&address| line(address));
    let is_continued =
        |pair: &&[Address]| line(pair[1]).len() > line(pair[0]).len() && line(pair[1]).starts_with(line(pair[0]));
    for pair in games.windows(2).filter(is_continued) {
        let (stub, whole) = (store.game(pair[0])?, store.game(pair[1])?);
        let is_same = |&tag: &Tag| stub.tags.get(tag) == whole.tags.get(tag);
        let is_billed_alike =
            [Tag::White, Tag::Black, Tag::Event, Tag::Site, Tag::Date, Tag::Round, Tag::UtcTime].iter().all(is_same);
        let is_unfinished = stub.truncated || stub.tags.result() == GameResult::Unknown || is_same(&Tag::Result);
        if is_billed_alike && is_unfinished && stub.tags.known(Tag::White).is_some() && stub.sources().count() == 1 {
            stubs.push(pair[0]);
        }
    }
    replace(writer, store, stubs, Vec::new())
}

/// Gives how many games were removed, and how many stay because another file holds them too.
pub(crate) fn remove(writer: &mut Writer, ids: &[GameId], sources: &[SourceId]) -> Result<(u64, u64)> {
    let store = writer.snapshot()?;
    let named: Vec<Address> = ids.iter().map(|&id| Ok(store.find_one(id)?.0)).collect::<Result<_>>()?;
    let mut old: Vec<_> = store.games_from(sources)?.into_iter().map(|(_, address)| address).collect();
    old.sort_unstable();
    let stays = |&address: &Address| -> Result<Option<Game>> {
        let mut game = store.game(address)?;
        let others: Vec<_> = game.sources().filter(|source| !sources.contains(source)).collect();
        Ok((!others.is_empty() && !named.contains(&address)).then(|| {
            game.set_sources(others);
            game
        }))
    };
    let staying: Vec<_> = old
        .par_iter()
        .filter_map(|address| stays(address).transpose())
        .map(|game| game.map(Some))
        .collect::<Result<_>>()?;
    old.extend(named);
    old.sort_unstable();
    old.dedup();
    let counts = ((old.len() - staying.len()) as u64, staying.len() as u64);
    if let Some(folder) = writer.folder().filter(|_| !old.is_empty()) {
        Ledger::forget(folder)?;
    }
    replace(writer, store, old, staying).map(|()| counts)
}

/// Gives the number of games that gained a measurement or a better one.
pub(crate) fn store_measurements(writer: &mut Writer, mut measurements: Vec<(MovesId, Measurement)>) -> Result<u64> {
    let store = writer.snapshot()?;
    measurements.sort_by_key(|(id, _)| *id);
    let (mut old, mut new) = (Vec::new(), Vec::new());
    for of_moves in measurements.chunk_by(|a, b| a.0 == b.0) {
        for address in store.with_moves(of_moves[0].0)? {
            let before = store.game(address)?;
            let mut game = before.clone();
            of_moves
                .iter()
                .filter(|(_, measurement)| measurement.fits(before.line.plies()))
                .for_each(|(_, measurement)| game.offer_measurement(measurement));
            if game != before {
                old.push(address);
                new.push(Some(game));
            }
        }
    }
    let changed = old.len() as u64;
    replace(writer, store, old, new).map(|()| changed)
}
