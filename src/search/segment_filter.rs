//! Which games of one segment pass a query's filters.

use std::ops::{ControlFlow, RangeInclusive};

use super::sides::SideColumns;
use crate::{
    deadline::Deadline,
    error::Result,
    index::store::{Segment, Values, column},
};

/// Drops the games that fail from a block, so that a virtual call serves many.
type Test<'a> = Box<dyn Fn(&mut Vec<u32>) + Send + Sync + 'a>;

/// The first blocks are small, since a ranking soon learns which games it need not test.
const BLOCKS: RangeInclusive<u32> = 16..=4096;

/// `Vec::retain` without a branch on the test.
#[inline(always)]
pub(super) fn keep(docs: &mut Vec<u32>, test: impl Fn(u32) -> bool) {
    let block = &mut docs[..];
    let mut kept = 0;
    for at in 0..block.len() {
        let doc = block[at];
        block[kept] = doc;
        kept += usize::from(test(doc));
    }
    docs.truncate(kept);
}

pub(crate) struct SegmentFilter<'a> {
    pub segment: &'a Segment,
    pub(super) sides: SideColumns<'a>,
    /// Where a list is known to hold them all, in order.
    shortlist: Option<Vec<u32>>,
    /// The cheapest first.
    tests: Vec<Test<'a>>,
}

impl<'a> SegmentFilter<'a> {
    /// Lets every game through, removed ones too.
    pub(super) fn new(segment: &'a Segment) -> Result<SegmentFilter<'a>> {
        let sides = SideColumns { finishes: segment.column(column::FINISH)?, seats: None };
        Ok(SegmentFilter { segment, sides, shortlist: None, tests: Vec::new() })
    }

    pub fn require(&mut self, test: impl Fn(u32) -> bool + Send + Sync + 'a) {
        self.tests.push(Box::new(move |docs| keep(docs, &test)));
    }

    /// For a test that has something to set up, which it can then do once for many games.
    pub(super) fn require_of_blocks(&mut self, drop_failures: impl Fn(&mut Vec<u32>) + Send + Sync + 'a) {
        self.tests.push(Box::new(drop_failures));
    }

    pub(super) fn require_value<T: column::Cell + 'a>(
        &mut self,
        column: column::Column<T>,
        test: impl Fn(T) -> bool + Send + Sync + 'a,
    ) -> Result<()> {
        let values: Values<T> = self.segment.column(column)?;
        self.require(move |doc| test(values.get(doc)));
        Ok(())
    }

    /// Lets none but these through.
    pub fn restrict(&mut self, mut docs: Vec<u32>) {
        docs.sort_unstable();
        docs.dedup();
        if let Some(earlier) = &self.shortlist {
            docs.retain(|doc| earlier.binary_search(doc).is_ok());
        }
        self.shortlist = Some(docs);
    }

    /// Drops the games that fail from a block that `candidates` gave.
    pub fn apply(&self, docs: &mut Vec<u32>) {
        self.tests.iter().for_each(|test| test(docs));
    }

    /// Those of any games that pass.
    pub fn kept(&self, mut docs: Vec<u32>) -> Vec<u32> {
        docs.retain(|doc| self.shortlist.as_ref().is_none_or(|listed| listed.binary_search(doc).is_ok()));
        self.apply(&mut docs);
        docs
    }

    /// Calls `visit` with one block after another, in order, until it fails.
    #[inline]
    pub fn candidates(&self, mut visit: impl FnMut(&mut Vec<u32>) -> Result<()>) -> Result<()> {
        let count = self.shortlist.as_ref().map_or(self.segment.docs(), |docs| docs.len() as u32);
        let mut block = Vec::new();
        let mut start = 0;
        while start < count {
            let end = count.min(start + start.clamp(*BLOCKS.start(), *BLOCKS.end()));
            block.clear();
            match &self.shortlist {
                Some(docs) => block.extend(&docs[start as usize..end as usize]),
                None => block.extend(start..end),
            }
            visit(&mut block)?;
            start = end;
        }
        Ok(())
    }

    /// Calls `visit` with each game that passes, in order, until it breaks. Later games are not tested.
    pub(super) fn until(
        &self,
        deadline: Deadline,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let mut flow = ControlFlow::Continue(());
        self.candidates(|docs| {
            if flow.is_continue() {
                self.apply(docs);
                flow = docs.iter().copied().try_for_each(&mut visit);
            }
            deadline.check()
        })?;
        Ok(flow)
    }
}
