//! The order in which moves are tried: the table's move, good captures, killers, escapes, other quiet moves by their
//! history, and captures that lose material.

use std::cell::LazyCell;

use shakmaty::{Bitboard, ByColor, Chess, Color, Move, Position};

use crate::{
    evaluator::search::{LONGEST_LINE, prize},
    game::exchange::{self, value},
};

const FROM_THE_TABLE: i32 = 5 * MOST_HISTORY;
const GOOD_CAPTURE: i32 = 4 * MOST_HISTORY;
const KILLER: i32 = 3 * MOST_HISTORY;
/// A piece that could be won moves to safety.
pub(super) const ESCAPE: i32 = 2 * MOST_HISTORY;
const BAD_CAPTURE: i32 = -2 * MOST_HISTORY;
pub(super) const MOST_HISTORY: i32 = 8192;

#[derive(Clone, Copy)]
pub(super) struct RankedMove {
    pub tried: Move,
    /// The higher, the sooner it is tried.
    pub priority: i32,
}

/// A whole sort would mostly be wasted, since the first few moves end the search.
pub(super) fn take_next(moves: &mut Vec<RankedMove>) -> Option<RankedMove> {
    let place = (0..moves.len()).max_by_key(|&place| moves[place].priority)?;
    Some(moves.swap_remove(place))
}

/// The pieces of the side to move that the other side threatens to win.
fn threatened(position: &Chess) -> Bitboard {
    let board = position.board();
    let pieces = position.us() & !board.pawns() & !board.kings();
    pieces.into_iter().filter(|&square| exchange::threat(board, square, !position.turn()) > 0).collect()
}

pub(super) struct Ordering {
    /// How often a quiet move has been good, by its piece and target.
    history: ByColor<[[i32; 64]; 6]>,
    /// For each ply, the last two quiet moves that were good enough to end a node's search.
    killers: [[Option<Move>; 2]; LONGEST_LINE as usize],
}

impl Ordering {
    pub fn new() -> Ordering {
        Ordering { history: ByColor::new_with(|_| [[0; 64]; 6]), killers: [[None; 2]; LONGEST_LINE as usize] }
    }

    pub fn history(&self, side: Color, quiet: Move) -> i32 {
        self.history[side][quiet.role() as usize - 1][quiet.to() as usize]
    }

    fn add_to_history(&mut self, side: Color, quiet: Move, bonus: i32) {
        let history = &mut self.history[side][quiet.role() as usize - 1][quiet.to() as usize];
        *history += bonus - *history * bonus.abs() / MOST_HISTORY;
    }

    pub fn rank(&self, position: &Chess, ply: i32, from_the_table: Option<Move>, moves: &[Move]) -> Vec<RankedMove> {
        let threatened = LazyCell::new(|| threatened(position));
        let is_safe = |tried: Move| exchange::outcome(position, tried) >= 0;
        let priority = |tried: Move| match prize(tried) {
            _ if from_the_table == Some(tried) => FROM_THE_TABLE,
            0 if self.killers[ply as usize].contains(&Some(tried)) => KILLER,
            0 if tried.from().is_some_and(|from| threatened.contains(from)) && is_safe(tried) => ESCAPE,
            0 => self.history(position.turn(), tried),
            prize => {
                let is_good = prize >= value(tried.role()) || is_safe(tried);
                16 * prize - value(tried.role()) + if is_good { GOOD_CAPTURE } else { BAD_CAPTURE }
            }
        };
        moves.iter().map(|&tried| RankedMove { tried, priority: priority(tried) }).collect()
    }

    /// Notes that a quiet move ended a node's search, after the `failed` ones had not.
    pub fn reward(&mut self, side: Color, ply: i32, depth: i32, good: Move, failed: &[Move]) {
        let killers = &mut self.killers[ply as usize];
        if killers[0] != Some(good) {
            *killers = [Some(good), killers[0]];
        }
        let bonus = (120 * depth).min(1200);
        self.add_to_history(side, good, bonus);
        for &quiet in failed {
            self.add_to_history(side, quiet, -bonus);
        }
    }
}
