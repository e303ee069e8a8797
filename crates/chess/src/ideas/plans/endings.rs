//! The technique of endings: the king, the rook's place, and the ways of winning and holding.

use shakmaty::{Bitboard, Color, File, Role, Square};

use super::{
    course::{Course, bonus},
    play::Break,
    survey::{Survey, SurveyPhase},
    view::{View, colours_of, count, files_of, when},
};
use crate::{
    features::{
        Ending, EndingKind, Pawns, Stretch, below, beside,
        regions::{FileRange, ranks},
    },
    game::GameResult,
    ideas::{Idea, Motif},
};

/// The rank of one piece, counted from 0.
fn rank_of(piece: u64) -> u32 {
    piece.trailing_zeros() / 8
}

fn is_rook_ending(view: &View) -> bool {
    (view.us.pieces() == view.us.rooks)
        & (view.them.pieces() == view.them.rooks)
        & (count(view.us.rooks) == 1)
        & (count(view.them.rooks) == 1)
}

/// Our king crosses the middle of the board while theirs stays at home.
fn active_king(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Ending, 3, |view| {
        let is_further_on = rank_of(view.us.king) + rank_of(view.them.king) >= 9;
        let has_prey = (count(view.them.pawns) >= 2) & (view.them.queens == 0);
        when(is_further_on & has_prey, view.us.king & (ranks(5, 8) | ranks(4, 4) & FileRange::WIDE_CENTRE.squares()))
    })?;
    let furthest = spell.views.iter().map(|view| view.us.king).max_by_key(|&king| rank_of(king))?;
    let merit = spell.length_merit(3, 2)
        + 2 * (rank_of(furthest) as usize).saturating_sub(4).min(2)
        + bonus(2, count(spell.first().them.pawns) >= 4);
    (rank_of(furthest) >= 4)
        .then(|| survey.idea(Motif::ActiveKing, &spell, merit).against(survey.on_the_board(furthest)))
}

/// Tarrasch's rule: the rook belongs behind a passed pawn, its own or the opponent's.
fn rook_behind_passed_pawn(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Ending, 3, |view| {
        let rooks = view.us.rooks;
        let ours = view.us.passed & ranks(4, 7) & below(rooks.swap_bytes()).swap_bytes();
        let theirs = view.them.passed & ranks(2, 5) & below(rooks);
        when(is_rook_ending(view), ours | theirs)
    })?;
    let is_own = spell.squares & spell.first().us.passed != 0;
    Some(survey.idea(Motif::RookBehindPassedPawn, &spell, spell.length_merit(2, 4) + bonus(2, is_own)))
}

/// Our rook holds a file between their king and our passed pawn.
fn king_cut_off(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Ending, 3, |view| {
        let [rook, king, pawn] =
            [view.us.rooks, view.them.king, view.us.passed].map(|piece| piece.trailing_zeros() % 8);
        let is_between = (king < rook) & (rook < pawn) | (pawn < rook) & (rook < king);
        let is_simple =
            is_rook_ending(view) & (count(view.us.passed) == 1) & (count(view.us.pawns | view.them.pawns) <= 3);
        when(is_simple & is_between, view.us.rooks | view.them.king)
    })?;
    Some(survey.idea(Motif::KingCutOff, &spell, 1 + spell.length_merit(1, 6)))
}

/// Rook and pawn against rook, with our king on the queening square of a pawn on the seventh.
fn lucena(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Ending, 1, |view| {
        let pawn = view.us.pawns & ranks(7, 7) & FileRange::INNER.squares();
        let is_bare = is_rook_ending(view) & (count(view.us.pawns | view.them.pawns) == 1);
        when(is_bare & (pawn << 8 == view.us.king), pawn)
    })?;
    let builds_a_bridge = survey.following(&spell, 2).iter().any(|view| view.us.rooks & ranks(4, 5) != 0);
    Some(survey.idea(Motif::LucenaPosition, &spell, 4 + bonus(3, builds_a_bridge)))
}

/// Rook against rook and pawn, with our king in the pawn's way and our rook on the third rank to keep their king out.
fn philidor(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Ending, 1, |view| {
        let pawn = view.them.pawns & ranks(4, 5);
        let is_bare = is_rook_ending(view) & (count(view.us.pawns | view.them.pawns) == 1);
        let is_in_the_way = view.us.king & ranks(1, 2) & files_of(pawn | beside(pawn)) != 0;
        when(
            is_bare & is_in_the_way & (view.them.king & ranks(4, 5) != 0) & (view.us.rooks & ranks(3, 3) != 0),
            view.us.rooks | pawn,
        )
    })?;
    let idea = survey.idea(Motif::PhilidorPosition, &spell, 0);
    // The draw is all that it aims at.
    Some(idea.clear(10 + 2 * spell.length_merit(1, 3) - 1))
}

/// The winner of a pawn ending steps up to face the other king, which must give way.
fn opposition(course: Course, ending: &Ending) -> Option<Idea> {
    let replay = course.replay;
    let side = replay.winner()?;
    let takes_it = |&ply: &usize| {
        let step = &replay.steps[ply];
        let king = replay.king(ply, !side);
        let faces = step.to.distance(king) == 2 && (step.to.file() == king.file() || step.to.rank() == king.rank());
        step.side == side && step.role == Role::King && step.capture.is_none() && faces
    };
    let mut plies = (ending.span.first + 1..=ending.span.last.min(course.play.decided)).filter(takes_it);
    let first = plies.next()?;
    let span = Stretch { first, last: plies.clone().next_back().unwrap_or(first) };
    let idea = course.idea(Motif::Opposition, side, span, 2 + 2 * plies.count());
    Some(idea.by(replay.steps[first].to).against(replay.king(first, !side)))
}

/// A pawn is thrown in so that another gets through.
fn breakthrough(course: Course, found: &Break) -> Option<Idea> {
    let replay = course.replay;
    let &Break { ply, side, square, targets, .. } = found;
    if !course.has_won(side) || replay.steps[ply].material.pieces(!side) > 5 {
        return None;
    }
    let runners = |ply: usize| Pawns::of(replay.board(ply), side).passed() & ranks(5, 7);
    let is_through = |&later: &usize| runners(later) != 0 && course.lead(later, side) < replay.lead(ply, side);
    let last = (ply + 1..=(ply + 6).min(replay.plies())).find(is_through).filter(|_| runners(ply) == 0)?;
    let merit = 4 + bonus(3, replay.steps[ply].material.pieces(!side) == 0);
    Some(course.idea(Motif::PawnBreakthrough, side, Stretch { first: ply, last }, merit).by(square).against(targets))
}

/// The game is drawn although one side is well ahead, because for many moves it could find no way in.
fn fortress(course: Course, ending: &Ending) -> Option<Idea> {
    const FEWEST_PLIES: usize = 20;
    let replay = course.replay;
    let span = replay
        .pawn_stretches
        .iter()
        .filter_map(|stretch| stretch.overlap(ending.span))
        .max_by_key(|span| span.plies())?;
    let side = Color::from_white(replay.lead(span.last, Color::White) < 0);
    let deficit = -replay.lead(span.last, side);
    let material = replay.steps[span.last].material;
    let checks = replay.span(span.first..span.last + 1).iter().filter(|step| step.side == side && step.check).count();
    let is_passive = 4 * checks < span.plies() / 2 && material.count(side, Role::Queen) == 0;
    let has_pawns = replay.board(span.last).pawns().more_than_one();
    let clarity = 6 + (span.plies() / 12).min(5) + (deficit as usize).min(4);
    let idea = Idea::new(Motif::Fortress, side, course.own_move(side, span.first)).until(span.last).clear(clarity);
    (span.plies() >= FEWEST_PLIES && deficit >= 2 && is_passive && has_pawns)
        .then(|| idea.by(replay.king(span.last, side)))
}

/// The game is drawn because a bishop does not command the corner of its rook's pawn.
fn wrong_bishop(course: Course, ending: &Ending, side: Color) -> Option<Idea> {
    let replay = course.replay;
    let view = View::of(replay, ending.span.last, side);
    let corner = [Square::A1, Square::H1]
        .into_iter()
        .find(|corner| files_of(view.them.pawns) == Bitboard::from(corner.file()).0)?;
    let is_wrong = view.them.pieces() == view.them.bishops
        && colours_of(view.them.bishops) == !colours_of(Bitboard::from(corner).0);
    let near = if corner.file() == File::A { FileRange::QUEENSIDE } else { FileRange::KINGSIDE };
    let holds = view.us.pieces() == 0 && view.us.king & near.squares() & ranks(1, 3) != 0;
    let idea = Idea::new(Motif::WrongBishop, side, course.own_move(side, ending.span.first)).until(ending.span.last);
    (is_wrong && holds).then(|| idea.clear(14).against(replay.pawns(ending.span.last, !side)))
}

pub(super) fn find_moves(course: Course, endings: &[Ending], ideas: &mut Vec<Idea>) {
    let Some(last) = endings.last() else { return };
    if course.replay.finish.earned() == GameResult::Draw {
        ideas.extend(endings.iter().rev().take(2).find_map(|ending| fortress(course, ending)));
        ideas.extend(Color::ALL.into_iter().find_map(|side| wrong_bishop(course, last, side)));
        return;
    }
    ideas.extend(
        endings.iter().filter(|ending| ending.kind == EndingKind::Pawn).find_map(|ending| opposition(course, ending)),
    );
    ideas.extend(course.play.breaks.iter().find_map(|found| breakthrough(course, found)));
}

pub(super) fn find(survey: &Survey, ideas: &mut Vec<Idea>) {
    if survey.views(SurveyPhase::Ending).is_empty() || survey.has_lost() {
        return;
    }
    ideas.extend(active_king(survey));
    if survey.views(SurveyPhase::Ending).iter().any(is_rook_ending) {
        ideas.extend(rook_behind_passed_pawn(survey));
        if survey.has_won() {
            ideas.extend(king_cut_off(survey));
            ideas.extend(lucena(survey));
        } else {
            ideas.extend(philidor(survey));
        }
    }
}
