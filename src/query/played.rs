//! One move that a game must have, at a move number or within some.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use shakmaty::{Board, Color, Role, Square, san::San};

use crate::game::Cursor;

/// A move as `--played` takes it: "6.Bg5", "6...e5" or "1-10.h4".
#[derive(Clone, Debug, PartialEq)]
pub struct WantedMove {
    pub(crate) numbers: RangeInclusive<u16>,
    /// `None` for either, which only a range of numbers allows.
    pub(crate) side: Option<Color>,
    pub(crate) role: Role,
    pub(crate) to: Square,
}

/// The piece and the square of "Bg5", "bg5", "exd5" or "Nbd7".
pub(super) fn piece_and_square(text: &str) -> Option<(Role, Square)> {
    let text = text.trim_end_matches(['+', '#', '!', '?']);
    let (first, rest) = text.split_at_checked(1)?;
    let as_piece = (rest.len() > 1).then(|| first.to_uppercase() + rest).filter(|_| "KQRBNkqrbn".contains(first));
    match as_piece.unwrap_or(text.into()).parse().ok()? {
        San::Normal { role: Role::Pawn, file, rank, capture, .. } if rank.is_some() || file.is_some() != capture => {
            None
        }
        San::Normal { role, to, .. } => Some((role, to)),
        _ => None,
    }
}

impl WantedMove {
    /// Only a game from the usual start can have it.
    pub(crate) fn is_in(&self, line: &[u8]) -> bool {
        let mut cursor = Cursor::new(line);
        if cursor.position.board() != Board::default() {
            return false;
        }
        let turns = (1..=*self.numbers.end()).flat_map(|number| [(number, Color::White), (number, Color::Black)]);
        turns.map_while(|turn| Some((turn, cursor.advance()?))).any(|((number, side), played)| {
            let is_its_turn = self.numbers.contains(&number) && self.side.is_none_or(|own| own == side);
            is_its_turn && played.role == self.role && played.to == self.to
        })
    }
}

impl FromStr for WantedMove {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<WantedMove, Self::Err> {
        let read = || {
            let (numbers, rest) = text.split_once('.')?;
            let (first, last) = numbers.split_once('-').unwrap_or((numbers, numbers));
            let numbers =
                Some(first.parse().ok()?..=last.parse().ok()?).filter(|it| *it.start() > 0 && !it.is_empty())?;
            let side =
                if rest.starts_with("..") { Some(Color::Black) } else { (first == last).then_some(Color::White) };
            let (role, to) = piece_and_square(rest.trim_start_matches(['.', ' ']))?;
            Some(WantedMove { numbers, side, role, to })
        };
        read().ok_or("write a move with its number, as in 6.Bg5 or 6...e5, or within some, as in 1-10.h4")
    }
}

impl fmt::Display for WantedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = (self.numbers.start(), self.numbers.end());
        let numbers = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let dots = if self.side == Some(Color::Black) { "..." } else { "." };
        let letter = if self.role == Role::Pawn { String::new() } else { self.role.upper_char().into() };
        write!(f, "{numbers}{dots}{letter}{}", self.to)
    }
}
