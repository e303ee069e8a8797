//! Corrects typos, and names the words that stay unknown.

use std::collections::BTreeSet;

use super::{
    archive::{Archive, KnownPlayer},
    meaning::{Meaning, Phrase},
    phrases::{is_in_vocabulary, phrases, vocabulary},
    text::{self, Word, without_possessive},
};
use crate::{
    error::{Result, Unknown},
    query::{
        Instead, Note,
        openings::{self, Certainty},
    },
};

/// Looking for near names reads them all, so only so many words are corrected, or refused with a hint.
pub(super) const MOST_TYPOS: usize = 3;
/// A shorter word is one letter from too many others.
const SHORTEST_WITH_TYPO: usize = 4;
const SHORTEST_WITH_TWO_TYPOS: usize = 8;
/// Somebody with this many times the games, and nearly the same name, is worth a note.
const FAR_BETTER_KNOWN: u32 = 30;

struct Candidate {
    word: String,
    typos: usize,
}

/// How many letters were added, left out, changed or swapped, if so few that it can be a typo.
fn typos_between(typed: &str, meant: &str) -> Option<usize> {
    let allowed = [SHORTEST_WITH_TYPO, SHORTEST_WITH_TWO_TYPOS].iter().filter(|&&length| typed.len() >= length).count();
    let may_be_near = typed.len().abs_diff(meant.len()) <= allowed && typed.get(..1) == meant.get(..1);
    may_be_near.then(|| strsim::damerau_levenshtein(typed, meant)).filter(|&typos| typos <= allowed)
}

fn in_vocabulary(word: &Word) -> Vec<Candidate> {
    let known =
        vocabulary().iter().copied().chain(openings::famous_words()).filter(|known| known.len() >= SHORTEST_WITH_TYPO);
    let known: BTreeSet<_> = known.collect();
    let forms = known.into_iter().flat_map(|known| [known.to_owned(), format!("{known}s")]);
    forms.filter_map(|form| Some(Candidate { typos: typos_between(&word.plain, &form)?, word: form })).collect()
}

/// What a word may stand for in a well-known player's name. `name` is the word alone, or with a neighbour.
fn in_names(word: &Word, name: &str, archive: &dyn Archive) -> Result<Vec<Candidate>> {
    let typed = text::plain(without_possessive(word.typed));
    let name = without_possessive(name);
    let mut candidates = Vec::new();
    for title in archive.players_near(name)? {
        for own in text::words(&title) {
            let Some(typos) = typos_between(&typed, &own.plain).filter(|&typos| typos > 0) else { continue };
            let mended = name.replace(without_possessive(word.typed), own.typed);
            if archive.player(&mended)?.is_some_and(|player| player.is_well_known) {
                candidates.push(Candidate { word: own.typed.into(), typos });
            }
        }
    }
    Ok(candidates)
}

fn is_little_known(meaning: &Meaning) -> bool {
    match meaning {
        Meaning::Unknown => true,
        Meaning::Opening(opening) => opening.whole.certainty == Certainty::Obscure,
        Meaning::Player(player) => !player.is_well_known,
        Meaning::PlayerOr(player, other) => !player.is_well_known && is_little_known(other),
        _ => false,
    }
}

fn player_of<'a>(phrase: Option<&'a Phrase>) -> Option<&'a KnownPlayer> {
    match &phrase?.meaning {
        Meaning::Player(player) | Meaning::PlayerOr(player, _) => Some(player),
        _ => None,
    }
}

/// A player with nearly the same name, and many times the games.
fn far_better_known(player: &KnownPlayer, word: &Word, archive: &dyn Archive) -> Result<Option<Candidate>> {
    for candidate in in_names(word, word.typed, archive)? {
        let games = archive.player(&candidate.word)?.map_or(0, |other| other.games);
        if games / FAR_BETTER_KNOWN >= player.games && !word.plain.contains(char::is_numeric) {
            return Ok(Some(candidate));
        }
    }
    Ok(None)
}

/// What the one word of a phrase may have been meant for, likeliest first.
fn candidates(phrases: &[Phrase], place: usize, word: &Word, archive: &dyn Archive) -> Result<Vec<Candidate>> {
    let phrase = &phrases[place];
    let mut candidates = Vec::new();
    // "Magnus Carlson" has a typo, even if somebody else is called Carlson.
    if let Some(given) = player_of(phrases[..place].last()).filter(|player| player.is_given_name) {
        candidates = in_names(word, &format!("{} {}", given.name, word.typed), archive)?;
    } else if let Some(next) = player_of(phrases.get(place + 1)).filter(|next| next.is_well_known) {
        candidates = in_names(word, &format!("{} {}", word.typed, next.name), archive)?;
    }
    if candidates.is_empty() && player_of(Some(phrase)).is_none() {
        if phrase.meaning == Meaning::Unknown {
            candidates = in_vocabulary(word);
        }
        if candidates.iter().all(|candidate| candidate.typos > 1) {
            candidates.extend(in_names(word, word.typed, archive)?);
        }
    }
    // "fisher" has a typo, though somebody is called so, but "Fisher" may well be meant.
    if let Some(player) = player_of(Some(phrase)).filter(|_| candidates.is_empty() && !phrase.is_capitalised) {
        candidates.extend(far_better_known(player, word, archive)?);
    }
    candidates.sort_by_key(|candidate| candidate.typos);
    candidates.dedup_by(|a, b| a.word == b.word);
    Ok(candidates)
}

/// The text with one word put right, and what comes of that word.
struct Mended {
    text: String,
    is_known: bool,
    is_in_longer_phrase: bool,
}

fn mend(text: &str, word: &Word, place: usize, meant: &str, archive: &dyn Archive) -> Result<Mended> {
    let possessive = if meant.ends_with('s') { "" } else { &word.typed[without_possessive(word.typed).len()..] };
    let text = [&text[..word.span.start], meant, possessive, &text[word.span.end..]].concat();
    let words = text::words(&text);
    let phrases = phrases(&text, &words, archive, &mut Vec::new())?;
    let own = phrases.iter().find(|phrase| phrase.words.contains(&place));
    let is_known = own.is_some_and(|phrase| phrase.meaning != Meaning::Unknown);
    let is_in_longer_phrase = own.is_some_and(|phrase| phrase.words.len() > 1);
    Ok(Mended { text: text.clone(), is_known, is_in_longer_phrase })
}

/// The text with its first typo corrected, if it has one.
pub(super) fn corrected(
    text: &str,
    words: &[Word],
    all: &[Phrase],
    archive: &dyn Archive,
) -> Result<Option<(String, Note)>> {
    let mut searches_left = MOST_TYPOS;
    for (place, phrase) in all.iter().enumerate().filter(|(_, phrase)| phrase.words.len() == 1) {
        let word = &words[phrase.words.start];
        let is_doubtful = is_little_known(&phrase.meaning);
        let is_player = player_of(Some(phrase)).is_some();
        let may_be_typo = is_doubtful || (is_player && !phrase.is_capitalised);
        if !may_be_typo || !word.plain.chars().all(|c| c.is_ascii_alphabetic()) || is_in_vocabulary(&word.plain) {
            continue;
        }
        let correction = |mended: Mended, meant: String| {
            Some((mended.text, Note::Corrected { typed: without_possessive(word.typed).into(), meant }))
        };
        // A typo can happen to be somebody's name, and shows by the phrase that it would complete: "quen sacrifice".
        let completions = if is_player { in_vocabulary(word) } else { Vec::new() };
        for candidate in completions.into_iter().filter(|candidate| candidate.typos == 1).take(MOST_TYPOS) {
            let mended = mend(text, word, phrase.words.start, &candidate.word, archive)?;
            if mended.is_in_longer_phrase {
                return Ok(correction(mended, candidate.word));
            }
        }
        if is_doubtful && searches_left > 0 {
            searches_left -= 1;
            for candidate in candidates(all, place, word, archive)?.into_iter().take(MOST_TYPOS) {
                // "blak" is as near to "back" as to "black", but only one of them says something.
                let mended = mend(text, word, phrase.words.start, &candidate.word, archive)?;
                if mended.is_known {
                    return Ok(correction(mended, candidate.word));
                }
            }
        }
    }
    Ok(None)
}

/// For a little-known player whose name is a letter or two from a famous one, as Fisher is.
pub(super) fn offer_better_known(phrases: &[Phrase], words: &[Word], archive: &dyn Archive) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    for phrase in phrases.iter().filter(|phrase| phrase.words.len() == 1) {
        let Meaning::Player(player) = &phrase.meaning else { continue };
        let word = &words[phrase.words.start];
        if player.is_well_known || word.plain.contains(char::is_numeric) {
            continue;
        }
        let taken_for = format!("a player with {} games", player.games);
        let instead = far_better_known(player, word, archive)?.map(|candidate| candidate.word);
        // A word in lower case among others may not be meant as a name at all.
        let may_be_stray = !phrase.is_capitalised && words.iter().any(Word::is_capitalised);
        let instead = instead.map(Instead::Words).or(may_be_stray.then_some(Instead::Nothing));
        notes.extend(instead.map(|instead| Note::OtherReading { typed: player.name.clone(), taken_for, instead }));
    }
    Ok(notes)
}

/// Each unknown word, the first few with the names that they are near.
pub(super) fn unknown_words(phrases: &[Phrase], archive: &dyn Archive) -> Result<Vec<Unknown>> {
    let mut named = Vec::new();
    for phrase in phrases.iter().filter(|phrase| phrase.meaning == Meaning::Unknown) {
        let mut near = Vec::new();
        if named.len() < MOST_TYPOS
            && phrase.typed.contains(char::is_alphabetic)
            && !is_in_vocabulary(&text::plain(phrase.typed))
        {
            near.extend(openings::near(phrase.typed).first().map(|&name| name.to_owned()));
            near.extend(archive.players_near(without_possessive(phrase.typed))?);
        }
        named.push(Unknown { typed: phrase.typed.into(), near });
    }
    Ok(named)
}
