//! Puts each share of a score down to one of the reference's stories.

use strum::VariantArray;

use crate::{
    analysis::Analysis,
    ideas::Motif,
    likeness::{
        GameVectors, Match, Weights,
        clue::Clue,
        family::{Family, Part},
        vector::credit,
    },
    moments::{Passage, Subject},
};

/// A topic is worth telling of if it gave this share of the score.
const LEAST_SHARE: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    /// By its place among the reference's key moments.
    Moment(usize),
    /// A plan or tactic that is none of them.
    Motif(Motif),
    Pawns,
    Opening,
    Ending,
}

/// What a hit shares of one topic.
pub struct Shared {
    pub topic: Topic,
    score: f32,
    pub is_weighty: bool,
    /// The hit's combination that was paired with the topic's.
    pub combination: Option<Passage>,
    /// The weightiest clue that has a name or else any, as the reference and the hit have it.
    pub clues: Option<SharedClue>,
}

#[derive(Clone, Copy)]
pub struct SharedClue {
    pub there: Clue,
    pub here: Clue,
    score: f32,
}

impl SharedClue {
    fn says_more_than(&self, other: &SharedClue) -> bool {
        (self.here.motif.is_some(), self.score) > (other.here.motif.is_some(), other.score)
    }
}

/// The key moment that a clue is part of. A plan is part of a combination only if it is no moment by itself.
fn moment_of(clue: &Clue, reference: &Analysis) -> Option<usize> {
    let mut moments = reference.moments().list.iter();
    if clue.family.part() == Some(Part::Tactics) {
        return moments.position(|moment| moment.is_tactical() && moment.passage.span.contains(clue.ply.index()));
    }
    let motif = clue.motif?;
    let is_plan = |subject| matches!(subject, Subject::Plan(_));
    let as_plan = moments.clone().position(|moment| is_plan(moment.subject) && moment.motifs.contains(motif));
    as_plan.or(moments.position(|moment| moment.passage.key == clue.ply.index() && moment.motifs.contains(motif)))
}

fn topic_of(clue: &Clue, reference: &Analysis) -> Option<Topic> {
    if let Some(moment) = moment_of(clue, reference) {
        return Some(Topic::Moment(moment));
    }
    match (clue.family.part()?, clue.motif) {
        (_, Some(motif)) if motif.is_pawn_structure() => Some(Topic::Pawns),
        (_, Some(motif)) => Some(Topic::Motif(motif)),
        (Part::Opening, _) => Some(Topic::Opening),
        (Part::Ending, _) => {
            let is_the_ending = |subject| matches!(subject, Subject::Ending(_));
            let moment = reference.moments().list.iter().position(|moment| is_the_ending(moment.subject));
            Some(moment.map_or(Topic::Ending, Topic::Moment))
        }
        (Part::Pawns, _) => Some(Topic::Pawns),
        _ => {
            matches!(clue.family, Family::CentreKind | Family::PawnKind | Family::PawnKindPlace).then_some(Topic::Pawns)
        }
    }
}

fn entry(all: &mut Vec<Shared>, topic: Topic) -> &mut Shared {
    let place = all.iter().position(|shared| shared.topic == topic).unwrap_or_else(|| {
        all.push(Shared { topic, score: 0.0, is_weighty: false, combination: None, clues: None });
        all.len() - 1
    });
    &mut all[place]
}

/// The weightiest first. `found` is the match of `sought`, the reference's vectors, with the hit's.
pub fn topics(
    reference: &Analysis,
    sought: &GameVectors,
    hit: &GameVectors,
    found: &Match,
    weights: &Weights,
) -> Vec<Shared> {
    let mut all = Vec::new();
    for pair in &found.pairs {
        let passage = sought.combinations[pair.own].vector.passage;
        if let Some(moment) = reference.moments().list.iter().position(|moment| moment.passage.has_key_of(passage)) {
            let shared = entry(&mut all, Topic::Moment(moment));
            shared.score += pair.score;
            shared.combination.get_or_insert(hit.combinations[pair.other].vector.passage);
        }
    }
    for part in Part::VARIANTS.iter().map(|&part| part as usize).filter(|&part| found.parts[part] > 0.0) {
        let wrong_side = weights.parts[part].wrong_side;
        let product = sought.parts[part].dot(&hit.parts[part], wrong_side).with_colours(found.colours_reversed);
        sought.parts[part].for_each_shared(&hit.parts[part], |there, here| {
            let Some(topic) = topic_of(&there.clue, reference) else { return };
            let credit = credit(there.clue.sides, here.clue.sides, found.colours_reversed, wrong_side);
            let score = found.parts[part] * there.value * here.value * credit / product;
            let clue = SharedClue { there: there.clue, here: here.clue, score };
            let shared = entry(&mut all, topic);
            shared.score += score;
            if shared.clues.is_none_or(|best| clue.says_more_than(&best)) {
                shared.clues = Some(clue);
            }
        });
    }
    all.iter_mut().for_each(|shared| shared.is_weighty = shared.score >= LEAST_SHARE * found.score());
    all.sort_by(|a, b| b.score.total_cmp(&a.score));
    all
}
