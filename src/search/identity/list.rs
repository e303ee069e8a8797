//! Cuts a typed list of players into names.

use super::Names;
use crate::error::Result;

const JOINING_WORDS: [&str; 8] = ["vs", "vs.", "v", "versus", "against", "and", "&", "-"];
/// Each comma costs three searches for a name.
const MOST_PARTS: usize = 32;

impl Names<'_> {
    /// "Tal, Mihail" is one player, but "Tal, Karpov" are two, even if some stray tag fits them as one.
    fn is_one_name(&self, before: &str, after: &str) -> Result<bool> {
        let Some(joined) = self.renown(&format!("{before}, {after}"))? else { return Ok(false) };
        let is_better_known = |name| -> Result<bool> {
            Ok(self.renown(name)?.is_some_and(|alone| !alone.is_given_name && alone.games > joined.games))
        };
        Ok(!(is_better_known(before)? && is_better_known(after)?))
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
        let joint = |word| if JOINING_WORDS.contains(&word) { ";" } else { word };
        let text = text.split_whitespace().map(joint).collect::<Vec<_>>().join(" ");
        let mut names = Vec::new();
        for run in text.split(';').take(MOST_PARTS) {
            let mut parts = run.split(',').map(str::trim).filter(|part| !part.is_empty()).take(MOST_PARTS).peekable();
            while let Some(part) = parts.next() {
                self.deadline().check()?;
                match parts.peek() {
                    Some(next) if self.is_one_name(part, next)? => {
                        names.push(format!("{part}, {next}"));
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
