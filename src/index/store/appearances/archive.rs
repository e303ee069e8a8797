//! The sums over both sides of some games.
//!
//! Stability: a segment stores them in bincode, so a change to any of their parts raises `FORMAT`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use super::{Depth, Topics, Totals, read};
use crate::index::store::table::Table;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ArchiveSums {
    pub white: Totals,
    pub black: Totals,
    /// Black's follow from these. They are empty unless the games were read to `Depth::Ideas`.
    pub whites_topics: Topics,
    /// Gives the first and the last year when games are taken away.
    games_by_year: BTreeMap<u32, u32>,
}

impl ArchiveSums {
    /// `None` if the table lacks a column.
    pub(in crate::index::store) fn add(&mut self, table: &Table, docs: &[u32], depth: Depth) -> Option<()> {
        // No sum has a use for the number of the segment.
        read(table, 0, docs, &Color::ALL, depth, |appearance| {
            if appearance.side.is_black() {
                return self.black.add(appearance);
            }
            self.white.add(appearance);
            if let Some(year) = appearance.year {
                *self.games_by_year.entry(year).or_default() += 1;
            }
            if depth == Depth::Ideas {
                self.whites_topics.add(appearance);
            }
        })
    }

    pub fn join(mut self, other: ArchiveSums) -> ArchiveSums {
        self.white.join(other.white);
        self.black.join(other.black);
        self.whites_topics.join(other.whites_topics);
        for (year, games) in other.games_by_year {
            *self.games_by_year.entry(year).or_default() += games;
        }
        self
    }

    /// `part` must be of some of the same games.
    pub fn without(mut self, part: ArchiveSums) -> ArchiveSums {
        for (year, games) in &mut self.games_by_year {
            *games = games.saturating_sub(part.games_by_year.get(year).copied().unwrap_or(0));
        }
        self.games_by_year.retain(|_, games| *games > 0);
        self.white.remove(part.white);
        self.black.remove(part.black);
        for totals in [&mut self.white, &mut self.black] {
            totals.first_year = self.games_by_year.keys().next().copied();
            totals.last_year = self.games_by_year.keys().next_back().copied();
        }
        ArchiveSums { whites_topics: self.whites_topics.without(part.whites_topics), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        index::store::{Store, WriteLock, Writer},
        testing::{CLASSICS, games, golden_games},
    };

    /// Gives how many games are stored and not alive.
    fn compare_with_a_reading_of_each_game(store: &Store) -> u32 {
        for segment in &store.segments {
            let mut plain = ArchiveSums::default();
            segment.add_to_sums(&Vec::from_iter(segment.living()), Depth::Ideas, &mut plain).unwrap();
            assert_eq!(segment.living_sums().unwrap(), plain);
        }
        store.segments.iter().map(|segment| segment.docs() - segment.games()).sum()
    }

    #[test]
    fn the_stored_sums_are_those_of_the_living_games() {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let locks = folders.each_ref().map(|folder| WriteLock::create(folder.path(), None).unwrap());
        let [mut writer, mut other] = locks.each_ref().map(|lock| Writer::open(lock).unwrap());
        let all = golden_games();
        for part in all.chunks(all.len() / 9) {
            writer.add(part.to_vec(), &|_| {}).unwrap();
        }
        writer.commit().unwrap();
        let store = writer.snapshot().unwrap();
        assert_eq!(compare_with_a_reading_of_each_game(&store), 0);

        let mut rng = fastrand::Rng::with_seed(12);
        writer.remove(&store, store.addresses().filter(|_| rng.u8(..4) == 0)).unwrap();
        writer.commit().unwrap();
        assert!(compare_with_a_reading_of_each_game(&writer.snapshot().unwrap()) > 0);

        writer.tidy().unwrap();
        let merged = writer.snapshot().unwrap();
        assert!(merged.segments.len() < store.segments.len());
        let removed = compare_with_a_reading_of_each_game(&merged);

        other.add(games(CLASSICS), &|_| {}).unwrap();
        other.commit().unwrap();
        let both = Store::open(&folders.each_ref().map(|folder| folder.path().into())).unwrap();
        assert!(compare_with_a_reading_of_each_game(&both) > removed);
    }
}
