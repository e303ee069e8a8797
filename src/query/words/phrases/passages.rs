//! Which part of the reference is meant: some of its moves, or one of its key moments.

use super::numbers::number;
use crate::query::{
    Condition, SearchOption,
    words::{
        cursor::WordCursor,
        meaning::{Meaning, Sense},
    },
};

const MOVES: &str = "from|between? the? move|passage from|between? move?";
const MOMENT: &str = "key? moment number?";
const ORDINALS: [(&str, u8); 5] =
    [("first|1st|main", 1), ("second|2nd", 2), ("third|3rd", 3), ("fourth|4th", 4), ("fifth|5th", 5)];

fn is_move(word: &str) -> bool {
    word.trim_end_matches(['b', 'w']).parse::<u16>().is_ok()
}

/// "moves 30-34", "from move 30b to 34". With the numbers first, as in "30-34 moves", it is a game's length.
pub(super) fn moves(cursor: &mut WordCursor) -> Option<Meaning> {
    cursor.take(MOVES).then_some(())?;
    let in_one_word =
        cursor.take_word(|word| word.split_once('-').filter(|(first, last)| is_move(first) && is_move(last)));
    let (first, last) = in_one_word.or_else(|| {
        let first = cursor.take_word(|word| is_move(word).then_some(word))?;
        cursor.take("to|through|until|and|- move?").then_some(())?;
        Some((first, cursor.take_word(|word| is_move(word).then_some(word))?))
    })?;
    Some(Meaning::Other(Sense::of([Condition::Search(SearchOption::Move(format!("{first}-{last}").parse().ok()?))])))
}

/// "moment 2", "second key moment", "key moment"
pub(super) fn moment(cursor: &mut WordCursor) -> Option<Meaning> {
    let ordinal = cursor.take_one_of(ORDINALS).map(f64::from);
    cursor.take(MOMENT).then_some(())?;
    let place = ordinal.or_else(|| number(cursor)).unwrap_or(1.0);
    Some(Meaning::Other(Sense::of([Condition::Search(SearchOption::Moment((place as usize).try_into().ok()?))])))
}

pub(super) fn patterns() -> impl Iterator<Item = &'static str> {
    [MOVES, MOMENT].into_iter().chain(ORDINALS.map(|(pattern, _)| pattern))
}
