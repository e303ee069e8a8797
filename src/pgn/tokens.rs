//! Splits movetext into tokens and finds where the game ends. Every byte lands in a token.

use super::{
    MAX_NESTING,
    chunk::starts_game,
    header::starts_tag,
    text::{blank_len, decode, line_end, skip_blanks},
};
use crate::game::GameResult;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Number(u32),
    /// A move, or something in a move's place.
    Word,
    /// `$14`, `!?`, `+-` and their like.
    Glyph,
    Comment,
    /// A comment that runs to the end of the game.
    OpenComment,
    Open,
    Close,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// The number of variations around it. A bracket belongs to its own variation.
    pub depth: u16,
    start: u32,
    end: u32,
}

impl Token {
    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn text(self, text: &[u8]) -> &[u8] {
        &text[self.start as usize..self.end as usize]
    }
}

pub(super) struct Movetext {
    pub tokens: Vec<Token>,
    pub result: Option<GameResult>,
    pub end: usize,
    /// Where a variation opens that never closes.
    pub open_variation: Option<usize>,
    pub too_deep: bool,
}

/// Where the comment that opens at `at` ends, and whether a brace ends it.
fn comment_end(text: &[u8], at: usize) -> (usize, bool) {
    let (mut depth, mut closed) = (0, None);
    for mark in memchr::memchr3_iter(b'{', b'}', b'\n', &text[at..]).map(|offset| at + offset) {
        match (text[mark], closed) {
            // Braces do not nest in PGN, but people nest them. An inner one counts only if it is closed.
            (b'{', Some(_)) => break,
            (b'{', None) => depth += 1,
            (b'}', _) if depth == 1 => return (mark, true),
            (b'}', _) => (depth, closed) = (depth - 1, Some(mark)),
            (_, Some(_)) if starts_tag(&text[mark + 1..]) => break,
            _ if starts_game(text, mark + 1) || starts_game_after_comment(text, mark + 1) => {
                return (closed.unwrap_or(mark), closed.is_some());
            }
            _ => {}
        }
    }
    (closed.unwrap_or(text.len()), closed.is_some())
}

/// `starts_game` takes a line that opens with a brace for a remark among tags.
fn starts_game_after_comment(text: &[u8], at: usize) -> bool {
    text[at..].starts_with(b"[Event ")
        && memchr::memchr2(b'{', b'}', &text[at..]).is_none_or(|brace| text[at + brace] == b'{')
}

fn word_end(text: &[u8], mut at: usize) -> usize {
    loop {
        match &text[at..] {
            // The piece of a promotion: e8(Q).
            [b'(', b'A'..=b'Z', b')', ..] if matches!(text[..at].last(), Some(b'1' | b'8')) => at += 3,
            [] | [0..=b' ' | b'{' | b'}' | b'(' | b')' | b'[' | b']' | b';' | b'$' | b'*', ..] => return at,
            [b',', b'5', ..] if text[..at].ends_with(b"0") => at += 1,
            [b',', ..] => return at,
            [0xA0, ..] if text[..at].last().is_some_and(|&byte| byte >= 0x80) => at += 1,
            rest @ [0x7F..=0xFF, ..] if blank_len(rest) > 0 => return at,
            _ => at += 1,
        }
    }
}

/// A move number at the start of a word, and its length with the dots.
fn number(word: &[u8]) -> Option<(u32, usize)> {
    let digits = word.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let rest = &word[digits..];
    // Without a dot, zeros are castling or a null move.
    let value = str::from_utf8(&word[..digits]).ok()?.parse().ok().filter(|&value| value > 0 || rest == b".")?;
    matches!(rest, [] | [b'.' | b'A'..=b'Z' | b'a'..=b'z' | 0x80.., ..] | [b':' | b'-'])
        .then(|| (value, digits + dots(rest).max(usize::from(rest.len() == 1 && !rest[0].is_ascii_alphabetic()))))
}

fn dots(mut word: &[u8]) -> usize {
    let length = word.len();
    while let [b'.' | 0x85, rest @ ..] | [0xE2, 0x80, 0xA6, rest @ ..] = word {
        word = rest;
    }
    length - word.len()
}

/// The result that starts at `at`, which may have spaces in it, and its end.
fn result_at(text: &[u8], at: usize, end: usize) -> Option<(GameResult, usize)> {
    if !matches!(text[at], b'0' | b'1' | b'+' | b'-' | b'=' | 0xC2 | 0xBD) {
        return None;
    }
    let read = |end: usize| Some((GameResult::from_text(decode(&text[at..end]).trim_end_matches('.'))?, end));
    let spaced = match &text[end..] {
        [b' ', b'-' | b':', b' ', ..] => Some(end + 3),
        [b' ', 0xE2, 0x80, 0x93, b' ', ..] => Some(end + 5),
        _ => None,
    };
    spaced.and_then(|second| read(word_end(text, second))).or_else(|| read(end))
}

/// The length of a result that is written onto the last move, as in `Qg20-1`.
fn glued_result(word: &[u8]) -> usize {
    let follows_move = |result: &&str| {
        matches!(word.strip_suffix(result.as_bytes()), Some([.., b'a'..=b'h', b'1'..=b'8'] | [_, .., b'+' | b'#']))
    };
    ["1-0", "0-1", "1/2-1/2"].into_iter().find(follows_move).map_or(0, str::len)
}

fn is_glyph(word: &[u8]) -> bool {
    let is_sign = |c: char| !c.is_alphanumeric() || matches!(c, '²' | '³' | 'µ' | 'Δ' | '¹' | 'ƒ');
    let has_no_letters =
        || !word[0].is_ascii_alphanumeric() && decode(word).chars().all(is_sign) && !matches!(word, b"--" | b"@@@@");
    matches!(word, b"e.p." | b"e.p" | b"ep" | b"e.p.+" | b"N" | b"TN" | b"ch" | b"ch." | b"mate" | b"check")
        || has_no_letters()
}

/// Whether the text goes on with the move number after `last`, so that a result before it was a stray one.
fn goes_on(text: &[u8], at: usize, last: u32) -> bool {
    let at = skip_blanks(text, at);
    let word = &text[at..word_end(text, at)];
    last > 0
        && word.contains(&b'.')
        && number(word).is_some_and(|(next, _)| next > 1 && (last..=last.saturating_add(1)).contains(&next))
}

pub(super) fn split(text: &[u8], mut at: usize) -> Movetext {
    let mut game =
        Movetext { tokens: Vec::with_capacity(256), result: None, end: at, open_variation: None, too_deep: false };
    let (mut depth, mut last_number) = (0, 0);
    loop {
        let before = at;
        at = skip_blanks(text, at);
        let starts_line = before == 0 || text[before - 1..at].contains(&b'\n');
        let Some(&first) = text.get(at) else { break };
        let (mut start, mut end, mut next) = (at, at + 1, None);
        let kind = match first {
            b'[' if starts_tag(&text[at..]) => break,
            b'{' => {
                let closed;
                (end, closed) = comment_end(text, at);
                (start, next) = (at + 1, Some(end + usize::from(closed)));
                if closed { Kind::Comment } else { Kind::OpenComment }
            }
            b';' | b'%' if first == b';' || starts_line => {
                (start, end) = (at + 1, line_end(text, at));
                Kind::Comment
            }
            b'[' => {
                let rest = &text[at + 1..];
                end = at
                    + 1
                    + memchr::memchr3(b']', b'[', b'\n', rest)
                        .map_or(rest.len(), |length| length + usize::from(rest[length] == b']'));
                Kind::Comment
            }
            b'(' => {
                if depth == 0 {
                    game.open_variation = Some(at);
                }
                depth += 1;
                game.too_deep |= depth > MAX_NESTING;
                Kind::Open
            }
            b')' if depth > 0 => Kind::Close,
            b')' | b'}' | b']' | b',' => Kind::Glyph,
            b'$' => {
                end += text[end..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                Kind::Glyph
            }
            _ => {
                end = word_end(text, at + 1);
                end -= glued_result(&text[at..end]);
                let result = if first == b'*' { Some((GameResult::Unknown, at + 1)) } else { result_at(text, at, end) };
                if let Some((result, result_end)) = result {
                    end = result_end;
                    if depth == 0 && !goes_on(text, end, last_number) {
                        (game.result, at) = (Some(result), end);
                        break;
                    }
                    Kind::Comment
                } else if let Some((value, length)) = number(&text[at..end]) {
                    let is_first = matches!(&text[at..], [b'1', b'.', next, ..] if *next != b'.');
                    if is_first
                        && starts_line
                        && (if depth == 0 {
                            last_number > 1
                        } else {
                            starts_game(
                                text,
                                before
                                    + text[before..at]
                                        .iter()
                                        .rposition(|&byte| byte == b'\n')
                                        .map_or(0, |line| line + 1),
                            )
                        })
                    {
                        break;
                    }
                    if depth == 0 {
                        last_number = value;
                    }
                    end = at + length;
                    Kind::Number(value)
                } else if let length @ 1.. = dots(&text[at..end]) {
                    at += length;
                    continue;
                } else if is_glyph(&text[at..end]) {
                    Kind::Glyph
                } else {
                    Kind::Word
                }
            }
        };
        if !game.too_deep {
            game.tokens.push(Token { kind, depth: depth as u16, start: start as u32, end: end as u32 });
        }
        depth -= usize::from(kind == Kind::Close);
        at = next.unwrap_or(end);
    }
    game.end = at;
    game.open_variation = game.open_variation.filter(|_| depth > 0);
    game
}
