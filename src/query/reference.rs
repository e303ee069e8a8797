//! The values of the flags that say how a reference is used.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use shakmaty::Color;

use super::values::amount;
use crate::{game::Game, likeness::Aspect};

/// A reference game that has been read.
#[derive(Clone, Debug)]
pub struct Reference {
    pub game: Game,
    /// Its place in its file, from 1, where games were chosen by number.
    pub number: Option<u32>,
}

/// Some games of a file, counted from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum GameChoice {
    All,
    Numbers(Vec<RangeInclusive<u32>>),
}

impl GameChoice {
    pub(crate) fn includes(&self, number: u32) -> bool {
        match self {
            GameChoice::All => true,
            GameChoice::Numbers(ranges) => ranges.iter().any(|range| range.contains(&number)),
        }
    }

    /// The highest number that is named.
    pub(crate) fn last(&self) -> Option<u32> {
        match self {
            GameChoice::All => None,
            GameChoice::Numbers(ranges) => ranges.iter().map(|range| *range.end()).max(),
        }
    }
}

impl FromStr for GameChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<GameChoice, Self::Err> {
        if text.eq_ignore_ascii_case("all") {
            return Ok(GameChoice::All);
        }
        let number = |text: &str| text.trim().parse().ok().filter(|&number: &u32| number > 0);
        let range = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            Some(number(first)?..=number(last)?).filter(|range| !range.is_empty())
        };
        let ranges = text.split(',').map(range).collect::<Option<_>>();
        ranges.map(GameChoice::Numbers).ok_or("a file's games count from 1; write 2, 2,5, 1-10 or all")
    }
}

/// The position after a side's move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveNumber {
    pub number: u32,
    pub side: Color,
}

impl FromStr for MoveNumber {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<MoveNumber, Self::Err> {
        let black = text.strip_suffix("...").or(text.strip_suffix('b'));
        let number = black
            .unwrap_or(text.trim_end_matches(['.', 'w']))
            .parse()
            .map_err(|_| "write a move number, as in 17, or 17b for Black's")?;
        Ok(MoveNumber { number, side: Color::from_white(black.is_none()) })
    }
}

/// One position of a reference, or a passage with both its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MoveChoice {
    Position(MoveNumber),
    Passage { first: MoveNumber, last: MoveNumber },
}

impl fmt::Display for MoveChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MoveChoice::Position(at) => write!(f, "{}{}", at.number, at.side.fold_wb("", "b")),
            MoveChoice::Passage { first, last } => {
                write!(
                    f,
                    "{}{}-{}{}",
                    first.number,
                    first.side.fold_wb("", "b"),
                    last.number,
                    last.side.fold_wb("w", "")
                )
            }
        }
    }
}

impl FromStr for MoveChoice {
    type Err = &'static str;

    /// A passage that ends at a bare number takes in Black's move too.
    fn from_str(text: &str) -> Result<MoveChoice, Self::Err> {
        let Some((first, last)) = text.split_once(['-', '–']) else { return text.parse().map(MoveChoice::Position) };
        let end = |text: &str| {
            text.trim().parse::<MoveNumber>().map_err(|_| "write a passage as 30-34, or 30b-34 from Black's move")
        };
        let first = end(first)?;
        let last = MoveNumber { side: Color::from_white(last.trim().ends_with('w')), ..end(last)? };
        let is_in_order = (first.number, first.side.is_black()) <= (last.number, last.side.is_black());
        if is_in_order { Ok(MoveChoice::Passage { first, last }) } else { Err("a passage cannot end before it begins") }
    }
}

/// In the order of `Aspect::ALL`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AspectWeights(pub [f32; 4]);

impl FromStr for AspectWeights {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<AspectWeights, Self::Err> {
        const HOW: &str =
            "write opening, structure, tactics or endgame with a weight each, as in tactics=3,structure=1";
        let mut weights = [0.0; 4];
        for part in text.split(',') {
            let (aspect, weight) = part.split_once(['=', ':']).ok_or(HOW)?;
            weights[Aspect::from_str(aspect.trim()).map_err(|_| HOW)? as usize] = amount(weight.trim())?;
        }
        let greatest = weights.into_iter().fold(0.0, f64::max);
        if greatest > 0.0 {
            Ok(AspectWeights(weights.map(|weight| (weight / greatest) as f32)))
        } else {
            Err("at least one weight must be above 0")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passage_has_both_its_ends() {
        let at = |number, side| MoveNumber { number, side };
        let passage = |first, last| Ok(MoveChoice::Passage { first, last });
        assert_eq!("30b".parse(), Ok(MoveChoice::Position(at(30, Color::Black))));
        assert_eq!("30-34".parse(), passage(at(30, Color::White), at(34, Color::Black)));
        assert_eq!("30... – 34w".parse(), passage(at(30, Color::Black), at(34, Color::White)));
        assert!(
            ["34-30", "30b-30w", "30-", "-3", "a-b", "1-2-3"].iter().all(|text| text.parse::<MoveChoice>().is_err())
        );
    }

    #[test]
    fn games_are_chosen_by_number_range_or_all() {
        assert_eq!("2, 5-7".parse(), Ok(GameChoice::Numbers(vec![2..=2, 5..=7])));
        assert_eq!("ALL".parse(), Ok(GameChoice::All));
        assert!(["0", "", "2,", "7-5", "-1", "two"].iter().all(|text| text.parse::<GameChoice>().is_err()));
    }
}
