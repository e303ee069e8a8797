//! The user in the first person: "my losses", "games where I castled long", "like my last one".

use super::Fit;
use crate::{
    error::{Error, Result},
    query::{
        Condition, ResultWanted, SearchOption,
        words::{
            archive::Archive,
            cursor::WordCursor,
            meaning::{Meaning, Phrase, Sense},
        },
    },
};

const LAST: &str = "my own? very|most? last|latest|newest|recent|previous";
const KINDS_OF_GAME: [(&str, Option<ResultWanted>); 3] =
    [("one|game", None), ("win|victory", Some(ResultWanted::Win)), ("loss|defeat", Some(ResultWanted::Loss))];
/// After these a game is the reference, as in "similar to" and "key moment of". Otherwise it is the one to show.
const BEFORE_A_REFERENCE: &str = "like|to|resembling|resemble|resembles|of|from|in|as";
/// "Show me" and "can I see" only ask.
const BEFORE_ASKING: &str = "show|give|find|get|tell|let|list|help|fetch|teach|for|can|could|may|should";
const ASKING: &str = "i|me am|would|just|also|really? want|need|like|love|wish|looking|interested|see|study|learn";

/// "my last game", "my latest loss". In the plural they are a list, and no one game.
pub(super) fn last_game(start: WordCursor, archive: &dyn Archive) -> Result<Option<Fit>> {
    let mut cursor = start;
    let kind =
        cursor.take(LAST).then(|| KINDS_OF_GAME.iter().find(|kind| kind.0.split('|').any(|it| it == cursor.plain())));
    let Some(&(_, result)) = kind.flatten() else { return Ok(None) };
    let end = cursor.at + 1;
    archive.me()?.ok_or_else(Error::nobody_is_me)?;
    let missing = || Error::query(format!("the index has no such game as \"{}\"", start.typed_until(end)));
    let id = archive.my_last_game(result)?.ok_or_else(missing)?;
    let option = if start.follows(BEFORE_A_REFERENCE) { SearchOption::Like(id) } else { SearchOption::Id(id) };
    Ok(Some(Fit { meaning: Meaning::Other(Sense::of([Condition::Search(option)])), end }))
}

/// Makes a player of the first "my", "I" or "me" that speaks of one. Later ones add nothing, like "his".
pub(super) fn find_the_user(phrases: &mut [Phrase], words: WordCursor, archive: &dyn Archive) -> Result<()> {
    let mut is_named = false;
    for phrase in phrases.iter_mut().filter(|phrase| phrase.meaning == Meaning::Me) {
        let word = words.moved_to(phrase.words.start);
        let is_own = ["my", "mine", "myself"].contains(&word.plain());
        if is_named || (!is_own && (word.follows(BEFORE_ASKING) || word.sees(ASKING))) {
            phrase.meaning = Meaning::Filler;
        } else {
            phrase.meaning = archive.me()?.map_or(Meaning::Me, Meaning::Player);
            phrase.is_possessive = word.plain() == "my";
            is_named = true;
        }
    }
    Ok(())
}
