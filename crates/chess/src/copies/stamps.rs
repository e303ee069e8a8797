//! The addresses and clock times that servers and engine matches stamp on a game.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::address::GameUrl;
use crate::game::{Tag, Tags};

/// The names of the tags for times are made of these, as `UTCTime`, `GameStartTime` and `TimeEnd`.
const WORDS_OF_TIME_TAGS: [&str; 7] = ["Time", "UTC", "Game", "Start", "End", "Date", "_"];
const NUMBER_TAGS: [&str; 2] = ["GameId", "FICSGamesDBGameNo"];
/// An id of this many digits is ChessBase's, which gives a game another in each database.
const DATABASE_ID_DIGITS: usize = 12;
/// No real game has more, and comparing two copies takes the product of their numbers.
const MOST_STAMPS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Stamp {
    Address(GameUrl),
    Number(String),
    Time { hour: u8, minute: u8, second: Option<u8>, zone: String },
}

impl Stamp {
    /// Reads `9:33:08 PST`, `14:00` and `2021-04-24T09:01:37.754 UTC`. Midnight stands for an unknown time.
    fn time(text: &str) -> Option<Stamp> {
        let (before, after) = text.split_once(':')?;
        let (clock, zone) = after.split_once(' ').unwrap_or((after, ""));
        let is_no_digit = |c: char| !c.is_ascii_digit();
        let mut numbers = clock.split(is_no_digit).map(|number| number.parse().ok());
        let hour = before.rsplit(is_no_digit).next()?.parse().ok()?;
        let minute = numbers.next()??;
        let second = numbers.next().flatten();
        (hour > 0 || minute > 0 || second > Some(0)).then(|| Stamp::Time { hour, minute, second, zone: zone.into() })
    }

    fn number(text: &str) -> Option<Stamp> {
        let is_of_a_database = text.len() >= DATABASE_ID_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
        (text.contains(char::is_alphanumeric) && !is_of_a_database).then(|| Stamp::Number(text.into()))
    }

    /// `None` if they cannot be compared.
    fn fits(&self, other: &Stamp) -> Option<bool> {
        match (self, other) {
            (Stamp::Address(own), Stamp::Address(theirs)) => own.fits(theirs),
            (
                Stamp::Time { hour, minute, second, zone },
                Stamp::Time { hour: their_hour, minute: their_minute, second: their_second, zone: their_zone },
            ) => {
                let seconds = second.zip(*their_second);
                // Minutes and seconds that both agree are no accident, whatever the zones do to the hour.
                let is_other_zone = zone != their_zone && seconds.is_some();
                let is_same_hour = hour == their_hour || is_other_zone;
                Some(is_same_hour && minute == their_minute && seconds.is_none_or(|(a, b)| a == b))
            }
            _ => Some(self == other),
        }
    }
}

fn is_time_tag(name: &str) -> bool {
    let after_a_word =
        |rest: &'_ str| WORDS_OF_TIME_TAGS.iter().find(|word| rest.starts_with(**word)).map(|it| it.len());
    let mut ends = std::iter::successors(Some(0), |&end| Some(end + after_a_word(&name[end..])?));
    name.contains("Time") && ends.any(|end| end == name.len())
}

/// Each stamp that a copy has, with the tag that it came from. A time is compared only with that of the same tag,
/// since one game has a start and an end, in more than one zone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Stamps(Vec<(String, Stamp)>);

impl Stamps {
    pub fn of(tags: &Tags) -> Stamps {
        let value = |name: &str| Tag::named(name).map_or_else(|| tags.other(name), |tag| tags.get(tag));
        let address = ["Link", "GameURL", "Site"].into_iter().find_map(|name| GameUrl::read(value(name)?));
        let address = address.map(|address| ("Link", Stamp::Address(address)));
        let numbers = NUMBER_TAGS.into_iter().filter_map(|name| Some((name, Stamp::number(value(name)?)?)));
        let times = tags.iter().filter(|(name, _)| is_time_tag(name));
        let times = times.filter_map(|(name, text)| Some((name, Stamp::time(text)?)));
        let mut stamps: Vec<(String, Stamp)> = address
            .into_iter()
            .chain(numbers)
            .chain(times)
            .take(MOST_STAMPS)
            .map(|(name, it)| (name.into(), it))
            .collect();
        stamps.sort_by(|a, b| a.0.cmp(&b.0));
        stamps.dedup_by(|a, b| a.0 == b.0);
        Stamps(stamps)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// For each kind of stamp that both copies have, whether theirs fit.
    fn fits<'a>(&'a self, other: &'a Stamps) -> impl Iterator<Item = bool> + 'a {
        self.0.iter().filter_map(|(kind, own)| {
            let (_, theirs) = other.0.iter().find(|(their_kind, _)| their_kind == kind)?;
            own.fits(theirs)
        })
    }

    pub fn contradict(&self, other: &Stamps) -> bool {
        self.fits(other).any(|fits| !fits)
    }

    pub fn confirm(&self, other: &Stamps) -> bool {
        self.fits(other).any(|fits| fits)
    }

    /// Whether both have the id that a server gave to one game.
    pub fn name_one_game(&self, other: &Stamps) -> bool {
        let is_id = |stamp: &Stamp| matches!(stamp, Stamp::Address(GameUrl::Played { .. } | GameUrl::Relayed { .. }));
        self.0.iter().any(|entry| is_id(&entry.1) && other.0.contains(entry))
    }

    pub fn hashes(&self) -> impl Iterator<Item = u64> + '_ {
        self.0.iter().map(|stamp| FxBuildHasher.hash_one(stamp))
    }
}
