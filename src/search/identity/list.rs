//! Cuts a typed list of players into names.

use super::{Names, Renown};
use crate::{derived::NameTerm, error::Result, game::Name};

const JOINING_WORDS: [&str; 8] = ["vs", "vs.", "v", "versus", "against", "and", "&", "-"];
/// Each comma costs three searches for a name.
const MOST_PARTS: usize = 32;
/// Two players are meant in the place of one if each has this many times the games.
const STRAY_TAG: u32 = 3;

impl Names<'_> {
    /// Whether more games have the word as a surname than as a given name.
    fn is_surname(&self, word: &str) -> Result<bool> {
        let Some(key) = Name::parse(word).key() else { return Ok(false) };
        let family = self.directory.family(&key.surname)?;
        let clusters = family.iter().flat_map(|family| &family.clusters);
        let as_surname: u64 = clusters.map(|cluster| u64::from(cluster.games)).sum();
        let pointers = self.directory.pointers(&NameTerm::given_name(&key.surname))?;
        Ok(as_surname >= pointers.iter().map(|pointer| u64::from(pointer.games)).sum())
    }

    /// "Lasker, Edward" is one player, but "Tal, Karpov" are two, even if some stray tag fits them as one.
    fn is_one_name(&self, before: &str, after: &str) -> Result<bool> {
        let Some(joined) = self.renown(&format!("{before}, {after}"))? else { return Ok(false) };
        let is_better_known = |name| -> Result<bool> {
            let is_far_ahead = |alone: Renown| !alone.is_given_name && alone.games / STRAY_TAG > joined.games;
            Ok(self.renown(name)?.is_some_and(is_far_ahead))
        };
        Ok(!(is_better_known(before)? && is_better_known(after)? && self.is_surname(after)?))
    }

    /// Whether each word is a player, and all of them together are nobody: "Tal Karpov".
    fn is_surnames(&self, text: &str) -> Result<bool> {
        let mut is_surnames = text.contains(' ') && self.renown(text)?.is_none();
        for word in text.split(' ').take(MOST_PARTS) {
            is_surnames = is_surnames && self.renown(word)?.is_some_and(|alone| !alone.is_given_name);
        }
        Ok(is_surnames)
    }

    /// The names in "Tal, Karpov", "Tal vs Karpov" or "Tal, Mihail; Karpov".
    pub fn listed(&self, text: &str) -> Result<Vec<String>> {
        // A team's name has joining words and commas of its own.
        if text.starts_with('=') {
            return Ok(vec![text.trim().into()]);
        }
        let joint = |word| if JOINING_WORDS.contains(&word) { ";" } else { word };
        let text = text.split_whitespace().map(joint).collect::<Vec<_>>().join(" ");
        let mut names = Vec::new();
        for run in text.split(';').take(MOST_PARTS) {
            let mut parts = run.split(',').filter(|part| !part.trim().is_empty()).take(MOST_PARTS).peekable();
            while let Some(part) = parts.next() {
                self.deadline().check()?;
                let part = part.trim();
                match parts.peek() {
                    Some(next) if self.is_one_name(part, next.trim())? => {
                        names.push(format!("{part},{}", next.trim_end()));
                        parts.next();
                    }
                    _ if self.is_surnames(part)? => names.extend(part.split(' ').map(String::from)),
                    _ => names.push(part.into()),
                }
            }
        }
        Ok(names)
    }
}
