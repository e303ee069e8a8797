//! Whom the names in a query's filters mean.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use shakmaty::Color;

use crate::{
    error::Result,
    index::store::{Address, Store},
    query::{Filters, Note},
    search::identity::{Breadth, GameList, Names, Person},
};

/// The games of the one or more people whom a name is taken to mean.
#[derive(Clone)]
pub(super) struct NamedPlayer {
    pub game_lists: Vec<GameList>,
    /// `None` where it means nobody, or all whom it fits.
    pub person: Option<Person>,
}

/// Hands the games that pass all the filters, with these players, to a visitor until it has seen enough.
pub(super) type Probe<'a> = &'a dyn Fn(&[NamedPlayer], &mut dyn FnMut(Address) -> ControlFlow<()>) -> Result<()>;

struct NameChoice<'a> {
    text: &'a str,
    colour: Option<Color>,
    /// `Polgar*` means every Polgar.
    wants_all: bool,
    best_known: Vec<Person>,
    taken: Option<Person>,
}

impl NameChoice<'_> {
    fn games_of<'p>(&self, store: &Store, people: impl IntoIterator<Item = &'p Person>) -> Result<NamedPlayer> {
        let mut game_lists = Vec::new();
        for person in people {
            game_lists.extend(person.game_lists(store)?);
        }
        game_lists.retain(|list| self.colour.is_none_or(|colour| colour == list.side));
        Ok(NamedPlayer { game_lists, person: None })
    }
}

fn choices<'a>(names: &Names, filters: &'a Filters) -> Result<Vec<NameChoice<'a>>> {
    let choice = |(name, colour): (&'a str, _)| {
        let stem =
            name.strip_suffix('*').filter(|stem| stem.ends_with(char::is_alphanumeric) && !stem.starts_with('='));
        let text = stem.unwrap_or(name);
        let best_known = names.find(text, if stem.is_some() { Breadth::All } else { Breadth::BestKnown })?;
        Ok(NameChoice { text, colour, wants_all: stem.is_some(), taken: best_known.first().cloned(), best_known })
    };
    filters.players().map(choice).collect()
}

fn has_game(probe: Probe, players: &[NamedPlayer]) -> Result<bool> {
    let mut has_game = false;
    probe(players, &mut |_| {
        has_game = true;
        ControlFlow::Break(())
    })?;
    Ok(has_game)
}

/// Takes for each name in turn its best-known namesake with whom some game can pass. Does nothing if none can.
fn reconsider(names: &Names, choices: &mut [NameChoice], players: &mut [NamedPlayer], probe: Probe) -> Result<()> {
    let store = names.store();
    let mut namesakes = Vec::new();
    let mut any_namesake = players.to_vec();
    // An opponent singles out even an obscure player: Adams against Torre in 1920 is not Michael Adams.
    let has_opponent = choices.len() > 1;
    for (choice, player) in choices.iter().zip(&mut any_namesake) {
        let people = match (choice.wants_all, has_opponent) {
            (true, _) => Vec::new(),
            (false, true) => names.find(choice.text, Breadth::Wide)?,
            (false, false) => names.peers(choice.text)?,
        };
        if people.len() > 1 {
            *player = choice.games_of(store, &people)?;
        }
        namesakes.push(people);
    }
    if namesakes.iter().all(|people| people.len() < 2) {
        return Ok(());
    }
    let mut passing = FxHashSet::default();
    probe(&any_namesake, &mut |address| {
        passing.insert(address);
        ControlFlow::Continue(())
    })?;
    let is_passing = |GameList { segment, docs, .. }: &GameList| {
        docs.iter().any(|&doc| passing.contains(&Address { segment: *segment, doc }))
    };
    let mut taken: Vec<Option<Person>> = choices.iter().map(|choice| choice.taken.clone()).collect();
    for (place, people) in namesakes.into_iter().enumerate().filter(|(_, people)| people.len() > 1) {
        let mut found = None;
        for person in people {
            if is_taken_before(choices, &taken, place, &person) {
                continue;
            }
            any_namesake[place] = choices[place].games_of(store, [&person])?;
            if any_namesake[place].game_lists.iter().any(is_passing) && has_game(probe, &any_namesake)? {
                found = Some(person);
                break;
            }
        }
        if found.is_none() {
            return Ok(());
        }
        taken[place] = found;
    }
    choices.iter_mut().zip(taken).for_each(|(choice, taken)| choice.taken = taken);
    players.clone_from_slice(&any_namesake);
    Ok(())
}

/// In "Polgar vs Polgar" the second is another than the first.
fn is_taken_before(choices: &[NameChoice], taken: &[Option<Person>], place: usize, person: &Person) -> bool {
    let is_opponent = |earlier: usize| choices[earlier].colour.is_some() == choices[place].colour.is_some();
    (0..place).any(|earlier| is_opponent(earlier) && taken[earlier].as_ref() == Some(person))
}

/// Each name means its best-known namesake, unless no game passes the filters with them and some does with another.
pub(super) fn resolve(
    names: &Names,
    filters: &Filters,
    probe: Probe,
    notes: &mut Vec<Note>,
) -> Result<Vec<NamedPlayer>> {
    let mut choices = choices(names, filters)?;
    let games_of = |choice: &NameChoice| {
        let count = if choice.wants_all { usize::MAX } else { 1 };
        choice.games_of(names.store(), choice.best_known.iter().take(count))
    };
    let mut players: Vec<_> = choices.iter().map(games_of).collect::<Result<_>>()?;
    let taken: Vec<_> = choices.iter().map(|choice| choice.taken.clone()).collect();
    let is_twice = |(place, person): (usize, &Option<Person>)| {
        person.iter().any(|it| is_taken_before(&choices, &taken, place, it))
    };
    let all_are_known = !choices.is_empty() && taken.iter().all(Option::is_some);
    if all_are_known && (taken.iter().enumerate().any(is_twice) || !has_game(probe, &players)?) {
        reconsider(names, &mut choices, &mut players, probe)?;
    }
    for (NameChoice { text, wants_all, best_known, taken, .. }, player) in choices.iter().zip(&mut players) {
        player.person = taken.clone().filter(|_| !wants_all);
        notes.extend(names.note(text, taken.as_ref(), if *wants_all { &[] } else { best_known })?);
    }
    Ok(players)
}
