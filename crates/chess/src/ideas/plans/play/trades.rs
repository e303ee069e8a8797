//! Pieces that are exchanged for their equals.

use shakmaty::{Color, Role, Square};

use crate::features::{Replay, Stretch};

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

/// In the order of play.
pub fn trades(replay: &Replay, within: Stretch) -> Vec<Trade> {
    let mut trades: Vec<Trade> = Vec::with_capacity(8);
    for pair in replay.piece_stretches.windows(2) {
        let ply = pair[0].first;
        let first = &replay.steps[ply];
        let second = &replay.steps[pair[1].first];
        let is_even = (pair[1].first == ply + 1) & first.takes_piece() & (first.captured() == second.captured());
        let is_recapture = trades.last().is_some_and(|trade| trade.ply + 1 == ply);
        if is_even
            && !is_recapture
            && within.contains(ply)
            && let (Some(taken), Some(given)) = (first.capture, second.capture)
        {
            trades.push(Trade { ply, side: first.side, square: first.to, taken, given });
        }
    }
    trades
}
