//! Sums over all the games that a search finds.

use rayon::prelude::*;

use super::{Prepared, Search};
use crate::{
    error::Result,
    game::MovesId,
    index::store::{Address, Segment},
    search::{
        facets::{Facets, SegmentTally},
        like, position,
        rank::Scan,
        sums::ClueLists,
        target::Target,
    },
};

impl<'a> Prepared<'a> {
    /// Near-copies of a reference game, which are never hits.
    fn copies_of_references(&self) -> Result<Vec<Address>> {
        let among_the_first = |count: usize, is_copy: &(dyn Fn(&[u8]) -> bool + Sync)| {
            let best: Vec<_> = self.candidates(count).take(count).collect::<Result<_>>()?;
            let addresses = best.into_par_iter().map(|game| game.address);
            Ok(addresses.filter(|&address| is_copy(self.search.store.line(address))).collect())
        };
        match &self.search.target {
            Target::Games(like) => among_the_first(like::SUSPECTS, &|line| like.is_copy(line)),
            Target::Similar { original: Some(original), .. } => {
                among_the_first(position::ALL_CANDIDATES, &|line| original.has_copy(line))
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Folds the games of each segment that the search can give, in no order.
    pub fn fold<T: Send>(
        &self,
        start: impl Fn(&'a Segment) -> Result<T> + Sync,
        add: impl Fn(&mut T, u32) + Sync,
    ) -> Result<Vec<T>> {
        if self.search.pool().is_none() {
            return self.fold_beyond_the_pool(start, add);
        }
        let mut states = self.search.store.map(&start)?;
        for placed in self.in_order(usize::MAX)? {
            let address = placed?.ranked.address;
            add(&mut states[address.segment as usize], address.doc);
        }
        Ok(states)
    }

    /// The same with all the games that pass, even where only the closest can be hits.
    fn fold_beyond_the_pool<T: Send>(
        &self,
        start: impl Fn(&'a Segment) -> Result<T> + Sync,
        add: impl Fn(&mut T, u32) + Sync,
    ) -> Result<Vec<T>> {
        let Search { store, deadline, .. } = self.search;
        let copies = self.copies_of_references()?;
        store.map(|segment| {
            let filter = &self.filters[segment.number as usize];
            let mut points = self.clues.get(segment.number as usize).map(ClueLists::scan_of_all_clues);
            let mut state = start(segment)?;
            filter.candidates(|docs| {
                if let Some(points) = &mut points {
                    points.keep_within(docs, 1, u64::MAX);
                }
                if !copies.is_empty() {
                    docs.retain(|&doc| !copies.contains(&segment.address(doc)));
                }
                filter.apply(docs);
                docs.iter().for_each(|&doc| add(&mut state, doc));
                deadline.check()
            })?;
            Ok(state)
        })
    }

    pub fn count(&self) -> Result<u64> {
        Ok(self.fold(|_| Ok(0), |count, _| *count += 1)?.into_iter().sum())
    }

    /// Whether the count is only a cap: more games pass, but just the closest are ranked.
    pub fn is_capped(&self) -> Result<bool> {
        let beyond = |pool: usize| self.candidates(pool + 1).nth(pool);
        Ok(!self.search.is_among_neighbours() && self.search.pool().and_then(beyond).transpose()?.is_some())
    }

    pub fn facets(&self) -> Result<Facets> {
        let filters = &self.search.query.filters;
        let start = |segment: &Segment| SegmentTally::new(&self.filters[segment.number as usize], filters);
        let tallies = if self.search.is_among_neighbours() {
            self.fold(start, SegmentTally::add)?
        } else {
            self.fold_beyond_the_pool(start, SegmentTally::add)?
        };
        Ok(Facets::of(&tallies, filters, self.search.pool()))
    }

    /// Each game's id and address, in order of id.
    pub fn all(&self) -> Result<Vec<(MovesId, Address)>> {
        let start = |segment: &'a Segment| Ok((segment, segment.ids()?, Vec::new()));
        let parts = self.fold(start, |(segment, id_of, games), doc| games.push((id_of(doc), segment.address(doc))))?;
        let mut games: Vec<_> = parts.into_iter().flat_map(|(_, _, games)| games).collect();
        games.par_sort_unstable();
        Ok(games)
    }
}
