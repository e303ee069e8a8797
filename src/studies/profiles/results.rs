//! The results of some games, and what the ratings expected of them.

use std::ops::{AddAssign, Sub};

use super::appearance::{Appearance, POINT, PlayerResult};

/// On fewer games, the slope of a fitted line is mostly noise.
const FEWEST_FOR_A_SLOPE: i64 = 200;

pub(super) fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// 0 of nothing is 0%.
pub(super) fn percent(part: impl Into<i64>, whole: impl Into<i64>) -> f64 {
    rounded(100.0 * part.into() as f64 / whole.into().max(1) as f64)
}

/// A game's *edge* is the score that the ratings expect less half a point. A game without ratings has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ScoreSums {
    /// Unfinished ones too.
    pub games: u32,
    by_result: [u32; PlayerResult::ALL.len()],
    /// Finished games in which both players had a rating.
    pub rated_games: u32,
    rated_points: i64,
    edges: i64,
    squared_edges: i64,
    edges_times_points: i64,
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

    fn points(&self) -> i64 {
        PlayerResult::ALL.iter().map(|&result| i64::from(self.count(result)) * result.points()).sum()
    }

    fn expected_points(&self) -> i64 {
        self.edges + i64::from(self.rated_games) * POINT / 2
    }

    /// In percent; `None` with no finished game.
    pub fn score(&self) -> Option<f64> {
        (self.finished() > 0).then(|| percent(self.points(), i64::from(self.finished()) * POINT))
    }

    fn percent_of_rated(&self, points: i64) -> Option<f64> {
        (self.rated_games > 0).then(|| percent(points, i64::from(self.rated_games) * POINT))
    }

    pub fn rated_score(&self) -> Option<f64> {
        self.percent_of_rated(self.rated_points)
    }

    pub fn expected_score(&self) -> Option<f64> {
        self.percent_of_rated(self.expected_points())
    }

    fn unrated_games(&self) -> f64 {
        f64::from(self.finished() - self.rated_games)
    }

    /// The score a game of those without ratings, from 0 to 1.
    fn unrated_score(&self) -> f64 {
        (self.points() - self.rated_points) as f64 / POINT as f64 / self.unrated_games().max(1.0)
    }

    /// From 0 to 1.
    pub fn mean_score(&self) -> f64 {
        self.points() as f64 / POINT as f64 / f64::from(self.finished().max(1))
    }

    /// The score that a player would make in these games at the form shown in all of `usual`: as far above or below
    /// the ratings as there, and without ratings the same score as there.
    pub fn par(&self, usual: &ScoreSums) -> f64 {
        let surplus = (usual.rated_points - usual.expected_points()) as f64 / f64::from(usual.rated_games.max(1));
        let rated = (self.expected_points() as f64 + surplus * f64::from(self.rated_games)) / POINT as f64;
        (rated + self.unrated_games() * usual.unrated_score()) / f64::from(self.finished().max(1))
    }

    /// Of one game's score about what the ratings expected.
    pub fn variance(&self) -> f64 {
        let games = f64::from(self.finished().max(1));
        let decisive = f64::from(self.finished() - self.count(PlayerResult::Draw));
        // The sum of (score - 1/2 - edge)², multiplied out.
        let edge_terms = self.squared_edges - 2 * self.edges_times_points + POINT * self.edges;
        (decisive / 4.0 + edge_terms as f64 / (POINT * POINT) as f64) / games
    }

    /// What a player who is expected to make `par` scores in games like these, by a line of least squares.
    pub fn score_at(&self, par: f64) -> f64 {
        let games = f64::from(self.finished().max(1));
        let mean_edge = self.edges as f64 / POINT as f64 / games;
        let square = (POINT * POINT) as f64 * games;
        let spread = self.squared_edges as f64 / square - mean_edge.powi(2);
        let covariance = self.edges_times_points as f64 / square - mean_edge * self.mean_score();
        let has_slope = i64::from(self.rated_games) >= FEWEST_FOR_A_SLOPE && spread > 1e-3;
        self.mean_score() + (par - 0.5 - mean_edge) * if has_slope { covariance / spread } else { 1.0 }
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

/// Takes some of the games away.
impl Sub for ScoreSums {
    type Output = ScoreSums;

    fn sub(self, part: ScoreSums) -> ScoreSums {
        ScoreSums {
            games: self.games - part.games,
            by_result: PlayerResult::ALL.map(|result| self.count(result) - part.count(result)),
            rated_games: self.rated_games - part.rated_games,
            rated_points: self.rated_points - part.rated_points,
            edges: self.edges - part.edges,
            squared_edges: self.squared_edges - part.squared_edges,
            edges_times_points: self.edges_times_points - part.edges_times_points,
        }
    }
}
