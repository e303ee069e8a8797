//! Judges single moves. A move is a mistake once a better one is in hand, and searches of both confirm the difference.
//!
//! Most moves are cleared by a shallow search. The rest go through ever longer searches, for as long as they stay in doubt.

use shakmaty::{Chess, Move, Position};

use super::cost::{BLUNDER, LEAST_COST, cost, is_open};
use crate::{
    evaluator::{DeepSearch, MATE, SearchRequest, Variation},
    game::after,
};

/// One round of searches on a move. Costs are in thousandths of a side's chances.
struct Stage {
    nodes: u32,
    /// A cost that no longer search is likely to explain away.
    plain: i32,
    /// The cost that makes a mistake where no longer search is to follow.
    likely: i32,
    /// How many times a game can afford the stage: once for so many plies.
    plies_a_use: usize,
}

const STAGES: [Stage; 3] = [
    Stage { nodes: 1_000, plain: i32::MAX, likely: 260, plies_a_use: 1 },
    Stage { nodes: 4_000, plain: 330, likely: LEAST_COST, plies_a_use: 7 },
    Stage { nodes: 24_000, plain: 167, likely: 167, plies_a_use: 20 },
];
/// For the one move that let a game slip into perpetual check. The way out is usually quiet, and far from plain.
const AT_LENGTH: Stage = Stage { nodes: 100_000, ..STAGES[2] };
/// A longer game can afford no more than one of this many plies.
const LONG_GAME: usize = 120;
/// In a game that has shown this many mistakes, one more is far likelier than an error of the search. So the first
/// stage that can name it does, and the last stage is spared.
const CARELESS: usize = 2;
const SHALLOW_NODES: u32 = 100;
/// A move that seems to cost this much in a shallow search goes on to the first stage.
const SUSPICIOUS: i32 = 80;
/// One that still seems to cost this much after a stage goes on to the next.
const IN_DOUBT: i32 = 110;
/// A move that keeps a score above this is not compared with the others.
const OVERWHELMING: i32 = 400;
/// With this few pieces and pawns, the net takes many a book draw for a win, so only a blunder is believed.
const SPARSE: usize = 7;
/// The better line is checked by a fresh search from this far along it.
const PLIES_PLAYED_OUT: usize = 3;
/// Where the scores come from elsewhere, the last stage need only agree that the better move gains this much.
const LEAST_AGREEMENT: i32 = 100;

/// What shows a move to be a mistake.
pub(super) struct Proof {
    pub better: Vec<Move>,
    /// The opponent's best answer to the move that was played.
    pub refutation: Vec<Move>,
}

impl Proof {
    fn new(better: Variation, refutation: Variation) -> Proof {
        Proof { better: better.moves, refutation: refutation.moves }
    }
}

/// What one stage makes of a move.
struct WeighedMove {
    best_score: i32,
    /// `None` if the move is cleared.
    doubt: Option<Doubt>,
}

struct Doubt {
    /// The least that the searches allow the move to have cost.
    cost: i32,
    proof: Proof,
}

/// A move of a game.
#[derive(Clone, Copy)]
pub(super) struct PlayedMove<'a> {
    pub position: &'a Chess,
    pub played: Move,
    /// What the mover's position turned out to be worth after it.
    pub score: i32,
}

pub(super) struct Ruling {
    /// What the position was worth before the move.
    pub best_score: i32,
    pub proof: Option<Proof>,
}

pub(super) struct Judge {
    pub search: DeepSearch,
    /// How many more times each stage can be afforded. The first always can.
    uses_left: [usize; STAGES.len()],
    mistakes: usize,
}

impl Judge {
    /// What it may spend grows with the game, so that a file of short lines is quick too.
    pub fn for_game(plies: usize) -> Judge {
        let uses_left = STAGES.map(|stage| plies.min(LONG_GAME) / stage.plies_a_use);
        Judge { search: DeepSearch::default(), uses_left, mistakes: 0 }
    }

    /// Takes one use of a stage, if there is such a stage and the game can still afford it.
    fn pay_for(&mut self, stage: usize) -> bool {
        let left = self.uses_left.get_mut(stage).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_some()
    }

    /// The best of the other moves, if it seems better than the one that was played.
    fn rival(&mut self, case: PlayedMove, nodes: u32) -> Option<Variation> {
        let is_allowed = &|other| other != case.played;
        self.search.best(SearchRequest { position: case.position, is_allowed, floor: case.score, nodes })
    }

    /// The opponent's best line after the move, with the score for the mover.
    fn refutation(&mut self, case: PlayedMove, nodes: u32) -> Variation {
        let line = self.search.best_line(&after(case.position, case.played), nodes);
        Variation { score: -line.score, ..line }
    }

    /// A line's score as seen from a few plies along it. A search often puts off a loss until past its horizon.
    fn played_out(&mut self, position: &Chess, line: &Variation, nodes: u32) -> i32 {
        let first_moves = &line.moves[..line.moves.len().min(PLIES_PLAYED_OUT)];
        let reached = first_moves.iter().fold(position.clone(), |position, &played| after(&position, played));
        let score = self.search.best_line(&reached, nodes).score;
        if first_moves.len().is_multiple_of(2) { score } else { -score }
    }

    /// Searches the other moves, and if one seems better, checks both it and the move that was played.
    fn weigh(&mut self, case: PlayedMove, nodes: u32) -> WeighedMove {
        let cleared = |best_score| WeighedMove { best_score, doubt: None };
        let Some(rival) = self.rival(case, nodes) else { return cleared(case.score) };
        if cost(rival.score, case.score) < IN_DOUBT || !is_open(rival.score, case.score) {
            return cleared(rival.score);
        }
        // The move gets the benefit of each doubt.
        let refutation = self.refutation(case, nodes / 2);
        let played_score = refutation.score.max(case.score);
        let best_score = rival.score.min(self.played_out(case.position, &rival, nodes / 2)).max(case.score);
        let cost = cost(best_score, played_score);
        let is_unreliable = case.position.board().occupied().count() <= SPARSE && cost < BLUNDER;
        let cost = if is_open(best_score, played_score) && !is_unreliable { cost } else { 0 };
        WeighedMove { best_score, doubt: Some(Doubt { cost, proof: Proof::new(rival, refutation) }) }
    }

    /// Judges by its own searches alone.
    pub fn judge(&mut self, case: PlayedMove) -> Ruling {
        let shallow_rival = (case.score <= OVERWHELMING).then(|| self.rival(case, SHALLOW_NODES)).flatten();
        let best_score = shallow_rival.map_or(case.score, |rival| rival.score);
        if cost(best_score, case.score) < SUSPICIOUS {
            return Ruling { best_score, proof: None };
        }
        let is_careless = self.mistakes >= CARELESS;
        let mut number = 0;
        loop {
            let stage = &STAGES[number];
            let weighed = self.weigh(case, stage.nodes);
            let is_settled = weighed.doubt.as_ref().is_none_or(|doubt| {
                let is_named = doubt.cost >= if is_careless { stage.likely } else { stage.plain };
                is_named || (number > 0 && (is_careless || doubt.cost < IN_DOUBT))
            });
            number += 1;
            if is_settled || !self.pay_for(number) {
                return self.conclude(weighed, stage);
            }
        }
    }

    /// The same with one long search, whatever a shallow search says.
    pub fn judge_at_length(&mut self, case: PlayedMove) -> Ruling {
        let weighed = self.weigh(case, AT_LENGTH.nodes);
        self.conclude(weighed, &AT_LENGTH)
    }

    fn conclude(&mut self, WeighedMove { best_score, doubt }: WeighedMove, stage: &Stage) -> Ruling {
        let proof = doubt.filter(|doubt| doubt.cost >= stage.likely).map(|doubt| doubt.proof);
        self.mistakes += usize::from(proof.is_some());
        Ruling { best_score, proof }
    }

    /// For a move that a file's scores condemn: a move that the search too finds better.
    pub fn confirm(&mut self, case: PlayedMove) -> Option<Proof> {
        if !self.pay_for(1) {
            return self.confirm_with(case, STAGES[0].nodes, STAGES[0].likely);
        }
        let proof = self.confirm_with(case, STAGES[1].nodes, STAGES[2].likely);
        proof.or_else(|| self.pay_for(2).then(|| self.confirm_with(case, STAGES[2].nodes, LEAST_AGREEMENT))?)
    }

    /// The same with next to no search, which confirms only plain blunders.
    pub fn confirm_shallowly(&mut self, case: PlayedMove) -> Option<Proof> {
        self.confirm_with(case, SHALLOW_NODES, BLUNDER)
    }

    /// The better move must gain `least` over the search's own score of the move, and over the file's.
    fn confirm_with(&mut self, case: PlayedMove, nodes: u32, least: i32) -> Option<Proof> {
        self.weigh(case, nodes).doubt.filter(|doubt| doubt.cost >= least).map(|doubt| doubt.proof)
    }

    /// For a move that an engine condemns: the lines that follow its best move, which is one of `candidates`, and the
    /// move that was played.
    pub fn illustrate(
        &mut self,
        case: PlayedMove,
        candidates: &dyn Fn(Move) -> bool,
        is_thorough: bool,
    ) -> Option<Proof> {
        let nodes = if is_thorough { STAGES[1].nodes } else { SHALLOW_NODES };
        let better =
            self.search.best(SearchRequest { position: case.position, is_allowed: candidates, floor: -MATE, nodes })?;
        Some(Proof::new(better, self.refutation(case, nodes)))
    }
}
