//! The ideas that players have names for, each with the side that had it and the moves that it took.
//!
//! A *motif* is a name, such as "minority attack". An *idea* is one occurrence of a motif in a game.

mod chapter;
mod idea;
mod motif;
pub mod plans;
pub mod tactics;

pub use self::{
    chapter::Chapter,
    idea::Idea,
    motif::{Group, Motif, MotifSection, Motifs},
};
use crate::features::{
    Features,
    sacrifice::{Offer, offers},
};

#[derive(Default)]
pub struct Ideas {
    /// In the order of their first moves.
    pub list: Vec<Idea>,
    /// What the plans were read from.
    pub play: plans::Play,
    /// What the tactics were read from.
    pub combinations: Vec<tactics::Combination>,
    pub offers: Vec<Offer>,
}

impl Ideas {
    pub fn of(features: &Features) -> Ideas {
        let replay = &features.replay;
        let offers = offers(replay, &features.sacrifices);
        let combinations = tactics::combinations(replay, &offers);
        let mut ideas = Ideas { list: Vec::with_capacity(24), play: plans::Play::of(replay), combinations, offers };
        plans::find(features, &ideas.play, &mut ideas.list);
        tactics::find(replay, &ideas.combinations, &ideas.offers, &mut ideas.list);
        ideas.list.sort_by_key(|idea| idea.ply);
        ideas
    }

    /// Those that begin with a move.
    pub fn at(&self, ply: usize) -> &[Idea] {
        let later = &self.list[self.list.partition_point(|idea| idea.ply.index() < ply)..];
        &later[..later.partition_point(|idea| idea.ply.index() == ply)]
    }

    pub fn offer_at(&self, ply: usize) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.ply == ply)
    }

    pub fn motifs(&self) -> Motifs {
        self.list.iter().map(|idea| idea.motif).collect()
    }

    /// What happened in one of them, in a player's words.
    pub fn sentence(&self, idea: &Idea, features: &Features) -> String {
        match idea.motif.group() {
            _ if idea.motif == Motif::Transformation => plans::transformation::sentence(idea, features, &self.list),
            Group::Tactic => tactics::sentence(idea, &features.replay, &self.combinations),
            Group::Structure | Group::Plan | Group::Technique => plans::sentence(idea, features),
        }
    }

    /// The same, with the number of its move if it begins with one.
    pub fn numbered_sentence(&self, idea: &Idea, features: &Features) -> String {
        let sentence = self.sentence(idea, features);
        match sentence.strip_prefix(&format!("{} ", features.replay.san(idea.ply.index()))) {
            Some(rest) => format!("{} {rest}", features.replay.numbered_san(idea.ply)),
            None => sentence,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{golden_games, twin};

    #[test]
    fn every_idea_has_a_move_and_a_sentence_and_is_the_same_for_either_colour() {
        for game in golden_games() {
            let features = Features::of(&game);
            let found = Ideas::of(&features);
            let ideas = &found.list;
            for idea in ideas {
                assert!(idea.ply.0 >= 1 && idea.ply <= idea.last_ply, "{idea:?}");
                assert!(idea.last_ply.index() <= features.replay.plies() && idea.clarity <= Idea::CLEAREST);
                assert!(!found.sentence(idea, &features).is_empty());
            }
            let outline = |ideas: &[Idea], side| -> Vec<_> {
                let own = ideas.iter().filter(|idea| idea.side == side);
                let mut outline: Vec<_> = own.map(|idea| (idea.ply, idea.motif as u8, idea.clarity)).collect();
                outline.sort_unstable();
                outline
            };
            let reversed = Ideas::of(&Features::of(&twin(&game))).list;
            for side in shakmaty::Color::ALL {
                assert_eq!(outline(ideas, side), outline(&reversed, !side));
            }
        }
    }
}
