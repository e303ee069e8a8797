//! Finds the passage of a game that is most like a given one.

use super::{
    PassageVector,
    alignment::Sketch,
    clues_knowing, clues_of,
    effects::Effects,
    may_be_within,
    themes::{REMARKS, chances, remark_inputs},
};
use crate::{
    analysis::Analysis,
    features::Replay,
    ideas::{Group, Motifs},
    likeness::{Weights, clue::Clue, game_clues},
    moments::Passage,
};

/// How many places are tried for the likeness of their moves alone, and how many for a motif that they share.
const PLACES_BY_MOVES: usize = 2;
const PLACES_BY_MOTIF: usize = 4;
/// A combination is told by its moves, so remarks count for this much less there.
const LESS_FOR_A_COMBINATION: f32 = 0.6;
const LONGEST_PAYOFF: usize = 24;

pub struct SoughtPassage {
    pub vector: PassageVector,
    effects: Effects,
    /// How many pieces and pawns were on the board at its key.
    pieces: usize,
    /// The chance of each remark on it, and what those count for.
    remarks: [f32; REMARKS],
    share_of_remarks: f32,
}

impl SoughtPassage {
    pub fn new(game: &Analysis, passage: Passage, weights: &Weights) -> SoughtPassage {
        let replay = &game.features.replay;
        let own = clues_of(game, &game_clues(game), passage, weights);
        SoughtPassage {
            vector: PassageVector::with_clues(game, &own, passage, weights),
            remarks: chances(&weights.remarks, &remark_inputs(&own)),
            share_of_remarks: weights.combinations.remark
                * (1.0 - LESS_FOR_A_COMBINATION * game.moments().drama(passage.key)),
            effects: (passage.span.first..=passage.span.last).map(|ply| Effects::of(replay, ply)).collect(),
            pieces: replay.board(passage.key).occupied().count(),
        }
    }

    /// How likely a player is to make the same remark on another passage, where as likely as on this one is 2/3.
    fn same_remark(&self, clues: &[Clue], weights: &Weights) -> f32 {
        let product =
            |other: &[f32; REMARKS]| self.remarks.iter().zip(other).skip(1).map(|(own, its)| own * its).sum::<f32>();
        let shared = product(&chances(&weights.remarks, &remark_inputs(clues)));
        shared / (shared + 0.5 * product(&self.remarks))
    }
}

/// Where the moves themselves are likest. This finds the ideas that have no name.
fn places_by_moves(wanted: &PassageVector, replay: &Replay) -> Vec<usize> {
    let sketches: Vec<_> = (0..=replay.plies()).map(|ply| Sketch::of(replay, ply)).collect();
    let mut fits: Vec<_> = (1..=replay.plies()).map(|ply| (ply, wanted.moves.fit_at(&sketches, ply))).collect();
    let take_best = || {
        let best = (0..fits.len()).rev().max_by(|&a, &b| fits[a].1.total_cmp(&fits[b].1))?;
        Some(fits.remove(best).0)
    };
    std::iter::from_fn(take_best).take(PLACES_BY_MOVES).collect()
}

/// Where most of the same things are done to the position within as many moves, and as many pieces are left.
/// `effects` are those of each move.
fn place_by_effects(sought: &SoughtPassage, replay: &Replay, effects: &[Effects]) -> Option<usize> {
    let merit = |&key: &usize| {
        let span = sought.vector.passage.moved_to(replay, key).span;
        let own: Effects = effects[span.first - 1..span.last].iter().copied().collect();
        let shared = own.shared(sought.effects);
        let unlike = own.shared(own) - shared;
        6 * shared as isize
            - 2 * unlike as isize
            - replay.board(key).occupied().count().abs_diff(sought.pieces) as isize
    };
    (1..=replay.plies()).rev().max_by_key(merit)
}

/// Where the game has the motifs that weigh most in the wanted passage.
fn places_by_motif(wanted: &PassageVector, game: &Analysis) -> Vec<usize> {
    let replay = &game.features.replay;
    let mut terms: Vec<_> = wanted.vector.terms.iter().filter(|term| term.clue.motif.is_some()).collect();
    terms.sort_by(|a, b| b.value.total_cmp(&a.value));
    let mut tried = Motifs::default();
    let mut places = Vec::new();
    for Clue { motif, sides, ply, .. } in terms.into_iter().map(|term| term.clue) {
        let Some(motif) = motif.filter(|&motif| !tried.contains(motif)) else { continue };
        tried = tried.with(motif);
        let of_motif = game.ideas().list.iter().filter(|idea| idea.motif == motif);
        let Some(idea) = of_motif.rev().max_by_key(|idea| idea.clarity) else { continue };
        // The key lies as far into the idea as it does in the wanted passage, and is a move of the same side.
        let further = wanted.passage.key as isize - ply.index() as isize;
        let latest = if motif.group() == Group::Tactic { replay.plies() } else { idea.last_ply.index() };
        let key = idea.ply.index().saturating_add_signed(further).clamp(1, latest);
        let side = if sides.agree(wanted.passage.side.into(), false) { idea.side } else { !idea.side };
        places.extend([key, key + 1].into_iter().find(|&ply| replay.steps.get(ply).is_some_and(|it| it.side == side)));
    }
    places.truncate(PLACES_BY_MOTIF);
    places
}

/// A passage goes on to the end of any idea that it shares with the wanted one, within reason.
fn payoff(wanted: &PassageVector, own: &PassageVector) -> usize {
    let span = own.passage.span;
    let mut last = span.last;
    own.vector.for_each_shared(&wanted.vector, |term, _| {
        if term.clue.motif.is_some_and(|motif| motif.group() != Group::Structure) {
            last = last.max(term.clue.last_ply.index().min(span.first + LONGEST_PAYOFF));
        }
    });
    last
}

/// With its likeness. `None` for a game without moves.
pub fn closest(
    sought: &SoughtPassage,
    game: &Analysis,
    clues: &[Clue],
    weights: &Weights,
) -> Option<(PassageVector, f32)> {
    let replay = &game.features.replay;
    let wanted = &sought.vector;
    let effects: Vec<_> = (1..=replay.plies()).map(|ply| Effects::of(replay, ply)).collect();
    let clues: Vec<Clue> = clues.iter().copied().filter(may_be_within).collect();
    let mut passages: Vec<Passage> = game.moments().list.iter().map(|moment| moment.passage).collect();
    for key in places_by_motif(wanted, game)
        .into_iter()
        .chain(places_by_moves(wanted, replay))
        .chain(place_by_effects(sought, replay, &effects))
    {
        let passage = wanted.passage.moved_to(replay, key);
        if !passages.contains(&passage) {
            passages.push(passage);
        }
    }
    let compared = passages.into_iter().map(|passage| {
        let clues = clues_knowing(|ply| effects[ply - 1], game, &clues, passage, weights);
        let own = PassageVector::with_clues(game, &clues, passage, weights);
        let share = sought.share_of_remarks;
        let likeness = (1.0 - share) * wanted.likeness(&own, weights) + share * sought.same_remark(&clues, weights);
        (own, likeness)
    });
    let (mut own, likeness) = compared.rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
    own.passage.span.last = payoff(wanted, &own);
    Some((own, likeness))
}
