//! The phrases that always mean the same conditions: styles, lengths and orders.

use strum::VariantArray;

use crate::query::{
    Condition,
    Condition::{AtLeast, AtMost, Measured, NoBots, Search},
    Filters, Measure,
    Measure::{Beauty, Elo, MiddlegameTension, Moves, Sacrifices},
    Parameters, SearchOption,
    SearchOption::{Limit, Reverse, Sort},
    SortKey,
    words::{
        cursor::{WordCursor, words_of},
        meaning::{Meaning, Praise, Sense, Verb},
    },
};

struct Idiom {
    pattern: &'static str,
    /// Empty if it can only be said after "no".
    conditions: &'static [Condition],
    /// What it means after "no"; empty if that cannot be said.
    negated: &'static [Condition],
}

const fn idiom(pattern: &'static str, conditions: &'static [Condition], negated: &'static [Condition]) -> Idiom {
    Idiom { pattern, conditions, negated }
}

const WILD: f64 = 4.9;
const BY_DATE: SearchOption = Sort(SortKey::Date);
const BY_TENSION: SearchOption = Sort(SortKey::Measure(MiddlegameTension));
const BY_MOVES: SearchOption = Sort(SortKey::Measure(Moves));
const BY_ELO: SearchOption = Sort(SortKey::Measure(Elo));
const BY_SACRIFICES: SearchOption = Sort(SortKey::Measure(Sacrifices));
const BY_BEAUTY: SearchOption = Sort(SortKey::Measure(Beauty));

/// The bounds for "sharp" and "quiet" are the quartiles of master games, that for "positional" is the median, and
/// a tenth of games are "wild". A game that ends soon has had no time to be anything but quiet.
#[rustfmt::skip]
const STYLES: &[Idiom] = &[
    idiom("razor|very|really? sharp", &[AtLeast(MiddlegameTension, 4.2)], &[AtMost(MiddlegameTension, 4.2)]),
    idiom("very|really|highly? tense|complicated|complex|doubleedged|exciting|fighting|dynamic|entertaining|thrilling|complications", &[AtLeast(MiddlegameTension, 4.2)], &[AtMost(MiddlegameTension, 4.2)]),
    idiom("very|really? wild|crazy|messy|chaotic|insane|slugfest", &[AtLeast(MiddlegameTension, WILD)], &[AtMost(MiddlegameTension, WILD)]),
    idiom("very|really? quiet|calm|dull|boring|peaceful|dry", &[AtMost(MiddlegameTension, 3.0), AtLeast(Moves, 20.0)], &[AtLeast(MiddlegameTension, 3.0)]),
    idiom("slow? positional|positionally|strategic|strategical|solid|technical|manoeuvring|maneuvering play|chess?", &[AtMost(MiddlegameTension, 3.6), AtLeast(Moves, 20.0)], &[AtLeast(MiddlegameTension, 3.6)]),
    idiom("sharpest|tensest|wildest|craziest|messiest first?", &[Search(BY_TENSION)], &[]),
    idiom("most tense|complicated|complex|exciting|sharp|chaotic|entertaining|dynamic|tactical first?", &[Search(BY_TENSION)], &[]),
    idiom("quietest|calmest|dullest first?", &[Search(BY_TENSION), Search(Reverse), AtLeast(Moves, 20.0)], &[]),
    idiom("most boring|quiet|positional|peaceful", &[Search(BY_TENSION), Search(Reverse), AtLeast(Moves, 20.0)], &[]),
];

#[rustfmt::skip]
const OTHERS: &[Idiom] = &[
    idiom("short|miniature|quick|quickly|fast|brief|brevity|brevities", &[AtMost(Moves, 25.0)], &[AtLeast(Moves, 26.0)]),
    idiom("very|really|super|ultra short|quick|quickly|fast", &[AtMost(Moves, 15.0)], &[AtLeast(Moves, 16.0)]),
    idiom("long|lengthy", &[AtLeast(Moves, 60.0)], &[AtMost(Moves, 59.0)]),
    idiom("very|really|super long", &[AtLeast(Moves, 90.0)], &[AtMost(Moves, 89.0)]),
    idiom("marathon", &[AtLeast(Moves, 90.0)], &[AtMost(Moves, 89.0)]),
    idiom("engine? measured|analysed|analyzed", &[Measured], &[]),
    idiom("measured|analysed|analyzed by an? engine|stockfish", &[Measured], &[]),
    idiom("bot|engine|computer account|opponent|player?", &[], &[NoBots]),
    idiom("human player|opponent?", &[NoBots], &[]),
    idiom("both? player|side? rated", &[AtLeast(Elo, 1.0)], &[]),
    idiom("unrated player?", &[], &[AtLeast(Elo, 1.0)]),
    idiom("most sacrificial|aggressive", &[Search(BY_SACRIFICES)], &[]),
    idiom("longest first?", &[Search(BY_MOVES)], &[]),
    idiom("shortest|quickest|fastest first?", &[Search(BY_MOVES), Search(Reverse)], &[]),
    idiom("most? recent|recently|latest|newest first?", &[Search(BY_DATE)], &[]),
    idiom("oldest|earliest first?", &[Search(BY_DATE), Search(Reverse)], &[]),
    idiom("chronological|chronologically order?", &[Search(BY_DATE), Search(Reverse)], &[]),
    idiom("strongest first?", &[Search(BY_ELO)], &[]),
    idiom("best rated|rating|elo first?", &[Search(BY_ELO)], &[]),
    idiom("weakest first?", &[Search(BY_ELO), Search(Reverse)], &[]),
    idiom("prettiest|best first", &[Search(BY_BEAUTY)], &[]),
    idiom("clearest first?", &[Search(Sort(SortKey::Clarity))], &[]),
    idiom("most similar|alike", &[Search(Sort(SortKey::Score))], &[]),
    idiom("closest first?", &[Search(Sort(SortKey::Score))], &[]),
    idiom("in? reverse|reversed|ascending order?", &[Search(Reverse)], &[]),
];

const PRAISES: [(&str, Praise); 8] = [
    (
        "most? beautiful|brilliant|brilliancy|brilliancies|spectacular|stunning|pretty|prettiest|elegant|flashy|immortal|gem",
        Praise::Beautiful,
    ),
    (
        "very? best|great|greatest|finest|good|nice|nicest|amazing|masterpiece|cool|coolest|awesome|excellent|top of? all? time?",
        Praise::Best,
    ),
    ("most? memorable|impressive|interesting|notable|fun", Praise::Best),
    ("most? model|instructive|textbook|illustrative|exemplary|educational|lesson|masterclass", Praise::Model),
    ("to|for teach|teaching|study|studying|learn|learning from?", Praise::Model),
    ("for|to show|teach? my|a|our? student|kid|class|pupil|lesson", Praise::Model),
    ("most? typical|thematic|classic|clear|clean|standard|simple|easy|basic", Praise::Typical),
    ("for club? beginner|improver|novice|player", Praise::Typical),
];
/// Who asks so wants games in which it went well.
const HOW_TO: [&str; 3] = ["how to", "how do|can|should|would i|you|one|we", "best? way|plan to"];

const SORTED_BY: &str = "sort|sorted|order|ordered|rank|ranked by";
const MOST: [(&str, bool); 2] =
    [("most|highest|greatest|maximum|biggest", false), ("least|fewest|lowest|minimum|smallest", true)];

/// "sorted by" and any name that `--sort` takes, or "highest" and any measure.
pub(super) fn order(cursor: &mut WordCursor) -> Option<Meaning> {
    let named = |is_plain: bool| {
        let keys = SortKey::all().filter(move |key| !is_plain || *key != SortKey::Measure(Sacrifices));
        keys.flat_map(|key| key.names().map(move |name| (name.replace('-', " "), key)))
    };
    let (key, is_reversed) = if let Some(is_plain) = cursor.take_one_of([(SORTED_BY, false), ("by", true)]) {
        cursor.take("the? number of");
        cursor.take("average|game|player");
        let key = cursor.take_one_of(named(is_plain))?;
        let directions = [
            ("descending|desc", false),
            ("highest|newest|longest first", false),
            ("asc", true),
            ("lowest|oldest|shortest first", true),
        ];
        (key, cursor.take_one_of(directions).unwrap_or(false))
    } else {
        let is_reversed = cursor.take_one_of(MOST)?;
        cursor.take("average");
        cursor.take("number of");
        let measure =
            cursor.take_one_of(Measure::VARIANTS.iter().map(|&measure| (measure.describe().words, measure)))?;
        cursor.take("first");
        (SortKey::Measure(measure), is_reversed)
    };
    // "maximum rating 2000" is a bound.
    let is_bound = cursor.plain().parse::<f64>().is_ok() && !cursor.follows("first");
    (!is_bound || key == SortKey::Date).then(|| {
        Meaning::Other(Sense::of([Search(Sort(key))].into_iter().chain(is_reversed.then_some(Search(Reverse)))))
    })
}

/// "last game", "first ever win"
pub(super) fn first_or_last(cursor: &mut WordCursor) -> Option<Meaning> {
    let is_first = cursor.take_one_of([("very? first ever|recorded|known?", true), ("very? last|final", false)])?;
    let mut ahead = *cursor;
    let is_one = (0..3).any(|_| {
        ahead
            .take_word(Some)
            .is_some_and(|word| ["game", "win", "loss", "draw", "victory", "defeat", "time"].contains(&word))
    });
    cursor.take("time");
    is_one.then(|| {
        Meaning::Other(Sense::of(
            [Search(BY_DATE), Search(Limit(1))].into_iter().chain(is_first.then_some(Search(Reverse))),
        ))
    })
}

fn take_idiom(cursor: &mut WordCursor, table: &[Idiom]) -> Option<Meaning> {
    let idiom = cursor.take_one_of(table.iter().map(|idiom| (idiom.pattern, idiom)))?;
    Some(Meaning::Other(Sense { conditions: idiom.conditions.into(), negated: idiom.negated.into() }))
}

pub(super) fn style(cursor: &mut WordCursor) -> Option<Meaning> {
    if cursor.take("back and forth") || cursor.take("rollercoaster|swingy|topsyturvy") {
        let wild = Meaning::Other(Sense::of([AtLeast(MiddlegameTension, WILD)]));
        return Some(Meaning::Several(vec![wild, Meaning::Widened("wild games".into())]));
    }
    take_idiom(cursor, STYLES)
}

/// The styles that the page offers as a list, each with what its word stands for.
pub fn styles() -> impl Iterator<Item = (&'static str, &'static [Condition])> {
    let idiom_of = |word: &str| STYLES.iter().find(|idiom| words_of(idiom.pattern).any(|own| own == word));
    ["quiet", "sharp", "wild"].into_iter().filter_map(move |word| Some((word, idiom_of(word)?.conditions)))
}

pub(super) fn other(cursor: &mut WordCursor) -> Option<Meaning> {
    take_idiom(cursor, OTHERS)
}

pub(super) fn praise(cursor: &mut WordCursor) -> Option<Meaning> {
    if cursor.take_one_of(HOW_TO.map(|pattern| (pattern, ()))).is_some() {
        return Some(Meaning::Verb(Verb::Prevails));
    }
    Some(match cursor.take_one_of(PRAISES)? {
        Praise::Typical => Meaning::Praise(Praise::Typical),
        praise => Meaning::Several(vec![Meaning::Praise(praise), Meaning::Verb(Verb::Prevails)]),
    })
}

/// A filter that is said as its flag is: "termination time", "no bots".
pub(super) fn by_name(cursor: &mut WordCursor) -> Option<Meaning> {
    let rows = Filters::all().iter().filter(|row| row.is_in_words);
    let row = cursor.take_one_of(rows.map(|row| (row.name.replace('-', " "), row)))?;
    let mut filters = Filters::default();
    match row.value_name {
        Some(_) => cursor.take_word(|word| row.set(&mut filters, word).ok())?,
        None => row.set(&mut filters, "true").ok()?,
    }
    Some(Meaning::Other(Sense::of(filters.iter().cloned())))
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    let idioms = STYLES.iter().chain(OTHERS).map(|idiom| idiom.pattern);
    idioms
        .chain(PRAISES.map(|(pattern, _)| pattern))
        .chain(MOST.map(|(pattern, _)| pattern))
        .chain(HOW_TO)
        .chain([SORTED_BY])
}
