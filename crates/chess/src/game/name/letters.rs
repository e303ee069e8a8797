//! The letters of a name, and the ways in which transliterations choose between them.

use std::collections::BTreeSet;

/// Each row has the ways in which transliterations end one surname.
pub(super) const ENDINGS: [&[&str]; 5] = [
    &["ski", "sky", "skiy", "skij"],
    &["ov", "ow", "off"],
    &["ev", "ew", "eff"],
    &["ian", "yan", "jan"],
    &["ich", "itch", "itsch"],
];

/// Letters between which they choose anywhere in a surname of at least `LONG_SURNAME` letters.
pub(super) const LETTERS: [(&str, &str); 6] = [("g", "h"), ("h", "g"), ("v", "w"), ("w", "v"), ("j", "y"), ("y", "j")];
pub(super) const LONG_SURNAME: usize = 5;
/// More such letters, which join two surnames only where ratings agree: Kobalia and Kobalija.
#[rustfmt::skip]
const TRANSLITERATIONS: [(&str, &str); 11] = [
    ("ia", "ija"), ("ia", "iya"), ("ee", "eye"), ("ay", "ey"), ("i", "y"), ("i", "j"),
    ("ks", "x"), ("s", "sh"), ("sh", "sch"), ("ch", "tch"), ("h", "kh"),
];

/// Lower-case ASCII. `ü`, `ue` and `u` are made one, and so on, but Yu and Yue stay two names.
pub fn plain_word(text: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu_cow(text, "");
    let mut letters = ascii.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).peekable();
    let mut word = String::with_capacity(ascii.len());
    while let Some(letter) = letters.next() {
        let is_pinyin = ["yu", "xu", "qu"].iter().any(|start| word.ends_with(start));
        let is_umlaut = letter == 'e' && word.ends_with(['a', 'o', 'u']) && letters.peek().is_some() && !is_pinyin;
        if !is_umlaut {
            word.push(letter);
        }
    }
    word
}

/// Lower-case ASCII, with `ü`, `ue` and `u` made one, and likewise for `ö` and `ä`.
pub fn fold(text: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu_cow(text, "?");
    let mut folded = String::with_capacity(ascii.len());
    for c in ascii.chars().map(|c| c.to_ascii_lowercase()) {
        if c != '\'' && !(c == 'e' && folded.ends_with(['a', 'o', 'u'])) {
            folded.push(c);
        }
    }
    folded
}

/// The consonants of a word, with the usual transliterations made one: Kortschnoj, Korchnoi.
pub fn sound(word: &str) -> String {
    const SAME: [(&str, &str); 15] = [
        ("tsch", "h"),
        ("tch", "h"),
        ("sch", "s"),
        ("ch", "h"),
        ("kh", "h"),
        ("sh", "s"),
        ("zh", "s"),
        ("ph", "v"),
        ("ts", "s"),
        ("x", "ks"),
        ("c", "k"),
        ("q", "k"),
        ("w", "v"),
        ("f", "v"),
        ("z", "s"),
    ];
    let mut rest = word;
    let mut sound = Vec::new();
    while !rest.is_empty() {
        let (from, to) = SAME.into_iter().find(|(from, _)| rest.starts_with(from)).unwrap_or((&rest[..1], &rest[..1]));
        sound.extend(to.chars().filter(|c| !"aeiouyj".contains(*c)));
        rest = &rest[from.len()..];
    }
    sound.dedup();
    // A final a makes another person: Alexander and Alexandra, Petrov and Petrova.
    sound.extend(word.ends_with('a').then_some('a'));
    sound.into_iter().collect()
}

pub(super) fn has_digit(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
}

/// With the letters made one that transliterations choose between.
pub(super) fn levelled(word: &str) -> String {
    const SAME: [(&str, &str); 10] = [
        ("kh", "h"),
        ("ch", "h"),
        ("ph", "f"),
        ("x", "ks"),
        ("c", "k"),
        ("w", "v"),
        ("y", "i"),
        ("j", "i"),
        ("z", "s"),
        ("ou", "u"),
    ];
    let mut letters = SAME.iter().fold(word.to_owned(), |word, (from, to)| word.replace(from, to)).into_bytes();
    letters.dedup();
    letters.into_iter().map(char::from).collect()
}

/// The surnames that are one choice of a transliteration away.
pub fn respellings(surname: &str) -> BTreeSet<String> {
    let mut respellings = BTreeSet::new();
    for (from, to) in TRANSLITERATIONS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
        let respelled = |(at, _)| [&surname[..at], to, &surname[at + from.len()..]].concat();
        respellings.extend(surname.match_indices(from).map(respelled));
    }
    respellings
}
