//! Game ids. Users keep them, so how they are made and spelled never changes.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Game, Link, Occasion};

/// Crockford's base 32, which leaves out the letters that look like digits.
const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const DIGIT_BITS: usize = 5;
const ID_DIGITS: usize = 10;
const SUFFIX_DIGITS: usize = 6;

/// A hash of a starting position and the moves from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MovesId(pub u64);

impl MovesId {
    pub fn from_hash(hash: u64) -> MovesId {
        MovesId(hash >> (64 - DIGIT_BITS * ID_DIGITS))
    }
}

/// Tells apart games with the same moves: a hash of who played them, where and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Suffix(pub u32);

impl Suffix {
    fn from_hash(hash: u64) -> Suffix {
        Suffix((hash >> (64 - DIGIT_BITS * SUFFIX_DIGITS)) as u32)
    }

    /// The usual suffix.
    fn of_occasion(Occasion { white, black, date, event, round_or_time, result }: &Occasion) -> Suffix {
        Suffix::from_hash(xxh3_64(format!("{white}\n{black}\n{date}\n{event}\n{round_or_time}\n{result}").as_bytes()))
    }

    /// For games that differ in nothing that an `Occasion` has. The order of the tags does not matter.
    fn of_all_tags(copy: &Game) -> Suffix {
        let hash = |(name, value): (&str, &str)| xxh3_64_with_seed(value.as_bytes(), xxh3_64(name.as_bytes()));
        Suffix::from_hash(copy.tags.iter().map(hash).fold(0, u64::wrapping_add))
    }

    /// The one to print.
    pub fn of(game: &Game) -> Suffix {
        let history = &game.extras().history;
        if history.has_namesake {
            Suffix::of_all_tags(history.copies.first().unwrap_or(game))
        } else {
            Suffix::of_occasion(&Occasion::all_of(game)[0])
        }
    }

    /// All that mean a game, sorted. A suffix goes on meaning it after another copy has joined or corrected it.
    pub fn all_of(game: &Game) -> Vec<Suffix> {
        let history = &game.extras().history;
        let mut suffixes: Vec<Suffix> = Occasion::all_of(game).iter().map(Suffix::of_occasion).collect();
        suffixes.push(Suffix::of_all_tags(game));
        suffixes.extend(&history.former_suffixes);
        suffixes.extend(history.copies.iter().flat_map(Suffix::all_of));
        suffixes.sort_unstable();
        suffixes.dedup();
        suffixes
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameId {
    pub moves: MovesId,
    pub suffix: Option<Suffix>,
}

impl From<MovesId> for GameId {
    fn from(moves: MovesId) -> GameId {
        GameId { moves, suffix: None }
    }
}

fn spell(value: u64, digits: usize) -> String {
    let digit = |place: usize| DIGITS[(value >> (DIGIT_BITS * place)) as usize % DIGITS.len()];
    (0..digits).rev().map(|place| char::from(digit(place))).collect()
}

fn read(text: &str, digits: usize) -> Option<u64> {
    let digit = |byte: u8| DIGITS.iter().position(|&digit| digit == byte.to_ascii_lowercase());
    let value = text.bytes().try_fold(0, |value, byte| Some(value << DIGIT_BITS | digit(byte)? as u64));
    value.filter(|_| text.len() == digits)
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&spell(self.moves.0, ID_DIGITS))?;
        match self.suffix {
            Some(suffix) => write!(f, "-{}", spell(suffix.0.into(), SUFFIX_DIGITS)),
            None => Ok(()),
        }
    }
}

impl FromStr for GameId {
    type Err = String;

    fn from_str(text: &str) -> Result<GameId, String> {
        let parse = || {
            let (moves, suffix) = match text.split_once('-') {
                Some((moves, suffix)) => (moves, Some(Suffix(read(suffix, SUFFIX_DIGITS)? as u32))),
                None => (text, None),
            };
            Some(GameId { moves: MovesId(read(moves, ID_DIGITS)?), suffix })
        };
        parse().ok_or_else(|| match Link::in_text(text) {
            Some(link) => link.to_string(),
            None => {
                format!("\"{text}\" is not a game id, which has ten letters and digits; a search gives each game's id")
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_survive_spelling() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let suffix = rng.bool().then(|| Suffix(rng.u32(..1 << 30)));
            let id = GameId { moves: MovesId::from_hash(rng.u64(..)), suffix };
            assert_eq!(id.to_string().parse(), Ok(id));
            assert_eq!(id.to_string().to_uppercase().parse(), Ok(id));
        }
    }

    #[test]
    fn other_words_are_not_ids() {
        for text in ["", "game.pgn", "0123456789a", "0123456789-", "0123456789-abcde", "ééééé"] {
            assert!(text.parse::<GameId>().is_err(), "{text}");
        }
    }
}
