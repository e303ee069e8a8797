//! Who is who in a sentence: who plays whom, with which colour, who wins, and whose each motif or sacrifice is.

mod winner;

use shakmaty::Color;

use super::meaning::{Connective, Meaning, Phrase, Verb, Who};
use crate::{
    error::{Error, Result},
    ideas::{Group, Motif},
    query::{Condition, Filters, Instead, Note, ResultWanted, Whose},
};

/// These are named after the weakness, but belong to the side that plays against it.
pub(super) const WEAKNESSES: [Motif; 5] =
    [Motif::WeakPawn, Motif::BadBishop, Motif::BuriedPiece, Motif::UncastledKing, Motif::BrokenShelter];

#[derive(Clone)]
struct Participant {
    name: String,
    /// The place of its phrase. `None` if a flag named the player.
    place: Option<usize>,
}

/// A phrase that stands for a side.
#[derive(Clone, Copy)]
struct Mention {
    who: Who,
    /// What follows is said of this side, as it is not of Tal in "wins against Tal with a fork".
    is_actor: bool,
}

pub(super) struct SentenceSides<'a> {
    phrases: &'a [Phrase<'a>],
    /// For each phrase.
    mentions: Vec<Option<Mention>>,
    subject: Option<Participant>,
    opponent: Option<Participant>,
    subject_colour: Option<Color>,
    flags_give_colour: bool,
    winner: Option<Who>,
}

fn colour_name(colour: Color) -> &'static str {
    colour.fold_wb("white", "black")
}

impl<'a> SentenceSides<'a> {
    /// `phrases` have no fillers or articles. `given` are the filters that flags set.
    pub fn of(phrases: &'a [Phrase<'a>], given: &Filters, notes: &mut Vec<Note>) -> Result<SentenceSides<'a>> {
        let mut names: Vec<_> = given.players().map(|(name, _)| name).collect();
        let subject = names.first().copied();
        names.retain(|&name| Some(name) != subject);
        let participant = |name: Option<&str>| name.map(|name| Participant { name: name.into(), place: None });
        let given_colour = given.players().find_map(|(name, colour)| Some(colour? ^ (Some(name) != subject)));
        let mut sides = SentenceSides {
            phrases,
            mentions: vec![None; phrases.len()],
            subject: participant(subject),
            opponent: participant(names.first().copied()),
            subject_colour: given_colour,
            flags_give_colour: given_colour.is_some(),
            winner: None,
        };
        sides.assign_players()?;
        sides.give_colours(notes)?;
        sides.find_winner()?;
        sides.colour_by_opening();
        sides.find_unspoken_winner(notes);
        Ok(sides)
    }

    fn meaning(&self, place: usize) -> Option<&'a Meaning> {
        self.phrases.get(place).map(|phrase| &phrase.meaning)
    }

    /// The phrase before, in the same clause.
    pub fn before(&self, place: usize) -> Option<&'a Meaning> {
        self.phrases[..place].last().filter(|phrase| !phrase.ends_clause).map(|phrase| &phrase.meaning)
    }

    /// Whether the words before a phrase put it on the other side: "against", "beats", "lost to".
    pub fn is_opposed(&self, place: usize) -> bool {
        match self.before(place) {
            Some(
                Meaning::Link(Connective::Against)
                | Meaning::Verb(Verb::Beats | Verb::Defeats | Verb::LosesTo | Verb::FallsTo),
            ) => true,
            // "Tal upsets Botvinnik"
            Some(Meaning::Verb(Verb::Prevails)) => {
                self.phrases[place - 1].typed.eq_ignore_ascii_case("upsets")
                    && place > 2
                    && self.phrases[place - 3].meaning.is_player()
                    && self.phrases[place].words.start == self.phrases[place - 1].words.end
            }
            // "against a strong player rated 2500", "against a much stronger Carlsen"
            Some(Meaning::Rating(_) | Meaning::RelativeRating { .. })
                if self.phrases[place].words.start == self.phrases[place - 1].words.end =>
            {
                matches!(self.phrases[place].meaning, Meaning::Party(_) | Meaning::Rating(_))
                    && self.is_opposed(place - 1)
            }
            Some(Meaning::Link(Connective::To)) => {
                self.phrases[..place].iter().any(|phrase| matches!(phrase.meaning, Meaning::Verb(_)))
            }
            // "against a failed sacrifice", "against a pin and a fork"
            Some(Meaning::SortOfSacrifice(_)) => self.is_opposed(place - 1),
            Some(Meaning::Link(Connective::And | Connective::Or)) if self.phrases[place].meaning.has_owner() => {
                self.before(place - 1).is_some_and(Meaning::has_owner) && self.is_opposed(place - 2)
            }
            _ => false,
        }
    }

    fn is_handled(&self, place: usize) -> bool {
        self.before(place) == Some(&Meaning::Link(Connective::Handling))
    }

    fn follows_by(&self, place: usize) -> bool {
        self.before(place) == Some(&Meaning::Link(Connective::By))
    }

    fn assign_players(&mut self) -> Result<()> {
        for (place, phrase) in self.phrases.iter().enumerate() {
            let is_opposed = self.is_opposed(place);
            let name = match &phrase.meaning {
                Meaning::Player(player) => &player.name,
                &Meaning::Party(who) => {
                    self.mentions[place] = Some(Mention { who, is_actor: !is_opposed && !self.follows_by(place) });
                    continue;
                }
                _ => continue,
            };
            let holds = |participant: &Option<Participant>| {
                participant.as_ref().is_some_and(|participant| participant.name.eq_ignore_ascii_case(name))
            };
            let is_named_again = holds(&self.subject) || holds(&self.opponent);
            let who = match (&self.subject, &self.opponent) {
                _ if holds(&self.subject) => Who::Subject,
                _ if holds(&self.opponent) => Who::Opponent,
                (_, None) if is_opposed => Who::Opponent,
                (None, _) => Who::Subject,
                (_, None) => Who::Opponent,
                _ => return Err(Error::query(format!("a game has two players, and \"{name}\" would be a third"))),
            };
            let participant = if who == Who::Subject { &mut self.subject } else { &mut self.opponent };
            participant.get_or_insert(Participant { name: name.clone(), place: Some(place) });
            // The second name in "Carlsen Caruana" or "Tal and Keres" only completes the pair.
            let completes_pair = matches!(
                self.before(place),
                Some(Meaning::Player(_) | Meaning::Link(Connective::And | Connective::With))
            );
            let is_actor =
                !is_opposed && (who == Who::Subject || is_named_again || !(completes_pair || self.follows_by(place)));
            self.mentions[place] = Some(Mention { who, is_actor });
        }
        Ok(())
    }

    pub fn colour_of(&self, who: Who) -> Option<Color> {
        match who {
            Who::Subject => self.subject_colour,
            Who::Opponent => self.subject_colour.map(|colour| !colour),
            Who::Colour(colour) => Some(colour),
            Who::Winner | Who::Loser => None,
        }
    }

    fn set_colour(&mut self, who: Who, colour: Color) -> Result<()> {
        let of_subject = colour ^ (who == Who::Opponent);
        if self.subject_colour.replace(of_subject) == Some(!of_subject) {
            return Err(Error::query("the words give one player both colours; search for one at a time"));
        }
        Ok(())
    }

    /// A colour is a player's, as in "Tal with white", or stands for a side itself, as in "white wins".
    fn give_colours(&mut self, notes: &mut Vec<Note>) -> Result<()> {
        let player_at = |sides: &SentenceSides, place: usize| {
            sides
                .meaning(place)
                .filter(|meaning| meaning.is_player())
                .and(sides.mentions.get(place).copied()?)
                .map(|it| it.who)
        };
        let is_deed = |phrase: &Phrase| phrase.meaning.has_owner() || matches!(phrase.meaning, Meaning::Verb(_));
        for (place, phrase) in self.phrases.iter().enumerate() {
            let Meaning::Colour(colour) = phrase.meaning else { continue };
            let player_before = self.before(place).and_then(|_| player_at(self, place - 1));
            let player_after = player_at(self, place + 1).filter(|_| !phrase.ends_clause || player_before.is_none());
            let is_opposed = self.is_opposed(place);
            let is_credited = self.follows_by(place) && self.phrases[..place].iter().any(is_deed);
            let plays_move = self.meaning(place + 1) == Some(&Meaning::Link(Connective::With))
                && matches!(self.meaning(place + 2), Some(Meaning::Played(it)) if it.side == Some(colour));
            let is_rated = matches!(self.meaning(place + 1), Some(Meaning::Rating(it)) if it.is_named || self.phrases[place + 1].words.start == phrase.words.end);
            if is_rated && !self.names_player() && self.before(place) != Some(&Meaning::Link(Connective::With)) {
                self.mentions[place] = Some(Mention { who: Who::Colour(colour), is_actor: !is_opposed });
            } else if self.before(place) == Some(&Meaning::Link(Connective::With))
                || (self.follows_by(place)
                    && self.names_player()
                    && !self.phrases[..place].iter().any(|it| it.meaning.has_owner()))
            {
                let nearest = self.before(place - 1).and_then(|_| player_at(self, place - 2));
                self.give_colour_after_with(colour, nearest, notes)?;
            } else if let Some(who) =
                player_before.filter(|&who| self.colour_of(who) != Some(!colour) && !phrase.is_possessive)
            {
                self.set_colour(who, colour)?;
            } else if let Some(who) = player_after {
                self.set_colour(who, colour)?;
            } else if is_opposed && !phrase.is_possessive {
                self.set_colour(Who::Opponent, colour)?;
            } else if is_credited || plays_move || self.phrases[place..].iter().any(is_deed) {
                self.mentions[place] =
                    Some(Mention { who: Who::Colour(colour), is_actor: !is_opposed && !is_credited });
            } else {
                self.set_colour(Who::Subject, colour)?;
            }
        }
        Ok(())
    }

    /// "Tal beats Keres with white" gives Tal White, unless he has a colour already.
    fn give_colour_after_with(&mut self, colour: Color, nearest: Option<Who>, notes: &mut Vec<Note>) -> Result<()> {
        match self.opponent.as_ref().filter(|_| nearest == Some(Who::Opponent)) {
            Some(_) if self.subject_colour.is_some() => return self.set_colour(Who::Opponent, colour),
            Some(Participant { name, .. }) => notes.push(Note::OtherReading {
                typed: colour_name(colour).into(),
                taken_for: format!("the colour that plays against {name}"),
                instead: Instead::Filter(Condition::with_colour(colour, name.clone())),
            }),
            None => {}
        }
        self.set_colour(Who::Subject, colour)
    }

    /// "Fischer plays the Najdorf" gives him Black, and "against the French" White.
    fn colour_by_opening(&mut self) {
        let is_mere_pairing = self.subject.is_some() && self.opponent.is_some() && self.winner.is_none();
        for (place, phrase) in self.phrases.iter().enumerate() {
            let Some(side) = phrase.meaning.chooser().filter(|_| !self.is_handled(place)) else { continue };
            let is_opposed = self.is_opposed(place);
            // "Korchnoi's French against Karpov"
            let is_own = self.before(place).is_some_and(Meaning::is_player)
                && self.meaning(place + 1) == Some(&Meaning::Link(Connective::Against));
            // Nobody takes "Carlsen 1.b3" for the games in which he faced it.
            let is_first_move = matches!(&phrase.meaning, Meaning::Moves { moves, .. } if moves.plies() == 1);
            let is_played = (self.before(place) == Some(&Meaning::Link(Connective::With))
                || (is_first_move && self.subject.is_some()))
                && !is_mere_pairing;
            if (is_opposed || is_played || is_own) && !phrase.is_negated && self.actor(place) == Who::Subject {
                self.subject_colour.get_or_insert(side ^ is_opposed);
            }
        }
    }

    /// The side of which a phrase is said.
    pub fn actor(&self, place: usize) -> Who {
        let last = self.mentions[..place].iter().flatten().rfind(|mention| mention.is_actor);
        last.map_or(Who::Subject, |mention| mention.who)
    }

    /// The side that "by" names after a phrase.
    fn credited(&self, place: usize) -> Option<Who> {
        let is_aside = |phrase: &&Phrase| {
            use Meaning as M;
            matches!(
                phrase.meaning,
                M::Other(_) | M::Days(_) | M::Speed(_) | M::Event(_) | M::Opening(_) | M::Moves { .. } | M::Praise(_)
            )
        };
        let by = place + 1 + self.phrases[place + 1..].iter().take_while(is_aside).count();
        let mention = self.mentions.get(by + 1).copied().flatten();
        mention.filter(|_| self.meaning(by) == Some(&Meaning::Link(Connective::By))).map(|mention| mention.who)
    }

    pub fn mentioned(&self, place: usize) -> Option<Who> {
        self.mentions[place].map(|mention| mention.who)
    }

    pub fn names_player(&self) -> bool {
        self.subject.is_some() || self.opponent.is_some()
    }

    /// Whether the words name both players on one side of a phrase, as in "Byrne-Fischer queen sacrifice".
    fn is_beside_pair(&self, place: usize) -> bool {
        let is_before = |participant: &Option<Participant>| Some(participant.as_ref()?.place? < place);
        is_before(&self.subject).is_some() && is_before(&self.subject) == is_before(&self.opponent)
    }

    /// Whose a motif or a sacrifice is, if the sentence tells.
    pub fn owner(&self, place: usize) -> Option<Who> {
        let actor = self.actor(place);
        let (group, is_passive) = match self.phrases[place].meaning {
            Meaning::Motif { motif, is_passive } => (Some(motif.group()), is_passive),
            _ => (None, false),
        };
        let is_weakness =
            matches!(self.phrases[place].meaning, Meaning::Motif { motif, .. } if WEAKNESSES.contains(&motif));
        let just_before = self.before(place).and_then(|_| self.mentions[place - 1]);
        let possessor = just_before.filter(|_| self.phrases[place - 1].is_possessive);
        let has_object = self.meaning(place + 1).is_some_and(Meaning::is_player);
        if let Some(who) = self.credited(place).or(possessor.map(|mention| mention.who)) {
            Some(who)
        } else if self.is_handled(place) {
            None
        } else if is_weakness && self.before(place) == Some(&Meaning::Link(Connective::With)) {
            Some(actor.other())
        } else if is_weakness && self.is_opposed(place) {
            Some(actor)
        } else if self.is_opposed(place) && self.whose(actor.other()).is_none() {
            // "how to play against the IQP" asks for games in which that play succeeded.
            Some(Who::Loser)
        } else if self.is_opposed(place) || (is_passive && !has_object) {
            Some(actor.other())
        } else if self.is_beside_pair(place) && !just_before.is_some_and(|mention| mention.is_actor) {
            self.winner.filter(|_| group != Some(Group::Structure))
        } else if group == Some(Group::Tactic) && self.winner == Some(actor.other()) && just_before.is_none() {
            // "losses by back-rank mate"
            self.winner
        } else if self.whose(actor).is_some() {
            Some(actor)
        } else {
            // "IQP black wins" does not say whose pawn it is.
            self.winner.filter(|_| group != Some(Group::Structure))
        }
    }

    /// As `--side` names a side, if it can.
    pub fn whose(&self, who: Who) -> Option<Whose> {
        let first_named = self.subject.as_ref().map(|_| Who::Subject).or(self.opponent.as_ref().map(|_| Who::Opponent));
        // With `--white` and `--black`, the first player is White whoever the subject is.
        let both_have_colours = self.subject.is_some() && self.opponent.is_some() && self.subject_colour.is_some();
        match who {
            Who::Winner => Some(Whose::Winner),
            Who::Loser => Some(Whose::Loser),
            Who::Subject | Who::Opponent if first_named.is_some() && !both_have_colours => {
                Some(if first_named == Some(who) { Whose::Player } else { Whose::Opponent })
            }
            _ => self.colour_of(who).map(Whose::of_colour).or(match self.winner {
                Some(winner) if winner == who => Some(Whose::Winner),
                Some(winner) if winner == who.other() => Some(Whose::Loser),
                _ => None,
            }),
        }
    }

    pub fn players(&self) -> impl Iterator<Item = Condition> {
        let condition_of = |(participant, who): (&Option<Participant>, Who)| {
            let participant = participant.as_ref()?;
            let colour = self.colour_of(who);
            let is_news = participant.place.is_some() || (colour.is_some() && !self.flags_give_colour);
            is_news.then(|| match colour {
                Some(colour) => Condition::with_colour(colour, participant.name.clone()),
                None => Condition::Player(participant.name.clone()),
            })
        };
        [(&self.subject, Who::Subject), (&self.opponent, Who::Opponent)].into_iter().filter_map(condition_of)
    }

    pub fn result(&self) -> Option<Condition> {
        Some(Condition::Result(ResultWanted::won_by(self.whose(self.winner?)?)))
    }
}
