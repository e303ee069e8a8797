//! The results of some games, and what the ratings expected of them.

use std::ops::{AddAssign, Sub};

use serde::{Deserialize, Serialize};

use super::{Appearance, POINT, PlayerResult};

/// A game's *edge* is the score that the ratings expect less half a point. A game without ratings has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ScoreSums {
    /// Unfinished ones too.
    pub games: u32,
    by_result: [u32; PlayerResult::ALL.len()],
    /// Finished games in which both players had a rating.
    pub rated_games: u32,
    pub rated_points: i64,
    pub edges: i64,
    pub squared_edges: i64,
    pub edges_times_points: i64,
}

impl ScoreSums {
    #[inline]
    pub fn of(appearance: &Appearance) -> ScoreSums {
        let mut results = ScoreSums { games: 1, ..ScoreSums::default() };
        let Some(result) = appearance.own_result() else { return results };
        results.by_result[result as usize] = 1;
        let Some(expected) = appearance.expected else { return results };
        let edge = expected - POINT / 2;
        ScoreSums {
            rated_games: 1,
            rated_points: result.points(),
            edges: edge,
            squared_edges: edge * edge,
            edges_times_points: edge * result.points(),
            ..results
        }
    }

    /// Those of the same games for the other side.
    pub fn of_opponents(self) -> ScoreSums {
        ScoreSums {
            by_result: [PlayerResult::Win, PlayerResult::Draw, PlayerResult::Loss].map(|result| self.count(result)),
            rated_points: i64::from(self.rated_games) * POINT - self.rated_points,
            edges: -self.edges,
            edges_times_points: self.edges_times_points - POINT * self.edges,
            ..self
        }
    }

    pub fn count(&self, result: PlayerResult) -> u32 {
        self.by_result[result as usize]
    }

    pub fn finished(&self) -> u32 {
        self.by_result.iter().sum()
    }
}

impl AddAssign for ScoreSums {
    #[inline]
    fn add_assign(&mut self, other: ScoreSums) {
        self.games += other.games;
        self.by_result.iter_mut().zip(other.by_result).for_each(|(own, other)| *own += other);
        self.rated_games += other.rated_games;
        self.rated_points += other.rated_points;
        self.edges += other.edges;
        self.squared_edges += other.squared_edges;
        self.edges_times_points += other.edges_times_points;
    }
}

/// Takes some of the games away. In a damaged index they may be more than there are.
impl Sub for ScoreSums {
    type Output = ScoreSums;

    fn sub(self, part: ScoreSums) -> ScoreSums {
        ScoreSums {
            games: self.games.saturating_sub(part.games),
            by_result: PlayerResult::ALL.map(|result| self.count(result).saturating_sub(part.count(result))),
            rated_games: self.rated_games.saturating_sub(part.rated_games),
            rated_points: self.rated_points - part.rated_points,
            edges: self.edges - part.edges,
            squared_edges: self.squared_edges - part.squared_edges,
            edges_times_points: self.edges_times_points - part.edges_times_points,
        }
    }
}
