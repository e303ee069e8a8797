//! What each side did with its position: the named structures, and the plans that were carried out in them.
//!
//! Plans that are made of moves, such as a pawn break, are read from the game's `Play`. Plans that stand on the
//! board for a while, such as an outpost, are read from a `Survey` of every fourth position. `Course` then says how
//! much each had to do with the result.

mod attacks;
mod course;
mod endings;
mod exchanges;
mod files;
mod minor_pieces;
mod passed_pawns;
mod pawn_play;
pub mod play;
mod regrouping;
mod sacrifices;
mod sentences;
mod space;
mod squares;
mod structures;
mod survey;
#[cfg(test)]
mod tests;
pub(super) mod transformation;
mod view;
mod zugzwang;

use shakmaty::Color;

pub(super) use self::sentences::sentence;
use self::{course::Course, survey::Survey};
pub use self::{files::Weakness, play::Play};
use super::Idea;
use crate::features::Features;

pub(super) fn find(features: &Features, play: &Play, ideas: &mut Vec<Idea>) {
    if features.replay.plies() < 2 {
        return;
    }
    let course = Course { replay: &features.replay, play };
    structures::find(course, ideas);
    pawn_play::find_moves(course, &features.sacrifices, ideas);
    regrouping::find(course, ideas);
    exchanges::find(course, ideas);
    sacrifices::find(course, &features.sacrifices, ideas);
    endings::find_moves(course, &features.endings, ideas);
    let mut survey = Survey::new(course, &features.endings);
    for side in [Color::White, Color::Black] {
        survey.turn_to(side);
        pawn_play::find(&survey, ideas);
        files::find(&survey, ideas);
        squares::find(&survey, ideas);
        minor_pieces::find(&survey, ideas);
        space::find(&survey, ideas);
        attacks::find(&survey, ideas);
        passed_pawns::find(&survey, ideas);
        endings::find(&survey, ideas);
    }
    ideas.extend(zugzwang::find(course));
    ideas.extend(transformation::find(course, ideas));
    ideas.extend(attacks::both_wings(course, ideas));
    ideas.extend(attacks::counterattack(course, &features.sacrifices, ideas));
}
