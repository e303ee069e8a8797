//! Sacrifices that are named after their end: a flight square stopped up, or a pawn let through.

use shakmaty::{Role, attacks};

use crate::ideas::{
    Motif,
    tactics::{Combination, HalfMove, Tactic, pieces::bearing_on},
};

/// A sacrifice draws a piece next to its own king, where it takes away the flight that would have stopped the mate.
pub(super) fn self_block(line: &Combination, luring: &HalfMove) -> Option<Tactic> {
    let mating = line.mating_move()?;
    let (reply, _) = line.sequel(luring)?;
    if !line.is_given_up(luring) || reply.role == Role::King {
        return None;
    }
    let king = mating.enemy_king().square;
    let stays = line.after(reply).iter().all(|later| later.from != reply.to && later.to != reply.to);
    let is_flight = attacks::king_attacks(king).contains(reply.to);
    let would_be_free = bearing_on(&mating.after, reply.to, line.side).is_empty()
        && !mating.checkers().into_iter().any(|checker| attacks::aligned(checker, king, reply.to));
    (stays && is_flight && would_be_free).then(|| Tactic::new(Motif::SelfBlock, luring, mating, reply.piece()))
}

/// A piece is given up, and a pawn promotes within three moves and is not taken.
pub(super) fn promotion(line: &Combination, offering: &HalfMove) -> Option<Tactic> {
    if offering.promotes || !line.is_given_up(offering) {
        return None;
    }
    let own_moves = line.after(offering).iter().skip(1).step_by(2);
    let promoting = own_moves.take(3).find(|later| later.promotes && !line.is_taken(later))?;
    Some(Tactic::new(Motif::PromotionCombination, offering, promoting, promoting.piece_before()))
}
