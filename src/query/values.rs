//! The values that filters take.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use shakmaty::{Color, Role, Square};

use super::{Days, Whose};
use crate::{
    derived::SacrificeMark,
    features::{Eco, Material, role_name, sacrifice::Kind},
    game::GameResult,
};

pub(super) fn amount(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0).ok_or("write a number from 0 up")
}

/// A bound on a measure.
pub(super) struct Decimal(pub f64);

impl FromStr for Decimal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Decimal, Self::Err> {
        amount(text).map(Decimal)
    }
}

/// A bound on a measure that is counted.
pub(super) struct Integer(pub u32);

impl FromStr for Integer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Integer, Self::Err> {
        text.parse().map(Integer).map_err(|_| "write a whole number from 0 up")
    }
}

/// "1950-1970", with nothing for an end that is open.
fn write_range<T: PartialEq + fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    range: &RangeInclusive<T>,
    all: RangeInclusive<T>,
) -> fmt::Result {
    let end = |own: &T, open: &T| if own == open { String::new() } else { own.to_string() };
    write!(f, "{}-{}", end(range.start(), all.start()), end(range.end(), all.end()))
}

fn ordered<T: PartialOrd>(range: RangeInclusive<T>) -> Result<RangeInclusive<T>, &'static str> {
    if range.is_empty() { Err("the range is empty; put the lower end first") } else { Ok(range) }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Years(pub RangeInclusive<u32>);

impl Years {
    const ALL: RangeInclusive<u32> = 1..=9999;

    /// `None` unless the days are whole years.
    pub(crate) fn of(days: Days) -> Option<Years> {
        let year = |day: Option<time::Date>, open: &u32| day.map_or(*open, |day| day.year() as u32);
        days.is_whole_years().then(|| Years(year(days.first, Years::ALL.start())..=year(days.last, Years::ALL.end())))
    }

    pub(crate) fn days(&self) -> Days {
        let of = |year: &u32| Days::years(*year, *year).filter(|_| year != Years::ALL.end());
        Days { first: of(self.0.start()).and_then(|it| it.first), last: of(self.0.end()).and_then(|it| it.last) }
    }
}

impl fmt::Display for Years {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.start() == self.0.end() { self.0.start().fmt(f) } else { write_range(f, &self.0, Years::ALL) }
    }
}

impl FromStr for Years {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Years, Self::Err> {
        let span = |text: &str| match text.strip_suffix("0s") {
            _ if text.is_empty() => Some((1, 9999)),
            Some(decade) => decade
                .parse()
                .ok()
                .filter(|decade| (100..1000).contains(decade))
                .map(|decade: u32| (decade * 10, decade * 10 + 9)),
            None => text.parse().ok().filter(|year| (1000..10_000).contains(year)).map(|year| (year, year)),
        };
        let (first, last) = text.split_once(['-', '–']).or(text.split_once("..")).unwrap_or((text, text));
        let ends = span(first).zip(span(last)).filter(|_| first.len() + last.len() > 0);
        let (first, last) = ends.ok_or("write years in full, as in 1960, 1950-1970, 1990-, -1900 or 1990s")?;
        ordered(first.0..=last.1).map(Years)
    }
}

/// Of one player. A player with no rating is in no range.
#[derive(Clone, Debug, PartialEq)]
pub struct Ratings(pub RangeInclusive<u16>);

impl FromStr for Ratings {
    type Err = &'static str;

    /// One number is the least, since nobody looks for a rating to the point.
    fn from_str(text: &str) -> Result<Ratings, Self::Err> {
        let text = text.trim().trim_end_matches('+');
        let (least, most) = text.split_once(['-', '–']).or(text.split_once("..")).unwrap_or((text, ""));
        let end = |text: &str, open: u16| if text.is_empty() { Some(open) } else { text.parse().ok() };
        let ends = end(least, 0).zip(end(most, u16::MAX)).filter(|_| least.len() + most.len() > 0);
        let (least, most) = ends.ok_or("write ratings as in 2300-, 1800-2000 or -1500")?;
        ordered(least..=most).map(Ratings)
    }
}

impl fmt::Display for Ratings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == (0..=u16::MAX) { f.write_str("0-") } else { write_range(f, &self.0, 0..=u16::MAX) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct EcoRange(pub RangeInclusive<Eco>);

impl fmt::Display for EcoRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = (self.0.start(), self.0.end());
        if first == last { write!(f, "{first}") } else { write!(f, "{first}-{last}") }
    }
}

impl FromStr for EcoRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<EcoRange, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        // B90-99
        let letter = first.get(..1).filter(|_| last.starts_with(|c: char| c.is_ascii_digit())).unwrap_or("");
        let ends = format!("{first:0<3}").parse().ok().zip(format!("{:9<3}", [letter, last].concat()).parse().ok());
        let (first, last) = ends.ok_or("write codes from A00 to E99, as in B90, B90-B99 or B")?;
        ordered(first..=last).map(EcoRange)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ResultWanted {
    Is(GameResult),
    Decisive,
    Win,
    Loss,
}

impl ResultWanted {
    pub(crate) fn won_by(whose: Whose) -> ResultWanted {
        match whose {
            Whose::White => Self::Is(GameResult::WhiteWins),
            Whose::Black => Self::Is(GameResult::BlackWins),
            Whose::Player => Self::Win,
            Whose::Opponent => Self::Loss,
            Whose::Winner | Whose::Loser | Whose::Either => Self::Decisive,
        }
    }

    pub(crate) fn has_winner(self) -> bool {
        !matches!(self, Self::Is(GameResult::Draw | GameResult::Unknown))
    }
}

impl fmt::Display for ResultWanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Is(GameResult::Draw) => "draw",
            Self::Is(result) => result.text(),
            Self::Decisive => "decisive",
            Self::Win => "win",
            Self::Loss => "loss",
        })
    }
}

impl FromStr for ResultWanted {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<ResultWanted, Self::Err> {
        Ok(match text.to_ascii_lowercase().as_str() {
            "white" => Self::Is(GameResult::WhiteWins),
            "black" => Self::Is(GameResult::BlackWins),
            "draw" | "drawn" => Self::Is(GameResult::Draw),
            "decisive" => Self::Decisive,
            "win" | "won" => Self::Win,
            "loss" | "lost" => Self::Loss,
            _ => Self::Is(
                GameResult::from_text(text)
                    .ok_or("write 1-0, 0-1, 1/2-1/2, *, white, black, draw, decisive, win or loss")?,
            ),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SacrificeWanted {
    Kind(Kind),
    Minor(Role),
    /// With no role, it is any piece on the square.
    Move {
        role: Option<Role>,
        captures: bool,
        square: Square,
    },
}

impl SacrificeWanted {
    pub(crate) fn may_be_pawn(self) -> bool {
        matches!(self, Self::Kind(Kind::Pawn) | Self::Move { role: None | Some(Role::Pawn), .. })
    }

    pub(crate) fn words(self) -> String {
        match self {
            Self::Move { role: None, square, .. } => format!("sacrifice on {square}"),
            Self::Move { .. } => format!("sacrifice {self}"),
            _ => format!("{self} sacrifice"),
        }
    }

    pub(crate) fn is(self, mark: SacrificeMark) -> bool {
        match self {
            Self::Kind(kind) => mark.kind == kind,
            Self::Minor(role) => mark.kind == Kind::Piece && mark.role == role,
            Self::Move { role, captures, square } => {
                // A square in the far half is where White would play it, so Black's is its mirror image.
                let mover = Color::from_white(u8::from(square.rank()) >= 4);
                let is_there = mark.square == square || (mark.side != mover && mark.square == square.flip_vertical());
                role.is_none_or(|role| mark.role == role) && is_there && (mark.captures || !captures)
            }
        }
    }
}

impl fmt::Display for SacrificeWanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Kind(kind) => f.write_str(kind.name()),
            Self::Minor(role) => f.write_str(role_name(role)),
            Self::Move { role, captures, square } => {
                let letter: String = role.map(Role::upper_char).into_iter().collect();
                write!(f, "{letter}{}{square}", if captures { "x" } else { "" })
            }
        }
    }
}

impl FromStr for SacrificeWanted {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<SacrificeWanted, Self::Err> {
        let minor = [Role::Bishop, Role::Knight].into_iter().find(|&role| text.eq_ignore_ascii_case(role_name(role)));
        let as_move = || {
            let text = text.trim_start_matches('.').trim_end_matches(['+', '#', '!', '?']);
            let (head, square) = text.split_at_checked(text.len().checked_sub(2)?)?;
            let (piece, captures) = head.strip_suffix('x').map_or((head, false), |piece| (piece, true));
            let role = match piece.as_bytes() {
                [] => None,
                &[letter] => Some(Role::from_char(letter.into()).filter(|&role| role != Role::King)?),
                _ => return None,
            };
            Some(Self::Move { role, captures, square: square.parse().ok()? })
        };
        let named = Kind::from_str(text).ok().map(Self::Kind).or(minor.map(Self::Minor));
        named
            .or_else(as_move)
            .ok_or("write queen, rook, exchange, piece, bishop, knight, pawn, a move such as Bxh7, or a square")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MaterialWanted {
    /// These pieces, with any pawns.
    Pieces(Material),
    Exactly(Material),
    /// What is left when the pieces that both sides have are taken away.
    Imbalance(Material),
}

impl MaterialWanted {
    pub(crate) fn is(self, material: Material) -> bool {
        let (wanted, found) = match self {
            Self::Pieces(wanted) => (wanted, material.without_pawns()),
            Self::Exactly(wanted) => (wanted, material),
            Self::Imbalance(wanted) => (wanted, material.imbalance()),
        };
        wanted.either_way() == found.either_way()
    }
}

impl fmt::Display for MaterialWanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(material) => f.write_str(&material.signature()),
            Self::Pieces(material) => write!(f, "{}*", material.signature()),
            Self::Imbalance(material) => f.write_str(&material.signature().replace('K', "")),
        }
    }
}

impl FromStr for MaterialWanted {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<MaterialWanted, Self::Err> {
        const HOW: &str = "write each side's pieces around a v, as in KRBvKR, KRPvKR or QvRR";
        let text = text.to_ascii_uppercase().replace("VS", "V").replace([' ', '+'], "");
        let (text, any_pawns) = text.strip_suffix('*').map_or((text.as_str(), false), |rest| (rest, true));
        let (white, black) = text.split_once('V').ok_or(HOW)?;
        let has_kings = white.starts_with('K') && black.starts_with('K');
        let mut material = Material::default();
        for (side, pieces) in [(Color::White, white), (Color::Black, black)] {
            for letter in pieces.chars().skip(has_kings.into()) {
                let role =
                    Role::from_char(letter).filter(|&role| role != Role::King && pieces.len() <= 16).ok_or(HOW)?;
                material.0 += Material::unit(side, role);
            }
        }
        let has_pawns = material != material.without_pawns();
        match (has_kings, any_pawns) {
            (true, false) => Ok(Self::Exactly(material)),
            _ if has_pawns => Err("pawns can be counted only in a whole ending, such as KRPvKR"),
            (true, true) => Ok(Self::Pieces(material)),
            _ if material.0 == 0 => Err(HOW),
            _ if material.imbalance() == material => Ok(Self::Imbalance(material)),
            _ => Ok(Self::Pieces(material)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_inclusive_and_never_empty() {
        for (text, years) in [
            ("1960", 1960..=1960),
            ("1950-1970", 1950..=1970),
            ("1990s", 1990..=1999),
            ("1990-", 1990..=9999),
            ("-1900", 1..=1900),
        ] {
            assert_eq!(text.parse(), Ok(Years(years)));
        }
        for (text, codes) in
            [("b90", 190..=190), ("B90-B99", 190..=199), ("B90-99", 190..=199), ("C", 200..=299), ("E6", 460..=469)]
        {
            assert_eq!(text.parse(), Ok(EcoRange(Eco(*codes.start())..=Eco(*codes.end()))));
        }
        assert!(["1970-1950", "-", "60", "", "x"].iter().all(|text| text.parse::<Years>().is_err()));
        assert!(["B99-B90", "F00", "", "é-1"].iter().all(|text| text.parse::<EcoRange>().is_err()));
    }

    #[test]
    fn material_is_an_ending_or_an_imbalance() {
        let material = |text: &str| match text.parse() {
            Ok(MaterialWanted::Exactly(material)) => material,
            other => panic!("{other:?}"),
        };
        for (wanted, found, matches) in [
            ("KRBvKR", "KRvKRB", true),
            ("KRBvKR", "KRBPvKR", false),
            ("KRBvKR*", "KRBPvKR", true),
            ("RBvR", "KRBPvKR", true),
            ("QvRR", "KRRNPPvKQNP", true),
            ("QvRR", "KRRNvKQB", false),
        ] {
            assert_eq!(wanted.parse::<MaterialWanted>().unwrap().is(material(found)), matches, "{wanted} {found}");
        }
    }
}
