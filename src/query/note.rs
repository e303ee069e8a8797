//! What the user should know about how a query was taken. `results` puts it into words.

use super::{Condition, Filters};
use crate::{
    error::{QueryError, Suggestion},
    ideas::Motif,
    likeness::Aspect,
};

/// Something that the user should know about how a query was taken. `Display` puts it into words.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Note {
    /// What was wrong with a reference's PGN, with its file and line.
    FaultyReference(String),
    NoSuchOpening {
        typed: String,
        near: Vec<&'static str>,
    },
    NoSuchPlayer {
        typed: String,
        near: Vec<String>,
    },
    /// A name was taken to mean one player, and fits these too.
    SeveralPlayers {
        typed: String,
        taken: String,
        others: Vec<String>,
    },
    /// The reference has no clues of these aspects. `is_all` if it has none of those that were asked for.
    NothingToCompare {
        aspects: Vec<Aspect>,
        is_all: bool,
    },
    /// A count is of the closest games, which are all that can be hits.
    OnlyClosest(u64),
    /// Aspects were asked for, but the reference is a position.
    PositionHasNoAspects,
    /// A word was taken for a typo.
    Corrected {
        typed: String,
        meant: String,
    },
    /// Some words could be read in another way, for which `instead` is what to write.
    OtherReading {
        typed: String,
        taken_for: String,
        instead: Instead,
    },
    /// One side is asked of all the motifs, and this one belongs to both.
    SideDropped(Motif),
    /// These words were understood, but no filter comes of them in this sentence.
    NoEffect(String),
    /// A flag contradicts what the words say, and wins.
    Overruled {
        flag: Condition,
        words: Condition,
    },
    /// No game can pass both of two filters.
    Contradiction(QueryError),
}

/// How to ask for another reading of some words.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Instead {
    Filter(Condition),
    Words(String),
    /// The words are to be left out.
    Nothing,
}

impl Instead {
    fn suggestion(&self, typed: &str) -> Suggestion {
        let without = Suggestion::words(typed, "");
        match self {
            Instead::Words(words) => Suggestion::words(typed, words),
            Instead::Nothing => Suggestion { label: format!("Leave out \"{typed}\""), ..without },
            Instead::Filter(condition) => {
                let (name, value) = condition.flag();
                let label = match (condition, &value) {
                    (Condition::Player(_) | Condition::Opening(_) | Condition::Event(_), Some(value)) => {
                        format!("The {name} {value}")
                    }
                    _ => condition.chip(&Filters::default()),
                };
                Suggestion { label, filter: Some((name, value.unwrap_or("true".into()))), ..without }
            }
        }
    }
}

impl Note {
    /// What to search for instead.
    pub fn suggestions(&self) -> Vec<Suggestion> {
        match self {
            Note::NoSuchOpening { typed, near } => near.iter().map(|name| Suggestion::words(typed, name)).collect(),
            Note::NoSuchPlayer { typed, near } => near.iter().map(|name| Suggestion::words(typed, name)).collect(),
            Note::SeveralPlayers { typed, others, .. } => {
                // To the letter, since the name may fit the better-known player too.
                let exactly = |name: &String| Suggestion { with: format!("={name}"), ..Suggestion::words(typed, name) };
                others.iter().map(exactly).collect()
            }
            Note::OtherReading { typed, instead, .. } => vec![instead.suggestion(typed)],
            _ => Vec::new(),
        }
    }
}
