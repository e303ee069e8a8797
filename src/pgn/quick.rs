//! The path of clean games: pgn-reader, with proof that it dropped nothing.
//!
//! pgn-reader skips what it cannot read without a word. Every move has a letter in it, so if the
//! moves that it reports account for every letter of the text, none was skipped.

use std::ops::ControlFlow;

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{CastlingSide, Chess, Position, Role, san::San};

use super::{
    MAX_PLIES,
    spelling::{Pattern, legal_matches},
};
use crate::game::{GameResult, Line, LineBuilder, Turn};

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

struct Replayer {
    line: LineBuilder,
    heard: Census,
}

impl Replayer {
    #[inline(always)]
    fn play(&mut self, san: San) -> Option<()> {
        let position = self.line.position();
        let played = match san {
            San::Normal { role, file, rank, capture, to, promotion } => {
                let parts = [role != Role::Pawn, file.is_some(), capture, true, promotion.is_some()];
                self.heard.letters += parts.into_iter().map(usize::from).sum::<usize>();
                self.heard.marks += usize::from(promotion.is_some());
                let mut found = None;
                let mut matches = 0;
                legal_matches(position, Pattern { role, file, rank, to, promotion }, |m| {
                    (found, matches) = (Some(m), matches + 1)
                });
                // `bc4` may be a bishop's move written in lower case.
                found.filter(|_| matches == 1 && (capture || role != Role::Pawn || file.is_none()))?
            }
            San::Castle(side) => {
                let letters = if side == CastlingSide::KingSide { 2 } else { 3 };
                self.heard.letters += letters;
                self.heard.castling_letters += letters;
                self.heard.marks += letters - 1;
                *position.castling_moves(side).first()?
            }
            San::Put { .. } | San::Null => return None,
        };
        self.line.push(Turn::Move(played));
        Some(())
    }
}

impl Visitor for Replayer {
    type Tags = ();
    type Movetext = ();
    type Output = bool;

    fn begin_tags(&mut self) -> ControlFlow<bool> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<bool> {
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn san(&mut self, (): &mut (), san: SanPlus) -> ControlFlow<bool> {
        self.heard.marks += usize::from(san.suffix.is_some());
        self.play(san.san).map_or(ControlFlow::Break(false), ControlFlow::Continue)
    }

    fn end_game(&mut self, (): ()) -> bool {
        true
    }
}

/// Reads movetext that is nothing but numbered, legal moves in standard notation and a result.
pub(super) fn read(text: &[u8], start: &Chess) -> Option<(Line, GameResult)> {
    let text = text.trim_ascii();
    let result = GameResult::ALL.into_iter().find(|result| text.ends_with(result.text().as_bytes()))?;
    let moves = &text[..text.len() - result.text().len()];
    let written = Census::of(moves);
    if written.strangers > 0 || !moves.last()?.is_ascii_whitespace() {
        return None;
    }
    let mut replayer = Replayer { line: LineBuilder::new(start.clone()), heard: Census::default() };
    let is_legal = Reader::new(moves).read_game(&mut replayer).ok()??;

    // A jump in the numbers shows that whole moves are missing from the text.
    let numbered = &moves[..memchr::memrchr(b'.', moves)?];
    let digits = numbered.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let last_number: u32 = str::from_utf8(&numbered[numbered.len() - digits..]).ok()?.parse().ok()?;
    let end = replayer.line.position();
    let is_numbered = last_number == end.fullmoves().get() - u32::from(end.turn().is_white());

    let is_whole =
        is_legal && is_numbered && replayer.heard == written && (1..=MAX_PLIES).contains(&replayer.line.plies());
    is_whole.then(|| (replayer.line.finish(), result))
}
