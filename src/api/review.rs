//! Reviews a player's games, or one game, beside strong players' games.

use shakmaty::{ByColor, Color};

use super::{Examiner, Index, Query, answer::names, explore::Inquiry, shield::shielded};
use crate::{
    deadline::Deadline,
    error::{Error, Result},
    features::Replay,
    game::{Game, GameId, Tag},
    index::store::{Address, Owner},
    mistakes::Mistake,
    query::{Colour, Condition, Filters, ME, Note, ReviewQuery, Whose},
    results::{Findings, Review},
    studies::{
        review,
        review::{ReviewedGame, StrongGames},
    },
};

/// Reviews the games of one index beside those of another. The two may be the same.
#[derive(Clone, Copy)]
pub struct Reviewer<'a> {
    /// Has the games that are reviewed.
    pub own: &'a Index,
    /// Has the strong players' games.
    pub strong: &'a Index,
    /// Finds the mistakes.
    pub examiner: Examiner<'a>,
    /// For the whole review.
    pub deadline: Deadline,
}

/// A game to review.
struct Chosen {
    address: Address,
    /// `None` if neither a player nor a colour is named.
    side: Option<Color>,
}

/// The loser, or else the side whose mistakes cost more.
fn side_to_review(game: &Game) -> Color {
    let mut costs = ByColor::<i32>::default();
    if let Some(examination) = game.examination() {
        let mistakes = Mistake::all(examination, &Replay::new(&game.line, game.finish()));
        mistakes.iter().for_each(|mistake| costs[mistake.side] += mistake.cost());
    }
    game.tags.result().winner().map_or(Color::from_white(costs.white >= costs.black), |winner| !winner)
}

impl Reviewer<'_> {
    /// The user's name in the games to review. Those of a file have no "me" of their own, but the index may.
    fn my_name(&self) -> Result<Option<String>> {
        if names(&self.own.store, None, self.deadline)?.me()?.is_some() {
            return Ok(Some(ME.into()));
        }
        for name in Owner::names_in(&self.strong.store)?.iter().map(|name| format!("={name}")) {
            if self.own.count(&Query::new().player(&name))? > 0 {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// Words that are the ids of games choose them, and the others are the player's name, or begin with "my".
    fn search_for(&self, query: &ReviewQuery) -> Result<Query> {
        let mut search = Query { id: query.id.clone(), deadline: self.deadline, ..Query::default() };
        let mut name = Vec::new();
        for word in &query.words {
            match word.parse::<GameId>() {
                Ok(id) if self.own.has(id) => search.id.push(id),
                _ => name.push(word.as_str()),
            }
        }
        let name = name.join(" ");
        let is_sentence = name.starts_with("my ");
        let means_me = is_sentence || name.eq_ignore_ascii_case(ME);
        let player = match name.is_empty() {
            true if search.id.is_empty() && !query.filters.names_player() => self.my_name()?,
            true => None,
            false if means_me => Some(self.my_name()?.ok_or_else(Error::nobody_is_me)?),
            false => Some(name.clone()),
        };
        search.filters = player.map(Condition::Player).into_iter().chain(query.filters.iter().cloned()).collect();
        search.filters.aliases.clone_from(&query.filters.aliases);
        if is_sentence {
            self.own.add_words(&mut search, &name, &mut Vec::new())?;
        }
        Ok(search)
    }

    fn chosen(&self, search: &Query, colour: Option<Color>) -> Result<(Vec<Chosen>, Vec<Note>)> {
        let names_player = search.filters.names_player();
        let mut answers = self.own.answer(search, |answer| {
            let games = answer.count()?;
            if !names_player && games > 1 {
                return Err(Error::query("name the player, or one game to review"));
            }
            let reviewed_game = |address| {
                let sides = answer.prepared.sides(address, Whose::Player);
                let is_meant = |&side: &Color| sides[side] && colour.is_none_or(|colour| colour == side);
                let side = [Color::White, Color::Black].into_iter().find(is_meant);
                if names_player {
                    side.map(|_| Chosen { address, side })
                } else {
                    Some(Chosen { address, side: colour })
                }
            };
            Ok((answer.prepared.best(games as usize)?.into_iter().filter_map(reviewed_game).collect(), answer.notes))
        })?;
        Ok(answers.swap_remove(0))
    }

    /// Those that are not to teach the player: all of the player's own, whatever the filters.
    fn own_among_the_strong(&self, reviewed_games: &[ReviewedGame], filters: &Filters) -> Result<Vec<Address>> {
        let mut own = Vec::new();
        for reviewed_game in reviewed_games {
            own.extend(self.strong.store.with_moves(reviewed_game.game.line.id())?);
        }
        let typed = filters.the_player().map(String::from);
        let written = reviewed_games.first().and_then(|reviewed_game| {
            reviewed_game.game.tags.known(reviewed_game.side.fold_wb(Tag::White, Tag::Black))
        });
        if let Some(name) = typed.or(written.map(|name| format!("={name}"))) {
            let mut query = Query { deadline: self.deadline, ..Query::new().player(&name) };
            query.filters.aliases.clone_from(&filters.aliases);
            own.extend(self.strong.answer(&query, |answer| answer.games())?.concat().iter().map(|game| game.1));
        }
        own.sort_unstable();
        Ok(own)
    }

    fn inquire(&self, query: &ReviewQuery) -> Result<Inquiry<Review>> {
        let Reviewer { own, examiner, deadline, .. } = *self;
        let search = self.search_for(query)?;
        let (chosen, notes) = self.chosen(&search, query.colour.map(Colour::side))?;
        let addresses: Vec<Address> = chosen.iter().map(|game| game.address).collect();
        let games = match query.openings {
            true => own.games_at(&addresses, deadline)?,
            false => examiner.games(own, &addresses, deadline)?,
        };
        let reviewed_game = |(game, Chosen { side, .. }): (Game, Chosen)| ReviewedGame {
            side: side.unwrap_or_else(|| side_to_review(&game)),
            game,
        };
        let reviewed_games: Vec<ReviewedGame> = games.into_iter().zip(chosen).map(reviewed_game).collect();

        let not_strong = self.own_among_the_strong(&reviewed_games, &search.filters)?;
        let strong = StrongGames::of(&self.strong.store, query.strong_elo, &not_strong)?;
        let departures = review::departures(&reviewed_games, &strong, deadline)?;
        let habits = (!query.openings).then(|| review::rank(review::faults(&reviewed_games)));
        let habits = habits.as_deref();
        let given = habits.map_or(&[][..], |habits| &habits[..habits.len().min(query.limit())]);
        // Each habit has a like share of the time that is left, and one share is kept for the answer.
        let share = |place: usize| deadline.share(1.0 / (given.len() - place + 1) as f32);
        let lessons = given.iter().enumerate().map(|(place, habit)| review::lessons(habit, &strong, share(place)));
        let lessons = lessons.collect::<Result<_>>()?;
        let findings =
            Findings { own: &own.store, reviewed_games: &reviewed_games, strong: &strong, habits, lessons, departures };
        Ok(Inquiry { found: Review::new(findings, query.limit())?, reading: None, notes })
    }

    /// A player's costliest habits, and where the player's openings leave strong players' practice.
    pub fn review(&self, query: &ReviewQuery) -> Result<Inquiry<Review>> {
        shielded(&self.strong.store.roots, || self.inquire(query))
    }
}
