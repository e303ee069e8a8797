//! A sacrifice by a game's last move: an offer that made the opponent resign.

use shakmaty::Role;

use super::{
    Kind, Sacrifice,
    judgement::{Judgement, MOST_CONFIDENCE},
    loss::Loss,
    offer::{Stake, after_taking, has_a_point},
    recovery::wins_back,
};
use crate::{
    evaluator::{MATE, forces_mate},
    features::{Appraiser, Material, Replay, value},
};

/// A resignation is good evidence, though players also resign for other reasons than the last move.
const CONFIDENCE: f32 = 0.8;
/// The centipawns that a resigned position counts for, where no mate is seen.
const RESIGNED: i32 = 300;
const MATE_NODES: u32 = 150;
/// Sacrifices that are at most this many plies apart belong to one attack.
const ONE_ATTACK: usize = 12;

pub(super) fn sacrifice(replay: &Replay, earlier: &[Sacrifice]) -> Option<Sacrifice> {
    let end = replay.plies();
    let step = &replay.steps[end];
    let side = step.side;
    if end == 0 || replay.winner() != Some(side) || replay.mate.is_some() {
        return None;
    }
    // A side that would still be ahead is only simplifying.
    let stake = Stake::after(replay, end).filter(|stake| replay.lead(end, side) < stake.gain)?;
    let position = replay.last_position();
    if !stake.is_real(&position) {
        return None;
    }
    let (taken, capture) = after_taking(&position, stake.square)?;
    if wins_back(&taken, side, value(stake.role) - stake.credit) {
        return None;
    }
    let forces_mate = forces_mate(&taken, &[], MATE_NODES);
    let is_meant = if step.to == stake.square {
        // Many a game has the wrong last move or result, so that a blunder seems to have won it.
        forces_mate || has_a_point(&taken)
    } else {
        // Some piece is loose at the end of many a won game. It counts as the last stroke of a sacrificial attack.
        let is_recent = |other: &Sacrifice| other.side == side && other.ply.index() + ONE_ATTACK >= end;
        forces_mate && earlier.iter().any(is_recent)
    };
    if !is_meant {
        return None;
    }
    let is_taken_back = stake.gain < value(stake.role) && capture.role() != Role::King;
    let returned = step.capture.into_iter().chain(is_taken_back.then_some(capture.role()));
    let lost = returned.fold(Material::default().plus(side, stake.role, 1), |lost, role| lost.plus(!side, role, 1));
    let loss = Loss {
        side,
        kind: Kind::of_offer(stake.role, lost.pieces(!side)),
        role: stake.role,
        square: stake.square,
        base: stake.base,
        offer: end,
        taken: end + 1,
        lost,
        forces_mate,
    };
    let judgement = Judgement {
        confidence: if forces_mate { MOST_CONFIDENCE } else { CONFIDENCE },
        score_before: Appraiser::new(replay, side).as_it_stands(stake.base),
        score: if forces_mate { MATE } else { RESIGNED },
    };
    Some(Sacrifice::new(replay, &loss, judgement))
}
