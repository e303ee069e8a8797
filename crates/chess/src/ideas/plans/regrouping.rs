//! Manoeuvres with a purpose: a knight's tour to a better square, a rook lift, and a king's walk to the other wing.

use shakmaty::Role;

use super::{
    course::{Course, bonus},
    play::Manoeuvre,
};
use crate::{
    features::{
        Pawns,
        regions::{FileRange, Wing, ranks, seen_by},
    },
    ideas::{Idea, Motif},
};

fn knight_manoeuvre(course: Course, manoeuvre: &Manoeuvre) -> Option<Idea> {
    let replay = course.replay;
    let &Manoeuvre { side, span, moves, .. } = manoeuvre;
    let start = replay.steps[span.first].from;
    let goal = replay.steps[span.last].to;
    let square = 1u64 << seen_by(side, goal);
    let has_arrived = square & ranks(4, 6) & FileRange::INNER.squares() != 0 && goal != start;
    let stays = replay.span(span.last + 1..span.last + 5).iter().all(|step| step.from != goal && step.to != goal);
    if moves < 3 || !has_arrived || !stays {
        return None;
    }
    let is_secure = square & Pawns::of(replay.board(span.last), side).holes() != 0;
    let first_steps_back = seen_by(side, replay.steps[span.first].to) / 8 < seen_by(side, start) / 8;
    let merit =
        (moves - 3).min(2) + bonus(2, is_secure) + bonus(2, first_steps_back) + bonus(1, square & ranks(5, 6) != 0);
    Some(course.idea(Motif::KnightManoeuvre, side, span, merit).by(goal))
}

/// A rook goes up a file and then along the third or fourth rank, to the wing of the enemy king.
fn rook_lift(course: Course, manoeuvre: &Manoeuvre) -> Option<Idea> {
    let replay = course.replay;
    let &Manoeuvre { side, span, .. } = manoeuvre;
    let rank = |square| seen_by(side, square) / 8 + 1;
    let swing = &replay.steps[span.last];
    let king = replay.king(span.last, !side);
    let is_lift = rank(replay.steps[span.first].from) <= 2
        && (3..=5).contains(&rank(swing.to))
        && swing.from.rank() == swing.to.rank();
    let is_at_king = Wing::of(king) != Wing::Centre
        && Wing::of(swing.to) == Wing::of(king)
        && swing.to.file().distance(king.file()) <= 1;
    if !is_lift || !is_at_king || swing.material.count(side, Role::Queen) == 0 {
        return None;
    }
    let merit = 2 + bonus(2, swing.from.distance(swing.to) >= 2) + bonus(2, swing.material.pieces(side) >= 22);
    Some(course.idea(Motif::RookLift, side, span, merit).by(swing.to).against(king))
}

/// With heavy pieces on the board, the king strolls from one wing to the other behind his own lines.
fn king_walk(course: Course, manoeuvre: &Manoeuvre) -> Option<Idea> {
    let replay = course.replay;
    let &Manoeuvre { side, span, moves, .. } = manoeuvre;
    let start = replay.steps[span.first].from;
    let last = &replay.steps[span.last];
    let is_walk = moves >= 4 && start.file().distance(last.to.file()) >= 4 && seen_by(side, last.to) / 8 < 3;
    let is_middlegame = last.material.count(!side, Role::Queen) > 0 && last.material.pieces(!side) >= 14;
    (is_walk && is_middlegame).then(|| course.idea(Motif::KingWalk, side, span, moves + 1).by(last.to))
}

pub(super) fn find(course: Course, ideas: &mut Vec<Idea>) {
    for manoeuvre in course.play.manoeuvres.iter().filter(|manoeuvre| manoeuvre.span.last <= course.play.decided) {
        ideas.extend(match manoeuvre.role {
            Role::Knight if manoeuvre.moves >= 3 => knight_manoeuvre(course, manoeuvre),
            Role::Rook => rook_lift(course, manoeuvre),
            Role::King => king_walk(course, manoeuvre),
            _ => None,
        });
    }
}
