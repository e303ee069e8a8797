//! The candidates of a search by likeness, the likeliest first. Rare clues make a shortlist, and all clues order it.
//!
//! What counts as rare is built in, so no layout of segments or shards changes the order.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::{
    rank::{LARGEST_BATCH, Ranked, Ranking},
    sums::ClueLists,
};
use crate::{error::Result, likeness::Wanted};

/// The lists that are read whole should have about this many entries for each reference,
const ENTRIES: f32 = 1e6;
/// or in a large archive this many for each game.
const ENTRIES_A_GAME: f32 = 0.5;
/// The first games of the shortlist. Each time that it gets more, they are `GROWTH` times as many.
const SHORTLIST: usize = 1200;
const GROWTH: usize = 4;
/// One in this many games of the shortlist is given out before it gets more.
const SHARE_GIVEN: usize = 3;

/// How many of the first wanted terms count as rare, in an archive of so many games.
pub(super) fn rare_terms(wanted: &Wanted, games: u64) -> usize {
    let mut room = (ENTRIES / games as f32).max(ENTRIES_A_GAME) * wanted.references.len() as f32;
    let fitting = wanted.terms.iter().take_while(|term| {
        // The term that fills the room still counts, so that there is always one.
        let has_room = room > 0.0;
        room -= term.frequency;
        has_room
    });
    fitting.count()
}

pub(super) struct Candidates<'a> {
    /// One for each segment.
    lists: &'a [ClueLists<'a>],
    by_rare_clues: Ranking<'a>,
    /// With the sums of all clues. The best is last.
    shortlist: Vec<Ranked>,
    /// How many games it keeps until it gets more.
    held_back: usize,
    /// How many it gets next; 0 after the last.
    step: usize,
}

impl<'a> Candidates<'a> {
    /// `expected` is how many will probably be taken. `by_rare_clues` is told how many of its games that will need.
    pub fn new(
        lists: &'a [ClueLists<'a>],
        expected: usize,
        by_rare_clues: impl FnOnce(usize) -> Ranking<'a>,
    ) -> Candidates<'a> {
        let needed =
            if expected <= SHORTLIST / SHARE_GIVEN { SHORTLIST } else { expected.saturating_mul(GROWTH * GROWTH) };
        Candidates { lists, by_rare_clues: by_rare_clues(needed), shortlist: Vec::new(), held_back: 0, step: SHORTLIST }
    }

    fn refill(&mut self) -> Result<()> {
        let step = std::mem::take(&mut self.step);
        let mut games: Vec<Ranked> = self.by_rare_clues.by_ref().take(step).collect::<Result<_>>()?;
        let may_have_more = games.len() == step;
        games.sort_unstable_by_key(|game| game.address);
        let by_segment: Vec<_> = games.chunk_by_mut(|a, b| a.address.segment == b.address.segment).collect();
        by_segment.into_par_iter().with_max_len(1).for_each(|games| {
            let docs: Vec<u32> = games.iter().map(|game| game.address.doc).collect();
            let sums = self.lists[games[0].address.segment as usize].sums_of(&docs);
            games.iter_mut().zip(sums).for_each(|(game, sum)| game.key = Reverse(sum));
        });
        self.shortlist.extend(games.into_iter().filter(|game| game.key.0 > 0));
        self.shortlist.sort_unstable_by_key(|&game| Reverse(game));
        self.held_back = 0;
        if may_have_more {
            self.held_back = self.shortlist.len() - self.shortlist.len() / SHARE_GIVEN;
            self.step = (step * GROWTH).min(LARGEST_BATCH);
        }
        Ok(())
    }
}

impl Iterator for Candidates<'_> {
    type Item = Result<Ranked>;

    fn next(&mut self) -> Option<Result<Ranked>> {
        while self.shortlist.len() <= self.held_back && self.step > 0 {
            if let Err(error) = self.refill() {
                return Some(Err(error));
            }
        }
        self.shortlist.pop().map(Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        deadline::Deadline,
        search::{rank::Scan, segment_filter::SegmentFilter},
        testing::{VARIED_STORE, varied_game},
    };

    #[test]
    fn a_shortlist_of_any_length_gives_each_game_with_points_once_and_a_long_one_gives_them_in_order() {
        let filters = [SegmentFilter::new(&VARIED_STORE.segments[0]).unwrap()];
        for doc in VARIED_STORE.segments[0].stored().step_by(25) {
            let wanted = Wanted::games(vec![varied_game(doc)], None);
            let lists = [ClueLists::new(&VARIED_STORE.segments[0], &wanted, rare_terms(&wanted, u64::MAX)).unwrap()];
            let ranking = |has_all: bool, expected| {
                let lists = &lists[0];
                let scan = move || if has_all { lists.scan_of_all_clues() } else { lists.scan_of_rare_clues() };
                let scanner = Box::new(move |_| Ok(Box::new(scan()) as Box<dyn Scan>));
                Ranking::new(&filters, scanner, expected, Deadline::default())
            };
            let plain: Vec<Ranked> = ranking(true, 10).collect::<Result<_>>().unwrap();
            let with_step = |step| -> Vec<Ranked> {
                let candidates = Candidates { step, ..Candidates::new(&lists, 10, |needed| ranking(false, needed)) };
                candidates.collect::<Result<_>>().unwrap()
            };
            assert_eq!(with_step(SHORTLIST), plain);
            for step in [1, 7, 60] {
                let mut found = with_step(step);
                found.sort_unstable();
                assert_eq!(found, plain);
            }
        }
    }

    #[test]
    fn in_a_small_archive_every_clue_is_rare() {
        let wanted = Wanted::games(vec![varied_game(0)], None);
        assert_eq!(rare_terms(&wanted, 10_000), wanted.terms.len());
        assert!((1..wanted.terms.len()).contains(&rare_terms(&wanted, 10_000_000)));
    }
}
