//! Material that is given for a lasting gain of another kind.

use shakmaty::{Bitboard, Role};

use super::{
    course::{Course, bonus},
    view::View,
};
use crate::{
    features::{
        Sacrifice, is_middlegame,
        regions::{FileRange, ranks},
        sacrifice::{Kind, SacrificeOutcome},
    },
    ideas::{Idea, Motif},
};

/// A side that has its material back sooner, or has won by then, has played a combination.
const FEWEST_PLIES_BEHIND: usize = 12;
/// A pawn is often lost and won back in the ordinary course of play.
const FEWEST_PLIES_A_PAWN_BEHIND: usize = 16;
/// With more checks in that time, it is an attack on the king.
const MOST_CHECKS: usize = 1;

/// A central square that a minor piece takes up soon after the capture, and from which no pawn can drive it.
fn square_gained(course: Course, sacrifice: &Sacrifice, taken: usize) -> Bitboard {
    let view = |ply: usize| View::of(course.replay, ply.min(course.replay.plies()), sacrifice.side);
    let held = |ply: usize| view(ply).us.minors() & view(ply).holes & view(ply + 4).us.minors();
    let posts = (held(taken + 4) | held(taken + 8)) & FileRange::WIDE_CENTRE.squares() & ranks(4, 6);
    let gained = Bitboard(posts & !view(sacrifice.ply.index() - 1).us.minors()).isolate_first();
    sacrifice.side.fold_wb(gained, gained.flip_vertical())
}

/// How long the side stays short of the material that it had before.
fn plies_behind(course: Course, sacrifice: &Sacrifice, taken: usize) -> usize {
    let is_behind = |&ply: &usize| course.lead(ply, sacrifice.side) < sacrifice.lead_before;
    // A capture that is answered a move later has not won anything back.
    (taken..course.replay.plies()).take_while(|&ply| is_behind(&ply) || is_behind(&(ply + 2))).count()
}

/// A sacrifice is judged by how purely positional it is, more than by the result: many are made to hold a draw.
fn positional(course: Course, sacrifice: &Sacrifice) -> Option<Idea> {
    let replay = course.replay;
    let side = sacrifice.side;
    let ply = sacrifice.ply.index();
    let taken = sacrifice.taken?.index();
    let offer = &replay.steps[ply];
    let (motif, fewest_plies) = match sacrifice.kind {
        Kind::Exchange => (Motif::PositionalExchangeSacrifice, FEWEST_PLIES_BEHIND),
        Kind::Pawn if is_middlegame(offer.material) => (Motif::PositionalPawnSacrifice, FEWEST_PLIES_A_PAWN_BEHIND),
        Kind::Pawn => return None,
        Kind::Queen | Kind::Rook | Kind::Piece => (Motif::PositionalSacrifice, FEWEST_PLIES_BEHIND),
    };
    let plies = plies_behind(course, sacrifice, taken);
    let sequel = replay.span(ply..taken + FEWEST_PLIES_BEHIND);
    let checks = sequel.iter().filter(|step| step.side == side && step.check).count();
    let is_at_the_king = offer.capture.is_some()
        && replay.steps[taken].material.count(side, Role::Queen) > 0
        && sacrifice.square.distance(replay.king(ply, !side)) <= 3;
    // A side that gives a rook or its queen, and loses, has more likely been forced to.
    let is_forced = matches!(sacrifice.kind, Kind::Queen | Kind::Rook) && sacrifice.outcome == SacrificeOutcome::Failed;
    if is_forced
        || sacrifice.stops_a_pawn(replay)
        || plies < fewest_plies
        || checks > MOST_CHECKS
        || is_at_the_king
        || sacrifice.outcome == SacrificeOutcome::Mate
    {
        return None;
    }
    // The purest kind is a piece put where it can be taken, and for nothing, with the board still full.
    let is_quiet = offer.capture.is_none() && checks == 0;
    let is_put_there = is_quiet && offer.to == sacrifice.square;
    let is_free_choice = sacrifice.lead_before.abs() <= 1 && is_middlegame(offer.material);
    let is_closed = replay.board(taken).by_role(Role::Pawn).count() >= 12;
    let gained = square_gained(course, sacrifice, taken);
    let clarity = bonus(1, is_quiet)
        + bonus(2, is_put_there)
        + bonus(1, is_put_there && taken > ply + 1)
        + bonus(2, gained.any())
        + bonus(2, is_free_choice)
        + bonus(1, is_closed)
        + bonus(1, course.lead(taken, side) <= sacrifice.lead_before - 2)
        + bonus(1, plies >= 2 * FEWEST_PLIES_BEHIND)
        + bonus(4, !course.has_won(!side));
    Some(Idea::new(motif, side, ply).until(taken + plies).by(sacrifice.square).against(gained).clear(clarity))
}

pub(super) fn find(course: Course, sacrifices: &[Sacrifice], ideas: &mut Vec<Idea>) {
    ideas.extend(sacrifices.iter().filter_map(|sacrifice| positional(course, sacrifice)));
}
