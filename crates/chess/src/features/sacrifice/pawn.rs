//! Pawn sacrifices and gambits. Pawns are lost all the time, so only plain cases count.

use shakmaty::{ByColor, Role};

use super::{
    Kind, Phase, Sacrifice,
    balance::{base, earliest, net_losses},
    judgement::Judgement,
    loss::{Loss, offering_ply},
};
use crate::features::{Appraiser, Replay, exchange};

/// The pawn must stay lost this long: the Queen's Gambit is no sacrifice.
const LASTS: usize = 8;
/// A side with a lower score has too little play for the pawn. A gambit is one however it stands.
const LEAST_SCORE: i32 = -100;

/// Adds to the sacrifices of pieces. A pawn that falls while a piece is given is part of that sacrifice.
pub(super) fn add_sacrifices(replay: &Replay, appraiser: &mut Appraiser, found: &mut Vec<Sacrifice>) {
    let of_pieces = found.len();
    // Once a loss is counted, the next one is counted from there.
    let mut counted = ByColor::new_with(|side| earliest(replay, side));
    for taken in replay.pawn_stretches.iter().map(|stretch| stretch.first).filter(|&ply| ply >= 2) {
        let side = !replay.steps[taken].side;
        if replay.steps[taken].capture != Some(Role::Pawn) || taken <= counted[side] {
            continue;
        }
        let Some(loss) = lasting_loss(replay, taken, counted[side]) else { continue };
        let Some(confidence) = confidence(replay, &loss) else { continue };
        counted[side] = replay.settled(loss.taken);
        let includes_it = |other: &Sacrifice| other.side == side && other.ply.index().abs_diff(loss.offer) <= 1;
        if !found[..of_pieces].iter().any(includes_it) {
            let judgement = judge(replay, &loss, confidence, appraiser);
            found.extend(judgement.map(|judgement| Sacrifice::new(replay, &loss, judgement)));
        }
    }
}

/// A pawn that leaves a level side behind, or one that was a pawn down further behind.
fn lasting_loss(replay: &Replay, taken: usize, earliest: usize) -> Option<Loss> {
    let side = !replay.steps[taken].side;
    let settled = replay.settled(taken);
    // Most pawns are traded, and this tells so before the usual balance is worked out.
    if taken == replay.plies() || settled == taken + 1 || replay.lead(settled, side) >= 0 {
        return None;
    }
    let base = base(replay, side, taken, earliest);
    let lead = replay.lead(base, side);
    let only_pawns = replay.piece_lead(settled, side) == replay.piece_lead(base, side);
    let is_down = |ply: usize| replay.lead(replay.settled(ply), side) < lead;
    if !only_pawns || !(-1..=0).contains(&lead) || !(settled..settled + LASTS).all(is_down) {
        return None;
    }
    let taken = if is_renewed(replay, taken) { taken + 2 } else { taken };
    Some(Loss {
        side,
        kind: Kind::Pawn,
        role: Role::Pawn,
        square: replay.steps[taken].to,
        base,
        offer: offering_ply(replay, taken),
        taken,
        lost: net_losses(replay, base, replay.settled(taken)),
        forces_mate: false,
    })
}

/// A second pawn is pushed and taken at once. In the Morra it is 3.c3 that gives the pawn, not 2.d4.
fn is_renewed(replay: &Replay, taken: usize) -> bool {
    let [push, capture] = replay.span(taken + 1..taken + 3) else { return false };
    push.role == Role::Pawn && push.capture.is_none() && capture.role == Role::Pawn && capture.to == push.to
}

/// Whether the offering move pushed the pawn to where it was taken, perhaps en passant.
fn is_pushed(replay: &Replay, loss: &Loss) -> bool {
    let step = &replay.steps[loss.offer];
    step.role == Role::Pawn
        && step.capture.is_none()
        && step.to.file() == loss.square.file()
        && step.to.distance(loss.square) <= 1
}

/// How surely the pawn was given on purpose, if it was.
fn confidence(replay: &Replay, loss: &Loss) -> Option<f32> {
    let step = &replay.steps[loss.offer];
    let phase = Phase::of(replay, loss.offer);
    let is_pushed = is_pushed(replay, loss);
    let was_falling = is_pushed && exchange::threat(replay.board(loss.offer - 1), step.from, !loss.side) > 0;
    let had_choice = !replay.steps[loss.offer - 1].check && !was_falling && step.capture.is_none();
    let wins = replay.winner() == Some(loss.side);
    let loses = replay.winner() == Some(!loss.side);
    let left = replay.plies() - loss.taken;
    let plays_on = left >= LASTS || wins || (phase == Phase::Opening && is_pushed && left >= 2);
    match phase {
        _ if !had_choice || !plays_on => None,
        Phase::Opening if is_pushed => Some(0.9),
        Phase::Opening if !loses || left >= 40 => Some(0.6),
        Phase::Middlegame if is_pushed && !loses => Some(0.75),
        Phase::Middlegame if wins => Some(0.55),
        Phase::Endgame if is_pushed && wins => Some(0.65),
        _ => None,
    }
}

fn judge(replay: &Replay, loss: &Loss, confidence: f32, appraiser: &mut Appraiser) -> Option<Judgement> {
    appraiser.turn_to(loss.side);
    let score_before = appraiser.as_it_stands(loss.base);
    // The play for a pawn often shows only after another move.
    let score = (appraiser.quiet_score(loss.taken + 1) + appraiser.quiet_score(loss.taken + 3)) / 2;
    let is_gambit = is_pushed(replay, loss) && Phase::of(replay, loss.offer) == Phase::Opening;
    (is_gambit || score >= LEAST_SCORE).then_some(Judgement { confidence, score_before, score })
}
