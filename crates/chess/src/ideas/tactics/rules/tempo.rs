//! Moves that gain time: getting out of the way with a threat, and putting off a recapture.

use shakmaty::{Role, attacks};

use crate::ideas::{
    Motif,
    tactics::{Combination, HalfMove, Tactic, pieces::bearing_on},
};

/// A piece leaves a line or a square, and a piece at once uses it to take up a post. A bishop, rook or
/// queen may do so after any move. A knight only needs the square if a sacrifice was made for it.
pub(super) fn clearance(line: &Combination, clearing: &HalfMove) -> Option<Tactic> {
    let (reply, next) = line.sequel(clearing)?;
    let uses_the_room = next.to == clearing.from || attacks::between(next.from, next.to).contains(clearing.from);
    if !uses_the_room || next.from == clearing.to || next.capture.is_some() || next.promotes {
        return None;
    }
    let needs_the_room = next.piece().is_slider()
        || (next.role == Role::Knight
            && line.is_given_up(clearing)
            && reply.role != Role::King
            && next.check
            && !line.is_mate(next));
    // One check after another at a king on the run is a chase, whichever squares it passes through.
    let is_chase = reply.role == Role::King && next.check;
    let is_sacrifice = line.is_given_up(clearing) || clearing.is_en_prise();
    // A safe capture is made for its own sake, and two quiet moves are a manoeuvre.
    let is_for_the_room = is_sacrifice || clearing.capture.is_none() || line.is_taken(clearing);
    let is_forcing = is_sacrifice || clearing.check || next.check;
    (needs_the_room && is_for_the_room && is_forcing && !is_chase)
        .then(|| Tactic::new(Motif::Clearance, clearing, next, next.piece_before()))
}

/// A recapture is expected, but a more urgent threat comes first, and the recapture only after it.
pub(super) fn zwischenzug(line: &Combination, inserted: &HalfMove) -> Option<Tactic> {
    let capture = line.previous(inserted).filter(|previous| previous.capture.is_some())?;
    let (reply, next) = line.sequel(inserted)?;
    let could_recapture = bearing_on(&inserted.before, capture.to, inserted.side).contains(next.from);
    let is_put_off = inserted.to != capture.to && next.takes(capture.to) && reply.to != capture.to;
    // A piece that goes on capturing or checking is in the middle of an attack of its own.
    let is_on_a_spree = line.at(capture.ply - 1).is_some_and(|earlier| earlier.to == inserted.from);
    // A move that only adds to the attack on the capturer makes no threat of its own.
    let is_threat = inserted.check || inserted.capture.is_some() || !inserted.attacks().contains(capture.to);
    // A sacrifice that draws a guard away is a deflection.
    let is_luring =
        line.is_given_up(inserted) && bearing_on(&inserted.after, capture.to, reply.side).contains(reply.from);
    (could_recapture && is_put_off && is_threat && !is_on_a_spree && !is_luring)
        .then(|| Tactic::new(Motif::Zwischenzug, inserted, next, capture.piece()))
}
