//! Days, months, years and the stretches between them.

use time::{Date, Duration, OffsetDateTime};

use super::numbers::{ABOUT, number};
use crate::query::{
    Days, Instead, Note,
    words::{cursor::WordCursor, meaning::Meaning},
};

const MONTHS: &str = "january|jan february|feb march|mar april|apr may june|jun july|jul august|aug september|sept|sep \
    october|oct november|nov december|dec";
const DECADES: &str = "twenties thirties forties fifties sixties seventies eighties nineties";
const CENTURIES: [(&str, u32); 4] =
    [("18th|eighteenth", 1700), ("19th|nineteenth", 1800), ("20th|twentieth", 1900), ("21st", 2000)];
type Era = (Option<u32>, Option<u32>);
const ERAS: [(&str, Era); 10] = [
    ("romantic era|period|age|school?", (Some(1800), Some(1889))),
    ("prewar", (None, Some(1939))),
    ("postwar", (Some(1946), None)),
    ("ww1|wwi", (Some(1914), Some(1918))),
    ("ww2|wwii", (Some(1939), Some(1945))),
    ("world war 2|ii|two", (Some(1939), Some(1945))),
    ("world war 1|i|one", (Some(1914), Some(1918))),
    ("modern game|time|era|example", (Some(2000), None)),
    ("but modern", (Some(2000), None)),
    ("this century|millennium", (Some(2000), None)),
];
const AFTER_CLOSING_ON: &str =
    "with|without|as|against|vs|versus|in|at|by|and|but|where|when|that|which|no|not|only|rated|sorted|playing|please";
const UNTIL: &str = "to|until|till|through|-";

#[derive(Clone, Copy)]
enum Edge {
    Before,
    Until,
    Since,
    After,
}

const BEFORE_DATE: [(&str, Edge); 7] = [
    ("before|pre", Edge::Before),
    ("earlier|older|prior than|to", Edge::Before),
    ("until|till|through", Edge::Until),
    ("up to|until", Edge::Until),
    ("since", Edge::Since),
    ("after|post", Edge::After),
    ("later|newer than", Edge::After),
];
const AFTER_DATE: [(&str, Edge); 4] = [
    ("onward|forward", Edge::Since),
    ("or|and later|after|newer|onward", Edge::Since),
    ("to|until|till|- the? now|present|date", Edge::Since),
    ("or|and earlier|before|older", Edge::Until),
];

#[derive(Clone, Copy)]
enum Unit {
    Day,
    Week,
    Month,
    Year,
}

const UNITS: [(&str, Unit); 4] =
    [("day", Unit::Day), ("week", Unit::Week), ("month", Unit::Month), ("year", Unit::Year)];

/// A round number before 1800 is a rating.
fn as_year(word: &str) -> Option<u32> {
    let is_year = |year: &u32| (1800..2100).contains(year) || ((1400..1800).contains(year) && !year.is_multiple_of(50));
    word.parse().ok().filter(|_| !word.starts_with('+')).filter(is_year)
}

fn as_day(word: &str) -> Option<u32> {
    word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse().ok().filter(|day| (1..=31).contains(day))
}

fn month(cursor: &mut WordCursor) -> Option<u32> {
    cursor.take_one_of(MONTHS.split_whitespace().zip(1..))
}

/// "4", "4th" or "4-10": the first and the last.
fn days_of_month(cursor: &mut WordCursor) -> Option<[u32; 2]> {
    cursor.take_word(|word| {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        Some([as_day(first)?, as_day(last)?])
    })
}

/// "March 2021", "11 July 1972" or "July 11, 1972". What it lacks is taken from `later`, the end of its range.
fn named_date(cursor: &mut WordCursor, later: Option<Date>) -> Option<Days> {
    let days_first = days_of_month(cursor);
    cursor.take("of");
    let month = month(cursor).or(days_first.and(later).map(|later| later.month() as u32))?;
    let days = days_first.or_else(|| days_of_month(cursor));
    cursor.take("of");
    let year = cursor.take_word(as_year).or(later.map(|later| later.year() as u32))?;
    match days {
        Some([first, last]) => Some(Days::day(year, month, first)?.through(Days::day(year, month, last)?)),
        None => Days::month(year, month),
    }
}

/// "the 90s", "the early sixties", "the 1800s".
fn decade(cursor: &mut WordCursor) -> Option<Days> {
    let [from, to] = cursor.take_one_of([("early", [0, 4]), ("mid", [3, 6]), ("late", [5, 9])]).unwrap_or([0, 9]);
    let in_digits = |word: &str| match word.strip_suffix("0s")?.parse().ok()? {
        tens @ 0..=2 => Some(2000 + 10 * tens),
        tens @ 3..=9 => Some(1900 + 10 * tens),
        tens => Some(10 * tens).filter(|_| (140..210).contains(&tens)),
    };
    let in_words = DECADES.split(' ').zip((1920..).step_by(10));
    let first: u32 = cursor.take_word(in_digits).or_else(|| cursor.take_one_of(in_words))?;
    let is_century = first.is_multiple_of(100) && first < 1900;
    let scale = if is_century { 10 } else { 1 };
    Days::years(first + scale * from, first + scale * (to + 1) - 1)
}

fn century(cursor: &mut WordCursor) -> Option<Days> {
    let first = cursor.take_one_of(CENTURIES)?;
    cursor.take("century").then(|| Days::years(first, first + 99))?
}

/// "1960", "1990-99", "1990-", "2015+", and whatever `--date` takes.
fn in_one_word(word: &str) -> Option<Days> {
    let year = |word: &str| as_year(word).and_then(|year| Days::years(year, year));
    let open = Days { first: None, last: None };
    if let Some(first) = word.strip_suffix('+') {
        // "2000+" is a rating.
        return as_year(first)
            .filter(|year| !year.is_multiple_of(50))
            .and(year(first))
            .map(|first| first.through(open));
    }
    let as_date = || word.trim_start_matches('.').get(..4).and_then(as_year).and(word.parse().ok());
    // "1984/85" is a season.
    let season =
        word.split_once('/').filter(|(first, last)| first.len() == 4 && last.len() != 1 && !last.contains('/'));
    match season.or(word.split_once('-')) {
        Some((first, "")) => Some(year(first)?.through(open)),
        Some(("", last)) => Some(open.through(year(last)?)),
        Some((first, last)) if last.len() == 5 && last.ends_with("0s") => {
            let [first, last] = [first, last].map(|decade| as_year(decade.trim_end_matches('s')));
            Days::years(first?, last? + 9)
        }
        Some((first, last)) if last.len() == 4 => Some(year(first)?.through(year(last)?)),
        // "1990-99" is a range of years, and "2024-03" a month.
        Some((first, last)) if last.len() == 2 && first.get(2..).is_some_and(|own| own < last) => {
            Some(year(first)?.through(year(&format!("{}{last}", first.get(..2)?))?))
        }
        _ => as_date(),
    }
}

fn days_back(day: Date, count: u32) -> Option<Date> {
    day.checked_sub(Duration::days(count.into()))
}

/// The day, the week from Monday, the month or the year that a day is in.
fn around(day: Date, unit: Unit) -> Option<Days> {
    let year = day.year() as u32;
    match unit {
        Unit::Day => Some(Days::between(day, day)),
        Unit::Week => {
            let monday = days_back(day, day.weekday().number_days_from_monday().into())?;
            Some(Days::between(monday, monday.checked_add(Duration::days(6))?))
        }
        Unit::Month => Days::month(year, day.month() as u32),
        Unit::Year => Days::years(year, year),
    }
}

/// "yesterday", "this month", "last week", "the past 30 days".
fn counted_from(today: Date, cursor: &mut WordCursor) -> Option<Days> {
    if let Some(back) = cursor.take_one_of([("today", 0), ("yesterday", 1)]) {
        return around(days_back(today, back)?, Unit::Day);
    }
    if cursor.take("this") {
        return around(today, cursor.take_one_of(UNITS)?);
    }
    if cursor.take("last|past decade") {
        return Some(Days::between(today.replace_day(1).ok()?.replace_year(today.year() - 10).ok()?, today));
    }
    let is_rolling = cursor.take_one_of([("last|previous", false), ("past", true)])?;
    let count = number(cursor).map(|count| count as u32).or(is_rolling.then_some(1));
    let unit = cursor.take_one_of(UNITS)?;
    let Some(count) = count else { return around(around(today, unit)?.first?.previous_day()?, unit) };
    let length = match unit {
        Unit::Day => 1,
        Unit::Week => 7,
        Unit::Month => 30,
        Unit::Year => 365,
    };
    Some(Days::between(days_back(today, count.checked_mul(length)?.checked_sub(1)?)?, today))
}

/// The year that two digits stand for.
pub(in crate::query::words) fn full_year(year: u32) -> u32 {
    if year < 30 { 2000 + year } else { 1900 + year }
}

/// "'72", "around 1970", "the romantic era"
fn loosely(cursor: &mut WordCursor) -> Option<Days> {
    if cursor.take(ABOUT) {
        let year = cursor.take_word(as_year).filter(|year| *year != 2000 && !year.is_multiple_of(100))?;
        return Days::years(year - 2, year + 2);
    }
    if let Some((first, last)) = cursor.take_one_of(ERAS) {
        return Some(Days {
            first: first.and_then(|it| Days::years(it, it)?.first),
            last: last.and_then(|it| Days::years(it, it)?.last),
        });
    }
    // "63/64" is a season.
    let season = |word: &str| {
        let (first, last) = word.split_once('/').filter(|_| word.len() == 5)?;
        let first = full_year(first.parse().ok()?);
        (last.parse() == Ok((first + 1) % 100)).then(|| Days::years(first, first + 1))?
    };
    if let Some(days) = cursor.take_word(season) {
        return Some(days);
    }
    let word = cursor.word().filter(|word| word.follows_apostrophe && word.plain.len() == 2)?;
    let year = word.plain.parse().ok().map(full_year)?;
    cursor.at += 1;
    Days::years(year, year)
}

fn period(today: Date, cursor: &mut WordCursor) -> Option<Days> {
    cursor.take("the? year?");
    if cursor.take("week of|starting|beginning") {
        return around(period(today, cursor)?.first?, Unit::Week);
    }
    (cursor.attempt(|cursor| named_date(cursor, None)))
        .or_else(|| cursor.attempt(decade))
        .or_else(|| cursor.attempt(century))
        .or_else(|| cursor.attempt(loosely))
        .or_else(|| cursor.attempt(|cursor| counted_from(today, cursor)))
        .or_else(|| cursor.take_word(in_one_word))
}

/// "from 1950 to 1970", "between 4 and 10 March 2024".
fn range(today: Date, cursor: &mut WordCursor) -> Option<Days> {
    let joint = if cursor.take("between") { "and|to|-" } else { UNTIL };
    cursor.take("from");
    let mut start = *cursor;
    let whole_first = cursor.attempt(|cursor| period(today, cursor));
    if whole_first.is_none() {
        // The first date lacks its year, so any with a 29 February will do until the second is known.
        named_date(cursor, Days::day(2000, 1, 1)?.first)?;
    }
    (cursor.take(joint) || cursor.word()?.follows_hyphen).then_some(())?;
    let last = period(today, cursor)?;
    Some(whole_first.or_else(|| named_date(&mut start, last.last))?.through(last))
}

/// The "on" of "from 2020 on", which is not that of "from 2020 on time".
fn closing_on(cursor: &mut WordCursor) -> Option<Edge> {
    let on = cursor.word().filter(|word| word.plain == "on")?;
    cursor.at += 1;
    let is_closing = on.ends_clause || cursor.word().is_none() || cursor.sees(AFTER_CLOSING_ON);
    is_closing.then_some(Edge::Since)
}

/// "from 2023" is that year, but some mean the years since.
pub(super) fn note_on_year_alone(cursor: WordCursor) -> Option<Note> {
    let year = as_year(cursor.plain()).filter(|_| cursor.follows("from"))?;
    let instead = Instead::Words(format!("{year} onwards"));
    Some(Note::OtherReading { typed: year.to_string(), taken_for: "that year alone".into(), instead })
}

fn stretch(today: Date, cursor: &mut WordCursor) -> Option<Days> {
    if let Some(days) = cursor.attempt(|cursor| range(today, cursor)) {
        return Some(days);
    }
    // In "pre war" the first word is no edge.
    let edge_before = if cursor.sees("prewar|postwar") { None } else { cursor.take_one_of(BEFORE_DATE) };
    let days = period(today, cursor)?;
    Some(match edge_before.or_else(|| cursor.take_one_of(AFTER_DATE)).or_else(|| cursor.attempt(closing_on)) {
        None => days,
        Some(Edge::Before) => Days { first: None, last: Some(days.first?.previous_day()?) },
        Some(Edge::Until) => Days { first: None, ..days },
        Some(Edge::Since) => Days { last: None, ..days },
        Some(Edge::After) => Days { first: Some(days.last?.next_day()?), last: None },
    })
}

pub(super) fn days(cursor: &mut WordCursor) -> Option<Meaning> {
    // In "wins against 1800s" and "1900 players" a round number is a rating.
    let is_round = cursor.plain().trim_end_matches('s').ends_with("00");
    let is_of_people = cursor.follows("against|vs|versus|beat|beats|beating|to|a|an|as|opponents|opponent|players")
        || cursor.moved_to(cursor.at + 1).sees("player|opponent|beat|beating|level|vs|versus");
    let is_an_age = cursor.follows("his|her|their");
    if (is_round && is_of_people) || (is_an_age && cursor.plain().len() == 3) {
        return None;
    }
    let is_announced = cursor.follows("in|from|during") || cursor.sees("year|the|from|between");
    let days = stretch(OffsetDateTime::now_utc().date(), cursor)?;
    let is_hundreds = |day: Option<Date>| day.is_some_and(|day| day.year() % 100 == 0);
    // So is "1800-2000".
    if !is_announced
        && is_round
        && is_hundreds(days.first)
        && is_hundreds(days.last)
        && days.first?.year() != days.last?.year()
    {
        return None;
    }
    days.first.or(days.last).map(|_| Meaning::Days(days))
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    let edges = BEFORE_DATE.into_iter().chain(AFTER_DATE).map(|(pattern, _)| pattern);
    edges.chain(UNITS.map(|(pattern, _)| pattern)).chain([
        MONTHS,
        DECADES,
        "century today yesterday past early late romantic",
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::query::words::text;

    #[test]
    fn stretches_of_time_come_to_their_days() {
        let wednesday = Days::day(2024, 3, 6).unwrap().first.unwrap();
        for (words, days) in [
            ("yesterday", "2024-03-05"),
            ("this week", "2024-03-04..2024-03-10"),
            ("last week", "2024-02-26..2024-03-03"),
            ("last month", "2024-02"),
            ("the past 7 days", "2024-02-29..2024-03-06"),
            ("the week of 1 January 2021", "2020-12-28..2021-01-03"),
            ("July 11th, 1972", "1972-07-11"),
            ("4-10 March 2024", "2024-03-04..2024-03-10"),
            ("between 4 and 10 March 2024", "2024-03-04..2024-03-10"),
            ("March-May 2021", "2021-03..2021-05"),
            ("before 2024.03.01", "..2024-02"),
            ("1990-99", "1990-01..1999-12"),
            ("the late 80s", "1985-01..1989-12"),
            ("1800s", "1800-01..1899-12"),
        ] {
            let words_cut = text::words(words);
            let mut cursor = WordCursor::new(words, &words_cut);
            assert_eq!(stretch(wednesday, &mut cursor).map(|days| days.to_string()).as_deref(), Some(days), "{words}");
            assert!(cursor.word().is_none(), "{words}");
        }
    }
}
