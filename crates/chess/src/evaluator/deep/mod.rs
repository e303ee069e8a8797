//! A search for when milliseconds can be spared: iterative deepening, with a transposition table that lasts from one
//! position of a game to the next.
//!
//! It counts nodes and not time, so the same questions in the same order get the same answers on every machine.

mod alpha_beta;
mod ordering;
mod table;

use shakmaty::{Chess, KnownOutcome, Move, Outcome, Position};

use self::{
    alpha_beta::{DeepNode, SearchWindow},
    ordering::Ordering,
    table::{PositionKey, TranspositionTable},
};
use super::{Evaluator, MATE, is_mate, search::LONGEST_LINE};

const DEEPEST: i32 = 24;
/// An iteration that has begun may go on until it has taken this many times the nodes that were asked for.
const OVERRUN: u32 = 3;
/// The first iteration needs this many in a position full of captures.
const LEAST_NODES: u32 = 600;

/// The best line that a search found, and its score for the side that begins it.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    pub score: i32,
    pub moves: Vec<Move>,
}

/// What to ask about a position.
#[derive(Clone, Copy)]
pub struct SearchRequest<'a> {
    pub position: &'a Chess,
    /// Which of its legal moves to choose among.
    pub is_allowed: &'a dyn Fn(Move) -> bool,
    /// A move that scores no more than this is of no interest, which is quicker to find out than its score.
    pub floor: i32,
    /// No further iteration begins after this many nodes, at about half a microsecond each.
    pub nodes: u32,
}

pub struct DeepSearch {
    table: TranspositionTable,
    ordering: Ordering,
    evaluator: Evaluator,
    /// The best line from each ply of the line in hand.
    lines: Vec<Vec<Move>>,
    /// A position whose score is known better than a search could tell it.
    assumed: Option<(PositionKey, i32)>,
    /// Those of all its searches so far.
    nodes: u64,
    /// The count of nodes at which the search in hand is given up.
    last_node: u64,
}

impl Default for DeepSearch {
    fn default() -> DeepSearch {
        DeepSearch {
            table: TranspositionTable::new(),
            ordering: Ordering::new(),
            evaluator: Evaluator::default(),
            lines: vec![Vec::new(); LONGEST_LINE as usize + 1],
            assumed: None,
            nodes: 0,
            last_node: 0,
        }
    }
}

impl DeepSearch {
    /// Has later searches take this score for a position when they reach it.
    pub fn assume(&mut self, position: &Chess, score: i32) {
        self.assumed = Some((PositionKey::of(position), score));
    }

    /// The best line from a position, with no moves if the game is over or if even one iteration takes too long.
    pub fn best_line(&mut self, position: &Chess, nodes: u32) -> Variation {
        let found = self.best(SearchRequest { position, is_allowed: &|_| true, floor: -MATE, nodes });
        found.unwrap_or_else(|| {
            let score = match position.outcome() {
                Outcome::Known(KnownOutcome::Decisive { .. }) => -MATE,
                Outcome::Known(KnownOutcome::Draw) => 0,
                Outcome::Unknown => DeepNode::root(position, &self.evaluator, 0).standing(),
            };
            Variation { score, moves: Vec::new() }
        })
    }

    /// `None` if no allowed move scores above the floor.
    pub fn best(&mut self, question: SearchRequest) -> Option<Variation> {
        let SearchRequest { position, is_allowed, floor, nodes } = question;
        let enough = self.nodes + u64::from(nodes);
        self.last_node = self.nodes + u64::from((OVERRUN * nodes).max(LEAST_NODES));
        self.evaluator.move_to(position.board());
        let evaluator = self.evaluator.clone();
        let mut moves = self.ordered_moves(position, is_allowed);
        if moves.is_empty() {
            return None;
        }
        let mut best: Option<Variation> = None;
        for depth in 1..=DEEPEST {
            let root = DeepNode::root(position, &evaluator, depth);
            let mut found: Option<Variation> = None;
            for place in 0..moves.len() {
                let alpha = found.as_ref().map_or(floor, |found| found.score);
                let Some(score) = self.try_at_root(&root, moves[place], place, SearchWindow { alpha, beta: MATE })
                else {
                    return found.or(best);
                };
                if score > alpha {
                    found = Some(Variation { score, moves: [&[moves[place]], &self.lines[1][..]].concat() });
                    moves[..=place].rotate_right(1);
                }
            }
            best = found;
            let is_proved = |best: &Variation| is_mate(best.score) && MATE - best.score.abs() <= depth;
            if self.nodes >= enough || best.as_ref().is_some_and(is_proved) {
                break;
            }
        }
        best
    }

    fn ordered_moves(&self, position: &Chess, is_allowed: &dyn Fn(Move) -> bool) -> Vec<Move> {
        let known = self.table.get(PositionKey::of(position), 0).and_then(|entry| entry.best);
        let mut moves = self.ordering.rank(position, 0, known, &position.legal_moves());
        moves.sort_by_key(|ranked| -ranked.priority);
        moves.into_iter().map(|ranked| ranked.tried).filter(|&legal| is_allowed(legal)).collect()
    }
}
