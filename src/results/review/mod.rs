//! A review as JSON, and as a `tree` of openings in PGN.
//!
//! Stability: scripts read these fields, so they can be added to but not changed.

mod habits;
mod lessons;
mod openings;
mod tree;

use rustc_hash::FxHashMap;
use serde::Serialize;
use shakmaty::{Chess, Color, EnPassantMode, fen::Fen};

pub use self::{
    habits::{HabitExample, ReviewedHabit},
    lessons::ModelPlay,
    openings::ReviewedOpening,
    tree::MOST_IN_A_TREE,
};
use super::{report::side_name, tenths};
use crate::{
    error::Result,
    game::{Game, Ply, Tag},
    index::store::Store,
    studies::{
        explore::Results,
        review::{Departure, Lesson, RankedHabit, ReviewedGame, StrongGames},
    },
    text::cut,
};

pub(crate) struct Findings<'a> {
    /// Has the reviewed_games' games.
    pub own: &'a Store,
    pub reviewed_games: &'a [ReviewedGame],
    pub strong: &'a StrongGames<'a>,
    /// `None` if only the openings were asked for.
    pub habits: Option<&'a [RankedHabit<'a>]>,
    /// For each habit that is given.
    pub lessons: Vec<Vec<Lesson<'a>>>,
    pub departures: Vec<Departure>,
}

/// A move of a game, and the side to look at it from.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Citation {
    pub id: String,
    pub ply: Ply,
    pub side: &'static str,
    pub white: String,
    pub black: String,
    pub event: String,
    pub date: String,
    pub result: &'static str,
}

impl Citation {
    fn new(store: &Store, game: &Game, ply: Ply, side: Color) -> Result<Citation> {
        let tag = |tag| game.tags.get(tag).unwrap_or("?").to_owned();
        Ok(Citation {
            id: store.id_of(game)?.to_string(),
            ply,
            side: side_name(side),
            white: tag(Tag::White),
            black: tag(Tag::Black),
            event: tag(Tag::Event),
            date: game.tags.date().to_string(),
            result: game.tags.result().text(),
        })
    }

    /// "Tal - Botvinnik 1960"
    pub fn title(&self) -> String {
        let surname = |name: &str| cut(name.split(',').next().unwrap_or_default(), 22);
        let year = self.date.get(..4).filter(|year| !year.contains('?')).unwrap_or_default();
        format!("{} - {} {year}", surname(&self.white), surname(&self.black)).trim_end().into()
    }
}

fn fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

/// A player's habits and openings. It serialises to what `pgnlike review --format json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    pub player: String,
    pub games: usize,
    /// The player's, as a percentage.
    pub score: Option<f64>,
    /// The games whose mistakes are not counted, since they have not been searched for.
    pub unexamined: usize,
    /// With the losses on time, and with those of habits past the limit.
    pub mistakes: usize,
    pub strong_games: usize,
    /// Whether games without ratings are among those.
    pub strong_games_unrated: bool,
    pub habits: Vec<ReviewedHabit>,
    /// Where the player leaves practice, and where the opponents do.
    pub openings: Vec<ReviewedOpening>,
    pub surprises: Vec<ReviewedOpening>,
    /// Whether habits were looked for, and not only openings.
    #[serde(skip)]
    pub has_habits: bool,
}

/// The spelling that the most games have.
fn player(reviewed_games: &[ReviewedGame]) -> String {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for ReviewedGame { game, side } in reviewed_games {
        let name = game.tags.known(side.fold_wb(Tag::White, Tag::Black)).unwrap_or(side.fold_wb("White", "Black"));
        *counts.entry(name).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(name, count)| (count, name)).map_or(String::new(), |(name, _)| name.into())
}

fn score(reviewed_games: &[ReviewedGame]) -> Option<f64> {
    // As if the player always had White.
    let mut results = Results::default();
    for ReviewedGame { game, side } in reviewed_games {
        results.add(side.fold_wb(game.tags.result(), game.tags.result().reversed()));
    }
    results.score(Color::White).map(tenths)
}

impl Review {
    /// With at most `limit` of each kind of departure.
    pub(crate) fn new(findings: Findings, limit: usize) -> Result<Review> {
        let Findings { reviewed_games, strong, .. } = findings;
        let has_habits = findings.habits.is_some();
        let habits = findings.habits.unwrap_or_default();
        let departures = |is_own: bool| -> Result<Vec<ReviewedOpening>> {
            let chosen = findings.departures.iter().filter(|departure| departure.is_own() == is_own).take(limit);
            chosen.map(|departure| ReviewedOpening::new(departure, &findings)).collect()
        };
        let habit = |(habit, lessons): (_, &Vec<Lesson>)| ReviewedHabit::new(habit, lessons, &findings);
        Ok(Review {
            player: player(reviewed_games),
            games: reviewed_games.len(),
            score: score(reviewed_games),
            unexamined: reviewed_games
                .iter()
                .filter(|reviewed_game| has_habits && reviewed_game.game.examination().is_none())
                .count(),
            mistakes: habits.iter().map(|habit| habit.faults.len()).sum(),
            strong_games: strong.count(),
            strong_games_unrated: strong.least_rating.is_none(),
            habits: habits.iter().zip(&findings.lessons).map(habit).collect::<Result<_>>()?,
            openings: departures(true)?,
            surprises: departures(false)?,
            has_habits,
        })
    }
}
