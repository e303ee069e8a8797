//! Why a game was found, in a player's words, from the clues that scored.

mod endgame;
mod opening;
mod structure;
mod tactics;
mod topic;

use std::cmp::Reverse;

use self::topic::{Telling, Topic};
use super::{Aspect, Clue, Family, Match, Wanted, clue::Subject, wanted::Shared};
use crate::{
    features::Features,
    game::Ply,
    ideas::{Group, Idea, Ideas},
};

const MOST_REASONS: usize = 4;
/// A topic is told of if it gave at least one part in so many of the score.
const SMALLEST_TOPIC: u32 = 25;
/// A clue may speak for its topic if it scored at least one part in so many of the topic's best clue.
const SMALLEST_SPEAKER: u32 = 8;

pub(crate) struct Reason {
    pub text: String,
    /// The moment in the hit, and that in the reference.
    pub ply: Ply,
    pub reference: usize,
    pub reference_ply: Option<Ply>,
}

fn telling(clue: &Clue) -> Telling {
    match clue.family.aspect() {
        Aspect::Opening => opening::telling(clue),
        Aspect::Structure => structure::telling(clue),
        Aspect::Tactics => tactics::telling(clue),
        Aspect::Endgame => endgame::telling(clue),
    }
}

fn words(clue: &Clue, game: &Features, ideas: &Ideas) -> String {
    let is_its_plan = |idea: &&Idea| {
        let is_plan = matches!(idea.motif.group(), Group::Plan | Group::Technique);
        is_plan && clue.subject == Subject::Motif(idea.motif) && idea.ply == clue.ply
    };
    if let Some(plan) = ideas.list.iter().find(is_its_plan) {
        return ideas.sentence(plan, game);
    }
    match clue.family.aspect() {
        Aspect::Opening => opening::words(clue, game),
        Aspect::Structure => structure::words(clue, game),
        Aspect::Tactics => tactics::words(clue, game, ideas),
        Aspect::Endgame => endgame::words(clue, game),
    }
}

/// The most telling clue of each topic that matters, the weightiest topic first.
fn speakers(found: &Match) -> Vec<Shared> {
    let mut clues = found.clues.clone();
    clues.sort_by_key(|shared| Reverse((shared.points, shared.clue.hash)));
    let mut topics: Vec<(Topic, Vec<Shared>)> = Vec::new();
    for shared in clues {
        let topic = telling(&shared.clue).topic;
        match topics.iter_mut().find(|(known, _)| *known == topic) {
            Some((_, of_topic)) => of_topic.push(shared),
            None => topics.push((topic, vec![shared])),
        }
    }
    let points = |of_topic: &[Shared]| of_topic.iter().map(|shared| shared.points).sum::<u32>();
    topics.retain(|(_, of_topic)| points(of_topic) * SMALLEST_TOPIC >= found.points);
    topics.sort_by_key(|(_, of_topic)| Reverse(points(of_topic)));
    let speaker = |(_, of_topic): &(Topic, Vec<Shared>)| {
        let weighty = of_topic.iter().filter(|shared| shared.points * SMALLEST_SPEAKER >= of_topic[0].points);
        weighty.max_by_key(|shared| (telling(&shared.clue).rank, shared.points)).copied()
    };
    // "Attack with Qxh7+" adds nothing to the sacrifice on h7.
    let repeats_a_move = |shared: &Shared| {
        matches!(shared.clue.family, Family::Attack | Family::LastMove)
            && topics.iter().any(|(topic, _)| *topic == Topic::Move(shared.clue.ply))
    };
    topics.iter().filter_map(speaker).filter(|shared| !repeats_a_move(shared)).collect()
}

/// "Here" is the hit, whose squares and moves are named, and "there" the reference.
pub(crate) fn reasons(
    wanted: &Wanted,
    found: &Match,
    hit: &Features,
    ideas: &Ideas,
    references: &[Features],
) -> Vec<Reason> {
    let reason = |Shared { probe, clue, .. }| {
        let probe = &wanted.probes[probe];
        let reference = &references[probe.reference];
        let mut text = words(&clue, hit, ideas);
        let mut plies = [clue.ply, probe.clue.ply];
        if clue.family == Family::OpeningPosition {
            plies = opening::last_shared_position(hit, reference).unwrap_or(plies);
            text = opening::shared_name(hit, reference, plies[0]).unwrap_or(text);
        }
        let [here, there] = plies;
        let text = format!(
            "{text}: move {} here, move {} there",
            hit.replay.move_number(here.index()),
            reference.replay.move_number(there.index())
        );
        Reason { text, ply: here, reference: probe.reference, reference_ply: Some(there) }
    };
    speakers(found).into_iter().take(MOST_REASONS).map(reason).collect()
}
