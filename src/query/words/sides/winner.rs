//! Who wins, as a sentence says it or takes it for granted.

use shakmaty::Color;

use super::SentenceSides;
use crate::{
    error::{Error, Result},
    query::{
        Condition, Filters, Instead, Note, Whose,
        words::meaning::{Meaning, Phrase, Praise, Verb, Who},
    },
};

impl SentenceSides<'_> {
    pub(super) fn find_winner(&mut self) -> Result<()> {
        for (place, phrase) in self.phrases.iter().enumerate() {
            let doer = self.credited(place).unwrap_or(self.actor(place));
            let next = self.meaning(place + 1);
            let has_object = matches!(next, Some(Meaning::Player(_) | Meaning::Colour(_)));
            let is_between_players = has_object && self.before(place).is_some_and(Meaning::is_player);
            let winner = match phrase.meaning {
                // "Carlsen 1-0 Caruana"
                Meaning::WonBy(colour) if is_between_players => {
                    self.set_colour(Who::Subject, Color::White)?;
                    Who::Colour(colour)
                }
                Meaning::WonBy(colour) => Who::Colour(colour),
                Meaning::Verb(Verb::Prevails | Verb::Succumbs) => continue,
                Meaning::Verb(Verb::FallsTo) if next.is_some_and(Meaning::has_owner) => continue,
                Meaning::Verb(Verb::Wins | Verb::Beats) => doer,
                Meaning::Verb(Verb::Defeats) if has_object => doer,
                Meaning::Verb(Verb::Defeats) => self.actor(place).other(),
                Meaning::Verb(_) => doer.other(),
                _ => continue,
            };
            match (self.winner, winner) {
                (None, _) => self.winner = Some(winner),
                (Some(known), _) if known == winner => {}
                // "Tal wins 1-0"
                (Some(Who::Colour(colour)), who @ (Who::Subject | Who::Opponent))
                | (Some(who @ (Who::Subject | Who::Opponent)), Who::Colour(colour)) => self.set_colour(who, colour)?,
                _ => return Err(Error::query("the words ask for both wins and losses; search for one at a time")),
            }
        }
        Ok(())
    }

    /// "Anand's best games" are wins, and so are "model games for black" and "the Sicilian for black".
    pub(super) fn find_unspoken_winner(&mut self, notes: &mut Vec<Note>) {
        let names_result = |phrase: &Phrase| {
            matches!(&phrase.meaning, Meaning::Other(it) if it.conditions.iter().any(Condition::is_draw))
                && !phrase.is_negated
        };
        if self.winner.is_some() || self.phrases.iter().any(names_result) {
            return;
        }
        let chooser = self.phrases.iter().filter(|it| !it.is_negated).find_map(|phrase| phrase.meaning.chooser());
        let is_for = |place: usize| {
            place > 0
                && self.phrases[place - 1].typed.eq_ignore_ascii_case("for")
                && !self.phrases[..place].iter().any(|it| it.meaning.has_owner())
        };
        let is_model = self.phrases.iter().any(|phrase| phrase.meaning == Meaning::Praise(Praise::Model));
        for (place, phrase) in self.phrases.iter().enumerate() {
            let (doer, wins) = match phrase.meaning {
                Meaning::Verb(verb @ (Verb::Prevails | Verb::Succumbs)) => {
                    (self.credited(place).unwrap_or(self.actor(place)), verb == Verb::Prevails)
                }
                Meaning::Colour(colour)
                    if self.winner.is_none() && chooser.is_some() && !self.names_player() && is_for(place) =>
                {
                    let taken_for = format!("wins by {}", Whose::of_colour(colour).words(&Filters::default()));
                    notes.push(Note::OtherReading { typed: phrase.typed.into(), taken_for, instead: Instead::Nothing });
                    (Who::Colour(colour), true)
                }
                _ => continue,
            };
            let is_either = self.is_beside_pair(place) && !self.phrases[..place].iter().any(|it| it.is_possessive);
            // "best games where Tal gets mated"
            let is_suffered =
                self.phrases.iter().any(|it| matches!(it.meaning, Meaning::Motif { is_passive: true, .. }));
            let mentioned_colour =
                self.mentions.iter().flatten().map(|it| it.who).find(|who| matches!(who, Who::Colour(_)));
            let doer = match self.whose(doer) {
                _ if is_either || is_suffered => None,
                Some(_) => Some(doer),
                None => mentioned_colour.or(chooser.filter(|_| is_model).map(Who::Colour)),
            };
            self.winner = self.winner.or(doer.map(|doer| if wins { doer } else { doer.other() }));
        }
    }

    /// `None` unless the sentence says who wins, and whether that is this side.
    pub fn has_won(&self, who: Who) -> Option<bool> {
        let winner = self.winner?;
        match (self.colour_of(who), self.colour_of(winner)) {
            _ if who == winner || who == Who::Winner => Some(true),
            _ if who == winner.other() || who == Who::Loser => Some(false),
            (own, winners) => Some(own? == winners?),
        }
    }
}
