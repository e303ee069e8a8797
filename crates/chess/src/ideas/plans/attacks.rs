//! Where a side massed its pieces: against the king, on the queenside, or on both wings in turn.

use shakmaty::{Bitboard, Color, File, Square::*};

use super::{
    course::{Course, bonus},
    survey::{Survey, SurveyPhase},
    view::{View, count, when},
};
use crate::{
    features::{
        Sacrifice, Stretch, is_middlegame,
        regions::{FileRange, ranks, squares},
        sacrifice::Kind,
    },
    ideas::{Idea, Motif},
};

/// Most kings have castled by then.
const PLIES_TO_CASTLE: usize = 20;

/// The squares from which each kind of piece takes part in an attack on a king that has castled.
struct Front {
    wing: u64,
    /// For any piece.
    near: u64,
    /// For bishops: the diagonals that lead to the king.
    diagonals: u64,
}

const KINGSIDE: Front = Front {
    wing: FileRange::KINGSIDE.squares(),
    near: FileRange::KINGSIDE.squares() & ranks(4, 8)
        | FileRange::new(File::D, File::E).squares() & ranks(5, 7)
        | squares([G3, H3]),
    diagonals: squares([B1, C2, D3, E4, A1, B2, C3, D4, A2, B3, C4]),
};
const QUEENSIDE: Front = Front {
    wing: FileRange::QUEENSIDE.squares(),
    near: Bitboard(KINGSIDE.near).flip_horizontal().0,
    diagonals: Bitboard(KINGSIDE.diagonals).flip_horizontal().0,
};

/// Our pieces that bear on their king, if it is on this front and the queen is one of them.
fn attackers_on(front: &Front, view: &View) -> u64 {
    let us = &view.us;
    let pieces = us.pieces() & front.near | us.bishops & front.diagonals | us.heavies() & view.free_files & front.wing;
    let wedges = us.pawns & front.wing & ranks(6, 7);
    when((view.them.king & front.wing & ranks(7, 8) != 0) & (pieces & us.queens != 0), pieces | wedges)
}

fn king_attack(survey: &Survey) -> Option<Idea> {
    let attackers = |view: &View| attackers_on(&KINGSIDE, view) | attackers_on(&QUEENSIDE, view);
    let spell = survey.spell(SurveyPhase::Middlegame, 2, |view| when(count(attackers(view)) >= 3, attackers(view)))?;
    let most = spell.views.iter().map(|view| count(attackers(view))).max()?;
    let ends_the_game = survey.has_won() && spell.last().ply + 8 >= survey.course.play.decided;
    let merit = spell.length_merit(3, 1) + 2 * (most - 3) + bonus(2, ends_the_game);
    let king = survey.on_the_board(spell.first().them.king);
    (merit >= 2).then(|| survey.idea(Motif::KingAttack, &spell, merit).against(king))
}

/// Their king is still in the centre when ours is safe and a rook has a central file.
fn uncastled_king(survey: &Survey) -> Option<Idea> {
    let centre = FileRange::CENTRE.squares();
    let first_ply = survey.course.after_opening(PLIES_TO_CASTLE);
    let spell = survey.spell(SurveyPhase::Middlegame, 2, |view| {
        let has_a_file = view.us.rooks & view.free_files & FileRange::WIDE_CENTRE.squares() != 0;
        let is_armed = (view.us.queens != 0) & (count(view.us.pieces()) >= 4) & (view.us.king & centre == 0);
        let king = view.them.king & (centre | squares([F7]));
        when(has_a_file & is_armed & (view.ply >= first_ply), king)
    })?;
    let replay = survey.course.replay;
    let castles =
        replay.span(1..spell.last().ply + 8).iter().any(|step| step.side != survey.side && step.is_castling());
    let is_open = spell.any(|view| count((view.us.pawns | view.them.pawns) & centre) <= 1);
    let ends_the_game = spell.last().ply + 8 >= survey.course.play.decided;
    let merit = spell.length_merit(2, 3) + bonus(2, is_open) + bonus(2, ends_the_game);
    (!castles).then(|| survey.idea(Motif::UncastledKing, &spell, merit))
}

/// The g-pawn has gone from in front of their castled king, and left its neighbours doubled or split.
fn broken_shelter(survey: &Survey) -> Option<Idea> {
    let wing = FileRange::KINGSIDE.squares();
    let spell = survey.spell(SurveyPhase::Middlegame, 2, |view| {
        let is_broken = view.them.pawns & Bitboard::from_file(File::G).0 == 0;
        let is_armed = (view.us.queens != 0) & (count(view.us.pieces()) >= 3);
        when(is_broken & is_armed, view.them.king & wing & ranks(7, 8))
    })?;
    let view = spell.first();
    let is_doubled = view.pawns().turned().doubled() & wing != 0;
    let is_stormed = spell.any(|view| count(attackers_on(&KINGSIDE, view)) >= 2);
    let ends_the_game = spell.last().ply + 8 >= survey.course.play.decided;
    let merit = spell.length_merit(3, 1) + bonus(3, is_doubled) + bonus(2, ends_the_game);
    is_stormed.then(|| survey.idea(Motif::BrokenShelter, &spell, merit))
}

/// Their minor pieces and king are still at home when ours are out.
fn lead_in_development(survey: &Survey) -> Option<Idea> {
    let at_home = |minors: u64, king: u64| minors & squares([B1, C1, F1, G1]) | king & FileRange::CENTRE.squares();
    let theirs = |view: &View| at_home(view.them.minors().swap_bytes(), view.them.king.swap_bytes()).swap_bytes();
    let lead = |view: &View| count(theirs(view)).saturating_sub(count(at_home(view.us.minors(), view.us.king)));
    let spell = survey.spell(SurveyPhase::Middlegame, 2, |view| when(lead(view) >= 2, theirs(view)))?;
    let widest = spell.views.iter().map(lead).max()?;
    let ends_the_game = spell.last().ply + 8 >= survey.course.play.decided;
    let is_for_material = survey.course.lead(spell.last().ply, survey.side) < 0;
    let merit = 2 * (widest - 2).min(1) + bonus(3, ends_the_game) + bonus(2, is_for_material);
    (merit >= 3).then(|| survey.idea(Motif::LeadInDevelopment, &spell, merit))
}

/// The loser went for the king, with massed pieces or a sacrifice, and was beaten off.
pub(super) fn counterattack(course: Course, sacrifices: &[Sacrifice], ideas: &[Idea]) -> Option<Idea> {
    let replay = course.replay;
    let side = replay.winner()?;
    let attack_by = |side: Color| ideas.iter().find(|idea| idea.motif == Motif::KingAttack && idea.side == side);
    let is_at_the_king = |sacrifice: &&Sacrifice| {
        let is_near = sacrifice.square.distance(replay.king(sacrifice.ply.index(), side)) <= 2;
        let is_in_the_middlegame = is_middlegame(replay.steps[sacrifice.ply.index()].material);
        sacrifice.side != side && sacrifice.kind != Kind::Pawn && is_near && is_in_the_middlegame
    };
    // With the kings apart, both sides attack and the quicker one wins.
    let is_race = ideas.iter().any(|idea| idea.motif == Motif::PawnStorm && idea.side == side);
    let massed = attack_by(!side).filter(|_| !is_race).map(|attack| attack.last_ply.index());
    let sacrificed = sacrifices.iter().find(is_at_the_king).map(|sacrifice| sacrifice.ply.index());
    let crisis = sacrificed.or(massed)?;
    if course.lead(crisis.saturating_sub(4), side) > 2 || crisis + 6 > replay.plies() {
        return None;
    }
    let strikes_back = attack_by(side).is_some_and(|own| own.last_ply.index() >= crisis);
    let merit = 1 + bonus(2, massed.is_some()) + bonus(2, sacrificed.is_some()) + bonus(2, strikes_back);
    let span = Stretch { first: crisis, last: (crisis + 12).min(replay.plies()) };
    // The material that the attacker gave up is no reason to think less of the defence.
    let clarity = merit + 3 + bonus(4, replay.plies() <= crisis + 24);
    Some(course.idea(Motif::Counterattack, side, span, merit).clear(clarity).by(replay.king(crisis, side)))
}

/// Pieces and pawns press on the queenside, far from their king.
fn queenside_play(survey: &Survey) -> Option<Idea> {
    let wing = FileRange::QUEENSIDE.squares();
    let pressing =
        |view: &View| ((view.us.pieces() | view.us.pawns) & ranks(5, 8) | view.us.heavies() & view.free_files) & wing;
    let spell = survey.spell(SurveyPhase::Middlegame, 3, |view| {
        let has_a_target = (view.them.king & wing == 0) & (view.them.pawns & wing != 0);
        when(has_a_target & (count(pressing(view)) >= 4), pressing(view))
    })?;
    let most = spell.views.iter().map(|view| count(pressing(view))).max()?;
    Some(survey.idea(Motif::QueensidePlay, &spell, spell.length_merit(2, 3) + most - 4))
}

/// The winner ties the defence to one wing, and then turns to the other: the principle of two weaknesses.
pub(super) fn both_wings(course: Course, ideas: &[Idea]) -> Option<Idea> {
    use Motif::*;
    let side = course.replay.winner()?;
    let is_pressure = |motif| {
        matches!(motif, WeakPawn | OpenFile | QueensidePlay | MinorityAttack | OutsidePassedPawn | ProtectedPassedPawn)
    };
    let is_new_front = |motif| matches!(motif, PawnBreak | KingsideStorm | RookPawnMarch | KingAttack | WeakPawn);
    let is_on = |idea: &Idea, wing: FileRange| {
        let place = if idea.targets.any() { idea.targets } else { idea.pieces };
        place.any() && place.is_subset(Bitboard(wing.squares()))
    };
    let own = || ideas.iter().filter(|idea| idea.side == side && idea.clarity >= 6);
    let pairs =
        own().filter(|first| is_pressure(first.motif) && first.last_ply.0 >= first.ply.0 + 12).flat_map(|first| {
            let is_the_switch = move |second: &&Idea| {
                let is_across = is_on(first, FileRange::QUEENSIDE) && is_on(second, FileRange::KINGSIDE)
                    || is_on(first, FileRange::KINGSIDE) && is_on(second, FileRange::QUEENSIDE);
                is_new_front(second.motif)
                    && is_across
                    && (first.ply.0 + 12..=first.last_ply.0 + 6).contains(&second.ply.0)
            };
            own().filter(is_the_switch).map(move |second| (first, second))
        });
    let (first, second) =
        pairs.max_by_key(|(first, second)| (first.clarity + second.clarity, second.ply, first.ply))?;
    let span = Stretch { first: second.ply.index(), last: second.last_ply.index() };
    let idea = course.idea(BothWings, side, span, usize::from(first.clarity + second.clarity) / 5);
    Some(idea.against(if second.targets.any() { second.targets } else { second.pieces }))
}

pub(super) fn find(survey: &Survey, ideas: &mut Vec<Idea>) {
    ideas.extend(king_attack(survey));
    if !survey.has_lost() {
        ideas.extend(uncastled_king(survey));
        ideas.extend(queenside_play(survey));
    }
    if survey.has_won() {
        ideas.extend(broken_shelter(survey));
        ideas.extend(lead_in_development(survey));
    }
}
