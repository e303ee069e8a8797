//! Whether two names can be one person's, under one surname or under two. Copies and profiles both ask here.

use super::{Fit, FullName, Given, Name, fit, pinyin, sound};

/// No longer name is rearranged.
const MOST_WORDS: usize = 6;
/// Each row has the ways in which transliterations end one surname.
const ENDINGS: [&[&str]; 5] = [
    &["ski", "sky", "skiy", "skij"],
    &["ov", "ow", "off"],
    &["ev", "ew", "eff"],
    &["ian", "yan", "jan"],
    &["ich", "itch", "itsch"],
];

/// Letters between which transliterations choose anywhere in a surname of at least `LONG_SURNAME` letters.
const LETTERS: [(&str, &str); 6] = [("g", "h"), ("h", "g"), ("v", "w"), ("w", "v"), ("j", "y"), ("y", "j")];
const LONG_SURNAME: usize = 5;
/// Shorter surnames that sound alike are mostly different ones, as Hort and Hart.
const SHORTEST_RESPELLED: usize = 6;
/// From this length on, a letter more, less or other is a slip, and a surname that stops early was cut off.
const SHORTEST_WITH_A_SLIP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Given names are taken for part of the surname: "Pablo Soto Marin", "Dalen, Piet van".
    Lengthened,
    /// The reverse. It says where to look, and the other name's `Lengthened` decides.
    Regrouped,
    /// Surname and given name change places: "Carlsen Magnus".
    Turned,
    /// Only the usual part of the surname is left: "Torre, Carlos" for "Torre Repetto, Carlos".
    Shortened,
    /// Janowski for Janowsky.
    OtherEnding,
    /// Lahno for Lagno.
    OtherLetter,
}

pub struct Variant {
    pub name: FullName,
    pub change: Change,
}

/// `None` if an initial would be a surname.
pub fn arranged(surname: &[Given], given: &[Given]) -> Option<FullName> {
    let is_possible = !surname.is_empty() && surname[surname.len() - 1].word.len() > 1;
    let words = surname.iter().map(|part| part.word.clone());
    is_possible.then(|| FullName::new(words.collect(), given.to_vec()).with_syllables_joined())
}

pub fn variants(name: &FullName) -> Vec<Variant> {
    let surname = name.surname.iter().map(|word| Given { word: word.clone(), may_be_cut: word.len() == 1 });
    let words: Vec<_> = name.given.iter().cloned().chain(surname).collect();
    let mut variants = Vec::new();
    if words.len() > MOST_WORDS {
        return variants;
    }
    let mut add = |name: Option<FullName>, change| variants.extend(name.map(|name| Variant { name, change }));
    for cut in 1..words.len() {
        let (head, tail) = words.split_at(cut);
        if cut < name.given.len() && tail[0].word.len() > 1 {
            add(arranged(tail, head), Change::Lengthened);
        } else if cut > name.given.len() {
            add(arranged(tail, head), Change::Regrouped);
        }
        add(arranged(head, tail), Change::Turned);
    }
    // "Vidit, Santosh Gujrathi" without its comma is filed under Gujrathi.
    if let [_, .., last] = &name.given[..] {
        add(arranged(std::slice::from_ref(last), &words[name.given.len()..]), Change::Regrouped);
    }
    let with_surname = |word: String| Some(FullName::new(vec![word], name.given.clone()));
    if let Some(part) = name.surname_parts().next() {
        add(with_surname(part.into()), Change::Shortened);
    }
    let whole = name.surname.concat();
    for row in ENDINGS {
        if let Some(stem) = row.iter().find_map(|ending| whole.strip_suffix(ending)) {
            let others = row.iter().map(|ending| format!("{stem}{ending}")).filter(|other| *other != whole);
            others.for_each(|other| add(with_surname(other), Change::OtherEnding));
        }
    }
    if whole.len() >= LONG_SURNAME && name.given[0].word.len() > 1 {
        for (from, to) in LETTERS.into_iter().filter(|(from, _)| whole.contains(from)) {
            add(with_surname(whole.replacen(from, to, 1)), Change::OtherLetter);
        }
    }
    variants
}

/// How far the names alone show that their bearers are one person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    /// It needs proof: ratings that agree, or copies of a game.
    Possible,
    Likely,
}

fn one_way(name: &FullName, other: &FullName) -> Option<Kinship> {
    let kinship = |variant: Variant| {
        let fit = fit(&variant.name, other);
        if variant.name.surname.concat() != other.surname.concat() || fit < Fit::Cut {
            return None;
        }
        let is_spelled_out = fit == Fit::Same && other.given[0].word.len() > 1;
        let is_likely = match variant.change {
            Change::Regrouped => return None,
            Change::Lengthened => true,
            Change::OtherLetter => false,
            Change::Shortened | Change::OtherEnding => is_spelled_out,
            Change::Turned if name.has_comma && !is_spelled_out => return None,
            // George Thomas and Thomas George may well be two people, and so may Wang Yang and Yang Wang.
            Change::Turned => {
                let is_order_known =
                    (name.has_comma && other.has_comma) || (name.is_east_asian() && other.is_east_asian());
                is_spelled_out && variant.name.given.len() <= other.given.len() && !is_order_known
            }
        };
        Some(if is_likely && name.mark == other.mark { Kinship::Likely } else { Kinship::Possible })
    };
    variants(name).into_iter().filter_map(kinship).max()
}

/// Two numbers or two federations. One person may have one of each.
pub fn are_other_marks(a: &str, b: &str) -> bool {
    let is_number = |mark: &str| mark.starts_with(|c: char| c.is_ascii_digit());
    a != b && is_number(a) == is_number(b)
}

pub fn kinship(a: &FullName, b: &FullName) -> Option<Kinship> {
    if a.mark.as_ref().zip(b.mark.as_ref()).is_some_and(|(a, b)| are_other_marks(a, b)) {
        return None;
    }
    if a.surname.concat() != b.surname.concat() {
        return one_way(a, b).max(one_way(b, a));
    }
    match fit(a, b) {
        Fit::No => None,
        Fit::Cut | Fit::Same if a.mark == b.mark => Some(Kinship::Likely),
        _ => Some(Kinship::Possible),
    }
}

/// Whether two different surnames may be transliterations of one, as Kortschnoj and Korchnoi.
pub(super) fn surnames_are_alike(a: &str, b: &str) -> bool {
    let letters = a.len().min(b.len());
    // Petrova is not Petrov.
    let is_other_gender = a.ends_with('a') != b.ends_with('a') && a.len().abs_diff(b.len()) <= 1;
    let has_a_slip = || a.starts_with(b) || b.starts_with(a) || strsim::osa_distance(a, b) == 1;
    let is_alike = || sound(a) == sound(b) || (letters >= SHORTEST_WITH_A_SLIP && !is_other_gender && has_a_slip());
    a != b && letters >= SHORTEST_RESPELLED && is_alike() && !(pinyin::is_name(a) && pinyin::is_name(b))
}

/// Such surnames with one given name. They are too many to look up, so profiles learn of them from copies.
pub(super) fn is_respelling(a: &FullName, b: &FullName) -> bool {
    a.mark == b.mark && surnames_are_alike(&a.surname.concat(), &b.surname.concat()) && fit(a, b) >= Fit::Cut
}

impl Name {
    /// Whether two keys can be one person's.
    pub fn resembles(&self, other: &Name) -> bool {
        match FullName::of_key(self).zip(FullName::of_key(other)) {
            Some((own, theirs)) => kinship(&own, &theirs).is_some() || is_respelling(&own, &theirs),
            None => self.surname == other.surname || surnames_are_alike(&self.surname, &other.surname),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_under_other_surnames_are_akin() {
        for (a, b, expected) in [
            ("Soto Marin, Pablo", "Pablo Soto Marin", Some(Kinship::Likely)),
            ("Van Dalen, Piet", "Dalen, Piet van", Some(Kinship::Likely)),
            ("Carlsen Magnus", "Carlsen, Magnus", Some(Kinship::Likely)),
            ("Torre Repetto, Carlos", "Torre, Carlos", Some(Kinship::Likely)),
            ("David Janowski", "Janowsky, Dawid Markelowicz", Some(Kinship::Likely)),
            ("Dominguez Perez,L", "Dominguez,L", Some(Kinship::Possible)),
            ("Lahno,Kateri", "Lagno,Kateryna", Some(Kinship::Possible)),
            ("Thomas, George", "George, Thomas", Some(Kinship::Possible)),
            ("Dominguez Perez, Leinier", "Perez, Leinier", None),
            ("Leko, Peter", "Peter,L", None),
            ("Torre Repetto, Carlos", "Torre, Eugenio", None),
        ] {
            let names = [a, b].map(|text| FullName::parse(text).unwrap());
            assert_eq!(kinship(&names[0], &names[1]), expected, "{a} and {b}");
        }
    }
}
