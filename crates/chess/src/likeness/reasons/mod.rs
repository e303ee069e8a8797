//! Why a game was found: which of the reference's stories it shares, and where.

mod topics;
mod words;

use serde::Serialize;
use shakmaty::Bitboard;

pub(super) use self::topics::{Shared, Topic, topics};
use super::{Aspect, GameVectors, Wanted, Weights, passage, passage::PassageVector, wanted::Sought};
use crate::{
    analysis::Analysis,
    game::Ply,
    ideas::{Group, Idea, Motifs},
    likeness::game_clues,
    moments::Passage,
};

const MOST_REASONS: usize = 4;

/// Where in a game a reason holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub first: Ply,
    /// The move that matters most.
    pub key: Ply,
    pub last: Ply,
}

impl Place {
    pub fn at(ply: Ply) -> Place {
        Place { first: ply, key: ply, last: ply }
    }

    pub fn of_idea(idea: &Idea) -> Place {
        Place { last: idea.last_ply, ..Place::at(idea.ply) }
    }
}

impl From<Passage> for Place {
    fn from(Passage { key, span, .. }: Passage) -> Place {
        Place { first: Ply::at(span.first), key: Ply::at(key), last: Ply::at(span.last) }
    }
}

/// One thing that a reference would be shown for, and the query that asks for it alone.
///
/// Stability: this type is part of the JSON of a hit.
#[derive(Clone, Debug, Serialize)]
pub struct Story {
    pub title: String,
    /// Its number among the key moments, from 1.
    pub moment: Option<usize>,
    pub by: Option<Aspect>,
}

pub struct Reason {
    pub text: String,
    pub here: Place,
    /// Of the pieces that it speaks of, after its key move.
    pub squares: Bitboard,
    /// Which of the references it speaks of, and where in that.
    pub reference: usize,
    pub there: Option<Place>,
    pub story: Option<Story>,
}

impl Reason {
    /// For one that speaks of the hit alone.
    pub fn new(text: String, here: Place) -> Reason {
        Reason { text, here, squares: Bitboard::EMPTY, reference: 0, there: None, story: None }
    }
}

/// What a reason says, before it is told where in both games that is.
struct Telling {
    text: String,
    here: Place,
    there: Place,
}

impl Telling {
    fn reason(self, hit: &Analysis, reference: &Analysis, story: Story) -> Reason {
        let Telling { text, here, there } = self;
        let number = |game: &Analysis, place: Place| game.features.replay.move_number(place.key.index());
        let text = format!("{text}: move {} here, move {} there", number(hit, here), number(reference, there));
        Reason { there: Some(there), story: Some(story), ..Reason::new(text, here) }
    }
}

/// A shared plan tells of a quiet passage better than its key move does.
fn of_passages(wanted: &PassageVector, found: &PassageVector, hit: &Analysis) -> String {
    let mut motifs = Motifs::default();
    let mut weightiest = (0.0, None);
    found.vector.for_each_shared(&wanted.vector, |own, others| {
        let Some(motif) = own.clue.motif.filter(|motif| motif.group() != Group::Structure) else { return };
        motifs = motifs.with(motif);
        if own.value * others.value > weightiest.0 {
            weightiest = (own.value * others.value, Some(own.clue));
        }
    });
    let is_quiet = hit.moments().drama(found.passage.key) < 0.3;
    match weightiest.1.filter(|_| is_quiet).and_then(|clue| words::idea_of(&clue, hit)) {
        Some(idea) => hit.ideas().numbered_sentence(idea, &hit.features),
        None if is_quiet => words::of_like_moves(found.passage, hit),
        None => found.passage.sentence(&hit.features, hit.ideas(), motifs),
    }
}

impl Wanted {
    /// The weightiest first. "Here" is the hit, whose squares and moves are named, and "there" the reference.
    pub fn reasons(&self, hit: &Analysis) -> Vec<Reason> {
        let weights = Weights::fitted();
        match &self.sought {
            Sought::Games { vectors, emphasis } => {
                let own = GameVectors::of(hit, weights);
                let matches = vectors.iter().map(|reference| reference.compare(&own, emphasis, weights)).enumerate();
                let Some((place, found)) = matches.rev().max_by(|a, b| a.1.score().total_cmp(&b.1.score())) else {
                    return Vec::new();
                };
                let reference = &self.references[place];
                let mut reasons: Vec<Reason> = Vec::new();
                for shared in topics(reference, &vectors[place], &own, &found, weights) {
                    let Some(telling) = words::telling(&shared, hit, reference, found.colours_reversed) else {
                        continue;
                    };
                    let is_told =
                        |reason: &Reason| reason.here == telling.here && reason.text.starts_with(&telling.text);
                    if reasons.is_empty() || (shared.is_weighty && !reasons.iter().any(is_told)) {
                        let reason = telling.reason(hit, reference, words::story(&shared, reference));
                        reasons.push(Reason { reference: place, ..reason });
                    }
                }
                reasons.truncate(MOST_REASONS);
                reasons
            }
            Sought::Passage(wanted) => {
                let reference = &self.references[0];
                let closest = passage::closest(wanted, hit, &game_clues(hit), weights);
                let reason = |(found, _): (PassageVector, f32)| {
                    let text = of_passages(&wanted.vector, &found, hit);
                    let there = wanted.vector.passage;
                    let telling = Telling { text, here: found.passage.into(), there: there.into() };
                    telling.reason(hit, reference, words::story_of_passage(there, reference))
                };
                closest.map(reason).into_iter().collect()
            }
        }
    }
}
