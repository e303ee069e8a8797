//! From a sentence's phrases to its conditions.

use strum::VariantArray;

use super::{
    meaning::{Link, Meaning, Opening, Phrase},
    sides::Sides,
};
use crate::{
    error::{Error, Result},
    game::Speed,
    ideas::Motif,
    query::{Condition, Days, Filters, Instead, Note, Whose, merge::conjoin, openings},
};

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

fn cannot_say(typed: &str, why: &str) -> Error {
    Error::query(format!("did not understand \"{typed}\"; {why}"))
}

fn can_be_negated(meaning: &Meaning) -> bool {
    match meaning {
        Meaning::Opening(_) | Meaning::Motif { .. } | Meaning::Speed(_) => true,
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
            (Meaning::Link(Link::Or), None) if kept.last().is_some_and(|last| last.is_negated) => pending = Some("not"),
            (Meaning::Link(Link::With), Some(_)) => {}
            (meaning, Some(not)) if !can_be_negated(meaning) => {
                let why = "openings, motifs, endings, sacrifices, speeds, draws and styles can be left out";
                return Err(cannot_say(&format!("{not} {}", phrase.typed), why));
            }
            _ => {
                phrase.is_negated = pending.take().is_some();
                kept.push(phrase);
            }
        }
    }
    pending.map_or(Ok(kept), |not| Err(cannot_say(not, "say what to leave out")))
}

/// Filters combine with "and", so "or" can only join those that take several values.
fn check_alternatives(phrases: &[Phrase]) -> Result<()> {
    for three in phrases.windows(3).filter(|three| three[1].meaning == Meaning::Link(Link::Or)) {
        match (&three[0].meaning, &three[2].meaning) {
            (Meaning::Opening(_), Meaning::Opening(_))
            | (Meaning::Speed(_), Meaning::Speed(_))
            | (Meaning::Days(_), Meaning::Days(_)) => {}
            _ => {
                let typed = three.iter().map(|phrase| phrase.typed).collect::<Vec<_>>().join(" ");
                return Err(cannot_say(
                    &typed,
                    "\"or\" can join openings or speeds, so search for these one at a time",
                ));
            }
        }
    }
    Ok(())
}

/// "the Panov Attack in the Caro-Kann" is one opening, but "Slav or Semi-Slav" are two.
fn opening_conditions(phrases: &[Phrase]) -> Vec<Condition> {
    let (mut wanted, mut unwanted) = (Vec::<String>::new(), Vec::new());
    for (place, phrase) in phrases.iter().enumerate() {
        let Meaning::Opening(Opening { name, .. }) = &phrase.meaning else { continue };
        let names = if phrase.is_negated { &mut unwanted } else { &mut wanted };
        let is_listed = place > 0 && matches!(phrases[place - 1].meaning, Meaning::Link(Link::And | Link::Or));
        match names.last_mut() {
            Some(last) if !is_listed && openings::whole_name(&format!("{last} {name}")).is_some() => {
                *last = format!("{last} {name}");
            }
            _ => names.push(name.clone()),
        }
    }
    let wanted = (!wanted.is_empty()).then_some(Condition::Opening(wanted));
    wanted.into_iter().chain(unwanted.into_iter().map(Condition::NoOpening)).collect()
}

fn speed_condition(phrases: &[Phrase]) -> Result<Option<Condition>> {
    let is_named = |speed: Speed, is_negated: bool| {
        phrases.iter().any(|phrase| phrase.meaning == Meaning::Speed(speed) && phrase.is_negated == is_negated)
    };
    let Some(first) = phrases.iter().find(|phrase| matches!(phrase.meaning, Meaning::Speed(_))) else {
        return Ok(None);
    };
    let any_is_wanted = Speed::VARIANTS.iter().any(|&speed| is_named(speed, false));
    let is_wanted = |speed: &&Speed| !is_named(**speed, true) && (is_named(**speed, false) || !any_is_wanted);
    let wanted: Vec<_> = Speed::VARIANTS.iter().filter(is_wanted).copied().collect();
    if wanted.is_empty() {
        Err(cannot_say(first.typed, "no speed is left"))
    } else {
        Ok(Some(Condition::Speed(wanted)))
    }
}

/// "after 1960 before 1970" is what both allow, and "2023 and 2024" both years.
fn date_condition(phrases: &[Phrase], notes: &mut Vec<Note>) -> Result<Option<Condition>> {
    let mut all: Option<Days> = None;
    for phrase in phrases {
        let Meaning::Days(days) = phrase.meaning else { continue };
        let days = match all {
            Some(known) if known.last.and_then(|last| last.next_day()).is_some_and(|next| Some(next) == days.first) => {
                known.through(days)
            }
            Some(known) => known.overlap(days),
            None => days,
        };
        if days.is_empty() {
            return Err(cannot_say(
                phrase.typed,
                "the dates leave no day, so give one stretch of time, earlier end first",
            ));
        }
        if phrase.typed.split_once('-').is_some_and(|(first, last)| first.ends_with("00") && last.ends_with("00")) {
            let instead = Instead::Words(format!("rated {}", phrase.typed));
            notes.push(Note::OtherReading { typed: phrase.typed.into(), taken_for: "years".into(), instead });
        }
        all = Some(days);
    }
    Ok(all.map(Condition::of_days))
}

/// The one side that some phrases belong to, as `--side` names it.
fn common_owner(phrases: &[Phrase], sides: &Sides, counts: impl Fn(&Meaning) -> bool) -> Result<Option<Whose>> {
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

fn side_condition(phrases: &[Phrase], sides: &Sides, notes: &mut Vec<Note>) -> Result<Option<Condition>> {
    let motif_of = |meaning: &Meaning| if let Meaning::Motif { motif, .. } = meaning { Some(*motif) } else { None };
    let is_owned = |meaning: &Meaning| {
        matches!(meaning, Meaning::Castles(_)) || motif_of(meaning).is_some_and(|motif| !SHARED.contains(&motif))
    };
    let Some(side) = common_owner(phrases, sides, is_owned)? else { return Ok(None) };
    let shared = phrases.iter().filter_map(|phrase| motif_of(&phrase.meaning)).find(|motif| SHARED.contains(motif));
    let Some(shared) = shared else {
        return Ok(Some(Condition::Side(side)));
    };
    notes.push(Note::SideDropped(shared));
    Ok(None)
}

/// `phrases` have no fillers and no unknown words. `given` are the filters that flags set.
pub(super) fn conditions(mut phrases: Vec<Phrase>, given: &Filters, notes: &mut Vec<Note>) -> Result<Vec<Condition>> {
    phrases.retain(|phrase| phrase.meaning != Meaning::Link(Link::The));
    let phrases = negate(phrases)?;
    check_alternatives(&phrases)?;
    let sides = Sides::of(&phrases, given, notes)?;
    let is_sacrifice = |meaning: &Meaning| matches!(meaning, Meaning::Sacrifices(_));

    let mut said: Vec<Condition> = sides.players().chain(opening_conditions(&phrases)).collect();
    for phrase in &phrases {
        match &phrase.meaning {
            Meaning::Sacrifices(sense) | Meaning::Other(sense) => {
                said.extend_from_slice(if phrase.is_negated { &sense.negated } else { &sense.conditions });
            }
            &Meaning::Motif { motif, .. } if phrase.is_negated => said.push(Condition::NoMotif(motif)),
            &Meaning::Motif { motif, .. } => said.push(Condition::Motif(motif)),
            Meaning::Castles(pattern) => said.push(Condition::Pattern(pattern.parse().map_err(Error::query)?)),
            Meaning::SortOfSacrifice(sort) if phrases.iter().any(|other| is_sacrifice(&other.meaning)) => {
                said.push(sort.clone());
            }
            Meaning::SortOfSacrifice(_) => return Err(cannot_say(phrase.typed, "it can be said only of a sacrifice")),
            _ => {}
        }
    }
    said.extend(speed_condition(&phrases)?);
    said.extend(date_condition(&phrases, notes)?);
    said.extend(sides.result());
    said.extend(common_owner(&phrases, &sides, is_sacrifice)?.map(Condition::SacrificedBy));
    said.extend(side_condition(&phrases, &sides, notes)?);

    let takes_a_side = |condition: &Condition| {
        use Condition as C;
        matches!(condition, C::White(_) | C::Black(_) | C::Opening(_) | C::SacrificedBy(_) | C::Side(_))
    };
    let can_use_side = said.iter().any(takes_a_side)
        || sides.result().is_some()
        || given.players().any(|(_, colour)| colour.is_some());
    let side = phrases.iter().find(|phrase| matches!(phrase.meaning, Meaning::Colour(_) | Meaning::Party(_)));
    if let Some(side) = side.filter(|_| !can_use_side) {
        return Err(cannot_say(side.typed, "name a player, or say what that side does, as in \"black wins\""));
    }
    let mut conditions = Vec::new();
    said.into_iter().try_for_each(|condition| conjoin(&mut conditions, condition))?;
    Ok(conditions)
}
