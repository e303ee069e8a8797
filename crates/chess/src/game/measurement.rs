//! What an engine said about a game. The raw scores are kept, so any measure can be rebuilt.

use std::fmt;

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use super::Ply;

/// An evaluation from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Score {
    Centipawns(i16),
    WhiteMates,
    BlackMates,
}

impl Score {
    pub fn centipawns(value: i64) -> Score {
        Score::Centipawns(value.clamp(-30_000, 30_000) as i16)
    }

    pub fn mate_by(side: Color) -> Score {
        side.fold_wb(Score::WhiteMates, Score::BlackMates)
    }

    /// Turns a score that was given from `side`'s point of view into one from White's, or back.
    pub fn seen_by(self, side: Color) -> Score {
        match (side, self) {
            (Color::White, _) => self,
            (_, Score::Centipawns(value)) => Score::Centipawns(value.saturating_neg()),
            (_, Score::WhiteMates) => Score::BlackMates,
            (_, Score::BlackMates) => Score::WhiteMates,
        }
    }

    pub fn value(self, mate: i32) -> i32 {
        match self {
            Score::Centipawns(value) => value.into(),
            Score::WhiteMates => mate,
            Score::BlackMates => -mate,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Limit {
    Depth(u32),
    Nodes(u64),
}

impl Limit {
    /// Nodes, or about as many as Stockfish spends on five lines of the depth.
    pub fn effort(self) -> u64 {
        match self {
            Limit::Depth(depth) => (200.0 * 1.7f64.powi(depth.min(60) as i32)) as u64,
            Limit::Nodes(nodes) => nodes,
        }
    }
}

/// The words of a UCI `go` command.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Limit::Depth(depth) => write!(f, "depth {depth}"),
            Limit::Nodes(nodes) => write!(f, "nodes {nodes}"),
        }
    }
}

/// One search of one position.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EngineSearch {
    pub ply: Ply,
    /// The best moves' scores, best first; none where there is no legal move.
    pub scores: Vec<Score>,
    /// The square that the best move goes to, from 0 for a1.
    pub best_target: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Measurement {
    pub engine: String,
    pub limit: Limit,
    /// Five lines of every position, and not just one line around each sacrifice.
    pub whole_game: bool,
    /// In order of ply.
    pub searches: Vec<EngineSearch>,
    /// One of the sacrifices alone that searched harder than this one, and so gives the verdicts.
    #[serde(default)]
    pub deeper: Option<Box<Measurement>>,
}

impl Measurement {
    /// Whether it can be of a game this long. One that comes from a file may have been edited.
    pub fn fits(&self, plies: usize) -> bool {
        let is_in_order = self.searches.is_sorted_by(|a, b| a.ply < b.ply)
            && self.searches.iter().all(|search| search.ply.index() <= plies);
        let deeper_fits = self.deeper.as_ref().is_none_or(|deeper| deeper.fits(plies));
        is_in_order && deeper_fits && (!self.whole_game || self.searches.len() == plies + 1)
    }

    /// The deeper one first, if there is one, and then itself.
    pub fn by_depth(&self) -> impl Iterator<Item = &Measurement> {
        self.deeper.as_deref().into_iter().chain([self])
    }

    /// Leaves out the searches of other plies.
    pub fn retain(&mut self, is_kept: &impl Fn(Ply) -> bool) {
        self.searches.retain(|search| is_kept(search.ply));
        self.deeper.iter_mut().for_each(|deeper| deeper.retain(is_kept));
    }

    /// The better of the two, with the deepest search of the sacrifices that either has.
    pub fn joined(&self, other: &Measurement) -> Measurement {
        fn better<'a>(a: &'a Measurement, b: &'a Measurement) -> &'a Measurement {
            if b.outranks(a) { b } else { a }
        }
        let main = better(self, other);
        let is_deeper = |part: &&Measurement| !part.whole_game && part.limit.effort() > main.limit.effort();
        let deeper = self.by_depth().chain(other.by_depth()).filter(is_deeper).reduce(better);
        Measurement { deeper: deeper.cloned().map(Box::new), ..main.clone() }
    }

    /// A total order, so that merging gives the same result in any order.
    pub fn outranks(&self, other: &Measurement) -> bool {
        let rank = |of: &Measurement| (of.whole_game, of.limit.effort(), of.limit);
        (rank(self), &self.engine, &self.searches) > (rank(other), &other.engine, &other.searches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    /// Every position scores its depth.
    fn measurement(depth: u32, whole_game: bool) -> Measurement {
        let search =
            |ply| EngineSearch { ply: Ply(ply), scores: vec![Score::centipawns(depth.into())], best_target: None };
        let searches = (0..if whole_game { 3 } else { 1 }).map(search).collect();
        Measurement { engine: "E".into(), limit: Limit::Depth(depth), whole_game, searches, deeper: None }
    }

    #[test]
    fn each_position_keeps_its_deepest_search_in_any_order() {
        let mut all = [(8, true), (6, true), (14, false), (12, false), (4, false)]
            .map(|(depth, whole)| measurement(depth, whole));
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            rng.shuffle(&mut all);
            let mut game = game("1. e4 e5 *");
            all.iter().for_each(|one| game.offer_measurement(one));
            let scores = [0, 1].map(|ply| game.extras().measured_score(Ply(ply)));
            assert_eq!(scores, [14, 8].map(Score::Centipawns).map(Some));
            game.offer_measurement(&measurement(15, true));
            assert_eq!(game.extras().measurement, Some(measurement(15, true)));
        }
    }
}
