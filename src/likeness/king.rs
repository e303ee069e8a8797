//! Clues of what befell the kings: mates, checks, hunts, and walks of their own free will.

use shakmaty::{Bitboard, Color, Rank, Role, Square, attacks};

use super::{
    Family, Motif,
    clue::{Moment, Tally, pack, seen_by},
    structure::wing,
};
use crate::features::{Replay, Step, role_code, sacrifice::perpetual_check};

/// Where a square lies from a king: files towards the king's own edge, and ranks in front of it.
pub(super) fn from_king(king: Square, square: Square, attacker: Color) -> [u8; 2] {
    let outward = (square.file() - king.file()) * if wing(king) == 0 { -1 } else { 1 };
    [outward as u8, ((king.rank() - square.rank()) * attacker.fold_wb(1, -1)) as u8]
}

pub(super) fn mate(replay: &Replay, side: Color, tally: &mut Tally) {
    let end = replay.plies();
    let (board, king, moment) = (replay.board(end), replay.king(end, !side), Moment::event(end, side, 6));
    let Some((checker, role)) =
        replay.checkers(end).into_iter().find_map(|square| Some((square, board.role_at(square)?)))
    else {
        return;
    };
    let around = attacks::king_attacks(king);
    let flights = around & !board.by_color(!side);
    let guards = flights
        .into_iter()
        .fold(Bitboard::EMPTY, |guards, flight| guards | board.attacks_to(flight, side, board.occupied()));
    let helpers =
        guards.without(checker).into_iter().fold(0, |roles, square| roles | 1 << role_code(board.role_at(square)));
    let [file, rank] = from_king(king, checker, side).map(|offset| (offset as i8).clamp(-2, 2) as u8);
    tally.note_motif(moment, Motif::Checkmate);
    tally.note(moment, Family::MateBy, role as u64, role as u16);
    tally.note(moment, Family::Mate, pack([role as u8, helpers]), u16::from(helpers) << 3 | role as u16);
    tally.note(moment, Family::MatePicture, pack([role as u8, seen_by(side, king), file, rank]), role as u16);
    let is_on_back_rank = side.relative_rank(king.rank()) == Rank::Eighth && checker.rank() == king.rank();
    if role == Role::Knight && flights.is_empty() {
        tally.note_motif(moment, Motif::SmotheredMate);
    } else if is_on_back_rank
        && (flights & !Bitboard::from(king.rank())).count() <= usize::from(around.count() > 3)
        && checker.distance(king) > 1
        || is_on_back_rank && (flights & !Bitboard::from(king.rank())).is_empty()
    {
        tally.note_motif(moment, Motif::BackRankMate);
    }
}

/// Strings of checks, and the king that they drive up the board.
#[inline(always)]
pub(super) fn checks(replay: &Replay, side: Color, tally: &mut Tally) {
    let (mut run, mut uncovered, mut hunted, mut last_check) = (0, Bitboard::EMPTY, 0, 0);
    for ply in (1 + usize::from(replay.steps[0].side == side)..=replay.plies())
        .step_by(2)
        .filter(|&ply| replay.steps[ply].check)
    {
        let step = &replay.steps[ply];
        (run, uncovered) = if ply == last_check + 2 { (run + 1, uncovered) } else { (1, Bitboard::EMPTY) };
        hunted = if ply <= last_check + 6 { hunted + 1 } else { 1 };
        last_check = ply;
        let checkers = replay.checkers(ply);
        let is_uncovered_again = uncovered.intersects(checkers.without(step.to));
        uncovered |= checkers.without(step.to);
        let at = |level| Moment::event(ply, side, level);
        if checkers.more_than_one() {
            tally.note_motif(at(3), Motif::DoubleCheck);
        }
        if is_uncovered_again && run >= 4 {
            tally.note_motif(at(7), Motif::Windmill);
        }
        let wins_by_fork = |next: &Step| next.from == step.to && next.captured() >= 5;
        if step.role == Role::Knight && replay.steps.get(ply + 2).is_some_and(wins_by_fork) {
            tally.note_motif(at(3), Motif::KnightFork);
        }
        let force = step.material.pieces(side);
        if force < 14 || step.material.pieces(!side) < 6 {
            continue;
        }
        if run >= 3 {
            tally.note(at((run - 2).min(5)), Family::Checks, step.role as u64, step.role as u16);
        }
        let fled = replay.king((ply + 1).min(replay.plies()), !side);
        let rank = seen_by(!side, fled) / 8;
        if hunted >= 2 && rank >= 2 {
            let level = (usize::from(rank) + hunted.min(5) + usize::from(replay.winner() == Some(side)))
                .saturating_sub(4)
                .min(7);
            for reached in 2..=rank.min(5) {
                tally.note(at(level), Family::KingDriven, reached.into(), u8::from(fled).into());
            }
            if rank >= 4 && hunted >= 3 || rank >= 3 && hunted >= 4 && replay.winner() == Some(side) {
                tally.note_motif(at(level.max(4)), Motif::KingHunt);
            }
        }
    }
}

/// A king that walks up the board unchecked, with pieces of its own left, against a queen and a rook or as much.
#[inline(always)]
pub(super) fn march(replay: &Replay, tally: &mut Tally) {
    let is_walk = |ply: usize| replay.steps[ply].role == Role::King && !replay.steps[ply - 1].check;
    for (ply, step) in replay.steps.iter().enumerate().skip(2) {
        let (side, rank) = (step.side, seen_by(step.side, step.to) / 8);
        let is_forward = (step.role == Role::King) & (rank >= 4) & (rank > seen_by(side, step.from) / 8);
        if !std::hint::black_box(is_forward & (step.material.count(!side, Role::Queen) > 0)) {
            continue;
        }
        let walked = (1..=ply).rev().step_by(2).take(6).filter(|&ply| is_walk(ply)).count();
        if is_walk(ply) && walked >= 3 && step.material.pieces(!side) >= 14 && step.material.pieces(side) >= 11 {
            let level = if replay.winner() == Some(side) { 7 } else { 4 };
            tally.note_motif(Moment::event(ply, side, level), Motif::KingMarch);
            tally.note(Moment::event(ply, side, level), Family::KingWalk, u64::from(level == 7), 0);
        }
    }
}

pub(super) fn perpetual(replay: &Replay, tally: &mut Tally) {
    let Some((side, first)) = perpetual_check(replay) else { return };
    let (end, moment) = (replay.plies(), Moment::event(first, side, 6));
    tally.note_motif(moment, Motif::PerpetualCheck);
    let (checks, role) = ((end - first) / 2 + 1, replay.steps[first + (end - first) / 2 * 2].role);
    let is_behind = replay.lead(end, side) <= -2;
    for least in (3..=5).filter(|&least| checks >= least) {
        tally.note(moment, Family::Perpetual, pack([least as u8, is_behind.into()]), is_behind.into());
    }
    if replay.ends_in_repetition() {
        tally.note(moment, Family::Perpetual, role as u64, 0);
    }
}
