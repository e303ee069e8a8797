//! Patterns: questions about a game's positions and moves, such as `Nd5 bdark for 12`.
//!
//! `parse` reads the text into a `Expression`. A `Matcher` replays a game a `PlyBlock` of plies at a time,
//! and gives up as soon as the `Outlook` shows that the pattern can no longer hold.

mod block;
mod condition;
mod designator;
mod evidence;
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

use shakmaty::Color;

use self::condition::Expression;
pub use self::{
    matcher::{Matcher, PatternMatch},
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

    /// Its text with the squares on which a side has it. The capitals are still that side's pieces.
    pub fn text_for(&self, side: Color) -> String {
        if side.is_white() { self.text.clone() } else { with_ranks_flipped(&self.text) }
    }
}

fn with_ranks_flipped(text: &str) -> String {
    let other = |rank: &u8| char::from(b'1' + (b'8' - rank));
    let mut flipped = String::new();
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let follows_file = flipped.ends_with(|letter| ('a'..='h').contains(&letter));
        let (length, written) = match rest.as_bytes() {
            [first @ b'1'..=b'8', b'-', last @ b'1'..=b'8', ..] if follows_file => {
                (3, format!("{}-{}", other(last), other(first)))
            }
            [rank @ b'1'..=b'8', ..] if follows_file => (1, other(rank).into()),
            _ if rest.starts_with("light") => ("light".len(), "dark".into()),
            _ if rest.starts_with("dark") => ("dark".len(), "light".into()),
            _ => (next.len_utf8(), next.into()),
        };
        flipped += &written;
        rest = &rest[length..];
    }
    flipped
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
