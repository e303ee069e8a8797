//! Ways to undo a defence: lure the guard away, take it, cut it off, or lure a piece to its doom.

use shakmaty::{Role, attacks};

use crate::ideas::{
    Motif,
    tactics::{Combination, HalfMove, PlacedPiece, Tactic, pieces::bearing_on},
};

/// Whether the second move shows the point of the first: it captures or promotes, or it mates after a sacrifice.
fn collects(line: &Combination, first: &HalfMove, second: &HalfMove) -> bool {
    second.gain() > 0 || (line.is_mate(second) && line.is_given_up(first))
}

/// The moves that may show the point of one: the side's next, and after a sacrifice also the move after that,
/// if a check or a second sacrifice comes between and it wins a piece or mates.
fn follow_ups<'a>(line: &'a Combination, first: &HalfMove, guard: Role) -> impl Iterator<Item = &'a HalfMove> {
    let next = line.sequel(first).map(|(_, next)| next);
    let is_sacrifice = || line.is_given_up(first) || (!line.is_taken(first) && first.is_en_prise());
    // A king or a pawn guards so little that what falls two moves later seldom has to do with it.
    let is_piece = !matches!(guard, Role::King | Role::Pawn);
    let keeps_the_pace = |next: &&HalfMove| is_piece && (next.check || line.is_given_up(next)) && is_sacrifice();
    let second = next.filter(keeps_the_pace).and_then(|next| line.sequel(next)).map(|(_, second)| second);
    next.into_iter().chain(second.filter(|second| second.gain() > 1 || line.is_mate(second)))
}

/// A piece is forced from its post, by a check or by something that it must take. What it guarded then
/// falls, or a sacrifice has drawn it off a line that it blocked.
pub(super) fn deflection(line: &Combination, luring: &HalfMove) -> Option<Tactic> {
    let reply = line.at(luring.ply + 1).filter(|reply| reply.takes(luring.to) || luring.check)?;
    follow_ups(line, luring, reply.role).find_map(|next| deflection_for(line, luring, reply, next))
}

fn deflection_for(line: &Combination, luring: &HalfMove, reply: &HalfMove, next: &HalfMove) -> Option<Tactic> {
    if !collects(line, luring, next) || next.to == reply.to || next.to == luring.to {
        return None;
    }
    let guard = reply.piece_before();
    let guarded = guard.attacks(reply.side, reply.before.occupied()).contains(next.to);
    let still_guards = reply.piece().attacks(reply.side, next.after.occupied()).contains(next.to);
    let blocked = attacks::between(next.from, next.to).contains(guard.square);
    let is_skewer = blocked && next.from == luring.to;
    let was_needed =
        (guarded && !still_guards && !is_skewer) || (blocked && line.is_mate(next) && line.is_given_up(luring));
    let is_the_point = line.is_mate(next) || next.gain() >= luring.gain();
    (was_needed && is_the_point).then(|| Tactic::new(Motif::Deflection, luring, next, guard).and(next.victim()))
}

/// One piece is the only guard of two things. It has to recapture on the first, and the second falls.
pub(super) fn overloading(line: &Combination, capture: &HalfMove) -> Option<Tactic> {
    let (reply, next) = line.sequel(capture)?;
    if capture.capture.is_none() || !reply.takes(capture.to) || reply.role == Role::King {
        return None;
    }
    let is_only_guard = !bearing_on(&capture.after, capture.to, reply.side).more_than_one();
    let guarded_both = reply.piece_before().attacks(reply.side, capture.before.occupied()).contains(next.to);
    let falls = (line.is_mate(next) && next.to != reply.to) || deflection_for(line, capture, reply, next).is_some();
    (is_only_guard && guarded_both && falls)
        .then(|| Tactic::new(Motif::Overloading, capture, next, reply.piece_before()).and(next.victim()))
}

/// A piece is given up to draw the king, the queen or a rook onto a square, where it is at once attacked.
pub(super) fn decoy(line: &Combination, luring: &HalfMove) -> Option<Tactic> {
    let (reply, next) = line.sequel(luring)?;
    if !reply.takes(luring.to) || reply.role < Role::Rook || next.to == reply.to {
        return None;
    }
    let point = match reply.role {
        Role::King => next.check.then_some(next)?,
        _ => {
            let is_attacked = bearing_on(&next.after, reply.to, next.side).any();
            line.at(next.ply + 2).filter(|capture| is_attacked && !line.is_taken(next) && capture.takes(reply.to))?
        }
    };
    Some(Tactic::new(Motif::Decoy, luring, point, reply.piece()).and(next.piece()))
}

/// A guard is captured, and then what it guarded.
pub(super) fn removing_the_defender(line: &Combination, removing: &HalfMove) -> Option<Tactic> {
    let guard = removing.victim()?;
    follow_ups(line, removing, guard.role).find_map(|next| removal_for(line, removing, guard, next))
}

fn removal_for(line: &Combination, removing: &HalfMove, guard: PlacedPiece, next: &HalfMove) -> Option<Tactic> {
    let reply = line.previous(next)?;
    let guarded = guard.attacks(reply.side, removing.before.occupied()).contains(next.to);
    let is_left_bare = bearing_on(&next.before, next.to, reply.side).is_empty();
    // After a check that is not captured, the second piece falls to the gain of time as much as to the lost guard.
    let is_exchanged = line.is_taken(removing) || !removing.check;
    let is_the_point = collects(line, removing, next) && (!removing.check || line.is_mate(next) || next.gain() > 1);
    (guarded && is_left_bare && is_exchanged && is_the_point && next.from != removing.to && next.to != reply.to)
        .then(|| Tactic::new(Motif::RemovingTheDefender, removing, next, guard).and(next.victim()))
}

/// The line between a guard and its charge is blocked, by the attacker's piece or by one forced to stand there.
pub(super) fn interference(line: &Combination, blocking: &HalfMove) -> Option<Tactic> {
    // The threat is enough, so the reply may be a pass.
    let reply = line.at(blocking.ply + 1)?;
    let next = line.at(blocking.ply + 2)?;
    if !collects(line, blocking, next) || next.to == reply.to {
        return None;
    }
    let cut_off_by = |arrival: &HalfMove| {
        let guards = bearing_on(&arrival.before, next.to, reply.side) & arrival.before.sliders();
        let is_cut_off = |guard: &PlacedPiece| attacks::between(guard.square, next.to).contains(arrival.to);
        PlacedPiece::all_on(&arrival.before, guards.without(arrival.from)).find(is_cut_off)
    };
    let guard = cut_off_by(blocking).or_else(|| cut_off_by(reply))?;
    let is_left_bare = bearing_on(&next.before, next.to, reply.side).is_empty();
    is_left_bare.then(|| Tactic::new(Motif::Interference, blocking, next, guard).and(next.victim()))
}
