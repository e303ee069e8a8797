//! Tells what a line is that lies outside any game with tags.

use shakmaty::Chess;

use super::{
    careful,
    text::{at_most, first_line},
    tokens,
};
use crate::game::GameResult;

/// Only this much of a line is judged, since a file may have all its games on one.
const JUDGED_BYTES: usize = 4096;

pub(super) enum Untagged {
    /// A game without tags starts here.
    Game,
    /// Moves that belong to no game, for this many bytes.
    StrayMoves(usize),
    /// This many bytes of prose.
    Prose(usize),
}

/// How a line reads as the start of a game.
struct TrialReading {
    plies: usize,
    is_clean: bool,
}

fn trial(line: &[u8]) -> TrialReading {
    let main = careful::read(line, &tokens::split(line, 0), &Chess::default(), None);
    TrialReading { plies: main.line.plies(), is_clean: main.cut.is_none() && main.doubt.is_none() }
}

/// Whether a square follows a dot at least twice.
fn has_numbered_moves(line: &[u8]) -> bool {
    let has_square = |part: &&[u8]| part.windows(2).take(4).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    line.split(|&byte| byte == b'.').skip(1).filter(has_square).count() >= 2
}

pub(super) fn judge(text: &[u8]) -> Untagged {
    let text = at_most(text, JUDGED_BYTES);
    let line = first_line(&text[..memchr::memchr(b'[', text).unwrap_or(text.len())]);
    if line.is_empty() {
        return Untagged::Prose(0);
    }
    let TrialReading { plies, is_clean } = trial(line);
    let is_move_one = line.starts_with(b"1.") || line.starts_with(b"1 ");
    // "2. c4 e6" is the rest of some game, though its moves would do for a start.
    let starts_late = line[0].is_ascii_digit() && !is_move_one;
    let is_game = if is_move_one {
        let is_annotated = line.contains(&b'{') || line.contains(&b'(');
        let line = line.trim_ascii_end();
        plies > 1 || (plies == 1 && (is_clean || is_annotated)) || GameResult::ending(line).is_some() || line == b"1."
    } else {
        !starts_late && (plies >= 4 || (plies > 1 && is_clean))
    };
    if is_game {
        return Untagged::Game;
    }
    // Moves after a title on the same line: "Morphy - Allies: 1. e4 e5".
    let is_remark = matches!(line[0], b';' | b'%');
    match memchr::memmem::find(line, b" 1.") {
        Some(title) if !is_remark && trial(&line[title..]).plies >= 6 => Untagged::Prose(title),
        _ if has_numbered_moves(line) || (starts_late && plies > 1) => Untagged::StrayMoves(line.len()),
        _ => Untagged::Prose(line.len()),
    }
}

/// The length of the comment that the text starts with. One that is not plainly closed ends with its line.
pub(super) fn remark_length(text: &[u8]) -> usize {
    match memchr::memchr3(b'}', b'{', b'[', &text[1..]) {
        Some(inside) if text[1 + inside] == b'}' => inside + "{}".len(),
        _ => first_line(text).len(),
    }
}
