//! The judges of moves: the evaluator's search, or an engine.

use shakmaty::{Chess, Move, Position};

use super::standard::{Standard, WINNING};
use crate::{
    deadline::Deadline,
    engine::Adviser,
    error::Result,
    evaluator::{Effort, Evaluator, MATE, ShallowSearch},
};

/// Enough to see that a position is won in any case, as most are in which a tactic is played.
const SHALLOW: Effort = Effort { depth: 2, checks: 1, nodes: 5_000 };
/// Four times as many positions made the exercises no more often right.
const FIRST_MOVE: Effort = Effort { depth: 6, checks: 1, nodes: 100_000 };
const LATER_MOVE: Effort = Effort { depth: 5, checks: 1, nodes: 30_000 };

/// Each position has a legal move.
pub(crate) trait Analyst {
    fn best_move(&mut self, position: &Chess) -> Result<Option<Move>>;

    /// The move's score, if it meets the standard.
    fn approve(&mut self, position: &Chess, candidate: Move, standard: Standard) -> Result<Option<i32>>;
}

/// The evaluator's search. It counts positions and not time, so it gives the same answers on every machine.
pub(crate) struct OwnSearch(pub Deadline);

impl Analyst for OwnSearch {
    fn best_move(&mut self, position: &Chess) -> Result<Option<Move>> {
        self.0.check()?;
        Ok(ShallowSearch::new(LATER_MOVE).best_move(position, &Evaluator::new(position.board())))
    }

    fn approve(&mut self, position: &Chess, candidate: Move, standard: Standard) -> Result<Option<i32>> {
        self.0.check()?;
        let evaluator = Evaluator::new(position.board());
        let has_rival = |effort, most: i32| {
            ShallowSearch::new(effort).without(candidate).within(most..most + 1).score(position, &evaluator) > most
        };
        let effort = match standard {
            Standard::OnlyWin if has_rival(SHALLOW, WINNING) => return Ok(None),
            Standard::OnlyWin => FIRST_MOVE,
            Standard::PlainlyBest => LATER_MOVE,
        };
        let score = ShallowSearch::new(effort).only(candidate).within(WINNING - 1..MATE).score(position, &evaluator);
        Ok(standard.most_for_a_rival(score).is_some_and(|most| !has_rival(effort, most)).then_some(score))
    }
}

impl Analyst for Adviser<'_> {
    fn best_move(&mut self, position: &Chess) -> Result<Option<Move>> {
        Ok(Some(self.advise(position)?.best))
    }

    fn approve(&mut self, position: &Chess, candidate: Move, standard: Standard) -> Result<Option<i32>> {
        let advice = self.advise(position)?;
        let stands_out = |&score: &i32| {
            standard.most_for_a_rival(score).is_some_and(|most| advice.second_score.is_none_or(|second| second <= most))
        };
        Ok(advice.score.filter(|score| advice.best == candidate && stands_out(score)))
    }
}
