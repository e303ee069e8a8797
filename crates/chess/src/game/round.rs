//! A game's round in its event.

use std::{fmt, str::FromStr};

/// "5", or with a board or a game of that round, "5.2". A part that is not known is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Round {
    pub number: u16,
    pub board: u16,
}

impl Round {
    /// From the first numbers of a Round tag, which may read "5.2.1", "05", "R5" or "Round 5".
    pub fn from_tag(text: &str) -> Round {
        let text = text.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
        let mut numbers = text.split(['.', '-', '/', ' ']).map(|part| part.parse().unwrap_or(0));
        Round { number: numbers.next().unwrap_or(0), board: numbers.next().unwrap_or(0) }
    }

    /// A round with no board takes in all its boards.
    pub fn includes(self, other: Round) -> bool {
        self.number == other.number && (self.board == 0 || self.board == other.board)
    }
}

impl FromStr for Round {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Round, Self::Err> {
        let positive = |text: &str| text.parse().ok().filter(|&number: &u16| number > 0);
        let (number, board) = match text.split_once('.') {
            Some((number, board)) => (positive(number), positive(board)),
            None => (positive(text), Some(0)),
        };
        let (number, board) = number.zip(board).ok_or("write a number from 1 up, as in 10, or with its board, 10.2")?;
        Ok(Round { number, board })
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.board {
            0 => write!(f, "{}", self.number),
            board => write!(f, "{}.{board}", self.number),
        }
    }
}
