//! Whether two names can be one person's, under one surname or under two. Copies and profiles both ask here.

use super::{
    FullName, Given, NameFit, NameKey, fit,
    full_name::MOST_WORDS,
    letters::{ENDINGS, LETTERS, LONG_SURNAME, sound},
    pinyin,
};

/// Shorter surnames that sound alike are mostly different ones, as Hort and Hart.
const SHORTEST_RESPELLED: usize = 6;
/// From this length on, a letter more, less or other is a typo, and a surname that stops early was cut off.
const SHORTEST_WITH_A_SLIP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameChange {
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
    pub change: NameChange,
}

pub fn variants(name: &FullName) -> Vec<Variant> {
    let surname = name.surname.iter().map(|word| Given { word: word.clone(), may_be_cut: word.len() == 1 });
    let words: Vec<_> = name.given.iter().cloned().chain(surname).collect();
    let mut variants = Vec::new();
    if words.len() > MOST_WORDS {
        return variants;
    }
    let mut add = |name: Option<FullName>, change| variants.extend(name.map(|name| Variant { name, change }));
    for (head, tail) in FullName::cuts(&words) {
        let cut = head.len();
        if cut < name.given.len() && tail[0].word.len() > 1 {
            add(FullName::arranged(tail, head), NameChange::Lengthened);
        } else if cut > name.given.len() {
            add(FullName::arranged(tail, head), NameChange::Regrouped);
        }
        add(FullName::arranged(head, tail), NameChange::Turned);
    }
    // "Vidit, Santosh Gujrathi" without its comma is filed under Gujrathi.
    if let [_, .., last] = &name.given[..] {
        add(FullName::arranged(std::slice::from_ref(last), &words[name.given.len()..]), NameChange::Regrouped);
    }
    let with_surname = |word: String| Some(FullName::new(vec![word], name.given.clone()));
    if let Some(part) = name.surname_parts().next() {
        add(with_surname(part.into()), NameChange::Shortened);
    }
    let whole = name.surname.concat();
    for row in ENDINGS {
        if let Some(stem) = row.iter().find_map(|ending| whole.strip_suffix(ending)) {
            let others = row.iter().map(|ending| format!("{stem}{ending}")).filter(|other| *other != whole);
            others.for_each(|other| add(with_surname(other), NameChange::OtherEnding));
        }
    }
    if whole.len() >= LONG_SURNAME && name.given[0].word.len() > 1 {
        for (from, to) in LETTERS.into_iter().filter(|(from, _)| whole.contains(from)) {
            add(with_surname(whole.replacen(from, to, 1)), NameChange::OtherLetter);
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
        if variant.name.surname.concat() != other.surname.concat() || fit < NameFit::Cut {
            return None;
        }
        let is_spelled_out = fit == NameFit::Same && other.given[0].word.len() > 1;
        let is_likely = match variant.change {
            NameChange::Regrouped => return None,
            NameChange::Lengthened => true,
            NameChange::OtherLetter => false,
            NameChange::Shortened | NameChange::OtherEnding => is_spelled_out,
            NameChange::Turned if name.has_comma && !is_spelled_out => return None,
            // George Thomas and Thomas George may well be two people, and so may Wang Yang and Yang Wang.
            NameChange::Turned => {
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
        NameFit::No => None,
        NameFit::Cut | NameFit::Same if a.mark == b.mark => Some(Kinship::Likely),
        _ => Some(Kinship::Possible),
    }
}

/// Whether two different surnames may be transliterations of one, as Kortschnoj and Korchnoi.
pub fn surnames_are_alike(a: &str, b: &str) -> bool {
    let letters = a.len().min(b.len());
    // Petrova is not Petrov.
    let is_other_gender = a.ends_with('a') != b.ends_with('a') && a.len().abs_diff(b.len()) <= 1;
    let has_a_slip = || a.starts_with(b) || b.starts_with(a) || strsim::osa_distance(a, b) == 1;
    let is_alike = || sound(a) == sound(b) || (letters >= SHORTEST_WITH_A_SLIP && !is_other_gender && has_a_slip());
    a != b && letters >= SHORTEST_RESPELLED && is_alike() && !(pinyin::is_name(a) && pinyin::is_name(b))
}

/// Such surnames with one given name. They are too many to look up, so profiles learn of them from copies.
pub fn is_respelling(a: &FullName, b: &FullName) -> bool {
    a.mark == b.mark && surnames_are_alike(&a.surname.concat(), &b.surname.concat()) && fit(a, b) >= NameFit::Cut
}

impl NameKey {
    /// Whether two keys can be one person's.
    pub fn resembles(&self, other: &NameKey) -> bool {
        match FullName::of_key(self).zip(FullName::of_key(other)) {
            Some((own, theirs)) => kinship(&own, &theirs).is_some() || is_respelling(&own, &theirs),
            None => self.surname == other.surname || surnames_are_alike(&self.surname, &other.surname),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Name;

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
            let names = [a, b].map(|text| Name::parse(text).full().unwrap());
            assert_eq!(kinship(&names[0], &names[1]), expected, "{a} and {b}");
        }
    }
}
