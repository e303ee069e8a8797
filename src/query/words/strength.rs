//! Whose a rating is: both players', as in "2400+", or one side's, as in "wins against 2300+".

use super::{
    meaning::{Connective, Meaning, Phrase, RatingPhrase, Verb, Who},
    sentence::cannot_say,
    sides::SentenceSides,
};
use crate::{
    error::Result,
    query::{Condition, Measure, Ratings, ResultWanted, Whose},
};

/// "a 1500" is somebody within this many points. From `OPEN_ENDED` up, "a 2700" is anybody who has reached that.
const ABOUT: u16 = 100;
const OPEN_ENDED: u16 = 2700;

fn is_rating(meaning: &Meaning) -> bool {
    matches!(meaning, Meaning::Rating(_) | Meaning::RelativeRating { .. })
}

/// `None` if the words around it name no side.
fn owner(phrases: &[Phrase], place: usize, sides: &SentenceSides) -> Option<Who> {
    let meaning = |place: usize| phrases.get(place).map(|phrase| &phrase.meaning);
    let is_named = matches!(meaning(place), Some(Meaning::Rating(RatingPhrase { is_named: true, .. })));
    let is_next_to = |other: usize| phrases[other].words.end == phrases[place].words.start;
    // "opponents rated 2500+", "white has 2500+", "Carlsen was rated 2850"
    let holder = match (sides.before(place), place.checked_sub(1).and_then(|it| sides.before(it))) {
        (Some(Meaning::Party(_)), _) => Some(place - 1),
        (Some(Meaning::Colour(_)), before) if is_next_to(place - 1) || is_named => {
            Some(place - 1).filter(|_| before != Some(&Meaning::Link(Connective::With)))
        }
        (Some(Meaning::Player(_)), _) if is_named && !phrases[place].follows_games => Some(place - 1),
        (Some(Meaning::Link(Connective::With)), Some(Meaning::Party(_) | Meaning::Colour(_))) => Some(place - 2),
        _ => None,
    };
    // "2700 vs 2300"
    let is_in_a_duel = (place + 1..phrases.len())
        .any(|other| is_rating(&phrases[other].meaning) && sides.is_opposed(other))
        && !sides.names_player();
    // "wins by strong players"
    let is_credited =
        sides.before(place) == Some(&Meaning::Link(Connective::By)) && sides.has_won(Who::Subject).is_some();
    let is_doer = matches!(meaning(place + 1), Some(Meaning::Verb(Verb::Beats | Verb::LosesTo | Verb::Defeats)));
    match (holder.map(|holder| (holder, &phrases[holder].meaning)), meaning(place + 1)) {
        (Some((_, &Meaning::Colour(colour))), _) => Some(Who::Colour(colour)),
        (Some((holder, _)), _) => sides.mentioned(holder),
        (None, Some(&Meaning::Party(who))) if !phrases[place].ends_clause => Some(who),
        _ if sides.is_opposed(place) => Some(sides.actor(place).other()),
        _ if is_in_a_duel || is_doer || (is_credited && !sides.names_player()) => Some(Who::Subject),
        _ if place > 0 && phrases[place - 1].typed.eq_ignore_ascii_case("as") => Some(sides.actor(place)),
        _ => None,
    }
}

fn of_one_side(phrase: &Phrase, rating: RatingPhrase, who: Who, sides: &SentenceSides) -> Result<Vec<Condition>> {
    let range = match (rating.least, rating.most) {
        (Some(middle), None) if rating.is_bare && middle < OPEN_ENDED => middle - ABOUT..=middle + ABOUT,
        (least, most) => least.unwrap_or(0)..=most.unwrap_or(u16::MAX),
    };
    // With nobody named, "the player" of these filters is the winner.
    let (whose, result) = match (sides.whose(who), who) {
        (Some(Whose::Winner | Whose::Loser), _) if sides.names_player() => {
            return Err(cannot_say(phrase.typed, "say whether it is the player's rating or the opponent's"));
        }
        (Some(Whose::Winner), _) => (Whose::Player, Some(ResultWanted::Decisive)),
        (Some(Whose::Loser), _) => (Whose::Opponent, Some(ResultWanted::Decisive)),
        (Some(whose), _) => (whose, None),
        (None, Who::Opponent) => (Whose::Opponent, None),
        (None, _) => (Whose::Player, None),
    };
    Ok([Condition::Rating(whose, Ratings(range))].into_iter().chain(result.map(Condition::Result)).collect())
}

pub(super) fn conditions(phrases: &[Phrase], place: usize, sides: &SentenceSides) -> Result<Vec<Condition>> {
    let phrase = &phrases[place];
    match (&phrase.meaning, owner(phrases, place, sides)) {
        (&Meaning::Rating(rating), Some(who)) if !rating.is_of_both => of_one_side(phrase, rating, who, sides),
        (Meaning::Rating(RatingPhrase { least, most, .. }), _) => {
            let least = least.map(|least| Condition::AtLeast(Measure::Elo, least.into()));
            Ok(least.into_iter().chain(most.map(|most| Condition::AtMost(Measure::Elo, most.into()))).collect())
        }
        (&Meaning::RelativeRating { is_higher, gap }, who) => match sides.has_won(who.unwrap_or(sides.actor(place))) {
            Some(has_won) if has_won != is_higher => Ok(vec![Condition::AtLeast(Measure::Upset, gap)]),
            Some(_) if gap == 1.0 => {
                Ok(vec![Condition::AtMost(Measure::Upset, 0.0), Condition::AtLeast(Measure::Elo, 1.0)])
            }
            _ => Err(cannot_say(
                phrase.typed,
                "a gap in rating can be asked only of a win by the weaker player, so give the ratings",
            )),
        },
        _ => Ok(Vec::new()),
    }
}
