//! The games that pass, best first, a batch at a time.
//!
//! Ties fall to the lower id, so no layout of segments or shards changes an order.

use std::{cmp::Reverse, collections::BinaryHeap, time::Instant};

use rayon::prelude::*;

use super::{filter::Sieve, query::SortKey};
use crate::{
    error::{Error, Result},
    features::sacrifice::Kind,
    store::{Address, Column, Segment},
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

/// One segment's keys. A game whose key is 0 is left out.
pub(super) enum Keys<'a> {
    Points(&'a [u16]),
    Computed(Box<dyn Fn(u32) -> u64 + Send + Sync + 'a>),
}

impl<'a> Keys<'a> {
    pub fn sorted_by(segment: &'a Segment, sort: SortKey, reverse: bool) -> Result<Keys<'a>> {
        let column = |column| segment.column(column).map(|values| Box::new(move |doc| values.get(doc)));
        let value: Box<dyn Fn(u32) -> u64 + Send + Sync> = match sort {
            SortKey::Score | SortKey::Date => column(Column::Date)?,
            SortKey::Moves => column(Column::Moves)?,
            SortKey::Sharpness => column(Column::Sharpness)?,
            SortKey::Tension => column(Column::Tension)?,
            SortKey::Beauty => column(Column::Beauty)?,
            SortKey::Elo => {
                let (white, black) = (column(Column::WhiteElo)?, column(Column::BlackElo)?);
                Box::new(move |doc| white(doc) + black(doc))
            }
            SortKey::Sacrifices => {
                let marks = segment.sacrifices()?;
                Box::new(move |doc| {
                    let mut count = 0;
                    marks(doc, &mut |mark| count += u64::from(mark.kind() != Kind::Pawn));
                    count
                })
            }
        };
        // An unknown date or rating goes last in either order.
        let has_unknowns = matches!(sort, SortKey::Score | SortKey::Date | SortKey::Elo);
        Ok(Keys::Computed(Box::new(move |doc| match value(doc) {
            0 if has_unknowns => 1,
            value if reverse => !value,
            value => value.saturating_add(1),
        })))
    }

    #[inline]
    pub fn get(&self, doc: u32) -> u64 {
        match self {
            Keys::Points(points) => points[doc as usize].into(),
            Keys::Computed(key) => key(doc),
        }
    }
}

/// The filters are tried only on a game whose key would earn it a place.
fn best_of(sieve: &Sieve, keys: &Keys, count: usize, after: Option<Ranked>) -> Result<Vec<Ranked>> {
    let (ids, mut best, mut least) = (sieve.segment.column(Column::Id)?, BinaryHeap::<Ranked>::new(), 1);
    let most = after.map_or(u64::MAX, |after| after.key.0);
    sieve.candidates(|doc| {
        let key = keys.get(doc);
        if key < least || key > most {
            return;
        }
        let ranked = || Ranked { key: Reverse(key), id: ids.get(doc), address: sieve.segment.address(doc) };
        let loses_tie = (key == most && Some(ranked()) <= after)
            || (key == least && best.len() == count && Some(&ranked()) > best.peek());
        if !loses_tie && sieve.passes(doc) {
            best.push(ranked());
            if best.len() > count {
                best.pop();
            }
            if best.len() == count {
                least = best.peek().map_or(1, |worst| worst.key.0);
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
        let size = std::mem::take(&mut self.size);
        let cut = |mut all: Vec<Ranked>, more: Vec<Ranked>| {
            all.extend(more);
            if all.len() > size {
                all.select_nth_unstable(size);
                all.truncate(size);
            }
            Ok(all)
        };
        let of_part = |(sieve, keys): &(&Sieve, Keys)| {
            self.deadline.check().and_then(|()| sieve.segment.guarded(|| best_of(sieve, keys, size, self.after)))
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
