//! Leaves games out by their tags, so that their moves are never read.

use std::ops::RangeInclusive;

use memchr::{memchr, memrchr2};

use super::{
    boundary::starts_tag,
    text::{line_end, skip_blanks},
};
use crate::game::{GameResult, Speed, Tag, Tags};

/// The games to read. Each test means what the query's filter of the same name does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct WantedGames<'a> {
    pub min_elo: Option<u16>,
    /// Any of these; if there are none, any speed.
    pub speeds: &'a [Speed],
    pub years: Option<&'a RangeInclusive<u32>>,
}

impl WantedGames<'_> {
    pub fn include(self, tags: &Tags) -> bool {
        let is_rated = |least| [Tag::WhiteElo, Tag::BlackElo].into_iter().all(|tag| tags.elo(tag) >= Some(least));
        self.min_elo.is_none_or(is_rated)
            && self.years.is_none_or(|years| tags.date().year().is_some_and(|year| years.contains(&year)))
            && (self.speeds.is_empty() || self.speeds.contains(&tags.speed()))
    }
}

/// Where the moves from `at` end, if that is plain without reading them: they are one paragraph that ends in a result
/// outside any comment, no tag can hide among them, and a tag or the end of the text follows.
pub(super) fn plain_end(text: &[u8], at: usize) -> Option<usize> {
    let start = skip_blanks(text, at);
    let mut end = line_end(text, start);
    while let Some(rest) = text.get(end + 1..).filter(|rest| !matches!(rest, [] | [b'\n' | b'\r', ..])) {
        if starts_tag(rest) {
            break;
        }
        end = line_end(text, end + 1);
    }
    let moves = text[start..end].trim_ascii_end();
    let next = &text[skip_blanks(text, end)..];
    let is_comment_open = memrchr2(b'{', b'}', moves).is_some_and(|brace| moves[brace] == b'{');
    let is_plain = moves.starts_with(b"1.")
        && GameResult::ending(moves).is_some()
        && !is_comment_open
        && memchr(b'"', moves).is_none()
        && (next.is_empty() || starts_tag(next));
    is_plain.then_some(end)
}
