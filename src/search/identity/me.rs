//! The user, who is called "me".

use std::cmp::Reverse;

use shakmaty::Color;

use super::{Breadth, Names, Person};
use crate::{
    error::Result,
    game::{Game, GameId, Tag},
    index::store::{Address, Owner, column},
    query::ME,
};

impl Names<'_> {
    /// All of the user's accounts and names as one person, if they have a game.
    pub fn me(&self) -> Result<Option<Person>> {
        let mut names = Owner::names_in(self.store())?;
        // Some people write "me" itself in their games.
        if names.is_empty() {
            names.push(ME.into());
        }
        let mut members = Vec::new();
        for name in names {
            let best_known = self.candidates(&format!("={name}"), Breadth::BestKnown)?.into_iter().next();
            members.extend(
                best_known.map(|it| self.person(&it.member)).transpose()?.into_iter().flat_map(|it| it.members),
            );
        }
        members.sort();
        members.dedup();
        Ok((!members.is_empty()).then_some(Person { members }))
    }

    /// Of the person's games that pass a test, given the person's side, the one that began last.
    pub fn last_game(&self, person: &Person, passes: &dyn Fn(&Game, Color) -> bool) -> Result<Option<GameId>> {
        let store = self.store();
        let mut games = Vec::new();
        for list in person.game_lists(store)? {
            let dates = store.segments[list.segment as usize].column(column::DATE)?;
            let dated = |&doc: &u32| (dates.get(doc), Address { segment: list.segment, doc }, list.side);
            games.extend(list.docs.iter().map(dated));
        }
        games.sort_unstable_by_key(|&(date, address, _)| (Reverse(date), address));
        for day in games.chunk_by(|a, b| a.0 == b.0) {
            let mut passing = Vec::new();
            for &(_, address, side) in day {
                self.deadline().check()?;
                passing.extend(Some(store.game(address)?).filter(|game| passes(game, side)));
            }
            if let Some(last) = passing.iter().max_by_key(|&game| place_in_its_day(game)) {
                return store.id_of(last).map(Some);
            }
        }
        Ok(None)
    }
}

/// Online games have a time, and others may have a round.
fn place_in_its_day(game: &Game) -> impl Ord {
    let round = game.tags.get(Tag::Round).and_then(|round| round.split('.').next()?.parse::<u32>().ok());
    (game.tags.get(Tag::UtcDate), game.tags.get(Tag::UtcTime), round)
}
