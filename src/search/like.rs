//! Ranking by likeness, in two stages. The index's `Sums` bound each game's score, and the best games by that bound
//! are replayed and compared in full. The bound is nearly always the score, so few more are replayed than are shown.

use std::{cmp::Reverse, collections::BTreeMap, iter::Peekable};

use rayon::prelude::*;

use super::{
    copies::{Original, Trail},
    rank::{Placed, Ranked, Ranking},
};
use crate::{
    deadline::Deadline,
    error::Result,
    features::Features,
    likeness::{Clues, Wanted},
    store::{Address, Store},
};

/// The most games that wait for a better one to turn up. The best of them is then given out.
const WINDOW: usize = 192;
/// The most games that are compared at a time.
const BLOCK: usize = 32;
/// For the copies of the reference, and others that fall back.
const SPARE: usize = 2;
/// Copies of the reference are looked for among this many of the best candidates.
pub(super) const SUSPECTS: usize = 320;
/// Only this many of the best hits push their near-copies down.
const GUARDED_HITS: usize = 100;

pub(crate) struct Like {
    pub wanted: Wanted,
    pub references: Vec<Features>,
    pub(super) originals: Vec<Original>,
}

impl Like {
    pub fn is_copy(&self, line: &[u8]) -> bool {
        self.originals.iter().any(|original| original.has_copy(line))
    }

    /// The second stage. A game that the first stage gave points keeps at least one.
    pub fn compare(&self, store: &Store, address: Address) -> Result<u64> {
        let segment = store.segment(address);
        let sacrifices = segment.known_sacrifices(address.doc)?;
        let features = Features::of_replay(segment.replay(address.doc)?, sacrifices.as_deref());
        Ok(self.wanted.compare(&Clues::of(&features)).points.max(1).into())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Originality {
    /// Among the best candidates, so perhaps a copy of the reference.
    Suspect,
    Clear,
    NearCopy,
}

/// Hits in order of their full score.
pub(super) struct Hits<'a> {
    like: &'a Like,
    store: &'a Store,
    candidates: Peekable<Ranking<'a>>,
    block: usize,
    compared: usize,
    waiting: BTreeMap<Ranked, Originality>,
    /// Near-copies that wait do not fill the window.
    pushed_down: usize,
    given: Vec<Trail>,
    last_points: u64,
    deadline: Deadline,
}

impl<'a> Hits<'a> {
    /// `wanted` is how many hits will be taken. `candidates` is told how many of its games that will need.
    pub fn new(
        like: &'a Like,
        store: &'a Store,
        wanted: usize,
        candidates: impl FnOnce(usize) -> Ranking<'a>,
        deadline: Deadline,
    ) -> Hits<'a> {
        let block = wanted.saturating_add(SPARE).min(BLOCK);
        Hits {
            like,
            store,
            candidates: candidates(wanted.saturating_add(block + 2 * SPARE)).peekable(),
            block,
            compared: 0,
            waiting: BTreeMap::new(),
            pushed_down: 0,
            given: Vec::new(),
            last_points: u64::MAX,
            deadline,
        }
    }

    /// Compares candidates until none that is left can beat the best that waits, or the window is full.
    fn fill(&mut self) -> Result<()> {
        loop {
            let room = (WINDOW + self.pushed_down).saturating_sub(self.waiting.len());
            let is_settled = |bound: &Ranked| self.waiting.keys().next().is_some_and(|best| best < bound);
            if room == 0 || self.candidates.peek().is_none_or(|next| next.as_ref().is_ok_and(is_settled)) {
                return Ok(());
            }
            self.deadline.check()?;
            let compare = |ranked: Ranked| {
                let points = self.like.compare(self.store, ranked.address)?;
                Ok(Ranked { key: Reverse(points.min(ranked.key.0)), ..ranked })
            };
            let block: Vec<_> = self.candidates.by_ref().take(self.block.min(room)).collect::<Result<_>>()?;
            for ranked in block.into_par_iter().map(compare).collect::<Result<Vec<_>>>()? {
                let originality = if self.compared < SUSPECTS { Originality::Suspect } else { Originality::Clear };
                self.compared += 1;
                self.waiting.insert(ranked, originality);
            }
        }
    }

    fn advance(&mut self) -> Result<Option<Placed>> {
        loop {
            self.fill()?;
            let Some((mut best, originality)) = self.waiting.pop_first() else { return Ok(None) };
            let line = self.store.line(best.address);
            if originality == Originality::Suspect && self.like.is_copy(line) {
                continue;
            } else if originality == Originality::NearCopy {
                self.pushed_down -= 1;
            } else if self.given.len() < GUARDED_HITS {
                let trail = Trail::of(line);
                if self.given.iter().any(|earlier| trail.is_near(earlier)) {
                    self.waiting.insert(Ranked { key: Reverse(best.key.0.div_ceil(2)), ..best }, Originality::NearCopy);
                    self.pushed_down += 1;
                    continue;
                }
                self.given.push(trail);
            }
            // A game from beyond the window may beat one that was given already; it is shown level with it.
            self.last_points = self.last_points.min(best.key.0);
            best.key.0 = self.last_points;
            return Ok(Some(Placed { ranked: best, is_near_copy: originality == Originality::NearCopy }));
        }
    }
}

impl Iterator for Hits<'_> {
    type Item = Result<Placed>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().transpose()
    }
}
