//! Reads a game's tags, however sloppy.

use std::{borrow::Cow, ops::Range};

use memchr::{memchr_iter, memchr2, memchr3, memrchr};

use super::{
    MAX_TAG_BYTES, MAX_TAGS,
    boundary::{starts_tag, tag_name},
    careful::has_moves,
    text::{as_text, at_most, count_lines, first_line, line_end, skip_blanks},
};
use crate::game::{GameResult, Tag, TagSet, Tags};

/// A longer line among the tags is not taken for prose.
const LONGEST_PROSE: usize = 4096;

#[derive(Default)]
pub(super) struct Header {
    pub end: usize,
    /// Where the text of each comment among the tags lies.
    pub remarks: Vec<Range<usize>>,
    /// Why the game must be skipped.
    pub refusal: Option<String>,
}

/// The text of a value: the rest of its line, and the next line too if the value was wrapped, as mail and editors do.
fn value_lines(text: &[u8]) -> &[u8] {
    let line = first_line(text);
    let next = first_line(text.get(line.len() + 1..).unwrap_or_default()).trim_ascii_end();
    let is_wrapped = !line.contains(&b']') && next.ends_with(b"\"]") && !next.contains(&b'[');
    if is_wrapped { &text[..line.len() + 1 + next.len()] } else { line }
}

/// Whether the text ends in a quote that is neither escaped nor the one that opens the value.
fn ends_in_closing_quote(text: &[u8]) -> bool {
    let Some(inside) = text.trim_ascii_end().strip_suffix(b"\"") else { return false };
    let backslashes = inside.iter().rev().take_while(|&&byte| byte == b'\\').count();
    backslashes % 2 == 0 && inside.contains(&b'"')
}

fn unquoted(value: &str) -> String {
    // Text that was pasted from a page may have no-break spaces throughout.
    let value = value.replace('\u{a0}', " ");
    let value = value.trim_start_matches([' ', '\t', ':', '=']).trim_end();
    let value = match value.strip_prefix(['"', '“', '„', '\'', '‘']) {
        Some(value) => value.strip_suffix(['"', '”', '“', '\'', '’']).unwrap_or(value),
        None => value.strip_suffix('"').unwrap_or(value),
    };
    let unescaped: Vec<_> = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    unescaped.join("\\").replace('\r', "").replace('\n', " ")
}

/// The value that follows a tag's name, and the length up to the tag's end.
fn tag_value(text: &[u8]) -> (Cow<'_, str>, usize) {
    if let Some(value) = text.strip_prefix(b" \"")
        && let Some(length) = memchr3(b'"', b'\\', b'\n', value)
        && value[length..].starts_with(b"\"]")
    {
        return (as_text(&value[..length]), " \"".len() + length + "\"]".len());
    }
    let lines = value_lines(at_most(text, 2 * MAX_TAG_BYTES));
    let after_quote = memchr_iter(b']', lines).find(|&bracket| ends_in_closing_quote(&lines[..bracket]));
    let (value, length) = match after_quote.or_else(|| memrchr(b']', lines)) {
        Some(bracket) => (&lines[..bracket], bracket + 1),
        None => (lines, lines.len()),
    };
    (unquoted(&as_text(value)).into(), length)
}

/// A line with no tag, no square and no result in it.
fn is_prose(line: &[u8]) -> bool {
    let is_play =
        |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8'] | [b'0'..=b'2' | b'O', b'-' | b'.']);
    line.first().is_some_and(|first| !first.is_ascii_digit())
        && !line.iter().any(|byte| b"*{[".contains(byte))
        && !line.windows(2).any(is_play)
}

/// Passes over one line of prose, if a tag follows it.
fn skip_prose(text: &[u8], at: usize) -> usize {
    let line = first_line(at_most(&text[at..], LONGEST_PROSE));
    let after = at + line.len() + 1;
    if is_prose(line) && text.get(after..).is_some_and(starts_tag) { after } else { at }
}

/// Passes over comments that keep to one line each, and over stray closing brackets.
fn skip_remarks(text: &[u8], mut at: usize, remarks: &mut Vec<Range<usize>>) -> usize {
    loop {
        let end = match text.get(at) {
            Some(b';' | b'%' | b']') => line_end(text, at),
            Some(b'{') => match memchr2(b'}', b'\n', &text[at..]) {
                Some(length) if text[at + length] == b'}' => at + length + 1,
                _ => return at,
            },
            _ => return at,
        };
        match text[at] {
            b';' => remarks.push(at + 1..end),
            b'{' => remarks.push(at + 1..end - 1),
            _ => {}
        }
        at = skip_blanks(text, end);
    }
}

/// Whether what was read as a tag is left open, and holds the game's moves or the first of them.
fn swallows_moves(text: &[u8], tag: Range<usize>) -> bool {
    let written = text[tag.clone()].trim_ascii_end();
    if written.ends_with(b"]") || written.ends_with(b"\"") || !written.contains(&b'.') || !has_moves(written) {
        return false;
    }
    let next = &text[skip_blanks(text, tag.end)..];
    GameResult::ending(written).is_some() || !(starts_tag(next) || next.starts_with(b"1."))
}

/// The tags of the seven-tag roster that a header has had so far.
#[derive(Default)]
struct Roster {
    first: Option<Tag>,
    seen: TagSet,
}

impl Roster {
    /// Notes the tag, and tells whether it starts a second roster, which means that the first had no moves.
    fn starts_again(&mut self, tag: Tag, stands_apart: bool) -> bool {
        let has_players = self.seen.contains(Tag::White);
        let first = *self.first.get_or_insert(tag);
        let is_repeated = !self.seen.insert(tag);
        is_repeated && (stands_apart || has_players) && (tag == first || tag == Tag::Event)
    }
}

/// Reads the tags at `start` into `tags`.
pub(super) fn read(text: &[u8], start: usize, tags: &mut Tags) -> Header {
    let mut header = Header { end: start, ..Header::default() };
    let mut roster = Roster::default();
    for count in 1.. {
        let after_blanks = skip_blanks(text, header.end);
        let follows_empty_line = count_lines(&text[header.end..after_blanks]) > 1;
        // What is passed over here counts as part of the header only if another tag follows it.
        let mut remarks = Vec::new();
        let mut at = skip_remarks(text, after_blanks, &mut remarks);
        if count > 1 && !follows_empty_line {
            at = skip_prose(text, at);
        }
        let Some((name, name_end)) = tag_name(&text[at..]) else { break };
        let roster_tag = Tag::named(name).filter(|tag| Tag::ROSTER.contains(tag));
        if roster_tag.is_some_and(|tag| roster.starts_again(tag, follows_empty_line || at > after_blanks)) {
            break;
        }
        header.remarks.append(&mut remarks);
        let (value, length) = tag_value(&text[at + name_end..]);
        header.end = at + name_end + length;
        if swallows_moves(text, at..header.end) {
            header.refusal = Some(format!("the square bracket before `{name}` is never closed, and holds moves"));
            break;
        }
        if length > MAX_TAG_BYTES {
            header.refusal = Some(format!("the {name} tag is longer than the limit of {MAX_TAG_BYTES} bytes"));
            header.end = line_end(text, at);
        } else if count > MAX_TAGS {
            header.refusal.get_or_insert_with(|| format!("more than the limit of {MAX_TAGS} tags"));
        } else {
            tags.push(name, value.trim());
        }
    }
    header
}
