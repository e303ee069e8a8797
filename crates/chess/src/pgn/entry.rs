//! What the reader makes of one stretch of text: a game, a problem, or both.

use crate::game::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Skipped,
    Truncated,
    /// No move was lost, but the text is suspect.
    Doubtful,
}

#[derive(Debug)]
pub struct Problem {
    pub harm: Harm,
    pub line: u64,
    /// Empty for text outside any game.
    pub players: String,
    pub cause: String,
    pub text: Vec<u8>,
}

impl Problem {
    pub fn describe(&self, file: &str) -> String {
        let what = match self.harm {
            Harm::Skipped => "skipped",
            Harm::Truncated => "truncated",
            Harm::Doubtful => "note",
        };
        let players = if self.players.is_empty() { String::new() } else { format!("{}: ", self.players) };
        format!("{file}:{}: {players}{what}: {}", self.line, self.cause)
    }
}

/// With neither, it stands for a game that was not wanted.
#[derive(Debug)]
pub struct Entry {
    pub game: Option<Game>,
    pub problem: Option<Box<Problem>>,
}

impl Entry {
    pub(super) const UNWANTED: Entry = Entry { game: None, problem: None };

    pub fn is_unwanted(&self) -> bool {
        self.game.is_none() && self.problem.is_none()
    }

    /// A game, whether or not it could be read, and not just a remark on text between games.
    pub fn is_game(&self) -> bool {
        let is_skipped = self.problem.as_ref().is_some_and(|problem| problem.harm == Harm::Skipped);
        self.game.is_some() || is_skipped || self.is_unwanted()
    }
}

/// A place in a chunk's text, and what is wrong there.
#[derive(Clone)]
pub(super) struct Flaw {
    pub at: usize,
    pub cause: String,
}

impl Flaw {
    pub fn new(at: usize, cause: impl Into<String>) -> Flaw {
        Flaw { at, cause: cause.into() }
    }
}
