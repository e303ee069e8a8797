//! Small steps through text. It is UTF-8, but is handled as bytes, since all of PGN's own signs are ASCII.

use std::borrow::Cow;

pub const BOM: &[u8] = b"\xEF\xBB\xBF";

/// A part of the text. Only a cut at some limit can fall within a character.
pub(super) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// No more than `length` bytes of the start, so that a look ahead costs the same on any text.
pub(super) fn at_most(text: &[u8], length: usize) -> &[u8] {
    &text[..text.len().min(length)]
}

/// The length of the blank at the start: white space of any kind, a stray control byte or a BOM.
#[inline]
pub(super) fn blank_len(text: &[u8]) -> usize {
    match text {
        [0..=b' ' | 0x7F, ..] => 1,
        // A no-break space, a next-line sign or a soft hyphen.
        [0xC2, 0xA0 | 0x85 | 0xAD, ..] => 2,
        // A BOM, one of the typographer's spaces and separators, or an ideographic space.
        [0xEF, 0xBB, 0xBF, ..] | [0xE2, 0x80, 0x80..=0x8F | 0xA8..=0xAF, ..] | [0xE3, 0x80, 0x80, ..] => 3,
        _ => 0,
    }
}

#[inline]
pub(super) fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    while let length @ 1.. = blank_len(&text[at..]) {
        at += length;
    }
    at
}

/// The text up to its first line break.
#[inline]
pub(super) fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr(b'\n', text).unwrap_or(text.len())]
}

#[inline]
pub(super) fn line_end(text: &[u8], at: usize) -> usize {
    at + first_line(&text[at..]).len()
}

pub fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

pub(super) fn leading_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// The start of some input, for a message.
pub(super) fn excerpt(text: &[u8]) -> String {
    as_text(first_line(at_most(text, 160))).trim().chars().take(40).collect()
}
