//! Leaves games out by their tags, so that their moves are never read.

use std::ops::RangeInclusive;

use memchr::{memchr, memchr_iter, memrchr2};

use super::boundary::starts_tag;
use crate::game::{GameResult, Speed, Tag, Tags};

/// Enough of a line to hold a result and some blanks after it.
const LINE_END: usize = 16;

/// The games to read. Each test means what the query's filter of the same name does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WantedGames<'a> {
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

/// Where the moves from `at` end, if that is plain without reading them: they run up to the next tag or the end of the
/// text, and only their last line ends in a result, which is outside any comment.
pub(super) fn plain_end(text: &[u8], at: usize) -> Option<usize> {
    let text = &text[at..];
    let length = memchr_iter(b'[', text).find(|&bracket| starts_tag(&text[bracket..])).unwrap_or(text.len());
    let moves = text[..length].trim_ascii();
    let ends_in_result = |text: &[u8]| GameResult::ending(text.trim_ascii_end()).is_some();
    let is_plain = moves.starts_with(b"1.")
        && ends_in_result(moves)
        && !memchr_iter(b'\n', moves)
            .any(|line_break| ends_in_result(&moves[line_break.saturating_sub(LINE_END)..line_break]))
        && memrchr2(b'{', b'}', moves).is_none_or(|brace| moves[brace] == b'}')
        && memchr(b';', moves).is_none();
    is_plain.then_some(at + length)
}
