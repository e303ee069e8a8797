//! The clusters of one surname, by the first of their given names.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::game::{fold, sound};

/// A name is compared with no more clusters than this, the best-known ones, so that time stays linear.
pub(super) const MOST_RIVALS: usize = 32;
/// And those are chosen from no more given names than this.
const MOST_GIVEN_NAMES: usize = 2000;

/// Drops the differences that would part a cut name from its whole, as Kateri from Kateryna or Joe from Joel.
fn filed(word: &str) -> String {
    fold(word).replace('y', "i")
}

#[derive(Debug, Default)]
pub(super) struct GivenNames {
    by_word: BTreeMap<String, Vec<usize>>,
    by_sound: FxHashMap<String, Vec<usize>>,
}

impl GivenNames {
    pub fn add(&mut self, word: &str, cluster: usize) {
        for clusters in [self.by_word.entry(filed(word)).or_default(), self.by_sound.entry(sound(word)).or_default()] {
            if clusters.len() < MOST_RIVALS && !clusters.contains(&cluster) {
                clusters.push(cluster);
            }
        }
    }

    /// The clusters whose name might fit this one: first those with the very name, and then by their games.
    pub fn like(&self, given: &str, games: impl Fn(usize) -> u32) -> Vec<usize> {
        let word = &filed(given)[..];
        let shorter = (1..word.len()).filter_map(|length| self.by_word.get(&word[..length]));
        let longer = self.by_word.range(word.to_owned()..).take_while(|(other, _)| other.starts_with(word));
        let longer = longer.take(MOST_GIVEN_NAMES).map(|(_, clusters)| clusters);
        let lists = longer.chain(shorter).chain(self.by_sound.get(&sound(given)));
        let mut clusters: Vec<_> = lists.flatten().copied().collect();
        let same = self.by_word.get(word).map_or(&[][..], Vec::as_slice);
        clusters.sort_by_cached_key(|&cluster| (!same.contains(&cluster), std::cmp::Reverse(games(cluster)), cluster));
        clusters.dedup();
        clusters.truncate(MOST_RIVALS);
        clusters
    }
}
