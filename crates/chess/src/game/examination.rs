//! What the search for a game's mistakes found. It is dear to work out, so the index keeps it.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use xxhash_rust::xxh3::xxh3_64;

use super::{Game, Ply};

/// Raise it when the same game gives other mistakes, so that those in an index are found afresh.
const METHOD: u32 = 1;

/// Who says how a position stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ScoreSource {
    Estimate,
    Engine,
    /// The evaluations in the game's comments.
    File,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownMistake {
    pub ply: Ply,
    pub source: ScoreSource,
    /// In UCI, in the place of the move.
    pub better: String,
    /// In UCI, after the move.
    pub refutation: String,
}

/// What the best move that gives nothing away was worth in the place of a sacrifice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlainScore {
    pub ply: Ply,
    /// In centipawns for the side to move.
    pub score: i16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Examination {
    /// A hash of all that it depends on besides the moves.
    pub basis: u64,
    /// In centipawns for White, for each ply from 0.
    pub scores: Vec<i16>,
    /// In order of ply.
    pub mistakes: Vec<KnownMistake>,
    /// Only in one that is made to be kept, since they serve to sort an index's games.
    pub plain_scores: Vec<PlainScore>,
}

fn basis(game: &Game) -> u64 {
    let extras = game.extras();
    let inputs = (METHOD, game.finish().earned().text(), &extras.evals, &extras.measurement);
    xxh3_64(&bincode::serde::encode_to_vec(inputs, bincode::config::standard()).unwrap_or_default())
}

impl Examination {
    pub fn new(game: &Game, scores: Vec<i16>, mistakes: Vec<KnownMistake>) -> Examination {
        Examination { basis: basis(game), scores, mistakes, plain_scores: Vec::new() }
    }

    /// Whether it holds for a game with the same moves. A new result or new scores call for a new one.
    fn fits(&self, game: &Game) -> bool {
        self.scores.len() == game.line.plies() + 1 && self.basis == basis(game)
    }
}

impl Game {
    /// The one that is kept with the game, unless it is out of date.
    pub fn examination(&self) -> Option<&Examination> {
        self.extras().examination.as_ref().filter(|examination| examination.fits(self))
    }

    /// Keeps an examination of the same moves, if it holds for this game.
    pub fn offer_examination(&mut self, offered: &Examination) {
        if offered.fits(self) {
            self.extras_mut().examination = Some(offered.clone());
        }
    }
}
