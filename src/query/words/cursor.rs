//! A place among the words, and the patterns that move it on.
//!
//! A pattern is a row of parts with spaces between them. `a|b` fits either word, and a part that ends in `?` may be
//! missing. A word of three letters or more also fits with an `s` after it, and `kingside` also fits "king side".

use super::text::Word;

#[derive(Clone, Copy)]
pub(super) struct WordCursor<'a> {
    text: &'a str,
    words: &'a [Word<'a>],
    pub at: usize,
}

fn is_form_of(word: &str, choice: &str) -> bool {
    word.strip_prefix(choice).is_some_and(|ending| ending.is_empty() || (ending == "s" && choice.len() >= 3))
}

impl<'a> WordCursor<'a> {
    pub fn new(text: &'a str, words: &'a [Word<'a>]) -> WordCursor<'a> {
        WordCursor { text, words, at: 0 }
    }

    pub fn moved_to(self, at: usize) -> WordCursor<'a> {
        WordCursor { at, ..self }
    }

    pub fn word(self) -> Option<&'a Word<'a>> {
        self.words.get(self.at)
    }

    /// Empty at the end.
    pub fn plain(self) -> &'a str {
        self.word().map_or("", |word| &word.plain)
    }

    pub fn follows(self, choices: &str) -> bool {
        self.at > 0 && choices.split('|').any(|choice| choice == self.words[self.at - 1].plain)
    }

    /// Whether the query has such words anywhere.
    pub fn has(self, pattern: &str) -> bool {
        (0..self.words.len()).any(|at| self.moved_to(at).sees(pattern))
    }

    /// The text from here up to the word at `end`, as it was typed.
    pub fn typed_until(self, end: usize) -> &'a str {
        &self.text[self.words[self.at].span.start..self.words[end - 1].span.end]
    }

    /// How many words from `at` on make up a choice.
    fn length_of(self, at: usize, choice: &str) -> Option<usize> {
        let word = self.words.get(at)?;
        if is_form_of(&word.plain, choice) {
            return Some(1);
        }
        let rest = choice.strip_prefix(&word.plain).filter(|_| !word.ends_clause && word.plain.len() > 2)?;
        (rest.len() > 2 && is_form_of(&self.words.get(at + 1)?.plain, rest)).then_some(2)
    }

    /// Where the longest fit of a pattern from `at` ends. It never runs on past a comma.
    fn end_of(self, at: usize, pattern: &str) -> Option<usize> {
        if pattern.is_empty() {
            return Some(at);
        }
        let (part, rest) = pattern.split_once(' ').unwrap_or((pattern, ""));
        let is_open = at == self.at || !self.words[at - 1].ends_clause;
        let choices = part.trim_end_matches('?').split('|').filter(|_| is_open);
        let with_part = choices.filter_map(|choice| self.end_of(at + self.length_of(at, choice)?, rest)).max();
        with_part.max(part.ends_with('?').then(|| self.end_of(at, rest)).flatten())
    }

    pub fn sees(self, pattern: &str) -> bool {
        self.end_of(self.at, pattern).is_some_and(|end| end > self.at)
    }

    /// Moves past the words that fit a pattern, if any do.
    pub fn take(&mut self, pattern: &str) -> bool {
        self.take_one_of([(pattern, ())]).is_some()
    }

    /// Moves past the longest fit of any pattern, and gives what goes with it. Of equals, the first counts.
    pub fn take_one_of<P: AsRef<str>, T>(&mut self, table: impl IntoIterator<Item = (P, T)>) -> Option<T> {
        let mut best = None;
        let mut best_end = self.at;
        for (pattern, value) in table {
            if let Some(end) = self.end_of(self.at, pattern.as_ref()).filter(|&end| end > best_end) {
                best = Some(value);
                best_end = end;
            }
        }
        self.at = best_end;
        best
    }

    /// Moves past a word of which `read` makes something.
    pub fn take_word<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = read(&self.word()?.plain)?;
        self.at += 1;
        Some(value)
    }

    /// Runs a reader, and stays in place if it finds nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut WordCursor<'a>) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }
}

/// The words of a pattern.
pub(super) fn words_of(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.split([' ', '|', '?']).filter(|word| !word.is_empty())
}
