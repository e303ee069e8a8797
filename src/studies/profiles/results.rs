//! What the results of some games come to, beside what the ratings expected of them.

use crate::index::store::appearances::{POINT, PlayerResult, ScoreSums};

/// On fewer games, the slope of a fitted line is mostly noise.
const FEWEST_FOR_A_SLOPE: i64 = 200;

pub(super) fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// 0 of nothing is 0%.
pub(super) fn percent(part: impl Into<i64>, whole: impl Into<i64>) -> f64 {
    rounded(100.0 * part.into() as f64 / whole.into().max(1) as f64)
}

impl ScoreSums {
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
