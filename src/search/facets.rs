//! How many games a search would find with one filter more.
//!
//! A value takes the place of the filter of its name, apart from a sacrifice or a motif, which is added. Values that
//! would let in games which the search does not find are left out, since those were not counted.

use std::{cmp::Reverse, collections::BTreeMap, ops::RangeInclusive};

use rustc_hash::FxHashSet;
use serde::Serialize;
use strum::VariantArray;

use super::{segment_filter::SegmentFilter, sides::SideColumns};
use crate::{
    derived::SacrificeKinds,
    error::Result,
    features::{Opening, sacrifice::Kind},
    game::{Date, GameResult},
    ideas::{Motif, Motifs},
    index::store::{IdeaMarks, SacrificeMarks, Values, column},
    query::{Condition, Filters, ResultWanted, SacrificeFilter, Whose, openings},
};

const MOST_OPENINGS: usize = 12;
const YEARS: usize = 3000;
/// Every motif's number is below this.
const MOTIF_NUMBERS: usize = 128;
/// The family, the variation and the line.
const MOST_NAME_PARTS: usize = 3;

#[derive(Serialize)]
#[allow(missing_docs, reason = "the fields are those of the JSON")]
pub struct Count {
    /// What the filter of that name takes.
    pub value: String,
    pub games: u64,
}

#[derive(Serialize)]
#[allow(missing_docs, reason = "the fields are those of the JSON")]
pub struct Facets {
    pub opening: Vec<Count>,
    /// Under `--result win` or `loss` these only split the games found, since a value would take that filter's place.
    pub result: Vec<Count>,
    /// Values of `--result` too, from the view of the first player named.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub player_result: Vec<Count>,
    pub year: Vec<Count>,
    pub sacrifice: Vec<Count>,
    pub motif: Vec<Count>,
    #[serde(skip)]
    pub games: u64,
}

/// One segment's columns, and the counts so far.
pub(super) struct SegmentTally<'a> {
    whose_motifs: Whose,
    asked: SacrificeFilter,
    sides: SideColumns<'a>,
    openings: Values<'a, Option<Opening>>,
    dates: Values<'a, Date>,
    sacrifice_kinds: Values<'a, SacrificeKinds>,
    sacrifices: SacrificeMarks<'a>,
    motifs_of_either_side: Box<dyn Fn(u32) -> Motifs + Send + 'a>,
    /// Where the motifs must be one side's.
    ideas: Option<IdeaMarks<'a>>,
    by_opening: Vec<u64>,
    by_result: [u64; GameResult::ALL.len()],
    players_wins: u64,
    players_losses: u64,
    by_year: Vec<u64>,
    by_kind: [u64; Kind::ALL.len()],
    by_motif: [u64; MOTIF_NUMBERS],
}

impl<'a> SegmentTally<'a> {
    pub fn new(filter: &SegmentFilter<'a>, filters: &'a Filters) -> Result<SegmentTally<'a>> {
        let segment = filter.segment;
        let needs_ideas = filters.side() != Whose::Either;
        Ok(SegmentTally {
            whose_motifs: filters.side(),
            asked: filters.sacrifices(),
            sides: filter.sides.clone(),
            openings: segment.column(column::OPENING)?,
            dates: segment.column(column::DATE)?,
            sacrifice_kinds: segment.column(column::SACRIFICE_KINDS)?,
            sacrifices: segment.sacrifices()?,
            motifs_of_either_side: Box::new(segment.motifs()?),
            ideas: needs_ideas.then(|| segment.ideas()).transpose()?,
            by_opening: vec![0; Opening::COUNT + 1],
            by_result: Default::default(),
            players_wins: 0,
            players_losses: 0,
            by_year: vec![0; YEARS],
            by_kind: Default::default(),
            by_motif: [0; MOTIF_NUMBERS],
        })
    }

    pub fn add(&mut self, doc: u32) {
        self.by_opening[self.openings.get(doc).map_or(0, Opening::row)] += 1;
        self.by_year[self.dates.get(doc).year().unwrap_or(0) as usize % YEARS] += 1;
        self.add_result(doc);
        self.add_sacrifices(doc);
        self.motifs(doc).iter().for_each(|motif| self.by_motif[motif as usize] += 1);
    }

    fn add_result(&mut self, doc: u32) {
        let result = self.sides.finishes.get(doc).result;
        self.by_result[result as usize] += 1;
        if let Some(winner) = result.winner() {
            self.players_wins += u64::from(self.sides.is(winner, Whose::Player, doc));
            self.players_losses += u64::from(self.sides.is(winner, Whose::Opponent, doc));
        }
    }

    fn add_sacrifices(&mut self, doc: u32) {
        if self.sacrifice_kinds.get(doc) == SacrificeKinds::NONE {
            return;
        }
        let whose = self.asked.by;
        let mut has_kind = [0; Kind::ALL.len()];
        for mark in self.sacrifices.of(doc) {
            if self.sides.is(mark.side, whose, doc) && self.asked.counts(&mark) {
                has_kind[mark.kind as usize] = 1;
            }
        }
        self.by_kind.iter_mut().zip(has_kind).for_each(|(games, one)| *games += one);
    }

    fn motifs(&self, doc: u32) -> Motifs {
        let Some(ideas) = self.ideas else { return (self.motifs_of_either_side)(doc) };
        let whose = self.whose_motifs;
        ideas.of(doc).filter(|idea| self.sides.is(idea.side, whose, doc)).map(|idea| idea.motif).collect()
    }
}

/// Leaves out the values that no game has.
fn counts(games_by_value: impl IntoIterator<Item = (impl Into<String>, u64)>) -> Vec<Count> {
    let all = games_by_value.into_iter().map(|(value, games)| Count { value: value.into(), games });
    all.filter(|count| count.games > 0).collect()
}

fn commonest_first(mut counts: Vec<Count>) -> Vec<Count> {
    counts.sort_by_key(|count| Reverse(count.games));
    counts
}

/// The tallies of all segments.
struct FacetCounts<'a> {
    tallies: &'a [SegmentTally<'a>],
    filters: &'a Filters,
}

impl FacetCounts<'_> {
    fn of(&self, count: impl Fn(&SegmentTally) -> u64) -> u64 {
        self.tallies.iter().map(count).sum()
    }

    /// By family, or within the openings that were asked for, by the first part of the name that tells them apart.
    fn openings(&self) -> Vec<Count> {
        let asked = self.filters.openings();
        let wanted: FxHashSet<_> = asked.iter().flat_map(|name| openings::named(name)).map(Opening::row).collect();
        let is_unwanted = |opening: &Opening| !asked.is_empty() && !wanted.contains(&opening.row());
        let too_wide: FxHashSet<_> = Opening::all().filter(is_unwanted).flat_map(openings::titles).collect();
        let by_title = |parts: usize| {
            let mut titles = BTreeMap::new();
            for opening in Opening::all() {
                if let Some(title) = openings::titles(opening).skip(parts - 1).find(|title| !too_wide.contains(title)) {
                    *titles.entry(title).or_default() += self.of(|tally| tally.by_opening[opening.row()]);
                }
            }
            counts(titles)
        };
        let most_parts = if asked.is_empty() { 1 } else { MOST_NAME_PARTS };
        let telling = (1..=most_parts).map(by_title).find(|counts| counts.len() > 1);
        let mut counts = commonest_first(telling.unwrap_or_else(|| by_title(1)));
        counts.truncate(MOST_OPENINGS);
        counts
    }

    fn results(&self) -> Vec<Count> {
        counts(GameResult::ALL.map(|result| (result.text(), self.of(|tally| tally.by_result[result as usize]))))
    }

    fn players_results(&self) -> Vec<Count> {
        if !self.filters.names_player() || matches!(self.filters.result(), Some(ResultWanted::Is(_))) {
            return Vec::new();
        }
        counts([
            ("win", self.of(|tally| tally.players_wins)),
            ("draw", self.of(|tally| tally.by_result[GameResult::Draw as usize])),
            ("loss", self.of(|tally| tally.players_losses)),
        ])
    }

    /// By decade, or year by year where ten or fewer were asked for. The latest come first.
    fn years(&self) -> Vec<Count> {
        let years_of = |it: &Condition| if let Condition::Year(years) = it { Some(years.0.clone()) } else { None };
        let asked = self.filters.iter().find_map(years_of).unwrap_or(0..=u32::MAX);
        let step = if asked.end() - asked.start() < 10 { 1 } else { 10 };
        let count = |years: RangeInclusive<u32>| {
            let games = years.clone().map(|year| self.of(|tally| tally.by_year[year as usize])).sum();
            let value = match years.into_inner() {
                (first, last) if first == last => first.to_string(),
                (first, last) if last == first + 9 => format!("{first}s"),
                (first, last) => format!("{first}-{last}"),
            };
            (value, games)
        };
        let spans = (1000..YEARS as u32).step_by(step as usize).rev();
        counts(spans.map(|first| count(first.max(*asked.start())..=(first + step - 1).min(*asked.end()))))
    }

    fn sacrifices(&self) -> Vec<Count> {
        let SacrificeFilter { wanted, least, most, .. } = self.filters.sacrifices();
        // To ask for a pawn is also to count pawns among the sacrifices.
        let pawns_change_the_count = !wanted.iter().any(|kind| kind.may_be_pawn())
            && (most.is_some() || least > usize::from(!wanted.is_empty()));
        let kinds = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Pawn || !pawns_change_the_count);
        counts(kinds.map(|kind| (kind.name(), self.of(|tally| tally.by_kind[kind as usize]))))
    }

    fn motifs(&self) -> Vec<Count> {
        let count = |&motif: &Motif| (<&str>::from(motif), self.of(|tally| tally.by_motif[motif as usize]));
        commonest_first(counts(Motif::VARIANTS.iter().map(count)))
    }
}

impl Facets {
    /// `tallies` are of all games that pass. A search finds at most `pool` of them, with or without a further filter.
    pub(super) fn of<'a>(tallies: &'a [SegmentTally<'a>], filters: &'a Filters, pool: Option<usize>) -> Facets {
        let sums = FacetCounts { tallies, filters };
        let most = pool.map_or(u64::MAX, |pool| pool as u64);
        let capped = |counts: Vec<Count>| {
            counts.into_iter().map(|count| Count { games: count.games.min(most), ..count }).collect()
        };
        Facets {
            opening: capped(sums.openings()),
            result: capped(sums.results()),
            player_result: capped(sums.players_results()),
            year: capped(sums.years()),
            sacrifice: capped(sums.sacrifices()),
            motif: capped(sums.motifs()),
            games: sums.of(|tally| tally.by_result.iter().sum()).min(most),
        }
    }
}
