//! Games, positions and indexes for unit tests.

use std::sync::LazyLock;

pub(crate) use pgnlike_chess::testing::*;

use crate::{
    analysis::Analysis,
    game::Game,
    index::{
        ingest::{IngestOptions, Reporter, ingest},
        source::Source,
        store::{Store, Writer},
    },
    results::Report,
    watcher::Warnings,
};

pub(crate) fn store(pgn: &str) -> Store {
    let mut writer = Writer::in_memory().unwrap();
    let sources = [Source::Text("test".into(), pgn.into())];
    ingest(&mut writer, &sources, IngestOptions::default(), &mut Reporter::new(&Warnings::default(), 0)).unwrap();
    writer.searchable().unwrap()
}

/// One segment with the classics, their twins, and random games.
pub(crate) static VARIED_STORE: LazyLock<Store> = LazyLock::new(|| {
    let random = (0..300).map(|seed| Game { line: random_line(seed), ..game("1. e4 1-0") });
    let all = games(CLASSICS).into_iter().flat_map(|game| [twin(&game), game]).chain(random);
    store(&all.map(|game| Report::new(game.line.id().into(), game).pgn()).collect::<String>())
});

/// One of its games.
pub(crate) fn varied_game(doc: u32) -> Analysis {
    Analysis::of(&VARIED_STORE.segments[0].game(doc).unwrap())
}
