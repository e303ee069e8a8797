//! Chooses by the sentence between a player and an opening, or another word, of the same name.

use super::{
    archive::KnownPlayer,
    meaning::{Connective, Meaning, Phrase, Praise, Verb},
};
use crate::query::{Condition, Filters, Instead, Note, openings::Certainty};

/// A family with this many lines in the table is worth offering to somebody who names its player.
const LINES_OF_KNOWN_FAMILY: usize = 10;
/// A variation with no more lines than this is less known than any player.
const LINES_OF_SIDELINE: usize = 2;

/// How the words around a name treat it, from least like a person to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    /// "the Alekhine"
    Thing,
    /// "Kasparov Najdorf"
    AfterPlayer,
    Neutral,
    /// "Taimanov wins"
    Doer,
    /// "Najdorf's", "Fischer vs Taimanov", "won by Bird"
    Person,
}

fn may_be_player(meaning: &Meaning) -> bool {
    matches!(meaning, Meaning::Player(_) | Meaning::PlayerOr(..))
}

fn use_of(phrases: &[Phrase], place: usize) -> Use {
    let phrase = &phrases[place];
    let before: Vec<_> = phrases[..place].iter().rev().take(2).map(|phrase| &phrase.meaning).collect();
    let after: Vec<_> = phrases[place + 1..].iter().take(2).map(|phrase| &phrase.meaning).collect();
    let is_hyphened = |right: &Phrase, other: &Meaning| right.follows_hyphen && may_be_player(other);
    let is_paired = before.first().is_some_and(|other| is_hyphened(phrase, other))
        || phrases.get(place + 1).is_some_and(|next| is_hyphened(next, &next.meaning));
    let has_player = phrases[..place].iter().any(|phrase| phrase.meaning.is_player());
    let is_draw =
        |meaning: &Meaning| matches!(meaning, Meaning::Other(it) if it.conditions.iter().any(Condition::is_draw));
    match (&before[..], &after[..]) {
        _ if is_paired || phrase.is_possessive => Use::Person,
        ([Meaning::Link(Connective::The), ..], _) => Use::Thing,
        ([Meaning::Link(Connective::By) | Meaning::Verb(Verb::Beats | Verb::Defeats | Verb::LosesTo), ..], _) => {
            Use::Person
        }
        ([Meaning::Link(Connective::Against | Connective::To | Connective::And), ..], _) if has_player => Use::Person,
        ([Meaning::Player(_), ..], _) => Use::AfterPlayer,
        (_, [Meaning::Link(Connective::Against | Connective::And), other]) if may_be_player(other) => Use::Person,
        (_, [Meaning::Verb(Verb::Beats | Verb::LosesTo | Verb::FallsTo), ..]) => Use::Person,
        _ if has_player => Use::AfterPlayer,
        (_, [Meaning::Link(Connective::With), Meaning::Placement(_) | Meaning::Played(_) | Meaning::Moves { .. }]) => {
            Use::Neutral
        }
        (
            _,
            [Meaning::Verb(_) | Meaning::Praise(Praise::Best), ..]
            | [Meaning::Link(Connective::With | Connective::Against | Connective::Defending | Connective::Handling), _],
        ) => Use::Doer,
        (_, [next, ..]) if is_draw(next) => Use::Doer,
        ([Meaning::Link(Connective::Against | Connective::To), ..], _)
        | ([Meaning::Verb(Verb::Wins | Verb::Loses | Verb::FallsTo), ..], _) => Use::Doer,
        _ => Use::Neutral,
    }
}

/// Whether the other meaning is well enough known to be offered, or to be chosen on a slight sign.
fn is_notable(other: &Meaning) -> bool {
    let Meaning::Opening(opening) = other else { return true };
    let is_family = !opening.whole.title.contains(':');
    opening.whole.certainty > Certainty::Obscure || (is_family && opening.whole.lines >= LINES_OF_KNOWN_FAMILY)
}

/// The least use in which a name is the player's. `None` if it never is.
fn least_use(player: &KnownPlayer, other: &Meaning, phrase: &Phrase) -> Option<Use> {
    match other {
        Meaning::Opening(opening) => match opening.whole.certainty {
            Certainty::Plain | Certainty::Exact => player.is_well_known.then_some(Use::Person),
            Certainty::Eponym => Some(Use::Doer),
            Certainty::Obscure if !player.is_well_known && opening.whole.lines > LINES_OF_SIDELINE => Some(Use::Doer),
            Certainty::Obscure => Some(if is_notable(other) { Use::AfterPlayer } else { Use::Thing }),
        },
        Meaning::Motif { .. } => Some(Use::Doer),
        _ if phrase.is_capitalised => Some(Use::AfterPlayer),
        _ => Some(Use::Person),
    }
}

/// How to ask for a meaning beyond doubt.
fn as_condition(meaning: &Meaning) -> Option<Condition> {
    match meaning {
        Meaning::Opening(opening) => Some(Condition::Opening(vec![opening.name.clone()])),
        Meaning::Motif { motif, .. } => Some(Condition::Motif(*motif)),
        Meaning::Other(sense) => sense.conditions.first().cloned(),
        _ => None,
    }
}

fn choose(phrase: &mut Phrase, usage: Use, has_player: bool) -> Option<Note> {
    let typed = phrase.typed.to_owned();
    match phrase.meaning.clone() {
        Meaning::PlayerOr(player, other) if least_use(&player, &other, phrase).is_some_and(|least| usage >= least) => {
            phrase.meaning = Meaning::Player(player.clone());
            let instead =
                Instead::Filter(as_condition(&other).filter(|_| is_notable(&other) || !player.is_well_known)?);
            Some(Note::OtherReading { typed, taken_for: "the player".into(), instead })
        }
        Meaning::PlayerOr(player, other) => {
            phrase.meaning = *other;
            let is_famous = matches!(&phrase.meaning, Meaning::Opening(it) if it.whole.certainty >= Certainty::Plain);
            let is_worth_offering = usage != Use::Thing && (player.is_well_known || !is_famous);
            let taken_for = match &phrase.meaning {
                _ if !is_worth_offering => return None,
                Meaning::Opening(_) => "the opening".into(),
                other => format!("\"{}\"", as_condition(other)?.chip(&Filters::default())),
            };
            Some(Note::OtherReading { typed, taken_for, instead: Instead::Filter(Condition::Player(player.name)) })
        }
        Meaning::Opening(opening) if opening.whole.certainty == Certainty::Obscure => {
            // It is somebody who has no games here, though a variation bears the name.
            let is_like_opponent = has_player && usage != Use::Thing && opening.whole.lines <= LINES_OF_SIDELINE;
            if usage == Use::Person || (phrase.is_capitalised && (usage == Use::Doer || is_like_opponent)) {
                phrase.meaning = Meaning::Unknown;
                return None;
            }
            let instead = Instead::Filter(Condition::Player(typed.clone()));
            let taken_for = format!("an opening, as in \"{}\"", opening.whole.title);
            (usage != Use::Thing).then_some(Note::OtherReading { typed, taken_for, instead })
        }
        _ => None,
    }
}

/// Leaves no `PlayerOr` among phrases that have no fillers.
pub(super) fn choose_names(phrases: &mut [Phrase], notes: &mut Vec<Note>) {
    let has_player = phrases.iter().any(|phrase| may_be_player(&phrase.meaning));
    for place in 0..phrases.len() {
        let usage = use_of(phrases, place);
        notes.extend(choose(&mut phrases[place], usage, has_player));
    }
}
