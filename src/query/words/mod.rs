//! Plain words, read into conditions.
//!
//! `text` cuts a query into words, `phrases` groups them, `typos` corrects them, `choice` tells players from
//! openings, `context` settles the words that lean on others, `sides` works out who does what, and `sentence` gives
//! the conditions. Every word is in a phrase that gives a condition, is one of a few fillers, or is named in an error
//! or a note.

mod archive;
mod choice;
mod context;
mod cursor;
mod lists;
mod meaning;
mod phrases;
mod sentence;
mod sides;
mod strength;
mod text;
mod typos;

pub(crate) use self::archive::{Archive, KnownPlayer};
use self::meaning::Meaning;
pub use self::phrases::styles;
use super::{Condition, Filters, Note, Precedence, Query};
use crate::{
    error::{Error, QueryError, Result, Unknown},
    game::{Link, is_meant_as_board},
};

const MOST_WORDS: usize = 60;
const MOST_BYTES: usize = 2400;

fn check_length(text: &str) -> Result<()> {
    if text.len() <= MOST_BYTES && (1..=MOST_WORDS).contains(&text::words(text).len()) {
        return Ok(());
    }
    Err(Error::query_with_flags(
        format!("a query has from 1 to {MOST_WORDS} words, in at most {MOST_BYTES} bytes"),
        "a game goes with --like, and a position with --fen",
    ))
}

/// A link or a FEN would be cut into words that mean nothing, or something else.
fn check_is_words(text: &str) -> Result<()> {
    if let Some(link) = Link::in_text(text) {
        return Err(Error::query(link));
    }
    if text.split_whitespace().any(is_meant_as_board) {
        return Err(Error::query_with_flags("that is a position, and not words", "give it in quotes with --fen"));
    }
    Ok(())
}

fn not_understood(text: &str, words: Vec<Unknown>) -> Error {
    if text.contains(".pgn") {
        return Error::query_with_flags(format!("did not understand \"{text}\""), "a reference game goes with --like");
    }
    let hint = "words can name players and events in the index, openings, results, dates, ratings, lengths, sacrifices, \
        motifs and endings";
    QueryError::UnknownWords { words, hint: hint.into() }.into()
}

struct Said {
    conditions: Vec<Condition>,
    /// The names of those that only rule something out.
    exclusions: Vec<String>,
}

/// `corrections` is how many typos may yet be corrected.
fn read(text: &str, corrections: usize, given: &Filters, archive: &dyn Archive, notes: &mut Vec<Note>) -> Result<Said> {
    let words = text::words(text);
    let mut notes_on_names = Vec::new();
    let mut phrases = phrases::phrases(text, &words, archive, &mut notes_on_names)?;
    if corrections > 0
        && let Some((corrected, note)) = typos::corrected(text, &words, &phrases, archive)?
    {
        notes.push(note);
        return read(&corrected, corrections - 1, given, archive, notes);
    }
    notes.extend(notes_on_names);
    phrases.retain(|phrase| phrase.meaning != Meaning::Filler);
    choice::choose_names(&mut phrases, notes);
    phrases.retain(|phrase| phrase.meaning != Meaning::Filler);
    if let Some((phrase, why)) =
        phrases.iter().find_map(|it| if let Meaning::Unsayable(why) = it.meaning { Some((it, why)) } else { None })
    {
        return Err(sentence::cannot_say(phrase.typed, why));
    }
    let mut unknown = typos::unknown_words(&phrases, archive)?;
    unknown.extend(text::lone_glyphs(text).map(|glyph| Unknown { typed: glyph.into(), near: Vec::new() }));
    if !unknown.is_empty() {
        return Err(not_understood(text, unknown));
    }
    let said = sentence::conditions(context::resolve(&phrases, given, archive, notes)?, given, notes)?;
    notes.extend(typos::offer_better_known(&phrases, &words, archive)?);
    Ok(said)
}

/// The filters to read words against, where they cannot be read against those that are set and are to win over them.
/// "Fischer as white" takes the place of "Tal as white", and "as black" gives Tal the other colour.
fn without_colours(text: &str, given: &Filters, archive: &dyn Archive) -> Filters {
    let alone = read(text, typos::MOST_TYPOS, &Filters::default(), archive, &mut Vec::new());
    let names_player = alone.is_ok_and(|said| said.conditions.iter().any(Condition::names_player));
    let mut names: Vec<&str> = Vec::new();
    for (name, _) in given.players().filter(|_| !names_player) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let others = given.iter().filter(|condition| !condition.names_player()).cloned();
    names.into_iter().map(|name| Condition::Player(name.into())).chain(others).collect()
}

/// Merges what some words say into a query, whose players they can refer to. Gives what they say.
pub(crate) fn read_into(
    query: &mut Query,
    text: &str,
    precedence: Precedence,
    archive: &dyn Archive,
    notes: &mut Vec<Note>,
) -> Result<Vec<Condition>> {
    check_length(text)?;
    check_is_words(text)?;
    let mut own_notes = Vec::new();
    let mut said = read(text, typos::MOST_TYPOS, &query.filters, archive, &mut own_notes);
    let has_colours = query.filters.players().any(|(_, colour)| colour.is_some());
    if matches!(said, Err(Error::Query(_))) && precedence == Precedence::Added && has_colours {
        query.filters = without_colours(text, &query.filters, archive);
        own_notes.clear();
        said = read(text, typos::MOST_TYPOS, &query.filters, archive, &mut own_notes);
    }
    let Said { conditions, exclusions } = said?;
    notes.extend(own_notes);
    query.merge_with_exclusions(conditions.clone(), &exclusions, precedence, notes);
    Ok(conditions)
}

#[cfg(test)]
mod tests;
