//! From a move as somebody wrote it to the legal moves that it can mean.

mod language;
mod matches;

use shakmaty::{CastlingSide, Chess, File, Move, Position, Rank, Role, Square, uci::UciMove};

pub(super) use self::language::{Language, figurine};
use self::matches::{MoveDescription, legal_matches};
use crate::game::Turn;

const NULL_MOVES: [&str; 6] = ["--", "Z0", "0000", "@@@@", "null", "pass"];
/// The last is Cyrillic.
const CAPTURE_SIGNS: [char; 4] = ['x', ':', '×', 'х'];
/// Signs that people put before a move. Any other may be a piece in some font, or one that was lost in copying.
const LEADING_SIGNS: &str = ".…-–—_\"'“”‘’„«»<>≤≥⌓∆¹‹♙♟";

/// Reads one word after another, in the same buffers.
#[derive(Default)]
pub(super) struct Speller {
    /// The word without what does not identify the move: capture signs, dashes, checks and glyphs.
    letters: Vec<char>,
    turns: Vec<Turn>,
}

impl Speller {
    fn strip(&mut self, word: &str) {
        let letters = &mut self.letters;
        letters.clear();
        for c in word.chars() {
            match c {
                'x' | 'х' | '²' | '³' | '¹' | 'µ' => {}
                // In a piece's place, it is a letter of some language that is not known here.
                'X' if !letters.is_empty() => {}
                // Russian writes the king with two letters, and may borrow its own for three files and for castling.
                'р' | 'p' if letters.pop_if(|last| *last == 'К').is_some() => letters.push('♔'),
                'а' => letters.push('a'),
                'с' => letters.push('c'),
                'е' => letters.push('e'),
                'О' => letters.push('O'),
                _ if c.is_alphanumeric() || figurine(c).is_some() || c == '@' => letters.push(c),
                _ => {}
            }
        }
        // En passant, check, and a theoretical novelty.
        if let [.., '1'..='8', 'e', 'p'] | [.., '1'..='8', 'c', 'h'] | [.., '1'..='8', 'T', 'N'] = letters[..] {
            letters.truncate(letters.len() - 2);
        }
    }

    /// Whether a word has the look of a move, legal or not.
    pub fn looks_like_move(&mut self, word: &str) -> bool {
        self.strip(word);
        let has_square = self.letters.windows(2).any(|pair| pair[0].is_alphabetic() && pair[1].is_ascii_digit());
        castling_side(&self.letters).is_some() || (has_square && self.letters.len() <= 7)
    }

    /// Castling, or a move along a back rank in UCI's notation, which is how that writes castling.
    pub fn may_be_castling(&mut self, word: &str) -> bool {
        self.strip(word);
        castling_side(&self.letters).is_some()
            || matches!(self.letters[..], ['a'..='h', '1', 'a'..='h', '1'] | ['a'..='h', '8', 'a'..='h', '8'])
    }

    /// Every turn that the word can mean, the likeliest first.
    pub fn meanings(&mut self, word: &str, language: Language, position: &Chess) -> &[Turn] {
        self.strip(word);
        self.turns.clear();
        if NULL_MOVES.contains(&word) {
            self.turns.extend((!position.is_check()).then_some(Turn::Pass));
        } else if let Some(side) = castling_side(&self.letters) {
            self.turns.extend(position.castling_moves(side).into_iter().map(Turn::Move));
        } else {
            SpellingSearch { language, position, found: &mut self.turns }.word(word, &self.letters);
        }
        &self.turns
    }
}

fn castling_side(letters: &[char]) -> Option<CastlingSide> {
    let side = match letters.len() {
        2 => CastlingSide::KingSide,
        3 => CastlingSide::QueenSide,
        _ => return None,
    };
    letters.iter().all(|c| matches!(c, 'O' | 'o' | '0')).then_some(side)
}

fn file(letter: char) -> Option<File> {
    File::from_char(letter.to_ascii_lowercase())
}

fn capital(letter: char) -> char {
    letter.to_uppercase().next().unwrap_or(letter)
}

/// Who moves, by the start of the word.
#[derive(Clone, Copy, PartialEq)]
enum Mover {
    Piece(Role),
    /// A pawn, or whatever stands on a square that is named in full.
    Unnamed,
    /// A pawn whose file is left out, as in `xd5`.
    CapturingPawn,
}

/// Collects the moves that one word can mean.
struct SpellingSearch<'a> {
    language: Language,
    position: &'a Chess,
    found: &'a mut Vec<Turn>,
}

impl SpellingSearch<'_> {
    fn word(&mut self, word: &str, letters: &[char]) {
        let Some((&first, rest)) = letters.split_first() else { return };
        if let Some(role) = self.language.role(first) {
            self.moves(Mover::Piece(role), rest);
        } else {
            match word.chars().find(|&c| !LEADING_SIGNS.contains(c) && !matches!(c, '\u{FE0E}' | '\u{FE0F}')) {
                Some(sign) if CAPTURE_SIGNS.contains(&sign) => self.moves(Mover::CapturingPawn, letters),
                Some(sign) if !sign.is_alphanumeric() => return,
                _ if first == 'P' && word.contains(CAPTURE_SIGNS) && rest.len() == 2 => {
                    self.moves(Mover::CapturingPawn, rest);
                }
                _ if first == 'P' => self.moves(Mover::Unnamed, rest),
                _ if first.is_lowercase() => self.moves(Mover::Unnamed, letters),
                _ => {}
            }
        }
        // `bc4` may be a bishop's move in small letters. Only a pawn's capture as in `bxc3` is taken at its word.
        let may_be_piece = self.found.is_empty() || (letters.len() == 3 && !word.contains(['x', ':']));
        if first.is_lowercase()
            && may_be_piece
            && let Some(role) = self.language.role(capital(first))
        {
            self.moves(Mover::Piece(role), rest);
        } else if self.found.is_empty() && !word.contains(char::is_lowercase) {
            // A pawn's move in capitals.
            self.moves(Mover::Unnamed, letters);
        }
    }

    fn add_matches(&mut self, description: MoveDescription) {
        legal_matches(self.position, description, |found| self.found.push(Turn::Move(found)));
    }

    /// Parts a letter after the target square from the rest: the piece of a promotion, or an N for a novelty.
    fn split_promotion<'l>(&self, mover: Mover, letters: &'l [char]) -> (&'l [char], Option<Role>) {
        let [.., rank @ '1'..='8', last] = *letters else { return (letters, None) };
        let may_promote = !matches!(mover, Mover::Piece(_)) && matches!(rank, '1' | '8');
        let named = self.language.role(capital(last)).or(Language::ENGLISH.role(capital(last)));
        let promotion = named.filter(|_| may_promote);
        if promotion.is_some() || last == 'N' { (&letters[..letters.len() - 1], promotion) } else { (letters, None) }
    }

    /// `letters` are those that follow the mover's.
    fn moves(&mut self, mover: Mover, letters: &[char]) {
        let (letters, promotion) = self.split_promotion(mover, letters);
        let role = if let Mover::Piece(role) = mover { role } else { Role::Pawn };
        let [origin @ .., before_last, last] = letters else { return };
        // A pawn's capture by its two files: `ed`.
        if let (Mover::Unnamed, [], Some(from), Some(to)) = (mover, origin, file(*before_last), file(*last)) {
            for rank in Rank::ALL.into_iter().filter(|_| from != to) {
                let to = Square::from_coords(to, rank);
                self.add_matches(MoveDescription { role, file: Some(from), rank: None, to, promotion });
            }
            return;
        }
        let (Some(to_file), Some(to_rank)) = (file(*before_last), Rank::from_char(*last)) else { return };
        let to = Square::from_coords(to_file, to_rank);
        let anywhere = MoveDescription { role, file: None, rank: None, to, promotion };
        match *self.without_victim(origin, to) {
            [] if mover == Mover::CapturingPawn => {
                for beside in [-1, 1].into_iter().filter_map(|step| to_file.offset(step)) {
                    self.add_matches(MoveDescription { file: Some(beside), ..anywhere });
                }
            }
            [] => self.add_matches(anywhere),
            [hint] if file(hint).is_some() || Rank::from_char(hint).is_some() => {
                self.add_matches(MoveDescription { file: file(hint), rank: Rank::from_char(hint), ..anywhere });
            }
            [from_file, from_rank] => {
                let Some((from_file, from_rank)) = file(from_file).zip(Rank::from_char(from_rank)) else { return };
                let uci = UciMove::Normal { from: Square::from_coords(from_file, from_rank), to, promotion };
                let fits = |found: &Move| mover == Mover::Unnamed || found.role() == role;
                self.found.extend(uci.to_move(self.position).ok().filter(fits).map(Turn::Move));
            }
            _ => {}
        }
    }

    /// Some name the victim too, and write Bxc6 as BxNc6.
    fn without_victim<'l>(&self, origin: &'l [char], to: Square) -> &'l [char] {
        let victim = self.position.board().role_at(to);
        match origin {
            [hints @ .., last] if victim.is_some() && self.language.role(*last) == victim => hints,
            _ => origin,
        }
    }
}
