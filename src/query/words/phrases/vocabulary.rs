//! The phrases that always mean the same: the joints of a sentence, results, speeds, styles and orders.

use shakmaty::Color;

use crate::{
    game::{GameResult, Speed},
    query::{
        Condition::{self, AtLeast, AtMost, Measured, Search},
        Filters,
        Measure::{Beauty, Elo, MiddlegameTension, Moves, Sacrifices},
        Parameters, ResultWanted,
        SearchOption::{Reverse, Sort},
        SortKey,
        words::{
            cursor::{Cursor, words_of},
            meaning::{Link, Meaning, Sense, Verb, Who},
        },
    },
};

const JOINTS: &[(&str, Meaning)] = &[
    ("game|a|an|in|of|from|on|at|all|any|some|only|just|both|each|every|-|so|also|then|but|chess", Meaning::Filler),
    ("show|find|give|get|got|getting|list|search|see|want|need|like|look|looking for?", Meaning::Filler),
    ("me|i|id|you|can|could|would|please|there|is|are|was|were|being|been|do|does|did|it|its", Meaning::Filler),
    ("where|which|that|who|what|when|how|this|these|those|he|she|they|his|her|him|their|between", Meaning::Filler),
    ("similar|example|position|idea|theme|motif|pattern|featuring|containing|involving|including", Meaning::Filler),
    ("played|during|encounter|database|archive|type|style|player|match|matches|tournament|event", Meaning::Filler),
    ("ending|ended|ends|end|finishing|finished|leading|leads|resulting in|with|to", Meaning::Filler),
    ("reaching|reached|reaches|arising|goes|went|going|into|make|made|making|opening", Meaning::Filler),
    ("deliver|delivered|delivering|execute|executed|executing|land|landed|pull|pulled off?", Meaning::Filler),
    ("found|finding|spot|spotted|saved|save|achieve|achieved|gain|gained|manage|managed|involve", Meaning::Filler),
    ("model|instructive|textbook|typical|illustrative|illustrating|showing|lesson|study|about", Meaning::Filler),
    ("how many", Meaning::Filler),
    ("ever|entire|whole|complete|full|career|collection|repertoire|either|our|us|lets", Meaning::Filler),
    ("no|not|non|without|w/o|except|excluding|exclude|minus|never|neither", Meaning::Not),
    ("other|anything|everything than|but", Meaning::Not),
    ("the", Meaning::Link(Link::The)),
    ("and|&|+|plus", Meaning::Link(Link::And)),
    ("or|nor|/", Meaning::Link(Link::Or)),
    ("with|w/|as|playing|play|use|using|used|has|have|had|having", Meaning::Link(Link::With)),
    ("against|vs|v|versus|facing|face|faced|meet|meeting", Meaning::Link(Link::Against)),
    ("defend|defending|defended|fight|fighting against?", Meaning::Link(Link::Against)),
    ("handle|handled|handling|deal|dealt|dealing|answer|answered|countering with?", Meaning::Link(Link::Against)),
    ("respond|responded|reply|replies|replied|response to", Meaning::Link(Link::Against)),
    ("allow|allowed|allowing|suffer|suffered|suffering|concede|conceded from?", Meaning::Link(Link::Against)),
    ("walk|walked|walking|run|ran|running|blunder|blundered|blundering into", Meaning::Link(Link::Against)),
    ("caught|hit|victim by|in|of|with", Meaning::Link(Link::Against)),
    ("to|over", Meaning::Link(Link::To)),
    ("by|for|via", Meaning::Link(Link::By)),
    ("win|won|winning|victory|victories|convert|converted|converting|successful", Meaning::Verb(Verb::Wins)),
    ("defeats|defeated", Meaning::Verb(Verb::Defeats)),
    ("lose|lost|loss|losses|losing|beaten|defeat|resign|resigned", Meaning::Verb(Verb::Loses)),
    ("get|got|getting|is|was|being beaten|defeated|crushed|outplayed|destroyed", Meaning::Verb(Verb::Loses)),
    (
        "beat|beating|defeating|crush|crushes|crushed|crushing|outplay|outplayed|outplaying|destroy|refuting",
        Meaning::Verb(Verb::Beats),
    ),
    ("has|have|had beaten|defeated", Meaning::Verb(Verb::Beats)),
    ("get|got|getting|is|was|being? beaten|defeated|crushed|outplayed|destroyed by", Meaning::Verb(Verb::LosesTo)),
    ("fall|fell|falling|succumb victim|prey? to|for|into", Meaning::Verb(Verb::FallsTo)),
    ("white piece|side?", Meaning::Colour(Color::White)),
    ("black piece|side?", Meaning::Colour(Color::Black)),
    ("winner", Meaning::Party(Who::Winner)),
    ("winning side|player", Meaning::Party(Who::Winner)),
    ("loser", Meaning::Party(Who::Loser)),
    ("losing side|player", Meaning::Party(Who::Loser)),
    ("opponent", Meaning::Party(Who::Opponent)),
    ("castle|castled|castling on? the? queenside|long", Meaning::Castles("O-O-O")),
    ("queenside|long castle|castling", Meaning::Castles("O-O-O")),
    ("o o o", Meaning::Castles("O-O-O")),
    ("castle|castled|castling on? the? kingside|short", Meaning::Castles("O-O")),
    ("kingside|short castle|castling", Meaning::Castles("O-O")),
    ("1-0", Meaning::WonBy(Color::White)),
    ("0-1", Meaning::WonBy(Color::Black)),
    ("bullet|hyperbullet|ultrabullet", Meaning::Speed(Speed::Bullet)),
    ("blitz", Meaning::Speed(Speed::Blitz)),
    ("rapid|rapidplay", Meaning::Speed(Speed::Rapid)),
    ("classical time? control|game|chess?", Meaning::Speed(Speed::Classical)),
    ("standard|slow|long|normal time control", Meaning::Speed(Speed::Classical)),
    ("slow game|chess", Meaning::Speed(Speed::Classical)),
    ("correspondence|daily|postal|corr", Meaning::Speed(Speed::Correspondence)),
];

struct Expression {
    pattern: &'static str,
    conditions: &'static [Condition],
    /// What it means after "no"; empty if that cannot be said.
    negated: &'static [Condition],
}

const fn entry(pattern: &'static str, conditions: &'static [Condition], negated: &'static [Condition]) -> Expression {
    Expression { pattern, conditions, negated }
}

const DRAW: Condition = Condition::Result(ResultWanted::Is(GameResult::Draw));
const DECISIVE: Condition = Condition::Result(ResultWanted::Decisive);
const EVENTS: [(&str, &str); 4] = [
    ("world chess? championship|champ|ch|title match|matches?", "world ch"),
    ("candidates tournament|match|matches?", "candidat"),
    ("olympiad", "olympiad"),
    ("interzonal", "interzonal"),
];

/// The bounds for "sharp" and "quiet" are the quartiles of master games, that for "positional" is the median, and
/// a tenth of games are "wild". A game that ends soon has had no time to be anything but quiet.
const STYLES: &[Expression] = &[
    entry("razor|very? sharp", &[AtLeast(MiddlegameTension, 4.2)], &[AtMost(MiddlegameTension, 4.2)]),
    entry(
        "tense|complicated|complex|doubleedged|exciting|fighting",
        &[AtLeast(MiddlegameTension, 4.2)],
        &[AtMost(MiddlegameTension, 4.2)],
    ),
    entry("wild|crazy|messy|chaotic", &[AtLeast(MiddlegameTension, 4.9)], &[AtMost(MiddlegameTension, 4.9)]),
    entry(
        "quiet|calm|dull|boring|peaceful|dry",
        &[AtMost(MiddlegameTension, 3.0), AtLeast(Moves, 20.0)],
        &[AtLeast(MiddlegameTension, 3.0)],
    ),
    entry(
        "positional|strategic|strategical|solid|technical play|chess?",
        &[AtMost(MiddlegameTension, 3.6), AtLeast(Moves, 20.0)],
        &[AtLeast(MiddlegameTension, 3.6)],
    ),
    entry("sharpest", &[Search(Sort(SortKey::Measure(MiddlegameTension)))], &[]),
    entry("tensest|wildest|craziest", &[Search(Sort(SortKey::Measure(MiddlegameTension)))], &[]),
    entry("most tense|complicated|complex|exciting|sharp", &[Search(Sort(SortKey::Measure(MiddlegameTension)))], &[]),
    entry(
        "quietest|calmest|dullest",
        &[Search(Sort(SortKey::Measure(MiddlegameTension))), Search(Reverse), AtLeast(Moves, 20.0)],
        &[],
    ),
];

const OTHERS: &[Expression] = &[
    entry("draw|drawn|drew|drawing|tie|1/2-1/2|1/2|0.5-0.5", &[DRAW], &[DECISIVE]),
    entry("decisive|decided result?", &[DECISIVE], &[DRAW]),
    entry("unfinished|*", &[Condition::Result(ResultWanted::Is(GameResult::Unknown))], &[]),
    entry("short|miniature|quick", &[AtMost(Moves, 25.0)], &[AtLeast(Moves, 26.0)]),
    entry("long|marathon|lengthy", &[AtLeast(Moves, 60.0)], &[AtMost(Moves, 59.0)]),
    entry("grandmaster|gm|master level?", &[AtLeast(Elo, 2400.0)], &[]),
    entry("elite|supergm|supergrandmaster level?", &[AtLeast(Elo, 2700.0)], &[]),
    entry("top|high level|rated", &[AtLeast(Elo, 2600.0)], &[]),
    entry("club|amateur level?", &[AtMost(Elo, 2200.0)], &[]),
    entry("engine? measured|analysed|analyzed", &[Measured], &[]),
    entry("measured|analysed|analyzed by an? engine|stockfish", &[Measured], &[]),
    entry(
        "most? beautiful|brilliant|brilliancy|brilliancies|spectacular",
        &[Search(Sort(SortKey::Measure(Beauty)))],
        &[],
    ),
    entry(
        "best|great|greatest|finest|nice|nicest|pretty|prettiest|amazing|masterpiece|immortal",
        &[Search(Sort(SortKey::Measure(Beauty)))],
        &[],
    ),
    entry("most sacrifices|sacs|sacrificial", &[Search(Sort(SortKey::Measure(Sacrifices)))], &[]),
    entry("fewest|least sacrifices|sacs", &[Search(Sort(SortKey::Measure(Sacrifices))), Search(Reverse)], &[]),
    entry("longest first?", &[Search(Sort(SortKey::Measure(Moves)))], &[]),
    entry("shortest|quickest|fastest first?", &[Search(Sort(SortKey::Measure(Moves))), Search(Reverse)], &[]),
    entry("most? recent|latest|newest first?", &[Search(Sort(SortKey::Date))], &[]),
    entry("oldest|earliest first?", &[Search(Sort(SortKey::Date)), Search(Reverse)], &[]),
    entry("chronological|chronologically order?", &[Search(Sort(SortKey::Date)), Search(Reverse)], &[]),
    entry("strongest first?", &[Search(Sort(SortKey::Measure(Elo)))], &[]),
    entry("highest|best rated|rating|elo first?", &[Search(Sort(SortKey::Measure(Elo)))], &[]),
    entry("weakest first?", &[Search(Sort(SortKey::Measure(Elo))), Search(Reverse)], &[]),
    entry("lowest rated|rating|elo first?", &[Search(Sort(SortKey::Measure(Elo))), Search(Reverse)], &[]),
    entry("clearest first?", &[Search(Sort(SortKey::Clarity))], &[]),
    entry("most similar|alike", &[Search(Sort(SortKey::Score))], &[]),
    entry("closest first?", &[Search(Sort(SortKey::Score))], &[]),
    entry("in? reverse|reversed|ascending order?", &[Search(Reverse)], &[]),
];

const SORTED_BY: &str = "sort|sorted|order|ordered|rank|ranked by";

/// "sorted by" and any name that `--sort` takes.
pub(super) fn order(cursor: &mut Cursor) -> Option<Meaning> {
    cursor.take(SORTED_BY).then_some(())?;
    cursor.take("the? number of");
    let names = SortKey::all().flat_map(|key| key.names().map(move |name| (name.replace('-', " "), key)));
    let key = cursor.take_one_of(names)?;
    cursor.take("descending");
    Some(Meaning::Other(Sense::of([Search(Sort(key))])))
}

pub(super) fn joint(cursor: &mut Cursor) -> Option<Meaning> {
    cursor.take_one_of(JOINTS.iter().map(|(pattern, meaning)| (pattern, meaning))).cloned()
}

fn expression(cursor: &mut Cursor, table: &[Expression]) -> Option<Meaning> {
    let entry = cursor.take_one_of(table.iter().map(|entry| (entry.pattern, entry)))?;
    Some(Meaning::Other(Sense { conditions: entry.conditions.into(), negated: entry.negated.into() }))
}

pub(super) fn style(cursor: &mut Cursor) -> Option<Meaning> {
    expression(cursor, STYLES)
}

/// The styles that the page offers as a list, each with what its word stands for.
pub fn styles() -> impl Iterator<Item = (&'static str, &'static [Condition])> {
    let entry_of = |word: &str| STYLES.iter().find(|entry| words_of(entry.pattern).any(|own| own == word));
    ["quiet", "sharp", "wild"].into_iter().filter_map(move |word| Some((word, entry_of(word)?.conditions)))
}

pub(super) fn other(cursor: &mut Cursor) -> Option<Meaning> {
    if cursor.take("speed chess") {
        let fast = Condition::Speed(vec![Speed::Bullet, Speed::Blitz, Speed::Rapid]);
        let slow = Condition::Speed(vec![Speed::Classical, Speed::Correspondence]);
        return Some(Meaning::Other(Sense::of([fast]).or_else(slow)));
    }
    expression(cursor, OTHERS)
}

pub(super) fn event(cursor: &mut Cursor) -> Option<Meaning> {
    Some(Meaning::Other(Sense::of([Condition::Event(cursor.take_one_of(EVENTS)?.into())])))
}

/// A filter that is said as its flag is: "round 5", "no bots".
pub(super) fn by_name(cursor: &mut Cursor) -> Option<Meaning> {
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
    let joints = JOINTS.iter().map(|(pattern, _)| *pattern).chain(EVENTS.map(|(pattern, _)| pattern));
    let entries = STYLES.iter().chain(OTHERS);
    joints.chain(entries.map(|entry| entry.pattern)).chain([SORTED_BY, "speed"])
}
