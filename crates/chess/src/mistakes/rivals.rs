//! Whether other moves do as well as a given one.

use shakmaty::{Chess, Move, Position};

use super::cost::cost;
use crate::{
    evaluator::{DeepSearch, MATE, SearchRequest},
    features::evaluation::Advantage,
};

const NODES: u32 = 20_000;
/// The thousandths of its chances that a move may give away and still do as well.
const TOLERANCE: i32 = 60;
/// A move that wins too may give away this many.
const TOLERANCE_IN_A_WIN: i32 = 130;

/// Compares the moves of one position with one that is known to be good. Each question takes some 20 ms.
pub struct Rivals<'a> {
    position: &'a Chess,
    good: Move,
    search: DeepSearch,
    /// A move must score above this.
    floor: i32,
}

impl<'a> Rivals<'a> {
    /// `good` must be legal.
    pub fn of(position: &'a Chess, good: Move) -> Rivals<'a> {
        let mut search = DeepSearch::default();
        let question = SearchRequest { position, is_allowed: &|tried| tried == good, floor: -MATE, nodes: NODES };
        let score = search.best(question).map_or(MATE, |line| line.score);
        let falls_short = |&other: &i32| {
            let tolerance = if Advantage::of(other) == Advantage::Won { TOLERANCE_IN_A_WIN } else { TOLERANCE };
            cost(score, other) > tolerance
        };
        // No score of the net's is outside this range.
        let floor = (-5_000..score.min(5_000)).rev().find(falls_short).unwrap_or(-MATE);
        Rivals { position, good, search, floor }
    }

    fn best_among(&mut self, is_allowed: &dyn Fn(Move) -> bool) -> Option<Move> {
        let Rivals { position, floor, .. } = *self;
        self.search.best(SearchRequest { position, is_allowed, floor, nodes: NODES })?.moves.first().copied()
    }

    pub fn does_as_well(&mut self, other: Move) -> bool {
        other == self.good || self.best_among(&|tried| tried == other).is_some()
    }

    /// Up to `most` other moves that do as well, the best first.
    pub fn list(&mut self, most: usize) -> Vec<Move> {
        let good = self.good;
        let mut found = Vec::new();
        while found.len() < most.min(self.position.legal_moves().len())
            && let Some(next) = self.best_among(&|tried| tried != good && !found.contains(&tried))
        {
            found.push(next);
        }
        found
    }
}
