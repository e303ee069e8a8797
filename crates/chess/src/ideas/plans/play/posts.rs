//! Pieces that stay on a square away from home.

use shakmaty::{Bitboard, Role, Square};

use crate::features::{
    Replay, Stretch,
    regions::{ranks, seen_by, squares},
};

const SHORTEST_STAY: usize = 7;

#[derive(Clone, Copy, Default)]
pub struct Post {
    /// The ply that brought the piece there.
    pub arrival: usize,
    pub plies: usize,
}

/// By a role's number, the squares that count as its posts. A bishop's take in the fianchetto.
const POSTS: [u64; 7] = {
    let mut posts = [0; 7];
    posts[Role::Knight as usize] = ranks(4, 8);
    posts[Role::Bishop as usize] = ranks(4, 8) | squares([Square::B2, Square::G2]);
    posts[Role::Rook as usize] = ranks(4, 8);
    posts[Role::Queen as usize] = ranks(4, 8);
    posts
};

pub(super) fn posts(replay: &Replay, span: Stretch) -> Vec<Post> {
    let mut arrivals = [0u16; 64];
    let mut posted = Bitboard::EMPTY;
    // Whether a move ends a stay cannot be predicted, so each is written down and only the real ones are counted.
    let mut posts = vec![Post::default(); span.last + 1];
    let mut count = 0;
    let mut leave = |is_posted: bool, arrival: u16, ply: usize| {
        let plies = ply.saturating_sub(usize::from(arrival).max(span.first));
        posts[count] = Post { arrival: arrival.into(), plies };
        count += usize::from(is_posted & (plies >= SHORTEST_STAY));
    };
    for (ply, step) in replay.steps.iter().enumerate().take(span.last + 1).skip(1) {
        leave(posted.contains(step.from), arrivals[usize::from(step.from)], ply);
        posted.discard(step.from);
        leave(posted.contains(step.to), arrivals[usize::from(step.to)], ply);
        arrivals[usize::from(step.to)] = ply as u16;
        let is_post = POSTS[step.role as usize] >> seen_by(step.side, step.to) & 1;
        posted = posted.without(step.to) | Bitboard(is_post << u8::from(step.to));
    }
    for square in posted {
        leave(true, arrivals[usize::from(square)], span.last + 1);
    }
    posts.truncate(count);
    posts
}
