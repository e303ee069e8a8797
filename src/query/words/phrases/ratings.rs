//! Strength in words: "grandmasters", "both rated 2500+", "a lower-rated opponent". The sentence says whose it is.

use super::numbers::least_number;
use crate::query::words::{
    cursor::WordCursor,
    meaning::{Meaning, RatingPhrase},
};

const LEVELS: [(&str, Option<u16>, Option<u16>); 14] = [
    ("elite|supergm|supergrandmaster|worldclass", Some(2700), None),
    ("super gm|gms", Some(2700), None),
    ("top|high|highly level|rated|class", Some(2600), None),
    ("top player|gm|gms|grandmaster", Some(2600), None),
    ("grandmaster|gm|gms", Some(2500), None),
    ("strong|good player|opponent|opposition", Some(2400), None),
    ("international? master|ims|professional|pro", Some(2400), None),
    ("fm|fms|fidemaster", Some(2300), None),
    ("titled", Some(2200), None),
    ("expert", Some(2000), None),
    ("club|amateur", None, Some(2200)),
    ("low|lowly level|rated|elo", None, Some(1600)),
    ("weak player|opponent|opposition", None, Some(1600)),
    ("beginner|novice|newbie", None, Some(1200)),
];
const PEOPLE: &str = "player|opponent|opposition|side|people";
const BOTH: &str = "both|two|2 player|side|opponent? are|were|was?";

pub(super) fn level(cursor: &mut WordCursor) -> Option<Meaning> {
    let (least, most) = cursor.take_one_of(LEVELS.map(|(pattern, least, most)| (pattern, (least, most))))?;
    cursor.take("level|strength? play?");
    Some(Meaning::Rating(RatingPhrase { least, most, ..RatingPhrase::default() }))
}

/// "both players over 2700"
pub(super) fn of_both(cursor: &mut WordCursor) -> Option<Meaning> {
    cursor.take(BOTH).then_some(())?;
    match cursor.attempt(super::numbers::bounds).or_else(|| level(cursor))? {
        Meaning::Rating(rating) => Some(Meaning::Rating(RatingPhrase { is_of_both: true, ..rating })),
        _ => None,
    }
}

/// "underdog", "much stronger opponents", "rated 300 points higher"
pub(super) fn relative(cursor: &mut WordCursor) -> Option<Meaning> {
    /// What "much stronger" stands for.
    const MUCH: f64 = 200.0;
    if let Some(is_higher) = cursor.take_one_of([("underdog|outsider", false), ("rating? favourite|favorite", true)]) {
        return Some(Meaning::RelativeRating { is_higher, gap: 1.0 });
    }
    let is_rated = cursor.take("rated");
    let points =
        cursor.attempt(|cursor| least_number(cursor).filter(|_| cursor.take("rating|elo? point|pt|elo") || is_rated));
    let gap = points.or(cursor.take("much|far|way").then_some(MUCH));
    let is_higher = cursor.take_one_of([("higher|stronger|better|above", true), ("lower|weaker|below", false)])?;
    let is_named = cursor.take("rated|ranked|rating|elo") | cursor.take(PEOPLE);
    let is_bound = cursor.sees("than") || cursor.plain().starts_with(|c: char| c.is_ascii_digit()) && !is_named;
    ((is_named || is_rated || points.is_some()) && !is_bound)
        .then(|| Meaning::RelativeRating { is_higher, gap: gap.unwrap_or(1.0) })
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    LEVELS.into_iter().map(|(pattern, ..)| pattern).chain([
        PEOPLE,
        BOTH,
        "underdog favourite stronger weaker higher lower",
    ])
}
