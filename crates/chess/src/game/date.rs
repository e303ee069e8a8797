//! Dates, which tags spell in many ways and often know only in part.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A date whose day, month or year may be unknown (0). Later dates compare greater.
///
/// Stability: the number is stored. From the lowest bit up, it has five bits of day, four of month, and the year.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date(pub u32);

const MONTH_SHIFT: u32 = 5;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// The place, from 1, of the name that the word is or abbreviates.
fn place_among(names: &[&str], word: &str) -> Option<u32> {
    if word.len() < 3 || !word.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let is_it = |name: &&str| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    names.iter().position(is_it).map(|index| index as u32 + 1)
}

/// Reads `15` and `15th`, and gives 0 for anything else.
fn number(word: &str) -> u32 {
    word.trim_end_matches(|c: char| matches!(c.to_ascii_lowercase(), 's' | 't' | 'n' | 'd' | 'r' | 'h'))
        .parse()
        .unwrap_or(0)
}

fn month_number(word: &str) -> u32 {
    place_among(&MONTHS, word).or_else(|| word.parse().ok()).unwrap_or(0)
}

/// The first three words that can be a day, a month or a year.
fn date_words(text: &str) -> [&str; 3] {
    let mut words = text.split(['.', '-', '/', ' ', ',']).filter_map(|word| {
        // ISO 8601 joins the time to the day with a T.
        let is_number = word.starts_with(|first: char| first.is_ascii_digit());
        let word = if is_number { word.split('T').next()? } else { word };
        let is_beside_the_point =
            word.is_empty() || word == "of" || word.contains(':') || place_among(&WEEKDAYS, word).is_some();
        (!is_beside_the_point).then_some(word)
    });
    std::array::from_fn(|_| words.next().unwrap_or(""))
}

impl Date {
    /// The bits below the year.
    pub const YEAR_SHIFT: u32 = 9;

    /// A part that no calendar has is unknown, and so are the parts below it.
    pub fn new(year: u32, month: u32, day: u32) -> Date {
        let (month, days) = match month {
            2 => (month, 29),
            4 | 6 | 9 | 11 => (month, 30),
            1..=12 => (month, 31),
            _ => (0, 0),
        };
        let day = if day <= days { day } else { 0 };
        if (1000..=2999).contains(&year) {
            Date(year << Date::YEAR_SHIFT | month << MONTH_SHIFT | day)
        } else {
            Date(0)
        }
    }

    /// Reads what is certain: `03/04/2020` gives only the year, and `03/04/20` nothing.
    pub fn from_text(text: &str) -> Date {
        match date_words(text) {
            [joined, ..] if joined.len() == 8 && number(joined) > 0 => {
                let digits = number(joined);
                Date::new(digits / 10_000, digits / 100 % 100, digits % 100)
            }
            [year, month, day] if number(year) >= 1000 => Date::new(number(year), month_number(month), number(day)),
            [month, year, ""] => Date::new(number(year), month_number(month), 0),
            [first, second, year] => Date::with_year_last(first, second, number(year)),
        }
    }

    /// The day and the month come in either order, so one of them must show which it is.
    fn with_year_last(first: &str, second: &str, year: u32) -> Date {
        let is_name = |word| place_among(&MONTHS, word).is_some();
        if is_name(first) || (!is_name(second) && number(second) > 12) {
            Date::new(year, month_number(first), number(second))
        } else if is_name(second) || number(first) > 12 || number(first) == number(second) {
            Date::new(year, month_number(second), number(first))
        } else {
            Date::new(year, 0, 0)
        }
    }

    pub fn year(self) -> Option<u32> {
        Some(self.0 >> Date::YEAR_SHIFT).filter(|&year| year > 0)
    }

    pub fn month(self) -> Option<u32> {
        Some(self.0 >> MONTH_SHIFT & 15).filter(|&month| month > 0)
    }

    pub fn day(self) -> Option<u32> {
        Some(self.0 & 31).filter(|&day| day > 0)
    }

    /// Near enough for telling days and weeks apart.
    pub fn day_of_year(self) -> Option<u32> {
        Some(31 * (self.month()? - 1) + self.day()?)
    }

    /// How many of year, month and day are known.
    pub fn precision(self) -> usize {
        [self.year(), self.month(), self.day()].iter().flatten().count()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.year(), self.month(), self.day()) {
            (None, ..) => f.write_str("????.??.??"),
            (Some(year), None, _) => write!(f, "{year}.??.??"),
            (Some(year), Some(month), None) => write!(f, "{year}.{month:02}.??"),
            (Some(year), Some(month), Some(day)) => write!(f, "{year}.{month:02}.{day:02}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_or_left_unknown() {
        for (text, date) in [
            ("1960.03.15", "1960.03.15"),
            ("1960-3-5", "1960.03.05"),
            ("1960.??.??", "1960.??.??"),
            ("19600315", "1960.03.15"),
            ("2020-03-04T10:00:00", "2020.03.04"),
            ("15.03.1960", "1960.03.15"),
            ("03/15/1960", "1960.03.15"),
            ("03/04/1960", "1960.??.??"),
            ("15th March 1960", "1960.03.15"),
            ("Sept 5, 1960", "1960.09.05"),
            ("Mon Aug 14 2023", "2023.08.14"),
            ("Tue Mar 03 2020 10:11:12 GMT+0000", "2020.03.03"),
            ("Thursday, 5 MARCH 2020", "2020.03.05"),
            ("Sat Oct  3 10:11:12 2020", "2020.10.03"),
            ("5th of AUGUST 1960", "1960.08.05"),
            ("March 1960", "1960.03.??"),
            ("1960.02.31", "1960.02.??"),
            ("1960.13.01", "1960.??.??"),
            ("03/04/60", "????.??.??"),
            ("196?.??.??", "????.??.??"),
        ] {
            assert_eq!(Date::from_text(text).to_string(), date, "{text}");
        }
    }
}
