//! Finds games: by filters, by likeness to games, and by position.

mod facets;
mod filter;
mod like;
mod names;
mod openings;
mod position;
mod query;
mod rank;
mod reached;
mod reference;
mod values;
mod words;

use std::cmp::Reverse;

use rayon::prelude::*;
use shakmaty::Position;

pub(crate) use self::{
    facets::{Count, Facets},
    filter::{Filter, Sieve},
    names::{Names, Person},
    query::{Filters, Query, SortKey, parse_flags},
    rank::Deadline,
    reference::{load_references, read_reference},
    values::ResultWanted,
    words::read_words,
};
use self::{
    rank::{Keys, Ranked, Ranking},
    reference::Target,
};
use crate::{
    error::{Error, Result},
    game::{Game, MovesId, Ply},
    likeness::{self, Clues, FULL_SCORE, Reason, position::Picture},
    output::Report,
    store::{Address, Segment, Store},
};

const DEFAULT_LIMIT: usize = 10;
/// With a reference, `--sort` orders this many of the closest games.
const SORTED_POOL: usize = 100;
/// Hits are read and handed on this many at a time.
const BLOCK: usize = 1024;

/// Empty if nothing is near.
fn did_you_mean(near: &[impl AsRef<str>]) -> String {
    let quoted: Vec<_> = near.iter().map(|name| format!("\"{}\"", name.as_ref())).collect();
    if near.is_empty() { String::new() } else { format!(" (did you mean {}?)", quoted.join(" or ")) }
}

/// A game's place in the order, and whether it is a near-copy of a better hit.
type Placed = (Ranked, bool);

pub(crate) struct Search<'a> {
    store: &'a Store,
    query: Query,
    filter: Filter,
    target: Target,
    references: Vec<MovesId>,
    pub deadline: Deadline,
    /// The flags that the query's words came to.
    pub reading: Option<String>,
    /// What the user should know about how the query was taken.
    pub notes: Vec<String>,
}

/// The segments' sieves, and the first stage's points where there is a reference.
pub(crate) struct Prepared<'a> {
    search: &'a Search<'a>,
    pub sieves: Vec<Sieve<'a>>,
    points: Vec<Option<Vec<u16>>>,
}

impl<'a> Search<'a> {
    pub fn new(store: &'a Store, mut query: Query, references: &[Game]) -> Result<Search<'a>> {
        store.guarded(|| {
            let mut notes = Vec::new();
            let reading = read_words(store, &mut query, !references.is_empty(), &mut notes)?;
            let target = Target::new(&query, references, &mut notes)?;
            if query.sort == Some(SortKey::Score) && matches!(target, Target::Nothing) {
                return Err(Error::query("--sort score needs a reference; name one with --like or --fen"));
            }
            let mut filter = Filter::new(store, &query.filters)?;
            notes.append(&mut filter.notes);
            let references = references.iter().map(|game| game.line.id()).collect();
            Ok(Search { store, query, filter, target, references, deadline: Deadline::default(), reading, notes })
        })
    }

    fn prepare_segment(&'a self, segment: &'a Segment) -> Result<(Sieve<'a>, Option<Vec<u16>>)> {
        self.deadline.check()?;
        let mut sieve = self.filter.sieve(segment)?;
        let mut own = Vec::new();
        for &id in &self.references {
            segment.with_moves(id, |doc| own.push(doc))?;
        }
        if !own.is_empty() {
            sieve.require(move |doc| !own.contains(&doc));
        }
        let points = match &self.target {
            Target::Nothing => None,
            Target::Exact(exact, _) => exact.require(&mut sieve).map(|()| None)?,
            Target::Games(like) => Some(like::points(segment, &like.wanted)?),
            Target::Position(position, ..) => Some(position::points(segment, position)?),
        };
        Ok((sieve, points))
    }

    pub fn prepare(&'a self) -> Result<Prepared<'a>> {
        let (sieves, points) = self.store.map(|segment| self.prepare_segment(segment))?.into_iter().unzip();
        Ok(Prepared { search: self, sieves, points })
    }

    fn report(&self, (ranked, is_near_copy): Placed) -> Result<Report> {
        let game = self.store.game(ranked.address)?;
        let mut report = Report::new(self.store.id_of(&game)?, game);
        let (replay, line) = (&report.features.replay, report.game.line.bytes());
        let at = |text: String, ply: Ply, reference_ply: Option<usize>| Reason {
            text: format!(
                "{text}: {}",
                if ply.0 == 0 { "at the start".into() } else { format!("after {}", replay.numbered_san(ply)) }
            ),
            ply,
            reference: 0,
            reference_ply: reference_ply.map(Ply::at),
        };
        let material = || self.query.filters.material.and_then(|wanted| reached::material_ply(line, wanted));
        let (points, mut reasons) = match &self.target {
            Target::Nothing => (
                None,
                Vec::from_iter(material().map(|ply| at(replay.steps[ply.index()].material.signature(), ply, None))),
            ),
            Target::Exact(exact, from) => (
                Some(FULL_SCORE.into()),
                Vec::from_iter(exact.first_ply(line).map(|ply| at("same position".into(), ply, *from))),
            ),
            Target::Position(position, from, _) => {
                let closest = Picture::new(position).closest(line);
                let words = likeness::position::words(
                    position.board(),
                    replay.board(closest.ply.index()),
                    closest.colours_reversed,
                );
                (Some(ranked.key.0), vec![at(words, closest.ply, *from)])
            }
            Target::Games(like) => {
                let found = like.wanted.compare(&Clues::of(&report.features));
                (Some(ranked.key.0), likeness::reasons(&like.wanted, &found, &report.features, &like.references))
            }
        };
        let remark = if is_near_copy {
            Some("near-copy of a better hit, so its score is halved")
        } else {
            (reasons.is_empty() && points.is_some()).then_some("next to nothing in common")
        };
        reasons.extend(remark.map(|text| Reason {
            text: text.into(),
            ply: Ply::at(replay.plies()),
            reference: 0,
            reference_ply: None,
        }));
        report.score = points.map(|points| (points as f32 / FULL_SCORE as f32).min(1.0));
        report.reasons = reasons;
        Ok(report)
    }
}

impl<'a> Prepared<'a> {
    fn ranking(&self, sort: Option<SortKey>, expected: usize) -> Result<Ranking<'_>> {
        let keys = self.sieves.iter().zip(&self.points).map(|(sieve, points)| match (sort, points) {
            (None, Some(points)) => Ok(Keys::points(points)),
            _ => Keys::sorted_by(sieve.segment, sort.unwrap_or(SortKey::Date), self.search.query.reverse),
        });
        Ok(Ranking::new(&self.sieves, keys.collect::<Result<_>>()?, expected, self.search.deadline))
    }

    /// Every hit in order. `wanted` is how many of them will be taken.
    fn placed(&self, wanted: usize) -> Result<Box<dyn Iterator<Item = Result<Placed>> + '_>> {
        let Search { store, query, target, .. } = self.search;
        let closest: Box<dyn Iterator<Item = Result<Placed>>> = match target {
            Target::Games(like) => Box::new(like::Hits::new(like, store, self.ranking(None, like::FIRST_BATCH)?)),
            Target::Position(position, _, original) => {
                let games = position::closest_first(store, position, self.ranking(None, position::CANDIDATES)?)?;
                let is_copy = move |Ranked { address, .. }: &Ranked| {
                    original
                        .as_ref()
                        .is_some_and(|original| original.has_copy(store.segment(*address).line(address.doc)))
                };
                Box::new(games.into_iter().filter(move |ranked| !is_copy(ranked)).map(|ranked| Ok((ranked, false))))
            }
            Target::Nothing | Target::Exact(..) => {
                let is_about_sacrifices = query.filters.least_sacrifices() > 0 || !query.filters.sacrifice.is_empty();
                let sort = query.sort.unwrap_or(if is_about_sacrifices { SortKey::Beauty } else { SortKey::Date });
                return Ok(Box::new(self.ranking(Some(sort), wanted)?.map(|ranked| Ok((ranked?, false)))));
            }
        };
        let sort = query.sort.filter(|&sort| sort != SortKey::Score);
        if sort.is_none() && !query.reverse {
            return Ok(closest);
        }
        let mut pool: Vec<Placed> = closest.take(self.pool()).collect::<Result<_>>()?;
        if let Some(sort) = sort {
            let keys = store.map(|segment| Keys::sorted_by(segment, sort, query.reverse))?;
            pool.sort_by_key(|(Ranked { address, .. }, _)| Reverse(keys[address.segment as usize].get(address.doc)));
        } else {
            pool.reverse();
        }
        Ok(Box::new(pool.into_iter().map(Ok)))
    }

    #[cfg(feature = "lab")]
    pub fn best(&self, count: usize) -> Result<Vec<Address>> {
        self.placed(count)?.take(count).map(|placed| Ok(placed?.0.address)).collect()
    }

    /// The most hits that there can be.
    fn pool(&self) -> usize {
        let query = &self.search.query;
        let is_reordered = query.reverse || query.sort.is_some_and(|sort| sort != SortKey::Score);
        match self.search.target {
            Target::Games(_) | Target::Position(..) if is_reordered && query.limit != Some(0) => {
                SORTED_POOL.max(query.limit.unwrap_or(0))
            }
            Target::Position(..) => position::CANDIDATES,
            _ => usize::MAX,
        }
    }

    /// Hands on the page that the query asks for, some hits at a time.
    pub fn hits(&self, mut take: impl FnMut(Vec<Report>) -> Result<()>) -> Result<()> {
        let search = self.search;
        let (offset, limit) = (search.query.offset.unwrap_or(0), search.query.limit.unwrap_or(DEFAULT_LIMIT));
        let end = if limit == 0 { usize::MAX } else { offset.saturating_add(limit) };
        search.store.guarded(|| {
            let mut placed = self.placed(end)?.take(end);
            placed.by_ref().take(offset).try_for_each(|passed| passed.and_then(|_| search.deadline.check()))?;
            loop {
                let block: Vec<Placed> = placed.by_ref().take(BLOCK).collect::<Result<_>>()?;
                if block.is_empty() {
                    return Ok(());
                }
                search.deadline.check()?;
                take(block.into_par_iter().map(|placed| search.report(placed)).collect::<Result<_>>()?)?;
            }
        })
    }

    /// Folds the games of each segment that the search can give, in no order.
    pub fn fold<T: Send>(
        &self,
        start: impl Fn(&'a Segment) -> Result<T> + Sync,
        add: impl Fn(&mut T, u32) + Sync,
    ) -> Result<Vec<T>> {
        let Search { store, target, deadline, .. } = self.search;
        let mut listed: Vec<Address> = Vec::new();
        let is_pool = self.pool() < usize::MAX;
        store.guarded(|| {
            if is_pool {
                listed = self.placed(usize::MAX)?.map(|placed| Ok(placed?.0.address)).collect::<Result<_>>()?;
            } else if let Target::Games(like) = target {
                let first: Vec<_> =
                    self.ranking(None, like::FIRST_BATCH)?.take(like::FIRST_BATCH).collect::<Result<_>>()?;
                listed = first
                    .into_par_iter()
                    .map(|ranked| ranked.address)
                    .filter(|&address| like.is_copy(store.segment(address).line(address.doc)))
                    .collect();
            }
            Ok(())
        })?;
        store.map(|segment| {
            deadline.check()?;
            let (mut state, number) = (start(segment)?, segment.number as usize);
            let listed: Vec<u32> =
                listed.iter().filter(|address| address.segment == segment.number).map(|address| address.doc).collect();
            if is_pool {
                listed.into_iter().for_each(|doc| add(&mut state, doc));
            } else {
                self.sieves[number].for_each(|doc| {
                    if self.points[number].as_ref().is_none_or(|points| points[doc as usize] > 0)
                        && !listed.contains(&doc)
                    {
                        add(&mut state, doc);
                    }
                });
            }
            Ok(state)
        })
    }

    pub fn count(&self) -> Result<u64> {
        Ok(self.fold(|_| Ok(0), |count, _| *count += 1)?.into_iter().sum())
    }

    pub fn facets(&self) -> Result<Facets> {
        Ok(Facets::of(&self.fold(facets::Tally::new, facets::Tally::add)?))
    }

    /// Each game's id and address, in order of id.
    pub fn all(&self) -> Result<Vec<(MovesId, Address)>> {
        let start = |segment: &'a Segment| Ok((segment, segment.ids()?, Vec::new()));
        let parts = self.fold(start, |(segment, id_of, games), doc| games.push((id_of(doc), segment.address(doc))))?;
        let mut games: Vec<_> = parts.into_iter().flat_map(|part| part.2).collect();
        games.par_sort_unstable();
        Ok(games)
    }
}
