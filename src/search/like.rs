//! Ranking by likeness, in two stages. The index's lists guess each game's score, and the best `Candidates` by that
//! guess are replayed and compared in full.

use std::{cmp::Reverse, collections::BTreeMap};

use rayon::prelude::*;

use super::{
    copies::{Original, Trail},
    rank::{BestFirst, Placed, Ranked},
};
use crate::{
    analysis::Analysis,
    deadline::Deadline,
    error::Result,
    features::Features,
    index::store::{Address, Store},
    likeness::{FULL_SCORE, MomentSet, Similarity, Wanted},
};

/// How many games are compared before the first hit is chosen.
const CANDIDATES: usize = 288;
/// Once this many of them are given out, as many more are compared. So a hit's place does not depend on the limit.
const BLOCK: usize = 32;
/// Copies of the reference are looked for among this many of the best candidates.
pub(super) const SUSPECTS: usize = 320;
/// Only this many of the best hits push their near-copies down.
const GUARDED_HITS: usize = 100;
/// The reference's main stories each get a hit among this many.
const FIRST_PAGE: usize = 10;

pub(crate) struct Like {
    pub wanted: Wanted,
    pub(super) originals: Vec<Original>,
}

impl Like {
    pub fn is_copy(&self, line: &[u8]) -> bool {
        self.originals.iter().any(|original| original.has_copy(line))
    }

    /// The second stage.
    pub fn compare(&self, store: &Store, address: Address) -> Result<Similarity> {
        let segment = store.segment(address);
        let sacrifices = segment.known_sacrifices(address.doc)?;
        let features = Features::of_replay(segment.replay(address.doc)?, sacrifices.as_deref());
        Ok(self.wanted.judge(&Analysis::new(features)))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Originality {
    /// Among the best candidates, so perhaps a copy of the reference.
    Suspect,
    Clear,
    NearCopy,
}

#[derive(Clone, Copy)]
struct Compared {
    originality: Originality,
    shared_moments: MomentSet,
}

/// Hits in order of their full score.
pub(super) struct Hits<'a> {
    like: &'a Like,
    store: &'a Store,
    candidates: BestFirst<'a>,
    compared: usize,
    waiting: BTreeMap<Ranked, Compared>,
    /// Near-copies that wait leave room for other candidates.
    pushed_down: usize,
    given: usize,
    /// Those of the best hits.
    trails: Vec<Trail>,
    /// The reference's main moments that no hit so far has shared.
    untold: MomentSet,
    last_points: u64,
    deadline: Deadline,
}

impl<'a> Hits<'a> {
    /// `wanted` is how many hits will be taken. `candidates` is told how many of its games that will need.
    pub fn new(
        like: &'a Like,
        store: &'a Store,
        wanted: usize,
        candidates: impl FnOnce(usize) -> BestFirst<'a>,
        deadline: Deadline,
    ) -> Hits<'a> {
        Hits {
            like,
            store,
            candidates: candidates(wanted.saturating_add(CANDIDATES + BLOCK)),
            compared: 0,
            waiting: BTreeMap::new(),
            pushed_down: 0,
            given: 0,
            trails: Vec::new(),
            untold: like.wanted.main_moments,
            last_points: u64::MAX,
            deadline,
        }
    }

    fn fill(&mut self) -> Result<()> {
        let room = (CANDIDATES + self.pushed_down).saturating_sub(self.waiting.len());
        if room < BLOCK {
            return Ok(());
        }
        let block: Vec<_> = self.candidates.by_ref().take(room).collect::<Result<_>>()?;
        let compare =
            |ranked: &Ranked| self.deadline.check().and_then(|()| self.like.compare(self.store, ranked.address));
        let verdicts: Vec<_> = block.par_iter().map(compare).collect::<Result<_>>()?;
        for (ranked, Similarity { score, shared_moments }) in block.into_iter().zip(verdicts) {
            // A game that the first stage gave points keeps at least one.
            let points = ((score * FULL_SCORE as f32).round() as u64).max(1);
            let originality = if self.compared < SUSPECTS { Originality::Suspect } else { Originality::Clear };
            self.compared += 1;
            self.waiting.insert(Ranked { key: Reverse(points), ..ranked }, Compared { originality, shared_moments });
        }
        Ok(())
    }

    /// The best game that waits. The last places of the first page go to the best games for the untold moments.
    fn choose(&self) -> Option<Ranked> {
        let places_left = FIRST_PAGE.saturating_sub(self.given);
        let is_urgent = (1..=self.untold.count()).contains(&places_left);
        let tells_more = |compared: &Compared| {
            compared.shared_moments.overlaps(self.untold) && compared.originality != Originality::NearCopy
        };
        let telling = is_urgent.then(|| self.waiting.iter().find(|(_, compared)| tells_more(compared))).flatten();
        telling.or(self.waiting.first_key_value()).map(|(&ranked, _)| ranked)
    }

    fn advance(&mut self) -> Result<Option<Placed>> {
        loop {
            self.fill()?;
            let best_points = self.waiting.first_key_value().map_or(0, |(best, _)| best.key.0);
            let Some((chosen, compared)) = self.choose().and_then(|it| self.waiting.remove_entry(&it)) else {
                return Ok(None);
            };
            let line = self.store.line(chosen.address);
            let is_near_copy = compared.originality == Originality::NearCopy;
            if compared.originality == Originality::Suspect && self.like.is_copy(line) {
                continue;
            } else if is_near_copy {
                self.pushed_down -= 1;
            } else if self.trails.len() < GUARDED_HITS {
                let trail = Trail::of(line);
                if self.trails.iter().any(|earlier| trail.is_near(earlier)) {
                    let halved = Ranked { key: Reverse(chosen.key.0.div_ceil(2)), ..chosen };
                    self.waiting.insert(halved, Compared { originality: Originality::NearCopy, ..compared });
                    self.pushed_down += 1;
                    continue;
                }
                self.trails.push(trail);
            }
            self.given += 1;
            self.untold = self.untold.without(compared.shared_moments);
            // Scores never rise down the list: a game that is out of its turn is shown level with its neighbour.
            self.last_points = self.last_points.min(best_points);
            return Ok(Some(Placed { ranked: Ranked { key: Reverse(self.last_points), ..chosen }, is_near_copy }));
        }
    }
}

impl Iterator for Hits<'_> {
    type Item = Result<Placed>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().transpose()
    }
}
