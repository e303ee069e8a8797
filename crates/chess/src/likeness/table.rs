//! Fitted numbers for some clues, as a file in `data/` has them.

use rustc_hash::FxHashMap;

use super::clue::ClueHash;
use crate::weight_table::{self, WeightRow};

/// A number is stored as a signed byte, this many times its value.
const STEPS: f32 = 32.0;

#[derive(Clone, Default)]
pub struct ClueTable<const WIDTH: usize>(FxHashMap<ClueHash, [i8; WIDTH]>);

impl<const WIDTH: usize> ClueTable<WIDTH> {
    /// A row's name is a clue's hash.
    pub fn read(table: &str) -> Option<ClueTable<WIDTH>> {
        let entry = |row: WeightRow<i8>| Some((ClueHash(row.name.parse().ok()?), row.numbers.try_into().ok()?));
        weight_table::read(table).ok()?.into_iter().map(entry).collect::<Option<_>>().map(ClueTable)
    }

    /// One line of such a table.
    pub fn line(hash: ClueHash, numbers: [f32; WIDTH]) -> String {
        weight_table::line(hash.0, numbers.map(|number| (number * STEPS).round() as i8))
    }

    /// Adds a clue's numbers, each times `factor`.
    #[inline]
    pub fn add_to(&self, sums: &mut [f32; WIDTH], hash: ClueHash, factor: f32) {
        let Some(numbers) = self.0.get(&hash) else { return };
        for (sum, &number) in sums.iter_mut().zip(numbers) {
            *sum += factor * (f32::from(number) / STEPS);
        }
    }

    /// Zeros for a clue that it does not list.
    pub fn get(&self, hash: ClueHash) -> [f32; WIDTH] {
        self.0.get(&hash).map_or([0.0; WIDTH], |numbers| numbers.map(|number| f32::from(number) / STEPS))
    }
}
