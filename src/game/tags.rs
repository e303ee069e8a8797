//! A game's tags, in one string.
//!
//! Stability: the string is stored. Each tag is a line: the code of a common name and then the
//! value, or `OTHER`, the name, a space and the value.

use serde::{Deserialize, Serialize};

use super::{Date, GameResult, Speed};

const OTHER: u8 = b'~';
const FIRST_CODE: u8 = b'A';

/// The common tags. Their order gives their stored codes, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tag {
    Event,
    Site,
    Date,
    Round,
    White,
    Black,
    Result,
    WhiteElo,
    BlackElo,
    #[cfg_attr(
        not(feature = "lab"),
        expect(dead_code, reason = "the opening comes from the moves, but the tag has a code")
    )]
    Eco,
    Fen,
    SetUp,
    Variant,
    TimeControl,
    Termination,
    UtcDate,
    UtcTime,
    EventDate,
    /// Our own, so that an export remembers which games are not whole.
    Truncated,
}

const NAMES: [&str; Tag::Truncated as usize + 1] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "WhiteElo",
    "BlackElo",
    "ECO",
    "FEN",
    "SetUp",
    "Variant",
    "TimeControl",
    "Termination",
    "UTCDate",
    "UTCTime",
    "EventDate",
    "Truncated",
];

impl Tag {
    /// The seven tags that every exported game has, in their standard order.
    pub const ROSTER: [Tag; 7] = [Tag::Event, Tag::Site, Tag::Date, Tag::Round, Tag::White, Tag::Black, Tag::Result];

    /// The names of the common tags, by their codes.
    pub const NAMES: [&str; NAMES.len()] = NAMES;

    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    /// The common tag of that name, in any case.
    pub fn code_of(name: &str) -> Option<usize> {
        NAMES.iter().position(|known| known.len() == name.len() && (*known == name || known.eq_ignore_ascii_case(name)))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tags(String);

/// Whether a value says anything: `?`, `????.??.??` and `-` do not.
fn is_known(value: &str) -> bool {
    value.bytes().any(|byte| !matches!(byte, b'?' | b'.' | b'-' | b'*' | b' '))
}

impl Tags {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// For a tag whose name has this code. The value must hold no line break.
    #[inline]
    pub fn push_common(&mut self, code: usize, value: &str) {
        self.0.push(char::from((FIRST_CODE + code as u8) & 127));
        self.0.push_str(value);
        self.0.push('\n');
    }

    /// The name must hold no space, and neither it nor the value a line break.
    pub fn push(&mut self, name: &str, value: &str) {
        match Tag::code_of(name) {
            Some(code) => self.push_common(code, value),
            None => self.0.extend(["~", name, " ", value, "\n"]),
        }
    }

    pub fn set(&mut self, tag: Tag, value: &str) {
        let mut tags = Tags::default();
        self.iter().filter(|(name, _)| *name != tag.name()).for_each(|(name, value)| tags.push(name, value));
        tags.push(tag.name(), value);
        *self = tags;
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.split_terminator('\n').filter_map(|line| match (*line.as_bytes().first()?, line.get(1..)?) {
            (OTHER, rest) => rest.split_once(' '),
            (code, value) => Some((*NAMES.get(usize::from(code.checked_sub(FIRST_CODE)?))?, value)),
        })
    }

    pub fn get(&self, tag: Tag) -> Option<&str> {
        let (code, bytes) = (FIRST_CODE + tag as u8, self.0.as_bytes());
        let start = match bytes.first() {
            Some(&first) if first == code => 1,
            _ => memchr::memchr_iter(code, bytes).find(|&at| bytes[at - 1] == b'\n')? + 1,
        };
        self.0.get(start..start + memchr::memchr(b'\n', &bytes[start..])?)
    }

    pub fn known(&self, tag: Tag) -> Option<&str> {
        self.get(tag).filter(|value| is_known(value))
    }

    pub fn result(&self) -> GameResult {
        self.get(Tag::Result).and_then(GameResult::from_text).unwrap_or(GameResult::Unknown)
    }

    pub fn date(&self) -> Date {
        let read = |tag| Some(Date::from_text(self.get(tag)?)).filter(|date| date.year().is_some());
        // An event's first day tells the year of its games, and no more.
        let event_year = || read(Tag::EventDate).and_then(Date::year).map(|year| Date::new(year, 0, 0));
        read(Tag::Date).or_else(|| read(Tag::UtcDate)).or_else(event_year).unwrap_or_default()
    }

    pub fn elo(&self, tag: Tag) -> Option<u16> {
        super::values::rating(self.get(tag)?)
    }

    pub fn speed(&self) -> Speed {
        let by_clock = self.get(Tag::TimeControl).and_then(Speed::from_time_control);
        by_clock.or_else(|| Speed::from_event(self.get(Tag::Event)?)).unwrap_or(Speed::Classical)
    }

    /// The result came from the clock or a forfeit, so it says nothing about the position.
    pub fn ended_off_the_board(&self) -> bool {
        self.get(Tag::Termination).is_some_and(|text| {
            let text = text.to_ascii_lowercase();
            ["time forfeit", "on time", "timeout", "abandon", "infraction", "disconnect"]
                .iter()
                .any(|word| text.contains(word))
        })
    }

    /// For each name, the value that says the most. The order of the copies makes no difference.
    pub fn fuller(&self, other: &Tags) -> Tags {
        let fullness = |name: &str, value: &str| match name {
            "Date" => (Date::from_text(value).precision(), usize::from(Date::from_text(value).to_string() == value)),
            "White" | "Black"
                if value.len() >= 7
                    && value.starts_with(['A', 'U', 'a', 'u'])
                    && super::Name::parse(value).is_none() =>
            {
                (0, 1)
            }
            "WhiteElo" | "BlackElo" => (usize::from(super::values::rating(value).is_some()), 0),
            _ => (usize::from(is_known(value)), value.chars().filter(|c| c.is_alphanumeric()).count()),
        };
        let mut all: Vec<_> = self
            .iter()
            .chain(other.iter())
            .map(|(name, value)| (Tag::code_of(name).unwrap_or(NAMES.len()), name, value))
            .collect();
        all.sort_unstable_by(|a, b| {
            (a.0, a.1).cmp(&(b.0, b.1)).then_with(|| (fullness(b.1, b.2), b.2).cmp(&(fullness(a.1, a.2), a.2)))
        });
        all.dedup_by_key(|(_, name, _)| *name);
        if all.len() == self.iter().count()
            && self.iter().all(|own| all.iter().any(|&(_, name, value)| (name, value) == own))
        {
            return self.clone();
        }
        let mut tags = Tags::default();
        all.iter().for_each(|(_, name, value)| tags.push(name, value));
        tags.0.shrink_to_fit();
        tags
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tags(pairs: &[(&str, &str)]) -> Tags {
        let mut tags = Tags::default();
        pairs.iter().for_each(|(name, value)| tags.push(name, value));
        tags
    }

    #[test]
    fn a_value_is_not_mistaken_for_a_code() {
        let tags = tags(&[("Opening", "EEE F"), ("white", "Émile"), ("Black", "")]);
        assert_eq!(tags.get(Tag::White), Some("Émile"));
        assert_eq!((tags.get(Tag::Black), tags.known(Tag::Black), tags.get(Tag::Event)), (Some(""), None, None));
    }

    #[test]
    fn the_fuller_value_wins_in_either_order() {
        let a = tags(&[("White", "Tal,M"), ("Date", "1960.03.15"), ("WhiteElo", ""), ("Board", "1")]);
        let b = tags(&[("White", "Tal, Mikhail"), ("Date", "1960.??.??"), ("WhiteElo", "2700")]);
        let both = tags(&[("Date", "1960.03.15"), ("White", "Tal, Mikhail"), ("WhiteElo", "2700"), ("Board", "1")]);
        assert_eq!((a.fuller(&b), b.fuller(&a)), (both.clone(), both));
    }
}
