//! The appearances that pass a query's filters.

use std::ops::RangeInclusive;

use rayon::prelude::*;
use shakmaty::Color;

use super::profile::Baseline;
use crate::{
    deadline::Deadline,
    error::Result,
    index::store::{
        Address, Store,
        appearances::{Appearance, ArchiveSums, Depth},
    },
    search::{
        Filter, SegmentFilter,
        identity::{GameList, Person},
    },
};

pub(super) struct Selection<'a> {
    store: &'a Store,
    /// One for each segment.
    filters: Vec<SegmentFilter<'a>>,
    /// The same for the appearances with Black, where the filters take the view of whoever is studied.
    black_filters: Option<Vec<SegmentFilter<'a>>>,
    is_unfiltered: bool,
    /// The one colour whose appearances count.
    colour: Option<Color>,
    deadline: Deadline,
}

fn note_stray_year(appearance: &mut Appearance, active_years: Option<&RangeInclusive<u32>>) {
    appearance.has_stray_year = appearance.year.zip(active_years).is_some_and(|(year, active)| !active.contains(&year));
}

impl<'a> Selection<'a> {
    pub fn new(
        store: &'a Store,
        filter: &'a Filter,
        as_black: Option<&'a Filter>,
        deadline: Deadline,
    ) -> Result<Selection<'a>> {
        let filters_of = |filter: &'a Filter| store.map(|segment| filter.of_segment(segment));
        let black_filters = as_black.map(filters_of).transpose()?;
        let is_unfiltered = filter.filters.iter().next().is_none();
        Ok(Selection { store, filters: filters_of(filter)?, black_filters, is_unfiltered, colour: None, deadline })
    }

    pub fn with_colour(self, colour: Option<Color>) -> Selection<'a> {
        Selection { colour, ..self }
    }

    /// Whether every appearance of a player passes.
    pub fn is_whole(&self) -> bool {
        self.is_unfiltered && self.colour.is_none()
    }

    /// Where an engine played itself, the game counts once, for White.
    fn read(&self, lists: &mut [GameList], depth: Depth, mut visit: impl FnMut(&mut Appearance)) -> Result<()> {
        let mut as_white: Vec<Address> = Vec::new();
        for GameList { segment, side, docs } in lists {
            self.deadline.check()?;
            let side = *side;
            if self.colour.is_some_and(|colour| colour != side) {
                continue;
            }
            let filters = self.black_filters.as_ref().filter(|_| side.is_black()).unwrap_or(&self.filters);
            let filter = &filters[*segment as usize];
            filter.segment.appearances(&filter.kept(std::mem::take(docs)), side, depth, |appearance| {
                if side.is_black() && as_white.binary_search(&appearance.address).is_ok() {
                    return;
                }
                as_white.extend(side.is_white().then_some(appearance.address));
                visit(appearance);
            })?;
        }
        Ok(())
    }

    pub fn visit(&self, person: &Person, depth: Depth, mut visit: impl FnMut(&Appearance)) -> Result<()> {
        let active_years = if matches!(depth, Depth::Only(_)) { None } else { person.active_years(self.store)? };
        self.read(&mut person.game_lists(self.store)?, depth, |appearance| {
            note_stray_year(appearance, active_years.as_ref());
            visit(appearance);
        })
    }

    /// Reads the segments on all threads, since most of the time goes to mapping their pages.
    pub fn appearances(&self, person: &Person) -> Result<Vec<Appearance>> {
        let of_segment = |lists: &mut [GameList]| {
            let mut appearances = Vec::new();
            self.read(lists, Depth::Ideas, |appearance| appearances.push(appearance.clone())).map(|()| appearances)
        };
        let mut lists = person.game_lists(self.store)?;
        let by_segment: Vec<_> = lists.chunk_by_mut(|a, b| a.segment == b.segment).collect();
        let parts: Vec<_> = by_segment.into_par_iter().with_max_len(1).map(of_segment).collect::<Result<_>>()?;
        let mut appearances: Vec<_> = parts.into_iter().flatten().collect();
        let active_years = person.active_years(self.store)?;
        appearances.iter_mut().for_each(|appearance| note_stray_year(appearance, active_years.as_ref()));
        Ok(appearances)
    }

    fn sums_of_each_game(&self, filter: &SegmentFilter, depth: Depth) -> Result<ArchiveSums> {
        let mut sums = ArchiveSums::default();
        filter.candidates(|docs| {
            self.deadline.check()?;
            filter.apply(docs);
            filter.segment.add_to_sums(docs, depth, &mut sums)
        })?;
        Ok(sums)
    }

    /// The totals are those of one colour, or of both.
    pub fn archive(&self, depth: Depth, colour: Option<Color>) -> Result<Baseline> {
        let of_segment = |filter: &SegmentFilter| {
            self.deadline.check()?;
            if self.is_unfiltered { filter.segment.living_sums() } else { self.sums_of_each_game(filter, depth) }
        };
        let parts = self.filters.par_iter().with_max_len(1).map(of_segment);
        let sums = parts.try_reduce_with(|sums, more| Ok(sums.join(more))).transpose()?;
        Ok(Baseline::new(sums.unwrap_or_default(), colour))
    }
}
