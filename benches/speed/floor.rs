//! The floor: pgn-reader and shakmaty, parsing and replaying on one thread, and nothing else.

use std::{fs::File, io::Read, ops::ControlFlow, path::PathBuf, time::Instant};

use pgn_reader::{RawTag, Reader, SanPlus, Visitor};
use shakmaty::{CastlingMode, Chess, Move, Position, fen::Fen};

use crate::Result;

/// A real game from the usual start.
#[derive(Default)]
pub struct Model {
    pub tags: Vec<(String, String)>,
    pub moves: Vec<Move>,
}

impl Model {
    pub fn tag(&self, name: &str) -> &str {
        self.tags.iter().find(|(own, _)| own == name).map_or("*", |(_, value)| value)
    }
}

struct Replayer<const KEEPS: bool>(Model);

impl<const KEEPS: bool> Visitor for Replayer<KEEPS> {
    type Tags = Chess;
    type Movetext = Chess;
    type Output = Option<Model>;

    fn begin_tags(&mut self) -> ControlFlow<Self::Output, Chess> {
        self.0 = Model::default();
        ControlFlow::Continue(Chess::default())
    }

    fn tag(&mut self, start: &mut Chess, name: &[u8], value: RawTag<'_>) -> ControlFlow<Self::Output> {
        if name == b"FEN" {
            match Fen::from_ascii(value.as_bytes()).ok().and_then(|fen| fen.into_position(CastlingMode::Chess960).ok())
            {
                Some(position) if !KEEPS => *start = position,
                _ => return ControlFlow::Break(None),
            }
        } else if KEEPS {
            self.0.tags.push((String::from_utf8_lossy(name).into(), String::from_utf8_lossy(value.as_bytes()).into()));
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, start: Chess) -> ControlFlow<Self::Output, Chess> {
        ControlFlow::Continue(start)
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<Self::Output> {
        let Ok(played) = san.san.to_move(position) else { return ControlFlow::Break(None) };
        position.play_unchecked(played);
        if KEEPS {
            self.0.moves.push(played);
        }
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, position: Chess) -> Self::Output {
        std::hint::black_box(position);
        Some(std::mem::take(&mut self.0))
    }
}

fn read<const KEEPS: bool>(files: &[PathBuf], mut take: impl FnMut(Option<Model>)) -> Result<()> {
    for path in files {
        let file = File::open(path)?;
        let text: Box<dyn Read> = if path.extension().is_some_and(|ending| ending == "zst") {
            Box::new(zstd::Decoder::new(file)?)
        } else {
            Box::new(file)
        };
        let mut reader = Reader::new(text);
        while let Some(game) = reader.read_game(&mut Replayer::<KEEPS>(Model::default())).transpose() {
            match game {
                Err(error) if error.kind() != std::io::ErrorKind::InvalidData => return Err(error.into()),
                game => take(game.unwrap_or(None)),
            }
        }
    }
    Ok(())
}

/// The seconds and the games. The files are read once before, so that they are in the cache.
pub fn run(files: &[PathBuf]) -> Result<(f64, usize)> {
    files.iter().try_for_each(|path| std::io::copy(&mut File::open(path)?, &mut std::io::sink()).map(drop))?;
    let started = Instant::now();
    let mut games = 0;
    read::<false>(files, |_| games += 1)?;
    Ok((started.elapsed().as_secs_f64(), games))
}

pub fn models(files: &[PathBuf]) -> Result<Vec<Model>> {
    let mut models = Vec::new();
    read::<true>(files, |game| models.extend(game.filter(|game| game.moves.len() >= 20)))?;
    Ok(models)
}
