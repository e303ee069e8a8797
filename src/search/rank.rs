//! The games that pass, best first, a batch at a time.
//!
//! Ties fall to the lower id, so no layout of segments or shards changes an order.

use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    sync::{Mutex, PoisonError},
};

use rayon::prelude::*;

use super::segment_filter::{SegmentFilter, keep};
use crate::{
    deadline::Deadline,
    derived::Order,
    error::Result,
    index::store::{Address, column},
};

/// Bounds the memory of a search for all games.
pub(super) const LARGEST_BATCH: usize = 200_000;
/// Each batch is this many times the last, since each costs a pass over all the keys.
const GROWTH: usize = 16;

/// One pass over the keys of a segment's games. Greater is better, and a game whose key is 0 is left out.
pub(super) trait Scan {
    /// Drops the games whose keys are out of this range from a block. Blocks come in order.
    fn keep_within(&mut self, docs: &mut Vec<u32>, least: u64, most: u64);

    /// That of a game that was kept in the last block.
    fn key(&self, doc: u32) -> u64;
}

/// Games in an order of merit.
pub(super) type BestFirst<'a> = Box<dyn Iterator<Item = Result<Ranked>> + 'a>;

/// Starts a scan of a filter's segment.
type Scanner<'a> = Box<dyn Fn(&'a SegmentFilter<'a>) -> Result<Box<dyn Scan + 'a>> + Sync + 'a>;

/// Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked {
    pub key: Reverse<u64>,
    pub order: Order,
    pub address: Address,
}

/// A game at its final place among the hits.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub ranked: Ranked,
    /// Of a better hit.
    pub is_near_copy: bool,
}

impl From<Ranked> for Placed {
    fn from(ranked: Ranked) -> Placed {
        Placed { ranked, is_near_copy: false }
    }
}

pub(super) struct Ranking<'a> {
    filters: &'a [SegmentFilter<'a>],
    scanner: Scanner<'a>,
    batch: std::vec::IntoIter<Ranked>,
    /// The size of the next batch; 0 after the last.
    size: usize,
    /// The last game of the batch before.
    after: Option<Ranked>,
    deadline: Deadline,
}

impl<'a> Ranking<'a> {
    /// `expected` is how many games will probably be taken.
    pub fn new(
        filters: &'a [SegmentFilter<'a>],
        scanner: Scanner<'a>,
        expected: usize,
        deadline: Deadline,
    ) -> Ranking<'a> {
        let size = expected.clamp(1, LARGEST_BATCH);
        Ranking { filters, scanner, batch: Vec::new().into_iter(), size, after: None, deadline }
    }

    /// Adds one segment's games to the best `count` that all threads have found so far. The filters are tried only on
    /// games whose keys would earn them a place.
    fn add_best(&self, filter: &'a SegmentFilter<'a>, count: usize, best: &Mutex<BinaryHeap<Ranked>>) -> Result<()> {
        let orders = filter.segment.column(column::ORDER)?;
        let mut scan = (self.scanner)(filter)?;
        let most = self.after.map_or(u64::MAX, |after| after.key.0);
        let best = || best.lock().unwrap_or_else(PoisonError::into_inner);
        filter.candidates(|docs| {
            let worst = Some(best()).filter(|best| best.len() == count).and_then(|best| best.peek().copied());
            let least = worst.map_or(1, |worst| worst.key.0);
            scan.keep_within(docs, least, most);
            if docs.is_empty() {
                return Ok(());
            }
            let ranked = |doc| Ranked {
                key: Reverse(scan.key(doc)),
                order: orders.get(doc),
                address: filter.segment.address(doc),
            };
            if worst.or(self.after).is_some() {
                let wins_its_tie = |game: Ranked| Some(game) > self.after && worst.is_none_or(|worst| game < worst);
                keep(docs, |doc| ![least, most].contains(&scan.key(doc)) || wins_its_tie(ranked(doc)));
            }
            filter.apply(docs);
            // Other threads must not wait while the columns are read.
            let games: Vec<Ranked> = docs.iter().copied().map(ranked).collect();
            let mut best = best();
            for game in games {
                if best.len() < count {
                    best.push(game);
                } else if let Some(mut worst) = best.peek_mut().filter(|worst| game < **worst) {
                    *worst = game;
                }
            }
            self.deadline.check()
        })
    }

    fn refill(&mut self) -> Result<()> {
        let size = std::mem::take(&mut self.size);
        let best = Mutex::default();
        self.filters.par_iter().with_max_len(1).try_for_each(|filter| self.add_best(filter, size, &best))?;
        let mut best = best.into_inner().unwrap_or_else(PoisonError::into_inner).into_vec();
        best.sort_unstable();
        if best.len() == size {
            self.size = (size * GROWTH).min(LARGEST_BATCH);
        }
        self.after = best.last().copied();
        self.batch = best.into_iter();
        Ok(())
    }
}

impl Iterator for Ranking<'_> {
    type Item = Result<Ranked>;

    fn next(&mut self) -> Option<Result<Ranked>> {
        if self.batch.len() == 0
            && self.size > 0
            && let Err(error) = self.refill()
        {
            return Some(Err(error));
        }
        self.batch.next().map(Ok)
    }
}
