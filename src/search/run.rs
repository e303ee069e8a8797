//! Runs one query: its hits in order.

mod totals;

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    ops::{ControlFlow, Range},
};

use rayon::prelude::*;
use shakmaty::{ByColor, Position};

use super::{
    candidates::{self, Candidates},
    filter::Filter,
    hit::{FoundGame, Matched, Resemblance},
    keys::Keys,
    like, matched,
    neighbours::Neighbours,
    position,
    rank::{BestFirst, Placed, Ranked, Ranking, Scan},
    reached::Exact,
    segment_filter::SegmentFilter,
    sequel::Sequel,
    sums::ClueLists,
    target::Target,
};
use crate::{
    deadline::Deadline,
    error::{Error, Result},
    game::{Game, MovesId},
    index::store::{Address, Segment, Store},
    likeness::{FULL_SCORE, position::Picture},
    query::{Measure, Note, Query, SortKey, Whose},
    search::identity::Names,
};

/// With a reference, `--sort` orders this many of the closest games.
const SORTED_POOL: usize = 100;
/// Hits are read and handed on this many at a time.
const BLOCK: usize = 1024;

/// A query, resolved against an index.
pub(crate) struct Search<'a> {
    store: &'a Store,
    query: &'a Query,
    filter: Filter,
    target: Target,
    sequel: Option<Sequel>,
    references: Vec<MovesId>,
    deadline: Deadline,
    pub notes: Vec<Note>,
}

/// A search that has a filter for each segment.
pub(crate) struct Prepared<'a> {
    search: &'a Search<'a>,
    filters: Vec<SegmentFilter<'a>>,
    /// For each segment, where the references are games.
    clues: Vec<ClueLists<'a>>,
    /// For each segment's games, where the reference is a position.
    points: Vec<Vec<u16>>,
}

type InOrder<'a> = Box<dyn Iterator<Item = Result<Placed>> + 'a>;

impl<'a> Search<'a> {
    /// `references` are the games that the query's `like` names.
    pub fn new(
        store: &'a Store,
        names: &Names,
        query: &'a Query,
        references: &[Game],
        deadline: Deadline,
    ) -> Result<Search<'a>> {
        let mut notes = Vec::new();
        let target = Target::new(query, references, &mut notes)?;
        let sequel = Sequel::of(query, &target)?;
        if query.sort == Some(SortKey::Score) && matches!(target, Target::Nothing) {
            return Err(Error::query_with_flags(
                "the order by score needs a reference",
                "name one with --like or --fen",
            ));
        }
        if query.sort == Some(SortKey::Clarity) && query.filters.motifs().next().is_none() {
            return Err(Error::query_with_flags("clarity orders the examples of a motif", "name one with --motif"));
        }
        let mut filter = Filter::new(names, &query.filters, &mut notes)?;
        for &id in &query.id {
            deadline.check()?;
            filter.picked.extend(store.find(id)?.into_iter().map(|(address, _)| address));
        }
        let references = references.iter().map(|game| game.line.id()).collect();
        Ok(Search { store, query, filter, target, sequel, references, deadline, notes })
    }

    pub fn prepare(&'a self) -> Result<Prepared<'a>> {
        let filters = self.store.map(|segment| self.filter(segment))?;
        let mut prepared = Prepared { search: self, filters, clues: Vec::new(), points: Vec::new() };
        match &self.target {
            Target::Nothing | Target::Exact { .. } => {}
            Target::Games(like) => {
                let rare_terms = candidates::rare_terms(&like.wanted, self.store.games());
                prepared.clues = self.store.map(|segment| ClueLists::new(segment, &like.wanted, rare_terms))?;
            }
            Target::Similar { position, .. } => {
                let points = |segment| self.deadline.check().and_then(|()| position::points(segment, position));
                prepared.points = self.store.map(points)?;
            }
        }
        Ok(prepared)
    }

    fn filter(&'a self, segment: &'a Segment) -> Result<SegmentFilter<'a>> {
        self.deadline.check()?;
        let mut filter = self.filter.of_segment(segment)?;
        let references = self.references.iter().map(|&id| segment.with_moves(id));
        let references = references.collect::<Result<Vec<_>>>()?.concat();
        if !references.is_empty() {
            filter.require(move |doc| !references.contains(&doc));
        }
        if let Target::Exact { exact, .. } = &self.target {
            exact.clone().require(&mut filter)?;
            self.sequel.map(|sequel| sequel.require(exact, &mut filter)).transpose()?;
        }
        Ok(filter)
    }

    /// The order where the query has no reference to rank by, and names none.
    fn usual_sort(&self) -> SortKey {
        if self.query.filters.motifs().next().is_some() {
            SortKey::Clarity
        } else if self.filter.sacrifices.asks_for_one() {
            SortKey::Measure(Measure::Beauty)
        } else {
            SortKey::Date
        }
    }

    /// A plan from a similar position is looked for only in the games that the explorer draws such plans from.
    fn is_among_neighbours(&self) -> bool {
        self.sequel.is_some() && matches!(self.target, Target::Similar { .. })
    }

    /// Where only the closest games can be hits, how many they are.
    pub fn pool(&self) -> Option<usize> {
        let query = self.query;
        let is_reordered = query.reverse || query.sort.is_some_and(|sort| sort != SortKey::Score);
        match self.target {
            _ if self.is_among_neighbours() => Some(Neighbours::CANDIDATES),
            Target::Games(_) | Target::Similar { .. } if is_reordered && query.limit != Some(0) => {
                Some(SORTED_POOL.max(query.limit.unwrap_or(0)))
            }
            Target::Similar { .. } => Some(position::CANDIDATES),
            _ => None,
        }
    }

    fn resemblance(&self, line: &[u8]) -> Option<Resemblance> {
        match &self.target {
            Target::Nothing => None,
            Target::Games(like) => Some(Resemblance::Clues(like.clone())),
            Target::Exact { exact, reference_ply } => {
                Some(Resemblance::SamePosition { ply: exact.first_ply(line)?, reference_ply: *reference_ply })
            }
            Target::Similar { position, reference_ply, .. } => {
                let closest = Picture::new(position).closest(line);
                Some(Resemblance::SimilarPosition {
                    ply: closest.ply,
                    reference_ply: *reference_ply,
                    reference: position.board().clone(),
                    colours_reversed: closest.colours_reversed,
                })
            }
        }
    }
}

impl<'a> Prepared<'a> {
    fn filter(&self, address: Address) -> &SegmentFilter<'a> {
        &self.filters[address.segment as usize]
    }

    fn keys(&self, sort: SortKey) -> Result<Vec<Keys<'_>>> {
        self.filters.iter().map(|filter| Keys::sorted_by(sort, filter, self.search.query)).collect()
    }

    fn sorted_by(&self, sort: SortKey, expected: usize) -> Ranking<'_> {
        let scanner = move |filter| Ok(Box::new(Keys::sorted_by(sort, filter, self.search.query)?) as Box<dyn Scan>);
        Ranking::new(&self.filters, Box::new(scanner), expected, self.search.deadline)
    }

    /// The games by the first stage's points, for a search that has a reference.
    fn candidates(&self, expected: usize) -> BestFirst<'_> {
        let scanner = |filter: &SegmentFilter| -> Result<Box<dyn Scan>> {
            let segment = filter.segment.number as usize;
            Ok(match self.clues.get(segment) {
                Some(clues) => Box::new(clues.scan_of_rare_clues()),
                None => Box::new(Keys::points(&self.points[segment])),
            })
        };
        let ranking = |needed| Ranking::new(&self.filters, Box::new(scanner), needed, self.search.deadline);
        match self.search.target {
            Target::Games(_) => Box::new(Candidates::new(&self.clues, expected, ranking)),
            _ => Box::new(ranking(expected)),
        }
    }

    /// The games that were named by id and pass the filters, in the order of their ids.
    fn as_picked(&self) -> Result<Vec<Ranked>> {
        let filter = &self.search.filter;
        let passing = self.sorted_by(SortKey::Date, filter.picked.len());
        let mut games: Vec<Ranked> = passing.collect::<Result<_>>()?;
        // In reverse, so that a game that was named twice keeps its first place.
        let places: BTreeMap<_, _> =
            filter.picked.iter().enumerate().map(|(place, address)| (address, place)).rev().collect();
        games.sort_by_key(|game| places.get(&game.address));
        Ok(games)
    }

    /// Every hit in order. `wanted` is how many of them will be taken.
    fn in_order(&self, wanted: usize) -> Result<InOrder<'_>> {
        let Search { store, query, target, deadline, .. } = self.search;
        let closest_first: InOrder = match target {
            Target::Nothing | Target::Exact { .. } if !query.id.is_empty() && query.sort.is_none() => {
                Box::new(self.as_picked()?.into_iter().map(|game| Ok(game.into())))
            }
            Target::Games(like) => {
                let wanted = self.search.pool().unwrap_or(wanted);
                Box::new(like::Hits::new(like, store, wanted, |expected| self.candidates(expected), *deadline))
            }
            Target::Similar { position, original, .. } => {
                let games = position::closest_first(store, position, self.candidates(position::ALL_CANDIDATES))?;
                let is_copy = |game: &Ranked| original.as_ref().is_some_and(|it| it.has_copy(store.line(game.address)));
                let others = games.into_iter().filter(move |game| !is_copy(game));
                match self.search.sequel {
                    Some(sequel) => {
                        Box::new(sequel.kept(store, position, others)?.into_iter().map(|game| Ok(game.into())))
                    }
                    None => Box::new(others.take(position::CANDIDATES).map(|game| Ok(game.into()))),
                }
            }
            Target::Nothing | Target::Exact { .. } => {
                let games = self.sorted_by(query.sort.unwrap_or(self.search.usual_sort()), wanted);
                return Ok(Box::new(games.map(|game| Ok(game?.into()))));
            }
        };
        let sort = query.sort.filter(|&sort| sort != SortKey::Score);
        if sort.is_none() && !query.reverse {
            return Ok(closest_first);
        }
        let mut pool: Vec<_> = closest_first.take(self.search.pool().unwrap_or(usize::MAX)).collect::<Result<_>>()?;
        if let Some(sort) = sort {
            let keys = self.keys(sort)?;
            let key = |address: Address| keys[address.segment as usize].get(address.doc);
            pool.sort_by_key(|placed| Reverse(key(placed.ranked.address)));
        } else {
            pool.reverse();
        }
        Ok(Box::new(pool.into_iter().map(Ok)))
    }

    /// The position, in a search for the games that reached it.
    pub fn exact(&self) -> Option<&Exact> {
        if let Target::Exact { exact, .. } = &self.search.target { Some(exact) } else { None }
    }

    /// The addresses of the first hits.
    pub fn best(&self, count: usize) -> Result<Vec<Address>> {
        self.in_order(count)?.take(count).map(|placed| Ok(placed?.ranked.address)).collect()
    }

    /// With its words read into flags.
    pub fn query(&self) -> &Query {
        self.search.query
    }

    pub fn deadline(&self) -> Deadline {
        self.search.deadline
    }

    pub fn sides(&self, address: Address, whose: Whose) -> ByColor<bool> {
        ByColor::new_with(|side| self.filter(address).sides.is(side, whose, address.doc))
    }

    fn matched(&self, address: Address, resemblance: Option<&Resemblance>) -> Result<Vec<Matched>> {
        let Search { store, query, sequel, .. } = self.search;
        let mut matched = matched::in_game(&query.filters, self.filter(address), address.doc)?;
        if let Some((sequel, resemblance)) = sequel.zip(resemblance) {
            matched.extend(sequel.matched(store, address, resemblance)?);
        }
        Ok(matched)
    }

    fn hit(&self, Placed { ranked, is_near_copy }: Placed) -> Result<FoundGame> {
        let Search { store, query, target, .. } = self.search;
        let game = store.game(ranked.address)?;
        let score = match target {
            Target::Nothing => None,
            Target::Exact { .. } => Some(1.0),
            Target::Games(_) | Target::Similar { .. } => Some((ranked.key.0 as f32 / FULL_SCORE as f32).min(1.0)),
        };
        let resemblance = self.search.resemblance(game.line.bytes());
        Ok(FoundGame {
            address: ranked.address,
            id: store.id_of(&game)?,
            game,
            sacrifices: store.segment(ranked.address).known_sacrifices(ranked.address.doc)?,
            score,
            is_near_copy,
            matched: self.matched(ranked.address, resemblance.as_ref())?,
            resemblance,
            motif_sides: self.sides(ranked.address, query.filters.side()),
            sacrifice_sides: self.sides(ranked.address, self.search.filter.sacrifices.by),
            is_picked: !query.id.is_empty(),
        })
    }

    /// Hands on the page that the query asks for, some hits at a time, each as `finish` leaves it.
    pub fn hits<T: Send>(
        &self,
        finish: impl Fn(FoundGame) -> T + Sync,
        mut take: impl FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        self.hits_in(self.search.query.page(), BLOCK, finish, |hits| take(hits).map(ControlFlow::Continue))
    }

    /// The same for the hits in these places, `block_size` at a time, until `take` has had enough.
    pub fn hits_in<T: Send>(
        &self,
        places: Range<usize>,
        block_size: usize,
        finish: impl Fn(FoundGame) -> T + Sync,
        mut take: impl FnMut(Vec<T>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let deadline = self.search.deadline;
        let mut placed = self.in_order(places.end)?.take(places.end).map(|placed| deadline.check().and(placed));
        placed.by_ref().take(places.start).try_for_each(|passed_over| passed_over.map(drop))?;
        loop {
            let block: Vec<Placed> = placed.by_ref().take(block_size).collect::<Result<_>>()?;
            let hits: Vec<T> =
                block.into_par_iter().map(|placed| self.hit(placed).map(&finish)).collect::<Result<_>>()?;
            if hits.is_empty() || take(hits)?.is_break() {
                return Ok(());
            }
        }
    }

    /// The whole page. Its games are read in the order in which they lie, so that each block is unpacked once.
    pub fn hits_at_once(&self) -> Result<Vec<FoundGame>> {
        let (page, deadline) = (self.search.query.page(), self.search.deadline);
        let placed = self.in_order(page.end)?.take(page.end).map(|placed| deadline.check().and(placed));
        let mut placed: Vec<_> = placed.collect::<Result<Vec<_>>>()?.into_iter().enumerate().skip(page.start).collect();
        placed.par_sort_unstable_by_key(|(_, placed)| placed.ranked.address);
        let read = |(place, placed)| deadline.check().and_then(|()| Ok((place, self.hit(placed)?)));
        let mut hits: Vec<(usize, FoundGame)> = placed.into_par_iter().map(read).collect::<Result<_>>()?;
        hits.sort_by_cached_key(|&(place, _)| place);
        Ok(hits.into_iter().map(|(_, hit)| hit).collect())
    }
}
