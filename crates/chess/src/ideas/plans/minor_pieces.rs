//! Plans that turn on which bishops and knights are left.

use shakmaty::Square::*;

use super::{
    course::bonus,
    survey::{Survey, SurveyPhase},
    view::{View, colours_of, count, when},
};
use crate::{
    features::{
        Pawns,
        regions::{FileRange, ranks, squares},
    },
    ideas::{Idea, Motif},
};

/// Their pawns on the squares of one colour, if those shut in their bishop of that colour, and otherwise none.
pub(super) fn hemming_pawns(pawns: Pawns, colour: u64) -> u64 {
    let on_colour = pawns.theirs & colour;
    let fixed = on_colour & pawns.ours << 8;
    let fills_the_centre =
        (fixed & FileRange::CENTRE.squares() != 0) & (count(on_colour & FileRange::WIDE_CENTRE.squares()) >= 2);
    when((fills_the_centre | (count(fixed) >= 3)) & (2 * count(on_colour) > count(pawns.theirs)), on_colour)
}

fn is_open(view: &View) -> bool {
    view.pawns().rams() & FileRange::CENTRE.squares() == 0
}

fn bishop_pair(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Any, 3, |view| {
        when((count(view.us.bishops) == 2) & (count(view.them.bishops) < 2), view.us.bishops)
    })?;
    let last = spell.last();
    let reaches_an_ending = last.us.queens == 0 && count(last.us.pieces()) <= 4;
    let merit = spell.length_merit(3, 5) + bonus(1, is_open(last)) + bonus(2, reaches_an_ending);
    Some(survey.idea(Motif::BishopPair, &spell, merit - 1)).filter(|idea| idea.last_ply.0 >= idea.ply.0 + 9)
}

/// Their only bishop is shut in behind its own pawns, and we have a knight or a better bishop for it.
fn bad_bishop(survey: &Survey, ideas: &mut Vec<Idea>) -> Option<()> {
    let spell = survey.spell(SurveyPhase::Any, 4, |view| {
        let bishop = view.them.bishops;
        let minors = count(view.them.minors());
        let is_matched = (count(bishop) == 1) & (minors <= 2) & (count(view.us.minors()) == minors);
        when(is_matched & (hemming_pawns(view.pawns(), colours_of(bishop)) != 0), bishop & ranks(6, 8))
    })?;
    let last = spell.last();
    let hemming = hemming_pawns(last.pawns(), colours_of(last.them.bishops));
    let is_alone = count(last.them.minors()) == 1;
    let merit =
        spell.length_merit(3, 3) + bonus(2, is_alone) + count(hemming & last.us.pawns << 8).saturating_sub(1).min(2);
    let idea = survey.idea(Motif::BadBishop, &spell, merit);
    ideas.push(idea);
    if is_alone && last.us.knights != 0 {
        let is_posted = spell.any(|view| view.us.knights & view.holes & ranks(4, 6) != 0);
        let idea = Idea { motif: Motif::GoodKnight, ..idea }.by(survey.on_the_board(last.us.knights));
        ideas.push(idea.clear(usize::from(idea.clarity) + bonus(2, is_posted) - 1));
    }
    Some(())
}

/// A lone bishop outplays a lone knight on an open board, with pawns on both wings.
fn strong_bishop(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Any, 4, |view| {
        let is_duel = (count(view.us.minors()) == 1) & (count(view.them.minors()) == 1) & (view.them.bishops == 0);
        let pawns = view.us.pawns | view.them.pawns;
        let has_two_wings =
            (pawns & FileRange::QUEENSIDE.squares() != 0) & (pawns & FileRange::KINGSIDE.squares() != 0);
        when(is_duel & has_two_wings & is_open(view) & (view.us.bishops != 0), view.us.bishops | view.them.knights)
    })?;
    let merit = spell.length_merit(2, 5) + bonus(2, count(spell.last().us.heavies()) <= 1);
    Some(survey.idea(Motif::StrongBishop, &spell, merit))
}

/// With queens on, the attacker's bishop has no opponent.
fn opposite_bishops(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Middlegame, 3, |view| {
        let bishops = view.us.bishops | view.them.bishops;
        let are_opposite = (count(view.us.bishops) == 1) & (count(bishops) == 2) & (colours_of(bishops) == !0);
        when(are_opposite & (view.us.queens != 0) & (view.us.knights | view.them.knights == 0), bishops)
    })?;
    Some(survey.idea(Motif::OppositeBishopsAttack, &spell, 1 + spell.length_merit(1, 6)))
}

/// A bishop looks down a long diagonal that no pawn blocks and no bishop contests.
fn long_diagonal(survey: &Survey) -> Option<Idea> {
    let on = |view: &View, home: u64, middle: u64| {
        let is_clear = (view.us.pawns | view.them.pawns) & middle == 0;
        when(is_clear & (view.them.bishops & colours_of(home) == 0), view.us.bishops & home)
    };
    let spell = survey.spell(SurveyPhase::Middlegame, 4, |view| {
        on(view, squares([A1, B2, C3, D4]), squares([C3, D4, E5]))
            | on(view, squares([H1, G2, F3, E4]), squares([F3, E4, D5]))
    })?;
    let view = spell.last();
    let far_corner =
        if spell.squares & squares([A1, B2, C3, D4]) != 0 { FileRange::KINGSIDE } else { FileRange::QUEENSIDE };
    let is_at_king = view.them.king & far_corner.squares() != 0 && view.us.queens != 0;
    Some(survey.idea(Motif::LongDiagonal, &spell, spell.length_merit(2, 4) - 1 + bonus(3, is_at_king)))
}

pub(super) fn find(survey: &Survey, ideas: &mut Vec<Idea>) {
    ideas.extend(bishop_pair(survey));
    if !survey.has_lost() {
        bad_bishop(survey, ideas);
    }
    // Only a win shows that these pieces were the stronger.
    if survey.has_won() {
        ideas.extend(strong_bishop(survey));
        ideas.extend(opposite_bishops(survey));
        ideas.extend(long_diagonal(survey));
    }
}
