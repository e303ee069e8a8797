//! Searches that give addresses, for the jobs that go on to read the games themselves.

use crate::{
    deadline::Deadline,
    error::Result,
    game::Game,
    search::identity::{Aliases, Names},
    query::Query,
    search::Search,
    store::{Address, Store},
};

fn search<'a>(store: &'a Store, query: &'a Query, references: &[Game]) -> Result<Search<'a>> {
    Search::new(
        store,
        &Names::new(store, Aliases::default(), Deadline::default()),
        query,
        references,
        Deadline::default(),
    )
}

/// Every game that passes the filters, in order of address.
pub(super) fn all(store: &Store, query: &Query) -> Result<Vec<Address>> {
    let mut games: Vec<_> = search(store, query, &[])?.prepare()?.all()?.into_iter().map(|(_, game)| game).collect();
    games.sort_unstable();
    Ok(games)
}

/// The first `count` hits for a reference.
pub(super) fn best(store: &Store, query: &Query, reference: &Game, count: usize) -> Result<Vec<Address>> {
    search(store, query, std::slice::from_ref(reference))?.prepare()?.best(count)
}
