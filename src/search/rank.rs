//! The games that pass, best first, a batch at a time.
//!
//! Ties fall to the lower id, so no layout of segments or shards changes an order.

use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use rayon::prelude::*;

use super::{
    filter::{Sieve, keep},
    query::SortKey,
};
use crate::{
    error::{Error, Result},
    features::sacrifice::Kind,
    store::{Address, Column, Marks, Segment, Values},
};

/// Bounds the memory of a search for all games.
const LARGEST_BATCH: usize = 200_000;

/// Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ranked {
    pub key: Reverse<u64>,
    pub id: u64,
    pub address: Address,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Deadline(pub Option<Instant>);

impl Deadline {
    pub fn check(self) -> Result<()> {
        if self.0.is_some_and(|deadline| Instant::now() > deadline) { Err(Error::TimedOut) } else { Ok(()) }
    }
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Points(&'a [u16]),
    Column(Values<'a>),
    Sum(Values<'a>, Values<'a>),
    Sacrifices(Marks<'a>),
}

/// One segment's keys. A game whose key is 0 is left out.
#[derive(Clone, Copy)]
pub(super) struct Keys<'a> {
    source: Source<'a>,
    reverse: bool,
    /// An unknown date or rating goes last in either order.
    has_unknowns: bool,
}

impl<'a> Keys<'a> {
    pub fn points(points: &'a [u16]) -> Keys<'a> {
        Keys { source: Source::Points(points), reverse: false, has_unknowns: false }
    }

    pub fn sorted_by(segment: &'a Segment, sort: SortKey, reverse: bool) -> Result<Keys<'a>> {
        let column = |column| segment.column(column).map(Source::Column);
        let source = match sort {
            SortKey::Score | SortKey::Date => column(Column::Date)?,
            SortKey::Moves => column(Column::Moves)?,
            SortKey::Sharpness => column(Column::Sharpness)?,
            SortKey::Tension => column(Column::Tension)?,
            SortKey::Beauty => column(Column::Beauty)?,
            SortKey::Elo => Source::Sum(segment.column(Column::WhiteElo)?, segment.column(Column::BlackElo)?),
            SortKey::Sacrifices => Source::Sacrifices(segment.sacrifices()?),
        };
        Ok(Keys { source, reverse, has_unknowns: matches!(sort, SortKey::Score | SortKey::Date | SortKey::Elo) })
    }

    #[inline(always)]
    pub fn get(self, doc: u32) -> u64 {
        let value = match self.source {
            Source::Points(points) => return points[doc as usize].into(),
            Source::Column(values) => values.get(doc),
            Source::Sum(first, second) => first.get(doc) + second.get(doc),
            Source::Sacrifices(marks) => marks.of(doc).filter(|mark| mark.kind() != Kind::Pawn).count() as u64,
        };
        if self.reverse && !(self.has_unknowns && value == 0) { !value } else { value + 1 }
    }

    /// The two usual sources get a loop of their own.
    fn keep_within(self, docs: &mut Vec<u32>, least: u64, most: u64) {
        let is_within = |key: u64| key.wrapping_sub(least) <= most.wrapping_sub(least);
        // Once the best few are known, most runs of games have none that could join them.
        let run = docs.first().zip(docs.last()).map(|(&first, &last)| first as usize..last as usize + 1);
        let is_hopeless = run.filter(|run| run.len() == docs.len()).is_some_and(|run| match self.source {
            Source::Points(points) => u64::from(points[run].iter().fold(0, |most, &sum| sum.max(most))) < least,
            Source::Column(values) => !self.reverse && !values.may_reach(run, least - 1),
            _ => false,
        });
        match self.source {
            _ if is_hopeless => docs.clear(),
            Source::Points(points) => keep(docs, |doc| is_within(points[doc as usize].into())),
            Source::Column(values) if !self.reverse => keep(docs, |doc| is_within(values.get(doc) + 1)),
            _ => keep(docs, |doc| is_within(self.get(doc))),
        }
    }
}

/// The filters are tried only on games whose keys would earn them a place. `bar` is a key that
/// `count` games of some segment reach, so that no lower one can have a place.
fn best_of(sieve: &Sieve, keys: Keys, count: usize, after: Option<Ranked>, bar: &AtomicU64) -> Result<Vec<Ranked>> {
    let (ids, mut best) = (sieve.segment.column(Column::Id)?, BinaryHeap::<Ranked>::new());
    let most = after.map_or(u64::MAX, |after| after.key.0);
    let ranked = |doc| Ranked { key: Reverse(keys.get(doc)), id: ids.get(doc), address: sieve.segment.address(doc) };
    sieve.candidates(|docs| {
        let worst = best.peek().copied().filter(|_| best.len() == count);
        let own = worst.map_or(1, |worst| worst.key.0);
        let least = bar.fetch_max(own, Relaxed).max(own);
        keys.keep_within(docs, least, most);
        if worst.or(after).is_some() {
            keep(docs, |doc| match keys.get(doc) {
                key if key == least || key == most => {
                    Some(ranked(doc)) > after && worst.is_none_or(|worst| ranked(doc) < worst)
                }
                _ => true,
            });
        }
        sieve.sift(docs);
        for &doc in &*docs {
            if best.len() < count {
                best.push(ranked(doc));
            } else if let Some(mut worst) = best.peek_mut().filter(|worst| ranked(doc) < **worst) {
                *worst = ranked(doc);
            }
        }
    });
    Ok(best.into_vec())
}

pub(super) struct Ranking<'a> {
    parts: Vec<(&'a Sieve<'a>, Keys<'a>)>,
    batch: std::vec::IntoIter<Ranked>,
    /// The size of the next batch; 0 after the last.
    size: usize,
    after: Option<Ranked>,
    deadline: Deadline,
}

impl<'a> Ranking<'a> {
    /// `expected` is how many games will probably be taken.
    pub fn new(sieves: &'a [Sieve<'a>], keys: Vec<Keys<'a>>, expected: usize, deadline: Deadline) -> Ranking<'a> {
        Ranking {
            parts: sieves.iter().zip(keys).collect(),
            batch: Vec::new().into_iter(),
            size: expected.clamp(1, LARGEST_BATCH),
            after: None,
            deadline,
        }
    }

    fn refill(&mut self) -> Result<()> {
        let (size, bar) = (std::mem::take(&mut self.size), AtomicU64::new(1));
        let cut = |mut all: Vec<Ranked>, more: Vec<Ranked>| {
            all.extend(more);
            if all.len() > size {
                all.select_nth_unstable(size);
                all.truncate(size);
            }
            Ok(all)
        };
        let of_part = |(sieve, keys): &(&Sieve, Keys)| {
            self.deadline.check().and_then(|()| sieve.segment.guarded(|| best_of(sieve, *keys, size, self.after, &bar)))
        };
        let mut best = self.parts.par_iter().with_max_len(1).map(of_part).try_reduce(Vec::new, cut)?;
        best.sort_unstable();
        if best.len() == size {
            self.size = (size * 16).min(LARGEST_BATCH);
        }
        (self.after, self.batch) = (best.last().copied(), best.into_iter());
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
