//! Whether material that is missing when a game stops would have come back at once, had it gone on.

use shakmaty::{Chess, Color, Move, Position, Role};

use crate::{
    features::{exchange, value},
    game::{after, is_check, legal_moves},
};

/// Whether `side` wins this much whatever the other does: by a plain recapture, a fork or a new queen, with a check
/// first if it is to move.
pub(super) fn wins_back(position: &Chess, side: Color, owed: i32) -> bool {
    if position.turn() != side {
        return cannot_be_stopped(position, owed);
    }
    let wins_with_check = |tried: Move| {
        let checked = after(position, tried);
        is_check(&checked) && cannot_be_stopped(&checked, owed - prize(tried))
    };
    takes(position, owed) || legal_moves(position).into_iter().any(wins_with_check)
}

/// Whether the side to move wins this much by captures or by queening.
fn takes(position: &Chess, owed: i32) -> bool {
    let occupied = position.board().occupied();
    let is_safe = |queening: &Move| position.king_attackers(queening.to(), !position.turn(), occupied).is_empty();
    exchange::capture_search(position, 4, owed - 1, owed) >= owed
        || (owed < value(Role::Queen) && position.promotion_moves().iter().any(is_safe))
}

/// Whether the side to move loses this much after any move. One that is mated has none, and so loses nothing.
fn cannot_be_stopped(position: &Chess, owed: i32) -> bool {
    let replies = legal_moves(position);
    !replies.is_empty() && replies.into_iter().all(|reply| takes(&after(position, reply), owed + prize(reply)))
}

fn prize(played: Move) -> i32 {
    played.capture().map_or(0, value)
}
