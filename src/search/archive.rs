//! The names in an index, as plain words ask for them.

use std::cell::OnceCell;

use shakmaty::Color;

use crate::{
    deadline::Deadline,
    derived::TextField,
    error::Result,
    game::{Game, GameId, MovesId, fold},
    query::{
        Filters, ME, ResultWanted,
        words::{Archive, KnownPlayer},
    },
    search::identity::{Breadth, Names, Person, Renown},
};

/// A player is well known with this many games, or with one in this many of the index's.
const GAMES_OF_WELL_KNOWN: u64 = 100;

struct Event {
    /// Folded, with a space before and after each word.
    name: String,
    games: u32,
}

pub(crate) struct IndexNames<'a> {
    names: &'a Names<'a>,
    events: OnceCell<Vec<Event>>,
    /// The players whom the search names already, each with the text that names them.
    named: Vec<(Person, String)>,
}

fn spaced(folded: &str) -> String {
    let words = folded.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(String::from(" "), |text, word| text + word + " ")
}

impl<'a> IndexNames<'a> {
    pub fn new(names: &'a Names<'a>) -> IndexNames<'a> {
        IndexNames { names, events: OnceCell::new(), named: Vec::new() }
    }

    /// A name that means one of the filters' players is given as they write it, so "Tal" is their "=Tal, Mihail".
    pub fn beside(names: &'a Names<'a>, filters: &Filters) -> Result<IndexNames<'a>> {
        let mut archive = IndexNames::new(names);
        for (text, _) in filters.players().filter(|(text, _)| text.starts_with('=')) {
            archive.named.extend(archive.likeliest(text)?.map(|person| (person, text.to_owned())));
        }
        Ok(archive)
    }

    fn likeliest(&self, name: &str) -> Result<Option<Person>> {
        Ok(self.names.find(name, Breadth::BestKnown)?.into_iter().next())
    }

    fn as_named(&self, name: &str) -> Result<String> {
        let person = if self.named.is_empty() { None } else { self.likeliest(name)? };
        let named = self.named.iter().find(|(named, _)| Some(named) == person.as_ref());
        Ok(named.map_or(name, |(_, text)| text).into())
    }

    fn events(&self) -> Result<&[Event]> {
        if let Some(events) = self.events.get() {
            return Ok(events);
        }
        let mut events = Vec::new();
        for segment in &self.names.store().segments {
            self.deadline().check()?;
            segment.terms(TextField::Event, "", |name, games| events.push(Event { name: spaced(name), games }))?;
        }
        Ok(self.events.get_or_init(|| events))
    }
}

impl Archive for IndexNames<'_> {
    fn deadline(&self) -> Deadline {
        self.names.deadline()
    }

    fn player(&self, name: &str) -> Result<Option<KnownPlayer>> {
        let Some(Renown { games, is_given_name }) = self.names.renown(name)? else { return Ok(None) };
        let least = GAMES_OF_WELL_KNOWN.min(self.names.store().games().div_ceil(GAMES_OF_WELL_KNOWN));
        let is_well_known = u64::from(games) >= least;
        Ok(Some(KnownPlayer { name: self.as_named(name)?, games, is_well_known, is_given_name }))
    }

    fn me(&self) -> Result<Option<KnownPlayer>> {
        let games = self.names.me()?.map(|me| me.games());
        Ok(games.map(|games| KnownPlayer { name: ME.into(), games, is_well_known: true, is_given_name: false }))
    }

    fn my_last_game(&self, result: Option<ResultWanted>) -> Result<Option<GameId>> {
        let passes = |game: &Game, side: Color| match result {
            Some(ResultWanted::Win) => game.tags.result().winner() == Some(side),
            Some(ResultWanted::Loss) => game.tags.result().winner() == Some(!side),
            _ => true,
        };
        self.names.me()?.map_or(Ok(None), |me| self.names.last_game(&me, &passes))
    }

    fn players_near(&self, name: &str) -> Result<Vec<String>> {
        self.deadline().check()?;
        self.names.near(name)
    }

    fn has_game(&self, id: MovesId) -> Result<bool> {
        Ok(!self.names.store().with_moves(id)?.is_empty())
    }

    fn games_of_event(&self, words: &str, must_start_name: bool) -> Result<u32> {
        self.deadline().check()?;
        let words = spaced(&fold(words));
        let has_them = |event: &&Event| match must_start_name {
            _ if words.trim().is_empty() => false,
            true => event.name.starts_with(&words),
            false => event.name.contains(&words),
        };
        Ok(self.events()?.iter().filter(has_them).fold(0, |games, event| games.saturating_add(event.games)))
    }
}
