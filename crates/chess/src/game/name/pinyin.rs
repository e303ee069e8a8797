//! Chinese names, which differ by a letter where others would only be spelled in two ways.

#[rustfmt::skip]
const INITIALS: [&str; 23] = [
    "zh", "ch", "sh", "b", "p", "m", "f", "d", "t", "n", "l", "g", "k", "h", "j", "q", "x", "r", "z", "c", "s", "y", "w",
];
#[rustfmt::skip]
const FINALS: [&str; 32] = [
    "a", "ai", "an", "ang", "ao", "e", "ei", "en", "eng", "i", "ia", "ian", "iang", "iao", "ie", "in", "ing", "iong",
    "iu", "o", "ong", "ou", "u", "ua", "uai", "uan", "uang", "ue", "ui", "un", "uo", "v",
];

pub fn is_syllable(word: &str) -> bool {
    INITIALS.iter().filter_map(|initial| word.strip_prefix(initial)).any(|rest| FINALS.contains(&rest))
}

/// Whether a word in small letters has one or two syllables of pinyin, as a Chinese given name has.
pub fn is_name(word: &str) -> bool {
    let is_pair = |(first, second)| is_syllable(first) && is_syllable(second);
    is_syllable(word) || (2..word.len()).filter_map(|cut| word.split_at_checked(cut)).any(is_pair)
}

/// Those of a text, if it has any. Many share one transliteration.
pub fn ideographs(text: &str) -> Option<String> {
    let is_ideograph = |c: &char| matches!(c, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..);
    Some(text.chars().filter(is_ideograph).collect::<String>()).filter(|found| !found.is_empty())
}
