//! Reads a pattern. From the loosest binding to the tightest: `then`, `or`, side by side, `for`, `not`.

use shakmaty::{Bitboard, CastlingSide, Color, Role};
use strum::VariantArray;

use super::{
    condition::{Comparator, Expression, Offered, Operand, Predicate},
    designator,
    pieces::PieceSet,
    tokens::{PatternToken, tokens},
};
use crate::{features::sacrifice::Kind, ideas::Motif};

/// In characters.
const LONGEST: usize = 500;
/// Brackets and `not`s inside one another.
const DEEPEST: usize = 16;
const MOST_PLIES: u16 = 9999;

const KEYWORDS: [&str; 14] = [
    "then",
    "within",
    "or",
    "and",
    "for",
    "not",
    "attacks",
    "attackedby",
    "check",
    "mate",
    "stalemate",
    "lead",
    "sacrifice",
    "enemy",
];
const A_TERM: &str = "expected pieces such as Nd5, a move such as N--f5 or Bxh7, #Q >= 2, lead, check, mate, sacrifice, a motif, not, or (";
const SOME_PIECES: &str = "expected pieces or squares, such as N, pd6, [QR]h7 or a-h7";
const MORE_OF_A_WORD: &str = "expected squares such as d5, a-h7 or light, a move such as --f5 or xh7, or a space";

struct SyntaxError {
    /// In bytes.
    at: usize,
    advice: String,
}

type Read<T> = Result<T, SyntaxError>;

struct PatternParser<'a> {
    rest: &'a [PatternToken<'a>],
    /// The length of the text.
    end: usize,
    depth: usize,
}

pub(super) fn parse(text: &str) -> Result<Expression, String> {
    if text.chars().count() > LONGEST {
        return Err(format!("a pattern has at most {LONGEST} characters"));
    }
    PatternParser { rest: &tokens(text), end: text.len(), depth: 0 }.whole().map_err(|SyntaxError { at, advice }| {
        let (before, after) = text.split_at(at);
        format!("at column {} ({before}>>>{after}): {advice}", before.chars().count() + 1)
    })
}

fn joined(mut parts: Vec<Expression>, join: fn(Vec<Expression>) -> Expression) -> Expression {
    if parts.len() == 1 { parts.swap_remove(0) } else { join(parts) }
}

fn near_words(word: &str) -> Vec<&'static str> {
    let known = KEYWORDS.into_iter().chain(Motif::VARIANTS.iter().map(|&motif| motif.into()));
    known.filter(|known| strsim::damerau_levenshtein(known, &word.to_lowercase()) <= word.len() / 4).take(1).collect()
}

fn castling(word: &str) -> Option<Predicate> {
    let (side, wing) = match word {
        "O-O" | "0-0" => (Color::White, CastlingSide::KingSide),
        "O-O-O" | "0-0-0" => (Color::White, CastlingSide::QueenSide),
        "o-o" => (Color::Black, CastlingSide::KingSide),
        "o-o-o" => (Color::Black, CastlingSide::QueenSide),
        _ => return None,
    };
    Some(Predicate::Castles { side, wing })
}

fn comparison(word: &str) -> Option<Comparator> {
    let (less, equal, greater) = match word {
        "<" => (true, false, false),
        "<=" | "≤" => (true, true, false),
        "=" | "==" => (false, true, false),
        "!=" | "≠" => (true, false, true),
        ">=" | "≥" => (false, true, true),
        ">" => (false, false, true),
        _ => return None,
    };
    Some(Comparator { less, equal, greater })
}

impl<'a> PatternParser<'a> {
    fn at(&self) -> usize {
        self.rest.first().map_or(self.end, |token| token.at)
    }

    /// Empty at the end.
    fn next_word(&self) -> &'a str {
        self.rest.first().map_or("", |token| token.text)
    }

    fn mistake(&self, advice: impl Into<String>) -> SyntaxError {
        SyntaxError { at: self.at(), advice: advice.into() }
    }

    /// Takes the next token if `read` makes something of it.
    fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let (token, rest) = self.rest.split_first()?;
        read(token.text).inspect(|_| self.rest = rest)
    }

    fn sees(&self, keyword: &str) -> bool {
        self.next_word().eq_ignore_ascii_case(keyword)
    }

    fn takes(&mut self, keyword: &str) -> bool {
        self.take(|word| word.eq_ignore_ascii_case(keyword).then_some(())).is_some()
    }

    fn deeper(&mut self, read: fn(&mut Self) -> Read<Expression>) -> Read<Expression> {
        if self.depth == DEEPEST {
            return Err(self.mistake(format!("brackets and `not` go at most {DEEPEST} deep")));
        }
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    fn plies(&mut self) -> Read<u16> {
        self.take(|word| word.parse().ok().filter(|plies| (1..=MOST_PLIES).contains(plies)))
            .ok_or_else(|| self.mistake(format!("expected a number of plies from 1 to {MOST_PLIES}")))
    }

    fn whole(mut self) -> Read<Expression> {
        let condition = self.sequence()?;
        if self.rest.is_empty() { Ok(condition) } else { Err(self.mistake("no ( comes before this )")) }
    }

    fn sequence(&mut self) -> Read<Expression> {
        let mut sequence = self.alternatives()?;
        while self.takes("then") {
            let second = Box::new(self.alternatives()?);
            let within = self.takes("within").then(|| self.plies()).transpose()?;
            sequence = Expression::Then { first: Box::new(sequence), second, within };
        }
        match self.next_word() {
            "" | ")" => Ok(sequence),
            _ if self.sees("within") => Err(self.mistake("`within` follows `then`, as in A then B within 2")),
            _ => {
                Err(self.mistake("expected `then` or the end; to go on after `within`, put brackets round its `then`"))
            }
        }
    }

    fn alternatives(&mut self) -> Read<Expression> {
        let mut parts = vec![self.conjunction()?];
        while self.takes("or") {
            parts.push(self.conjunction()?);
        }
        Ok(joined(parts, Expression::Any))
    }

    fn conjunction(&mut self) -> Read<Expression> {
        let mut parts = vec![self.lasting()?];
        while !["", ")", "or", "then", "within"].iter().any(|end| self.sees(end)) {
            self.takes("and");
            parts.push(self.lasting()?);
        }
        Ok(joined(parts, Expression::All))
    }

    fn lasting(&mut self) -> Read<Expression> {
        let mut condition = self.negation()?;
        while self.takes("for") {
            condition = Expression::For { held: Box::new(condition), plies: self.plies()? };
        }
        Ok(condition)
    }

    fn negation(&mut self) -> Read<Expression> {
        if self.takes("not") {
            Ok(Expression::Not(Box::new(self.deeper(Self::negation)?)))
        } else if self.takes("(") {
            let inside = self.deeper(Self::sequence)?;
            if self.takes(")") { Ok(inside) } else { Err(self.mistake("expected )")) }
        } else {
            self.term()
        }
    }

    fn term(&mut self) -> Read<Expression> {
        let fact = if self.takes("check") {
            Predicate::Check
        } else if self.takes("mate") || self.takes("checkmate") {
            Predicate::Mate
        } else if self.takes("stalemate") {
            Predicate::Stalemate
        } else if self.sees("#") || self.sees("lead") {
            self.compared()?
        } else if self.takes("enemy") {
            self.idea(Color::Black).ok_or_else(|| self.mistake("expected `sacrifice` or a motif"))?
        } else if let Some(fact) = self.idea(Color::White).or_else(|| self.take(castling)) {
            fact
        } else {
            return self.pieces_or_move();
        };
        Ok(Expression::Is(fact))
    }

    fn amount(&mut self) -> Read<Operand> {
        if self.takes("#") {
            self.pieces().map(Operand::Count)
        } else if self.takes("lead") {
            Ok(Operand::Lead(Color::White))
        } else {
            let number = self.take(|word| word.replace('−', "-").parse().ok());
            number
                .map(Operand::Number)
                .ok_or_else(|| self.mistake("expected a whole number, a count such as #q, or lead"))
        }
    }

    fn compared(&mut self) -> Read<Predicate> {
        let left = self.amount()?;
        let comparison = self.take(comparison).ok_or_else(|| self.mistake("expected ==, !=, <, <=, > or >="))?;
        Ok(Predicate::Compares { left, comparison, right: self.amount()? })
    }

    /// A motif, or a sacrifice with its kind and its place if they follow.
    fn idea(&mut self, side: Color) -> Option<Predicate> {
        if !self.takes("sacrifice") {
            return self.take(|word| word.parse().ok()).map(|motif| Predicate::Motif { side, motif });
        }
        let mut offered = Offered { side, kind: None, role: None, must_capture: false, squares: Bitboard::FULL };
        for (word, role) in [("bishop", Role::Bishop), ("knight", Role::Knight)] {
            if offered.role.is_none() && self.takes(word) {
                offered.kind = Some(Kind::Piece);
                offered.role = Some(role);
            }
        }
        offered.kind = offered.kind.or_else(|| self.take(|word| word.parse().ok()));
        if let Some(place) = self.take(designator::place) {
            offered.role = place.role.or(offered.role);
            offered.must_capture = place.must_capture;
            offered.squares = place.squares;
        }
        Some(Predicate::Sacrifice(offered))
    }

    fn pieces(&mut self) -> Read<PieceSet> {
        let path = self.take(|word| designator::path(word).ok().filter(|path| path.steps.is_empty()));
        path.map(|path| path.mover).ok_or_else(|| self.mistake(SOME_PIECES))
    }

    /// For a word that stops making sense after `offset` bytes.
    fn misspelt(&self, word: &str, offset: usize) -> SyntaxError {
        let near = near_words(word);
        match word.as_bytes() {
            _ if !near.is_empty() && !KEYWORDS.contains(&word) => {
                self.mistake(format!("{A_TERM} (did you mean \"{}\"?)", near.join("\" or \"")))
            }
            [file @ b'c'..=b'h', b'x', ..] => {
                self.mistake(format!("a pawn is written P or p, as in P{}1-8{}", char::from(*file), &word[1..]))
            }
            _ if offset == 0 || KEYWORDS.contains(&word) => self.mistake(A_TERM),
            _ => SyntaxError { at: self.at() + offset, advice: MORE_OF_A_WORD.into() },
        }
    }

    /// `Nd5`, `N attacks k`, `Nf3--g5xf7`, `Bxh7+`
    fn pieces_or_move(&mut self) -> Read<Expression> {
        let at = self.at();
        let written = self.next_word();
        let (word, outcome) = match written.split_at_checked(written.len().saturating_sub(1)) {
            Some((word, "+")) => (word, Some(Predicate::Check)),
            Some((word, "#")) => (word, Some(Predicate::Mate)),
            _ => (written, None),
        };
        let path = designator::path(word).map_err(|offset| self.misspelt(word, offset))?;
        self.rest = &self.rest[1..];
        let pieces = path.mover;
        let condition = if !path.steps.is_empty() {
            Expression::Path(path)
        } else if self.takes("attacks") {
            Expression::Is(Predicate::Attacks { attackers: pieces, targets: self.pieces()? })
        } else if self.takes("attackedby") {
            Expression::Is(Predicate::Attacks { attackers: self.pieces()?, targets: pieces })
        } else if (PieceSet { squares: Bitboard::FULL, ..pieces }) == PieceSet::ANYTHING {
            let advice =
                format!("a square alone always holds; write P{word} for a pawn there, or P--{word} for its move");
            return Err(SyntaxError { at, advice });
        } else {
            Expression::Is(Predicate::Stands(pieces))
        };
        Ok(joined([condition].into_iter().chain(outcome.map(Expression::Is)).collect(), Expression::All))
    }
}
