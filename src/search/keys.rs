//! The keys for ranking that can be read at any of a segment's games.

use shakmaty::Color;

use super::{
    clarity,
    rank::Scan,
    sieve::{Sieve, keep},
};
use crate::{
    error::Result,
    features::sacrifice::Kind,
    query::{Query, SortKey},
    store::{Numbers, column},
};

enum Source<'a> {
    Points(&'a [u16]),
    Column(Numbers<'a>),
    Computed(Box<dyn Fn(u32) -> u64 + Send + Sync + 'a>),
}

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

    pub fn sorted_by(sort: SortKey, sieve: &'a Sieve, query: &'a Query) -> Result<Keys<'a>> {
        let segment = sieve.segment;
        let source = match sort {
            SortKey::Score | SortKey::Date => Source::Column(segment.column(column::DATE)?.sort_keys()),
            SortKey::Moves => Source::Column(segment.column(column::FULL_MOVES)?.sort_keys()),
            SortKey::Sharpness => Source::Column(segment.column(column::SHARPNESS)?.sort_keys()),
            SortKey::Tension => Source::Column(segment.column(column::TENSION)?.sort_keys()),
            SortKey::MiddlegameTension => Source::Column(segment.column(column::MIDDLEGAME_TENSION)?.sort_keys()),
            SortKey::Beauty => Source::Column(segment.column(column::BEAUTY)?.sort_keys()),
            SortKey::Clarity => Source::Computed(Box::new(clarity::of_games(sieve, &query.filters)?)),
            SortKey::Elo => {
                let white = segment.column(column::rating(Color::White))?.sort_keys();
                let black = segment.column(column::rating(Color::Black))?.sort_keys();
                Source::Computed(Box::new(move |doc| white.get(doc) + black.get(doc)))
            }
            SortKey::Sacrifices => {
                let marks = segment.sacrifices()?;
                let count = move |doc| marks.of(doc).filter(|mark| mark.kind != Kind::Pawn).count() as u64;
                Source::Computed(Box::new(count))
            }
        };
        let has_unknowns = matches!(sort, SortKey::Score | SortKey::Date | SortKey::Elo);
        Ok(Keys { source, reverse: query.reverse, has_unknowns })
    }

    #[inline(always)]
    pub fn get(&self, doc: u32) -> u64 {
        let value = match &self.source {
            Source::Points(points) => return points[doc as usize].into(),
            Source::Column(numbers) => numbers.get(doc),
            Source::Computed(value_of) => value_of(doc),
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
                Source::Points(points) => u64::from(points[run].iter().fold(0, |most, &sum| sum.max(most))) < least,
                Source::Column(numbers) => !self.reverse && !numbers.may_reach(run, least - 1),
                Source::Computed(_) => false,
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
            Source::Points(points) => keep(docs, |doc| is_within(points[doc as usize].into())),
            Source::Column(numbers) if !self.reverse => keep(docs, |doc| is_within(numbers.get(doc) + 1)),
            _ => keep(docs, |doc| is_within(self.get(doc))),
        }
    }
}
