//! What to fetch.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, de};

use super::service::Service;
use crate::{error::Error, game::Speed, pgn::WantedGames};

/// Both services allow far fewer characters.
const LONGEST_NAME: usize = 100;

/// Where games come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FetchSource {
    /// An account on Lichess.
    Lichess(String),
    /// An account on Chess.com.
    Chesscom(String),
    /// The Week in Chess.
    Twic(Issues),
    /// All of a month's rated standard games on Lichess.
    LichessMonth(Month),
}

/// Some issues of The Week in Chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Issues {
    /// The last eight, and all that come later.
    Recent,
    /// This one and all later ones.
    From(u32),
    /// From the first to the second.
    Between(u32, u32),
}

/// A month of the calendar, written `2024-05`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Month {
    pub(super) year: u16,
    pub(super) month: u8,
}

/// The games to take. Each test means what the query's filter of the same name does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FetchFilters {
    /// Both players are rated, and at least this.
    pub min_elo: Option<u16>,
    /// Any of these; if there are none, any speed.
    #[serde(deserialize_with = "speeds")]
    pub speeds: Vec<Speed>,
    /// The game's year is one of these.
    pub years: Option<RangeInclusive<u32>>,
}

/// One thing to fetch.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FetchRequest {
    /// Where the games come from.
    pub source: FetchSource,
    /// They are remembered, and hold for each update.
    pub filters: FetchFilters,
    /// Whether an account is the user's own. If this is not said, the first account is, and any of the same name.
    pub is_me: Option<bool>,
    /// Asks for everything again, as for the evaluations of games that were analysed since.
    pub afresh: bool,
}

impl FetchRequest {
    /// All of a source's games that no earlier fetch has brought.
    pub fn new(source: FetchSource) -> FetchRequest {
        FetchRequest { source, filters: FetchFilters::default(), is_me: None, afresh: false }
    }
}

impl FetchSource {
    /// The words that name the sources.
    pub const KINDS: [&str; 4] = ["lichess", "chesscom", "twic", "lichess-month"];

    /// Reads the command's words, as `lichess` and `alder77`, or `twic` and `1600-`.
    pub fn parse(kind: &str, what: Option<&str>) -> Result<FetchSource, Error> {
        let needed = |example: &str| what.ok_or_else(|| Error::query(format!("say which, as in `{kind} {example}`")));
        match kind.to_lowercase().as_str() {
            "lichess" | "lichess.org" => account_name(needed("alder77")?).map(FetchSource::Lichess),
            "chesscom" | "chess.com" => account_name(needed("alder77")?).map(FetchSource::Chesscom),
            "twic" => what.map_or(Ok(Issues::Recent), str::parse).map(FetchSource::Twic),
            "lichess-month" => needed("2024-05")?.parse().map(FetchSource::LichessMonth),
            _ => Err(Error::query(format!("`{kind}` is no source of games; name {}", Self::KINDS.join(", ")))),
        }
    }

    /// The account's name, if this is one.
    pub fn account(&self) -> Option<&str> {
        match self {
            FetchSource::Lichess(name) | FetchSource::Chesscom(name) => Some(name),
            FetchSource::Twic(_) | FetchSource::LichessMonth(_) => None,
        }
    }

    /// What the index calls it in the place of a file's name, as `lichess:alder77`.
    pub fn label(&self) -> String {
        match self {
            FetchSource::Twic(_) => "twic:all".into(),
            _ => self.to_string().replacen(' ', ":", 1),
        }
    }

    pub(super) fn service(&self) -> Service {
        match self {
            FetchSource::Lichess(_) => Service::Lichess,
            FetchSource::Chesscom(_) => Service::Chesscom,
            FetchSource::Twic(_) => Service::Twic,
            FetchSource::LichessMonth(_) => Service::LichessDatabase,
        }
    }
}

/// Whether a name is shaped like a source's label.
pub(crate) fn is_label(name: &str) -> bool {
    name.split_once(':').is_some_and(|(kind, _)| FetchSource::KINDS.contains(&kind))
}

/// Also takes the address of a profile. Neither service tells upper case from lower.
fn account_name(text: &str) -> Result<String, Error> {
    let text = text.trim().to_lowercase();
    let in_address = ["lichess.org/@/", "chess.com/member/"].into_iter().find_map(|before| text.split_once(before));
    let name = in_address.and_then(|(_, rest)| rest.split(['/', '?', '#']).next());
    let name = name.unwrap_or(text.trim_start_matches('@'));
    // A server would take `..` for a step up, however it is escaped.
    if !name.contains(char::is_alphanumeric) || name.contains(char::is_control) || name.len() > LONGEST_NAME {
        return Err(Error::query("that is not the name of an account"));
    }
    Ok(name.into())
}

impl fmt::Display for FetchSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            FetchSource::Lichess(name) => write!(f, "lichess {name}"),
            FetchSource::Chesscom(name) => write!(f, "chesscom {name}"),
            FetchSource::Twic(Issues::Recent) => write!(f, "twic"),
            FetchSource::Twic(Issues::From(first)) => write!(f, "twic {first}-"),
            FetchSource::Twic(Issues::Between(first, last)) if first == last => write!(f, "twic {first}"),
            FetchSource::Twic(Issues::Between(first, last)) => write!(f, "twic {first}-{last}"),
            FetchSource::LichessMonth(month) => write!(f, "lichess-month {month}"),
        }
    }
}

impl FromStr for Issues {
    type Err = Error;

    fn from_str(text: &str) -> Result<Issues, Error> {
        let number = |text: &str| text.trim().parse::<u16>().ok().filter(|&number| number > 0).map(u32::from);
        let issues = match text.split_once(['-', '–']).unwrap_or((text, text)) {
            (first, "") => number(first).map(Issues::From),
            (first, last) => {
                number(first).zip(number(last)).filter(|(a, b)| a <= b).map(|(a, b)| Issues::Between(a, b))
            }
        };
        issues.ok_or_else(|| Error::query("write issues by their numbers, as in 1600, 1600-1610 or 1600-"))
    }
}

impl FromStr for Month {
    type Err = Error;

    fn from_str(text: &str) -> Result<Month, Error> {
        let numbers = text.split_once(['-', '/', '.']);
        numbers
            .and_then(|(year, month)| Some(Month { year: year.parse().ok()?, month: month.parse().ok()? }))
            .filter(|it| (1000..10_000).contains(&it.year) && (1..=12).contains(&it.month))
            .ok_or_else(|| Error::query("write the year and the month, as in 2024-05"))
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}", self.year, self.month)
    }
}

impl From<Month> for String {
    fn from(month: Month) -> String {
        month.to_string()
    }
}

impl TryFrom<String> for Month {
    type Error = Error;

    fn try_from(text: String) -> Result<Month, Error> {
        text.parse()
    }
}

impl FetchFilters {
    pub(super) fn wanted(&self) -> WantedGames<'_> {
        WantedGames { min_elo: self.min_elo, speeds: &self.speeds, years: self.years.as_ref() }
    }

    /// Whether every game that passes the others passes these too.
    pub(super) fn include(&self, others: &FetchFilters) -> bool {
        let has_speeds = !others.speeds.is_empty() && others.speeds.iter().all(|speed| self.speeds.contains(speed));
        let has_years = |own: &RangeInclusive<u32>| {
            others.years.as_ref().is_some_and(|years| own.contains(years.start()) && own.contains(years.end()))
        };
        self.min_elo <= others.min_elo
            && (self.speeds.is_empty() || has_speeds)
            && self.years.as_ref().is_none_or(has_years)
    }
}

fn speeds<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Speed>, D::Error> {
    Vec::<String>::deserialize(input)?.iter().map(|name| name.parse().map_err(de::Error::custom)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_is_read_as_people_type_it() {
        let read = |kind, what| FetchSource::parse(kind, what).ok().map(|source| source.to_string());
        for (kind, what, meant) in [
            ("Lichess", "@Alder77", Some("lichess alder77")),
            ("lichess", "https://lichess.org/@/Alder77/all", Some("lichess alder77")),
            ("chess.com", "https://www.chess.com/member/al_der?ref=1", Some("chesscom al_der")),
            ("lichess", "..", None),
            ("lichess", "a\nb", None),
            ("twic", "1600", Some("twic 1600")),
            ("twic", "1600-", Some("twic 1600-")),
            ("twic", "1600-1602", Some("twic 1600-1602")),
            ("twic", "1602-1600", None),
            ("twic", "-1600", None),
            ("lichess-month", "2024-5", Some("lichess-month 2024-05")),
            ("lichess-month", "2024-13", None),
            ("fics", "alder77", None),
        ] {
            assert_eq!(read(kind, Some(what)).as_deref(), meant, "{kind} {what}");
        }
        assert_eq!((read("twic", None).as_deref(), read("lichess", None)), (Some("twic"), None));
    }

    #[test]
    fn wider_filters_include_narrower_ones() {
        let narrow = FetchFilters { min_elo: Some(2400), speeds: vec![Speed::Blitz], years: Some(2020..=2021) };
        for wider in [
            FetchFilters::default(),
            FetchFilters { min_elo: Some(2200), ..narrow.clone() },
            FetchFilters { speeds: vec![Speed::Rapid, Speed::Blitz], ..narrow.clone() },
            FetchFilters { years: Some(2020..=9999), ..narrow.clone() },
        ] {
            assert!(wider.include(&narrow) && wider.include(&wider) && !narrow.include(&wider), "{wider:?}");
        }
    }
}
