//! Pieces that are exchanged for their equals.

use shakmaty::{Color, Role, Square};

use crate::{
    features::{Replay, Stretch},
    game::{Played, exchange::value},
};

/// The capture of a piece, answered at once by the capture of one that is worth the same.
#[derive(Clone, Copy, Debug)]
pub struct Trade {
    /// Of the first capture.
    pub ply: usize,
    /// Who captured first, and where.
    pub side: Color,
    pub square: Square,
    pub taken: Role,
    pub given: Role,
}

impl Trade {
    /// The trade that a side's move at `ply` begins. `last` is the one before it, whose second capture begins none.
    pub fn begun_by(ply: usize, side: Color, played: &Played, reply: &Played, last: Option<&Trade>) -> Option<Trade> {
        let (taken, given) = played.capture.zip(reply.capture)?;
        let is_recapture = last.is_some_and(|trade| trade.ply + 1 == ply);
        (value(taken) == value(given) && !is_recapture).then_some(Trade { ply, side, square: played.to, taken, given })
    }
}

/// In the order of play, without the trades of pawns.
pub fn trades(replay: &Replay, within: Stretch) -> Vec<Trade> {
    let mut trades: Vec<Trade> = Vec::with_capacity(8);
    for ply in replay.piece_stretches.iter().map(|stretch| stretch.first) {
        if let [first, reply] = replay.span(ply..ply + 2)
            && first.takes_piece()
            && within.contains(ply)
        {
            trades.extend(Trade::begun_by(ply, first.side, first, reply, trades.last()));
        }
    }
    trades
}
