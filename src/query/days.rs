//! A stretch of the calendar, as `--date` takes it.

use std::{fmt, str::FromStr};

use time::Month;

use crate::game::Date;

const HOW: &str = "write the year first, as in 2024-03-04, 2024-03, 2024-03-04..2024-03-10, 2024-03.. or ..2024-03";

/// From one day to another, both included. A missing end is open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Days {
    pub first: Option<time::Date>,
    pub last: Option<time::Date>,
}

fn calendar_day(year: u32, month: u32, day: u32) -> Option<time::Date> {
    let month = Month::try_from(u8::try_from(month).ok()?).ok()?;
    let year = Some(year).filter(|year| (1000..10_000).contains(year))?;
    time::Date::from_calendar_date(year as i32, month, day.try_into().ok()?).ok()
}

fn starts_month(day: time::Date) -> bool {
    day.day() == 1
}

fn starts_year(day: time::Date) -> bool {
    day.ordinal() == 1
}

fn ends_month(day: time::Date) -> bool {
    day.next_day().is_none_or(starts_month)
}

fn ends_year(day: time::Date) -> bool {
    day.next_day().is_none_or(starts_year)
}

impl Days {
    pub(crate) fn between(first: time::Date, last: time::Date) -> Days {
        Days { first: Some(first), last: Some(last) }
    }

    /// `None` here and below if the calendar has no such day.
    pub(crate) fn day(year: u32, month: u32, day: u32) -> Option<Days> {
        calendar_day(year, month, day).map(|day| Days::between(day, day))
    }

    pub(crate) fn month(year: u32, month: u32) -> Option<Days> {
        let first = calendar_day(year, month, 1)?;
        Some(Days::between(first, first.replace_day(first.month().length(first.year())).ok()?))
    }

    pub(crate) fn years(first: u32, last: u32) -> Option<Days> {
        Some(Days::between(calendar_day(first, 1, 1)?, calendar_day(last, 12, 31)?))
    }

    /// From the start of these days to the end of those.
    pub(crate) fn through(self, later: Days) -> Days {
        Days { first: self.first, last: later.last }
    }

    pub(crate) fn overlap(self, other: Days) -> Days {
        Days { first: self.first.max(other.first), last: self.last.into_iter().chain(other.last).min() }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.first.zip(self.last).is_some_and(|(first, last)| first > last)
    }

    pub(crate) fn is_whole_years(self) -> bool {
        self.first.is_none_or(starts_year) && self.last.is_none_or(ends_year)
    }

    /// Whether a game was surely played within these days. One that is dated only by its year or its month
    /// passes if all of that year or month is within them.
    pub(crate) fn test(self) -> impl Fn(Date) -> bool + Copy {
        let parts = |day: time::Date| [day.year() as u32, day.month() as u32, day.day().into()];
        let first = self.first.map_or([0; 3], parts);
        // Every month counts as having 31 days, so that a game's month needs no calendar.
        let last = self.last.map_or([u32::MAX; 3], |last| {
            let [year, month, day] = parts(last);
            [year, month, if ends_month(last) { 31 } else { day }]
        });
        move |date| {
            let Some(year) = date.year() else { return false };
            let earliest = [year, date.month().unwrap_or(1), date.day().unwrap_or(1)];
            let latest = [year, date.month().unwrap_or(12), date.day().unwrap_or(31)];
            first <= earliest && latest <= last
        }
    }

    /// A year, a month or a day. PGN's `2024.03.??` is a month.
    fn single(text: &str) -> Result<Days, &'static str> {
        let parts = text.trim().trim_end_matches(['?', '.']).split(['-', '.', '/']);
        let numbers: Vec<u32> = parts.map(str::parse).collect::<Result<_, _>>().map_err(|_| HOW)?;
        let days = match numbers[..] {
            [year, ..] if !(1000..10_000).contains(&year) => return Err(HOW),
            [year] => Days::years(year, year),
            [year, month] => Days::month(year, month),
            [year, month, day] => Days::day(year, month, day),
            _ => return Err(HOW),
        };
        days.ok_or("the calendar has no such day or month; write year, month and day, as in 2024-03-04")
    }
}

impl FromStr for Days {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Days, Self::Err> {
        // A hyphen can part two dates only where it does not part a year from its month.
        let are_dates = |ends: &(&str, &str)| [ends.0, ends.1].iter().all(|end| Days::single(end).is_ok());
        let Some((first, last)) = text.split_once("..").or(text.split_once(['-', '–']).filter(are_dates)) else {
            return Days::single(text);
        };
        let end = |text: &str| Some(text).filter(|text| !text.is_empty()).map(Days::single).transpose();
        let days = Days { first: end(first)?.and_then(|days| days.first), last: end(last)?.and_then(|days| days.last) };
        match days {
            Days { first: None, last: None } => Err(HOW),
            _ if days.is_empty() => Err("the range is empty; put the earlier date first"),
            _ => Ok(days),
        }
    }
}

/// As the flag takes it, in months where no days are needed.
impl fmt::Display for Days {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_whole_months = self.first.is_none_or(starts_month) && self.last.is_none_or(ends_month);
        let text = |day: time::Date| match is_whole_months {
            true => format!("{}-{:02}", day.year(), day.month() as u8),
            false => day.to_string(),
        };
        let [first, last] = [self.first, self.last].map(|end| end.map(text).unwrap_or_default());
        if first == last { f.write_str(&first) } else { write!(f, "{first}..{last}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_passes_only_if_it_was_surely_played_within_the_days() {
        for (days, inside, outside) in [
            ("2024-03-04", "2024.03.04", "2024.03.03 2024.03.05 2024.03.?? 2023.03.04"),
            ("2024-03-04..2024-03-10", "2024.03.04 2024.03.10", "2024.03.03 2024.03.11 2024.03.?? 2024.??.??"),
            ("2023.02.??", "2023.02.01 2023.02.28 2023.02.??", "2023.01.31 2023.03.01 2023.??.??"),
            ("2024.12.30-2025.01.05", "2024.12.31 2025.01.01", "2024.12.?? 2025.01.06"),
            ("2024", "2024.??.?? 2024.12.31", "2025.??.?? ????.??.??"),
            ("2024-06..", "2024.06.?? 2025.??.??", "2024.05.31 2024.??.??"),
            ("..2024/6", "2024.06.30 1858.??.??", "2024.07.01 2024.??.?? ????.??.??"),
        ] {
            let passes = days.parse::<Days>().unwrap().test();
            assert!(inside.split(' ').map(Date::from_text).all(passes), "{days}");
            assert!(!outside.split(' ').map(Date::from_text).any(passes), "{days}");
        }
    }

    #[test]
    fn impossible_and_doubtful_dates_are_refused() {
        for text in ["", "..", "2023-02-29", "2024-13", "2024-00", "03/04/2024", "2024-03-10..2024-03-04", "é", "2024-"]
        {
            assert!(text.parse::<Days>().is_err(), "{text}");
        }
    }

    #[test]
    fn days_are_written_as_they_are_read() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut some_days = || match rng.u8(..3) {
            0 => Days::month(rng.u32(1990..2030), rng.u32(1..=12)).unwrap(),
            1 => Days::day(rng.u32(1990..2030), rng.u32(1..=12), rng.u32(1..=28)).unwrap(),
            _ => Days { first: None, last: None },
        };
        for _ in 0..300 {
            let days = some_days().through(some_days());
            if !days.is_empty() && days.first.or(days.last).is_some() {
                assert_eq!(days.to_string().parse(), Ok(days));
            }
        }
    }
}
