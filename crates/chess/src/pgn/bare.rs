//! The path of bare movetext: numbered moves in standard notation, a result, and nothing else.
//!
//! Most archives are written so. A move fits in eight bytes, and is taken apart with arithmetic,
//! because branches on its letters cannot be predicted.

use shakmaty::{Bitboard, Chess, File, Position, Rank, Role, Square, san::San};

use super::{
    san::{play_plain, play_rare},
    text::skip_blanks,
};
use crate::game::{GameResult, Line, Packer, highest_bit};

/// A one in each of the eight bytes.
const ONES: u64 = u64::MAX / 255;
const HIGH_BITS: u64 = 0x80 * ONES;

/// "1." to "999.", by number, as their bytes read in one word.
static NUMBERS: [u32; 1000] = {
    let mut numbers = [0; 1000];
    let mut number = 0;
    while number < 1000 {
        let mut text = b'.' as u32;
        let mut rest = number;
        while rest > 0 {
            text = text << 8 | (b'0' as u32 + rest % 10);
            rest /= 10;
        }
        numbers[number as usize] = text;
        number += 1;
    }
    numbers
};

/// The role that a move's first letter shows.
static ROLES: [Option<Role>; 128] = {
    let mut roles = [None; 128];
    let mut letter = 0;
    while letter < 128 {
        roles[letter as usize] = match letter {
            b'a'..=b'h' => Some(Role::Pawn),
            b'N' | b'B' | b'R' | b'Q' | b'K' => Role::from_char(letter as char),
            _ => None,
        };
        letter += 1;
    }
    roles
};

/// The squares of a file's letter or a rank's digit, and all squares for 0.
static ORIGINS: [Bitboard; 128] = {
    let mut origins = [Bitboard::EMPTY; 128];
    origins[0] = Bitboard::FULL;
    let mut index = 0;
    while index < 8 {
        origins[b'a' as usize + index] = Bitboard::from_file(File::ALL[index]);
        origins[b'1' as usize + index] = Bitboard::from_rank(Rank::ALL[index]);
        index += 1;
    }
    origins
};

/// Eight bytes of the text, the first of them lowest.
#[derive(Clone, Copy)]
struct ByteWindow(u64);

impl ByteWindow {
    /// Near the end of the text, zeros follow it.
    #[inline(always)]
    fn at(text: &[u8], at: usize) -> ByteWindow {
        let rest = text.get(at..).unwrap_or_default();
        ByteWindow(match rest.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => rest.iter().rev().fold(0, |bytes, &byte| bytes << 8 | u64::from(byte)),
        })
    }

    #[inline(always)]
    fn byte(self, index: usize) -> u8 {
        self.0.wrapping_shr(8 * index as u32) as u8
    }

    /// Zero before the first byte.
    #[inline(always)]
    fn byte_before(self, index: usize) -> u8 {
        ByteWindow(self.0 << 8).byte(index)
    }

    /// The high bit of each byte that is above a space: adding 0x5F carries into it from 0x21 on.
    #[inline(always)]
    fn visible(self) -> u64 {
        (((self.0 & !HIGH_BITS) + 0x5F * ONES) | self.0) & HIGH_BITS
    }

    #[inline(always)]
    fn leading_blanks(self) -> usize {
        self.visible().trailing_zeros() as usize / 8
    }

    /// 8 for a word that fills the window.
    #[inline(always)]
    fn word_length(self) -> usize {
        (!self.visible() & HIGH_BITS).trailing_zeros() as usize / 8
    }

    /// The length of one of the `NUMBERS`, if the window starts with it.
    #[inline(always)]
    fn number_length(self, number: u32) -> Option<usize> {
        let length = highest_bit(number.into()) / 8 + 1;
        (self.0 & !(u64::MAX << (8 * length)) == u64::from(number)).then_some(length as usize)
    }
}

#[inline(always)]
fn after_blanks(text: &[u8], at: usize) -> usize {
    at + ByteWindow::at(text, at).leading_blanks()
}

/// Plays the first `length` bytes, if they are a plain move: a piece's letter, a hint and `x`, each of which
/// may be missing, and a square.
#[inline(always)]
fn play_word(line: &mut Packer, word: ByteWindow, length: usize) -> bool {
    let Some(square_at) = length.checked_sub(2) else { return false };
    let Some(role) = ROLES[usize::from(word.byte(0) & 127)] else { return false };
    let file = word.byte(square_at).wrapping_sub(b'a');
    let rank = word.byte(square_at + 1).wrapping_sub(b'1');
    let is_piece = role != Role::Pawn;
    let capture = word.byte_before(square_at) == b'x';
    let hints = square_at.wrapping_sub(usize::from(is_piece) + usize::from(capture));
    let hint = usize::from(word.byte(usize::from(is_piece)) & 127) * (hints & 1);
    // The tables were asked without the high bits of the first two bytes.
    let is_ascii = word.0 & 0x8080 == 0;
    // A pawn names its file when it captures, and only then.
    let has_right_hints = (hints <= 1) & (is_piece | (hints == usize::from(capture)));
    let is_standard = ((file | rank) < 8) & has_right_hints & is_ascii;
    is_standard && play_plain(line, role, ORIGINS[hint], capture, Square::new(u32::from(rank << 3 | file) & 63))
}

#[inline(never)]
fn play_text(line: &mut Packer, text: &[u8]) -> Option<()> {
    let san = San::from_ascii(text).ok()?;
    let is_standard = match san {
        San::Castle(wing) => text == if wing.is_king_side() { &b"O-O"[..] } else { b"O-O-O" },
        San::Normal { .. } => san.to_string().as_bytes() == text,
        _ => false,
    };
    is_standard.then(|| play_rare(line, san))?
}

pub(super) struct BareGame {
    pub line: Line,
    pub result: GameResult,
    pub end: usize,
}

/// The game whose moves start at `at`, with White's. A tag or the end of the text must follow it.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub(super) fn read(text: &[u8], at: usize, start: &Chess) -> Option<BareGame> {
    let mut line = Packer::new(start);
    let mut number = start.fullmoves().get() as usize;
    let first = skip_blanks(text, at);
    let mut at = first;
    loop {
        let side = line.position.turn;
        if side.is_white() {
            let Some(length) = ByteWindow::at(text, at).number_length(*NUMBERS.get(number)?) else { break };
            at = after_blanks(text, at + length);
            number += 1;
        } else if matches!(text.get(at)?, b'0' | b'1' | b'*') {
            break;
        }
        let word = ByteWindow::at(text, at);
        let written = word.word_length();
        let last = word.byte_before(written);
        let length = written.saturating_sub(usize::from((last == b'+') | (last == b'#')));
        if !play_word(&mut line, word, length) {
            play_text(&mut line, text.get(at..at + length)?)?;
        }
        if line.position.is_in_check(side) | (written == 8) {
            return None;
        }
        at = after_blanks(text, at + written);
    }
    let rest = text.get(at..).filter(|_| at > first && start.turn().is_white())?;
    let result = GameResult::ALL.into_iter().find(|result| rest.starts_with(result.text().as_bytes()))?;
    let end = skip_blanks(text, at + result.text().len());
    matches!(text.get(end), None | Some(b'[')).then(|| BareGame { line: line.finish(), result, end })
}
