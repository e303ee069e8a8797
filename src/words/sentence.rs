//! From a sentence's phrases to its flags.

use strum::VariantArray;

use super::{
    flags::{Flag, FlagList, flag},
    meaning::{Link, Meaning, Opening, Phrase},
    sides::Sides,
};
use crate::{
    error::{Error, Result},
    game::Speed,
    ideas::Motif,
    query::{Days, Filters, Instead, Note, openings},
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
        Meaning::Sacrifices(condition) | Meaning::Other(condition) => !condition.negated.is_empty(),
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
fn opening_flags(phrases: &[Phrase]) -> Vec<Flag> {
    let mut all: Vec<Flag> = Vec::new();
    for (place, phrase) in phrases.iter().enumerate() {
        let Meaning::Opening(Opening { name, .. }) = &phrase.meaning else { continue };
        let new = flag(if phrase.is_negated { "no-opening" } else { "opening" }, name);
        let is_listed = place > 0 && matches!(phrases[place - 1].meaning, Meaning::Link(Link::And | Link::Or));
        let joined = |last: &Flag| format!("{} {name}", last.value);
        match all.last_mut() {
            Some(last) if !is_listed && last.name == new.name && openings::whole_name(&joined(last)).is_some() => {
                last.value = joined(last);
            }
            _ => all.push(new),
        }
    }
    all
}

fn speed_flags(phrases: &[Phrase]) -> Result<Vec<Flag>> {
    let is_named = |speed: Speed, is_negated: bool| {
        phrases.iter().any(|phrase| phrase.meaning == Meaning::Speed(speed) && phrase.is_negated == is_negated)
    };
    let Some(first) = phrases.iter().find(|phrase| matches!(phrase.meaning, Meaning::Speed(_))) else {
        return Ok(Vec::new());
    };
    let any_is_wanted = Speed::VARIANTS.iter().any(|&speed| is_named(speed, false));
    let is_wanted = |speed: &&Speed| !is_named(**speed, true) && (is_named(**speed, false) || !any_is_wanted);
    let wanted: Vec<_> =
        Speed::VARIANTS.iter().filter(is_wanted).map(|speed| flag("speed", <&str>::from(speed))).collect();
    if wanted.is_empty() { Err(cannot_say(first.typed, "no speed is left")) } else { Ok(wanted) }
}

/// "after 1960 before 1970" is what both allow, and "2023 and 2024" both years.
fn date_flag(phrases: &[Phrase], notes: &mut Vec<Note>) -> Result<Option<Flag>> {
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
    let as_flag = |days: Days| {
        let [first, last] =
            [days.first, days.last].map(|day| day.map(|day| day.year().to_string()).unwrap_or_default());
        match days.is_whole_years() {
            true if first == last => flag("year", first),
            true => flag("year", format!("{first}-{last}")),
            false => flag("date", days),
        }
    };
    Ok(all.map(as_flag))
}

/// The one side that some phrases belong to, as `--side` names it.
fn common_owner(phrases: &[Phrase], sides: &Sides, counts: impl Fn(&Meaning) -> bool) -> Result<Option<&'static str>> {
    let mut common = None;
    for (place, phrase) in phrases.iter().enumerate().filter(|(_, phrase)| counts(&phrase.meaning)) {
        let owner = sides.owner(place).and_then(|who| sides.side_name(who));
        if common.zip(owner).is_some_and(|(common, owner)| common != owner) {
            return Err(cannot_say(phrase.typed, "all motifs must be one side's, and so must all sacrifices"));
        }
        common = common.or(owner);
    }
    Ok(common)
}

fn side_flag(phrases: &[Phrase], sides: &Sides, notes: &mut Vec<Note>) -> Result<Option<Flag>> {
    let motif_of = |meaning: &Meaning| if let Meaning::Motif { motif, .. } = meaning { Some(*motif) } else { None };
    let is_owned = |meaning: &Meaning| {
        matches!(meaning, Meaning::Castles(_)) || motif_of(meaning).is_some_and(|motif| !SHARED.contains(&motif))
    };
    let Some(side) = common_owner(phrases, sides, is_owned)? else { return Ok(None) };
    let shared = phrases.iter().filter_map(|phrase| motif_of(&phrase.meaning)).find(|motif| SHARED.contains(motif));
    let Some(shared) = shared else {
        return Ok(Some(flag("side", side)));
    };
    notes.push(Note::SideDropped(shared));
    Ok(None)
}

/// `phrases` have no fillers and no unknown words. `given` are the filters that flags set.
pub(super) fn flags_of(mut phrases: Vec<Phrase>, given: &Filters, notes: &mut Vec<Note>) -> Result<FlagList> {
    phrases.retain(|phrase| phrase.meaning != Meaning::Link(Link::The));
    let phrases = negate(phrases)?;
    check_alternatives(&phrases)?;
    let sides = Sides::of(&phrases, given, notes)?;
    let is_sacrifice = |meaning: &Meaning| matches!(meaning, Meaning::Sacrifices(_));

    let mut list = FlagList::default();
    list.extend(sides.player_flags())?;
    list.extend(opening_flags(&phrases))?;
    for phrase in &phrases {
        match &phrase.meaning {
            Meaning::Sacrifices(condition) | Meaning::Other(condition) => {
                list.extend(if phrase.is_negated { &condition.negated } else { &condition.flags }.iter().cloned())?;
            }
            Meaning::Motif { motif, .. } => {
                list.add(flag(if phrase.is_negated { "no-motif" } else { "motif" }, <&str>::from(motif)))?;
            }
            Meaning::Castles(pattern) => list.add(flag("pattern", pattern))?,
            Meaning::SortOfSacrifice(sort) if phrases.iter().any(|other| is_sacrifice(&other.meaning)) => {
                list.add(sort.clone())?;
            }
            Meaning::SortOfSacrifice(_) => return Err(cannot_say(phrase.typed, "it can be said only of a sacrifice")),
            _ => {}
        }
    }
    list.extend(speed_flags(&phrases)?)?;
    list.extend(date_flag(&phrases, notes)?)?;
    list.extend(sides.result_flag())?;
    list.extend(common_owner(&phrases, &sides, is_sacrifice)?.map(|side| flag("sacrificed-by", side)))?;
    list.extend(side_flag(&phrases, &sides, notes)?)?;

    let can_use_side = ["white", "black", "opening", "sacrificed-by", "side"].into_iter().any(|name| list.has(name))
        || sides.result_flag().is_some()
        || given.white.is_some()
        || given.black.is_some();
    match phrases.iter().find(|phrase| matches!(phrase.meaning, Meaning::Colour(_) | Meaning::Party(_))) {
        Some(side) if !can_use_side => {
            Err(cannot_say(side.typed, "name a player, or say what that side does, as in \"black wins\""))
        }
        _ => Ok(list),
    }
}
