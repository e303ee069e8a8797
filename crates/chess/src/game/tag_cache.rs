//! Remembers what was made of tags, since an archive's games share their players and events.

use rustc_hash::FxHashMap;

/// A full cache starts afresh, so that millions of online handles do not fill the memory.
const MOST_TAGS: usize = 1 << 14;

pub struct TagCache<T> {
    places: FxHashMap<Box<str>, usize>,
    made: Vec<T>,
}

impl<T> Default for TagCache<T> {
    fn default() -> Self {
        TagCache { places: FxHashMap::default(), made: Vec::new() }
    }
}

impl<T> TagCache<T> {
    pub fn get(&mut self, value: &str, make: impl FnOnce(&str) -> T) -> &T {
        if let Some(&place) = self.places.get(value) {
            return &self.made[place];
        }
        if self.made.len() == MOST_TAGS {
            self.places.clear();
            self.made.clear();
        }
        self.places.insert(value.into(), self.made.len());
        self.made.push_mut(make(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cache_that_overflows_still_gives_each_tag_its_own() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut cache = TagCache::default();
        for _ in 0..3 * MOST_TAGS {
            let number = rng.usize(..2 * MOST_TAGS);
            assert_eq!(*cache.get(&number.to_string(), |tag| tag.parse::<usize>().unwrap()), number);
        }
        assert!(cache.made.len() <= MOST_TAGS);
    }
}
