//! Who played a game and when, in the few words from which the suffix of its id is hashed.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Date, Game, GameResult, Name, Tag};

/// Marks a `round_or_time` that is a time of day and not a round.
const TIMED: u32 = 1 << 31;
/// The bits of a `round_or_time` that hold the game within its round.
const PART: u32 = 0x3FF;

/// Stability: it is stored, and the suffixes of ids are hashed from it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Occasion {
    /// The keys of the names; empty if unknown.
    pub white: String,
    pub black: String,
    pub date: Date,
    /// A hash of the event; 0 if unknown.
    pub event: u32,
    /// The round or a hash of the time; 0 if unknown.
    pub round_or_time: u32,
    /// From 1, in the order of `GameResult::ALL`; 0 if unknown.
    pub result: u8,
}

impl Occasion {
    /// From this length on people do not repeat a game, and its occasion has only the names and the year.
    pub const LONG_PLIES: usize = 60;

    pub fn of(game: &Game) -> Occasion {
        let tags = &game.tags;
        let key =
            |tag| tags.get(tag).and_then(|text| Name::parse(text).key()).map(|key| key.text()).unwrap_or_default();
        let players = Occasion { white: key(Tag::White), black: key(Tag::Black), ..Occasion::default() };
        if game.line.plies() >= Occasion::LONG_PLIES {
            return Occasion { date: Date::new(tags.date().year().unwrap_or(0), 0, 0), ..players };
        }
        let hash = |text: &str| xxh3_64(text.as_bytes()) as u32 | 1;
        let round = || {
            let mut parts = tags.get(Tag::Round)?.split('.').map(|part| part.parse::<u16>().ok().map(u32::from));
            Some((parts.next()?? * (PART + 1)) | (parts.next().flatten().unwrap_or(0) & PART))
        };
        Occasion {
            date: tags.date(),
            event: tags.known(Tag::Event).map_or(0, hash),
            round_or_time: tags.known(Tag::UtcTime).map(|time| hash(time) | TIMED).or_else(round).unwrap_or(0),
            result: if tags.result() == GameResult::Unknown { 0 } else { tags.result() as u8 + 1 },
            ..players
        }
    }

    /// Those of all the copies of a game.
    pub fn all_of(game: &Game) -> Vec<Occasion> {
        match &game.extras().occasions[..] {
            [] => vec![Occasion::of(game)],
            several => several.to_vec(),
        }
    }

    /// With no name and no year.
    pub fn is_blank(&self) -> bool {
        self.white.is_empty() && self.black.is_empty() && self.date.year().is_none()
    }
}
