//! The evaluator's opinion of a game's positions, for one of its sides.

use std::ops::Range;

use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Position};

use super::Replay;
use crate::{
    evaluator::{Effort, Evaluator, ShallowSearch},
    game::position_from_setup,
};

/// How far to look ahead for a quiet position.
const MOST_PLIES_TO_QUIET: usize = 4;
/// What a mate counts for.
const LOST: i32 = -500;
const WON: i32 = 200;

/// Scores are in centipawns.
pub struct Appraiser<'a> {
    replay: &'a Replay,
    side: Color,
    evaluator: Evaluator,
    /// By ply, for the side to move. Neighbouring moves ask about the same positions.
    known_scores: Vec<Option<i32>>,
}

impl<'a> Appraiser<'a> {
    pub fn new(replay: &'a Replay, side: Color) -> Appraiser<'a> {
        Appraiser { replay, side, evaluator: Evaluator::default(), known_scores: Vec::new() }
    }

    pub fn turn_to(&mut self, side: Color) {
        self.side = side;
    }

    /// The net's score, with no search, of the first quiet position from a ply on. The players' own moves settle the
    /// captures and checks.
    pub fn quiet_score(&mut self, ply: usize) -> i32 {
        let replay = self.replay;
        let end = replay.plies();
        let is_quiet = |&ply: &usize| !replay.steps[ply].check && replay.steps[ply + 1].capture.is_none();
        let last_try = (ply + MOST_PLIES_TO_QUIET).min(end);
        match (ply..last_try).find(is_quiet).unwrap_or(last_try) {
            ply if ply == end && replay.mate.is_some() => {
                if replay.mate == Some(self.side) {
                    WON
                } else {
                    LOST
                }
            }
            ply => self.as_it_stands(ply),
        }
    }

    /// The net's score of the position after a ply, whatever may be hanging in it.
    pub fn as_it_stands(&mut self, ply: usize) -> i32 {
        let turn = self.replay.turn(ply);
        self.known_scores.resize(self.replay.plies() + 1, None);
        let score = *self.known_scores[ply].get_or_insert_with(|| {
            self.evaluator.move_to(self.replay.board(ply));
            self.evaluator.score(turn)
        });
        if turn == self.side { score } else { -score }
    }

    /// The searched score of the position after a ply, kept within a window.
    pub fn search(&mut self, ply: usize, effort: Effort, window: Range<i32>) -> i32 {
        self.search_from(self.replay.position(ply.min(self.replay.plies())), effort, window)
    }

    /// The same if the side to move did nothing, which it cannot in check.
    pub fn search_after_a_pass(&mut self, ply: usize, effort: Effort, window: Range<i32>) -> Option<i32> {
        let passed = self.replay.position(ply.min(self.replay.plies())).swap_turn().ok()?;
        Some(self.search_from(passed, effort, window))
    }

    fn search_from(&mut self, position: Chess, effort: Effort, window: Range<i32>) -> i32 {
        let position = self.as_white(position);
        self.evaluator.move_to(position.board());
        let for_the_mover = position.turn().fold_wb(window.clone(), -window.end..-window.start);
        let score = ShallowSearch::new(effort).within(for_the_mover).score(&position, &self.evaluator);
        (score * position.turn().fold_wb(1, -1)).clamp(window.start, window.end)
    }

    /// So that a game and its colour-reversed twin, whose moves a search would try in another order, score alike.
    fn as_white(&self, position: Chess) -> Chess {
        if self.side.is_white() {
            return position;
        }
        let mut setup = position.to_setup(EnPassantMode::PseudoLegal);
        setup.mirror();
        position_from_setup(setup, CastlingMode::Standard).unwrap_or_default()
    }
}
