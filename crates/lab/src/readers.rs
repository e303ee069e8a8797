//! The short ways through PGN against the careful one: whether they agree on real games, and what each saves.

use std::path::PathBuf;

use crate::{
    pgn::{Chunk, ReadOptions, SwitchedOff, read_chunk},
    source::{Piece, Source},
};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum ShortWay {
    PlainTags,
    Bare,
    Quick,
}

fn chunks(paths: &[PathBuf]) -> impl Iterator<Item = Chunk> {
    Source::expand(paths).into_iter().flat_map(|source| source.chunks()).filter_map(|piece| match piece {
        Piece::Games(_, chunk) => Some(chunk),
        Piece::Fault(name, _, cause) => {
            eprintln!("{name}: {cause}");
            None
        }
    })
}

pub(super) fn compare(paths: &[PathBuf]) -> bool {
    let mut games = 0;
    let mut different = 0;
    for chunk in chunks(paths) {
        let short = read_chunk(&chunk, ReadOptions::default());
        let careful = read_chunk(&chunk, ReadOptions { switched_off: SwitchedOff::ALL, ..ReadOptions::default() });
        games += short.len();
        different += short.len().abs_diff(careful.len());
        different += short.iter().zip(&careful).filter(|(short, careful)| short.game != careful.game).count();
    }
    println!("{games} games: {different} differ between the readers");
    games > 0 && different == 0
}

/// Reads on one thread and does nothing else, so that the process's time is the reader's.
pub(super) fn read(paths: &[PathBuf], without: &[ShortWay]) -> bool {
    let switched_off = SwitchedOff {
        plain_tags: without.contains(&ShortWay::PlainTags),
        bare: without.contains(&ShortWay::Bare),
        quick: without.contains(&ShortWay::Quick),
        ..SwitchedOff::default()
    };
    let options = ReadOptions { switched_off, ..ReadOptions::default() };
    let entries = chunks(paths).flat_map(|chunk| read_chunk(&chunk, options));
    let games = entries.filter(|entry| entry.game.is_some()).count();
    println!("{games} games");
    games > 0
}
