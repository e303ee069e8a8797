//! Patterns: questions about a game's positions and moves, such as `Nd5 bdark for 12`.
//!
//! `parse` reads the text into an `Expression`. A game is skipped if its signature fails the `Requirement`.
//! A `Matcher` replays any other a `PlyBlock` of plies at a time, and gives up as soon as the `Outlook` shows that
//! the pattern can no longer hold.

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
mod requirement;
#[cfg(test)]
mod tests;
mod tokens;
mod trial;

use std::{fmt, str::FromStr};

use shakmaty::{ByColor, Color};

use self::{condition::Expression, requirement::Requirement};
pub use self::{
    matcher::{Matcher, PatternMatch},
    outlook::Marks,
};
use crate::derived::GameSignature;

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    text: String,
    /// As it is written, for White.
    condition: Expression,
    requirements: Box<ByColor<Requirement>>,
}

impl Pattern {
    /// Whether it names sacrifices or motifs, which the moves alone do not give.
    pub fn needs_marks(&self) -> bool {
        self.condition.needs_marks()
    }

    /// The sides for which it may hold in a game with this signature.
    #[inline]
    pub fn possible_sides(&self, signature: &GameSignature) -> ByColor<bool> {
        ByColor::new_with(|side| self.requirements[side].is_met(signature))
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
        let requirements =
            ByColor { white: Requirement::of(&condition), black: Requirement::of(&condition.mirrored()) };
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Pattern { text, condition, requirements: requirements.into() })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
