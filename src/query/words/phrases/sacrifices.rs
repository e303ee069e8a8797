//! Sacrifices: "queen sac", "gives up the exchange on c3", "Bxh7+", "a sacrifice that leads to mate".

use shakmaty::{Role, Square};

use crate::{
    features::sacrifice::{Kind, Phase, SacrificeOutcome, Verdict},
    query::{
        Condition, Measure, SacrificeWanted,
        words::{
            cursor::WordCursor,
            meaning::{Meaning, Sense},
        },
    },
};

const SACRIFICE: &str = "sacrifice|sacrificed|sacrificing|sac|sacced|saccing|sack|sacked|sacking";
const GIVES_UP: &str = "give|gave|giving|given up|away";
const ATTACKING: &str =
    "attacking|attack|aggressive|tactical|tactic|sacrificial|combinative|combination|combo|aggressively play|chess?";

/// Something that can be given up.
#[derive(Clone, Copy)]
struct OfferedMaterial {
    wanted: SacrificeWanted,
    /// `None` where it could be several pieces.
    role: Option<Role>,
}

const fn stake(kind: Kind, role: Option<Role>) -> OfferedMaterial {
    OfferedMaterial { wanted: SacrificeWanted::Kind(kind), role }
}

const STAKES: [(&str, OfferedMaterial); 7] = [
    ("queen", stake(Kind::Queen, Some(Role::Queen))),
    ("rook", stake(Kind::Rook, Some(Role::Rook))),
    ("exchange|quality", stake(Kind::Exchange, Some(Role::Rook))),
    ("minor? piece", stake(Kind::Piece, None)),
    ("bishop", OfferedMaterial { wanted: SacrificeWanted::Minor(Role::Bishop), role: Some(Role::Bishop) }),
    ("knight", OfferedMaterial { wanted: SacrificeWanted::Minor(Role::Knight), role: Some(Role::Knight) }),
    ("pawn", stake(Kind::Pawn, Some(Role::Pawn))),
];
const COUNTS: [(&str, usize); 2] = [("at? least? double|two|2|both", 2), ("at? least? triple|three|3", 3)];

/// These speak of a sacrifice only when they stand right before it.
const BEFORE: [(&str, Condition); 4] = [
    ("mating", Condition::Outcome(SacrificeOutcome::Mate)),
    ("opening|early", Condition::Phase(Phase::Opening)),
    ("middlegame", Condition::Phase(Phase::Middlegame)),
    ("endgame", Condition::Phase(Phase::Endgame)),
];
/// And these when they stand right after it.
const AFTER: [(&str, Condition); 9] = [
    ("and? mate|checkmate|mated", Condition::Outcome(SacrificeOutcome::Mate)),
    (
        "for the|an? initiative|activity|development|play|counterplay",
        Condition::Outcome(SacrificeOutcome::Compensation),
    ),
    (
        "that|which? lead|led|leading|end|ended|ending|force|forced|forcing|for|to|into|followed|then to|in|by? a? forced? mate|checkmate",
        Condition::Outcome(SacrificeOutcome::Mate),
    ),
    (
        "that|which? lead|led|leading|end|ended|ending|force|forced|forcing|for|to to|in? a? perpetual check?",
        Condition::Outcome(SacrificeOutcome::Perpetual),
    ),
    (
        "that|which? lead|led|leading|end|ended|ending|force|forced|forcing|with to|in? resignation",
        Condition::Outcome(SacrificeOutcome::Resignation),
    ),
    ("for|with long? term? compensation", Condition::Outcome(SacrificeOutcome::Compensation)),
    ("in|during the|an? opening", Condition::Phase(Phase::Opening)),
    ("in|during the|a? middlegame", Condition::Phase(Phase::Middlegame)),
    ("in|during the|an? endgame|ending", Condition::Phase(Phase::Endgame)),
];
/// And these anywhere in a sentence that has one.
const ANYWHERE: [(&str, Condition); 6] = [
    ("didnt|doesnt|dont|not|never work|worked", Condition::Outcome(SacrificeOutcome::Failed)),
    ("that? failed|fail|failing|unsuccessful|backfired|backfire|refuted", Condition::Outcome(SacrificeOutcome::Failed)),
    ("regained|temporary|sham|pseudo", Condition::Outcome(SacrificeOutcome::Regained)),
    ("compensation|longterm", Condition::Outcome(SacrificeOutcome::Compensation)),
    ("speculative|dubious|intuitive|risky", Condition::Verdict(Verdict::Speculative)),
    ("unsound|incorrect", Condition::Verdict(Verdict::Unsound)),
];
const SEVERAL: &str = "multiple|several|many|lot|load|ton|plenty|series|double|sac of? sacrifice|sac";
const SOUND: &str = "sound|correct";

fn square(cursor: &mut WordCursor) -> Option<Square> {
    cursor.take_word(|word| word.parse().ok())
}

/// What is given up: "rook", "two rooks", "queen and rook".
fn stakes(cursor: &mut WordCursor) -> Vec<OfferedMaterial> {
    let of_one_kind = |cursor: &mut WordCursor| {
        let count = cursor.take_one_of(COUNTS).unwrap_or(1);
        let stake = cursor.take_one_of(STAKES)?;
        // In "sacrifice rook endgame" the rook is the ending's.
        (!cursor.sees("endgame|ending|fork|outpost|pair|lift|storm|vs|v|versus")).then(|| vec![stake; count])
    };
    let mut stakes = cursor.attempt(of_one_kind).unwrap_or_default();
    let more = |cursor: &mut WordCursor| cursor.take("and|&|+ a|the?").then(|| of_one_kind(cursor))?;
    if !stakes.is_empty() {
        stakes.extend(std::iter::from_fn(|| cursor.attempt(more)).flatten());
    }
    stakes
}

/// The list is empty for a sacrifice of any kind.
fn in_words(cursor: &mut WordCursor) -> Option<Vec<SacrificeWanted>> {
    let square_before = square(cursor);
    let mut given = stakes(cursor);
    let needs_stake = cursor.take_one_of([(SACRIFICE, false), (GIVES_UP, true), ("offer|offered|offering", true)])?;
    let stakes_after = |cursor: &mut WordCursor| {
        cursor.take("of? a|an|the|his|her|their?");
        Some(stakes(cursor)).filter(|stakes| !stakes.is_empty())
    };
    if given.is_empty() {
        given = cursor.attempt(stakes_after).unwrap_or_default();
    }
    let square = square_before.or_else(|| cursor.attempt(|cursor| cursor.take("on|at").then(|| square(cursor))?));
    let on = |role, square| Some(vec![SacrificeWanted::Move { role, captures: false, square }]);
    match (&given[..], square) {
        ([], _) if needs_stake => None,
        (stakes, None) => Some(stakes.iter().map(|stake| stake.wanted).collect()),
        ([], Some(square)) => on(None, square),
        ([stake], Some(square)) => on(stake.role, square),
        (_, Some(_)) => None,
    }
}

/// "bishop takes h7", "knight to d5"
fn move_in_words(cursor: &mut WordCursor) -> Option<SacrificeWanted> {
    let stake = cursor.take_one_of(STAKES)?;
    let captures = cursor.take_one_of([("take|capture|x on?", true), ("to|on", false)])?;
    Some(SacrificeWanted::Move { role: stake.role, captures, square: square(cursor)? })
}

/// A piece's capture, such as "Bxh7+", or any move that is called a sacrifice.
fn as_move(cursor: &mut WordCursor) -> Option<Vec<SacrificeWanted>> {
    let is_called_so = cursor.take(SACRIFICE);
    let is_of_a_piece =
        |it: &SacrificeWanted| matches!(it, SacrificeWanted::Move { role: Some(role), .. } if *role != Role::Pawn);
    let written = cursor.take_word(|word| word.parse().ok().filter(is_of_a_piece));
    let played = written.or_else(|| move_in_words(cursor))?;
    let is_called_so = is_called_so || cursor.take(SACRIFICE) || cursor.moved_to(cursor.at + 1).sees(SACRIFICE);
    (is_called_so || matches!(played, SacrificeWanted::Move { captures: true, .. })).then(|| vec![played])
}

/// "with the outcome resignation", for any outcome as it is printed.
fn named_outcome(cursor: &mut WordCursor) -> Option<Condition> {
    cursor.take("with? the? outcome").then_some(())?;
    cursor.take_word(|word| word.parse().ok().map(Condition::Outcome))
}

pub(super) fn sacrifice(cursor: &mut WordCursor) -> Option<Meaning> {
    let before = cursor.take_one_of(BEFORE);
    let gambit = |cursor: &mut WordCursor| cursor.take("gambit").then(|| vec![SacrificeWanted::Kind(Kind::Pawn)]);
    let kinds = cursor
        .attempt(|it| as_move(it).filter(|_| !it.sees("on|at")))
        .or_else(|| cursor.attempt(in_words))
        .or_else(|| gambit(cursor))?;
    let after = std::iter::from_fn(|| cursor.take_one_of(AFTER).or_else(|| cursor.attempt(named_outcome)));
    let sorts: Vec<Condition> = before.into_iter().chain(after).collect();
    let mut sense = match kinds[..] {
        [] => any_sacrifice(),
        [kind] => Sense::of([Condition::Sacrifice(kind)]).or_else(Condition::NoSacrifice(kind)),
        _ => Sense::of(kinds.into_iter().map(Condition::Sacrifice)),
    };
    if !sense.negated.is_empty() {
        sense.negated.extend_from_slice(&sorts);
    }
    sense.conditions.extend(sorts);
    Some(Meaning::Sacrifices(sense))
}

fn any_sacrifice() -> Sense {
    Sense::of([Condition::AtLeast(Measure::Sacrifices, 1.0)]).or_else(Condition::AtMost(Measure::Sacrifices, 0.0))
}

pub(super) fn adjective(cursor: &mut WordCursor) -> Option<Meaning> {
    if cursor.take(ATTACKING) {
        Some(Meaning::Sacrifices(any_sacrifice()))
    } else if cursor.take(SEVERAL) {
        Some(Meaning::Sacrifices(Sense::of([Condition::AtLeast(Measure::Sacrifices, 2.0)])))
    } else if cursor.take(SOUND) {
        Some(Meaning::Sacrifices(Sense::of([Condition::Sound])))
    } else {
        cursor.take_one_of(ANYWHERE).map(Meaning::SortOfSacrifice)
    }
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    let sorts = BEFORE.into_iter().chain(AFTER).chain(ANYWHERE).map(|(pattern, _)| pattern);
    sorts.chain(STAKES.map(|(pattern, _)| pattern)).chain([SACRIFICE, GIVES_UP, ATTACKING, SEVERAL, SOUND])
}
