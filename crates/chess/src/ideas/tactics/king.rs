//! What befell the kings: how the game ended, checks, hunts, and walks of their own free will.

use shakmaty::{Bitboard, Color, Role};

use crate::{
    features::{Replay, regions::seen_by, sacrifice::perpetual_check},
    ideas::{Idea, Motif},
};

/// A hunt, a march or a windmill that starts again within this many plies is still the same one.
const LONGEST_PAUSE: usize = 14;
/// Checks that are at most this many plies apart belong to one hunt, so two quiet moves may come between.
const HUNT_GAP: usize = 6;
const WINDMILL_CHECKS: usize = 4;
/// Pieces, in pawns, that make a king's life dangerous: a queen and a rook.
const DANGEROUS_FORCE: i32 = 14;
/// With fewer pieces of his own than this, a king is chased as in any won ending.
const LEAST_DEFENCE: i32 = 6;
/// A marching king leaves at least this much behind him to hold the position.
const LEAST_ESCORT: i32 = 11;
/// Counted from 0 for a king's own back rank.
const FOURTH_RANK: u8 = 3;
const FIFTH_RANK: u8 = 4;

/// How the game ended: in mate, stalemate or perpetual check.
pub(super) fn finish(replay: &Replay, ideas: &mut Vec<Idea>) {
    let end = replay.plies();
    if end == 0 {
        return;
    }
    if let Some(side) = replay.mate {
        let king = replay.king(end, !side);
        ideas.push(Idea::new(Motif::Checkmate, side, end).by(replay.checkers(end)).against(king).clear(12));
    } else if replay.winner().is_none() && replay.ends_in_stalemate() {
        ideas.push(Idea::new(Motif::Stalemate, replay.turn(end), end).clear(14));
    } else if let Some((side, first)) = perpetual_check(replay) {
        ideas.push(Idea::new(Motif::PerpetualCheck, side, first).until(end).clear(12));
    }
}

/// One check of a side.
pub struct Check {
    pub ply: usize,
    /// How many checks it has given on successive moves, with this one.
    pub in_a_row: usize,
    /// The same, where two quiet moves may come between.
    pub in_hunt: usize,
}

impl Check {
    /// Whether both sides have the pieces that make checks an attack.
    pub fn has_force(&self, replay: &Replay) -> bool {
        let step = &replay.steps[self.ply];
        step.material.pieces(step.side) >= DANGEROUS_FORCE && step.material.pieces(!step.side) >= LEAST_DEFENCE
    }

    /// The rank that the king flees to, from 0 for its own back rank.
    pub fn flight_rank(&self, replay: &Replay) -> u8 {
        let hunted = replay.turn(self.ply);
        seen_by(hunted, replay.king((self.ply + 1).min(replay.plies()), hunted)) / 8
    }

    /// How fierce the hunt is so far, from 0 to 7.
    pub fn fury(&self, replay: &Replay) -> usize {
        let wins = replay.winner() == Some(replay.steps[self.ply].side);
        (usize::from(self.flight_rank(replay)) + self.in_hunt.min(5) + usize::from(wins)).saturating_sub(4).min(7)
    }
}

pub fn checks_of(replay: &Replay, side: Color) -> impl Iterator<Item = Check> {
    let own_plies = (1 + usize::from(replay.steps[0].side == side)..=replay.plies()).step_by(2);
    own_plies.filter(|&ply| replay.steps[ply].check).scan(Check { ply: 0, in_a_row: 0, in_hunt: 0 }, |last, ply| {
        let in_a_row = if ply == last.ply + 2 { last.in_a_row + 1 } else { 1 };
        let in_hunt = if ply <= last.ply + HUNT_GAP { last.in_hunt + 1 } else { 1 };
        *last = Check { ply, in_a_row, in_hunt };
        Some(Check { ply, in_a_row, in_hunt })
    })
}

/// Adds an idea, or lengthens the one of the same motif that it continues.
fn continued(ideas: &mut Vec<Idea>, idea: Idea) {
    let goes_on = |earlier: &&mut Idea| {
        earlier.motif == idea.motif
            && earlier.side == idea.side
            && idea.ply.index() <= earlier.last_ply.index() + LONGEST_PAUSE
    };
    match ideas.iter_mut().rfind(goes_on) {
        Some(earlier) => {
            *earlier = Idea { last_ply: idea.last_ply, clarity: earlier.clarity.max(idea.clarity), ..*earlier }
        }
        None => ideas.push(idea),
    }
}

pub(super) fn checks(replay: &Replay, side: Color, ideas: &mut Vec<Idea>) {
    let mut uncovered = Bitboard::EMPTY;
    for check in checks_of(replay, side) {
        let step = &replay.steps[check.ply];
        let idea = |motif| Idea::new(motif, side, check.ply);
        if check.in_a_row == 1 {
            uncovered = Bitboard::EMPTY;
        }
        let checkers = replay.checkers(check.ply);
        // The piece that steps aside must have come back with check, and must live to do so again.
        let keeps_turning = || {
            let is_taken = replay.steps.get(check.ply + 1).is_some_and(|reply| reply.to == step.to);
            replay.steps[check.ply - 2].to == step.from && !is_taken
        };
        if uncovered.intersects(checkers.without(step.to)) && check.in_a_row >= WINDMILL_CHECKS && keeps_turning() {
            // A windmill is there to grind: the more it has taken, the better the example.
            let ground = replay.lead(check.ply, side) - replay.lead(check.ply + 1 - 2 * check.in_a_row, side);
            let clarity = 8 + ground.clamp(0, 7) as usize;
            continued(ideas, idea(Motif::Windmill).by(checkers.with(step.to)).clear(clarity));
        }
        uncovered |= checkers.without(step.to);
        let rank = check.flight_rank(replay);
        let is_driven_across = rank >= FIFTH_RANK && check.in_hunt >= 3;
        let is_hunted_down = rank >= FOURTH_RANK && check.in_hunt >= 4 && replay.winner() == Some(side);
        if (is_driven_across || is_hunted_down) && check.has_force(replay) {
            continued(ideas, idea(Motif::KingHunt).clear(2 * check.fury(replay).max(4)));
        }
    }
}

/// A king that walks up the board unchecked, with pieces of its own left, against a queen and a rook or as much.
pub(super) fn march(replay: &Replay, ideas: &mut Vec<Idea>) {
    let is_walk = |ply: usize| replay.steps[ply].role == Role::King && !replay.steps[ply - 1].check;
    for (ply, step) in replay.steps.iter().enumerate().skip(2) {
        let side = step.side;
        let rank = seen_by(side, step.to) / 8;
        let is_forward = (step.role == Role::King) & (rank >= FIFTH_RANK) & (rank > seen_by(side, step.from) / 8);
        if !(is_forward && (step.material.count(!side, Role::Queen) > 0)) {
            continue;
        }
        let walked = (1..=ply).rev().step_by(2).take(6).filter(|&ply| is_walk(ply)).count();
        let is_crowded = step.material.pieces(!side) >= DANGEROUS_FORCE && step.material.pieces(side) >= LEAST_ESCORT;
        if is_walk(ply) && walked >= 3 && is_crowded {
            let clarity = match replay.winner() == Some(side) {
                true if replay.plies() <= ply + 6 => 15,
                true => 12,
                false => 8,
            };
            continued(ideas, Idea::new(Motif::KingMarch, side, ply).by(step.to).clear(clarity));
        }
    }
}
