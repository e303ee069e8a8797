//! Ranking by a game's most similar position. Clues and lookups give candidates, and each is replayed.

use std::cmp::Reverse;

use rayon::prelude::*;
use shakmaty::{Chess, Position};

use super::rank::{BestFirst, Ranked};
use crate::{
    derived::Lookup,
    error::Result,
    features::Material,
    index::store::{Segment, Store},
    likeness::{
        Sides,
        position::{Picture, query_terms},
    },
};

pub(super) const CANDIDATES: usize = 3000;
/// They take the places of a reference's copies, which are no hits.
const SPARE_CANDIDATES: usize = 16;
pub(super) const ALL_CANDIDATES: usize = CANDIDATES + SPARE_CANDIDATES;

/// Every game gets a point, so that a small index is searched whole.
pub(super) fn points(segment: &Segment, position: &Chess) -> Result<Vec<u16>> {
    let board = position.board();
    let mut mirrored = board.clone();
    mirrored.mirror();
    let mut points = vec![0u16; segment.docs() as usize];
    for term in query_terms(board) {
        for (_, list) in segment.with_clue(term.key)? {
            list.for_each(|doc, level| {
                let sum = &mut points[doc as usize];
                *sum = sum.saturating_add(term.points(Sides::BOTH, level, false));
            });
        }
    }
    points.iter_mut().for_each(|points| *points = points.saturating_add(1));
    // A lookup alone is mostly chance, but with some clues beside it the pawns are the very same.
    for (lookup, most) in [
        (Lookup::pawns(board), 20_000),
        (Lookup::pawns(&mirrored), 15_000),
        (Lookup::material(Material::of(board)), 2000),
    ] {
        segment.candidates(lookup)?.for_each(|doc, _| {
            let sum = &mut points[doc as usize];
            *sum = sum.saturating_add(most.min(most / 4 + 2 * (*sum).min(most)));
        });
    }
    Ok(points)
}

pub(super) fn closest_first(store: &Store, position: &Chess, candidates: BestFirst) -> Result<Vec<Ranked>> {
    let picture = Picture::new(position);
    let mut games = candidates.take(ALL_CANDIDATES).collect::<Result<Vec<_>>>()?;
    games.sort_unstable_by_key(|game| game.address);
    games.par_iter_mut().for_each(|game| game.key = Reverse(picture.closest(store.line(game.address)).points.into()));
    games.sort_unstable();
    Ok(games)
}
