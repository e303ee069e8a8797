//! The games and positions that the timed queries ask about.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use shakmaty::{Chess, EnPassantMode, fen::Fen, san::SanPlus};

use crate::{Result, floor::Model};

const COUNT: usize = 40;

/// A real game in a file of its own, a position from somewhere in it, and up to six moves from there on.
pub struct Reference {
    pub file: PathBuf,
    pub fen: String,
    pub passage: String,
}

pub fn choose(models: &[Model], folder: &Path) -> Result<Vec<Reference>> {
    let mut rng = Rng::with_seed(4);
    let reference = |number: usize| {
        let model = &models[rng.usize(..models.len())];
        let shown_ply = rng.usize(4..model.moves.len());
        let first_move = shown_ply / 2 + 1;
        let passage = format!("{first_move}-{}", (first_move + 5).min(model.moves.len().div_ceil(2)));
        let file = folder.join(format!("reference{number}.pgn"));
        let mut reference = Reference { file, fen: String::new(), passage };
        let mut position = Chess::default();
        let mut text = String::new();
        for (ply, &played) in model.moves.iter().enumerate() {
            if ply == shown_ply {
                reference.fen = Fen::from_position(&position, EnPassantMode::Legal).to_string();
            }
            if ply % 2 == 0 {
                text += &format!("{}. ", ply / 2 + 1);
            }
            text += &format!("{} ", SanPlus::from_move_and_play_unchecked(&mut position, played));
        }
        std::fs::write(&reference.file, text + model.tag("Result"))?;
        Ok(reference)
    };
    (0..COUNT).map(reference).collect()
}
