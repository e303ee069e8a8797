//! From a sentence's phrases to its conditions.

use std::mem::discriminant;

use shakmaty::{Color, Role};

use super::{
    Said, lists,
    meaning::{Connective, Meaning, Phrase, Placement, Praise, Verb},
    sides::SentenceSides,
    strength,
};
use crate::{
    error::{Error, Result},
    ideas::Motif,
    query::{Condition, Filters, Measure, Note, SearchOption, SortKey, WantedMove, Whose, merge::conjoin},
};

/// Beside an opening's name, a move with no number is one of this many first moves.
const MOVES_OF_AN_OPENING: u16 = 15;

/// Motifs that are neither side's more than the other's, so that "Karpov Carlsbad" finds him on both sides of it.
const SHARED: &[Motif] = &[
    Motif::Carlsbad,
    Motif::FrenchChain,
    Motif::KingsIndianChain,
    Motif::BenoniStructure,
    Motif::CzechBenoniChain,
    Motif::PanovChain,
    Motif::CaroSlavStructure,
    Motif::OppositeCastling,
    Motif::Stalemate,
    Motif::QueenlessMiddlegame,
    Motif::HeavyPieces,
    Motif::PawnRace,
];

pub(super) fn cannot_say(typed: &str, why: &str) -> Error {
    Error::query(format!("did not understand \"{typed}\"; {why}"))
}

fn can_be_negated(meaning: &Meaning) -> bool {
    match meaning {
        Meaning::Opening(_) | Meaning::Motif { .. } | Meaning::Speed(_) | Meaning::Pattern(_) => true,
        Meaning::Sacrifices(sense) | Meaning::Other(sense) => !sense.negated.is_empty(),
        _ => false,
    }
}

/// Folds each "no" into the phrase after it, and into those that "or" joins to that.
fn negate(phrases: Vec<Phrase>) -> Result<Vec<Phrase>> {
    let mut kept: Vec<Phrase> = Vec::new();
    let mut pending = None;
    for mut phrase in phrases {
        match (&phrase.meaning, pending) {
            (Meaning::Not, None) => pending = Some(phrase.typed),
            (Meaning::Link(Connective::Or), None) if kept.last().is_some_and(|last| last.is_negated) => {
                pending = Some("not")
            }
            (Meaning::Link(Connective::With | Connective::Against | Connective::By), Some(_)) => {}
            // In "no upsets" the win that goes with an upset is not asked for.
            (Meaning::Verb(Verb::Prevails | Verb::Succumbs), None)
                if kept.last().is_some_and(|last| last.is_negated && last.words == phrase.words) => {}
            (meaning, Some(not)) if !can_be_negated(meaning) => {
                let why = "openings, motifs, endings, sacrifices, speeds, draws and styles can be left out";
                return Err(cannot_say(&format!("{not} {}", phrase.typed), why));
            }
            (Meaning::Other(sense), None) if sense.conditions.is_empty() => {
                return Err(cannot_say(phrase.typed, "such games can only be left out"));
            }
            _ => {
                // In "no bullet, blitz or rapid" and "except Sicilian and French" the "no" holds for the whole list.
                let is_like = |other: &Phrase| {
                    other.is_negated
                        && discriminant(&other.meaning) == discriminant(&phrase.meaning)
                        && matches!(other.meaning, Meaning::Speed(_) | Meaning::Opening(_))
                };
                let continues_list = match &kept[..] {
                    [.., other, joint] if joint.meaning == Meaning::Link(Connective::And) => is_like(other),
                    [.., other] => is_like(other) && other.ends_clause,
                    [] => false,
                };
                phrase.is_negated = pending.take().is_some() || continues_list;
                kept.push(phrase);
            }
        }
    }
    pending.map_or(Ok(kept), |not| Err(cannot_say(not, "say what to leave out")))
}

/// Filters combine with "and", so "or" can only join those that take several values.
fn check_alternatives(phrases: &[Phrase]) -> Result<()> {
    for three in phrases.windows(3).filter(|three| three[1].meaning == Meaning::Link(Connective::Or)) {
        match (&three[0].meaning, &three[2].meaning) {
            (Meaning::Opening(_), Meaning::Opening(_))
            | (Meaning::Speed(_), Meaning::Speed(_))
            | (Meaning::Event(_), Meaning::Event(_))
            | (Meaning::Days(_), Meaning::Days(_)) => {}
            _ => {
                let typed = three.iter().map(|phrase| phrase.typed).collect::<Vec<_>>().join(" ");
                return Err(cannot_say(
                    &typed,
                    "\"or\" can join openings, events or speeds, so search for these one at a time",
                ));
            }
        }
    }
    Ok(())
}

/// The one side that some phrases belong to, as `--side` names it.
fn common_owner(phrases: &[Phrase], sides: &SentenceSides, counts: impl Fn(&Meaning) -> bool) -> Result<Option<Whose>> {
    let mut common = None;
    for (place, phrase) in phrases.iter().enumerate().filter(|(_, phrase)| counts(&phrase.meaning)) {
        let owner = sides.owner(place).and_then(|who| sides.whose(who));
        if common.zip(owner).is_some_and(|(common, owner)| common != owner) {
            return Err(cannot_say(phrase.typed, "all motifs must be one side's, and so must all sacrifices"));
        }
        common = common.or(owner);
    }
    Ok(common)
}

fn side_condition(phrases: &[Phrase], sides: &SentenceSides, notes: &mut Vec<Note>) -> Result<Option<Condition>> {
    let motif_of = |meaning: &Meaning| if let Meaning::Motif { motif, .. } = meaning { Some(*motif) } else { None };
    let is_owned = |meaning: &Meaning| {
        matches!(meaning, Meaning::Pattern(_) | Meaning::Placement(Placement { .. }))
            || motif_of(meaning).is_some_and(|motif| !SHARED.contains(&motif))
    };
    let Some(side) = common_owner(phrases, sides, is_owned)? else { return Ok(None) };
    let shared = phrases.iter().filter_map(|phrase| motif_of(&phrase.meaning)).find(|motif| SHARED.contains(motif));
    let Some(shared) = shared else {
        return Ok(Some(Condition::Side(side)));
    };
    notes.push(Note::SideDropped(shared));
    Ok(None)
}

/// A pattern is written for White, and turned over for Black.
fn placed(Placement { role, square, is_move }: Placement, owner: Option<Color>) -> Result<Condition> {
    let square = if owner == Some(Color::Black) { square.flip_vertical() } else { square };
    let letter = role.upper_char();
    let pattern = if is_move { format!("{letter}--{square}") } else { format!("{letter}{square} for 4") };
    pattern.parse().map(Condition::Pattern).map_err(Error::query)
}

/// The colour that makes a move: "...d5", "black plays d5", "d5 by black".
fn mover(phrases: &[Phrase], place: usize) -> Option<Color> {
    let meaning_at = |offset: isize| Some(&phrases.get(place.checked_add_signed(offset)?)?.meaning);
    let is_joined = |back: usize| phrases[place - back..place].iter().all(|phrase| !phrase.ends_clause);
    match [-2, -1, 1, 2].map(meaning_at) {
        _ if phrases[place].follows_dots => Some(Color::Black),
        [_, _, Some(Meaning::Link(Connective::By)), Some(&Meaning::Colour(colour))] => Some(colour),
        [Some(&Meaning::Colour(colour)), Some(Meaning::Link(Connective::With)), ..] if is_joined(2) => Some(colour),
        [_, Some(&Meaning::Colour(colour)), ..] if is_joined(1) => Some(colour),
        _ => None,
    }
}

/// Beside an opening's name a move is part of that opening: "Najdorf with Bg5", "King's Indian with e4".
fn place_moves_in_opening(phrases: &mut [Phrase]) {
    if !phrases.iter().any(|phrase| matches!(phrase.meaning, Meaning::Opening(_)) && !phrase.is_negated) {
        return;
    }
    for place in 0..phrases.len() {
        let side = mover(phrases, place);
        let phrase = &mut phrases[place];
        let (role, to): (Role, _) = match &phrase.meaning {
            &Meaning::Placement(Placement { role, square, is_move: true }) => (role, square),
            Meaning::Moves { moves, is_numbered: false } if moves.plies() == 1 => {
                match crate::query::played::piece_and_square(phrase.typed) {
                    Some(played) => played,
                    None => continue,
                }
            }
            _ => continue,
        };
        phrase.meaning = match side {
            // `--played` cannot keep a range of moves to White's, but a pattern has a side.
            Some(Color::White) => Meaning::Placement(Placement { role, square: to, is_move: true }),
            _ => Meaning::Played(WantedMove { numbers: 1..=MOVES_OF_AN_OPENING, side, role, to }),
        };
    }
}

/// The order that praise asks for, where no other is named.
fn praised_order(praise: Praise, said: &[Condition]) -> Option<Condition> {
    let has = |test: fn(&Condition) -> bool| said.iter().any(test);
    let key = match praise {
        _ if has(|it| matches!(it, Condition::Search(SearchOption::Sort(_) | SearchOption::Like(_)))) => return None,
        Praise::Beautiful => SortKey::Measure(Measure::Beauty),
        _ if has(|it| matches!(it, Condition::Motif(_))) => SortKey::Clarity,
        _ if has(Condition::is_about_sacrifices) => SortKey::Measure(Measure::Beauty),
        Praise::Best | Praise::Top
            if !has(|it| matches!(it, Condition::Endgame(_) | Condition::AtMost(Measure::MiddlegameTension, _))) =>
        {
            SortKey::Measure(Measure::Beauty)
        }
        _ => SortKey::Measure(Measure::Elo),
    };
    Some(Condition::Search(SearchOption::Sort(key)))
}

/// What one phrase says by itself.
fn of_phrase(phrases: &[Phrase], place: usize, sides: &SentenceSides) -> Result<Vec<Condition>> {
    let Phrase { meaning, is_negated, typed, .. } = &phrases[place];
    let has_sacrifice = || phrases.iter().any(|other| matches!(other.meaning, Meaning::Sacrifices(_)));
    Ok(match meaning {
        Meaning::Sacrifices(sense) | Meaning::Other(sense) if *is_negated => sense.negated.clone(),
        Meaning::Sacrifices(sense) | Meaning::Other(sense) => sense.conditions.clone(),
        &Meaning::Motif { motif, .. } => {
            vec![if *is_negated { Condition::NoMotif(motif) } else { Condition::Motif(motif) }]
        }
        Meaning::Pattern(pattern) if *is_negated => vec![Condition::NoPattern(pattern.clone())],
        Meaning::Pattern(pattern) => vec![Condition::Pattern(pattern.clone())],
        &Meaning::Placement(placement) => {
            vec![placed(placement, sides.owner(place).and_then(|who| sides.colour_of(who)))?]
        }
        Meaning::Moves { moves, .. } => vec![Condition::OpeningMoves(moves.clone())],
        Meaning::Played(played) => vec![Condition::Played(played.clone())],
        Meaning::SortOfSacrifice(sort) if has_sacrifice() => vec![sort.clone()],
        Meaning::SortOfSacrifice(_) => return Err(cannot_say(typed, "it can be said only of a sacrifice")),
        Meaning::Rating(_) | Meaning::RelativeRating { .. } => strength::conditions(phrases, place, sides)?,
        // These are read together with their like, or by `SentenceSides`.
        Meaning::Opening(_) | Meaning::Event(_) | Meaning::Speed(_) | Meaning::Days(_) | Meaning::Praise(_) => {
            Vec::new()
        }
        Meaning::Player(_)
        | Meaning::Colour(_)
        | Meaning::Party(_)
        | Meaning::Verb(_)
        | Meaning::WonBy(_)
        | Meaning::Link(_) => Vec::new(),
        // An earlier step has given each of these another meaning. If not, it is still never passed over.
        _ => return Err(cannot_say(typed, "it cannot stand there")),
    })
}

fn of_all(phrases: &[Phrase], given: &Filters, notes: &mut Vec<Note>) -> Result<Vec<Condition>> {
    let mut phrases = phrases.to_vec();
    place_moves_in_opening(&mut phrases);
    let phrases = &phrases[..];
    let sides = SentenceSides::of(phrases, given, notes)?;
    let mut said: Vec<Condition> = sides.players().chain(lists::openings(phrases)?).collect();
    for place in 0..phrases.len() {
        said.extend(of_phrase(phrases, place, &sides)?);
    }
    said.extend(lists::events(phrases));
    said.extend(lists::speeds(phrases)?);
    said.extend(lists::dates(phrases)?);
    said.extend(sides.result());
    said.extend(common_owner(phrases, &sides, |it| matches!(it, Meaning::Sacrifices(_)))?.map(Condition::SacrificedBy));
    said.extend(side_condition(phrases, &sides, notes)?);
    let praise =
        phrases.iter().find_map(|it| if let Meaning::Praise(praise) = it.meaning { Some(praise) } else { None });
    said.extend(praise.and_then(|praise| praised_order(praise, &said)));
    let mut conditions = Vec::new();
    said.into_iter().try_for_each(|condition| conjoin(&mut conditions, condition))?;
    Ok(conditions)
}

/// The sentence with a side turned into the other, or with praise left out. `None` for any other phrase, since that
/// always gives a condition.
fn with_other_meaning<'a>(phrases: &[Phrase<'a>], place: usize) -> Option<Vec<Phrase<'a>>> {
    let mut changed = phrases.to_vec();
    match phrases[place].meaning {
        Meaning::Colour(colour) => changed[place].meaning = Meaning::Colour(!colour),
        Meaning::Party(who) => changed[place].meaning = Meaning::Party(who.other()),
        Meaning::Praise(praise) if praise != Praise::Top => {
            changed.retain(|other| !matches!(other.meaning, Meaning::Praise(_) | Meaning::Verb(Verb::Prevails)))
        }
        _ => return None,
    }
    Some(changed)
}

/// `phrases` have been resolved in their context. `given` are the filters that are set already.
pub(super) fn conditions(phrases: Vec<Phrase>, given: &Filters, notes: &mut Vec<Note>) -> Result<Said> {
    let phrases = negate(phrases)?;
    check_alternatives(&phrases)?;
    let conditions = of_all(&phrases, given, notes)?;
    // A word that could be the opposite with nothing changed has been lost, and that must be said.
    for (place, phrase) in phrases.iter().enumerate() {
        let Some(other) = with_other_meaning(&phrases, place) else { continue };
        if of_all(&other, given, &mut Vec::new()).is_ok_and(|same| same == conditions) {
            if conditions.is_empty() && !given.names_player() {
                return Err(cannot_say(
                    phrase.typed,
                    "name a player, or say what that side does, as in \"black wins\"",
                ));
            }
            notes.push(Note::NoEffect(phrase.typed.into()));
        }
    }
    Ok(Said { conditions, exclusions: exclusions(&phrases) })
}

/// The names of the conditions that the phrases say only by a negation, as "no blitz" and "no draws" do.
fn exclusions(phrases: &[Phrase]) -> Vec<String> {
    let names = |phrase: &Phrase| match &phrase.meaning {
        Meaning::Speed(_) => vec![Condition::Speed(Vec::new()).name()],
        Meaning::Sacrifices(sense) | Meaning::Other(sense) => {
            let conditions = if phrase.is_negated { &sense.negated } else { &sense.conditions };
            conditions.iter().map(Condition::name).collect()
        }
        _ => Vec::new(),
    };
    let said = |is_negated: bool| phrases.iter().filter(move |it| it.is_negated == is_negated).flat_map(names);
    said(true).filter(|name| said(false).all(|wanted| wanted != *name)).collect()
}
