//! Sums the points of a reference's clues for the games of one segment. A game's sum is a first guess at its score.
//!
//! Most entries in the lists are of common clues, which are worth little. So only the lists of rare clues are read
//! whole, and the others just at the games that those have brought forward.

use std::ops::Range;

use super::{rank::Scan, segment_filter::keep};
use crate::{
    error::Result,
    index::store::{ListReader, Segment, Values, column},
    likeness::{LEVELS, Mass, QueryTerm, Wanted},
};

/// Games are looked at this many at a time, since in most such runs none has enough points.
const RUN: usize = 32;

/// With the colours as they are, and reversed.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Points {
    same: u16,
    reversed: u16,
}

impl Points {
    #[inline]
    fn best(self) -> u32 {
        self.same.max(self.reversed).into()
    }
}

/// The games in which the same sides have one clue.
#[derive(Clone)]
struct ScoredList<'a> {
    games: ListReader<'a>,
    by_level: [Points; LEVELS],
}

impl<'a> ScoredList<'a> {
    fn all_of(terms: &[QueryTerm], segment: &'a Segment) -> Result<Vec<ScoredList<'a>>> {
        let mut lists = Vec::new();
        for term in terms {
            for (sides, list) in segment.with_clue(term.key)? {
                let points = |level: usize| Points {
                    same: term.points(sides, level as u8, false),
                    reversed: term.points(sides, level as u8, true),
                };
                lists.push(ScoredList { games: list.reader(), by_level: std::array::from_fn(points) });
            }
        }
        Ok(lists)
    }

    /// `sums` has a place for each of `docs`.
    #[inline(always)]
    fn add_to(&mut self, sums: &mut [Points], docs: Range<u32>) {
        let ScoredList { games, by_level } = self;
        games.for_each_in(docs.clone(), |doc, level| {
            let Points { same, reversed } = by_level[usize::from(level) % LEVELS];
            let sum = &mut sums[(doc - docs.start) as usize];
            *sum = Points { same: sum.same.saturating_add(same), reversed: sum.reversed.saturating_add(reversed) };
        });
    }
}

/// A reference's lists in one segment.
pub(super) struct ClueLists<'a> {
    rare: Vec<ScoredList<'a>>,
    common: Vec<ScoredList<'a>>,
    reference_mass: Option<Mass>,
    masses: Values<'a, Mass>,
}

impl<'a> ClueLists<'a> {
    /// The first `rare_terms` of the wanted terms count as rare.
    pub fn new(segment: &'a Segment, wanted: &Wanted, rare_terms: usize) -> Result<ClueLists<'a>> {
        let (rare, common) = wanted.terms.split_at(rare_terms);
        Ok(ClueLists {
            rare: ScoredList::all_of(rare, segment)?,
            common: ScoredList::all_of(common, segment)?,
            reference_mass: wanted.mass,
            masses: segment.column(column::MASS)?,
        })
    }

    fn all(&self) -> Vec<ScoredList<'a>> {
        [&self.rare[..], &self.common[..]].concat()
    }

    fn scaled(&self, sum: Points, doc: u32) -> u64 {
        self.reference_mass.map_or(sum.best(), |mass| mass.scaled(sum.best(), self.masses.get(doc))).into()
    }

    fn scan(&self, lists: Vec<ScoredList<'a>>, free_points: u64) -> Sums<'_> {
        Sums { clues: self, lists, free_points, sums: Vec::new(), first_doc: 0 }
    }

    /// Every game gets a point, since it may have common clues.
    pub fn scan_of_rare_clues(&self) -> Sums<'_> {
        self.scan(self.rare.clone(), 1)
    }

    pub fn scan_of_all_clues(&self) -> Sums<'_> {
        self.scan(self.all(), 0)
    }

    /// The sums of all clues for some games, which must be in order.
    pub fn sums_of(&self, docs: &[u32]) -> Vec<u64> {
        let mut sums = vec![Points::default(); docs.len()];
        add_for_each(&mut self.all(), docs, &mut sums);
        sums.into_iter().zip(docs).map(|(sum, &doc)| self.scaled(sum, doc)).collect()
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn add_for_each(lists: &mut [ScoredList], docs: &[u32], sums: &mut [Points]) {
    for list in lists {
        for (&doc, sum) in docs.iter().zip(&mut *sums) {
            list.add_to(std::slice::from_mut(sum), doc..doc + 1);
        }
    }
}

/// Goes through some of the lists a block of games at a time.
pub(super) struct Sums<'a> {
    clues: &'a ClueLists<'a>,
    lists: Vec<ScoredList<'a>>,
    free_points: u64,
    /// For the block in hand, from its first game on.
    sums: Vec<Points>,
    first_doc: u32,
}

/// Leaves the games that have `least` points or more before they are scaled. `multiversion` takes no method.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn keep_from(scan: &mut Sums, docs: &mut Vec<u32>, least: u32) {
    let (Some(&first), Some(&last)) = (docs.first(), docs.last()) else { return };
    let Sums { lists, sums, first_doc, .. } = scan;
    let place = |doc: u32| (doc - first) as usize;
    *first_doc = first;
    sums.clear();
    sums.resize(place(last) + 1, Points::default());
    for list in lists {
        list.add_to(sums, first..last + 1);
    }

    let mut kept = Vec::new();
    for run in docs.chunks(RUN) {
        let neighbours = &sums[place(run[0])..=place(run[run.len() - 1])];
        if neighbours.iter().fold(0, |best, sum| sum.best().max(best)) >= least {
            kept.extend(run.iter().filter(|&&doc| sums[place(doc)].best() >= least));
        }
    }
    docs.clone_from(&kept);
}

impl Scan for Sums<'_> {
    fn keep_within(&mut self, docs: &mut Vec<u32>, least: u64, most: u64) {
        keep_from(self, docs, least.saturating_sub(self.free_points) as u32);
        keep(docs, |doc| (least..=most).contains(&self.key(doc)));
    }

    fn key(&self, doc: u32) -> u64 {
        self.free_points + self.clues.scaled(self.sums[(doc - self.first_doc) as usize], doc)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        likeness::{GameVectors, IndexTerm, Weights},
        testing::{VARIED_STORE, varied_game},
    };

    /// The games that reach `least`, with their sums, from blocks of random sizes.
    fn scanned(mut sums: Sums, least: u64, rng: &mut fastrand::Rng) -> Vec<(u32, u64)> {
        let mut found = Vec::new();
        for block in Vec::from_iter(VARIED_STORE.segments[0].stored()).chunks(rng.usize(1..200)) {
            let mut docs = block.to_vec();
            sums.keep_within(&mut docs, least, u64::MAX);
            found.extend(docs.into_iter().map(|doc| (doc, sums.key(doc))));
        }
        found
    }

    #[test]
    fn a_sum_is_that_of_the_terms_which_a_game_shares() {
        const RARE_TERMS: usize = 20;
        let terms = |doc| GameVectors::of(&varied_game(doc), Weights::fitted()).index_terms();
        let all: Vec<Vec<IndexTerm>> = VARIED_STORE.segments[0].stored().map(terms).collect();
        let plain_sum = |sought: &[QueryTerm], doc: u32| {
            let with_colours = |reversed: bool| -> u64 {
                let pairs = sought.iter().flat_map(|sought| all[doc as usize].iter().map(move |own| (sought, own)));
                let shared = pairs.filter(|(sought, own)| sought.key == own.key);
                shared.map(|(sought, own)| u64::from(sought.points(own.sides, own.level, reversed))).sum()
            };
            with_colours(false).max(with_colours(true))
        };
        let mut rng = fastrand::Rng::with_seed(1);
        for reference in VARIED_STORE.segments[0].stored().step_by(40) {
            let wanted = Wanted::games(vec![varied_game(reference)], Some([1.0; 4]));
            let rare = &wanted.terms[..RARE_TERMS.min(wanted.terms.len())];
            let lists = ClueLists::new(&VARIED_STORE.segments[0], &wanted, rare.len()).unwrap();
            for (doc, sum) in scanned(lists.scan_of_all_clues(), 0, &mut rng) {
                assert_eq!(sum, plain_sum(&wanted.terms, doc));
            }
            for (doc, sum) in scanned(lists.scan_of_rare_clues(), 0, &mut rng) {
                assert_eq!(sum, 1 + plain_sum(rare, doc));
            }
        }
    }

    #[test]
    fn passing_over_games_loses_none_that_is_asked_for_and_changes_no_sum() {
        let mut rng = fastrand::Rng::with_seed(7);
        for doc in VARIED_STORE.segments[0].stored().step_by(9) {
            let wanted = Wanted::games(vec![varied_game(doc)], None);
            let lists = ClueLists::new(&VARIED_STORE.segments[0], &wanted, wanted.terms.len() / 2).unwrap();
            for scan in [ClueLists::scan_of_all_clues, ClueLists::scan_of_rare_clues] {
                let all = scanned(scan(&lists), 0, &mut rng);
                for least in [1, 2, 1500, 4000, 10_000, 22_000] {
                    let expected: Vec<_> = all.iter().copied().filter(|&(_, sum)| sum >= least).collect();
                    assert_eq!(scanned(scan(&lists), least, &mut rng), expected);
                }
            }
            let all = scanned(lists.scan_of_all_clues(), 0, &mut rng);
            let (docs, sums): (Vec<u32>, Vec<u64>) = all.into_iter().filter(|_| rng.u8(..5) == 0).unzip();
            assert_eq!(lists.sums_of(&docs), sums);
        }
    }
}
