//! Plans that are carried out with pawns: breaks, minority attacks, majorities and storms.

use shakmaty::{Bitboard, Color, File, Role, Square::*};

use super::{
    course::{Course, bonus},
    play::{Break, StormPush},
    survey::{Survey, SurveyPhase},
    view::{View, count, files_of, when},
};
use crate::{
    features::{
        Pawns, Sacrifice, Stretch, beside, is_middlegame,
        regions::{FileRange, QUEENSIDE_HALF, Wing, file_set, ranks, seen_by, squares},
    },
    ideas::{Idea, Motif},
};

/// Earlier breaks are part of the opening's name.
const FIRST_PLY_OF_A_PLAN: usize = 19;
/// The Sicilian's first move is no storm, wherever White's king goes later.
const FIRST_PLY_OF_A_STORM: usize = 7;
/// A position that is still closed at this ply has waited for its break.
const LATE_PLY: usize = 35;

/// A break that opens lines: against a fixed pawn, in the centre, or in front of the enemy king.
fn pawn_break(course: Course, found: &Break, sacrifices: &[Sacrifice], ideas: &mut Vec<Idea>) {
    let replay = course.replay;
    let &Break { ply, side, square, targets, .. } = found;
    let rank = seen_by(side, square) / 8 + 1;
    let wing = Wing::of(square);
    let material = replay.steps[ply].material;
    let is_at_king = wing == Wing::of(replay.king(ply, !side)) && material.count(side, Role::Queen) > 0 && rank >= 5;
    let has_a_point = found.is_against_fixed_pawn || wing == Wing::Centre || is_at_king;
    if !has_a_point || rank < 4 || ply < course.after_opening(FIRST_PLY_OF_A_PLAN) {
        return;
    }
    let Some(opened) = found.opening(replay) else { return };
    let is_closed = file_set(replay.board(ply).pawns().0) == u8::MAX;
    let is_sacrifice = sacrifices.iter().any(|sacrifice| sacrifice.ply.index() == ply);
    let merit =
        bonus(1, rank >= 5) + bonus(1, is_closed && ply >= course.after_opening(LATE_PLY)) + bonus(3, is_sacrifice);
    let idea = |motif, merit| {
        course.idea(motif, side, Stretch { first: ply, last: opened }, merit).by(square).against(targets)
    };
    ideas.push(idea(Motif::PawnBreak, merit));
    if wing == Wing::Centre && is_middlegame(material) {
        // The classic answer to an attack on the wing.
        let is_stormed = |push: &StormPush| push.ply < ply && push.count >= 2 && replay.steps[push.ply].side != side;
        ideas.push(idea(Motif::CentralBreak, merit + 1 + bonus(2, course.play.storm_pushes.iter().any(is_stormed))));
    }
}

/// Fewer pawns on the queenside, none on the c-file, and an enemy pawn on c6 to aim at.
fn is_minority(pawns: Pawns) -> bool {
    let wing = FileRange::QUEENSIDE.squares();
    let c_file = Bitboard::from_file(File::C).0;
    (count(pawns.ours & wing) < count(pawns.theirs & wing))
        & (pawns.ours & c_file == 0)
        & (pawns.theirs & squares([C6]) != 0)
}

/// The b-pawn goes to b5, so that the exchange there leaves the majority with a weak pawn.
fn minority_attack(course: Course, found: &Break) -> Option<Idea> {
    let replay = course.replay;
    let &Break { ply, side, square, targets, .. } = found;
    let pawns = Pawns::of(replay.board(ply), side);
    if seen_by(side, square) != u8::from(B5) || !is_minority(pawns) || replay.steps[ply].material.pieces(side) < 8 {
        return None;
    }
    let from = replay.steps[ply].from;
    let first = (1..ply).rev().take(30).find(|&earlier| replay.steps[earlier].to == from).unwrap_or(ply);
    let opened = found.opening(replay);
    let leaves_a_weakness = opened.is_some_and(|opened| {
        let after = Pawns::of(replay.board(replay.settled(opened + 2)), side);
        after.theirs & after.holes() & squares([B7, C6, D5]) != 0
    });
    let is_carlsbad = pawns.rams() & squares([D4]) != 0;
    let merit = 1 + bonus(1, opened.is_some()) + bonus(2, leaves_a_weakness) + bonus(3, is_carlsbad);
    // The weak pawn takes long to fall.
    let last = (opened.unwrap_or(ply) + bonus(12, leaves_a_weakness)).min(replay.plies());
    Some(course.idea(Motif::MinorityAttack, side, Stretch { first, last }, merit).by(square).against(targets))
}

/// The same plan where it got no further than b4.
fn minority_advance(survey: &Survey) -> Option<Idea> {
    let spell = survey.steady_spell(SurveyPhase::Middlegame, 3, |view| {
        let is_carlsbad = view.pawns().rams() & squares([D4]) != 0;
        when(is_carlsbad & is_minority(view.pawns()), view.us.pawns & squares([B4]))
    })?;
    Some(survey.idea(Motif::MinorityAttack, &spell, 0).against(survey.on_the_board(squares([C6]))))
}

/// More pawns on one half of the board and fewer on the other, with the majority on the march.
fn majority(survey: &Survey, motif: Motif, half: u64) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Any, 2, |view| {
        let surplus = |half: u64| count(view.us.pawns & half) as i32 - count(view.them.pawns & half) as i32;
        let marching = view.us.pawns & half & ranks(4, 7);
        let is_majority = (surplus(half) > 0) & (surplus(!half) < 0) & (view.them.pawns & half != 0);
        // A pawn that only holds the centre is not marching.
        let is_mobile = (marching & !view.pawns().rams() & ranks(5, 7) != 0) & (count(marching) >= 2);
        when(is_majority & is_mobile & (view.us.passed & half == 0), marching)
    })?;
    let makes_a_passed_pawn =
        survey.following(&spell, 2).iter().any(|view: &View| view.us.passed & half & ranks(5, 7) != 0);
    let is_a_roller = spell.any(|view| count(view.us.pawns & half & ranks(4, 7)) >= 3);
    Some(survey.idea(motif, &spell, spell.length_merit(3, 2) + bonus(4, makes_a_passed_pawn) + bonus(1, is_a_roller)))
}

/// Central pawns stand abreast in their half, with no pawn in their way.
fn roller(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Middlegame, 1, |view| {
        let mobile = view.us.pawns & !view.pawns().rams() & FileRange::WIDE_CENTRE.squares() & ranks(5, 7);
        mobile & beside(mobile)
    })?;
    let reaches_the_sixth = survey.following(&spell, 2).iter().any(|view| {
        let files = files_of(spell.squares);
        view.us.pawns & files & ranks(6, 7) != 0
    });
    let is_central = spell.squares & !FileRange::CENTRE.squares() == 0;
    let merit = spell.length_merit(1, 3) + bonus(2, reaches_the_sixth) + bonus(2, is_central);
    (merit >= 3).then(|| survey.idea(Motif::PawnRoller, &spell, merit - 1))
}

fn storm(course: Course, side: Color) -> Option<Idea> {
    let replay = course.replay;
    let own = course.play.storm_pushes.iter().filter(|push| replay.steps[push.ply].side == side);
    let last = own.clone().rfind(|push| push.is_storm)?;
    let storming = Stretch { first: course.after_opening(FIRST_PLY_OF_A_STORM), last: last.ply };
    let pushes = own.filter(|push| push.enemy_king == last.enemy_king && storming.contains(push.ply));
    let span = Stretch { first: pushes.clone().next()?.ply, last: last.ply };
    let motif = match last.enemy_king {
        _ if last.kings_are_apart() => Motif::PawnStorm,
        Wing::Kingside => Motif::KingsideStorm,
        _ => return None,
    };
    let is_in_the_storm =
        |found: &&Break| found.side == side && Wing::of(found.square) == last.enemy_king && span.contains(found.ply);
    let opens_lines = course.play.breaks.iter().filter(is_in_the_storm).any(|found| found.opening(replay).is_some());
    let merit = (last.count - 2).min(4) + bonus(2, opens_lines) + bonus(1, last.kings_are_apart());
    // Each pawn is named by the furthest square that it reached.
    let reached = pushes
        .map(|push| &replay.steps[push.ply])
        .filter(|step| step.capture.is_none())
        .fold(Bitboard::EMPTY, |all, step| all.without(step.from).with(step.to));
    reached
        .more_than_one()
        .then(|| course.idea(motif, side, span, merit).by(reached).against(replay.king(last.ply, !side)))
}

/// The rook's pawn runs at the castled king, to open its file or to wedge itself on the sixth rank.
fn rook_pawn_march(course: Course, side: Color) -> Option<Idea> {
    let replay = course.replay;
    let is_march = |push: &&StormPush| {
        let step = &replay.steps[push.ply];
        (step.side == side) & matches!(step.to.file(), File::A | File::H) & step.capture.is_none()
    };
    let mut pushes = course.play.storm_pushes.iter().filter(is_march).map(|push| push.ply);
    let first = pushes.next()?;
    let last = pushes.next_back()?;
    let square = replay.steps[last].to;
    let is_wedge = seen_by(side, square) / 8 + 1 >= 6;
    let opened = course.play.breaks.iter().find(|found| found.ply == last).and_then(|found| found.opening(replay));
    let has_rook_behind = (replay.board(last).by_piece(Role::Rook.of(side)) & Bitboard::from(square.file())).any();
    let merit = 1 + bonus(2, last - first <= 6) + bonus(2, is_wedge) + bonus(3, has_rook_behind);
    let idea = course.idea(Motif::RookPawnMarch, side, Stretch { first, last: opened.unwrap_or(last) }, merit);
    (is_wedge || opened.is_some()).then(|| idea.by(square).against(replay.king(last, !side)))
}

pub(super) fn find_moves(course: Course, sacrifices: &[Sacrifice], ideas: &mut Vec<Idea>) {
    for found in &course.play.breaks {
        pawn_break(course, found, sacrifices, ideas);
        ideas.extend(minority_attack(course, found));
    }
    for side in Color::ALL {
        ideas.extend(storm(course, side));
        ideas.extend(rook_pawn_march(course, side));
    }
}

pub(super) fn find(survey: &Survey, ideas: &mut Vec<Idea>) {
    if let Some(advance) = minority_advance(survey)
        && !ideas.iter().any(|idea| idea.motif == Motif::MinorityAttack && idea.side == survey.side)
    {
        ideas.push(advance);
    }
    ideas.extend(majority(survey, Motif::QueensideMajority, QUEENSIDE_HALF));
    ideas.extend(majority(survey, Motif::KingsideMajority, !QUEENSIDE_HALF));
    ideas.extend(roller(survey));
}
