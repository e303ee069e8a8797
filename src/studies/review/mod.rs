//! What a player does wrong again and again, and where strong players do it right.
//! See `docs/methods.md#exercises-and-reviews`.
//!
//! `habit` gives each mistake one cause, and `ranking` sums them up. `strong` picks the games to learn from, among
//! which `lessons` are sought on a fault's `topic`. `practice` counts their first moves, and `openings` finds where
//! the player leaves them.

mod clock;
mod habit;
mod lessons;
mod openings;
mod practice;
mod ranking;
mod strong;
mod topic;

use shakmaty::Color;

pub use self::habit::Habit;
pub(crate) use self::{
    lessons::{Lesson, lessons},
    openings::{DepartingGame, Departure, departures},
    ranking::{Fault, RankedHabit, faults, rank},
    strong::StrongGames,
    topic::LessonTopic,
};
use crate::game::Game;

/// A game, and the side in it that is reviewed.
pub(crate) struct ReviewedGame {
    pub game: Game,
    pub side: Color,
}
