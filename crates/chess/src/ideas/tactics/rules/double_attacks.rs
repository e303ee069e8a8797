//! One move that makes two threats: the fork, the discovered attack and the double check.

use shakmaty::{Role, attacks};

use crate::ideas::{
    Motif,
    tactics::{Combination, HalfMove, PlacedPiece, Prize, Tactic, pieces::bearing_on},
};

/// A piece threatens two pieces at once, the king counting as one. One of them falls, or the fork is
/// a safe check and the attacker wins other material instead.
pub(super) fn fork(line: &Combination, forking: &HalfMove) -> Option<Tactic> {
    let board = &forking.after;
    let attacked = forking.attacks() & board.by_color(!forking.side) & !board.pawns();
    if !attacked.more_than_one() {
        return None;
    }
    let prongs = || PlacedPiece::all_on(board, attacked).filter(|&enemy| forking.piece().threatens(board, enemy));
    let other_than = |prong: PlacedPiece| prongs().filter(|&other| other != prong).max_by_key(|other| other.worth());
    let (reply, next) = line.sequel(forking)?;
    let (won, point) = if reply.takes(forking.to) {
        // A forked piece may sell itself for the piece that forks it.
        let is_sold = next.takes(forking.to) && reply.piece().worth() > forking.piece().worth();
        (prongs().find(|prong| is_sold && prong.square == reply.from)?, next)
    } else {
        let fallen = prongs().filter_map(|prong| Some((prong, line.capture_of(prong.square, forking)?)));
        let spared = || {
            let is_safe_check = forking.check && !forking.is_en_prise() && line.prize != Prize::Mate;
            prongs().find(|prong| is_safe_check && prong.role != Role::King && prong.square != reply.from)
        };
        fallen.min_by_key(|(_, capture)| capture.ply).or_else(|| Some((spared()?, forking)))?
    };
    Some(Tactic::new(Motif::Fork, forking, point, won).and(other_than(won)?))
}

/// The capture of an uncovered target, where further checks come first and leave it no time to run.
fn capture_after_checks<'a>(
    line: &'a Combination,
    stepping: &HalfMove,
    slider: PlacedPiece,
    target: PlacedPiece,
) -> Option<&'a HalfMove> {
    let capture = line.capture_of(target.square, stepping)?;
    let mut before = line.own_moves().filter(|own| (stepping.ply..capture.ply).contains(&own.ply));
    let is_down_the_line = capture.from == slider.square && capture.to == target.square;
    let is_put_off = capture.ply > stepping.ply + 2 && before.all(|own| own.check && own.from != slider.square);
    (is_down_the_line && is_put_off && target.role != Role::Pawn).then_some(capture)
}

/// A piece steps off a line and lets a piece behind it attack. Either that is check, or the piece captures
/// down the line next, or the attacked piece runs and the piece that stepped aside captures instead.
pub(super) fn discovered_attack(line: &Combination, stepping: &HalfMove) -> Option<Tactic> {
    let board = &stepping.after;
    let sliders = bearing_on(board, stepping.from, stepping.side).without(stepping.to) & board.sliders();
    PlacedPiece::all_on(board, sliders).find_map(|slider| {
        let is_uncovered = |enemy: &PlacedPiece| attacks::between(slider.square, enemy.square).contains(stepping.from);
        let enemies = slider.attacks(stepping.side, board.occupied()) & board.by_color(!stepping.side);
        let target = PlacedPiece::all_on(board, enemies).find(is_uncovered)?;
        let tactic =
            |point| Tactic::new(Motif::DiscoveredAttack, stepping, point, target).by(slider).and(stepping.piece());
        let point = if target.role == Role::King {
            let is_double_check = stepping.checkers().more_than_one();
            (!is_double_check).then(|| line.at(stepping.ply + 2).unwrap_or(stepping))?
        } else {
            let (reply, next) = line.sequel(stepping)?;
            if let Some(capture) = capture_after_checks(line, stepping, slider, target) {
                return Some(tactic(capture));
            }
            let victim = next.victim().filter(|victim| !reply.takes(victim.square))?;
            // A recapture that happens to open a line, followed by an even trade down it, is no attack.
            let is_recapture = line.previous(stepping).is_some_and(|previous| previous.takes(stepping.to));
            let is_trade = is_recapture && line.is_taken(next) && victim.worth() == slider.worth();
            let is_down_the_line = next.from == slider.square && is_uncovered(&victim) && !is_trade;
            let has_run = reply.from == target.square && target.worth() > slider.worth();
            (is_down_the_line || (has_run && next.from == stepping.to)).then_some(next)?
        };
        Some(tactic(point))
    })
}

/// Two pieces check at once, so the king must move.
pub(super) fn double_check(line: &Combination, checking: &HalfMove) -> Option<Tactic> {
    if !checking.check || !checking.checkers().more_than_one() {
        return None;
    }
    let uncovered = PlacedPiece::all_on(&checking.after, checking.checkers().without(checking.to)).next();
    let point = line.at(checking.ply + 2).unwrap_or(checking);
    Some(Tactic::new(Motif::DoubleCheck, checking, point, checking.enemy_king()).and(uncovered))
}
