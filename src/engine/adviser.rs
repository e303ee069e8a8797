//! Asks engines for the best move of single positions, and for the score of the next best.

use std::sync::{Mutex, PoisonError};

use shakmaty::{Chess, Move, Position};

use super::{session::Session, settings::EngineSettings, uci::Info};
use crate::{
    error::{Error, Result},
    evaluator::MATE,
    interrupt,
};

/// An engine's score in centipawns is kept within this, well short of any mate.
const DECIDED: i32 = 10_000;
/// A longer mate is told as one of this many moves.
const LONGEST_MATE: i32 = 20;

/// Scores are on the evaluator's scale, for the side to move. An only move may come with none.
#[derive(Clone, Copy)]
pub(crate) struct EngineAdvice {
    pub best: Move,
    pub score: Option<i32>,
    pub second_score: Option<i32>,
}

/// One engine.
pub(crate) struct Adviser<'a> {
    session: Session<'a>,
    /// A position is often asked about twice in a row.
    last: Option<(Chess, EngineAdvice)>,
}

/// As many engines as are needed at once.
pub(crate) struct Advisers<'a> {
    settings: &'a EngineSettings,
    idle: Mutex<Vec<Adviser<'a>>>,
}

fn score_for_mover(info: &Info, position: &Chess) -> Option<i32> {
    Some(match info.mate_in.map(|moves| moves.clamp(-LONGEST_MATE, LONGEST_MATE)) {
        Some(moves @ 1..) => MATE - (2 * moves - 1),
        Some(moves) => -MATE - 2 * moves,
        None => info.score?.seen_by(position.turn()).value(DECIDED).clamp(-DECIDED, DECIDED),
    })
}

impl Adviser<'_> {
    /// The position must have a legal move, and be one that a game can reach.
    pub fn advise(&mut self, position: &Chess) -> Result<EngineAdvice> {
        if let Some((_, advice)) = self.last.as_ref().filter(|(last, _)| last == position) {
            return Ok(*advice);
        }
        let answer = self.session.best_two(position).map_err(Error::Engine)?;
        let score = |line: usize| score_for_mover(answer.lines.get(line)?, position);
        let advice = EngineAdvice { best: answer.best, score: score(0), second_score: score(1) };
        self.last = Some((position.clone(), advice));
        Ok(advice)
    }
}

impl<'a> Advisers<'a> {
    pub fn new(settings: &'a EngineSettings) -> Advisers<'a> {
        Advisers { settings, idle: Mutex::default() }
    }

    /// Lends an engine. One that fails is not kept.
    pub fn lend<T>(&self, work: impl FnOnce(&mut Adviser<'a>) -> Result<T>) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let start =
            || Session::start(self.settings, &interrupt::requested).map(|session| Adviser { session, last: None });
        let waiting = idle().pop();
        let mut adviser = waiting.map_or_else(start, Ok).map_err(Error::Engine)?;
        let done = work(&mut adviser)?;
        idle().push(adviser);
        Ok(done)
    }
}
