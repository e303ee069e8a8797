//! Cuts a pattern's text into words, brackets and comparisons.

#[derive(Clone, Copy)]
pub(super) struct PatternToken<'a> {
    pub text: &'a str,
    /// In bytes from the start of the pattern.
    pub at: usize,
}

fn is_comparing(c: char) -> bool {
    "<>=!≤≥≠".contains(c)
}

/// The length in bytes of the token that a text begins with.
fn first_length(text: &str) -> usize {
    let mut is_in_list = false;
    let mut ends_word = |c: char| {
        is_in_list = c == '[' || (is_in_list && c != ']');
        (c.is_whitespace() && !is_in_list) || c == '(' || c == ')' || is_comparing(c)
    };
    let end = match text.chars().next() {
        Some('(' | ')' | '#') => Some(1),
        Some(first) if is_comparing(first) => text.find(|c| !is_comparing(c)),
        _ => text.find(&mut ends_word),
    };
    end.unwrap_or(text.len())
}

pub(super) fn tokens(pattern: &str) -> Vec<PatternToken<'_>> {
    let mut tokens = Vec::new();
    let mut rest = pattern.trim_start();
    while !rest.is_empty() {
        let (text, after) = rest.split_at(first_length(rest));
        tokens.push(PatternToken { text, at: pattern.len() - rest.len() });
        rest = after.trim_start();
    }
    tokens
}
