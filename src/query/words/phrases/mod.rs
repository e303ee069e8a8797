//! Cuts the words into phrases. At each word the longest phrase counts.

mod dates;
mod endings;
mod events;
mod grammar;
mod me;
mod motifs;
mod moves;
mod names;
mod numbers;
mod passages;
mod ratings;
mod results;
mod sacrifices;
mod vocabulary;

use std::{collections::BTreeSet, sync::LazyLock};

pub use self::vocabulary::styles;
pub(super) use self::{dates::full_year, names::is_town};
use super::{
    archive::Archive,
    cursor::{WordCursor, words_of},
    meaning::{Meaning, Phrase},
    text::Word,
};
use crate::{error::Result, query::Note};

type PhraseReader = fn(&mut WordCursor) -> Option<Meaning>;

/// Of those that read equally far, the first counts.
const READERS: &[PhraseReader] = &[
    events::famous_game,
    motifs::active,
    motifs::near,
    motifs::positional,
    motifs::passive,
    moves::opening,
    moves::numbered,
    sacrifices::sacrifice,
    sacrifices::adjective,
    endings::by_kind,
    endings::by_pieces,
    endings::of_one_side,
    moves::named_pattern,
    moves::early_mate,
    moves::rescue,
    moves::material_lead,
    moves::mate,
    moves::placement,
    results::result,
    results::termination,
    results::upset,
    results::rating_gap,
    results::comeback,
    results::round,
    events::event,
    events::speed,
    events::time_control,
    vocabulary::style,
    vocabulary::other,
    vocabulary::order,
    vocabulary::first_or_last,
    vocabulary::praise,
    vocabulary::by_name,
    grammar::joint,
    grammar::filler,
    grammar::lead_in,
    grammar::noun,
    grammar::unsayable,
    dates::days,
    passages::moves,
    passages::moment,
    ratings::level,
    ratings::of_both,
    ratings::relative,
    numbers::bounds,
    numbers::by_move,
    numbers::limit,
    numbers::eco,
];

/// A meaning that some words have, and the place of the word after them.
#[derive(Clone)]
struct Fit {
    meaning: Meaning,
    end: usize,
}

/// The longest phrase here that is no name, and so means the same in any index.
fn fixed_phrase(start: WordCursor) -> Option<Fit> {
    longest_fit(start, READERS)
}

fn longest_fit(start: WordCursor, readers: &[PhraseReader]) -> Option<Fit> {
    let fit = |read: &PhraseReader| {
        let mut cursor = start;
        read(&mut cursor).map(|meaning| Fit { meaning, end: cursor.at })
    };
    readers.iter().rev().filter_map(fit).max_by_key(|fit| fit.end)
}

/// The patterns of all fixed phrases.
pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    let of_chess = motifs::patterns().chain(sacrifices::patterns()).chain(endings::patterns()).chain(moves::patterns());
    let of_games = results::patterns().chain(events::patterns()).chain(ratings::patterns()).chain(dates::patterns());
    let others =
        vocabulary::patterns().chain(grammar::patterns()).chain(numbers::patterns()).chain(passages::patterns());
    of_chess.chain(of_games).chain(others)
}

/// All the words that fixed phrases are made of.
pub(super) fn vocabulary() -> &'static BTreeSet<&'static str> {
    static WORDS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| patterns().flat_map(words_of).collect());
    &WORDS
}

fn has_form(words: &BTreeSet<&str>, plain: &str) -> bool {
    words.contains(plain) || plain.strip_suffix('s').is_some_and(|stem| words.contains(stem))
}

fn is_everyday(plain: &str) -> bool {
    static COMMON: LazyLock<BTreeSet<&str>> =
        LazyLock::new(|| include_str!("../common-words.txt").split_whitespace().collect());
    let stems = ["ing", "ed", "d", "ly", "est"].into_iter().filter_map(|ending| plain.strip_suffix(ending));
    has_form(&COMMON, plain) || stems.filter(|stem| stem.len() > 3).any(|stem| COMMON.contains(stem))
}

/// Whether it is a word of chess or of everyday English. Such a word is no typo, and nobody little known.
pub(super) fn is_in_vocabulary(plain: &str) -> bool {
    has_form(vocabulary(), plain) || is_everyday(plain)
}

pub(super) fn phrases<'a>(
    text: &'a str,
    words: &'a [Word<'a>],
    archive: &dyn Archive,
    notes: &mut Vec<Note>,
) -> Result<Vec<Phrase<'a>>> {
    let mut cursor = WordCursor::new(text, words);
    let fixed: Vec<_> = (0..words.len()).map(|at| fixed_phrase(cursor.moved_to(at))).collect();
    let mut phrases = Vec::new();
    while let Some(first) = cursor.word() {
        let name = match me::last_game(cursor, archive)? {
            None => names::NamePlace { cursor, fixed: &fixed, archive }.name(notes)?,
            last_game => last_game,
        };
        // A number alone comes after names, since "two knights" is an opening.
        let mut ahead = cursor;
        let count = numbers::count(&mut ahead).map(|meaning| Fit { meaning, end: ahead.at });
        let unknown = count.unwrap_or(Fit { meaning: Meaning::Unknown, end: cursor.at + 1 });
        let Fit { meaning, end } = name.or_else(|| fixed[cursor.at].clone()).unwrap_or(unknown);
        let last = &words[end - 1];
        if matches!(meaning, Meaning::Days(_)) && end == cursor.at + 1 {
            notes.extend(dates::note_on_year_alone(cursor));
        }
        phrases.extend(meaning.parts().into_iter().map(|meaning| Phrase {
            meaning,
            typed: cursor.typed_until(end),
            words: cursor.at..end,
            is_capitalised: first.is_capitalised(),
            is_possessive: last.is_possessive(),
            follows_hyphen: first.follows_hyphen,
            follows_dots: first.follows_dots,
            ends_clause: last.ends_clause,
            follows_games: cursor.follows("game|games"),
            is_negated: false,
        }));
        cursor.at = end;
    }
    me::find_the_user(&mut phrases, cursor, archive)?;
    // "short timman 1991" are two people, where no word is there for "short" to describe.
    if !cursor.has("game|win|draw|loss|losses|victory|victories|decisive") {
        for place in 0..phrases.len() {
            let is_player = |place: usize| {
                phrases
                    .get(place)
                    .is_some_and(|it: &Phrase| matches!(it.meaning, Meaning::Player(_) | Meaning::PlayerOr(..)))
            };
            let is_paired = is_player(place + 1) || is_player(place.wrapping_sub(1));
            phrases[place].is_capitalised |= is_paired && phrases[place].typed == "short";
        }
    }
    Ok(phrases)
}
