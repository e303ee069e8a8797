//! Sums the points of a reference's clues for the games of one segment, a block at a time.
//!
//! Most entries in the lists are of common clues, which are worth little. Once it is known what a hit must score,
//! such clues are looked up only for the games whose other clues bring them within reach of it.

use std::ops::Range;

use super::{rank::Scan, segment_filter::keep};
use crate::{
    error::Result,
    index::store::{ListReader, Segment, Values, column},
    likeness::{LEVELS, Mass, Wanted},
};

/// The clues that are put off may together be worth this share of what a hit must score.
const SHARE_PUT_OFF: f32 = 0.4;
/// Games are looked at this many at a time, since in most such runs none is within reach.
const RUN: usize = 32;

/// With the colours as they are, and reversed.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Points {
    same: u16,
    reversed: u16,
}

impl Points {
    #[inline(always)]
    fn best(self) -> u32 {
        self.same.max(self.reversed).into()
    }
}

/// The games in which the same sides have one clue.
struct ScoredList<'a> {
    games: ListReader<'a>,
    by_level: [Points; LEVELS],
}

struct ClueLists<'a> {
    lists: Vec<ScoredList<'a>>,
    most_points: u32,
    games: usize,
}

impl ClueLists<'_> {
    /// `sums` has a place for each of `docs`.
    #[inline(always)]
    fn add_to(&mut self, sums: &mut [Points], docs: Range<u32>) {
        for ScoredList { games, by_level } in &mut self.lists {
            games.for_each_in(docs.clone(), |doc, level| {
                let Points { same, reversed } = by_level[usize::from(level)];
                let sum = &mut sums[(doc - docs.start) as usize];
                *sum = Points { same: sum.same.saturating_add(same), reversed: sum.reversed.saturating_add(reversed) };
            });
        }
    }
}

/// A game's sum is a first guess at its score.
pub(super) struct Sums<'a> {
    /// Those with the fewest points for their games come first.
    clues: Vec<ClueLists<'a>>,
    /// For the block in hand, from its first game on.
    sums: Vec<Points>,
    first_doc: u32,
    reference_mass: Option<Mass>,
    masses: Values<'a, Mass>,
}

impl<'a> Sums<'a> {
    pub fn new(segment: &'a Segment, wanted: &Wanted) -> Result<Sums<'a>> {
        let mut clues = Vec::with_capacity(wanted.terms.len());
        for term in &wanted.terms {
            let most_points = term.most_points().into();
            let mut clue = ClueLists { lists: Vec::new(), most_points, games: 0 };
            for (sides, list) in segment.with_clue(term.key)? {
                let points = |level: usize| Points {
                    same: term.points(sides, level as u8, false),
                    reversed: term.points(sides, level as u8, true),
                };
                clue.games += list.length();
                clue.lists.push(ScoredList { games: list.reader(), by_level: std::array::from_fn(points) });
            }
            clues.extend((clue.games > 0).then_some(clue));
        }
        let points_a_game = |clue: &ClueLists| clue.most_points as f32 / clue.games as f32;
        clues.sort_by(|a, b| points_a_game(a).total_cmp(&points_a_game(b)));
        Ok(Sums {
            clues,
            sums: Vec::new(),
            first_doc: 0,
            reference_mass: wanted.mass,
            masses: segment.column(column::MASS)?,
        })
    }
}

/// Leaves the games that have `least` points or more, each with its whole sum. `multiversion` takes no method.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn keep_from(scan: &mut Sums, docs: &mut Vec<u32>, least: u32) {
    let (Some(&first), Some(&last)) = (docs.first(), docs.last()) else { return };
    let Sums { clues, sums, first_doc, .. } = scan;
    let place = |doc: u32| (doc - first) as usize;
    *first_doc = first;
    sums.clear();
    sums.resize(place(last) + 1, Points::default());

    let mut unseen_points = 0;
    let mut put_off = Vec::new();
    for clue in clues {
        if unseen_points + clue.most_points < (least as f32 * SHARE_PUT_OFF) as u32 {
            unseen_points += clue.most_points;
            put_off.push(clue);
        } else {
            clue.add_to(sums, first..last + 1);
        }
    }

    let mut within_reach = Vec::new();
    for run in docs.chunks(RUN) {
        let neighbours = &sums[place(run[0])..=place(run[run.len() - 1])];
        if neighbours.iter().fold(0, |best, sum| sum.best().max(best)) + unseen_points >= least {
            within_reach.extend(run.iter().filter(|&&doc| sums[place(doc)].best() + unseen_points >= least));
        }
    }
    for clue in put_off.into_iter().rev() {
        for &doc in &within_reach {
            clue.add_to(&mut sums[place(doc)..], doc..doc + 1);
        }
        unseen_points -= clue.most_points;
        keep(&mut within_reach, |doc| sums[place(doc)].best() + unseen_points >= least);
    }
    docs.clone_from(&within_reach);
}

impl Scan for Sums<'_> {
    fn keep_within(&mut self, docs: &mut Vec<u32>, least: u64, most: u64) {
        keep_from(self, docs, least as u32);
        keep(docs, |doc| (least..=most).contains(&self.key(doc)));
    }

    fn key(&self, doc: u32) -> u64 {
        let sum = self.sums[(doc - self.first_doc) as usize].best();
        self.reference_mass.map_or(sum, |mass| mass.scaled(sum, self.masses.get(doc))).into()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::{
        analysis::Analysis,
        game::Game,
        index::store::Store,
        likeness::{GameVectors, IndexTerm, Weights},
        results::Report,
        testing::{CLASSICS, game, games, random_line, store, twin},
    };

    static STORE: LazyLock<Store> = LazyLock::new(|| {
        let random = (0..300).map(|seed| Game { line: random_line(seed), ..game("1. e4 1-0") });
        let all = games(CLASSICS).into_iter().flat_map(|game| [twin(&game), game]).chain(random);
        store(&all.map(|game| Report::new(game.line.id().into(), game).pgn()).collect::<String>())
    });

    fn analysis(doc: u32) -> Analysis {
        Analysis::of(&STORE.segments[0].game(doc).unwrap())
    }

    /// The games that reach `least`, with their sums, from blocks of random sizes.
    fn scanned(wanted: &Wanted, least: u64, rng: &mut fastrand::Rng) -> Vec<(u32, u64)> {
        let mut sums = Sums::new(&STORE.segments[0], wanted).unwrap();
        let mut found = Vec::new();
        for block in Vec::from_iter(STORE.segments[0].stored()).chunks(rng.usize(1..200)) {
            let mut docs = block.to_vec();
            sums.keep_within(&mut docs, least, u64::MAX);
            found.extend(docs.into_iter().map(|doc| (doc, sums.key(doc))));
        }
        found
    }

    #[test]
    fn a_sum_is_that_of_the_terms_which_a_game_shares() {
        let terms = |doc| GameVectors::of(&analysis(doc), Weights::fitted()).index_terms();
        let all: Vec<Vec<IndexTerm>> = STORE.segments[0].stored().map(terms).collect();
        for reference in STORE.segments[0].stored().step_by(40) {
            let wanted = Wanted::games(vec![analysis(reference)], Some([1.0; 4]));
            for (doc, sum) in scanned(&wanted, 0, &mut fastrand::Rng::with_seed(1)) {
                let plain_sum = |reversed: bool| -> u64 {
                    let pairs =
                        wanted.terms.iter().flat_map(|sought| all[doc as usize].iter().map(move |own| (sought, own)));
                    let shared = pairs.filter(|(sought, own)| sought.key == own.key);
                    shared.map(|(sought, own)| u64::from(sought.points(own.sides, own.level, reversed))).sum()
                };
                assert_eq!(sum, plain_sum(false).max(plain_sum(true)));
            }
        }
    }

    #[test]
    fn putting_clues_off_loses_no_game_and_changes_no_sum() {
        let mut rng = fastrand::Rng::with_seed(7);
        for doc in STORE.segments[0].stored().step_by(9) {
            let wanted = Wanted::games(vec![analysis(doc)], None);
            let all = scanned(&wanted, 0, &mut rng);
            for least in [1, 1500, 4000, 10_000, 22_000] {
                let expected: Vec<_> = all.iter().copied().filter(|&(_, sum)| sum >= least).collect();
                assert_eq!(scanned(&wanted, least, &mut rng), expected);
            }
        }
    }
}
