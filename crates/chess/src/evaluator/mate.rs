//! Proves that a mate which was played was forced. It needs no net, so it sees further than the search does.

use shakmaty::{Chess, Move, Position};

use super::checks::Checks;
use crate::game::after;

/// A defence that the game did not see may hold out for this many moves longer.
const EXTRA_MOVES: usize = 2;

/// Whether the side to move mates against every defence. It tries the moves of `plan`, with which it mated in a
/// game, and any check. No answer within `nodes` positions counts as no.
pub fn forces_mate(position: &Chess, plan: &[Move], nodes: u32) -> bool {
    Proof { nodes_left: nodes }.attack(position, plan, plan.len() + EXTRA_MOVES)
}

struct Proof {
    nodes_left: u32,
}

impl Proof {
    fn visit(&mut self, position: &Chess, tried: Move) -> Option<Chess> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        Some(after(position, tried))
    }

    fn attack(&mut self, position: &Chess, plan: &[Move], moves_left: usize) -> bool {
        let checks = Checks::in_position(position);
        let mut tries = Vec::new();
        for tried in position.legal_moves() {
            let is_planned = plan.first().is_some_and(|next| next.from() == tried.from() && next.to() == tried.to());
            if !is_planned && !checks.is_given_by(tried) {
                continue;
            }
            let Some(after) = self.visit(position, tried) else { return false };
            match after.legal_moves().len() {
                0 if after.is_check() => return true,
                0 => {}
                replies => tries.push(Try { is_planned, replies, after }),
            }
        }
        tries.sort_by_key(|tried| (!tried.is_planned, tried.replies));
        moves_left > 1
            && tries.iter().any(|tried| {
                let rest_of_plan = &plan[usize::from(tried.is_planned)..];
                !self.can_defend(&tried.after, rest_of_plan, moves_left - 1)
            })
    }

    fn can_defend(&mut self, position: &Chess, plan: &[Move], moves_left: usize) -> bool {
        let mut replies = position.legal_moves();
        // A capture is the likeliest defence.
        replies.sort_by_key(|reply| !reply.is_capture());
        replies.into_iter().any(|reply| match self.visit(position, reply) {
            Some(after) => !self.attack(&after, plan, moves_left),
            None => true,
        })
    }
}

/// A move of the attacker's that does not mate at once.
struct Try {
    is_planned: bool,
    replies: usize,
    after: Chess,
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
