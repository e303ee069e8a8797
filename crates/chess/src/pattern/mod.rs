//! Patterns: questions about a game's positions and moves, such as `Nd5 bdark for 12`.
//!
//! `parse` reads the text into a `Expression`. A `Matcher` replays a game a `PlyBlock` of plies at a time,
//! and gives up as soon as the `Outlook` shows that the pattern can no longer hold.

mod block;
mod condition;
mod designator;
mod matcher;
mod outlook;
mod parse;
mod pieces;
#[cfg(any(test, feature = "testing"))]
pub mod plain;
#[cfg(any(test, feature = "testing"))]
pub mod random;

#[cfg(test)]
mod tests;
mod tokens;
mod trial;

use std::{fmt, str::FromStr};

use self::condition::Expression;
pub use self::{
    matcher::{Match, Matcher},
    outlook::Marks,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    text: String,
    /// As it is written, for White.
    condition: Expression,
}

impl Pattern {
    /// Whether it names sacrifices or motifs, which the moves alone do not give.
    pub fn needs_marks(&self) -> bool {
        self.condition.needs_marks()
    }
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Pattern, String> {
        let condition = parse::parse(text)?;
        Ok(Pattern { text: text.split_whitespace().collect::<Vec<_>>().join(" "), condition })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
