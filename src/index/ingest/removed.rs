//! What is remembered of the copies that were removed from a file, so that they and their corrections stay out.

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::game::{Edition, Game, MovesId, Stay, Tags};

/// Tells a copy by its moves and tags.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct CopyHash(u64);

impl CopyHash {
    pub fn of(copy: &Game) -> CopyHash {
        let mut hasher = Xxh3::with_seed(copy.line.id().0);
        copy.tags.hash(&mut hasher);
        CopyHash(hasher.finish())
    }
}

/// All that it takes to tell a correction of a copy.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RemovedCopy {
    pub moves: MovesId,
    pub tags: Tags,
    stays: Vec<Stay>,
}

impl RemovedCopy {
    pub fn is_in_its_file(&self) -> bool {
        self.stays.iter().any(|stay| stay.left.is_none())
    }

    /// Notes whether an edition of its file holds it.
    pub fn note(&mut self, edition: Edition, is_held: bool) {
        if !is_held {
            self.stays.iter_mut().for_each(|stay| stay.left = stay.left.or(Some(edition)));
        } else if !self.is_in_its_file() {
            self.stays.push(Stay { came: edition, left: None });
        }
    }

    /// As it would be stored beside a copy with its moves and from its file.
    pub fn beside(&self, copy: &Game) -> Game {
        let mut game = Game { tags: self.tags.clone(), line: copy.line.clone(), extras: None, ..*copy };
        game.set_stays(self.stays.clone());
        game
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct RemovedCopies(BTreeMap<CopyHash, RemovedCopy>);

impl RemovedCopies {
    pub fn insert(&mut self, copy: &Game) {
        let removed = RemovedCopy { moves: copy.line.id(), tags: copy.tags.clone(), stays: copy.stays().into() };
        self.0.insert(CopyHash::of(copy), removed);
    }

    /// Of a copy that both have, this one's word counts.
    pub fn absorb(&mut self, other: RemovedCopies) {
        for (hash, copy) in other.0 {
            self.0.entry(hash).or_insert(copy);
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (CopyHash, &mut RemovedCopy)> {
        self.0.iter_mut().map(|(&hash, copy)| (hash, copy))
    }

    /// Those with the moves of a copy that the file no longer holds. Only these can have been corrected.
    pub fn open_to_correction(&self) -> FxHashMap<MovesId, Vec<RemovedCopy>> {
        let mut by_moves: FxHashMap<MovesId, Vec<RemovedCopy>> = FxHashMap::default();
        self.0.values().for_each(|copy| by_moves.entry(copy.moves).or_default().push(copy.clone()));
        by_moves.retain(|_, copies| !copies.iter().all(RemovedCopy::is_in_its_file));
        by_moves
    }
}
