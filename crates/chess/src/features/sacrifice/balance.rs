//! The balance of material that a loss is counted against.

use shakmaty::{Color, Role};

use crate::features::{Material, Replay};

/// A side's usual balance is the median over this many plies.
const RECENT: usize = 8;

/// The first ply whose balance counts: what is taken on a game's first move was lost before it began.
pub(super) fn earliest(replay: &Replay, side: Color) -> usize {
    usize::from(replay.steps[0].side == side)
}

/// The ply before the run of captures that leads up to `taken`.
pub(super) fn before_run(replay: &Replay, taken: usize) -> usize {
    taken - 1 - replay.span(1..taken).iter().rev().take_while(|step| step.capture.is_some()).count()
}

/// The ply before `taken` that shows the side's usual balance. That is the one before the whole run
/// of captures, unless the side was only briefly ahead there, as before a delayed recapture.
pub(super) fn base(replay: &Replay, side: Color, taken: usize, earliest: usize) -> usize {
    let before_run = before_run(replay, taken).max(earliest);
    let usual = median(replay, side, taken.saturating_sub(RECENT).max(earliest), taken);
    let pieces = |ply| replay.piece_lead(ply, side);
    let worth = |ply| (pieces(ply), replay.lead(ply, side));
    // A piece that was won just before and then given back was only borrowed.
    let before_gain = taken
        .checked_sub(RECENT - 1)
        .filter(|&ply| ply >= earliest && worth(ply) == worth(ply + 1) && pieces(ply) + 2 <= pieces(usual));
    [before_run, usual].into_iter().chain(before_gain).min_by_key(|&ply| worth(ply)).unwrap_or(before_run)
}

/// The ply from `first` up to `end` at which the side had its median lead.
fn median(replay: &Replay, side: Color, first: usize, end: usize) -> usize {
    let mut plies: [usize; RECENT] = std::array::from_fn(|offset| first + offset);
    let plies = &mut plies[..end - first];
    plies.sort_unstable_by_key(|&ply| (replay.lead(ply, side), ply));
    plies[(plies.len() - 1) / 2]
}

/// What each side lost between two plies, with even trades left out.
pub(super) fn net_losses(replay: &Replay, from: usize, to: usize) -> Material {
    let lost = |side, role| replay.steps[from].material.count(side, role) - replay.steps[to].material.count(side, role);
    let mut net = Material::default();
    for role in Material::ROLES {
        let by_white = lost(Color::White, role) - lost(Color::Black, role);
        net = net.plus(Color::from_white(by_white > 0), role, by_white.abs());
    }
    // A bishop for a knight is an even trade too.
    for side in Color::ALL {
        let traded = net.count(side, Role::Bishop).min(net.count(!side, Role::Knight));
        net = net.plus(side, Role::Bishop, -traded).plus(!side, Role::Knight, -traded);
    }
    net
}
