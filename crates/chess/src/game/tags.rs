//! A game's tags, in one string.
//!
//! Stability: the string is stored. Each tag is a line: the code of a common name and then the
//! value, or `OTHER`, the name, a space and the value.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Date, GameResult, Name, Round, values};

const OTHER: u8 = b'~';
const FIRST_CODE: u8 = b'A';

/// The common tags. Their order gives their stored codes, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Tag {
    Event,
    Site,
    Date,
    Round,
    White,
    Black,
    Result,
    WhiteElo,
    BlackElo,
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

impl Tag {
    pub const ALL: &[Tag] = Tag::VARIANTS;
    /// The seven tags that every exported game has, in their standard order.
    pub const ROSTER: [Tag; 7] = [Tag::Event, Tag::Site, Tag::Date, Tag::Round, Tag::White, Tag::Black, Tag::Result];

    pub const fn name(self) -> &'static str {
        match self {
            Tag::Event => "Event",
            Tag::Site => "Site",
            Tag::Date => "Date",
            Tag::Round => "Round",
            Tag::White => "White",
            Tag::Black => "Black",
            Tag::Result => "Result",
            Tag::WhiteElo => "WhiteElo",
            Tag::BlackElo => "BlackElo",
            Tag::Eco => "ECO",
            Tag::Fen => "FEN",
            Tag::SetUp => "SetUp",
            Tag::Variant => "Variant",
            Tag::TimeControl => "TimeControl",
            Tag::Termination => "Termination",
            Tag::UtcDate => "UTCDate",
            Tag::UtcTime => "UTCTime",
            Tag::EventDate => "EventDate",
            Tag::Truncated => "Truncated",
        }
    }

    /// The common tag of that name, in any case.
    pub fn named(name: &str) -> Option<Tag> {
        Tag::ALL.iter().copied().find(|tag| tag.name().eq_ignore_ascii_case(name))
    }

    fn code(self) -> u8 {
        FIRST_CODE + self as u8
    }

    fn with_code(code: u8) -> Option<Tag> {
        Tag::ALL.get(usize::from(code.checked_sub(FIRST_CODE)?)).copied()
    }
}

#[derive(Clone, Copy, Default)]
pub struct TagSet(u32);

impl TagSet {
    pub fn contains(self, tag: Tag) -> bool {
        self.0 & 1 << tag as u8 != 0
    }

    /// Tells whether the tag is new to the set.
    pub fn insert(&mut self, tag: Tag) -> bool {
        let is_new = !self.contains(tag);
        self.0 |= 1 << tag as u8;
        is_new
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tags(String);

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

    /// The value must hold no line break.
    #[inline]
    pub fn push_common(&mut self, tag: Tag, value: &str) {
        self.0.push(char::from(tag.code()));
        self.0.push_str(value);
        self.0.push('\n');
    }

    /// The name must hold no space, and neither it nor the value a line break.
    pub fn push(&mut self, name: &str, value: &str) {
        match Tag::named(name) {
            Some(tag) => self.push_common(tag, value),
            None => {
                self.0.push(char::from(OTHER));
                self.0.extend([name, " ", value, "\n"]);
            }
        }
    }

    pub fn set(&mut self, tag: Tag, value: &str) {
        self.0 = self.0.split_inclusive('\n').filter(|line| !line.starts_with(char::from(tag.code()))).collect();
        self.push_common(tag, value);
    }

    /// Each name and value, in the order in which they were read.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.split_terminator('\n').filter_map(|line| match (*line.as_bytes().first()?, line.get(1..)?) {
            (OTHER, rest) => rest.split_once(' '),
            (code, value) => Some((Tag::with_code(code)?.name(), value)),
        })
    }

    /// What follows the code on each line that has it.
    fn with_code(&self, code: u8) -> impl Iterator<Item = &str> {
        let bytes = self.0.as_bytes();
        let starts = memchr::memchr_iter(code, bytes).filter(|&at| at == 0 || bytes[at - 1] == b'\n');
        starts.filter_map(|at| self.0.get(at + 1..at + memchr::memchr(b'\n', &bytes[at..])?))
    }

    pub fn get(&self, tag: Tag) -> Option<&str> {
        self.all(tag).next()
    }

    /// Each value of a tag that may be repeated.
    pub fn all(&self, tag: Tag) -> impl Iterator<Item = &str> {
        self.with_code(tag.code())
    }

    /// The value of a tag that is not a common one.
    pub fn other(&self, name: &str) -> Option<&str> {
        self.with_code(OTHER).find_map(|line| line.strip_prefix(name)?.strip_prefix(' '))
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
        values::rating(self.get(tag)?)
    }

    pub fn round(&self) -> Round {
        self.get(Tag::Round).map(Round::from_tag).unwrap_or_default()
    }

    /// Whether a player has Lichess's title for engines.
    pub fn has_bot(&self) -> bool {
        ["WhiteTitle", "BlackTitle"]
            .iter()
            .any(|tag| self.other(tag).is_some_and(|title| title.eq_ignore_ascii_case("BOT")))
    }

    /// The result came from the clock or a forfeit, so it says nothing about the position.
    pub fn ended_off_the_board(&self) -> bool {
        self.known(Tag::Termination).is_some_and(values::is_off_the_board)
    }

    pub fn ended_on_time(&self) -> bool {
        self.known(Tag::Termination).is_some_and(values::is_on_time)
    }

    /// In order of `Candidate::place`.
    fn candidates(&self) -> Vec<TagCandidate<'_>> {
        let mut candidates: Vec<_> = self.iter().map(TagCandidate::new).collect();
        candidates.sort_by_key(TagCandidate::place);
        for same_name in candidates.chunk_by_mut(|a, b| a.name == b.name) {
            same_name.iter_mut().enumerate().for_each(|(repeat, candidate)| candidate.repeat = repeat);
        }
        candidates
    }

    /// For each name, and for each repetition of it, the value that says the most. The first copy that has all of
    /// them keeps its order of tags.
    pub fn fullest(copies: &[&Tags]) -> Tags {
        let own: Vec<_> = copies.iter().map(|tags| tags.candidates()).collect();
        let mut best = own.concat();
        best.sort_unstable_by(|a, b| a.place().cmp(&b.place()).then_with(|| b.merit().cmp(&a.merit())));
        best.dedup_by_key(|candidate| candidate.place());
        if let Some(copy) = own.iter().position(|candidates| *candidates == best) {
            return copies[copy].clone();
        }
        let mut tags = Tags::default();
        best.iter().for_each(|candidate| tags.push(candidate.name, candidate.value));
        tags.0.shrink_to_fit();
        tags
    }
}

/// One copy's value for a tag.
#[derive(Clone, PartialEq)]
struct TagCandidate<'a> {
    common: Option<Tag>,
    name: &'a str,
    /// How often the copy has had the name before.
    repeat: usize,
    value: &'a str,
}

/// Greater is better, field by field.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit<'a> {
    /// How many facts can be read from the value.
    facts: usize,
    detail: usize,
    value: &'a str,
}

impl<'a> TagCandidate<'a> {
    fn new((name, value): (&'a str, &'a str)) -> TagCandidate<'a> {
        TagCandidate { common: Tag::named(name), name, repeat: 0, value }
    }

    /// The common tags come first, in their own order, and then the others by name.
    fn place(&self) -> (bool, Option<Tag>, &'a str, usize) {
        (self.common.is_none(), self.common, self.name, self.repeat)
    }

    fn merit(&self) -> Merit<'a> {
        let value = self.value;
        // "Anonymous" and "Unknown" are long, but name nobody. The test of their look spares parsing other names.
        let names_nobody =
            || value.len() >= 7 && value.starts_with(['A', 'U', 'a', 'u']) && Name::parse(value).key().is_none();
        match self.common {
            Some(Tag::Date) => {
                let date = Date::from_text(value);
                Merit { facts: date.precision(), detail: usize::from(date.to_string() == value), value }
            }
            Some(Tag::White | Tag::Black) if names_nobody() => Merit { facts: 0, detail: 1, value },
            Some(Tag::WhiteElo | Tag::BlackElo) => {
                Merit { facts: usize::from(values::rating(value).is_some()), detail: 0, value }
            }
            _ => {
                let letters = value.chars().filter(|c| c.is_alphanumeric()).count();
                Merit { facts: usize::from(is_known(value)), detail: letters, value }
            }
        }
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
    fn the_codes_are_frozen() {
        let stored = tags(&[("Event", "e"), ("ECO", "B00"), ("Truncated", "1"), ("Board", "2")]);
        assert_eq!(stored.0, "Ae\nJB00\nS1\n~Board 2\n");
    }

    #[test]
    fn a_repeated_tag_outlasts_a_copy_without_it() {
        let twice = tags(&[("Annotator", "Tal"), ("White", "A"), ("Annotator", "Keres")]);
        let once = tags(&[("White", "Ann"), ("Annotator", "Tal")]);
        let both = tags(&[("White", "Ann"), ("Annotator", "Tal"), ("Annotator", "Keres")]);
        assert_eq!(Tags::fullest(&[&once, &twice]), both);
    }

    #[test]
    fn the_fuller_value_wins_in_either_order() {
        let a = tags(&[("White", "Tal,M"), ("Date", "1960.03.15"), ("WhiteElo", ""), ("Board", "1")]);
        let b = tags(&[("White", "Tal, Mikhail"), ("Date", "1960.??.??"), ("WhiteElo", "2700")]);
        let both = tags(&[("Date", "1960.03.15"), ("White", "Tal, Mikhail"), ("WhiteElo", "2700"), ("Board", "1")]);
        assert_eq!((Tags::fullest(&[&a, &b]), Tags::fullest(&[&b, &a])), (both.clone(), both));
    }
}
