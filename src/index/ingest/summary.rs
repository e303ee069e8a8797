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
    /// Games with no readable move, of another variant, past a limit, filtered out, or removed earlier.
    pub skipped: u64,
    /// Games that were kept only up to a move that could not be read.
    pub truncated: u64,
    /// Those of the skipped games that `--min-elo`, `--speed` or `--year` left out.
    #[serde(default)]
    pub filtered: u64,
    /// Those of the skipped games that `remove` had taken out of the index.
    #[serde(default)]
    pub removed_earlier: u64,
    /// Copies for which a later copy from the same file now stands. They stay stored.
    #[serde(default)]
    pub corrected: u64,
    /// Copies that searches now pass over, since they are cut off or have a typo. They stay stored.
    #[serde(default)]
    pub set_aside: u64,
}

impl Summary {
    /// For games that were taken in, and then proved to be corrections of removed ones.
    pub(super) fn recount_as_removed(&mut self, count: u64) {
        let indexed = count.min(self.indexed);
        let duplicates = (count - indexed).min(self.duplicates);
        self.indexed -= indexed;
        self.duplicates -= duplicates;
        self.skipped += indexed + duplicates;
        self.removed_earlier += indexed + duplicates;
    }
}

impl std::ops::AddAssign for Summary {
    fn add_assign(&mut self, other: Summary) {
        self.seen += other.seen;
        self.indexed += other.indexed;
        self.duplicates += other.duplicates;
        self.skipped += other.skipped;
        self.truncated += other.truncated;
        self.filtered += other.filtered;
        self.removed_earlier += other.removed_earlier;
        self.corrected += other.corrected;
        self.set_aside += other.set_aside;
    }
}
