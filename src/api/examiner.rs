//! Games with their mistakes, for a command that may keep them and for a server that may not.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Index, examine::examined_games};
use crate::{
    deadline::Deadline,
    error::Result,
    features::Features,
    game::{Examination, Game, MovesId},
    index::store::Address,
    mistakes::examine_while,
    watcher::Watcher,
};

/// Each takes about a kilobyte.
const MOST_REMEMBERED: usize = 50_000;
/// The share of a request's time that may go on the search for mistakes.
const SEARCHING: f32 = 0.4;

/// Examinations that were not written to the index. With them, each request gets further than the last.
#[derive(Default)]
pub(super) struct Remembered(Mutex<FxHashMap<MovesId, Examination>>);

impl Remembered {
    fn lock(&self) -> MutexGuard<'_, FxHashMap<MovesId, Examination>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Leaves the game as it is, if its examination is not at hand and the time is up.
    fn examine(&self, game: &mut Game, until: Deadline) {
        if let Some(known) = self.lock().get(&game.line.id()) {
            game.offer_examination(known);
        }
        if game.examination().is_none()
            && until.check().is_ok()
            && let Ok(examination) = examine_while(game, &Features::of(game), || until.check())
        {
            game.offer_examination(&examination);
            let mut remembered = self.lock();
            if remembered.len() >= MOST_REMEMBERED {
                remembered.clear();
            }
            remembered.insert(game.line.id(), examination);
        }
    }
}

/// How the mistakes of games are found, where the index does not have them yet.
#[derive(Clone, Copy)]
pub enum Examiner<'a> {
    /// Examines every game, and keeps the results in the index.
    Keeping(&'a dyn Watcher),
    /// Examines the first games for as long as there is time, and writes nothing.
    Until(Deadline),
}

impl Examiner<'_> {
    /// One that leaves time for the rest of a request.
    pub fn within(deadline: Deadline) -> Examiner<'static> {
        Examiner::Until(deadline.share(SEARCHING))
    }

    /// The games at these addresses, in order. After Ctrl-C, the last are missing.
    pub(super) fn games(self, index: &Index, addresses: &[Address], deadline: Deadline) -> Result<Vec<Game>> {
        match self {
            Examiner::Keeping(watcher) => examined_games(&index.store, addresses, deadline, watcher),
            Examiner::Until(until) => {
                let mut games = index.games_at(addresses, deadline)?;
                let unexamined = games.iter_mut().filter(|game| game.examination().is_none());
                unexamined.par_bridge().for_each(|game| index.remembered.examine(game, until));
                Ok(games)
            }
        }
    }
}

impl Index {
    pub(super) fn games_at(&self, addresses: &[Address], deadline: Deadline) -> Result<Vec<Game>> {
        addresses.par_iter().map(|&address| deadline.check().and_then(|()| self.store.game(address))).collect()
    }
}
