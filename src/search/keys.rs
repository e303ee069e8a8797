//! The keys for ranking that can be read at any of a segment's games.

use super::{
    clarity,
    measures::{self, SortValues},
    rank::Scan,
    segment_filter::{SegmentFilter, keep},
};
use crate::{
    error::Result,
    index::store::{FixedWidthNumbers, column},
    query::{Measure, Query, SortKey},
};

enum KeySource<'a> {
    Points(&'a [u16]),
    Column(FixedWidthNumbers<'a>),
    Computed(Box<dyn Fn(u32) -> u64 + Send + Sync + 'a>),
}

pub(super) struct Keys<'a> {
    source: KeySource<'a>,
    reverse: bool,
    /// An unknown date or rating goes last in either order.
    has_unknowns: bool,
}

impl<'a> Keys<'a> {
    pub fn points(points: &'a [u16]) -> Keys<'a> {
        Keys { source: KeySource::Points(points), reverse: false, has_unknowns: false }
    }

    pub fn sorted_by(sort: SortKey, filter: &'a SegmentFilter, query: &'a Query) -> Result<Keys<'a>> {
        let segment = filter.segment;
        let source = match sort {
            SortKey::Score | SortKey::Date => KeySource::Column(segment.column(column::DATE)?.sort_keys()),
            SortKey::Clarity => KeySource::Computed(Box::new(clarity::of_games(filter, &query.filters)?)),
            SortKey::Measure(measure) => match measures::sort_values(measure, segment)? {
                SortValues::Column(numbers) => KeySource::Column(numbers),
                SortValues::Computed(value_of) => KeySource::Computed(value_of),
            },
        };
        let has_unknowns = matches!(sort, SortKey::Score | SortKey::Date | SortKey::Measure(Measure::Elo));
        Ok(Keys { source, reverse: query.reverse, has_unknowns })
    }

    #[inline(always)]
    pub fn get(&self, doc: u32) -> u64 {
        let value = match &self.source {
            KeySource::Points(points) => return points[doc as usize].into(),
            KeySource::Column(numbers) => numbers.get(doc),
            KeySource::Computed(value_of) => value_of(doc),
        };
        if self.reverse && !(self.has_unknowns && value == 0) { !value } else { value + 1 }
    }

    /// Whether a block of neighbouring games is sure to have no key of `least` or more. Once the best few
    /// are known, most blocks have none.
    fn is_hopeless(&self, docs: &[u32], least: u64) -> bool {
        let (Some(&first), Some(&last)) = (docs.first(), docs.last()) else { return true };
        let run = first as usize..last as usize + 1;
        run.len() == docs.len()
            && match self.source {
                KeySource::Points(points) => u64::from(points[run].iter().fold(0, |most, &sum| sum.max(most))) < least,
                KeySource::Column(numbers) => !self.reverse && !numbers.may_reach(run, least - 1),
                KeySource::Computed(_) => false,
            }
    }
}

impl Scan for Keys<'_> {
    fn key(&self, doc: u32) -> u64 {
        self.get(doc)
    }

    /// The two usual sources get a loop of their own.
    fn keep_within(&mut self, docs: &mut Vec<u32>, least: u64, most: u64) {
        let is_within = |key: u64| key.wrapping_sub(least) <= most.wrapping_sub(least);
        match self.source {
            _ if self.is_hopeless(docs, least) => docs.clear(),
            KeySource::Points(points) => keep(docs, |doc| is_within(points[doc as usize].into())),
            KeySource::Column(numbers) if !self.reverse => keep(docs, |doc| is_within(numbers.get(doc) + 1)),
            _ => keep(docs, |doc| is_within(self.get(doc))),
        }
    }
}
