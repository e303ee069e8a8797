//! Key moments: the passages that a game would be shown for. See `docs/methods.md#key-moments`.
//!
//! `inputs` describes the moves that might be the point of a combination, and `odds` says how likely an annotator is
//! to mark each. `plans` weighs the ideas that take many moves. `passage` finds where either begins and ends, and
//! `purpose` what it achieved.

pub mod inputs;
pub mod odds;
mod passage;
mod plans;
mod purpose;
mod risk;
mod words;

use shakmaty::{Color, Role};

use self::odds::StrikingMove;
pub use self::{passage::Passage, plans::worth, purpose::Purpose, words::definite};
use crate::{
    features::{Ending, Features, Replay, Stretch},
    game::Ply,
    ideas::{Group, Idea, Ideas, Motif, Motifs, tactics::solver},
};

pub const MOST_MOMENTS: usize = 5;
/// A game is shown for nothing lighter, unless it has nothing else.
const LEAST_WEIGHT: f32 = 0.02;
/// A move of this weight or more is a combination in full.
const WEIGHT_OF_A_COMBINATION: f32 = 0.03;
/// What a move keeps of its weight if it is part of a weightier combination.
const FOLLOW_UP: f32 = 0.3;
/// A plan is named with a combination that it overlaps if it is this clear.
const CLEAR_PLAN: u8 = 10;

#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Combination,
    Plan(Idea),
    Ending(Ending),
}

#[derive(Clone, Copy, Debug)]
pub struct KeyMoment {
    pub passage: Passage,
    pub subject: Subject,
    /// How surely the game would be shown for it, from 0 to 1.
    pub weight: f32,
    pub motifs: Motifs,
}

#[derive(Default)]
pub struct Moments {
    /// The most important first.
    pub list: Vec<KeyMoment>,
    /// All the combinations, the weightiest first, whether or not they are in the list.
    pub combinations: Vec<KeyMoment>,
    striking: Vec<StrikingMove>,
}

impl KeyMoment {
    fn of_combination(passage: Passage, weight: f32, ideas: &Ideas) -> KeyMoment {
        let belongs = |idea: &&Idea| match idea.motif.group() {
            Group::Tactic => passage.span.contains(idea.ply.index()),
            Group::Plan | Group::Technique => idea.clarity >= CLEAR_PLAN && idea.span().contains(passage.key),
            Group::Structure => false,
        };
        let own = ideas.list.iter().filter(|idea| idea.side == passage.side);
        let motifs = own.filter(belongs).map(|idea| idea.motif).collect();
        KeyMoment { passage, subject: Subject::Combination, weight, motifs }
    }

    /// Whether both tell of the same moves, so that one sentence serves.
    fn tells_of(&self, other: &KeyMoment) -> bool {
        let is_same_move = self.passage.has_key_of(other.passage);
        let is_akin = match (self.subject, other.subject) {
            (Subject::Plan(own), Subject::Plan(others)) => {
                plans::are_akin(own.motif, others.motif) && self.passage.span.overlap(other.passage.span).is_some()
            }
            (Subject::Combination, Subject::Plan(idea)) => {
                idea.motif.group() == Group::Tactic && self.passage.span.contains(other.passage.key)
            }
            _ => false,
        };
        is_same_move || (is_akin && self.passage.side == other.passage.side)
    }

    /// Whether it is about a few forcing moves, and not a long plan.
    pub fn is_tactical(&self) -> bool {
        match self.subject {
            Subject::Combination => true,
            Subject::Plan(idea) => idea.motif.group() == Group::Tactic,
            Subject::Ending(_) => false,
        }
    }

    pub fn ply(&self) -> Ply {
        Ply::at(self.passage.key)
    }
}

fn by_weight(moments: &mut [KeyMoment]) {
    moments.sort_by(|a, b| b.weight.total_cmp(&a.weight).then(a.passage.key.cmp(&b.passage.key)));
}

/// A named sacrifice is told from its first offer, and not from one that completes it or a pawn's move that prepares it.
fn first_of_series(replay: &Replay, ideas: &Ideas, ply: usize) -> usize {
    let is_series = |idea: &&Idea| matches!(idea.motif, Motif::GreekGift | Motif::DoubleBishopSacrifice);
    let is_completed = |idea: &Idea| idea.last_ply.index() == ply;
    let is_prepared = |idea: &Idea| idea.ply.index() == ply + 2 && replay.steps[ply].role == Role::Pawn;
    let series = ideas.list.iter().filter(is_series).find(|idea| is_completed(idea) || is_prepared(idea));
    series.map_or(ply, |idea| idea.ply.index())
}

/// Takes the weightiest move with its passage, then the weightiest that is left, and so on.
fn combinations(features: &Features, ideas: &Ideas, striking: &[StrikingMove]) -> Vec<KeyMoment> {
    let mut left = striking.to_vec();
    let mut found = Vec::new();
    while found.len() < MOST_MOMENTS
        && let Some(best) = left.iter().copied().rev().max_by(|a, b| a.weight.total_cmp(&b.weight))
    {
        let key = first_of_series(&features.replay, ideas, best.ply);
        let passage = Passage::of_combination(features, ideas, key);
        found.push(KeyMoment::of_combination(passage, best.weight, ideas));
        let is_told = |ply: usize| {
            (key.saturating_sub(2)..=best.ply + 2).contains(&ply)
                || first_of_series(&features.replay, ideas, ply) == key
        };
        left.retain(|other| other.ply % 2 != key % 2 || !is_told(other.ply));
        for other in left.iter_mut().filter(|other| passage.span.contains(other.ply)) {
            other.weight *= FOLLOW_UP;
        }
    }
    found
}

impl Moments {
    pub fn of(features: &Features, ideas: &Ideas) -> Moments {
        let replay = &features.replay;
        if let Some(side) = solver(replay) {
            return Moments::of_exercise(features, ideas, side);
        }
        let striking = odds::striking_moves(features, ideas);
        let combinations = combinations(features, ideas, &striking);
        let mut candidates = combinations.clone();
        plans::add_moments(features, ideas, &mut candidates);
        by_weight(&mut candidates);

        let mut list: Vec<KeyMoment> = Vec::with_capacity(MOST_MOMENTS);
        for candidate in candidates {
            if let Some(known) = list.iter_mut().find(|known| known.tells_of(&candidate)) {
                known.motifs = known.motifs.and(candidate.motifs);
            } else if list.is_empty() || (list.len() < MOST_MOMENTS && candidate.weight >= LEAST_WEIGHT) {
                list.push(candidate);
            }
        }
        Moments { list, combinations, striking }
    }

    /// An exercise is one combination, whose key is the solver's first move.
    fn of_exercise(features: &Features, ideas: &Ideas, side: Color) -> Moments {
        let replay = &features.replay;
        let key = if replay.turn(0) == side { 1 } else { 2.min(replay.plies()) };
        let passage = Passage::new(replay, key, Stretch { first: key, last: replay.plies() });
        let list = vec![KeyMoment::of_combination(passage, 1.0, ideas)];
        Moments { combinations: list.clone(), list, striking: vec![StrikingMove { ply: key, weight: 1.0 }] }
    }

    /// How far a move is the point of a combination, from 0 to 1.
    pub fn drama(&self, ply: usize) -> f32 {
        let striking = self.striking.iter().find(|striking| striking.ply == ply);
        striking.map_or(0.0, |striking| (striking.weight / WEIGHT_OF_A_COMBINATION).min(1.0))
    }

    /// Any run of moves as a passage. Its key is the move that it would most likely be shown for.
    pub fn passage_within(&self, features: &Features, ideas: &Ideas, span: Stretch) -> Passage {
        let replay = &features.replay;
        let striking = self.striking.iter().copied().filter(|striking| span.contains(striking.ply));
        let planned = ideas.list.iter().filter_map(|idea| plans::move_within(replay, idea, span));
        let best = striking.chain(planned).max_by(|a, b| a.weight.total_cmp(&b.weight).then(b.ply.cmp(&a.ply)));
        let key = best.map_or(span.first, |best| best.ply);
        let first_offer = Some(first_of_series(replay, ideas, key)).filter(|&ply| span.contains(ply));
        Passage::new(replay, first_offer.unwrap_or(key), span)
    }
}

#[cfg(test)]
mod tests;
