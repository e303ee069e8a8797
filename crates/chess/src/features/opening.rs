//! The opening, by the last named position that a game reaches. The names are Lichess's (CC0).
//!
//! Its table misses many transpositions, so positions also have the code that published games bear.
//! Databases often file a game by its first moves, so that code is shown only if it is the finer one.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::{
    Replay, Step,
    opening_layout::{CODE_BITS, Definition, FILTER_WORDS, Key, OpeningRow, ROW_BITS, SLOT_COUNT},
};

include!(concat!(env!("OUT_DIR"), "/openings.rs"));

/// The longest line in the table has 36 plies; a transposition may take a few more.
const DEEPEST_PLY: usize = 40;
/// A code that takes fewer plies to define is a catch-all.
const SHORTEST_DEFINITION: u8 = 4;

/// A code of the Encyclopaedia of Chess Openings: 0 for A00 up to 499 for E99.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Eco(pub u16);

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// In the table of names, counted from 1.
    row: u16,
    filed: Eco,
}

/// A position that is in the table.
struct KnownPosition {
    /// `None` if it has only a code.
    named: Option<Opening>,
    code: Eco,
}

#[inline]
fn look_up(hash: u64) -> Option<KnownPosition> {
    let key = Key::of(hash);
    // Most positions are in no opening, and the filter is small enough to say so from the cache.
    if FILTER[key.filter_bit() / 64] >> (key.filter_bit() % 64) & 1 == 0 {
        return None;
    }
    let mut filled = key.places().map(|place| SLOTS[place]).take_while(|&slot| slot != 0);
    let slot = filled.find(|&slot| Key::of(slot) == key)?;
    let code = (slot >> ROW_BITS) % (1 << CODE_BITS);
    Some(KnownPosition { named: Opening::from_row(slot % (1 << ROW_BITS)), code: Eco(code as u16) })
}

impl Opening {
    pub const COUNT: usize = ROWS.len();

    /// Those that can decide a game's opening.
    pub fn plies(replay: &Replay) -> RangeInclusive<usize> {
        0..=replay.plies().min(DEEPEST_PLY)
    }

    pub fn of(replay: &Replay) -> Option<Opening> {
        let mut last_code = None;
        for ply in (0..Opening::plies(replay).end() + 1).rev() {
            if let Some(known) = look_up(replay.hash(ply)) {
                let filed = *last_code.get_or_insert(known.code);
                if let Some(named) = known.named {
                    return Some(named.refined(filed, replay.span(1..ply + 1)));
                }
            }
        }
        None
    }

    /// A code is finer if it takes more moves to define, or if it is another opening's and needs a move
    /// that came after the named position.
    fn refined(self, filed: Eco, until_named: &[Step]) -> Opening {
        let named = Opening { filed, ..self };
        let definition = DEFINITIONS[usize::from(filed.0)];
        let Some(head) = Opening::from_row(definition.row.into()).filter(|_| filed != self.eco()) else { return named };
        let mut unvisited = definition.targets;
        for step in until_named {
            unvisited[step.side as usize] &= !(1 << u8::from(step.to));
        }
        let takes_more_moves = definition.plies > DEFINITIONS[usize::from(self.eco().0)].plies;
        let goes_on_into_another =
            definition.plies >= SHORTEST_DEFINITION && unvisited != [0; 2] && head.family() != self.family();
        if takes_more_moves || goes_on_into_another { head } else { named }
    }

    /// The code that the table of names gives a position.
    pub fn listed_code(hash: u64) -> Option<Eco> {
        look_up(hash)?.named.map(Opening::eco)
    }

    pub fn all() -> impl Iterator<Item = Opening> {
        (1..=ROWS.len() as u64).filter_map(Opening::from_row)
    }

    /// With the code that the table of names gives it.
    pub fn from_row(row: u64) -> Option<Opening> {
        ROWS.get((row as usize).wrapping_sub(1)).map(|found| Opening { row: row as u16, filed: Eco(found.code) })
    }

    pub fn row(self) -> usize {
        self.row.into()
    }

    pub fn eco(self) -> Eco {
        Eco(ROWS[self.row() - 1].code)
    }

    /// The code under which databases would most likely file the game.
    pub fn filed(self) -> Eco {
        self.filed
    }

    pub fn name(self) -> &'static str {
        let row = &ROWS[self.row() - 1];
        &NAMES[row.name_start as usize..row.name_end as usize]
    }

    /// The length of the line that the table gives for it.
    pub fn line_plies(self) -> u8 {
        ROWS[self.row() - 1].plies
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

    #[test]
    fn a_transposition_that_the_table_misses_gets_a_code_and_a_name_that_agree() {
        for (moves, eco, family) in [
            (
                "1. Nf3 Nf6 2. c4 g6 3. Nc3 Bg7 4. d4 O-O 5. Bf4 d5 6. Qb3 dxc4 7. Qxc4 c6 8. e4 *",
                "D",
                "Grünfeld Defense",
            ),
            ("1. d4 Nf6 2. Nf3 e6 3. c4 d5 4. g3 Bb4+ 5. Bd2 Be7 *", "E0", "Catalan Opening"),
            ("1. d4 d5 2. Nf3 Nf6 3. c4 e6 4. Qc2 *", "D30", "Queen's Gambit Declined"),
            ("1. d4 e6 2. Nf3 f5 3. c4 Nf6 4. Bg5 Be7 5. Nc3 O-O 6. e3 b6 *", "A8", "Dutch Defense"),
            (
                "1. e4 c5 2. Nf3 e6 3. d4 cxd4 4. Nxd4 Nc6 5. Nc3 Nf6 6. Nxc6 bxc6 7. e5 Nd5 *",
                "B45",
                "Sicilian Defense",
            ),
        ] {
            let opening = features(moves).opening.unwrap();
            assert!(opening.eco().to_string().starts_with(eco) && opening.family() == family, "{moves}: {opening:?}");
        }
    }
}
