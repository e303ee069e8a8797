//! A run of moves, and where that of a combination or a plan begins and ends.

use shakmaty::{Color, Role};

use crate::{
    features::{Features, Replay, Stretch, sacrifice::Fate},
    ideas::{Group, Idea, Ideas, Motif},
};

/// The plies after its key that a combination has at least, and at most.
const SHORTEST_SEQUEL: usize = 3;
const LONGEST_SEQUEL: usize = 22;
/// A combination goes on through this many quiet plies.
const LONGEST_LULL: usize = 2;
/// An attack that has cost a piece goes on through this many.
const LONGEST_LULL_IN_AN_ATTACK: usize = 4;
const LONGEST_PLAN: usize = 30;
/// What is won this many plies after a plan is its payoff.
const PAYOFF_WITHIN: usize = 8;
const SHORTEST_PLAN: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    /// Who makes the key move.
    pub side: Color,
    /// The ply of the move that matters most.
    pub key: usize,
    /// Its first and last moves.
    pub span: Stretch,
}

impl Passage {
    pub const MOST_PLIES: usize = 80;

    /// The span is cut to the moves that the game has, and to the greatest length.
    pub fn new(replay: &Replay, key: usize, span: Stretch) -> Passage {
        let first = span.first.max(1).min(key).max((key + 1).saturating_sub(Passage::MOST_PLIES));
        let span = Stretch { first, last: span.last.min(replay.plies()).min(first + Passage::MOST_PLIES - 1).max(key) };
        Passage { side: replay.steps[key].side, key, span }
    }

    /// Whether both have one key move, give or take a move of its side.
    pub fn has_key_of(self, other: Passage) -> bool {
        self.side == other.side && self.key.abs_diff(other.key) <= 2
    }

    /// As many moves before and after another key move, which may be another game's.
    pub fn moved_to(self, replay: &Replay, key: usize) -> Passage {
        let first = key.saturating_sub(self.key - self.span.first);
        Passage::new(replay, key, Stretch { first, last: key + (self.span.last - self.key) })
    }

    /// From the plan's first move to its last, or to the material that it won just after.
    pub fn of_plan(replay: &Replay, idea: &Idea) -> Passage {
        // A stalemate is dated by the other side's move.
        let key = idea.ply.index() - usize::from(replay.steps[idea.ply.index()].side != idea.side && idea.ply.0 > 1);
        let done = idea.last_ply.index().clamp(key + SHORTEST_PLAN, key + LONGEST_PLAN);
        let lead = replay.lead(key - 1, idea.side).max(replay.lead(replay.settled(done), idea.side));
        let pays = |&ply: &usize| replay.lead(replay.settled(ply), idea.side) > lead;
        let last = (done..=done + PAYOFF_WITHIN).find(pays).map_or(done, |ply| replay.settled(ply));
        // A march is dated by the king's arrival, and takes in its steps on the way.
        let is_a_step = |&ply: &usize| idea.motif == Motif::KingMarch && replay.steps[ply].role == Role::King;
        let first = (1..=key).rev().step_by(2).take_while(is_a_step).last().unwrap_or(key);
        Passage::new(replay, key, Stretch { first, last })
    }

    pub fn of_combination(features: &Features, ideas: &Ideas, key: usize) -> Passage {
        let replay = &features.replay;
        let side = replay.steps[key].side;
        let is_offer = |ply: usize| ideas.offer_at(ply).is_some();
        let limit = (key + LONGEST_SEQUEL).min(replay.plies());
        let is_an_attack = ideas.offer_at(key).is_some_and(|offer| offer.fate == Fate::Sacrificed);
        let lull = if is_an_attack { LONGEST_LULL_IN_AN_ATTACK } else { LONGEST_LULL };
        let mut last = key;
        for ply in key..=limit {
            if ply > last + lull + 1 {
                break;
            }
            let step = &replay.steps[ply];
            if step.capture.is_some() || step.promotion.is_some() || step.check || is_offer(ply) {
                last = last.max(ply);
            }
            let begun = ideas.at(ply).iter().filter(|idea| idea.side == side);
            let tactics = begun.filter(|idea| idea.motif.group() == Group::Tactic);
            last = tactics.map(|idea| idea.last_ply.index()).fold(last, usize::max);
        }
        if replay.plies() <= last + SHORTEST_SEQUEL {
            last = replay.plies();
        }
        let first = if key > 2 && is_offer(key - 2) { key - 2 } else { key };
        Passage::new(replay, key, Stretch { first, last: last.max(key + SHORTEST_SEQUEL).min(limit) })
    }
}
