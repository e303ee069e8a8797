//! The opening, by the last named position that a game reaches. The table is Lichess's (CC0).

use std::{fmt, str::FromStr};

use super::Replay;

include!(concat!(env!("OUT_DIR"), "/openings.rs"));

/// The longest line in the table has 36 plies; a transposition may take a few more.
const DEEPEST_PLY: usize = 40;

/// A code of the Encyclopaedia of Chess Openings: 0 for A00 up to 499 for E99.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Eco(pub u16);

impl fmt::Display for Eco {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:02}", char::from(b'A' + (self.0 / 100) as u8), self.0 % 100)
    }
}

impl FromStr for Eco {
    type Err = ();

    fn from_str(text: &str) -> Result<Eco, ()> {
        match text.to_ascii_uppercase().as_bytes() {
            &[letter @ b'A'..=b'E', tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                Ok(Eco(u16::from(letter - b'A') * 100 + u16::from(tens - b'0') * 10 + u16::from(ones - b'0')))
            }
            _ => Err(()),
        }
    }
}

/// A row of the opening table, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opening(u16);

impl Opening {
    pub const COUNT: usize = ROWS.len();

    pub fn of(replay: &Replay) -> Option<Opening> {
        (0..=replay.plies().min(DEEPEST_PLY)).rev().find_map(|ply| {
            let hash = replay.hash(ply);
            // Most positions are in no opening, and a small table of bits says so.
            let bit = (hash >> 32) as usize % (64 * SEEN.len());
            (SEEN[bit / 64] >> (bit % 64) & 1 == 1).then_some(())?;
            let run = (hash as usize % SLOTS.len()..).map(|slot| SLOTS[slot % SLOTS.len()]);
            run.take_while(|&slot| slot != 0).find(|slot| slot >> 16 == hash >> 16).map(|slot| Opening(slot as u16))
        })
    }

    pub fn all() -> impl Iterator<Item = Opening> {
        (1..=ROWS.len() as u16).map(Opening)
    }

    pub fn from_row(row: u64) -> Option<Opening> {
        (1..=ROWS.len() as u64).contains(&row).then_some(Opening(row as u16))
    }

    pub fn row(self) -> usize {
        self.0.into()
    }

    pub fn eco(self) -> Eco {
        Eco(ROWS[self.row() - 1].0)
    }

    pub fn name(self) -> &'static str {
        let (_, start, end) = ROWS[self.row() - 1];
        &NAMES[start as usize..end as usize]
    }

    /// "Sicilian Defense"
    pub fn family(self) -> &'static str {
        self.name().split([':', ',']).next().unwrap_or_default()
    }

    /// "Sicilian Defense: Najdorf Variation"
    pub fn variation(self) -> &'static str {
        self.name().split(',').next().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::features;

    #[test]
    fn transpositions_get_one_name() {
        for moves in ["1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. h4 *", "1. c4 e6 2. Nc3 Bb4 3. d4 Nf6 *"] {
            let opening = features(moves).opening.unwrap();
            assert_eq!((opening.eco().to_string().as_str(), opening.name()), ("E20", "Nimzo-Indian Defense"));
        }
    }
}
