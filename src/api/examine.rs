//! The mistakes of many stored games, kept in the index as they are found.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    enrich::{ChosenGames, EnrichTally, SAVE_EVERY},
    maintain::lock_all,
    shield::shielded,
};
use crate::{
    deadline::Deadline,
    error::Result,
    features::Features,
    game::{Examination, Game, MovesId},
    index::{
        ingest,
        store::{Address, Store, WriteLock, Writer},
    },
    interrupt,
    mistakes::{examine, plain_scores},
    watcher::{Watcher, Work},
};

/// The games for each thread between two looks at the clock and at Ctrl-C.
const GAMES_A_ROUND: usize = 16;

/// An examination that is not in its index yet.
struct Fresh<'a> {
    folder: &'a Path,
    moves: MovesId,
    examination: Examination,
}

/// The game with its examination, which is given again if it had to be made.
fn examined_game(store: &Store, address: Address) -> Result<(Game, Option<Fresh<'_>>)> {
    let mut game = store.game(address)?;
    if game.examination().is_some() {
        return Ok((game, None));
    }
    let features = Features::of(&game);
    let examination = Examination { plain_scores: plain_scores(&features), ..examine(&game, &features) };
    game.offer_examination(&examination);
    let fresh = Fresh { folder: &store.segment(address).folder, moves: game.line.id(), examination };
    Ok((game, Some(fresh)))
}

/// Hands each game to `take`, and gives how many had to be searched. `save` gets the new examinations every few
/// seconds and at the end, also where Ctrl-C or the deadline ends the work early.
fn examine_all<'a>(
    store: &'a Store,
    games: &[Address],
    deadline: Deadline,
    watcher: &dyn Watcher,
    mut save: impl FnMut(&[Fresh<'a>]) -> Result<()>,
    mut take: impl FnMut(Game),
) -> Result<u64> {
    watcher.begin(Work::Games(games.len() as u64));
    let mut searched = 0;
    let mut unsaved = Vec::new();
    let mut saved_at = Instant::now();
    let mut rounds = games.chunks(GAMES_A_ROUND * rayon::current_num_threads()).take_while(|_| !interrupt::requested());
    let outcome = rounds.try_for_each(|round| {
        let one = |&address| deadline.check().and_then(|()| examined_game(store, address));
        for done in round.par_iter().with_max_len(1).map(one).collect::<Vec<_>>() {
            let (game, fresh) = done?;
            searched += u64::from(fresh.is_some());
            unsaved.extend(fresh);
            take(game);
        }
        watcher.advance(round.len() as u64);
        if saved_at.elapsed() >= SAVE_EVERY {
            save(&std::mem::take(&mut unsaved))?;
            saved_at = Instant::now();
        }
        Ok(())
    });
    save(&unsaved).and(outcome).map(|()| searched)
}

/// Stores those that belong in one index.
fn store_in(lock: &WriteLock, fresh: &[Fresh]) -> Result<()> {
    let own = fresh.iter().filter(|fresh| fresh.folder == lock.folder());
    let own: Vec<_> = own.map(|fresh| (fresh.moves, &fresh.examination)).collect();
    if own.is_empty() {
        return Ok(());
    }
    ingest::store_examinations(&mut Writer::open(lock)?, &own)
}

/// The games at these addresses, in order, each with its `Game::examination`. New ones are kept where the index can be
/// written to; otherwise `watcher` is told once, and the answer is the same. After Ctrl-C, games are missing.
pub(crate) fn examined_games(
    store: &Store,
    games: &[Address],
    deadline: Deadline,
    watcher: &dyn Watcher,
) -> Result<Vec<Game>> {
    let mut closed = FxHashSet::default();
    let save = |fresh: &[Fresh]| {
        // The lock is held only while saving, so that games can be added meanwhile.
        for folder in store.folders.iter().filter(|&folder| fresh.iter().any(|fresh| fresh.folder == folder)) {
            if !closed.contains(folder)
                && let Err(cause) = WriteLock::acquire(folder).and_then(|lock| store_in(&lock, fresh))
            {
                watcher.warn(&format!("the mistakes are not kept, and will be searched for again next time: {cause}"));
                closed.insert(folder);
            }
        }
        Ok(())
    };
    let mut examined = Vec::with_capacity(games.len());
    examine_all(store, games, deadline, watcher, save, |game| examined.push(game)).map(|_| examined)
}

/// Finds and keeps the mistakes of the chosen games that have none kept.
pub fn keep_mistakes(roots: &[PathBuf], chosen: &ChosenGames, watcher: &dyn Watcher) -> Result<EnrichTally> {
    shielded(roots, || {
        let locks = lock_all(roots, watcher)?;
        let store = Store::open(roots)?;
        let games: Vec<_> = chosen.all_games(&store)?.into_iter().map(|(_, address)| address).collect();
        let save = |fresh: &[Fresh]| locks.iter().try_for_each(|lock| store_in(lock, fresh));
        let mut seen = 0;
        let measured = examine_all(&store, &games, Deadline::default(), watcher, save, |_| seen += 1)?;
        Ok(EnrichTally { matched: games.len() as u64, measured, already_measured: seen - measured, failed: 0 })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{api::Index, watcher::Warnings};

    #[test]
    fn mistakes_are_kept_where_they_can_be_and_given_either_way() {
        let folder = tempfile::tempdir().unwrap();
        let roots = [folder.path().join("index")];
        let pgn = folder.path().join("game.pgn");
        std::fs::write(&pgn, "1. f3 e5 2. g4 Qh4# 0-1").unwrap();
        Index::create(&roots[0]).unwrap().add_files([&pgn]).unwrap();
        let warnings_and_whether_kept = || {
            let store = Store::open(&roots).unwrap();
            let warnings = Warnings::default();
            let addresses: Vec<_> = store.addresses().collect();
            let games = examined_games(&store, &addresses, Deadline::default(), &warnings).unwrap();
            assert_eq!(games[0].examination().unwrap().mistakes.len(), 1);
            let store = Store::open(&roots).unwrap();
            let stored = store.game(store.addresses().next().unwrap()).unwrap();
            (warnings.into_list().len(), stored.examination().is_some())
        };
        let another_writer = WriteLock::acquire(&roots[0]).unwrap();
        assert_eq!(warnings_and_whether_kept(), (1, false));
        drop(another_writer);
        assert_eq!(warnings_and_whether_kept(), (0, true));
    }
}
