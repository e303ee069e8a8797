//! What the explorer reads of one game from the index's columns, and sums over many.

use std::cmp::Reverse;

use shakmaty::{ByColor, Color};

use crate::{
    derived::Order,
    error::Result,
    game::{Finish, GameResult, Ply, Speed},
    index::store::{Address, Segment, Values, column},
};

// In points of rating.
const UNRATED: u16 = 2300;
const FOR_A_WIN: i32 = 150;
const FOR_A_SLOW_GAME: i32 = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Results {
    /// With the unfinished ones.
    pub games: u64,
    pub wins: ByColor<u64>,
    pub draws: u64,
}

impl Results {
    pub fn add(&mut self, result: GameResult) {
        self.games += 1;
        self.draws += u64::from(result == GameResult::Draw);
        if let Some(winner) = result.winner() {
            self.wins[winner] += 1;
        }
    }

    pub(super) fn join(&mut self, other: Results) {
        self.games += other.games;
        self.draws += other.draws;
        self.wins = ByColor::new_with(|side| self.wins[side] + other.wins[side]);
    }

    /// As a percentage of the points of the finished games.
    pub fn score(self, side: Color) -> Option<f32> {
        let finished = self.wins.white + self.wins.black + self.draws;
        (finished > 0).then(|| 100.0 * (self.wins[side] as f32 + 0.5 * self.draws as f32) / finished as f32)
    }
}

/// A game that shows a move or a plan. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct IllustrativeGame {
    merit: Reverse<i32>,
    order: Order,
    pub address: Address,
    pub ply: Ply,
}

pub(crate) struct ResultColumns<'a> {
    pub segment: &'a Segment,
    pub orders: Values<'a, Order>,
    pub finishes: Values<'a, Finish>,
    pub ratings: ByColor<Values<'a, Option<u16>>>,
    speeds: Values<'a, Speed>,
}

impl<'a> ResultColumns<'a> {
    pub fn new(segment: &'a Segment) -> Result<ResultColumns<'a>> {
        Ok(ResultColumns {
            segment,
            orders: segment.column(column::ORDER)?,
            finishes: segment.column(column::FINISH)?,
            ratings: ByColor {
                white: segment.column(column::rating(Color::White))?,
                black: segment.column(column::rating(Color::Black))?,
            },
            speeds: segment.column(column::SPEED)?,
        })
    }

    /// The best examples are wins by `side` in slow games between strong players.
    pub fn example(&self, doc: u32, side: Color, ply: Ply) -> IllustrativeGame {
        let rating = |side: Color| i32::from(self.ratings[side].get(doc).unwrap_or(UNRATED));
        let outcome = match self.finishes.get(doc).earned().winner() {
            Some(winner) if winner == side => FOR_A_WIN,
            Some(_) => -FOR_A_WIN,
            None => 0,
        };
        let is_slow = matches!(self.speeds.get(doc), Speed::Classical | Speed::Correspondence);
        let merit = (rating(side) + rating(!side)) / 2 + outcome + if is_slow { FOR_A_SLOW_GAME } else { 0 };
        IllustrativeGame { merit: Reverse(merit), order: self.orders.get(doc), address: self.segment.address(doc), ply }
    }
}
