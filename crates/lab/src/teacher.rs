//! Stockfish as the teacher of the nets, asked about many positions at a time.

use std::{
    fmt::Write as _,
    fs::File,
    io::{self, BufRead, BufReader, Seek, Write},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use shakmaty::{Chess, EnPassantMode, fen::Fen};

/// Stands for a mate, and for any larger score.
const DECIDED: i32 = 3000;

#[derive(clap::Args)]
pub struct Teacher {
    /// Stockfish 15.1
    #[arg(long, default_value = "stockfish")]
    engine: PathBuf,
}

impl Teacher {
    #[cfg(test)]
    pub(super) fn at(engine: PathBuf) -> Teacher {
        Teacher { engine }
    }

    pub(super) fn path(&self) -> &Path {
        &self.engine
    }

    pub(super) fn export_net(&self, path: &Path) -> Result<()> {
        self.run(&format!("export_net {}\n", path.display()))
            .map(drop)
            .with_context(|| self.engine.display().to_string())
    }

    /// Centipawns for the side to move. The engine forgets each position, so their order does not matter.
    pub(super) fn scores(&self, positions: &[Chess], depth: u32) -> Result<Vec<i32>> {
        let mut commands = String::from("setoption name Hash value 1\n");
        for position in positions {
            let fen = Fen::from_position(position, EnPassantMode::Legal);
            // `ucinewgame` also waits for the search, which the end of the input would cut short.
            _ = writeln!(commands, "position fen {fen}\ngo depth {depth}\nucinewgame");
        }
        let scores = self.run(&commands).and_then(read_scores).with_context(|| self.engine.display().to_string())?;
        ensure!(scores.len() == positions.len(), "the engine scored {} positions of {}", scores.len(), positions.len());
        Ok(scores)
    }

    /// All that the engine prints. It goes through files: at low depths, taking turns on a pipe costs more than the searches.
    pub(super) fn run(&self, commands: &str) -> io::Result<File> {
        let mut input = tempfile::tempfile()?;
        input.write_all(commands.as_bytes())?;
        input.rewind()?;
        let mut output = tempfile::tempfile()?;
        Command::new(&self.engine).stdin(input).stdout(output.try_clone()?).status()?;
        output.rewind()?;
        Ok(output)
    }
}

fn read_scores(output: File) -> io::Result<Vec<i32>> {
    let mut scores = Vec::new();
    let mut latest = 0;
    for line in BufReader::new(output).lines() {
        let line = line?;
        latest = score_in(&line).unwrap_or(latest);
        if line.starts_with("bestmove") {
            scores.push(latest);
        }
    }
    Ok(scores)
}

fn score_in(line: &str) -> Option<i32> {
    let mut words = line.split_once(" score ")?.1.split(' ');
    let unit = words.next()?;
    let amount: i32 = words.next()?.parse().ok()?;
    Some(match unit {
        "mate" if amount > 0 => DECIDED,
        "mate" => -DECIDED,
        _ => amount.clamp(-DECIDED, DECIDED),
    })
}
