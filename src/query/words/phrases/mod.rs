//! Cuts the words into phrases. At each word the longest phrase counts.

mod dates;
mod endings;
mod me;
mod motifs;
mod names;
mod numbers;
mod passages;
mod sacrifices;
mod vocabulary;

pub use self::vocabulary::styles;
use super::{
    archive::Archive,
    cursor::{Cursor, words_of},
    meaning::{Meaning, Phrase},
    text::Word,
};
use crate::{error::Result, query::Note};

type Reader = fn(&mut Cursor) -> Option<Meaning>;

/// Of those that read equally far, the first counts.
const READERS: &[Reader] = &[
    motifs::active,
    motifs::positional,
    motifs::passive,
    sacrifices::sacrifice,
    sacrifices::adjective,
    endings::by_kind,
    endings::by_pieces,
    vocabulary::joint,
    vocabulary::style,
    vocabulary::other,
    vocabulary::order,
    vocabulary::event,
    vocabulary::by_name,
    dates::days,
    passages::moves,
    passages::moment,
    numbers::bounds,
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
fn fixed_phrase(start: Cursor) -> Option<Fit> {
    let fit = |read: &Reader| {
        let mut cursor = start;
        read(&mut cursor).map(|meaning| Fit { meaning, end: cursor.at })
    };
    READERS.iter().rev().filter_map(fit).max_by_key(|fit| fit.end)
}

/// All the words that fixed phrases are made of.
pub(super) fn vocabulary() -> impl Iterator<Item = &'static str> {
    let of_chess =
        motifs::patterns().chain(sacrifices::patterns()).chain(endings::patterns()).chain(passages::patterns());
    of_chess.chain(vocabulary::patterns()).chain(dates::patterns()).chain(numbers::patterns()).flat_map(words_of)
}

pub(super) fn is_in_vocabulary(plain: &str) -> bool {
    vocabulary().any(|word| word == plain || Some(word) == plain.strip_suffix('s'))
}

pub(super) fn phrases<'a>(
    text: &'a str,
    words: &'a [Word<'a>],
    archive: &dyn Archive,
    notes: &mut Vec<Note>,
) -> Result<Vec<Phrase<'a>>> {
    let mut cursor = Cursor::new(text, words);
    let fixed: Vec<_> = (0..words.len()).map(|at| fixed_phrase(cursor.moved_to(at))).collect();
    let mut phrases = Vec::new();
    while let Some(first) = cursor.word() {
        let name = match me::last_game(cursor, archive)? {
            None => names::Place { cursor, fixed: &fixed, archive }.name(notes)?,
            last_game => last_game,
        };
        let unknown = Fit { meaning: Meaning::Unknown, end: cursor.at + 1 };
        let Fit { meaning, end } = name.or_else(|| fixed[cursor.at].clone()).unwrap_or(unknown);
        let last = &words[end - 1];
        phrases.push(Phrase {
            meaning,
            typed: cursor.typed_until(end),
            words: cursor.at..end,
            is_capitalised: first.is_capitalised(),
            is_possessive: last.is_possessive(),
            follows_hyphen: first.follows_hyphen,
            ends_clause: last.ends_clause,
            is_negated: false,
        });
        cursor.at = end;
    }
    me::find_the_user(&mut phrases, cursor, archive)?;
    Ok(phrases)
}
