//! The appearances that pass a query's filters.

use shakmaty::Color;

use super::{
    appearance::{self, Appearance, Depth},
    profile::Baseline,
};
use crate::{
    deadline::Deadline,
    error::Result,
    index::store::{Address, Store},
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
    /// The one colour whose appearances count.
    colour: Option<Color>,
    deadline: Deadline,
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
        Ok(Selection { store, filters: filters_of(filter)?, black_filters, colour: None, deadline })
    }

    pub fn with_colour(self, colour: Option<Color>) -> Selection<'a> {
        Selection { colour, ..self }
    }

    /// Where an engine played itself, the game counts once, for White.
    pub fn visit(&self, person: &Person, depth: Depth, mut visit: impl FnMut(&Appearance)) -> Result<()> {
        let mut as_white: Vec<Address> = Vec::new();
        let active_years = if matches!(depth, Depth::Measure(_)) { None } else { person.active_years(self.store)? };
        let is_stray = |year| active_years.as_ref().is_some_and(|years| !years.contains(&year));
        for GameList { segment, side, docs } in person.game_lists(self.store)? {
            self.deadline.check()?;
            if self.colour.is_some_and(|colour| colour != side) {
                continue;
            }
            let filters = self.black_filters.as_ref().filter(|_| side.is_black()).unwrap_or(&self.filters);
            let filter = &filters[segment as usize];
            appearance::read(filter.segment, &filter.kept(docs), &[side], depth, |appearance| {
                if side.is_black() && as_white.binary_search(&appearance.address).is_ok() {
                    return;
                }
                as_white.extend(side.is_white().then_some(appearance.address));
                appearance.has_stray_year = appearance.year.is_some_and(is_stray);
                visit(appearance);
            })?;
        }
        Ok(())
    }

    pub fn appearances(&self, person: &Person) -> Result<Vec<Appearance>> {
        let mut appearances = Vec::new();
        self.visit(person, Depth::Ideas, |appearance| appearances.push(appearance.clone()))?;
        Ok(appearances)
    }

    /// The totals are those of one colour, or of both.
    pub fn archive(&self, depth: Depth, colour: Option<Color>) -> Result<Baseline> {
        let parts = self.store.map(|segment| {
            let filter = &self.filters[segment.number as usize];
            let mut part = Baseline::default();
            filter.candidates(|docs| {
                self.deadline.check()?;
                filter.apply(docs);
                appearance::read(segment, docs, &Color::ALL, depth, |appearance| {
                    if colour.is_none_or(|colour| colour == appearance.side) {
                        part.totals.add(appearance);
                    }
                    if depth == Depth::Ideas && appearance.side.is_white() {
                        part.topics.white.add(appearance);
                    }
                })
            })?;
            Ok(part)
        })?;
        let mut archive = Baseline { colour, ..Baseline::default() };
        for Baseline { totals, topics, .. } in parts {
            archive.totals.join(&totals);
            archive.topics.white.join(topics.white);
        }
        archive.topics.black = archive.topics.white.of_opponents();
        Ok(archive)
    }
}
