//! A small alpha-beta search: every move for a few plies or none, and then quiescence, with captures and checks.

use std::{cmp::Reverse, ops::Range};

use rustc_hash::FxHashMap;
use shakmaty::{Board, Chess, Color, Move, MoveList, Position, Role};

use super::{
    Evaluator,
    checks::Checks,
    forcing::{Forcing, is_stalemate, moves_that_force},
};
use crate::game::{
    exchange::{self, value},
    is_check, legal_moves,
};

/// The score for having given mate. Each ply that it takes costs one.
pub const MATE: i32 = 30_000;
/// No line is followed further.
pub(super) const LONGEST_LINE: i32 = 40;
/// The net's scores are kept within this, well short of any mate.
pub(super) const DECIDED: i32 = 5_000;
/// How far one quiet move is trusted not to shift the score, in centipawns.
const MARGIN_A_PLY: i32 = 160;

/// Whether a score stands for a forced mate, by either side.
pub fn is_mate(score: i32) -> bool {
    score.abs() >= MATE - LONGEST_LINE
}

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The plies in which every move is tried. A check does not count as one.
    pub depth: i32,
    /// The plies after those in which checks are tried as well as captures.
    pub checks: i32,
    /// The most positions to visit, at about half a microsecond each.
    pub nodes: u32,
}

/// The moves that are tried in the position that is searched.
#[derive(Clone, Copy)]
enum FirstMoves {
    All,
    Only(Move),
    Without(Move),
}

pub struct ShallowSearch {
    effort: Effort,
    /// Scores beyond this are only known to be beyond it, which is quicker to find out.
    window: Range<i32>,
    first_moves: FirstMoves,
    nodes_left: u32,
    /// The best move that a shallower round found, to try first.
    best_moves: FxHashMap<(Board, Color), Move>,
}

struct Node<'a> {
    position: &'a Chess,
    evaluator: &'a Evaluator,
    parent: Option<&'a Node<'a>>,
    ply: i32,
    /// The plies left in which to try every move; below zero, minus the plies since they ran out.
    depth: i32,
}

impl Node<'_> {
    fn score(&self) -> i32 {
        self.evaluator.score(self.position.turn()).clamp(-DECIDED, DECIDED)
    }

    fn repeats(&self) -> bool {
        let earlier = std::iter::successors(Some(self), |node| node.parent?.parent);
        earlier.skip(2).any(|node| node.position.board() == self.position.board())
    }
}

impl ShallowSearch {
    pub fn new(effort: Effort) -> ShallowSearch {
        ShallowSearch {
            effort,
            window: -MATE..MATE,
            first_moves: FirstMoves::All,
            nodes_left: effort.nodes,
            best_moves: FxHashMap::default(),
        }
    }

    /// For a caller that cares only about scores in this range.
    pub fn within(self, window: Range<i32>) -> ShallowSearch {
        ShallowSearch { window, ..self }
    }

    /// To ask how good one move is. It needs a depth of 1 or more.
    pub fn only(self, tried: Move) -> ShallowSearch {
        ShallowSearch { first_moves: FirstMoves::Only(tried), ..self }
    }

    /// To ask how good the other moves are. With no other move, the score is that of being mated.
    pub fn without(self, excluded: Move) -> ShallowSearch {
        ShallowSearch { first_moves: FirstMoves::Without(excluded), ..self }
    }

    /// The score for the side to move, from the deepest round that the nodes paid for. `evaluator` must be at the
    /// position's board.
    pub fn score(self, position: &Chess, evaluator: &Evaluator) -> i32 {
        self.deepen(position, evaluator).0
    }

    /// The move that has that score. There is none at depth 0, or where the game is over.
    pub fn best_move(self, position: &Chess, evaluator: &Evaluator) -> Option<Move> {
        self.deepen(position, evaluator).1
    }

    fn deepen(mut self, position: &Chess, evaluator: &Evaluator) -> (i32, Option<Move>) {
        let mut score = 0;
        let mut best_move = None;
        let first_depth = self.effort.depth.min(1);
        for depth in first_depth..=self.effort.depth {
            let root = Node { position, evaluator, parent: None, ply: 0, depth };
            let found = self.visit(&root, self.window.start, self.window.end);
            if self.nodes_left > 0 || depth == first_depth || (is_mate(found) && found > 0) {
                score = found;
                best_move = self.known_best(&root);
            }
            if self.nodes_left == 0 || is_mate(score) {
                break;
            }
        }
        (score, best_move)
    }

    fn known_best(&self, node: &Node) -> Option<Move> {
        let key = || (node.position.board().clone(), node.position.turn());
        (node.depth > 0).then(|| self.best_moves.get(&key()).copied()).flatten()
    }

    fn visit(&mut self, node: &Node, mut alpha: i32, beta: i32) -> i32 {
        let position = node.position;
        self.nodes_left = self.nodes_left.saturating_sub(1);
        if node.repeats() {
            return 0;
        }
        let is_in_check = is_check(position);
        let is_spent = (self.nodes_left == 0 && node.ply > 0) || node.ply >= LONGEST_LINE;
        let mut best = node.ply - MATE;
        let mut best_move = None;
        let mut standing = None;
        if !is_in_check {
            let score = node.score();
            let may_stand = node.depth <= 0 || is_spent;
            let is_far_ahead = node.ply > 0 && node.depth <= 2 && score - MARGIN_A_PLY * node.depth >= beta;
            if is_spent || (may_stand && score >= beta) || (!may_stand && is_far_ahead && !is_mate(beta)) {
                return score;
            }
            if may_stand {
                best = score;
                alpha = alpha.max(score);
            }
            standing = Some(score);
        }

        let checks = Checks::in_position(position);
        let mut moves = if node.depth <= 0 && !is_in_check {
            let wanted = if self.tries_checks(node) { Forcing::CapturesAndChecks } else { Forcing::Captures };
            moves_that_force(position, &checks, wanted)
        } else {
            legal_moves(position)
        };
        if moves.is_empty() && (is_in_check || is_stalemate(position)) {
            return if is_in_check { node.ply - MATE } else { 0 };
        }
        if is_spent {
            return node.score();
        }
        self.choose(node, &mut moves, &checks, standing.filter(|_| node.depth <= 0).map(|score| alpha - score));

        for (number, &tried) in moves.iter().enumerate() {
            let gives_check = checks.is_given_by(tried);
            let is_quiet = !tried.is_capture() && !tried.is_promotion() && !gives_check;
            let is_late = is_quiet && number > 0 && node.ply > 0 && !is_mate(best);
            // Past the horizon, one way out of check that is not mate is enough to go by.
            let is_needless_flight = is_in_check && node.depth <= 0 && number > 1;
            let is_futile = standing.is_some_and(|score| node.depth <= 2 && score + MARGIN_A_PLY * node.depth <= alpha);
            if is_late && (is_needless_flight || is_futile) {
                continue;
            }
            let is_extended = gives_check && node.depth > 0 && node.ply < 2 * self.effort.depth + 2;
            let depth = node.depth - i32::from(!is_extended);
            let is_reduced = is_quiet && !is_in_check && number >= 4 && node.depth >= 3;
            if is_reduced && self.play(node, tried, depth - 1, alpha..alpha + 1) <= alpha {
                continue;
            }
            let score = self.play(node, tried, depth, alpha..beta);
            if score > best {
                best = score;
                best_move = Some(tried);
                alpha = alpha.max(best);
            }
            // A later round that runs out of nodes is thrown away, so its other moves need no look.
            let is_in_vain = node.ply == 0 && node.depth > 1 && self.nodes_left == 0;
            if alpha >= beta || is_in_vain {
                break;
            }
        }
        if let Some(chosen) = best_move.filter(|_| node.depth > 0) {
            self.best_moves.insert((position.board().clone(), position.turn()), chosen);
        }
        best
    }

    /// The window and the answer are the mover's.
    fn play(&mut self, node: &Node, tried: Move, depth: i32, window: Range<i32>) -> i32 {
        let mut position = node.position.clone();
        position.play_unchecked(tried);
        let evaluator = node.evaluator.moved_to(position.board());
        let child = Node { position: &position, evaluator: &evaluator, parent: Some(node), ply: node.ply + 1, depth };
        -self.visit(&child, -window.end, -window.start)
    }

    fn tries_checks(&self, node: &Node) -> bool {
        -node.depth < self.effort.checks
    }

    /// Keeps the moves worth trying, the likeliest first. A side that may stand still has a
    /// `shortfall`, which is what a move must gain to matter.
    fn choose(&self, node: &Node, moves: &mut MoveList, checks: &Checks, shortfall: Option<i32>) {
        let position = node.position;
        match self.first_moves {
            FirstMoves::Only(only) if node.ply == 0 => moves.retain(|tried| *tried == only),
            FirstMoves::Without(excluded) if node.ply == 0 => moves.retain(|tried| *tried != excluded),
            _ => {}
        }
        if let Some(shortfall) = shortfall {
            let tries_checks = self.tries_checks(node);
            moves.retain(|&mut tried| {
                let prize = prize(tried);
                let could_matter = prize > 0 && 2 * MARGIN_A_PLY * (prize + 1) > shortfall;
                let is_forcing = could_matter || (checks.is_given_by(tried) && (tries_checks || prize > 0));
                is_forcing
                    && tried.promotion().is_none_or(|role| role == Role::Queen)
                    && exchange::outcome(position, tried) >= 0
            });
        }
        let known = self.known_best(node);
        moves.sort_by_cached_key(|tried| {
            let promise = match prize(*tried) {
                0 => i32::from(checks.is_given_by(*tried)),
                prize => 16 * prize - value(tried.role()),
            };
            Reverse((known == Some(*tried), promise))
        });
    }
}

/// The material that a move takes or makes.
pub fn prize(tried: Move) -> i32 {
    tried.capture().map_or(0, value) + tried.promotion().map_or(0, |role| value(role) - value(Role::Pawn))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{position, random_turns};

    const CAPTURES: Effort = Effort { depth: 0, checks: 0, nodes: 200 };
    const DEEP: Effort = Effort { depth: 3, checks: 1, nodes: 20_000 };

    fn score(fen: &str, effort: Effort) -> i32 {
        let position = position(fen);
        ShallowSearch::new(effort).score(&position, &Evaluator::new(position.board()))
    }

    #[test]
    fn a_loose_queen_is_taken() {
        assert!(score("rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq -", CAPTURES) > 500);
    }

    #[test]
    fn a_fork_is_seen_only_with_checks() {
        let fork = "r3k3/pp3ppp/8/1N6/8/8/PP3PPP/6K1 w - -";
        assert!(score(fork, CAPTURES) < score(fork, Effort { checks: 1, ..CAPTURES }));
    }

    #[test]
    fn a_smothered_mate_is_seen() {
        assert_eq!(score("r6k/pp4pp/7N/8/2Q5/8/5PPP/6K1 w - -", DEEP), MATE - 3);
    }

    #[test]
    fn one_move_or_the_others_can_be_asked_about() {
        let back_rank = position("6k1/5ppp/8/8/8/1q6/5PPP/4R1K1 w - -");
        let evaluator = Evaluator::new(back_rank.board());
        let mate = ShallowSearch::new(DEEP).best_move(&back_rank, &evaluator).unwrap();
        assert_eq!(ShallowSearch::new(DEEP).only(mate).score(&back_rank, &evaluator), MATE - 1);
        assert!(ShallowSearch::new(DEEP).without(mate).score(&back_rank, &evaluator) < -200);
        let other = back_rank.legal_moves().into_iter().find(|&other| other != mate).unwrap();
        assert!(ShallowSearch::new(DEEP).only(other).score(&back_rank, &evaluator) < -200);
    }

    #[test]
    fn mate_stalemate_and_perpetual_check_have_their_scores() {
        assert_eq!(score("R5k1/5ppp/8/8/8/8/8/6K1 b - -", CAPTURES), -MATE);
        assert_eq!(score("7k/5Q2/8/8/8/8/8/6K1 b - -", DEEP), 0);
        assert_eq!(score("6k1/6p1/8/7Q/8/1r6/r1q3PP/7K w - -", Effort { depth: 4, ..DEEP }), 0);
    }

    #[test]
    fn a_window_tells_on_which_side_of_it_the_score_lies() {
        let queen_up = position("rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq -");
        let within =
            |window| ShallowSearch::new(CAPTURES).within(window).score(&queen_up, &Evaluator::new(queen_up.board()));
        assert!(within(299..300) >= 300);
        assert!(within(2999..3000) < 3000);
    }

    #[test]
    fn a_mate_in_one_is_seen_in_any_position() {
        let mates = |position: &Chess, tried| position.clone().play(tried).unwrap().is_checkmate();
        let mut seen = 0;
        for seed in 0..12 {
            let (mut position, turns) = random_turns(4 * seed + 1);
            for turn in turns.into_iter().take(30) {
                if position.legal_moves().into_iter().any(|tried| mates(&position, tried)) {
                    let search = ShallowSearch::new(Effort { depth: 1, ..DEEP });
                    assert_eq!(search.score(&position, &Evaluator::new(position.board())), MATE - 1, "{seed}");
                    seen += 1;
                    break;
                }
                turn.play(&mut position);
            }
        }
        assert!(seen > 0);
    }
}
