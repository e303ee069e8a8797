//! Grows real games into an archive of synthetic ones, in the shape of a month of Lichess.

mod play;
mod text;

use std::{
    fs::File,
    io::{self, Write},
    ops::Range,
    path::Path,
};

use fastrand::Rng;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

pub use self::text::handle;
use crate::{Result, floor::Model};

/// Each thread packs this many games into a zstd frame of their own.
const FRAME: usize = 5000;
const FRAMES_AT_ONCE: usize = 32;

fn frame(models: &[Model], numbers: &[u32]) -> io::Result<Vec<u8>> {
    let mut pgn = String::new();
    for &number in numbers {
        let mut rng = Rng::with_seed(xxh3_64(&number.to_le_bytes()));
        let model = &models[rng.usize(..models.len())];
        let moves = play::moves(&model.moves, &mut rng);
        text::write_game(number, model, &moves, &mut rng, &mut pgn);
    }
    zstd::bulk::compress(pgn.as_bytes(), zstd::DEFAULT_COMPRESSION_LEVEL)
}

/// Writes the archive `start`, if there is one, and then the games with these numbers. A number always gives the
/// same game.
pub fn grow(models: &[Model], start: Option<&Path>, numbers: Range<u32>, out: &Path) -> Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(out.parent().ok_or("an archive needs a folder")?)?;
    if let Some(start) = start {
        io::copy(&mut File::open(start)?, file.as_file_mut())?;
    }
    for numbers in Vec::from_iter(numbers).chunks(FRAMES_AT_ONCE * FRAME) {
        let frames: Vec<_> = numbers.par_chunks(FRAME).map(|numbers| frame(models, numbers)).collect();
        frames.into_iter().try_for_each(|frame| file.write_all(&frame?))?;
    }
    Ok(file.persist(out)?.sync_all()?)
}
