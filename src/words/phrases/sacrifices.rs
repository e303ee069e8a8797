//! Sacrifices: "queen sac", "gives up the exchange on c3", "Bxh7+", "a sacrifice that leads to mate".

use shakmaty::Square;

use crate::{
    features::sacrifice::Outcome,
    query::SacrificeWanted,
    words::{
        cursor::Cursor,
        flags::{Flag, flag, flags},
        meaning::{Condition, Meaning},
    },
};

const SACRIFICE: &str = "sacrifice|sacrificed|sacrificing|sac|sacced|saccing|sack|sacked|sacking";
const GIVES_UP: &str = "give|gave|giving up|away";
const ATTACKING: &str = "attacking|attack|aggressive|tactical|tactic|sacrificial|combinative|combination play|chess?";

#[derive(Clone, Copy)]
struct GivenPiece {
    /// As `--sacrifice` names it.
    kind: &'static str,
    /// Of its moves. Empty where it could be several pieces.
    letter: &'static str,
}

const PIECES: [(&str, GivenPiece); 7] = [
    ("queen", GivenPiece { kind: "queen", letter: "Q" }),
    ("rook", GivenPiece { kind: "rook", letter: "R" }),
    ("exchange|quality", GivenPiece { kind: "exchange", letter: "R" }),
    ("minor? piece", GivenPiece { kind: "piece", letter: "" }),
    ("bishop", GivenPiece { kind: "bishop", letter: "B" }),
    ("knight", GivenPiece { kind: "knight", letter: "N" }),
    ("pawn", GivenPiece { kind: "pawn", letter: "P" }),
];
const COUNTS: [(&str, usize); 2] = [("at? least? double|two|2|both", 2), ("at? least? triple|three|3", 3)];

/// These speak of a sacrifice only when they stand right before it.
const BEFORE: [(&str, &str); 4] = [
    ("mating", "--outcome mate"),
    ("opening", "--phase opening"),
    ("middlegame", "--phase middlegame"),
    ("endgame", "--phase endgame"),
];
/// And these when they stand right after it.
const AFTER: [(&str, &str); 7] = [
    (
        "that|which? lead|led|leading|end|ended|ending|force|forced|forcing|for|to|into to|in? mate|checkmate",
        "--outcome mate",
    ),
    (
        "that|which? lead|led|leading|end|ended|ending|force|forced|forcing|for|to to|in? a? perpetual check?",
        "--outcome perpetual",
    ),
    (
        "that|which? lead|led|leading|end|ended|ending|force|forced|forcing|with to|in? resignation",
        "--outcome resignation",
    ),
    ("for|with long? term? compensation", "--outcome compensation"),
    ("in|during the|an? opening", "--phase opening"),
    ("in|during the|a? middlegame", "--phase middlegame"),
    ("in|during the|an? endgame|ending", "--phase endgame"),
];
/// And these anywhere in a sentence that has one.
const ANYWHERE: [(&str, &str); 6] = [
    ("didnt|doesnt|dont work", "--outcome failed"),
    ("failed|fail|failing|unsuccessful|backfired", "--outcome failed"),
    ("regained|temporary|sham|pseudo", "--outcome regained"),
    ("compensation|longterm", "--outcome compensation"),
    ("speculative|dubious", "--verdict speculative"),
    ("unsound|incorrect", "--verdict unsound"),
];
const SEVERAL: &str = "multiple|several|many|lots of? sacrifice|sac";
const SOUND: &str = "sound|correct";

fn square(cursor: &mut Cursor) -> Option<Square> {
    cursor.take_word(|word| word.parse().ok())
}

/// The pieces that are given up: "rook", "two rooks", "queen and rook".
fn pieces(cursor: &mut Cursor) -> Vec<GivenPiece> {
    let of_one_kind = |cursor: &mut Cursor| {
        let count = cursor.take_one_of(COUNTS).unwrap_or(1);
        let piece = cursor.take_one_of(PIECES)?;
        // In "sacrifice rook endgame" the rook is the ending's.
        (!cursor.sees("endgame|ending|fork|outpost|pair|lift|storm|vs|v|versus")).then(|| vec![piece; count])
    };
    let mut pieces = cursor.attempt(of_one_kind).unwrap_or_default();
    let more = |cursor: &mut Cursor| cursor.take("and|&|+ a|the?").then(|| of_one_kind(cursor))?;
    if !pieces.is_empty() {
        pieces.extend(std::iter::from_fn(|| cursor.attempt(more)).flatten());
    }
    pieces
}

/// The values of `--sacrifice`, which are none for a sacrifice of any kind.
fn in_words(cursor: &mut Cursor) -> Option<Vec<String>> {
    let square_before = square(cursor);
    let mut given = pieces(cursor);
    let needs_piece = cursor.take_one_of([(SACRIFICE, false), (GIVES_UP, true)])?;
    let pieces_after = |cursor: &mut Cursor| {
        cursor.take("of? a|an|the|his|her|their?");
        Some(pieces(cursor)).filter(|pieces| !pieces.is_empty())
    };
    if given.is_empty() {
        given = cursor.attempt(pieces_after).unwrap_or_default();
    }
    let square = square_before.or_else(|| cursor.attempt(|cursor| cursor.take("on|at").then(|| square(cursor))?));
    match (&given[..], square) {
        ([], _) if needs_piece => None,
        (pieces, None) => Some(pieces.iter().map(|piece| piece.kind.into()).collect()),
        ([], Some(square)) => Some(vec![square.to_string()]),
        ([piece], Some(square)) => Some(vec![format!("{}{square}", piece.letter)]),
        (_, Some(_)) => None,
    }
}

/// "bishop takes h7", "knight to d5"
fn move_in_words(cursor: &mut Cursor) -> Option<String> {
    let piece = cursor.take_one_of(PIECES)?;
    let capture = cursor.take_one_of([("take|capture on?", "x"), ("to", "")])?;
    Some(format!("{}{capture}{}", piece.letter, square(cursor)?))
}

/// A piece's move, such as "Nd5" or "Bxh7+".
fn as_move(cursor: &mut Cursor) -> Option<Vec<String>> {
    let typed = cursor.word()?.typed;
    let is_move = matches!(typed.parse(), Ok(SacrificeWanted::Move { role: Some(_), .. }));
    let written = cursor.take_word(|word| (is_move && word.starts_with(['q', 'r', 'b', 'n'])).then(|| typed.into()));
    let played = written.or_else(|| move_in_words(cursor))?;
    cursor.take(SACRIFICE);
    Some(vec![played])
}

/// "with the outcome resignation", for any outcome as it is printed.
fn named_outcome(cursor: &mut Cursor) -> Option<Vec<Flag>> {
    cursor.take("with? the? outcome").then_some(())?;
    cursor.take_word(|word| word.parse::<Outcome>().is_ok().then(|| vec![flag("outcome", word)]))
}

pub(super) fn sacrifice(cursor: &mut Cursor) -> Option<Meaning> {
    let before = cursor.take_one_of(BEFORE);
    let gambit = |cursor: &mut Cursor| cursor.take("gambit").then(|| vec!["pawn".to_owned()]);
    let kinds = cursor.attempt(as_move).or_else(|| cursor.attempt(in_words)).or_else(|| gambit(cursor))?;
    let after = std::iter::from_fn(|| cursor.take_one_of(AFTER).map(flags).or_else(|| cursor.attempt(named_outcome)));
    let sorts: Vec<Flag> = before.map(flags).into_iter().chain(after).flatten().collect();
    let mut condition = match &kinds[..] {
        [] => any_sacrifice(),
        [kind] => Condition::of([flag("sacrifice", kind)]).or_else(flag("no-sacrifice", kind)),
        several => Condition::of(several.iter().map(|kind| flag("sacrifice", kind))),
    };
    if !condition.negated.is_empty() {
        condition.negated.extend_from_slice(&sorts);
    }
    condition.flags.extend(sorts);
    Some(Meaning::Sacrifices(condition))
}

fn any_sacrifice() -> Condition {
    Condition::of([flag("min-sacrifices", 1)]).or_else(flag("max-sacrifices", 0))
}

pub(super) fn adjective(cursor: &mut Cursor) -> Option<Meaning> {
    if cursor.take(ATTACKING) {
        Some(Meaning::Sacrifices(any_sacrifice()))
    } else if cursor.take(SEVERAL) {
        Some(Meaning::Sacrifices(Condition::of([flag("min-sacrifices", 2)])))
    } else if cursor.take(SOUND) {
        Some(Meaning::Sacrifices(Condition::of([flag("sound", "")])))
    } else {
        cursor.take_one_of(ANYWHERE).and_then(|sort| flags(sort).pop()).map(Meaning::SortOfSacrifice)
    }
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    let sorts = BEFORE.into_iter().chain(AFTER).chain(ANYWHERE).map(|(pattern, _)| pattern);
    sorts.chain(PIECES.map(|(pattern, _)| pattern)).chain([SACRIFICE, GIVES_UP, ATTACKING, SEVERAL, SOUND])
}
