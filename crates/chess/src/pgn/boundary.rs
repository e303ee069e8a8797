//! Tells where a tag or a game starts, from the text nearby alone.

use super::text::{BOM, at_most};
use crate::game::Tag;

/// How far a closing brace is looked for, to tell a game's start from a comment that quotes one.
pub const BRACE_REACH: usize = 64 << 10;
/// How far back the line before is looked for.
const LOOKBACK: usize = 4096;
const LONGEST_NAME: usize = 255;

/// The name after the opening bracket, and where it ends.
pub(super) fn tag_name(text: &[u8]) -> Option<(&str, usize)> {
    let start = 1 + text.strip_prefix(b"[")?.iter().take_while(|&&byte| byte == b' ').count();
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
    let end = start + text[start..].iter().take_while(is_in_name).take(LONGEST_NAME).count();
    let name = str::from_utf8(&text[start..end]).ok()?;
    (!name.is_empty()).then_some((name, end))
}

pub(super) fn starts_quoted_tag(text: &[u8]) -> bool {
    let Some((_, end)) = tag_name(text) else { return false };
    // C2 A0 is a no-break space, and E2 begins a curly quote.
    let value = text[end..].iter().find(|byte| !matches!(byte, b' ' | b'\t' | b':' | b'=' | 0xC2 | 0xA0));
    matches!(value, Some(b'"' | b'\'' | 0xE2))
}

/// Whether a tag starts here, and not a bracketed remark such as `[see diagram]`.
pub fn starts_tag(text: &[u8]) -> bool {
    let is_common =
        |name: &str| name.starts_with(|first: char| first.is_ascii_uppercase()) && Tag::named(name).is_some();
    starts_quoted_tag(text) || tag_name(text).is_some_and(|(name, _)| is_common(name))
}

/// Whether the next brace closes a comment, so that the text starts within it.
pub(super) fn is_within_comment(text: &[u8]) -> bool {
    let ahead = at_most(text, BRACE_REACH);
    memchr::memchr2(b'{', b'}', ahead).is_some_and(|brace| ahead[brace] == b'}')
}

/// Whether the line that begins at `at` begins a game.
pub fn starts_game(text: &[u8], at: usize) -> bool {
    let line = at_most(&text[at..], 128);
    let line = line.strip_prefix(BOM).unwrap_or(line);
    let indent = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let line = &line[indent..];
    let has_tag = starts_tag(line);
    let has_first_move = line.starts_with(b"1.") && !line.starts_with(b"1..");
    if !has_tag && !has_first_move {
        return false;
    }
    let before = text[at.saturating_sub(LOOKBACK)..at].trim_ascii_end();
    let previous = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_start();
    let follows_result = [&b"1-0"[..], b"0-1", b"1/2", b"*"].iter().any(|result| previous.ends_with(result));
    // Of a line that is longer than the look back, only the end is known.
    let is_whole = at <= LOOKBACK || before.contains(&b'\n');
    let starts_as_tag_or_remark = matches!(previous, [b'[' | b';' | b'%' | b'{', ..]) || previous.starts_with(BOM);
    let follows_tag_or_remark = matches!(previous, [] | [.., b']' | b'"']) || (is_whole && starts_as_tag_or_remark);
    (follows_result || (has_tag && !follows_tag_or_remark)) && !is_within_comment(&text[at..])
}
