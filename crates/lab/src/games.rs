//! Reads the games that weights are fitted to, from plain PGN files.

use std::path::PathBuf;

use anyhow::{Context, Result};
use pgnlike_chess::{
    game::Game,
    pgn::{Chunk, ReadOptions, read_chunk},
};

/// Games are read about this many bytes at a time, to spare memory.
const CHUNK_BYTES: usize = 1 << 20;

/// The readable ones. Only their moves matter here, so names in another encoding than UTF-8 may be garbled.
pub fn games_in(text: &[u8]) -> impl Iterator<Item = Game> + use<> {
    let chunk = Chunk { text: String::from_utf8_lossy(text).into(), first_line: 1, oversized: false };
    read_chunk(&chunk, ReadOptions::default()).into_iter().filter_map(|entry| entry.game)
}

pub fn for_each_game_in(mut text: &[u8], mut visit: impl FnMut(Game)) {
    while !text.is_empty() {
        let end = (CHUNK_BYTES..text.len()).find(|&at| text[at..].starts_with(b"\n[Event ")).unwrap_or(text.len());
        games_in(&text[..end]).for_each(&mut visit);
        text = &text[end..];
    }
}

pub fn for_each_game(paths: &[PathBuf], mut visit: impl FnMut(Game)) -> Result<()> {
    for path in paths {
        for_each_game_in(&std::fs::read(path).with_context(|| path.display().to_string())?, &mut visit);
    }
    Ok(())
}
