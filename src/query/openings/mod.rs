//! Which rows of the opening table a user's words mean.

mod other_names;
mod whole;

use std::sync::LazyLock;

use self::other_names::{OTHER_NAMES, WHEN_ALONE};
pub(crate) use self::whole::{Certainty, WholeName, famous_words, is_famous, is_kind, whole_name};
use crate::{features::Opening, game::fold};

/// One player's defence is another's opening, so these count only if the name has them.
const KINDS: [&str; 7] = ["defense", "opening", "game", "variation", "system", "attack", "line"];
/// These have a family of their own, but most of their games are filed under others.
const SYSTEMS: [&str; 3] = ["london", "colle", "torre"];
/// From this length on, the start of a word stands for it.
const SHORTEST_START: usize = 5;
/// Far more than any name has.
const MOST_WORDS: usize = 40;

/// In the order of the table.
static FOLDED_NAMES: LazyLock<Vec<String>> =
    LazyLock::new(|| Opening::all().map(|opening| fold(opening.name())).collect());

fn split(folded: &str) -> impl Iterator<Item = &str> {
    folded.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

fn words(text: &str) -> Vec<String> {
    split(&fold(text)).take(MOST_WORDS).map(Into::into).collect()
}

fn without(unwanted: &[&str], words: &[String]) -> Vec<String> {
    words.iter().filter(|word| !unwanted.contains(&word.as_str())).cloned().collect()
}

/// "king" stands for "King's", and "sicilians" for "Sicilian".
fn is_same(typed: &str, word: &str) -> bool {
    typed == word || word.strip_suffix('s') == Some(typed) || typed.strip_suffix('s') == Some(word)
}

fn fits(typed: &str, word: &str) -> bool {
    is_same(typed, word) || (typed.len() >= SHORTEST_START && word.starts_with(typed))
}

/// How well a name that has all the typed words answers to them, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum OpeningFit {
    /// The Anti-Moscow is no Moscow.
    Opposite,
    Somewhere,
    /// "French" means the French Defense, not every French Variation of another opening.
    StartsName,
    StartsFamily,
}

fn fit(typed: &[String], folded_name: &str) -> Option<OpeningFit> {
    let name: Vec<_> = split(folded_name).collect();
    let is_typed = |word: &str| typed.iter().any(|typed| fits(typed, word));
    if !typed.iter().all(|typed| name.iter().any(|word| fits(typed, word))) {
        return None;
    }
    let is_only_opposed =
        |place: usize| name[place - 1] == "anti" && is_typed(name[place]) && !name[..place].contains(&name[place]);
    let family: Vec<_> = split(folded_name.split([':', ',']).next().unwrap_or_default()).collect();
    let starts_family = typed.len() <= family.len() && typed.iter().zip(family).all(|(typed, word)| fits(typed, word));
    Some(match () {
        _ if !is_typed("anti") && (1..name.len()).any(is_only_opposed) => OpeningFit::Opposite,
        _ if !is_typed(name[0]) || SYSTEMS.into_iter().any(is_typed) => OpeningFit::Somewhere,
        _ if starts_family => OpeningFit::StartsFamily,
        _ => OpeningFit::StartsName,
    })
}

/// The rows whose names have all these words, and of those the ones that fit best.
fn rows(typed: &[String]) -> Vec<Opening> {
    if typed.is_empty() {
        return Vec::new();
    }
    let may_fit = |name: &str| typed.iter().all(|word| name.contains(word.strip_suffix('s').unwrap_or(word)));
    let names = Opening::all().zip(FOLDED_NAMES.iter()).filter(|(_, name)| may_fit(name));
    let fitting: Vec<_> = names.filter_map(|(opening, name)| Some((opening, fit(typed, name)?))).collect();
    let best = fitting.iter().map(|&(_, fit)| fit).max();
    fitting.into_iter().filter(|&(_, fit)| Some(fit) == best).map(|(opening, _)| opening).collect()
}

/// The typed words with the table's in place of other names. A group, such as the Open Sicilian, gives several lists.
fn as_listed(typed: &[String]) -> Vec<Vec<String>> {
    static SAID: LazyLock<Vec<(Vec<String>, &str)>> = LazyLock::new(|| {
        OTHER_NAMES.iter().flat_map(|name| name.said.split(", ").map(|said| (words(said), name.listed))).collect()
    });
    let mut common = Vec::new();
    let mut group = "";
    let mut rest = typed;
    while let [word, ..] = rest {
        let other_name = SAID.iter().filter(|(said, _)| rest.starts_with(said)).max_by_key(|(said, _)| said.len());
        match other_name {
            Some((_, listed)) if listed.contains(',') => group = listed,
            Some((_, listed)) => common.extend(words(listed)),
            None => common.push(word.clone()),
        }
        rest = &rest[other_name.map_or(1, |(said, _)| said.len())..];
    }
    if let Some(usual) = WHEN_ALONE.iter().find(|name| name.said.split(", ").any(|said| words(said) == common)) {
        common = words(usual.listed);
    }
    let with_common = |member: &str| {
        let mut distinct = Vec::new();
        for word in words(member).iter().chain(&common) {
            if !distinct.contains(word) {
                distinct.push(word.clone());
            }
        }
        distinct
    };
    group.split(", ").map(with_common).collect()
}

/// The ways to take the typed words, likeliest first. The Pirc has a Sveshnikov System too.
fn spellings(typed: &[String]) -> Vec<Vec<Vec<String>>> {
    let as_typed = vec![typed.to_vec()];
    if whole::is_in_full(typed) { vec![as_typed] } else { vec![as_listed(typed), as_typed] }
}

/// With the kinds that were typed where they belong to the name, as in "English Defense", and else without.
fn rows_of_spelling(typed: &[String]) -> Vec<Opening> {
    let names_any = |typed: &[String], rows: &[Opening]| rows.iter().any(|&row| whole::names(typed, row));
    let mut with_kinds = rows(typed);
    if names_any(typed, &with_kinds) {
        // The Göring is a gambit in the Scotch, but not the Scotch Gambit.
        if typed.iter().any(|word| word == "gambit") {
            with_kinds.retain(|&row| whole::names(typed, row));
        }
        // The table has both "Exchange Variation" and "Exchange, Alekhine Variation".
        let shorter = without(&["variation"], typed);
        if shorter.len() < typed.len() {
            with_kinds.extend(rows(&shorter).into_iter().filter(|&row| whole::names(&shorter, row)));
        }
        return with_kinds;
    }
    let bare = without(&KINDS, typed);
    let without_kinds = rows(&bare);
    if with_kinds.is_empty() || names_any(&bare, &without_kinds) { without_kinds } else { with_kinds }
}

/// A name up to the end of each of its parts: "Sicilian Defense", "Sicilian Defense: Najdorf Variation", and so on.
pub(crate) fn titles(opening: Opening) -> impl Iterator<Item = &'static str> {
    let name = opening.name();
    name.match_indices([':', ',']).map(|(end, _)| &name[..end]).chain([name])
}

/// The rows that `--opening` finds. Empty if no opening has such a name. After `=` the text is a title, to the letter.
pub(crate) fn named(text: &str) -> Vec<Opening> {
    if let Some(title) = text.strip_prefix('=') {
        return Opening::all().filter(|&opening| titles(opening).any(|own| own.eq_ignore_ascii_case(title))).collect();
    }
    let of_group =
        |group: &Vec<Vec<String>>| group.iter().flat_map(|typed| rows_of_spelling(typed)).collect::<Vec<_>>();
    spellings(&words(text)).iter().map(of_group).find(|rows| !rows.is_empty()).unwrap_or_default()
}

/// A quick test that rules out most words as part of any opening's name.
pub(crate) fn may_be_in_name(word: &str) -> bool {
    words(word).iter().all(|word| {
        let stem = word.strip_suffix('s').unwrap_or(word);
        OTHER_NAMES.iter().any(|name| name.said.contains(stem)) || FOLDED_NAMES.iter().any(|name| name.contains(stem))
    })
}

/// The opening families and variations whose names have a word much like one of these.
pub(crate) fn near(text: &str) -> Vec<&'static str> {
    let mut telling = words(text);
    telling.retain(|word| word.len() > 3 && !is_kind(word));
    let is_near = |word: &String| telling.iter().any(|typed| strsim::jaro_winkler(typed, word) > 0.92);
    let mut names: Vec<_> = Opening::all().flat_map(|opening| [opening.family(), opening.variation()]).collect();
    names.sort_unstable_by_key(|name| (name.contains(':'), name.len(), *name));
    names.dedup();
    names.into_iter().filter(|name| words(name).iter().any(is_near)).take(3).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_other_names_find_their_opening_and_no_other() {
        for (text, start) in [
            ("french", "French Defense"),
            ("KID", "King's Indian Defense"),
            ("Gruenfeld defence", "Grünfeld Defense"),
            ("Spanish opening", "Ruy Lopez"),
            ("caro-kann", "Caro-Kann Defense"),
            ("sicilian najdorf", "Sicilian Defense: Najdorf"),
            ("slav", "Slav "),
            ("Budapest Gambit", "Indian Defense: Budapest"),
            ("Center Counter", "Scandinavian Defense"),
            ("Centre Counter Defence", "Scandinavian Defense"),
            ("Volga Gambit", "Benko Gambit"),
            ("Petrov's Defense", "Russian Game"),
            ("Wilkes-Barre", "Italian Game: Two Knights Defense, Traxler"),
            ("fried liver", "Italian Game: Two Knights Defense, Fried Liver"),
            ("English Defense", "English Defense"),
            ("Vienna Gambit", "Vienna Ga"),
            ("nimzo", "Nimzo-Indian"),
            ("Berlin defence", "Ruy Lopez"),
            ("Slav Alapin", "Slav Defense"),
            ("Pirc Sveshnikov", "Pirc Defense"),
        ] {
            let rows = named(text);
            assert!(!rows.is_empty() && rows.iter().all(|row| row.name().starts_with(start)), "{text}: {rows:?}");
        }
        assert_eq!(near("sicillian")[0], "Sicilian Defense");
    }

    #[test]
    fn a_kind_that_the_name_lacks_changes_nothing() {
        assert_eq!(named("sicilian opening"), named("sicilian"));
        assert_eq!(named("french variation"), named("french"));
    }

    #[test]
    fn a_group_has_the_rows_of_all_its_members() {
        let open = named("open sicilian");
        assert!(named("sicilian najdorf").iter().chain(&named("sicilian kan")).all(|row| open.contains(row)));
        assert!(!named("sicilian closed").iter().any(|row| open.contains(row) && !row.name().contains("Open")));
    }
}
