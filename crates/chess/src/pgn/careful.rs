//! Reads the main line from tokens, and says what kept it from reading all of it.

use std::cmp::Reverse;

use memchr::memchr_iter;
use shakmaty::{Chess, Position};

use super::{
    MAX_PLIES,
    entry::Flaw,
    spelling::{Language, Speller},
    text::{as_text, excerpt},
    tokens::{Movetext, Token, TokenKind},
};
use crate::game::{GameResult, LineBuilder, Turn};

/// Each ambiguous move is tried every way, so only this many are allowed for.
const MAX_GUESSES: usize = 4;

#[derive(Clone)]
pub(super) struct MainLine {
    pub line: LineBuilder,
    pub language: Language,
    /// Why the line stops short.
    pub cut: Option<Flaw>,
    /// Something that the user should hear of, although no move was lost to it.
    pub doubt: Option<Flaw>,
    /// How far the written move numbers run ahead of the position's, once one has been seen.
    number_offset: Option<i64>,
}

/// What stands in the place of a move of the main line.
#[derive(Clone, Copy)]
struct MoveWord<'a> {
    text: &'a [u8],
    at: usize,
    /// The move number written just before it.
    number: Option<u32>,
}

fn words<'a>(text: &'a [u8], movetext: &Movetext) -> Vec<MoveWord<'a>> {
    let mut words = Vec::new();
    let mut number = None;
    for token in movetext.main_line() {
        match token.kind {
            TokenKind::Number(value) => number = Some(value),
            // This many pass the limit even if the last turns out to be a result.
            TokenKind::Word if words.len() == MAX_PLIES + 2 => break,
            // What follows it may be legal by chance, and yet not what was played.
            TokenKind::OpenBracket if has_moves(token.text(text)) => break,
            TokenKind::Word => {
                words.push(MoveWord { text: token.text(text), at: token.start(), number: number.take() })
            }
            _ => {}
        }
    }
    words
}

pub(super) fn has_castling(text: &[u8], movetext: &Movetext) -> bool {
    let mut speller = Speller::default();
    words(text, movetext).iter().any(|word| speller.may_be_castling(&as_text(word.text)))
}

/// Whether the last word is the result of a game that both sides lost, `0-0`, although it could be castling.
fn ends_in_double_loss(words: &[MoveWord], start: &Chess, result_tag: Option<&str>) -> bool {
    let is_zeros = |text: &str| matches!(text, "0-0" | "0:0" | "0–0");
    let Some((last, moves)) = words.split_last() else { return false };
    if last.number.is_some() || !is_zeros(&as_text(last.text)) {
        return false;
    }
    let is_whites_turn = start.turn().is_white() == moves.len().is_multiple_of(2);
    let lacks_its_number = is_whites_turn && moves.len() > 2 && moves[moves.len() - 2].number.is_some();
    let castles_with_letters = moves.iter().any(|word| word.text.starts_with(b"O-O"));
    result_tag.is_some_and(is_zeros) || lacks_its_number || castles_with_letters
}

/// The languages that explain more of the piece letters than English does, the best first.
/// `Pf3` is a pawn's move in most languages and a knight's in Dutch, which so explains more.
fn likelier_languages(words: &[MoveWord]) -> Vec<Language> {
    let initials: Vec<char> = words.iter().filter_map(|word| as_text(word.text).chars().next()).collect();
    let explained = |language: Language| initials.iter().filter(|&&letter| language.role(letter).is_some()).count();
    let by_english = explained(Language::ENGLISH);
    let mut languages: Vec<_> = Language::ALL.into_iter().filter(|&other| explained(other) > by_english).collect();
    languages.sort_by_key(|&language| Reverse(explained(language)));
    languages
}

pub(super) fn read(text: &[u8], movetext: &Movetext, start: &Chess, result_tag: Option<&str>) -> MainLine {
    let mut words = words(text, movetext);
    if movetext.result.is_none() && ends_in_double_loss(&words, start, result_tag) {
        words.pop();
    }
    let attempt = |language| {
        let line = LineBuilder::new(start.clone());
        MainLine { line, language, cut: None, doubt: None, number_offset: None }.play(text, &words, MAX_GUESSES)
    };
    let mut best = attempt(Language::ENGLISH);
    if best.cut.is_some() || best.doubt.is_some() {
        for other in likelier_languages(&words).into_iter().map(attempt) {
            if other.line.plies() > best.line.plies() || (other.cut.is_none() && best.cut.is_some()) {
                best = other;
            }
        }
    }
    if best.cut.is_none() {
        best.look_for_hidden_moves(text, movetext);
    }
    best
}

pub(super) fn has_moves(comment: &[u8]) -> bool {
    let mut speller = Speller::default();
    as_text(comment).split([' ', '\t', '\n', '.', '[']).any(|word| speller.looks_like_move(word))
}

impl MainLine {
    /// Plays the words as far as they go. `guesses` is how many more ambiguous moves may be tried every way.
    fn play(mut self, text: &[u8], words: &[MoveWord], guesses: usize) -> MainLine {
        let mut speller = Speller::default();
        for (index, word) in words.iter().enumerate() {
            self.check_number(word);
            match speller.meanings(&as_text(word.text), self.language, self.line.position()) {
                &[turn] => self.line.push(turn),
                [] => return self.stop(text, &words[index..]),
                turns => return self.guess(text, &words[index..], turns, guesses),
            }
        }
        self
    }

    /// The number that the next move should be written with.
    fn due_number(&self) -> i64 {
        i64::from(self.line.position().fullmoves().get()) + self.number_offset.unwrap_or(0)
    }

    fn check_number(&mut self, word: &MoveWord) {
        let Some(written) = word.number.map(i64::from) else { return };
        let due = self.due_number();
        if self.number_offset.is_none() {
            self.number_offset = Some(written - due);
        } else if written != due && self.doubt.is_none() {
            self.doubt = Some(Flaw::new(word.at, format!("move {due} is numbered {written}, so moves may be missing")));
        }
    }

    /// "illegal move 2.Ke3"
    fn flaw(&self, what: &str, word: &MoveWord) -> Flaw {
        let dots = self.line.position().turn().fold_wb(".", "...");
        Flaw::new(word.at, format!("{what} {}{dots}{}", self.due_number(), excerpt(word.text)))
    }

    /// The first of the words that are left is no legal move.
    fn stop(mut self, text: &[u8], left: &[MoveWord]) -> MainLine {
        let word = &left[0];
        let mut speller = Speller::default();
        let mut looks_like_move = |word: &MoveWord| speller.looks_like_move(&as_text(word.text));
        if left.len() == 1 && word.number.is_none() && word.text == b"0-0" {
            // Where it cannot be castling, it is the result of a game that both sides lost.
        } else if looks_like_move(word) {
            self.cut = Some(self.flaw("illegal move", word));
        } else if word.number.is_some() || left.iter().any(looks_like_move) {
            self.cut = Some(self.flaw("unreadable move", word));
        } else {
            let cause = format!("the words after the last move are no move: `{}`", excerpt(&text[word.at..]));
            self.doubt.get_or_insert(Flaw::new(word.at, cause));
        }
        self
    }

    /// The first of the words that are left can mean any of `turns`. It means the one with which the rest is legal.
    fn guess(mut self, text: &[u8], left: &[MoveWord], turns: &[Turn], guesses: usize) -> MainLine {
        let word = &left[0];
        let try_turn = |&turn: &Turn| {
            let mut branch = self.clone();
            branch
                .doubt
                .get_or_insert(self.flaw("the rest of the game shows what is meant by the ambiguous move", word));
            branch.line.push(turn);
            branch.play(text, &left[1..], guesses - 1)
        };
        if guesses > 0 {
            let mut whole: Vec<_> = turns.iter().map(try_turn).filter(|branch| branch.cut.is_none()).collect();
            if whole.len() == 1 {
                return whole.remove(0);
            }
        }
        self.cut = Some(self.flaw("ambiguous move", word));
        self
    }

    /// A variation, a comment or a square bracket that was left open may have swallowed moves of the game.
    fn look_for_hidden_moves(&mut self, text: &[u8], movetext: &Movetext) {
        for token in movetext.main_line() {
            let cause = match token.kind {
                TokenKind::OpenComment => "a comment is never closed",
                TokenKind::OpenBracket => "a square bracket is never closed",
                _ => continue,
            };
            let flaw = if has_moves(token.text(text)) { &mut self.cut } else { &mut self.doubt };
            flaw.get_or_insert(Flaw::new(token.start(), cause));
        }
        if let Some(at) = movetext.open_variation {
            self.cut.get_or_insert(Flaw::new(at, "a variation is never closed"));
        }
        for token in movetext.main_line().filter(|token| token.kind == TokenKind::Comment) {
            self.check_comment(text, token, movetext.result.is_some());
        }
    }

    fn check_comment(&mut self, text: &[u8], token: Token, game_has_result: bool) {
        let comment = token.text(text);
        let holds_result = || GameResult::ending(comment.trim_ascii_end()).is_some();
        let opens_another = || memchr_iter(b'{', comment).count() > memchr_iter(b'}', comment).count();
        match text[..token.start()].last() {
            Some(b';') if !game_has_result && holds_result() && has_moves(comment) => {
                self.cut = Some(Flaw::new(token.start(), "a semicolon makes the rest of the moves a comment"));
            }
            Some(b'{') if opens_another() && has_moves(comment) => {
                let cause = "a comment opens within another, so the first may hide moves";
                self.doubt.get_or_insert(Flaw::new(token.start(), cause));
            }
            _ => {}
        }
    }
}
