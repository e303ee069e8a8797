//! The games that pass, best first, a batch at a time.
//!
//! Ties fall to the lower id, so no layout of segments or shards changes an order.

use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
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
const LARGEST_BATCH: usize = 200_000;
/// Each batch is this many times the last, since each costs a pass over all the keys.
const GROWTH: usize = 16;

/// One pass over the keys of a segment's games. Greater is better, and a game whose key is 0 is left out.
pub(super) trait Scan {
    /// Drops the games whose keys are out of this range from a block. Blocks come in order.
    fn keep_within(&mut self, docs: &mut Vec<u32>, least: u64, most: u64);

    /// That of a game that was kept in the last block.
    fn key(&self, doc: u32) -> u64;
}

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

    /// One segment's next `count` games. The filters are tried only on games whose keys would earn them a
    /// place. `bar` is a key that `count` games of some segment reach, so that no lower one can have a place.
    fn best_of(&self, filter: &'a SegmentFilter<'a>, count: usize, bar: &AtomicU64) -> Result<Vec<Ranked>> {
        let orders = filter.segment.column(column::ORDER)?;
        let mut scan = (self.scanner)(filter)?;
        let most = self.after.map_or(u64::MAX, |after| after.key.0);
        let mut best = BinaryHeap::<Ranked>::new();
        filter.candidates(|docs| {
            let worst = best.peek().copied().filter(|_| best.len() == count);
            let own_bar = worst.map_or(1, |worst| worst.key.0);
            let least = bar.fetch_max(own_bar, Relaxed).max(own_bar);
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
            for game in docs.iter().copied().map(ranked) {
                if best.len() < count {
                    best.push(game);
                } else if let Some(mut worst) = best.peek_mut().filter(|worst| game < **worst) {
                    *worst = game;
                }
            }
            self.deadline.check()
        })?;
        Ok(best.into_vec())
    }

    fn refill(&mut self) -> Result<()> {
        let size = std::mem::take(&mut self.size);
        let bar = AtomicU64::new(1);
        let join = |mut all: Vec<Ranked>, more: Vec<Ranked>| {
            all.extend(more);
            if all.len() > size {
                all.select_nth_unstable(size);
                all.truncate(size);
            }
            Ok(all)
        };
        let segments = self.filters.par_iter().with_max_len(1);
        let mut best = segments.map(|filter| self.best_of(filter, size, &bar)).try_reduce(Vec::new, join)?;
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
