//! Reads the games that weights are fitted to.

use std::path::PathBuf;

use crate::{
    error::Result,
    game::Game,
    pgn::ReadOptions,
    source::{Source, read_text},
};

/// Calls `visit` with each readable game in the files, in order.
pub(crate) fn for_each_game(paths: &[PathBuf], mut visit: impl FnMut(Game)) -> Result<()> {
    for source in Source::expand(paths) {
        for entry in read_text(&source, ReadOptions::default()) {
            if let Some(game) = entry?.game {
                visit(game);
            }
        }
    }
    Ok(())
}
