//! What several phrases of one kind say together: openings, events, speeds and dates.

use strum::VariantArray;

use super::{
    meaning::{Connective, Meaning, NamedOpening, Phrase},
    sentence::cannot_say,
};
use crate::{
    error::Result,
    game::Speed,
    query::{Condition, Days, openings},
};

fn is_listed(phrases: &[Phrase], place: usize) -> bool {
    place > 0 && matches!(phrases[place - 1].meaning, Meaning::Link(Connective::And | Connective::Or))
}

/// "the Panov Attack in the Caro-Kann" is one opening, but "Slav or Semi-Slav" are two.
pub(super) fn openings(phrases: &[Phrase]) -> Result<Vec<Condition>> {
    let (mut wanted, mut unwanted) = (Vec::<String>::new(), Vec::new());
    for (place, phrase) in phrases.iter().enumerate() {
        let Meaning::Opening(NamedOpening { name, .. }) = &phrase.meaning else { continue };
        let names = if phrase.is_negated { &mut unwanted } else { &mut wanted };
        let follows_link = place > 0 && matches!(phrases[place - 1].meaning, Meaning::Link(_));
        match names.last_mut() {
            Some(_) if is_listed(phrases, place) => names.push(name.clone()),
            Some(last) if openings::whole_name(&format!("{last} {name}")).is_some() => *last = format!("{last} {name}"),
            Some(last) if follows_link && !phrase.is_negated => {
                return Err(cannot_say(
                    phrase.typed,
                    &format!("no opening is both that and \"{last}\", but \"or\" finds either"),
                ));
            }
            _ => names.push(name.clone()),
        }
    }
    let wanted = (!wanted.is_empty()).then_some(Condition::Opening(wanted));
    Ok(wanted.into_iter().chain(unwanted.into_iter().map(Condition::NoOpening)).collect())
}

/// "women's olympiad" is one event, but "Linares or Dortmund" are two.
pub(super) fn events(phrases: &[Phrase]) -> Option<Condition> {
    let mut all: Vec<String> = Vec::new();
    for (place, phrase) in phrases.iter().enumerate() {
        let Meaning::Event(names) = &phrase.meaning else { continue };
        if all.is_empty() || is_listed(phrases, place) || phrases[place - 1].ends_clause {
            all.extend_from_slice(names);
        } else {
            all = all
                .iter()
                .flat_map(|first| names.iter().map(move |second| format!("{first} {second}")))
                .take(MOST_EVENTS)
                .collect();
        }
    }
    (!all.is_empty()).then_some(Condition::Event(all))
}

/// Each further name multiplies the spellings.
const MOST_EVENTS: usize = 32;

pub(super) fn speeds(phrases: &[Phrase]) -> Result<Option<Condition>> {
    let is_named = |speed: &Speed, is_negated: bool| {
        let has_it = |phrase: &&Phrase| matches!(&phrase.meaning, Meaning::Speed(speeds) if speeds.contains(speed));
        phrases.iter().filter(has_it).any(|phrase| phrase.is_negated == is_negated)
    };
    let Some(first) = phrases.iter().find(|phrase| matches!(phrase.meaning, Meaning::Speed(_))) else {
        return Ok(None);
    };
    let any_is_wanted = Speed::VARIANTS.iter().any(|speed| is_named(speed, false));
    let is_wanted = |speed: &Speed| !is_named(speed, true) && (is_named(speed, false) || !any_is_wanted);
    let wanted: Vec<_> = Speed::VARIANTS.iter().copied().filter(is_wanted).collect();
    if wanted.is_empty() {
        Err(cannot_say(first.typed, "no speed is left"))
    } else {
        Ok(Some(Condition::Speed(wanted)))
    }
}

/// "after 1960 before 1970" is what both allow, and "2023 and 2024" both years.
pub(super) fn dates(phrases: &[Phrase]) -> Result<Option<Condition>> {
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
        all = Some(days);
    }
    Ok(all.map(Condition::of_days))
}
