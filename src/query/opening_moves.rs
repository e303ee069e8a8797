//! An opening that is given by its moves.

use std::{fmt, str::FromStr};

use shakmaty::{Chess, Color, Move, Position, san::SanPlus, uci::UciMove};

/// Far beyond any opening's theory.
const MOST_PLIES: usize = 100;

/// Legal moves from the usual start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OpeningMoves(Vec<Move>);

/// In SAN or UCI, as people type it: "Nf3", "nf3", "0-0", "e4!".
fn read_move(text: &str, position: &Chess) -> Option<Move> {
    let text = text.trim_end_matches(['!', '?']);
    let as_san = |text: &str| text.parse::<SanPlus>().ok()?.san.to_move(position).ok();
    let (first, rest) = text.split_at_checked(1)?;
    as_san(text)
        .or_else(|| as_san(&(first.to_uppercase() + rest)))
        .or_else(|| as_san(&text.to_lowercase()))
        .or_else(|| as_san(&text.replace(['0', 'o'], "O")))
        .or_else(|| text.parse::<UciMove>().ok()?.to_move(position).ok())
}

impl OpeningMoves {
    pub(crate) fn position(&self) -> Chess {
        let mut position = Chess::default();
        self.0.iter().for_each(|&played| position.play_unchecked(played));
        position
    }

    pub(crate) fn plies(&self) -> usize {
        self.0.len()
    }

    /// The side that chose the last move.
    pub(crate) fn side(&self) -> Color {
        Color::from_white(self.0.len() % 2 == 1)
    }

    /// Plays a move, which may follow its number, as in "2.Nf3". Gives whether it could be played.
    pub(crate) fn push(&mut self, text: &str) -> bool {
        let played = read_move(text.rsplit('.').next().unwrap_or_default(), &self.position());
        let played = played.filter(|_| self.0.len() < MOST_PLIES);
        self.0.extend(played);
        played.is_some()
    }
}

impl FromStr for OpeningMoves {
    type Err = String;

    fn from_str(text: &str) -> Result<OpeningMoves, String> {
        let mut moves = OpeningMoves::default();
        let is_number = |word: &&str| word.chars().all(|c| c.is_ascii_digit() || c == '.');
        for word in text.split([' ', ',', '\t', '\n']).filter(|word| !is_number(word)) {
            if !moves.push(word) {
                return Err(format!("{word} cannot be played there; give up to {MOST_PLIES} plies from the start"));
            }
        }
        if moves.0.is_empty() { Err("write moves from the start, as in \"1. e4 c5\"".into()) } else { Ok(moves) }
    }
}

impl fmt::Display for OpeningMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut position = Chess::default();
        let mut written = |(ply, &played): (usize, &Move)| {
            let san = SanPlus::from_move_and_play_unchecked(&mut position, played);
            if ply % 2 == 0 { format!("{}.{san}", ply / 2 + 1) } else { san.to_string() }
        };
        f.write_str(&self.0.iter().enumerate().map(&mut written).collect::<Vec<_>>().join(" "))
    }
}
