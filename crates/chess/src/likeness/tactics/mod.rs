//! Clues of the fight: what was offered and why, the combinations, and what befell the kings.
//!
//! A clue by square, such as "bishop takes h6", finds the classic sacrifices. A clue by roles and
//! relations, such as "queen given for a back-rank mate", finds the same idea anywhere on the board.

mod attack;
mod combinations;
mod king;
mod mate;
mod offers;
mod sacrifices;

pub(super) use self::king::from_king;
use super::{
    family::Family,
    tally::{Occurrence, Tally},
};
use crate::{
    features::Features,
    ideas::{Group, Ideas},
};

pub(super) fn gather(features: &Features, ideas: &Ideas, tally: &mut Tally) {
    for idea in ideas.list.iter().filter(|idea| idea.motif.group() == Group::Tactic) {
        tally.note(Occurrence::of_idea(idea), Family::of_motif(idea.motif), idea.motif as u64);
    }
    offers::gather(features, ideas, tally);
    for sacrifice in &features.sacrifices {
        sacrifices::note(&features.replay, sacrifice, tally);
    }
    combinations::gather(&features.replay, &ideas.combinations, tally);
    for line in &ideas.combinations {
        mate::note(line, tally);
    }
    attack::gather(&features.replay, tally);
    king::gather(features, ideas, tally);
}
