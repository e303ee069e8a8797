//! What the words need to know of an index.

use std::cell::OnceCell;

use super::meaning::Player;
use crate::{
    deadline::Deadline,
    derived::TextField,
    error::Result,
    game::fold,
    search::identity::{Names, Renown},
    store::Store,
};

/// A player is well known with this many games, or with one in this many of the index's.
const GAMES_OF_WELL_KNOWN: u64 = 100;

struct Event {
    /// Folded, with a space before and after each word.
    name: String,
    games: u32,
}

pub(crate) struct Archive<'a> {
    store: &'a Store,
    names: &'a Names<'a>,
    pub(super) deadline: Deadline,
    events: OnceCell<Vec<Event>>,
}

fn spaced(folded: &str) -> String {
    let words = folded.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(String::from(" "), |text, word| text + word + " ")
}

impl<'a> Archive<'a> {
    pub fn new(store: &'a Store, names: &'a Names<'a>, deadline: Deadline) -> Archive<'a> {
        Archive { store, names, deadline, events: OnceCell::new() }
    }

    /// The best-known player whose name has all these words.
    pub(super) fn player(&self, name: &str) -> Result<Option<Player>> {
        Ok(self.names.renown(name)?.map(|Renown { games, is_given_name }| {
            let is_well_known =
                u64::from(games) >= GAMES_OF_WELL_KNOWN || u64::from(games) * GAMES_OF_WELL_KNOWN >= self.store.games();
            Player { name: name.into(), games, is_well_known, is_given_name }
        }))
    }

    /// A few players whose names are much like this one.
    pub(super) fn players_near(&self, name: &str) -> Result<Vec<String>> {
        self.deadline.check()?;
        self.names.near(name)
    }

    fn events(&self) -> Result<&[Event]> {
        if let Some(events) = self.events.get() {
            return Ok(events);
        }
        let mut events = Vec::new();
        for segment in &self.store.segments {
            self.deadline.check()?;
            segment.terms(TextField::Event, "", |name, games| events.push(Event { name: spaced(name), games }))?;
        }
        Ok(self.events.get_or_init(|| events))
    }

    /// Of the events whose names have these words in a row.
    pub(super) fn games_of_event(&self, words: &str, must_start_name: bool) -> Result<u32> {
        self.deadline.check()?;
        let words = spaced(&fold(words));
        let has_them = |event: &&Event| match must_start_name {
            _ if words.trim().is_empty() => false,
            true => event.name.starts_with(&words),
            false => event.name.contains(&words),
        };
        Ok(self.events()?.iter().filter(has_them).fold(0, |games, event| games.saturating_add(event.games)))
    }
}
