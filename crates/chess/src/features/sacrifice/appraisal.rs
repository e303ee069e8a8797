//! The evaluator's opinion of a game's positions, for the side that lost material.

use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Position};

use crate::{
    evaluator::{Effort, Evaluator, ShallowSearch},
    features::Replay,
    game::position_from_setup,
};

/// How far to look ahead for a quiet position.
const MOST_PLIES_TO_QUIET: usize = 4;
/// Past these scores, it does not matter by how much a side is winning or losing.
const LOST: i32 = -500;
const WON: i32 = 200;

/// Scores are in centipawns.
pub(super) struct Appraiser<'a> {
    replay: &'a Replay,
    side: Color,
    evaluator: Evaluator,
    /// By ply, for the side to move. One loss often follows another, and asks about the same positions.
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

    /// The searched score of the position after a ply, kept between lost and won.
    pub fn search(&mut self, ply: usize, effort: Effort) -> i32 {
        let position = self.as_white(self.replay.position(ply.min(self.replay.plies())));
        self.evaluator.move_to(position.board());
        let window = position.turn().fold_wb(LOST..WON, -WON..-LOST);
        let score = ShallowSearch::new(effort).within(window).score(&position, &self.evaluator);
        (score * position.turn().fold_wb(1, -1)).clamp(LOST, WON)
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
