//! Plans with passed pawns.

use shakmaty::File;

use super::{
    course::bonus,
    survey::{Survey, SurveyPhase},
    view::{View, count, when},
};
use crate::{
    features::{
        beside,
        regions::{FileRange, QUEENSIDE_HALF, ranks},
    },
    ideas::{Idea, Motif},
};

/// A passed pawn reaches the sixth rank while there are pieces to tie down.
fn advancing(survey: &Survey) -> Option<Idea> {
    let spell =
        survey.spell(SurveyPhase::Any, 2, |view| when(view.them.pieces() != 0, view.us.passed & ranks(5, 7)))?;
    let reaches = |rank: u32| spell.any(|view| view.us.passed & ranks(rank, 7) != 0);
    let is_in_the_middlegame = count(spell.first().them.pieces()) >= 4;
    let merit = spell.length_merit(3, 2) + bonus(2, reaches(7)) + bonus(3, is_in_the_middlegame);
    reaches(6).then(|| survey.idea(Motif::PassedPawn, &spell, merit))
}

fn protected(survey: &Survey) -> Option<Idea> {
    let spell = survey.steady_spell(SurveyPhase::Any, 5, |view| {
        // The guard must not be passed itself, or the two are connected.
        view.us.passed & beside(view.us.pawns & !view.us.passed) << 8 & ranks(5, 7)
    })?;
    let merit = spell.length_merit(3, 4) + bonus(2, spell.squares & ranks(6, 7) != 0);
    Some(survey.idea(Motif::ProtectedPassedPawn, &spell, merit))
}

fn connected(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Any, 2, |view| {
        let neighbours = beside(view.us.passed);
        let pair = view.us.passed & (neighbours | neighbours << 8 | neighbours >> 8);
        when(pair & ranks(5, 7) != 0, pair)
    })?;
    let far_advanced = count(spell.last().us.passed & ranks(6, 7)).min(2);
    let merit = spell.length_merit(2, 2) + 2 * far_advanced + bonus(1, count(spell.first().them.pieces()) >= 3);
    Some(survey.idea(Motif::ConnectedPassedPawns, &spell, merit))
}

/// A passed pawn near one edge draws the defence away from the pawns on the other half of the board.
fn outside(survey: &Survey) -> Option<Idea> {
    let near = |view: &View, edge: FileRange, half: u64| {
        let is_alone = (view.them.pawns & half == 0) & (view.them.pawns != 0) & (view.us.pawns & !half != 0);
        when(is_alone & (count(view.us.pawns & half) == 1), view.us.passed & edge.squares() & ranks(4, 7))
    };
    let spell = survey.spell(SurveyPhase::Ending, 3, |view| {
        near(view, FileRange::new(File::A, File::B), QUEENSIDE_HALF)
            | near(view, FileRange::new(File::G, File::H), !QUEENSIDE_HALF)
    })?;
    let last = spell.last();
    let merit =
        spell.length_merit(2, 3) + bonus(3, last.them.heavies() == 0) + bonus(1, last.us.passed & ranks(6, 7) != 0);
    Some(survey.idea(Motif::OutsidePassedPawn, &spell, merit))
}

/// Both sides have a pawn within two steps of queening.
fn race(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Ending, 1, |view| {
        let ours = view.us.passed & ranks(6, 7);
        let theirs = view.them.passed & ranks(2, 3);
        when((ours != 0) & (theirs != 0) & (count(view.us.pieces() | view.them.pieces()) <= 2), ours | theirs)
    })?;
    let are_on_the_seventh = spell.any(|view| view.us.passed & ranks(7, 7) != 0 && view.them.passed & ranks(2, 2) != 0);
    let merit = 1 + bonus(3, are_on_the_seventh) + bonus(3, spell.first().us.pieces() == 0);
    Some(survey.idea(Motif::PawnRace, &spell, merit))
}

pub(super) fn find(survey: &Survey, ideas: &mut Vec<Idea>) {
    if survey.views(SurveyPhase::Any).iter().fold(0, |all, view| all | view.us.passed) & ranks(4, 7) == 0 {
        return;
    }
    ideas.extend(advancing(survey));
    ideas.extend(protected(survey));
    ideas.extend(connected(survey));
    ideas.extend(outside(survey));
    if !survey.has_lost() {
        ideas.extend(race(survey));
    }
}
