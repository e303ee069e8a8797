//! The arrangements of pawns that a game went through.

use shakmaty::Color;

use crate::features::{Pawns, Replay, Stretch};

/// Both sides' pawns, for as long as none of them moves or is taken.
#[derive(Clone, Copy)]
pub struct Skeleton {
    pub span: Stretch,
    /// The plies of the passing stages that led up to it, which count as its own.
    pub lead_in: usize,
    /// As White sees them.
    pub pawns: Pawns,
}

pub(super) fn skeletons(replay: &Replay, within: Stretch) -> Vec<Skeleton> {
    let mut skeletons = Vec::with_capacity(24);
    let mut skipped = 0;
    for span in replay.pawn_stretches.iter().filter_map(|stretch| stretch.overlap(within)) {
        // Pawns that stand for just a move are on their way to the next structure.
        if span.plies() <= 2 && span.last < within.last {
            skipped = skipped / 2 + span.plies();
            continue;
        }
        let pawns = Pawns::of(replay.board(span.first), Color::White);
        skeletons.push(Skeleton { span, lead_in: std::mem::take(&mut skipped), pawns });
    }
    skeletons
}
