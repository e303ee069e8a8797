//! The count of a run's games by their fate.

use serde::{Deserialize, Serialize};

/// What became of the games in the input: `seen` is `indexed + duplicates + skipped`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// Games in the input.
    pub seen: u64,
    /// Games that were new to the index.
    pub indexed: u64,
    /// Games that the index had already.
    pub duplicates: u64,
    /// Games with no readable move, of another variant, past a limit, or filtered out.
    pub skipped: u64,
    /// Games that were kept only up to a move that could not be read.
    pub truncated: u64,
    /// Those of the skipped games that `--min-elo`, `--speed` or `--year` left out.
    #[serde(default)]
    pub filtered: u64,
}

impl std::ops::AddAssign for Summary {
    fn add_assign(&mut self, other: Summary) {
        self.seen += other.seen;
        self.indexed += other.indexed;
        self.duplicates += other.duplicates;
        self.skipped += other.skipped;
        self.truncated += other.truncated;
        self.filtered += other.filtered;
    }
}
