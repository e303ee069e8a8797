//! Bounds on ratings, lengths, sacrifices and measures, the number of hits, and ECO codes.

use strum::VariantArray;

use crate::query::{
    Condition, EcoRange, Measure, SearchOption, SortKey,
    words::{
        cursor::WordCursor,
        meaning::{Meaning, Praise, RatingPhrase, Sense, Verb},
    },
};

const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
    seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety hundred";
pub(super) const ABOUT: &str = "about|around|roughly|approximately|circa|near|~";
/// A number in this range with no unit is a rating.
const RATINGS: std::ops::RangeInclusive<f64> = 400.0..=4000.0;

/// Each can stand before its number or after it.
fn quantities() -> impl Iterator<Item = (&'static str, Measure)> {
    Measure::VARIANTS.iter().map(|&measure| (measure.describe().words, measure))
}

#[derive(Clone, Copy, PartialEq)]
enum Comparison {
    Below,
    AtMost,
    Exactly,
    AtLeast,
    Above,
}

const BEFORE_NUMBER: [(&str, Comparison); 11] = [
    ("under|below|sub|<", Comparison::Below),
    ("less|fewer|shorter|lower than", Comparison::Below),
    ("at most", Comparison::AtMost),
    ("up to", Comparison::AtMost),
    ("within|max|maximum|<= of?", Comparison::AtMost),
    ("no|not more|longer|higher|over|above than?", Comparison::AtMost),
    ("exactly|=", Comparison::Exactly),
    ("at? least|min|minimum|>= of?", Comparison::AtLeast),
    ("no|not less|fewer|shorter|lower|under|below than?", Comparison::AtLeast),
    ("over|above|beyond|>", Comparison::Above),
    ("more|longer|higher|greater than", Comparison::Above),
];
const AFTER_NUMBER: [(&str, Comparison); 5] = [
    ("or|and less|fewer|lower|below|under|shorter", Comparison::AtMost),
    ("at? most|max|maximum|tops", Comparison::AtMost),
    ("minimum", Comparison::AtLeast),
    ("or|and more|higher|above|over|up|longer|better", Comparison::AtLeast),
    ("+|plus", Comparison::AtLeast),
];

enum Quantity {
    /// With no comparison, it is exact for moves and else a least value.
    One(f64, Option<Comparison>),
    Between(f64, f64),
}

fn in_digits(word: &str) -> Option<f64> {
    word.chars().all(|c| c.is_ascii_digit() || c == '.').then(|| word.parse().ok())?
}

/// In digits, or in words up to a hundred.
pub(super) fn number(cursor: &mut WordCursor) -> Option<f64> {
    let place_in =
        |list: &str, word: &str| list.split_whitespace().position(|own| own == word).map(|place| place as f64);
    if let Some(tens) = cursor.take_word(|word| place_in(TENS, word)) {
        let units = cursor.take_word(|word| place_in(UNITS, word).filter(|&units| units < 10.0));
        return Some(10.0 * (tens + 2.0) + units.unwrap_or(0.0));
    }
    cursor.take_word(|word| in_digits(word).or_else(|| place_in(UNITS, word)))
}

/// "1800-2000", "2400+", "U1800" or "2600s".
fn in_one_word(word: &str) -> Option<Quantity> {
    if let Some((first, last)) = word.split_once('-') {
        Some(Quantity::Between(in_digits(first)?, in_digits(last)?))
    } else if let Some(least) = word.strip_suffix('+') {
        Some(Quantity::One(in_digits(least)?, Some(Comparison::AtLeast)))
    } else if let Some(hundreds) = word.strip_suffix("00s").and_then(in_digits) {
        // So few get further that "2700s" are all who have got there.
        let range = Quantity::Between(100.0 * hundreds, 100.0 * hundreds + 99.0);
        Some(if hundreds < 27.0 { range } else { Quantity::One(100.0 * hundreds, Some(Comparison::AtLeast)) })
    } else {
        Some(Quantity::One(in_digits(word.strip_prefix('u')?)?, Some(Comparison::Below)))
    }
}

fn range(cursor: &mut WordCursor) -> Option<Quantity> {
    let joint = if cursor.take("between") { "and|to|-" } else { "to|-" };
    cursor.take("from");
    let first = number(cursor)?;
    cursor.take(joint).then_some(())?;
    Some(Quantity::Between(first, number(cursor)?))
}

fn amount(cursor: &mut WordCursor) -> Option<Quantity> {
    let about = |cursor: &mut WordCursor| {
        let middle = cursor.take(ABOUT).then(|| number(cursor))??;
        let margin = if RATINGS.contains(&middle) { 100.0 } else { (middle / 10.0).ceil() };
        Some(Quantity::Between((middle - margin).max(0.0), middle + margin))
    };
    cursor.attempt(range).or_else(|| cursor.attempt(about)).or_else(|| cursor.take_word(in_one_word)).or_else(|| {
        let before = cursor.take_one_of(BEFORE_NUMBER);
        let number = number(cursor)?;
        Some(Quantity::One(number, before.or_else(|| cursor.take_one_of(AFTER_NUMBER))))
    })
}

pub(super) fn bounds(cursor: &mut WordCursor) -> Option<Meaning> {
    // As in "min elo 2400".
    let names_quantity = |mut ahead: WordCursor| ahead.take_one_of(quantities()).is_some();
    let comparison_first =
        cursor.attempt(|cursor| cursor.take_one_of(BEFORE_NUMBER).filter(|_| names_quantity(*cursor)));
    let named_first = cursor.take_one_of(quantities());
    if named_first.is_some() {
        cursor.take("of|is|was");
    }
    let mut amount = amount(cursor)?;
    let named_last = named_first.is_none().then(|| cursor.take_one_of(quantities())).flatten();
    if let Quantity::One(_, comparison @ None) = &mut amount {
        *comparison = comparison_first.or_else(|| cursor.take_one_of(AFTER_NUMBER));
    }
    let is_rating = match amount {
        Quantity::One(number, _) => RATINGS.contains(&number),
        Quantity::Between(first, last) => RATINGS.contains(&first) && RATINGS.contains(&last),
    };
    // In "2024 sacrifices" the number is a year, and in "5 upsets" it is that of the games.
    let is_year = matches!(amount, Quantity::One(1400.0..2100.0, None));
    if named_last.is_some_and(|measure| {
        (is_year && measure != Measure::Elo) || [Measure::Upset, Measure::Comeback].contains(&measure)
    }) {
        return None;
    }
    let is_bare = matches!(amount, Quantity::One(_, None));
    let is_countable = |quantity| [Measure::Moves, Measure::Sacrifices].contains(&quantity);
    let quantity = match named_first {
        // In "sacrifices 1960", "sacrifices under 30 moves" and "move 30" the number does not count them.
        Some(named) if is_countable(named) && (is_bare || is_rating || names_quantity(*cursor)) => return None,
        _ => named_first.or(named_last).or(is_rating.then_some(Measure::Elo))?,
    };
    let usual = if quantity == Measure::Moves { Comparison::Exactly } else { Comparison::AtLeast };
    // By how much "under 40" differs from "at most 40".
    let step = f64::from(quantity.describe().is_whole());
    let bounds @ [least, most] = match amount {
        Quantity::Between(first, last) => [Some(first), Some(last)],
        Quantity::One(number, comparison) => match comparison.unwrap_or(usual) {
            Comparison::Below => [None, Some((number - step).max(0.0))],
            Comparison::AtMost => [None, Some(number)],
            Comparison::Exactly => [Some(number), Some(number)],
            Comparison::AtLeast if number == 0.0 && is_bare => [None, Some(0.0)],
            Comparison::AtLeast => [Some(number), None],
            Comparison::Above => [Some(number + step), None],
        },
    };
    if quantity.describe().is_whole()
        && least.into_iter().chain(most).any(|it| it.fract() != 0.0 || it > u32::MAX.into())
    {
        return None;
    }
    let least = least.map(|least| Condition::AtLeast(quantity, least));
    let sense = Sense::of(least.into_iter().chain(most.map(|most| Condition::AtMost(quantity, most))));
    Some(match quantity {
        Measure::Sacrifices => Meaning::Sacrifices(sense),
        Measure::Elo if is_rating => {
            let [least, most] = bounds.map(|bound| bound.map(|it| it as u16));
            Meaning::Rating(RatingPhrase { least, most, is_bare, is_named: named_first.is_some(), is_of_both: false })
        }
        Measure::Elo => return None,
        _ => Meaning::Other(sense),
    })
}

/// "300", "300+", "at least 300" or "over 300", where only a least value makes sense.
pub(super) fn least_number(cursor: &mut WordCursor) -> Option<f64> {
    match amount(cursor)? {
        Quantity::One(number, None | Some(Comparison::AtLeast | Comparison::Above)) if number.fract() == 0.0 => {
            Some(number.min(*RATINGS.end()))
        }
        _ => None,
    }
}

/// "before move 20", "by move 25", "past move 60"
pub(super) fn by_move(cursor: &mut WordCursor) -> Option<Meaning> {
    let edges = [
        ("over|finished|ended|decided? before move", -1.0),
        ("over|finished|ended|decided? by move", 0.0),
        ("after|past|beyond move", 1.0),
    ];
    let step: f64 = cursor.take_one_of(edges)?;
    let moves = number(cursor).filter(|moves| moves.fract() == 0.0 && (1.0..1000.0).contains(moves))? + step;
    let bound = if step > 0.0 { Condition::AtLeast } else { Condition::AtMost };
    Some(Meaning::ByMove(Sense::of([bound(Measure::Moves, moves)])))
}

/// A number alone, which may be that of the games.
pub(super) fn count(cursor: &mut WordCursor) -> Option<Meaning> {
    number(cursor)
        .filter(|count| count.fract() == 0.0 && (1.0..*RATINGS.start()).contains(count))
        .map(|it| Meaning::Count(it as usize))
}

/// "top 5", "last 10 games", and the number in "3 longest".
pub(super) fn limit(cursor: &mut WordCursor) -> Option<Meaning> {
    let is_top = cursor.sees("top");
    let lead = cursor.take_one_of([
        ("top|first|limit", None),
        ("last|latest", Some(SortKey::Date)),
        ("newest", Some(SortKey::Date)),
    ]);
    let count = number(cursor).filter(|count| count.fract() == 0.0 && (1.0..*RATINGS.start()).contains(count))?;
    let is_count_of_games = cursor.sees("game|example|most|result|hit") || cursor.plain().ends_with("est");
    (is_count_of_games || (lead.is_some() && !cursor.sees("move|player|year|month|week|day"))).then_some(())?;
    let sort = lead.flatten().map(SearchOption::Sort);
    let limit =
        Meaning::Other(Sense::of([SearchOption::Limit(count as usize)].into_iter().chain(sort).map(Condition::Search)));
    Some(if is_top {
        Meaning::Several(vec![limit, Meaning::Praise(Praise::Top), Meaning::Verb(Verb::Prevails)])
    } else {
        limit
    })
}

pub(super) fn eco(cursor: &mut WordCursor) -> Option<Meaning> {
    let is_announced = cursor.take("eco code?");
    let code = |cursor: &mut WordCursor| {
        let is_code = |word: &str| is_announced || (word.len() >= 3 && word.contains(char::is_numeric));
        cursor.take_word(|word| (is_code(word) && word.parse::<EcoRange>().is_ok()).then(|| word.to_uppercase()))
    };
    let first = code(cursor)?;
    let last = cursor.attempt(|cursor| cursor.take("to|through|-").then(|| code(cursor))?);
    let codes = last.map_or(first.clone(), |last| format!("{first}-{last}"));
    Some(Meaning::Other(Sense::of([Condition::Eco(codes.parse().ok()?)])))
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    let comparisons = BEFORE_NUMBER.into_iter().chain(AFTER_NUMBER).map(|(pattern, _)| pattern);
    comparisons.chain(quantities().map(|(pattern, _)| pattern)).chain([UNITS, TENS, ABOUT, "top first last eco limit"])
}
