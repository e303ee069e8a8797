//! Pawn sacrifices and gambits. Pawns are lost all the time, so only plain cases count.

use shakmaty::Role;

use super::{
    Kind, Phase,
    loss::{Loss, base, earliest, net_losses, offering_ply},
    phase,
};
use crate::features::{Replay, exchange};

/// The pawn must stay lost this long: the Queen's Gambit is no sacrifice.
const LASTS: usize = 8;

fn sacrifice_at(replay: &Replay, taken: usize, counted: usize) -> Option<(Loss, f32)> {
    let (side, end) = (!replay.steps[taken].side, replay.plies());
    let settled = replay.settled(taken);
    // Most pawns are traded, and this tells so before the usual balance is worked out.
    if replay.steps.get(taken + 1).is_none() || settled == taken + 1 || replay.lead(settled, side) >= 0 {
        return None;
    }
    let base = base(replay, side, taken, counted);
    let lead = replay.lead(base, side);
    let is_down = |ply: usize| replay.lead(ply, side) < lead;
    let only_pawns = replay.piece_lead(settled, side) == replay.piece_lead(base, side);
    let lasts = (settled..settled + LASTS).all(|ply| is_down(replay.settled(ply)));
    if !only_pawns || !lasts || !(-1..=0).contains(&lead) {
        return None;
    }
    // In the Morra it is 3.c3 that gives the pawn, not 2.d4.
    let is_renewed = replay.span(taken + 1..taken + 3).iter().map(|step| (step.role, step.to, step.capture)).eq([
        (Role::Pawn, replay.steps[taken + 1].to, None),
        (Role::Pawn, replay.steps[taken + 1].to, Some(Role::Pawn)),
    ]);
    let taken = if is_renewed { taken + 2 } else { taken };
    let (square, offer) = (replay.steps[taken].to, offering_ply(replay, taken));
    let (step, phase) = (&replay.steps[offer], phase(replay, offer));
    let is_pushed = step.role == Role::Pawn
        && step.capture.is_none()
        && step.to.distance(square) <= 1
        && step.to.file() == square.file();
    let was_falling = is_pushed && exchange::threat(replay.board(offer - 1), step.from, !side) > 0;
    let had_choice = !replay.steps[offer - 1].check && !was_falling && (is_pushed || step.capture.is_none());
    let (won, lost) = (replay.winner() == Some(side), replay.winner() == Some(!side));
    let plays_on = end >= taken + LASTS || won || (phase == Phase::Opening && is_pushed && end >= taken + 2);
    let confidence = match phase {
        _ if !had_choice || !plays_on => return None,
        Phase::Opening if is_pushed => 0.9,
        Phase::Opening if !lost || end >= taken + 40 => 0.6,
        Phase::Middlegame if is_pushed && !lost => 0.75,
        Phase::Middlegame if won => 0.55,
        Phase::Endgame if is_pushed && won => 0.65,
        _ => return None,
    };
    let lost = net_losses(replay, base, replay.settled(taken));
    Some((Loss { side, kind: Kind::Pawn, role: Role::Pawn, square, base, offer, taken, lost }, confidence))
}

pub(super) fn sacrifices(replay: &Replay) -> Vec<(Loss, f32)> {
    let mut found = Vec::new();
    let mut counted = shakmaty::ByColor::new_with(|side| earliest(replay, side));
    for taken in replay.pawn_stretches.iter().map(|stretch| stretch.first).filter(|&ply| ply >= 2) {
        let side = !replay.steps[taken].side;
        if replay.steps[taken].capture == Some(Role::Pawn)
            && taken > counted[side]
            && let Some((loss, confidence)) = sacrifice_at(replay, taken, counted[side])
        {
            counted[side] = replay.settled(loss.taken);
            found.push((loss, confidence));
        }
    }
    found
}
