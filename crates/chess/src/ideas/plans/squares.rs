//! Plans about squares: outposts, blockades, and the squares of one colour.

use super::{
    course::bonus,
    survey::{Survey, SurveyPhase},
    view::{DARK, View, colours_of, count, when},
};
use crate::{
    features::regions::{FileRange, ranks},
    ideas::{Idea, Motif},
};

/// Squares in their half that no pawn of theirs can attack. A pawn of ours must guard them, unless they are
/// central and on the sixth rank.
fn outposts(view: &View) -> u64 {
    let held = view.pawns().guarded() & ranks(5, 7) | FileRange::WIDE_CENTRE.squares() & ranks(6, 6);
    when(count(view.them.pawns) >= 4, view.holes & held & FileRange::INNER.squares())
}

fn outpost(survey: &Survey, motif: Motif, least_views: usize, pieces: impl Fn(&View) -> u64) -> Option<Idea> {
    let spell = survey.steady_spell(SurveyPhase::Any, least_views, |view| pieces(view) & outposts(view))?;
    let view = &spell.views[1];
    let cannot_be_traded = view.them.knights == 0 && view.them.bishops & colours_of(spell.squares) == 0;
    let merit = spell.length_merit(2, 3)
        + bonus(2, cannot_be_traded)
        + bonus(2, spell.squares & ranks(6, 7) != 0)
        + bonus(1, spell.squares & FileRange::WIDE_CENTRE.squares() != 0);
    Some(survey.idea(motif, &spell, merit - usize::from(motif == Motif::BishopOutpost)))
}

/// A minor piece stands in front of a pawn that could otherwise advance, and no pawn can drive it off.
fn blockade(survey: &Survey) -> Option<Idea> {
    let spell = survey.steady_spell(SurveyPhase::Any, 4, |view| {
        let mobile = view.them.passed | view.them.pawns & view.free_files & FileRange::WIDE_CENTRE.squares();
        let stops = mobile >> 8 & view.holes & !outposts(view) & ranks(2, 5);
        when(count(view.us.pawns) >= 4, view.us.minors() & stops)
    })?;
    let view = spell.first();
    let pawns = spell.squares << 8;
    let stops_two =
        spell.any(|view| count(view.us.minors() & view.them.pawns >> 8 & view.holes & view.free_files) >= 2);
    let merit = spell.length_merit(3, 3)
        + bonus(2, pawns & view.them.passed != 0)
        + bonus(1, spell.squares & view.us.knights != 0)
        + bonus(3, stops_two);
    Some(survey.idea(Motif::Blockade, &spell, merit).against(survey.on_the_board(pawns)))
}

/// They have no bishop of a colour, their pawns stand on the other, and our pieces move in on the squares between.
fn colour_complex(survey: &Survey) -> Option<Idea> {
    let invaders = |view: &View, colour: u64| {
        let guards = count(view.them.pawns & !colour);
        let is_weak =
            (view.them.bishops & colour == 0) & (guards >= 4) & (guards >= 2 * count(view.them.pawns & colour));
        let pieces = view.us.minors() | view.us.queens | view.us.king | view.us.pawns & ranks(6, 6);
        let invaders = pieces & colour & view.holes & (ranks(5, 7) | ranks(4, 4) & FileRange::CENTRE.squares());
        when(is_weak & (count(invaders) >= 2), invaders)
    };
    let spell = survey.spell(SurveyPhase::Any, 2, |view| invaders(view, DARK) | invaders(view, !DARK))?;
    let has_the_bishop = spell.first().us.bishops & colours_of(spell.squares) != 0;
    Some(survey.idea(Motif::ColourComplex, &spell, spell.length_merit(1, 5) + bonus(2, has_the_bishop)))
}

pub(super) fn find(survey: &Survey, ideas: &mut Vec<Idea>) {
    ideas.extend(outpost(survey, Motif::KnightOutpost, 3, |view| view.us.knights));
    if !survey.has_lost() {
        ideas.extend(outpost(survey, Motif::BishopOutpost, 4, |view| view.us.bishops));
        ideas.extend(blockade(survey));
        ideas.extend(colour_complex(survey));
    }
}
