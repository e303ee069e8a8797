//! Whether some words of a sentence are the name of an opening, and not merely found in one.

use std::collections::BTreeMap;

use shakmaty::Color;

use super::{KINDS, is_same, other_names::OTHER_NAMES, rows, spellings, titles, without, words};
use crate::{features::Opening, game::fold};

/// These can be left out of a name: "the Benko" is the Benko Gambit, accepted or not.
const GAMBITS: [&str; 5] = ["gambit", "countergambit", "counterattack", "accepted", "declined"];
/// Players use these for any opening, whichever the table has.
const LOOSE_KINDS: [&str; 5] = ["defense", "opening", "variation", "system", "line"];

/// Openings that are far better known than anybody of the same name.
const FAMOUS: &str = "sicilian french caro kann slav english dutch italian scotch spanish ruy lopez catalan london vienna \
    scandinavian scandi pirc modern benoni volga grunfeld nimzo nimzoindian bogo indian evans dragon scheveningen \
    berlin petroff petrov trompowsky tromp meran kan alapin morra rauzer sozin budapest giuoco russian rossolimo \
    kalashnikov leningrad danish latvian yugoslav kid kia qid nid qg qgd qga kga kgd bdg";
/// Famous openings that are named after famous players.
const EPONYMS: &str = "najdorf sveshnikov taimanov winawer benko philidor reti bird colle torre tarrasch marshall samisch \
    panov ragozin";
/// Words of the table that people type with another meaning.
const ORDINARY: &str = "accelerated advance american anti argentine argentinian armenian australian austrian banker \
    battery been beta bishop blockade brick bulgarian burn canal castling center central check chinese clam classical \
    closed compromised cook crab deferred development double drill dynamic eastern edge elbow endgame exchange \
    fianchetto finnish flank flexible fluid forcing forgotten formation freak from full fully german global gossip \
    hall hammer hook hunt intermezzo irish king kingside knight knights lamb long main millennium monster moody neo \
    normal norwegian old open original orthodox outflank paw pin positional pounds pseudo push queen queenside quiet \
    rare retreat rice romanian semi sharp short shy slow snail snake spike standard stone swedish swiss symmetrical \
    tan traditional transpositional ukrainian ultra unpin western wind wing winter young gary thomas george benjamin \
    two three four six pawn rook walk march move order trap mate sacrifice 150 bd3 be6 bf5 bg4 nc6 nd2 re3";
/// An opening whose name is all ordinary words goes by them alone only if the table has this many of its lines.
const LINES_OF_ORDINARY_NAME: usize = 6;

/// How surely the words mean the opening and nothing else, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Certainty {
    /// One word that few would know, such as "Kmoch".
    Obscure,
    /// "Taimanov", "Tarrasch"
    Eponym,
    /// "French", "Fried Liver", "Kmoch variation"
    Plain,
    /// Several words, just as the table has them or as another name does: "Center Counter".
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WholeName {
    pub certainty: Certainty,
    /// The table's name for it, without the variations that follow.
    pub title: &'static str,
    /// The side that chooses it.
    pub side: Color,
    /// How many rows of the table it has, which tells how well known it is.
    pub lines: usize,
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| is_same(word, &fold(listed)))
}

/// Whether a word alone is a famous opening.
pub(crate) fn is_famous(word: &str) -> bool {
    let word = fold(word);
    is_listed(FAMOUS, &word) || is_listed(EPONYMS, &word)
}

/// The words that a typo may have been meant for.
pub(crate) fn famous_words() -> impl Iterator<Item = &'static str> {
    let kinds = KINDS.into_iter().chain(GAMBITS).chain(["defence", "exchange", "advance", "accelerated"]);
    FAMOUS.split_whitespace().chain(EPONYMS.split_whitespace()).chain(kinds)
}

/// Whether a word says what sort of thing an opening is, as "defence" and "gambit" do.
pub(crate) fn is_kind(word: &str) -> bool {
    KINDS.contains(&word) || GAMBITS.contains(&word) || word == "defence"
}

/// A name has parts, as in "Family: Variation, Line". A part is named if each of its words is typed, kinds aside.
/// One half of "Richter-Rauzer" is enough.
fn names_part(typed: &[String], part: &str) -> bool {
    let is_typed = |half: &String| typed.iter().any(|typed| is_same(typed, half));
    let mut compounds = part.split(' ').map(words).filter(|halves| !halves.iter().all(|half| is_kind(half))).peekable();
    compounds.peek().is_some() && compounds.all(|halves| halves.iter().any(is_typed))
}

/// The name up to the last part that is named, if the named parts have all the typed words.
fn title(typed: &[String], opening: Opening) -> Option<&'static str> {
    let mut named_words = Vec::new();
    let mut title_length = 0;
    let mut read = 0;
    for part in opening.name().split([':', ',']) {
        read += part.len() + 1;
        let brings_new_word =
            |word: &String| typed.iter().any(|typed| is_same(typed, word)) && !named_words.contains(word);
        if names_part(typed, part) && words(part).iter().any(brings_new_word) {
            named_words.extend(words(part));
            title_length = read - 1;
        }
    }
    // "Kasparov attacks" is no Kasparov Attack.
    let is_there = |typed: &String| {
        named_words.iter().any(|word| if is_kind(word) { typed == word } else { is_same(typed, word) })
    };
    typed.iter().all(is_there).then(|| &opening.name()[..title_length])
}

/// Whether the words are whole parts of a row's name.
pub(super) fn names(typed: &[String], opening: Opening) -> bool {
    title(typed, opening).is_some()
}

/// Of the openings that the words name, the title and the rows of the one with the most.
fn best_known(typed: &[String]) -> Option<(&'static str, Vec<Opening>)> {
    let mut by_title = BTreeMap::<_, Vec<Opening>>::new();
    for opening in rows(typed) {
        if let Some(title) = title(typed, opening) {
            by_title.entry(title).or_default().push(opening);
        }
    }
    // The Queen's Gambit is White's, though most of its lines are under Declined.
    let adds_answer = |title: &str| {
        [" Accepted", " Declined"]
            .into_iter()
            .any(|answer| title.ends_with(answer) && !typed.contains(&fold(&answer[1..])))
    };
    by_title.into_iter().max_by_key(|(title, lines)| (!adds_answer(title), lines.len()))
}

/// Whether the words are a name of the table from its start, letter for letter.
pub(super) fn is_in_full(typed: &[String]) -> bool {
    let starts_name = |&opening: &Opening| titles(opening).any(|title| words(title) == typed);
    typed.len() > 1 && rows(typed).iter().any(starts_name)
}

/// `None` for words that are too ordinary to name an opening without more, such as "exchange" or "knight attack".
fn certainty(typed: &[String], title: &str, lines: usize) -> Option<Certainty> {
    let is_other_name = || OTHER_NAMES.iter().flat_map(|name| name.said.split(", ")).any(|said| words(said) == typed);
    let telling: Vec<_> = typed.iter().filter(|word| !is_kind(word)).collect();
    let has_clear_kind = typed.iter().any(|word| is_kind(word) && !["attack", "game", "line"].contains(&word.as_str()));
    let is_ordinary = telling.iter().all(|word| is_listed(ORDINARY, word));
    let is_one_part = || {
        title
            .rsplit([':', ','])
            .next()
            .is_some_and(|part| telling.iter().all(|typed| words(part).iter().any(|word| is_same(typed, word))))
    };
    match typed {
        [_, _, ..] if is_in_full(typed) || is_other_name() => Some(Certainty::Exact),
        [word] if is_listed(FAMOUS, word) => Some(Certainty::Plain),
        [word] if is_listed(EPONYMS, word) => Some(Certainty::Eponym),
        [_] => (!is_ordinary).then_some(Certainty::Obscure),
        _ if !is_ordinary || has_clear_kind => Some(Certainty::Plain),
        // "four knights" and "two pawns attack", but not "two pawns"
        _ if telling.len() == typed.len() && lines < LINES_OF_ORDINARY_NAME => None,
        _ => (telling.len() > 1 && is_one_part()).then_some(Certainty::Plain),
    }
}

/// The opening that all these words name together.
pub(crate) fn whole_name(text: &str) -> Option<WholeName> {
    let typed = words(text);
    let of_spelling =
        |spelling: &Vec<String>| best_known(spelling).or_else(|| best_known(&without(&LOOSE_KINDS, spelling)));
    let (title, lines) = spellings(&typed).iter().flatten().find_map(of_spelling)?;
    let white_moves_last = lines.iter().map(|line| line.line_plies()).min()? % 2 == 1;
    let side = Color::from_white(white_moves_last && !title.ends_with("Defense"));
    Some(WholeName { certainty: certainty(&typed, title, lines.len())?, title, side, lines: lines.len() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stray_word_or_a_part_of_a_name_is_no_opening() {
        for text in [
            "Magnus",
            "queen",
            "quen",
            "poisoned",
            "exchange",
            "knight attack",
            "long game",
            "liver",
            "sicil",
            "attack",
            "variation",
            "open classical",
            "two pawns",
            "Kasparov attacks",
            "sicilian smith trap",
            "french najdorf",
            "",
        ] {
            assert_eq!(whole_name(text), None, "{text}");
        }
    }

    #[test]
    fn an_opening_belongs_to_the_side_that_chooses_it() {
        let of_white =
            "london, catalan, queen's gambit, ruy lopez, exchange french, alapin sicilian, evans, english, KIA";
        let of_black = "sicilian, najdorf, berlin, petroff, benko, QGD, marshall attack, budapest gambit, KID, winawer";
        for (names, side) in [(of_white, Color::White), (of_black, Color::Black)] {
            for name in names.split(", ") {
                assert_eq!(whole_name(name).map(|whole| whole.side), Some(side), "{name}");
            }
        }
    }

    #[test]
    fn every_other_name_is_whole() {
        let is_mere_spelling = |listed: &str| is_kind(listed) || listed == "center";
        for name in OTHER_NAMES.iter().filter(|name| !is_mere_spelling(name.listed)) {
            for text in name.said.split(", ").chain(name.listed.split(", ")) {
                assert!(whole_name(text).is_some() || text.starts_with("hyper"), "{text}");
            }
        }
    }
}
