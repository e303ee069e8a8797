//! A query's text, cut into words.

use std::ops::Range;

const SEPARATORS: [char; 12] = [',', ';', ':', '(', ')', '"', '“', '”', '?', '!', '[', ']'];
const COMPARISONS: [char; 5] = ['<', '>', '=', '≤', '≥'];
const HYPHENS: [char; 3] = ['-', '–', '—'];

#[derive(Debug)]
pub(super) struct Word<'a> {
    pub typed: &'a str,
    /// Of the bytes in the text.
    pub span: Range<usize>,
    /// In lower case, without accents or apostrophes.
    pub plain: String,
    /// A comma or its like follows.
    pub ends_clause: bool,
    /// Only a hyphen parts it from the word before, as in "Fischer-Spassky".
    pub follows_hyphen: bool,
    /// As in "...d5".
    pub follows_dots: bool,
    precedes_dot: bool,
    /// As in "'72".
    pub follows_apostrophe: bool,
}

impl Word<'_> {
    pub fn is_capitalised(&self) -> bool {
        self.typed.starts_with(char::is_uppercase)
    }

    /// The "2." of "2. Nf3".
    pub fn is_move_number(&self) -> bool {
        self.precedes_dot && self.plain.len() <= 2 && self.plain.parse::<u8>().is_ok()
    }

    pub fn is_possessive(&self) -> bool {
        without_possessive(self.typed) != self.typed
    }
}

pub(super) fn without_possessive(text: &str) -> &str {
    ["'s", "’s", "'S"].into_iter().find_map(|ending| text.strip_suffix(ending)).unwrap_or(text)
}

pub(super) fn plain(typed: &str) -> String {
    // Only letters are spelled out. An emoji has a spelling too, which is not what its writer meant.
    let spelled = |c: char| match c {
        '½' => "1/2".into(),
        '\'' | '’' | '‘' => String::new(),
        _ if HYPHENS.contains(&c) => "-".into(),
        _ if c.is_alphabetic() || COMPARISONS.contains(&c) || c == '…' => {
            deunicode::deunicode_char(c).unwrap_or("?").replace('\'', "")
        }
        '\u{300}'..='\u{36f}' => String::new(),
        _ => c.to_string(),
    };
    typed.chars().map(spelled).collect::<String>().to_ascii_lowercase()
}

/// Whether a sign parts two words. It does not within `1-0`, `B90-B99`, `1990-`, `1/2`, `O-O`, `2400+` or `w/o`.
fn parts_words(before: &str, sign: char, after: &str) -> bool {
    let is_numeric = |text: &str| text.is_empty() || text.contains(char::is_numeric);
    let before = before.rsplit(HYPHENS).next().unwrap_or_default();
    let after = after.split(HYPHENS).next().unwrap_or_default();
    let is_o = |text: &str| text.eq_ignore_ascii_case("o");
    let is_castling = is_o(before.rsplit('.').next().unwrap_or_default()) && is_o(after.trim_end_matches(['+', '#']));
    match sign {
        '+' => !before.is_empty() && after.starts_with(char::is_alphanumeric),
        '/' => !is_numeric(before) && !is_numeric(after) && before != "w",
        '|' => true,
        _ if is_castling => false,
        // The minus of "-draws" means something, so it stays in its word.
        _ => HYPHENS.contains(&sign) && !before.is_empty() && !(is_numeric(before) && is_numeric(after)),
    }
}

/// The spans of the words in a run of text that has no space.
fn pieces(run: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    let mut previous = ' ';
    for (at, sign) in run.char_indices() {
        let end = at + sign.len_utf8();
        if COMPARISONS.contains(&sign) != COMPARISONS.contains(&previous) {
            spans.push(start..at);
            start = at;
        }
        if parts_words(&run[start..at], sign, &run[end..]) {
            spans.push(start..at);
            spans.extend((!HYPHENS.contains(&sign)).then_some(at..end));
            start = end;
        }
        previous = sign;
    }
    spans.push(start..run.len());
    spans
}

/// Dots count only as the open end of a range of dates.
fn trimmed(piece: &str) -> &str {
    let is_date_range = piece.contains("..") && !piece.contains(char::is_alphabetic);
    if is_date_range { piece } else { piece.trim_matches(['.', '\'', '‘', '’', '…']) }
}

/// "!!" and its like, which mean something where they follow no move.
pub(super) fn lone_glyphs(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().filter(|run| ["!!", "??", "!?", "?!"].contains(run))
}

pub(super) fn words(text: &str) -> Vec<Word<'_>> {
    let runs = text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let typed_words = runs.flat_map(|run| pieces(run).into_iter().map(move |span| trimmed(&run[span])));
    let mut words: Vec<Word> = Vec::new();
    for typed in typed_words.filter(|typed| !typed.trim_matches('.').is_empty()) {
        let start = typed.as_ptr().addr() - text.as_ptr().addr();
        let gap = words.last().map_or("", |before| &text[before.span.end..start]);
        if let Some(before) = words.last_mut() {
            before.ends_clause = gap.contains([',', ';', ':']);
        }
        let follows_hyphen = gap.strip_prefix(HYPHENS) == Some("");
        let span = start..start + typed.len();
        let precedes_dot = text[span.end..].starts_with(['.', '…']);
        let follows_apostrophe = text[..start].ends_with(['\'', '’', '‘']);
        let follows_dots = text[..start].ends_with("..") || text[..start].ends_with('…');
        let plain = plain(typed);
        words.push(Word {
            typed,
            span,
            plain,
            ends_clause: false,
            follows_hyphen,
            follows_dots,
            precedes_dot,
            follows_apostrophe,
        });
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_part_words_but_not_numbers() {
        for (text, expected) in [
            ("Fischer-Spassky, 1972.", "fischer spassky 1972"),
            ("B90-B99 1-0 ½–½ 1990- 2400+ 2024-03..", "b90-b99 1-0 1/2-1/2 1990- 2400+ 2024-03.."),
            ("R+P blitz/rapid w/o 30-move pre-1950", "r + p blitz / rapid w/o 30 move pre 1950"),
            ("elo>=2700 (Grünfeld's) ...Rxc3!? Bxh7+", "elo >= 2700 grunfelds rxc3 bxh7+"),
        ] {
            assert_eq!(words(text).into_iter().map(|word| word.plain).collect::<Vec<_>>().join(" "), expected);
        }
    }
}
