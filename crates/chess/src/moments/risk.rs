//! What a move leaves to be taken, by counting the captures on one square.

use shakmaty::{Role, Square};

use crate::{
    features::{Replay, exchange, value},
    game::{attacks_from, role_at},
};

#[derive(Clone, Copy)]
pub(super) struct Risk {
    pub role: Role,
    pub square: Square,
    /// What the opponent would win, in pawns, beyond what the move itself has won.
    pub stake: i32,
}

impl Risk {
    fn on(replay: &Replay, ply: usize, square: Square) -> Option<Risk> {
        let step = &replay.steps[ply];
        let board = replay.board(ply);
        let won = step.captured() + step.promotion.map_or(0, |role| value(role) - 1);
        let role = role_at(board, square).filter(|&role| value(role) > won)?;
        let stake = exchange::gain(board, square, !step.side) - won;
        (stake >= 1).then_some(Risk { role, square, stake })
    }

    /// The piece that moved. A pawn that promotes and is taken has made its threat good, and is no offer.
    pub fn of_the_move(replay: &Replay, ply: usize) -> Option<Risk> {
        let step = &replay.steps[ply];
        Risk::on(replay, ply, step.to).filter(|_| step.promotion.is_none())
    }

    /// A piece that the opponent's last move attacked, and that this one leaves to its fate.
    pub fn ignored(replay: &Replay, ply: usize) -> Option<Risk> {
        let board = replay.board(ply);
        let previous = &replay.steps[ply - 1];
        let step = &replay.steps[ply];
        if ply == 1 || step.to == previous.to {
            return None;
        }
        let attacked = attacks_from(board, previous.to);
        let pieces = (attacked & board.by_color(step.side) & !board.pawns() & !board.kings()).without(step.to);
        let risks = pieces.into_iter().filter_map(|square| Risk::on(replay, ply, square));
        risks.max_by_key(|risk| risk.stake).filter(|risk| risk.stake >= 2)
    }
}
