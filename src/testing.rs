//! Games, positions and indexes for unit tests.

pub(crate) use pgnlike_chess::testing::*;

use crate::{
    index::{
        ingest::{IngestOptions, Reporter, ingest},
        source::Source,
        store::{Store, Writer},
    },
    watcher::Warnings,
};

pub(crate) fn store(pgn: &str) -> Store {
    let mut writer = Writer::in_memory().unwrap();
    let sources = [Source::Text("test".into(), pgn.into())];
    ingest(&mut writer, &sources, IngestOptions::default(), &mut Reporter::new(&Warnings::default(), 0)).unwrap();
    writer.searchable().unwrap()
}
