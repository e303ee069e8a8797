//! Stockfish's scores, kept in a file, since they take far longer than the fit.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shakmaty::{Chess, EnPassantMode, fen::Epd};

use crate::teacher::Teacher;

/// The most work that a stopped run loses.
const BATCH: usize = 1000;

/// Each line of the file has a depth and a position, a tab, and centipawns for the side to move.
pub(super) struct ScoreCache<'a> {
    path: &'a Path,
    file: File,
    teacher: &'a Teacher,
    known: FxHashMap<String, i32>,
}

impl<'a> ScoreCache<'a> {
    pub fn open(path: &'a Path, teacher: &'a Teacher) -> Result<ScoreCache<'a>> {
        let file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
            .with_context(|| path.display().to_string())?;
        let text = io::read_to_string(&file).with_context(|| path.display().to_string())?;
        let entry = |line: &str| line.split_once('\t').and_then(|(key, score)| Some((key.into(), score.parse().ok()?)));
        Ok(ScoreCache { path, file, teacher, known: text.lines().filter_map(entry).collect() })
    }

    pub fn of(&mut self, positions: &[Chess], depth: u32) -> Result<Vec<i32>> {
        let key = |position: &Chess| format!("{depth} {}", Epd::from_position(position, EnPassantMode::Legal));
        let unknown: Vec<_> =
            positions.iter().filter(|position| !self.known.contains_key(&key(position))).cloned().collect();
        eprintln!("{} positions to search to depth {depth}", unknown.len());
        for batch in unknown.chunks(BATCH) {
            let shares = batch.par_chunks(BATCH.div_ceil(rayon::current_num_threads()));
            let scores: Vec<_> = shares.map(|share| self.teacher.scores(share, depth)).collect::<Result<_>>()?;
            let mut lines = String::new();
            for (position, score) in batch.iter().zip(scores.concat()) {
                lines += &format!(
                    "{}	{score}
",
                    key(position)
                );
                self.known.insert(key(position), score);
            }
            self.file.write_all(lines.as_bytes()).with_context(|| self.path.display().to_string())?;
        }
        Ok(positions.iter().map(|position| self.known[&key(position)]).collect())
    }
}
