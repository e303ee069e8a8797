//! Splits movetext into tokens and finds where the game ends. Every byte lands in a token.

use memchr::{memchr3, memchr3_iter, memrchr};

use super::{
    MAX_NESTING, MAX_TOKENS,
    boundary::{is_within_comment, starts_game, starts_quoted_tag, starts_tag},
    comments::MainLineComment,
    spelling::figurine,
    text::{as_text, blank_len, leading_digits, line_end, skip_blanks},
};
use crate::game::{GameResult, Ply};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TokenKind {
    Number(u32),
    /// A move, or something in a move's place.
    Word,
    /// `$14`, `!?`, `+-` and their like.
    Glyph,
    Comment,
    /// A comment that runs to the end of the game.
    OpenComment,
    /// A remark in a square bracket that is not closed on its line.
    OpenBracket,
    Open,
    Close,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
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

#[derive(Default)]
pub(super) struct Movetext {
    pub tokens: Vec<Token>,
    pub result: Option<GameResult>,
    pub end: usize,
    /// Where a variation opens that never closes.
    pub open_variation: Option<usize>,
    /// Names the limit at which tokens ceased to be kept.
    pub past_limit: Option<String>,
}

impl Movetext {
    pub fn main_line(&self) -> impl Iterator<Item = Token> {
        self.tokens.iter().copied().filter(|token| token.depth == 0)
    }

    /// The main line's comments, as far as its first `plies` moves go.
    pub fn main_comments<'a>(&self, text: &'a [u8], plies: usize) -> Vec<MainLineComment<'a>> {
        let mut comments = Vec::new();
        let mut ply = 0;
        for token in self.main_line() {
            match token.kind {
                TokenKind::Word if ply == plies => break,
                TokenKind::Word => ply += 1,
                TokenKind::Comment => comments.push(MainLineComment { ply: Ply::at(ply), text: token.text(text) }),
                _ => {}
            }
        }
        comments
    }
}

enum CommentEnd {
    Brace(usize),
    /// No brace closes it before the next game, which starts here.
    Open(usize),
}

/// Braces do not nest in PGN, but people nest them. An inner one counts only if it is closed.
fn comment_end(text: &[u8], at: usize) -> CommentEnd {
    let mut depth = 0;
    let mut inner_close = None;
    let mut end = text.len();
    for mark in memchr3_iter(b'{', b'}', b'\n', &text[at..]).map(|offset| at + offset) {
        let rest = &text[mark + 1..];
        match text[mark] {
            b'{' if inner_close.is_some() => break,
            b'{' => depth += 1,
            b'}' if depth == 1 => return CommentEnd::Brace(mark),
            b'}' => {
                depth -= 1;
                inner_close = Some(mark);
            }
            _ if inner_close.is_some() && starts_tag(rest) => break,
            // `starts_game` alone would take the line that opens this comment for a remark among tags.
            _ if starts_game(text, mark + 1) || (rest.starts_with(b"[Event ") && !is_within_comment(rest)) => {
                end = mark;
                break;
            }
            _ => {}
        }
    }
    inner_close.map_or(CommentEnd::Open(end), CommentEnd::Brace)
}

/// The end of a remark in square brackets, which is at the latest the end of its line.
fn bracket_end(text: &[u8], at: usize) -> usize {
    let inside = at + 1;
    match memchr3(b']', b'[', b'\n', &text[inside..]).map(|length| inside + length) {
        Some(mark) if text[mark] == b']' => mark + 1,
        mark => mark.unwrap_or(text.len()),
    }
}

fn word_end(text: &[u8], mut at: usize) -> usize {
    loop {
        match &text[at..] {
            // The piece of a promotion: e8(Q).
            [b'(', b'A'..=b'Z', b')', ..] if matches!(text[..at].last(), Some(b'1' | b'8')) => at += 3,
            [] | [0..=b' ' | b'{' | b'}' | b'(' | b')' | b'[' | b']' | b';' | b'$' | b'*', ..] => return at,
            // The draw 0,5-0,5.
            [b',', b'5', ..] if text[..at].ends_with(b"0") => at += 1,
            [b',', ..] => return at,
            rest @ [0x7F..=0xFF, ..] if blank_len(rest) > 0 => return at,
            _ => at += 1,
        }
    }
}

/// The length of the dots that a word starts with.
fn dots(word: &[u8]) -> usize {
    let mut rest = word;
    while let Some(after) = rest.strip_prefix(b".").or_else(|| rest.strip_prefix("…".as_bytes())) {
        rest = after;
    }
    word.len() - rest.len()
}

/// A move number at the start of a word, and its length with the dots.
fn number(word: &[u8]) -> Option<(u32, usize)> {
    let (digits, rest) = word.split_at(leading_digits(word));
    let value = str::from_utf8(digits).ok()?.parse().ok()?;
    // Without a dot, zeros are castling or a null move.
    if value == 0 && rest != b"." {
        return None;
    }
    match rest {
        [b':' | b'-'] => Some((value, word.len())),
        [] | [b'.' | b'A'..=b'Z' | b'a'..=b'z' | 0x80.., ..] => Some((value, digits.len() + dots(rest))),
        _ => None,
    }
}

/// The result that the word from `at` to `end` is or begins, as in `1 - 0`, and where that result ends.
fn result_at(text: &[u8], at: usize, end: usize) -> Option<(GameResult, usize)> {
    match text[at] {
        b'*' => return Some((GameResult::Unknown, at + 1)),
        // C2 begins ½.
        b'0' | b'1' | b'+' | b'-' | b'=' | 0xC2 => {}
        _ => return None,
    }
    let read = |end: usize| Some((GameResult::from_text(as_text(&text[at..end]).trim_end_matches('.'))?, end));
    let spaced_dash = [" - ", " : ", " – "].into_iter().find(|dash| text[end..].starts_with(dash.as_bytes()));
    spaced_dash.and_then(|dash| read(word_end(text, end + dash.len()))).or_else(|| read(end))
}

/// The length of a result that is written onto the last move, as in `Qg20-1`.
fn glued_result(word: &[u8]) -> usize {
    let follows_move = |result: &&str| {
        matches!(word.strip_suffix(result.as_bytes()), Some([.., b'a'..=b'h', b'1'..=b'8'] | [_, .., b'+' | b'#']))
    };
    ["1-0", "0-1", "1/2-1/2"].into_iter().find(follows_move).map_or(0, str::len)
}

fn is_glyph(word: &[u8]) -> bool {
    // The Informant's signs, as its fonts place them, count as letters in Unicode.
    let is_sign =
        |c: char| (!c.is_alphanumeric() && figurine(c).is_none()) || matches!(c, '²' | '³' | 'µ' | 'Δ' | '¹' | 'ƒ');
    match word {
        b"e.p." | b"e.p" | b"ep" | b"e.p.+" | b"N" | b"TN" | b"ch" | b"ch." | b"mate" | b"check" => true,
        b"--" | b"@@@@" => false,
        _ => !word[0].is_ascii_alphanumeric() && as_text(word).chars().all(is_sign),
    }
}

struct Splitter<'a> {
    text: &'a [u8],
    /// The end of the last token.
    at: usize,
    depth: usize,
    /// The main line's latest move number, or 0.
    last_number: u32,
    found: Movetext,
}

impl Splitter<'_> {
    fn push(&mut self, kind: TokenKind, start: usize, end: usize) {
        self.at = end;
        let found = &mut self.found;
        if found.past_limit.is_some() {
            return;
        }
        if self.depth > MAX_NESTING {
            found.past_limit = Some(format!("variations are nested deeper than the limit of {MAX_NESTING}"));
        } else if found.tokens.len() == MAX_TOKENS {
            found.past_limit = Some(format!("the game has more than the limit of {MAX_TOKENS} moves and annotations"));
        } else {
            found.tokens.push(Token { kind, depth: self.depth as u16, start: start as u32, end: end as u32 });
        }
    }

    /// Where the line starts, if the token at `at` is the first on it.
    fn line_started_by(&self, at: usize) -> Option<usize> {
        let from = self.at.saturating_sub(1);
        let after_break = memrchr(b'\n', &self.text[from..at]).map(|offset| from + offset + 1);
        after_break.or((self.at == 0).then_some(0))
    }

    /// In the middle of a line of moves, `[White resigns]` is a remark.
    fn starts_next_tags(&self, at: usize) -> bool {
        let stands_apart = || self.found.tokens.is_empty() || self.line_started_by(at).is_some();
        starts_tag(&self.text[at..]) && (stands_apart() || starts_quoted_tag(&self.text[at..]))
    }

    /// Takes the next token. Gives false at the end of the game.
    fn advance(&mut self) -> bool {
        let text = self.text;
        let at = skip_blanks(text, self.at);
        if at == text.len() || self.starts_next_tags(at) {
            self.at = at;
            return false;
        }
        match text[at] {
            b'{' => match comment_end(text, at) {
                CommentEnd::Brace(brace) => {
                    self.push(TokenKind::Comment, at + 1, brace);
                    self.at = brace + 1;
                }
                CommentEnd::Open(end) => self.push(TokenKind::OpenComment, at + 1, end),
            },
            b';' => self.push(TokenKind::Comment, at + 1, line_end(text, at)),
            b'%' if self.line_started_by(at).is_some() => self.push(TokenKind::Comment, at + 1, line_end(text, at)),
            b'[' => {
                let end = bracket_end(text, at);
                self.push(if text[end - 1] == b']' { TokenKind::Comment } else { TokenKind::OpenBracket }, at, end);
            }
            b'(' => {
                self.found.open_variation.get_or_insert(at);
                self.depth += 1;
                self.push(TokenKind::Open, at, at + 1);
            }
            b')' if self.depth > 0 => {
                self.push(TokenKind::Close, at, at + 1);
                self.depth -= 1;
                if self.depth == 0 {
                    self.found.open_variation = None;
                }
            }
            b')' | b'}' | b']' | b',' => self.push(TokenKind::Glyph, at, at + 1),
            b'$' => self.push(TokenKind::Glyph, at, at + 1 + leading_digits(&text[at + 1..])),
            _ => return self.take_word(at),
        }
        true
    }

    /// Takes a result, a move number, a glyph or a move. Gives false at the end of the game.
    fn take_word(&mut self, at: usize) -> bool {
        let text = self.text;
        // A star ends the word before it, and is a whole word itself.
        let end = if text[at] == b'*' { at + 1 } else { word_end(text, at + 1) };
        let end = end - glued_result(&text[at..end]);
        let word = &text[at..end];
        if let Some((result, end)) = result_at(text, at, end) {
            if self.depth == 0 && !self.goes_on_after(end) {
                self.found.result = Some(result);
                self.at = end;
                return false;
            }
            self.push(TokenKind::Comment, at, end);
        } else if let Some((value, length)) = number(word) {
            if self.starts_next_game(at) {
                self.at = at;
                return false;
            }
            if self.depth == 0 {
                self.last_number = value;
            }
            self.push(TokenKind::Number(value), at, at + length);
        } else if let length @ 1.. = dots(word) {
            self.at = at + length;
        } else if is_glyph(word) && !self.stands_for_piece(word) {
            self.push(TokenKind::Glyph, at, end);
        } else {
            self.push(TokenKind::Word, at, end);
        }
        true
    }

    /// In `2. N f3` and `2. ? f3`, what would elsewhere be a glyph on the move before is the piece of the next.
    fn stands_for_piece(&self, word: &[u8]) -> bool {
        matches!(word, b"N" | b"?")
            && self.found.tokens.last().is_some_and(|last| matches!(last.kind, TokenKind::Number(_)))
    }

    /// Whether the text goes on with the move number that is due, so that a result before it was a stray one.
    fn goes_on_after(&self, result_end: usize) -> bool {
        let at = skip_blanks(self.text, result_end);
        let word = &self.text[at..word_end(self.text, at)];
        let due = self.last_number..=self.last_number.saturating_add(1);
        self.last_number > 0
            && word.contains(&b'.')
            && number(word).is_some_and(|(next, _)| next > 1 && due.contains(&next))
    }

    /// Whether the move number at `at` is the `1.` of another game, one without tags.
    fn starts_next_game(&self, at: usize) -> bool {
        let is_move_one = matches!(&self.text[at..], [b'1', b'.', next, ..] if *next != b'.');
        let starts_game = |line| if self.depth == 0 { self.last_number > 1 } else { starts_game(self.text, line) };
        is_move_one && self.line_started_by(at).is_some_and(starts_game)
    }
}

/// The movetext that starts at `at`.
pub(super) fn split(text: &[u8], at: usize) -> Movetext {
    let found = Movetext { tokens: Vec::with_capacity(256), ..Movetext::default() };
    let mut splitter = Splitter { text, at, depth: 0, last_number: 0, found };
    while splitter.advance() {}
    Movetext { end: splitter.at, ..splitter.found }
}
