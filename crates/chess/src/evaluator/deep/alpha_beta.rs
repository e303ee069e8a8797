//! One iteration of the deep search: principal variation search with null moves, late move reductions and quiescence.
//!
//! Each function gives `None` once the nodes have run out.

use shakmaty::{Chess, Color, Move, MoveList, Position, Role};

use super::{
    DeepSearch,
    ordering::{ESCAPE, MOST_HISTORY, RankedMove, take_next},
    table::{Bound, PositionKey, TableEntry},
};
use crate::{
    evaluator::{
        Evaluator, MATE,
        checks::Checks,
        forcing::{Forcing, is_stalemate, moves_that_force},
        is_mate,
        search::{DECIDED, LONGEST_LINE, prize},
    },
    game::{
        after,
        exchange::{self, value},
    },
};

/// How far a ply of play is trusted not to shift the score, in centipawns.
const MARGIN_A_PLY: i32 = 100;
/// The most that a pawn's worth of material adds to the net's score.
const MARGIN_A_PAWN: i32 = 200;
/// Nodes are pruned by those margins only this near the horizon.
const PRUNING_DEPTH: i32 = 4;

#[derive(Clone, Copy)]
pub(super) struct SearchWindow {
    pub alpha: i32,
    pub beta: i32,
}

impl SearchWindow {
    /// Asks only whether the score is above `alpha`.
    fn above(alpha: i32) -> SearchWindow {
        SearchWindow { alpha, beta: alpha + 1 }
    }

    fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }
}

pub(super) struct DeepNode<'a> {
    position: &'a Chess,
    key: PositionKey,
    /// At the parent's board, since many nodes are settled with no need for their own.
    evaluator: &'a Evaluator,
    parent: Option<&'a DeepNode<'a>>,
    follows_null_move: bool,
    ply: i32,
    /// The plies left to the horizon, past which only captures are tried.
    depth: i32,
}

impl<'a> DeepNode<'a> {
    pub fn root(position: &'a Chess, evaluator: &'a Evaluator, depth: i32) -> DeepNode<'a> {
        DeepNode {
            position,
            key: PositionKey::of(position),
            evaluator,
            parent: None,
            follows_null_move: false,
            ply: 0,
            depth,
        }
    }

    fn child(&'a self, position: &'a Chess, depth: i32) -> DeepNode<'a> {
        DeepNode { parent: Some(self), ply: self.ply + 1, ..DeepNode::root(position, self.evaluator, depth) }
    }

    fn is_drawn(&self) -> bool {
        let earlier = std::iter::successors(self.parent, |node| node.parent);
        let repeats = earlier.take(self.position.halfmoves() as usize).any(|node| node.key == self.key);
        repeats || self.position.is_insufficient_material()
    }

    /// The net's score. It overrates a lead that cannot be turned into mate for lack of pawns.
    pub fn standing(&self) -> i32 {
        let board = self.position.board();
        let score = self.evaluator.score(self.position.turn()).clamp(-DECIDED, DECIDED);
        let leader = self.position.turn() ^ (score < 0);
        let pieces = |side: Color| -> i32 {
            let worth = |role: Role| value(role) * board.by_piece(role.of(side)).count() as i32;
            [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].into_iter().map(worth).sum()
        };
        let has_no_pawns = board.by_piece(Role::Pawn.of(leader)).is_empty();
        let is_drawish = has_no_pawns && pieces(leader) <= 9 && pieces(leader) - pieces(!leader) <= 3;
        if is_drawish { score / 8 } else { score }
    }
}

/// What a node's search has found so far.
struct Best {
    score: i32,
    chosen: Option<Move>,
}

/// The plies by which a late move's first search is shortened.
fn reduction(depth: i32, place: usize) -> i32 {
    match (depth, place) {
        (..=2, _) | (_, ..=2) => 0,
        (..=4, ..=9) | (_, ..=5) => 1,
        (..=6, _) | (_, ..=12) => 2,
        _ => 3,
    }
}

impl DeepSearch {
    pub(super) fn try_at_root(
        &mut self,
        root: &DeepNode,
        tried: Move,
        place: usize,
        window: SearchWindow,
    ) -> Option<i32> {
        let is_check = Checks::in_position(root.position).is_given_by(tried);
        let reduction = if prize(tried) == 0 && !is_check { reduction(root.depth, place).min(1) } else { 0 };
        self.try_move(root, tried, root.depth - i32::from(!is_check), (place > 0).then_some(reduction), window)
    }

    /// A move that is not the first has a `reduction`, and must pass cheaper searches before it gets the whole one.
    fn try_move(
        &mut self,
        node: &DeepNode,
        tried: Move,
        depth: i32,
        reduction: Option<i32>,
        window: SearchWindow,
    ) -> Option<i32> {
        let position = after(node.position, tried);
        let mut search = |depth, SearchWindow { alpha, beta }| {
            self.visit(node.child(&position, depth), SearchWindow { alpha: -beta, beta: -alpha }).map(|score| -score)
        };
        let reduced = reduction.filter(|&plies| plies > 0).map(|plies| depth - plies);
        let unreduced = reduction.filter(|_| window.is_open()).map(|_| depth);
        for depth in reduced.into_iter().chain(unreduced) {
            let score = search(depth, SearchWindow::above(window.alpha))?;
            if score <= window.alpha {
                return Some(score);
            }
        }
        search(depth, window)
    }

    fn visit(&mut self, node: DeepNode, window: SearchWindow) -> Option<i32> {
        if self.nodes >= self.last_node {
            return None;
        }
        self.nodes += 1;
        self.lines[node.ply as usize].clear();
        if node.is_drawn() {
            return Some(0);
        } else if let Some((_, score)) = self.assumed.filter(|&(key, _)| key == node.key) {
            return Some(score);
        }
        let known = self.table.get(node.key, node.ply);
        // In an open window the moves are wanted as well as the score.
        let is_enough = |entry: &TableEntry| i32::from(entry.depth) >= node.depth.max(-1) && !window.is_open();
        if let Some(score) = known.filter(is_enough).and_then(|entry| entry.settles(window.alpha, window.beta)) {
            return Some(score);
        }

        let evaluator = node.evaluator.moved_to(node.position.board());
        let node = DeepNode { evaluator: &evaluator, ..node };
        if node.ply >= LONGEST_LINE - 1 {
            return Some(node.standing());
        }
        let standing =
            (!node.position.is_check()).then(|| known.map_or_else(|| node.standing(), |entry| entry.standing.into()));
        let first_move = known.and_then(|entry| entry.best);
        let best = match standing {
            Some(standing) if node.depth <= 0 => self.quiescence(&node, standing, first_move, window)?,
            Some(standing) if self.is_too_good(&node, standing, window)? => Best { score: window.beta, chosen: None },
            _ => self.try_all(&node, standing, first_move, window)?,
        };
        let bound = match best.score {
            score if score >= window.beta => Bound::AtLeast,
            score if score <= window.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        // The moves that were pruned are only known not to beat alpha.
        let score = best.score.max(window.alpha);
        let entry = TableEntry {
            best: best.chosen,
            score: score as i16,
            bound,
            depth: node.depth.max(-1) as i8,
            standing: standing.unwrap_or(0) as i16,
        };
        self.table.put(node.key, node.ply, entry);
        Some(score)
    }

    /// Whether the side to move is so far ahead, or could even pass, that its moves need no look.
    fn is_too_good(&mut self, node: &DeepNode, standing: i32, window: SearchWindow) -> Option<bool> {
        if window.is_open() || is_mate(window.beta) || standing < window.beta {
            return Some(false);
        }
        if node.depth <= PRUNING_DEPTH && standing - MARGIN_A_PLY * node.depth >= window.beta {
            return Some(true);
        }
        // With only pawns, zugzwang is common.
        let board = node.position.board();
        let has_pieces = (node.position.us() & !board.pawns() & !board.kings()).any();
        if node.depth < 2 || node.follows_null_move || !has_pieces {
            return Some(false);
        }
        let Ok(passed) = node.position.clone().swap_turn() else { return Some(false) };
        let child =
            DeepNode { follows_null_move: true, ..node.child(&passed, (node.depth - 3 - node.depth / 4).max(0)) };
        Some(-self.visit(child, SearchWindow::above(-window.beta))? >= window.beta)
    }

    /// Gives whether the move is good enough to end the node's search.
    fn note(&mut self, node: &DeepNode, tried: Move, score: i32, best: &mut Best, window: &mut SearchWindow) -> bool {
        best.score = best.score.max(score);
        if score > window.alpha {
            best.chosen = Some(tried);
            if let [line, sequel, ..] = &mut self.lines[node.ply as usize..] {
                line.clear();
                line.push(tried);
                line.extend_from_slice(sequel);
            }
            window.alpha = score;
        }
        score >= window.beta
    }

    /// Tries captures, and at the horizon itself checks too.
    fn quiescence(
        &mut self,
        node: &DeepNode,
        standing: i32,
        first_move: Option<Move>,
        mut window: SearchWindow,
    ) -> Option<Best> {
        let position = node.position;
        let mut best = Best { score: standing, chosen: None };
        if is_stalemate(position) {
            return Some(Best { score: 0, chosen: None });
        } else if standing >= window.beta {
            return Some(best);
        }
        window.alpha = window.alpha.max(standing);
        let checks = Checks::in_position(position);
        let tries_checks = node.depth == 0;
        let wanted = if tries_checks { Forcing::CapturesAndChecks } else { Forcing::Captures };
        let mut moves = moves_that_force(position, &checks, wanted);
        moves.retain(|&mut tried| {
            let prize = prize(tried);
            let could_matter = prize > 0 && standing + MARGIN_A_PAWN * (prize + 1) > window.alpha;
            (could_matter || (checks.is_given_by(tried) && (tries_checks || prize > 0)))
                && tried.promotion().is_none_or(|role| role == Role::Queen)
                && exchange::outcome(position, tried) >= 0
        });
        let mut moves = self.ordering.rank(position, node.ply, first_move, &moves);
        while let Some(RankedMove { tried, .. }) = take_next(&mut moves) {
            let score = self.try_move(node, tried, node.depth - 1, None, window)?;
            if self.note(node, tried, score, &mut best, &mut window) {
                break;
            }
        }
        Some(best)
    }

    /// `standing` is `None` in check.
    fn try_all(
        &mut self,
        node: &DeepNode,
        standing: Option<i32>,
        first_move: Option<Move>,
        mut window: SearchWindow,
    ) -> Option<Best> {
        let DeepNode { position, ply, depth, .. } = *node;
        let mut moves = self.ordering.rank(position, ply, first_move, &position.legal_moves());
        let score = if moves.is_empty() && standing.is_some() { 0 } else { ply - MATE };
        let mut best = Best { score, chosen: None };
        let checks = Checks::in_position(position);
        let mut failed = MoveList::new();
        let mut place = 0;
        while let Some(RankedMove { tried, priority }) = take_next(&mut moves) {
            let is_check = checks.is_given_by(tried);
            let is_quiet = prize(tried) == 0 && !is_check && priority != ESCAPE;
            let has_a_way_out = best.score > -DECIDED - 1;
            if is_quiet && has_a_way_out && is_hopeless(node, tried, standing, failed.len(), window) {
                continue;
            }
            let is_extended = is_check && depth > 0;
            let has_promise = window.is_open() || self.ordering.history(position.turn(), tried) > MOST_HISTORY / 4;
            let reduction = match is_quiet && standing.is_some() {
                true => (reduction(depth, place) - i32::from(has_promise)).max(0),
                false => 0,
            };
            let next_depth = depth - i32::from(!is_extended);
            let score = self.try_move(node, tried, next_depth, (place > 0).then_some(reduction), window)?;
            if self.note(node, tried, score, &mut best, &mut window) {
                if prize(tried) == 0 && depth > 0 {
                    self.ordering.reward(position.turn(), ply, depth, tried, &failed);
                }
                break;
            }
            failed.extend(is_quiet.then_some(tried));
            place += 1;
        }
        Some(best)
    }
}

/// Whether a quiet move is not worth trying, after `failed` others.
fn is_hopeless(node: &DeepNode, quiet: Move, standing: Option<i32>, failed: usize, window: SearchWindow) -> bool {
    let depth = node.depth;
    // Past the horizon, one way out of check is enough to go by.
    let Some(standing) = standing else { return depth <= 0 && failed > 0 };
    let is_futile = standing + MARGIN_A_PLY * (depth + 1) <= window.alpha;
    let is_late = failed as i32 >= 6 + depth * depth;
    depth <= PRUNING_DEPTH
        && (is_futile || is_late || (depth <= 3 && exchange::outcome(node.position, quiet) < 1 - depth))
}
