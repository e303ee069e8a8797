//! Clues of what befell the kings: hunts and perpetual checks.

use shakmaty::{Color, Square};

use crate::{
    features::{Features, Replay, regions::Wing},
    ideas::{
        Idea, Ideas, Motif,
        tactics::{WINNING_LEAD, king::checks_of},
    },
    likeness::{
        family::Family,
        tally::{Occurrence, Tally, pack},
    },
};

/// Where a square lies from a king: files towards the king's own edge, and ranks in front of it.
pub fn from_king(king: Square, square: Square, attacker: Color) -> [i32; 2] {
    let outward = (square.file() - king.file()) * if Wing::of(king) == Wing::Queenside { -1 } else { 1 };
    [outward, (king.rank() - square.rank()) * attacker.fold_wb(1, -1)]
}

/// Strings of checks, and the king that they drive up the board.
fn checks(replay: &Replay, side: Color, tally: &mut Tally) {
    for check in checks_of(replay, side).filter(|check| check.has_force(replay)) {
        let role = replay.steps[check.ply].role;
        // Checks that lead nowhere, or that come when the game is won already, say little.
        let decides = replay.winner() == Some(side) && replay.lead(check.ply - 1, side) < WINNING_LEAD;
        let at = |level: usize| Occurrence::event(check.ply, side, if decides { level } else { level / 2 });
        if check.in_a_row >= 3 {
            tally.note(at((check.in_a_row - 2).min(5)), Family::Checks, role as u64);
        }
        if check.in_hunt >= 2 {
            for reached in 2..=check.flight_rank(replay).min(5) {
                tally.note(at(check.fury(replay)), Family::KingDriven, reached.into());
            }
        }
    }
}

fn perpetual(replay: &Replay, idea: &Idea, tally: &mut Tally) {
    let end = replay.plies();
    let first = idea.ply.index();
    let occurrence = Occurrence::event(first, idea.side, 6);
    let checks = (end - first) / 2 + 1;
    let is_behind = replay.lead(end, idea.side) <= -2;
    for least in (3..=5).filter(|&least| checks >= least) {
        tally.note(occurrence, Family::Perpetual, pack([least as u8, is_behind.into()]));
    }
    if replay.ends_in_repetition() {
        let checker = replay.steps[first + 2 * (checks - 1)].role;
        tally.note(occurrence, Family::Perpetual, checker as u64);
    }
}

pub(super) fn gather(features: &Features, ideas: &Ideas, tally: &mut Tally) {
    let replay = &features.replay;
    for side in Color::ALL {
        checks(replay, side, tally);
    }
    for idea in ideas.list.iter().filter(|idea| idea.motif == Motif::PerpetualCheck) {
        perpetual(replay, idea, tally);
    }
}
