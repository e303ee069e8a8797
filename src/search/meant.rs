//! Says whom a search takes its names to mean, so that narrowing it cannot swap in a namesake.

use serde::Serialize;

use super::{
    Filter,
    identity::{Breadth, Names},
};
use crate::{
    error::Result,
    query::{Filters, Note},
};

/// A typed name that fits several people, and the one who was taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlayerMeant {
    /// As it was typed.
    pub asked_as: String,
    /// With `=` before it, it means this person under any filters.
    pub name: String,
}

fn is_ambiguous(names: &Names, text: &str) -> Result<bool> {
    Ok(!text.ends_with('*') && names.find(text, Breadth::Wide)?.len() > 1)
}

/// `notes` hears of the other notable players whom those names fit.
pub(crate) fn players_meant(names: &Names, filters: &Filters, notes: &mut Vec<Note>) -> Result<Vec<PlayerMeant>> {
    let typed: Vec<_> = filters.players().map(|(text, _)| text).collect();
    let mut ambiguous = Vec::new();
    for (place, text) in typed.iter().enumerate() {
        if is_ambiguous(names, text)? {
            ambiguous.push(place);
        }
    }
    let mut meant = Vec::new();
    if ambiguous.is_empty() {
        return Ok(meant);
    }
    let mut all_notes = Vec::new();
    let filter = Filter::new(names, filters, &mut all_notes)?;
    for place in ambiguous {
        // In "Polgar against Polgar", one name is two people.
        let mut uses = (0..typed.len()).filter(|&other| typed[other] == typed[place]);
        let is_one_person = uses.all(|other| filter.person(other) == filter.person(place));
        if let Some(person) = filter.person(place).filter(|_| is_one_person) {
            meant.push(PlayerMeant { asked_as: typed[place].into(), name: person.name(names.store())? });
        }
    }
    let is_meant = |text: &String| meant.iter().any(|player| player.asked_as == *text);
    all_notes.retain(|note| matches!(note, Note::SeveralPlayers { typed, .. } if is_meant(typed)));
    notes.extend(all_notes);
    Ok(meant)
}
