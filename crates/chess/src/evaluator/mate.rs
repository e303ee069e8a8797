//! The search for a forced mate. It needs no net, so it sees further than the other searches do.

use std::cmp::Reverse;

use shakmaty::{Chess, Move, MoveList, Position};

use super::{checks::Checks, forcing_moves};
use crate::game::{after, flights, is_check, legal_moves};

/// A defence that the game did not see may hold out for this many moves longer.
const EXTRA_MOVES: usize = 2;

/// Whether the side to move mates against every defence. It tries the moves of `plan`, with which it mated in a
/// game, and any check. No answer within `nodes` positions counts as no.
pub fn forces_mate(position: &Chess, plan: &[Move], nodes: u32) -> bool {
    MateSearch { nodes, most_replies: usize::MAX }.attack(position, plan, plan.len() + EXTRA_MOVES).is_some()
}

/// How many legal moves there are, if no more than `most`.
pub fn few_replies(position: &Chess, most: usize) -> Option<usize> {
    // The king's flights are much quicker to count than all replies.
    let has_few_flights = flights(position.board(), position.turn()).nth(most).is_none();
    has_few_flights.then(|| legal_moves(position).len()).filter(|&replies| replies <= most)
}

/// All legal moves. One good defence ends a search, so captures and moves of the bigger pieces come first.
#[inline]
pub fn defences(position: &Chess) -> MoveList {
    let mut replies = legal_moves(position);
    replies.sort_by_key(|reply| Reverse((reply.capture(), reply.role())));
    replies
}

/// Its lines have the mating move first, since they are built on the way back from there.
pub struct MateSearch {
    /// How many more positions it may visit.
    pub nodes: u32,
    /// A move that leaves the defender more replies than this is not followed up.
    pub most_replies: usize,
}

/// A move of the attacker's that does not mate at once.
struct Attempt {
    tried: Move,
    is_planned: bool,
    replies: usize,
    reached: Chess,
}

impl MateSearch {
    fn visit(&mut self, position: &Chess, tried: Move) -> Option<Chess> {
        self.nodes = self.nodes.checked_sub(1)?;
        Some(after(position, tried))
    }

    /// How the side to move mates within so many moves, by checks and by the moves of `plan` in their order.
    pub fn attack(&mut self, position: &Chess, plan: &[Move], moves: usize) -> Option<Vec<Move>> {
        let most_replies = if moves > 1 { self.most_replies } else { 0 };
        let checks = Checks::in_position(position);
        let mut attempts = Vec::new();
        let candidates = if plan.is_empty() { forcing_moves(position) } else { legal_moves(position) };
        for &tried in &candidates {
            let is_planned = plan.first().is_some_and(|next| next.from() == tried.from() && next.to() == tried.to());
            if !is_planned && !checks.is_given_by(tried) {
                continue;
            }
            let reached = self.visit(position, tried)?;
            match few_replies(&reached, most_replies) {
                Some(0) if is_check(&reached) => return Some(vec![tried]),
                Some(replies @ 1..) => attempts.push(Attempt { tried, is_planned, replies, reached }),
                _ => {}
            }
        }
        attempts.sort_by_key(|attempt| (!attempt.is_planned, attempt.replies));
        attempts.iter().find_map(|attempt| {
            let mut line = self.defend(&attempt.reached, &plan[usize::from(attempt.is_planned)..], moves - 1)?;
            line.push(attempt.tried);
            Some(line)
        })
    }

    /// The longest defence of the side to move, if every one is mated within so many moves.
    pub fn defend(&mut self, position: &Chess, plan: &[Move], moves: usize) -> Option<Vec<Move>> {
        let mut longest: Option<Vec<Move>> = None;
        for &reply in &defences(position) {
            let answered = self.visit(position, reply)?;
            let mut line = self.attack(&answered, plan, moves)?;
            line.push(reply);
            if longest.as_ref().is_none_or(|longest| line.len() > longest.len()) {
                longest = Some(line);
            }
        }
        longest
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::uci::UciMove;

    use super::*;
    use crate::testing::position;

    fn is_forced(fen: &str, first_move: &str) -> bool {
        let start = position(fen);
        forces_mate(&start, &[first_move.parse::<UciMove>().unwrap().to_move(&start).unwrap()], 2000)
    }

    #[test]
    fn a_mate_by_checks_is_proved() {
        assert!(is_forced("r6k/pp4pp/7N/8/2Q5/8/5PPP/6K1 w - -", "c4g8"));
    }

    #[test]
    fn a_quiet_move_is_tried_where_it_was_played() {
        assert!(is_forced("7k/8/5K2/8/8/8/8/R7 w - -", "f6g6"));
        assert!(!is_forced("7k/8/5K2/8/8/8/8/R7 w - -", "a1b1"));
    }

    #[test]
    fn a_mate_that_can_be_parried_is_not_proved() {
        assert!(!is_forced("r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq -", "d1h5"));
    }
}
