//! Whether two spellings of a given name can be one person's.

use super::{
    FullName, Given,
    letters::{fold, levelled, sound},
    pinyin,
};

/// From this length on, one letter more, less or other is likelier a typo than another name.
const LONG: usize = 5;
/// Middle names are mostly patronymics, whose endings vary.
const MIDDLE_LETTERS_COMPARED: usize = 3;

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameFit {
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

fn first_vowel(word: &str) -> Option<char> {
    word.chars().find(|letter| "aeiou".contains(*letter))
}

fn first_names(a: &Given, b: &Given, is_east_asian: bool) -> NameFit {
    let is_shorter = (a.word.len(), !a.may_be_cut) <= (b.word.len(), !b.may_be_cut);
    let (short, long) = if is_shorter { (a, b) } else { (b, a) };
    let rest = long.word.strip_prefix(&short.word);
    if rest == Some("") {
        return NameFit::Same;
    }
    if short.word.len() == 1 {
        return if rest.is_some() { NameFit::Cut } else { NameFit::No };
    }
    // Hao and Haoyu are two names, and so are Jan and Jana, or Simon and Simone.
    if is_east_asian || (matches!(rest, Some("a" | "e")) && (short.word.len() > 2 || short.word.ends_with('u'))) {
        return NameFit::No;
    }
    // Joel has lost its e, which Joe has kept.
    if short.may_be_cut && fold(&long.word).starts_with(&fold(&short.word)) {
        return NameFit::Cut;
    }
    if short.word.len() > 2 && sound(&a.word) == sound(&b.word) {
        let [a, b] = [a, b].map(|given| levelled(&given.word));
        match strsim::osa_distance(&a, &b) {
            0 => return NameFit::Same,
            1 if short.word.len() >= LONG && first_vowel(&a) == first_vowel(&b) => return NameFit::Same,
            1 | 2 if rest.is_none() => return NameFit::SoundsAlike,
            _ => {}
        }
    }
    if short.may_be_cut && short.word.len() >= LONG && levelled(&long.word).starts_with(&levelled(&short.word)) {
        return NameFit::Cut;
    }
    if rest.is_some() { NameFit::Longer } else { NameFit::No }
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
pub fn fit(a: &FullName, b: &FullName) -> NameFit {
    let Some((first_a, first_b)) = a.given.first().zip(b.given.first()) else { return NameFit::Cut };
    if a.given_words().flat_map(str::bytes).eq(b.given_words().flat_map(str::bytes)) {
        return NameFit::Same;
    }
    match a.given.iter().zip(&b.given).skip(1).all(|(a, b)| middle_names_agree(a, b)) {
        true => first_names(first_a, first_b, a.is_east_asian() || (is_chinese(a) && is_chinese(b))),
        false => NameFit::No,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Name;

    #[test]
    fn given_names_fit_as_a_reader_would_say() {
        for (a, b, expected) in [
            ("Tal, Mihail", "Tal, Mikhail", NameFit::Same),
            ("Kasparov, Gary", "Garry Kasparov", NameFit::Same),
            ("Kotov, Aleksandr", "Kotov, Alexander", NameFit::Same),
            ("Deac, Bogdan-Daniel", "Deac, Bogdandaniel", NameFit::Same),
            ("Karpov,Ana", "Karpov, Anatoly", NameFit::Cut),
            ("Benjamin,Joe", "Benjamin, Joel", NameFit::Cut),
            ("Wang,H", "Wang Hao", NameFit::Cut),
            ("Holm, Alex", "Holm, Alexey", NameFit::Longer),
            ("Holm, Marko", "Holm, Mirko", NameFit::SoundsAlike),
            ("Holm,Jan", "Holm,Jana", NameFit::No),
            ("Holm, Mario", "Holm, Maria", NameFit::No),
            ("Zhou,Yu", "Zhou,Yue", NameFit::No),
            ("Zhou,Hao", "Zhou,Haoyu", NameFit::No),
            ("Petrosian,TL", "Petrosian, Tigran V", NameFit::No),
        ] {
            let names = [a, b].map(|text| Name::parse(text).full().unwrap());
            assert_eq!([fit(&names[0], &names[1]), fit(&names[1], &names[0])], [expected; 2], "{a} and {b}");
        }
    }
}
