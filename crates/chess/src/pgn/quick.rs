//! The path of clean games with comments or glyphs, as servers export them: pgn-reader, with proof
//! that it dropped nothing.
//!
//! pgn-reader skips what it cannot read without a word. Every move has a letter in it, so if the
//! moves that it reports account for every letter outside the comments, none was skipped.

use std::{
    cell::Cell,
    io::{self, Read},
    ops::ControlFlow,
    rc::Rc,
};

use pgn_reader::{Nag, RawComment, Reader, SanPlus, Visitor};
use shakmaty::{Bitboard, Chess, Position, Role, san::San};

use super::{
    MAX_PLIES,
    comments::MainLineComment,
    san::{play_plain, play_rare},
    text::at_most,
};
use crate::game::{GameResult, Line, Packer, Ply};

/// A longer comment may be taken for one that is never closed.
const LONGEST_COMMENT: usize = 32 << 10;

#[inline(always)]
fn is_letter(byte: u8) -> bool {
    (byte | 32).wrapping_sub(b'a') < 26
}

/// A count of the kinds of sign in some moves.
#[derive(Default, PartialEq)]
struct Census {
    letters: usize,
    castling_letters: usize,
    /// Dashes, checks and signs of promotion.
    marks: usize,
    /// Signs that have no place in clean moves.
    strangers: usize,
}

impl Census {
    fn of(text: &[u8]) -> Census {
        let mut census = Census::default();
        // Byte-wide sums over short runs are what the compiler vectorises best.
        for run in text.chunks(128) {
            let [mut letters, mut castling, mut marks, mut plain] = [0u8; 4];
            for &byte in run {
                let is_letter = is_letter(byte);
                let is_mark = (byte == b'+') | (byte == b'#') | (byte == b'=') | (byte == b'-');
                let is_glyph = (byte == b'!') | (byte == b'?') | (byte == b'$');
                let is_filler = is_glyph | (byte == b'.') | (byte == b' ') | (byte == b'\n') | (byte == b'\r');
                letters = letters.wrapping_add(u8::from(is_letter));
                castling = castling.wrapping_add(u8::from(byte == b'O'));
                marks = marks.wrapping_add(u8::from(is_mark));
                plain = plain.wrapping_add(u8::from(is_letter | (byte.wrapping_sub(b'0') < 10) | is_mark | is_filler));
            }
            census.letters += usize::from(letters);
            census.castling_letters += usize::from(castling);
            census.marks += usize::from(marks);
            census.strangers += run.len() - usize::from(plain);
        }
        census
    }
}

/// pgn-reader shifts its buffer at every token near the end of its input, so this long comment follows the moves.
const PADDING: &[u8] = &{
    let mut comment = [b' '; 300];
    comment[0] = b'{';
    comment[comment.len() - 1] = b'}';
    comment
};

/// What pgn-reader is still to be given of a game.
#[derive(Clone, Copy, Default)]
struct Unread<'a> {
    moves: &'a [u8],
    padding: &'static [u8],
}

/// pgn-reader's input, which is filled again for each game.
#[derive(Clone, Default)]
struct Feed<'a>(Rc<Cell<Unread<'a>>>);

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut unread = self.0.get();
        let mut length = unread.moves.read(buffer)?;
        if unread.moves.is_empty() {
            length += unread.padding.read(&mut buffer[length..])?;
        }
        self.0.set(unread);
        Ok(length)
    }
}

#[derive(Default)]
struct Listener {
    moves: Vec<SanPlus>,
    /// The move before each comment.
    comments: Vec<Ply>,
    /// Those that follow their move before any comment does.
    glyphs: Vec<(Ply, u8)>,
}

impl Visitor for Listener {
    type Tags = ();
    type Movetext = ();
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<()> {
        self.moves.clear();
        self.comments.clear();
        self.glyphs.clear();
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn san(&mut self, (): &mut (), san: SanPlus) -> ControlFlow<()> {
        self.moves.push(san);
        if self.moves.len() > MAX_PLIES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn nag(&mut self, (): &mut (), Nag(number): Nag) -> ControlFlow<()> {
        let ply = Ply::at(self.moves.len());
        if ply.index() > 0 && self.comments.last() != Some(&ply) {
            self.glyphs.push((ply, number));
        }
        ControlFlow::Continue(())
    }

    fn partial_comment(&mut self, (): &mut (), _: RawComment<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn comment(&mut self, (): &mut (), _: RawComment<'_>) -> ControlFlow<()> {
        self.comments.push(Ply::at(self.moves.len()));
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, (): ()) {}
}

/// The line, and the letters and marks that its moves took to write.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn play(moves: &[SanPlus], start: &Chess) -> Option<(Line, Census)> {
    let mut line = Packer::new(start);
    let mut heard = Census::default();
    for &SanPlus { san, suffix } in moves {
        let side = line.position.turn;
        heard.marks += usize::from(suffix.is_some());
        match san {
            San::Normal { role, file, rank, capture, to, promotion } => {
                let is_pawn = role == Role::Pawn;
                let promotes = usize::from(promotion.is_some());
                heard.letters +=
                    1 + usize::from(!is_pawn) + usize::from(file.is_some()) + usize::from(capture) + promotes;
                heard.marks += promotes;
                let origins = file.map_or(Bitboard::FULL, Bitboard::from) & rank.map_or(Bitboard::FULL, Bitboard::from);
                let is_rare = (promotes > 0) | (is_pawn & (file.is_some() != capture));
                if is_rare || !play_plain(&mut line, role, origins, capture, to) {
                    play_rare(&mut line, san)?;
                }
            }
            San::Castle(wing) => {
                let letters = if wing.is_king_side() { 2 } else { 3 };
                heard.letters += letters;
                heard.castling_letters += letters;
                heard.marks += letters - 1;
                play_rare(&mut line, san)?;
            }
            _ => return None,
        }
        if line.position.is_in_check(side) {
            return None;
        }
    }
    Some((line.finish(), heard))
}

/// pgn-reader passes over the first sign of `0b6` and `?b6`, and so would take a damaged `Qb6` for a pawn's move.
fn may_hide_a_piece(text: &[u8]) -> bool {
    let triples = text.iter().zip(text.iter().skip(1)).zip(text.iter().skip(2));
    triples.fold(false, |any, ((&before, &sign), &after)| {
        let is_digit_before_move = !is_letter(before) & sign.is_ascii_digit() & is_letter(after);
        let is_glyph = (sign == b'?') | (sign == b'!');
        let starts_word = (before <= b' ') | (before == b'.');
        any | is_digit_before_move | (is_glyph & starts_word)
    })
}

/// Each `$14`, and each run of `!` and `?`.
fn count_glyphs(text: &[u8]) -> usize {
    let starts_one = |&at: &usize| text[at] == b'$' || !matches!(text[..at].last(), Some(b'!' | b'?'));
    memchr::memchr3_iter(b'$', b'!', b'?', text).filter(starts_one).count()
}

/// The number of the last move that has one.
fn last_number(moves: &[u8]) -> Option<usize> {
    let numbered = &moves[..memchr::memrchr(b'.', moves)?];
    let numbered = &numbered[..=numbered.iter().rposition(|&byte| byte != b'.')?];
    let digits = numbered.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    str::from_utf8(&numbered[numbered.len() - digits..]).ok()?.parse().ok()
}

pub(super) struct CleanGame<'a> {
    pub line: Line,
    pub plies: usize,
    pub result: GameResult,
    pub comments: Vec<MainLineComment<'a>>,
    pub glyphs: Vec<(Ply, u8)>,
    /// Of the text that it took.
    pub length: usize,
}

/// One pgn-reader serves a whole chunk, since each new one clears a large buffer.
pub(super) struct Quick<'a> {
    feed: Feed<'a>,
    reader: Reader<Feed<'a>>,
    heard: Listener,
    comments: Vec<&'a [u8]>,
    /// The movetext without them.
    rest: Vec<u8>,
}

impl<'a> Quick<'a> {
    pub fn new() -> Quick<'a> {
        let feed = Feed::default();
        let reader = Reader::new(feed.clone());
        Quick { reader, feed, heard: Listener::default(), comments: Vec::new(), rest: Vec::new() }
    }

    /// Parts the comments from the rest, up to the next tag, and gives the length of both.
    fn part(&mut self, text: &'a [u8]) -> Option<usize> {
        let mut at = 0;
        self.comments.clear();
        self.rest.clear();
        loop {
            let end = memchr::memchr2(b'[', b'{', &text[at..]).map_or(text.len(), |length| at + length);
            self.rest.extend_from_slice(&text[at..end]);
            let Some(inside) = text[end..].strip_prefix(b"{") else { return Some(end) };
            let length = memchr::memchr2(b'{', b'}', at_most(inside, LONGEST_COMMENT));
            let comment = &inside[..length.filter(|&length| inside[length] == b'}')?];
            self.comments.push(comment);
            self.rest.push(b' ');
            at = end + comment.len() + 2;
        }
    }

    /// Reads the movetext that `text` starts with, if it is numbered, legal moves in standard notation and a result.
    pub fn read(&mut self, text: &'a [u8], start: &Chess) -> Option<CleanGame<'a>> {
        let length = self.part(text)?;
        let text = text[..length].trim_ascii();
        let result = GameResult::ending(text)?;
        let moves = self.rest.trim_ascii().strip_suffix(result.text().as_bytes())?;
        let written = Census::of(moves);
        let last_number = last_number(moves)?;
        let glyphs = count_glyphs(moves);
        if written.strangers > 0 || may_hide_a_piece(moves) || !moves.last()?.is_ascii_whitespace() {
            return None;
        }
        self.listen(text[..text.len() - result.text().len()].trim_ascii_end())?;
        // A jump in the numbers shows that whole moves are missing from the text.
        let plies = self.heard.moves.len();
        let due = start.fullmoves().get() as usize + (plies.checked_sub(1)? + usize::from(start.turn().is_black())) / 2;
        // The padding is one comment more.
        if last_number != due || plies > MAX_PLIES || self.heard.comments.len() != self.comments.len() + 1 {
            return None;
        }
        let glyphs = (self.heard.glyphs.len() == glyphs).then(|| self.heard.glyphs.clone())?;
        let (line, _) = play(&self.heard.moves, start).filter(|(_, heard)| *heard == written)?;
        let comments =
            self.heard.comments.iter().zip(&self.comments).map(|(&ply, &text)| MainLineComment { ply, text });
        Some(CleanGame { line, plies, result, comments: comments.collect(), glyphs, length })
    }

    /// Has pgn-reader read the moves, which it must take for exactly one game.
    fn listen(&mut self, moves: &'a [u8]) -> Option<()> {
        self.feed.0.set(Unread { moves, padding: PADDING });
        if self.reader.read_game(&mut self.heard).is_err() || self.reader.has_more().unwrap_or(true) {
            *self = Quick::new();
            return None;
        }
        Some(())
    }
}
