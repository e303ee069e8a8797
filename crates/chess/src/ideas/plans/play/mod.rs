//! The plain facts that plans are made of: breaks, manoeuvres, trades, posts and pawn skeletons.
//! Each function lists those of any stretch of a game, without judging them.

mod breaks;
mod manoeuvres;
mod posts;
mod skeletons;
mod storms;
mod trades;

use shakmaty::Color;

pub use self::{
    breaks::{Break, breaks},
    manoeuvres::{Manoeuvre, manoeuvres, route},
    posts::Post,
    skeletons::Skeleton,
    storms::StormPush,
    trades::{Trade, trades},
};
use crate::{
    features::{Replay, Stretch, middlegame},
    game::GameResult,
};

/// A side that stays this many pawns ahead wins by material, whatever else is on the board.
const DECISIVE_LEAD: i32 = 3;

#[derive(Default)]
pub struct Play {
    pub middlegame: Option<Stretch>,
    /// The ply from which material alone decided the game, or else the last.
    pub decided: usize,
    pub breaks: Vec<Break>,
    pub trades: Vec<Trade>,
    // These are of the middlegame only.
    pub skeletons: Vec<Skeleton>,
    pub manoeuvres: Vec<Manoeuvre>,
    pub posts: Vec<Post>,
    pub storm_pushes: Vec<StormPush>,
}

fn decided(replay: &Replay) -> usize {
    let end = replay.plies();
    let leader = Color::from_white(replay.lead(end, Color::White) > 0);
    // A draw or a win in spite of the material shows that it did not decide.
    if replay.finish.earned() == GameResult::Draw || replay.winner() == Some(!leader) {
        return end;
    }
    // In the middle of a trade the lead dips for one ply.
    let is_ahead = |ply: usize| replay.lead(ply, leader).max(replay.lead(ply + 1, leader)) >= DECISIVE_LEAD;
    (0..=end).rev().find(|&ply| !is_ahead(ply)).map_or(0, |ply| (ply + 1).min(end))
}

impl Play {
    pub fn of(replay: &Replay) -> Play {
        let decided = decided(replay);
        let undecided = Stretch { first: 0, last: decided };
        let whole =
            Play { decided, breaks: breaks(replay, undecided), trades: trades(replay, undecided), ..Play::default() };
        let Some(span) = middlegame(replay) else { return whole };
        Play {
            middlegame: Some(span),
            skeletons: skeletons::skeletons(replay, span),
            manoeuvres: manoeuvres(replay, span),
            posts: posts::posts(replay, span),
            storm_pushes: storms::pushes(replay, span),
            ..whole
        }
    }

    /// How many plies a stretch counts for. What stood after the game was decided counts for a quarter.
    pub fn telling_plies(&self, span: Stretch) -> usize {
        let idle = span.last.saturating_sub(self.decided).min(span.plies());
        span.plies() - idle + idle / 4
    }
}
