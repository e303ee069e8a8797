//! How a game went: the way it ended, upsets and comebacks.

use strum::VariantArray;

use super::numbers::{least_number, number};
use crate::{
    features::Termination,
    game::GameResult,
    query::{
        Condition, Measure, ResultWanted, SearchOption, SortKey,
        words::{
            cursor::WordCursor,
            meaning::{Meaning, Sense, Verb},
        },
    },
};

/// In points of rating. The weaker player is expected to score a quarter of the points, and a tenth.
const UPSET: f64 = 200.0;
const BIG_UPSET: f64 = 400.0;
/// In pawns.
const COMEBACK: f64 = 2.0;
const BIG_COMEBACK: f64 = 5.0;

const DRAW: &str =
    "draw|drawn|drew|drawing|tie|tied|1/2-1/2|1/2|0.5-0.5|hold|held|holding|save|saved|saving a|the? draw?";
const BY: &str = "by|on|due|because|through|via|with to|of?";
const TERMINATIONS: [(&str, Termination); 15] = [
    ("on|by time", Termination::Time),
    ("on the clock", Termination::Time),
    ("timeout|flagfall", Termination::Time),
    ("time forfeit", Termination::Time),
    ("resignation", Termination::Resignation),
    ("threefold|3fold|3? fold? repetition", Termination::Repetition),
    ("threefold", Termination::Repetition),
    ("mutual? agreement|agreed", Termination::Agreement),
    ("insufficient mating? material", Termination::InsufficientMaterial),
    ("bare king", Termination::InsufficientMaterial),
    ("the? fifty|50 move rule", Termination::FiftyMoves),
    (
        "abandoned|abandonment|forfeit|forfeited|default|walkover|disconnection|disconnect|disconnected",
        Termination::Abandoned,
    ),
    ("adjudicated|adjudication", Termination::Adjudication),
    ("illegal move", Termination::RulesInfraction),
    ("rule infraction", Termination::RulesInfraction),
];
/// The side that the sentence is about does these, and so loses.
const LOSSES: [(&str, Termination); 4] = [
    ("get|got|getting|was? flagged|flagging", Termination::Time),
    ("ran|run|running out of time", Termination::Time),
    ("timed out", Termination::Time),
    ("resign|resigned|resigning", Termination::Resignation),
];

const BIG: &str = "big|huge|major|massive|large|great|epic|shock|shocking|amazing|stunning";
const BIGGEST: &str = "biggest|greatest|largest|best";
const UPSETS: [&str; 3] =
    ["rating|elo? upset|upsetting", "giant killing|killer|slaying|slayer", "surprise|shock win|result"];
const COMEBACKS: [&str; 6] = [
    "comeback|turnaround|swindle|swindled|swindling",
    "came|coming|comes|fought|fight|fighting back from? behind?",
    "from|in|despite a? lost|losing|worse|bad|hopeless position|game",
    "from behind",
    "was|were|being losing|lost|worse but|and",
    "turn|turned|turning the tables|game around?",
];
const COLLAPSES: [&str; 2] = [
    "blew|blow|blown|blowing|threw|throw|throwing|thrown|squandered|spoiled|spoilt away? a|an|the? winning|won|big? win|lead|position|game|advantage away?",
    "from|in|despite a? winning|won position|game",
];

fn ended(kind: Termination) -> Meaning {
    let is_other = |other: &Termination| match Termination::Normal.covers(kind) {
        true => *other != kind && *other != Termination::Normal,
        false => *other != kind && (*other == Termination::Normal || !Termination::Normal.covers(*other)),
    };
    let others = Termination::VARIANTS.iter().copied().filter(is_other).collect();
    Meaning::Other(Sense::of([Condition::Termination(vec![kind])]).or_else(Condition::Termination(others)))
}

pub(super) fn result(cursor: &mut WordCursor) -> Option<Meaning> {
    let [draw, decisive, unknown] =
        [ResultWanted::Is(GameResult::Draw), ResultWanted::Decisive, ResultWanted::Is(GameResult::Unknown)]
            .map(Condition::Result);
    let sense = cursor.take_one_of([
        (DRAW, Sense::of([draw.clone()]).or_else(decisive.clone())),
        ("decisive|decided result?", Sense::of([decisive]).or_else(draw)),
        ("unfinished|*", Sense::of([unknown])),
    ]);
    sense.map(Meaning::Other)
}

pub(super) fn termination(cursor: &mut WordCursor) -> Option<Meaning> {
    if let Some(kind) = cursor.take_one_of(LOSSES) {
        return Some(Meaning::Several(vec![ended(kind), Meaning::Verb(Verb::Succumbs)]));
    }
    let after_by = |cursor: &mut WordCursor| cursor.take(BY).then(|| cursor.take_one_of(TERMINATIONS))?;
    cursor.attempt(after_by).or_else(|| cursor.take_one_of(TERMINATIONS)).map(ended)
}

/// "big upsets", "biggest comebacks", "a 300 point upset", "upsets of 300+ points".
fn feat(cursor: &mut WordCursor, names: &[&str], measure: Measure, [usual, big]: [f64; 2]) -> Option<Sense> {
    let is_ranked = cursor.take(BIGGEST);
    let is_big = cursor.take(BIG);
    let points =
        |cursor: &mut WordCursor| least_number(cursor).filter(|_| cursor.take("rating|elo? point|pt|elo|rating"));
    let before = cursor.attempt(points);
    cursor.take_one_of(names.iter().map(|name| (name, ())))?;
    let after = |cursor: &mut WordCursor| {
        cursor.take("of|by|with a? rating|elo? gap|difference? of?").then_some(())?;
        cursor.attempt(points).or_else(|| least_number(cursor).filter(|&gap| gap < 1000.0 && !cursor.sees("move")))
    };
    let least = before.or_else(|| cursor.attempt(after)).unwrap_or(if is_big { big } else { usual });
    let order = is_ranked.then_some(Condition::Search(SearchOption::Sort(SortKey::Measure(measure))));
    Some(
        Sense::of([Condition::AtLeast(measure, least)].into_iter().chain(order))
            .or_else(Condition::AtMost(measure, (least - 1.0).max(0.0))),
    )
}

pub(super) fn upset(cursor: &mut WordCursor) -> Option<Meaning> {
    let is_suffered = cursor.take("get|got|getting|was|being");
    let sense = feat(cursor, &UPSETS, Measure::Upset, [UPSET, BIG_UPSET])?;
    let is_suffered = is_suffered || (cursor.follows("upset") && cursor.sees("by"));
    let verb = if is_suffered && cursor.take("by") {
        Verb::LosesTo
    } else if is_suffered {
        Verb::Loses
    } else {
        Verb::Prevails
    };
    Some(Meaning::Several(vec![Meaning::Other(sense), Meaning::Verb(verb)]))
}

/// "a rating gap of 300"
pub(super) fn rating_gap(cursor: &mut WordCursor) -> Option<Meaning> {
    const GAP: &str = "rating|elo? point? gap|difference|diff|deficit";
    let is_said = cursor.has("upset|underdog|lower|weaker|higher|stronger");
    let gap = match cursor.take(GAP) || (is_said && cursor.take("by") && cursor.has("point|elo")) {
        true => {
            cursor.take("of|is|was");
            let gap = least_number(cursor)?;
            cursor.take("rating|elo? point|elo");
            gap
        }
        false => least_number(cursor).filter(|_| cursor.take(GAP))?,
    };
    let upset = Meaning::Other(Sense::of([Condition::AtLeast(Measure::Upset, gap)]));
    Some(if is_said {
        upset
    } else {
        Meaning::Several(vec![upset, Meaning::Widened("a win by the weaker player".into())])
    })
}

pub(super) fn comeback(cursor: &mut WordCursor) -> Option<Meaning> {
    if cursor.take_one_of(COLLAPSES.map(|pattern| (pattern, ()))).is_some() {
        let comeback = Meaning::Other(Sense::of([Condition::AtLeast(Measure::Comeback, COMEBACK)]));
        let taken_for = Meaning::Widened("a loss from two pawns up or more, and no draw".into());
        return Some(Meaning::Several(vec![comeback, Meaning::Verb(Verb::Succumbs), taken_for]));
    }
    let sense = feat(cursor, &COMEBACKS, Measure::Comeback, [COMEBACK, BIG_COMEBACK])?;
    Some(Meaning::Several(vec![Meaning::Other(sense), Meaning::Verb(Verb::Prevails)]))
}

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
/// The longest match for the world championship had 48 games.
const MOST_ROUNDS: f64 = 200.0;

fn ordinal(cursor: &mut WordCursor) -> Option<f64> {
    cursor.take_word(|word| {
        let in_digits = ["st", "nd", "rd", "th"].into_iter().find_map(|ending| word.strip_suffix(ending)?.parse().ok());
        in_digits.or(ORDINALS.split_whitespace().zip(1..).find(|(own, _)| *own == word).map(|(_, place)| place.into()))
    })
}

/// "game 10", "round five", "the 6th game". A player's "first game" is no round, but that of a match is.
pub(super) fn round(cursor: &mut WordCursor) -> Option<Meaning> {
    let is_of_a_match = cursor.has("match|championship|final|wc|wch|wcc");
    let place = match cursor.attempt(ordinal) {
        Some(place) if cursor.take("round") || ((place > 1.0 || is_of_a_match) && cursor.take("match? game")) => place,
        Some(_) => return None,
        None => {
            cursor.take_word(|word| ["game", "round", "rd"].contains(&word).then_some(()))?;
            cursor.take("no|number|#");
            let place = cursor.take_word(|word| word.strip_prefix('#')?.parse().ok()).or_else(|| number(cursor))?;
            (!cursor.sees("move|+|or")).then_some(place)?
        }
    };
    let round = Some(place).filter(|&place| place <= MOST_ROUNDS)?.to_string().parse().ok()?;
    Some(Meaning::Other(Sense::of([Condition::Round(round)])))
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    let ends = TERMINATIONS.into_iter().chain(LOSSES).map(|(pattern, _)| pattern);
    ends.chain(UPSETS).chain(COMEBACKS).chain(COLLAPSES).chain([
        DRAW,
        BIG,
        BIGGEST,
        ORDINALS,
        "decisive unfinished round",
    ])
}
