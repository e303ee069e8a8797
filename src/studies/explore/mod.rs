//! What was played from a position, and the plans that followed.
//!
//! `moves` sums up every game that reached the position. `typical` picks the plans that a sample of
//! those games has in common.

mod games;
mod moves;
mod sample;
mod typical;

use shakmaty::Chess;

pub(crate) use self::{
    games::{IllustrativeGame, ResultColumns, Results},
    moves::{Continuation, Visits},
    sample::{Sample, SampleOrigin},
    typical::{TypicalPlan, typical_plans},
};

pub(crate) struct Exploration {
    pub position: Chess,
    /// Of all the games that reached it.
    pub results: Results,
    /// The most played first.
    pub moves: Vec<Continuation>,
    /// The games that the plans were drawn from.
    pub plan_source: SampleOrigin,
    pub plan_games: usize,
    /// The most typical first.
    pub plans: Vec<TypicalPlan>,
}
