//! Plain words, read into flags. The flags then go through the same parser as any others.
//!
//! `text` cuts a query into words, `phrases` groups them, `slips` corrects them, `choice` tells players from
//! openings, `sides` works out who does what, and `sentence` writes the flags.

mod archive;
mod choice;
mod cursor;
mod flags;
mod meaning;
mod phrases;
mod sentence;
mod sides;
mod slips;
mod text;

pub(crate) use self::{archive::Archive, flags::Flag};
use self::{flags::FlagList, meaning::Meaning};
use crate::{
    error::{Error, Result},
    query::{Filters, Note, Query},
};

const MOST_WORDS: usize = 60;
const MOST_BYTES: usize = 2400;

fn check_length(text: &str) -> Result<()> {
    if text.len() <= MOST_BYTES && (1..=MOST_WORDS).contains(&text::words(text).len()) {
        return Ok(());
    }
    Err(Error::query(format!(
        "a query has from 1 to {MOST_WORDS} words, in at most {MOST_BYTES} bytes; \
        a game goes with --like, and a position with --fen"
    )))
}

fn not_understood(text: &str, unknown: &[String]) -> Error {
    let hint = match text.split_whitespace().any(|word| ["my", "mine"].contains(&word.to_lowercase().as_str())) {
        _ if text.contains(".pgn") => "a reference game goes with --like",
        true => "for your own games, write your name as they have it",
        false => {
            "words can name players and events in the index, openings, results, dates, ratings, lengths, sacrifices, \
            motifs and endings"
        }
    };
    Error::query(format!("did not understand {}; {hint}", unknown.join(", ")))
}

/// `corrections` is how many slips may yet be corrected.
fn read(text: &str, corrections: usize, given: &Filters, archive: &Archive, notes: &mut Vec<Note>) -> Result<FlagList> {
    let words = text::words(text);
    let mut notes_on_names = Vec::new();
    let mut phrases = phrases::phrases(text, &words, archive, &mut notes_on_names)?;
    if corrections > 0
        && let Some((corrected, note)) = slips::corrected(text, &words, &phrases, archive)?
    {
        notes.push(note);
        return read(&corrected, corrections - 1, given, archive, notes);
    }
    notes.extend(notes_on_names);
    phrases.retain(|phrase| phrase.meaning != Meaning::Filler);
    choice::choose_names(&mut phrases, notes);
    phrases.retain(|phrase| phrase.meaning != Meaning::Filler);
    let unknown = slips::unknown_words(&phrases, archive)?;
    if !unknown.is_empty() {
        return Err(not_understood(text, &unknown));
    }
    let flags = sentence::flags_of(phrases.clone(), given, notes)?;
    notes.extend(slips::offer_better_known(&phrases, &words, archive)?);
    Ok(flags)
}

/// Moves a query's words into its filters, and gives the flags that they came to.
pub(crate) fn read_words(archive: &Archive, query: &mut Query, notes: &mut Vec<Note>) -> Result<Option<String>> {
    let text = std::mem::take(&mut query.words).join(" ");
    if text.trim().is_empty() {
        return Ok(None);
    }
    check_length(&text)?;
    let flags = read(&text, slips::MOST_SLIPS, &query.filters, archive, notes)?;
    notes.extend(query.absorb(flags.parse()?));
    Ok(Some(flags.to_string()))
}

/// The flags that words come to, beside the filters that are set already.
pub(crate) fn flags_of_words(
    archive: &Archive,
    text: &str,
    given: &Filters,
    notes: &mut Vec<Note>,
) -> Result<Vec<Flag>> {
    check_length(text)?;
    let flags = read(text, slips::MOST_SLIPS, given, archive, notes)?;
    flags.parse()?;
    Ok(flags.into_flags())
}

#[cfg(test)]
mod tests;
