//! Fitted numbers for some clues, as a file in `data/` has them.

use rustc_hash::FxHashMap;

use super::clue::ClueHash;

/// A number is stored as a signed byte, this many times its value.
const STEPS: f32 = 32.0;

#[derive(Clone, Default)]
pub struct ClueTable<const WIDTH: usize>(FxHashMap<ClueHash, [i8; WIDTH]>);

impl<const WIDTH: usize> ClueTable<WIDTH> {
    /// Each row is a clue's hash in four bytes, and then its numbers.
    pub fn read(bytes: &[u8]) -> ClueTable<WIDTH> {
        let row = |row: &[u8]| {
            let (hash, numbers) = row.split_first_chunk().expect("a row has a hash");
            (ClueHash(u32::from_le_bytes(*hash)), std::array::from_fn(|column| numbers[column].cast_signed()))
        };
        ClueTable(bytes.chunks_exact(size_of::<u32>() + WIDTH).map(row).collect())
    }

    /// The bytes of one row.
    pub fn row(hash: ClueHash, numbers: [f32; WIDTH]) -> impl Iterator<Item = u8> {
        hash.0.to_le_bytes().into_iter().chain(numbers.map(|number| ((number * STEPS).round() as i8).cast_unsigned()))
    }

    /// Zeros for a clue that it does not list.
    pub fn get(&self, hash: ClueHash) -> [f32; WIDTH] {
        self.0.get(&hash).map_or([0.0; WIDTH], |numbers| numbers.map(|number| f32::from(number) / STEPS))
    }
}
