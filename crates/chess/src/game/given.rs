//! Whether two spellings of a given name can be one person's.

use super::{FullName, Given, fold, pinyin, sound};

/// From this length on, one letter more, less or other is likelier a slip than another name.
const LONG: usize = 5;
/// Middle names are mostly patronymics, whose endings vary.
const MIDDLE_LETTERS_COMPARED: usize = 3;

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// Marko and Mirko.
    SoundsAlike,
    /// Alex and Alexey, where nothing says that the first was cut short.
    Longer,
    /// M and Mikhail.
    Cut,
    /// Mihail and Mikhail.
    Same,
}

/// With the letters made one that transliterations choose between.
fn levelled(word: &str) -> String {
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

fn first_vowel(word: &str) -> Option<char> {
    word.chars().find(|letter| "aeiou".contains(*letter))
}

fn first_names(a: &Given, b: &Given, is_east_asian: bool) -> Fit {
    let is_shorter = (a.word.len(), !a.may_be_cut) <= (b.word.len(), !b.may_be_cut);
    let (short, long) = if is_shorter { (a, b) } else { (b, a) };
    let rest = long.word.strip_prefix(&short.word);
    if rest == Some("") {
        return Fit::Same;
    }
    if short.word.len() == 1 {
        return if rest.is_some() { Fit::Cut } else { Fit::No };
    }
    // Hao and Haoyu are two names, and so are Jan and Jana, or Simon and Simone.
    if is_east_asian || (matches!(rest, Some("a" | "e")) && (short.word.len() > 2 || short.word.ends_with('u'))) {
        return Fit::No;
    }
    // Joel has lost its e, which Joe has kept.
    if short.may_be_cut && fold(&long.word).starts_with(&fold(&short.word)) {
        return Fit::Cut;
    }
    if short.word.len() > 2 && sound(&a.word) == sound(&b.word) {
        let [a, b] = [a, b].map(|given| levelled(&given.word));
        match strsim::osa_distance(&a, &b) {
            0 => return Fit::Same,
            1 if short.word.len() >= LONG && first_vowel(&a) == first_vowel(&b) => return Fit::Same,
            1 | 2 if rest.is_none() => return Fit::SoundsAlike,
            _ => {}
        }
    }
    if short.may_be_cut && short.word.len() >= LONG && levelled(&long.word).starts_with(&levelled(&short.word)) {
        return Fit::Cut;
    }
    if rest.is_some() { Fit::Longer } else { Fit::No }
}

fn middle_names_agree(a: &Given, b: &Given) -> bool {
    let [a, b] = [a, b].map(|given| levelled(&given.word));
    a.bytes().zip(b.bytes()).take(MIDDLE_LETTERS_COMPARED).all(|(a, b)| a == b)
}

/// Whatever the surname, if it is one syllable.
fn is_chinese(name: &FullName) -> bool {
    matches!(&name.surname[..], [word] if pinyin::is_syllable(word)) && name.given_words().all(pinyin::is_name)
}

/// Of the given names alone. A middle name that only one of the two has is no obstacle.
pub fn fit(a: &FullName, b: &FullName) -> Fit {
    let Some((first_a, first_b)) = a.given.first().zip(b.given.first()) else { return Fit::Cut };
    if a.given_words().flat_map(str::bytes).eq(b.given_words().flat_map(str::bytes)) {
        return Fit::Same;
    }
    match a.given.iter().zip(&b.given).skip(1).all(|(a, b)| middle_names_agree(a, b)) {
        true => first_names(first_a, first_b, a.is_east_asian() || (is_chinese(a) && is_chinese(b))),
        false => Fit::No,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn given_names_fit_as_a_reader_would_say() {
        for (a, b, expected) in [
            ("Tal, Mihail", "Tal, Mikhail", Fit::Same),
            ("Kasparov, Gary", "Garry Kasparov", Fit::Same),
            ("Kotov, Aleksandr", "Kotov, Alexander", Fit::Same),
            ("Deac, Bogdan-Daniel", "Deac, Bogdandaniel", Fit::Same),
            ("Karpov,Ana", "Karpov, Anatoly", Fit::Cut),
            ("Benjamin,Joe", "Benjamin, Joel", Fit::Cut),
            ("Wang,H", "Wang Hao", Fit::Cut),
            ("Holm, Alex", "Holm, Alexey", Fit::Longer),
            ("Holm, Marko", "Holm, Mirko", Fit::SoundsAlike),
            ("Holm,Jan", "Holm,Jana", Fit::No),
            ("Holm, Mario", "Holm, Maria", Fit::No),
            ("Zhou,Yu", "Zhou,Yue", Fit::No),
            ("Zhou,Hao", "Zhou,Haoyu", Fit::No),
            ("Petrosian,TL", "Petrosian, Tigran V", Fit::No),
        ] {
            let names = [a, b].map(|text| FullName::parse(text).unwrap());
            assert_eq!([fit(&names[0], &names[1]), fit(&names[1], &names[0])], [expected; 2], "{a} and {b}");
        }
    }
}
