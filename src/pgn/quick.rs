//! The path of clean games: pgn-reader, with proof that it dropped nothing.
//!
//! pgn-reader skips what it cannot read without a word. Every move has a letter in it, so if the
//! moves that it reports account for every letter of the text, none was skipped.

use std::{
    cell::Cell,
    io::{self, Read},
    ops::ControlFlow,
    rc::Rc,
};

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{Bitboard, Chess, Position, Role, san::San};

use super::MAX_PLIES;
use crate::game::{GameResult, Line, Packer, Turn};

/// Each file, and then all of them for a move that names none.
const FILES: [Bitboard; 9] = {
    let (mut files, mut file) = ([Bitboard::FULL; 9], 0);
    while file < 8 {
        files[file] = Bitboard(0x0101_0101_0101_0101 << file);
        file += 1;
    }
    files
};

#[derive(Default, PartialEq)]
struct Census {
    letters: usize,
    castling_letters: usize,
    /// Dashes, checks and signs of promotion.
    marks: usize,
    strangers: usize,
}

impl Census {
    fn of(text: &[u8]) -> Census {
        let mut census = Census::default();
        // Byte-wide sums over short runs are what the compiler vectorises best.
        for run in text.chunks(128) {
            let (mut letters, mut castling, mut marks, mut plain) = (0u8, 0u8, 0u8, 0u8);
            for &byte in run {
                let is_letter = (byte | 32).wrapping_sub(b'a') < 26;
                let is_mark = (byte == b'+') | (byte == b'#') | (byte == b'=') | (byte == b'-');
                let is_filler = (byte == b'.') | (byte == b' ') | (byte == b'\n') | (byte == b'\r');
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

/// What pgn-reader is still to be given of a game. It shifts its buffer at every token near the end
/// of its input, so a long comment follows the moves.
#[derive(Clone, Default)]
struct Feed<'a>(Rc<Cell<(&'a [u8], &'static [u8])>>);

const PADDING: &[u8] = &{
    let mut comment = [b' '; 300];
    (comment[0], comment[299]) = (b'{', b'}');
    comment
};

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut moves, mut padding) = self.0.get();
        let length = moves.read(buffer)?;
        let padded = if moves.is_empty() { padding.read(&mut buffer[length..])? } else { 0 };
        self.0.set((moves, padding));
        Ok(length + padded)
    }
}

struct Listener(Vec<SanPlus>);

impl Visitor for Listener {
    type Tags = ();
    type Movetext = ();
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn san(&mut self, (): &mut (), san: SanPlus) -> ControlFlow<()> {
        self.0.push(san);
        if self.0.len() > MAX_PLIES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn end_game(&mut self, (): ()) {}
}

/// Castling, promotion, en passant, and a move that a pin makes plain.
#[inline(never)]
fn play_rare(san: San, line: &mut Packer, heard: &mut Census) -> Option<()> {
    let played = san.to_move(&line.table.position()?).ok()?;
    if let Some(wing) = played.castling_side() {
        let letters = if wing.is_king_side() { 2 } else { 3 };
        heard.letters += letters;
        heard.castling_letters += letters;
        heard.marks += letters - 1;
    }
    line.push(Turn::Move(played));
    Some(())
}

/// The line, and the letters and marks that its moves took to write.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn play(moves: &[SanPlus], start: &Chess) -> Option<(Line, Census)> {
    let (mut line, mut heard) = (Packer::new(start), Census::default());
    for &SanPlus { san, suffix } in moves {
        heard.marks += usize::from(suffix.is_some());
        let San::Normal { role, file, rank, capture, to, promotion } = san else {
            play_rare(san, &mut line, &mut heard)?;
            continue;
        };
        let (table, is_pawn, promotes) = (&line.table, role == Role::Pawn, usize::from(promotion.is_some()));
        heard.letters += 1 + usize::from(!is_pawn) + usize::from(file.is_some()) + usize::from(capture) + promotes;
        heard.marks += promotes;
        // `bc4` may be a bishop's move written in lower case.
        if is_pawn & (file.is_some() != capture) {
            return None;
        }
        let (movers, side) = (table.movers(to), table.turn);
        let origins = movers
            & table.by_role(role)
            & FILES[file.map_or(8, usize::from)]
            & rank.map_or(Bitboard::FULL, Bitboard::from);
        let is_plain = (capture == table.occupied().contains(to))
            & !(table.by_color(side) | table.by_role(Role::King)).contains(to)
            & !(is_pawn & Bitboard::BACKRANKS.contains(to))
            & (promotes == 0);
        match origins.single_square() {
            Some(from) if is_plain => line.push_plain(role, from, to, movers),
            _ => play_rare(san, &mut line, &mut heard)?,
        }
        if line.table.is_in_check(side) {
            return None;
        }
    }
    Some((line.finish(), heard))
}

/// One pgn-reader serves a whole chunk, since each new one clears a large buffer.
pub(super) struct Quick<'a> {
    feed: Feed<'a>,
    reader: Reader<Feed<'a>>,
    moves: Listener,
}

impl<'a> Quick<'a> {
    pub fn new() -> Quick<'a> {
        let feed = Feed::default();
        Quick { reader: Reader::new(feed.clone()), feed, moves: Listener(Vec::new()) }
    }

    /// Reads movetext that is nothing but numbered, legal moves in standard notation and a result.
    pub fn read(&mut self, text: &'a [u8], start: &Chess) -> Option<(Line, GameResult)> {
        let text = text.trim_ascii();
        let result = GameResult::ALL.into_iter().find(|result| text.ends_with(result.text().as_bytes()))?;
        let moves = &text[..text.len() - result.text().len()];
        let written = Census::of(moves);
        if written.strangers > 0 || !moves.last()?.is_ascii_whitespace() {
            return None;
        }
        self.moves.0.clear();
        self.feed.0.set((moves.trim_ascii_end(), PADDING));
        if self.reader.read_game(&mut self.moves).is_err() || self.reader.has_more().unwrap_or(true) {
            *self = Quick::new();
            return None;
        }
        let plies = self.moves.0.len();

        // A jump in the numbers shows that whole moves are missing from the text.
        let numbered = &moves[..memchr::memrchr(b'.', moves)?];
        let digits = numbered.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let last_number: usize = str::from_utf8(&numbered[numbered.len() - digits..]).ok()?.parse().ok()?;
        let due = start.fullmoves().get() as usize + (plies.checked_sub(1)? + usize::from(start.turn().is_black())) / 2;
        if last_number != due || plies > MAX_PLIES {
            return None;
        }
        play(&self.moves.0, start).filter(|(_, heard)| *heard == written).map(|(line, _)| (line, result))
    }
}
