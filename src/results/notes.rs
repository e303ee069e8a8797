//! A query's notes in words.

use std::fmt;

use crate::{
    likeness::Aspect,
    query::{Filters, Instead, Note},
    text::{did_you_mean, grouped},
};

impl fmt::Display for Instead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Instead::Filter(condition) => condition.fmt(f),
            Instead::Words(words) => write!(f, "\"{words}\""),
            Instead::Nothing => write!(f, "the query without it"),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Note::FaultyReference(problem) => write!(f, "{problem}"),
            Note::NoSuchOpening { typed, near } => write!(f, "no opening is called \"{typed}\"{}", did_you_mean(near)),
            Note::NoSuchPlayer { typed, near } => write!(f, "no player is called \"{typed}\"{}", did_you_mean(near)),
            Note::SeveralPlayers { typed, taken, others } => {
                let others: Vec<_> = others.iter().map(|name| format!("\"{name}\"")).collect();
                write!(f, "\"{typed}\" is taken to mean \"{taken}\"; it also fits {}", others.join(", "))
            }
            Note::NothingToCompare { aspects, is_all } => {
                let aspects = listed(aspects);
                let then = match is_all {
                    true => "; try another aspect with --by, or leave it out",
                    false => ", so the other aspects decide",
                };
                write!(f, "the reference has no {aspects} to compare{then}")
            }
            Note::OnlyClosest(games) => write!(f, "these are the closest {}, and no more are ranked", grouped(*games)),
            Note::PositionHasNoAspects => {
                write!(f, "a position is compared as a whole; --by and --weights are for games")
            }
            Note::Corrected { typed, meant } => write!(f, "\"{typed}\" is taken for a typo for \"{meant}\""),
            Note::OtherReading { typed, taken_for, instead } => {
                write!(f, "\"{typed}\" is taken for {taken_for}; if you meant otherwise, write {instead}")
            }
            Note::SideDropped(motif) => {
                write!(f, "motifs of either side are found, since \"{}\" belongs to both", motif.words())
            }
            Note::NoEffect(typed) => write!(f, "\"{typed}\" changes nothing here; name a player, or say who wins"),
            Note::Overruled { flag, words } => write!(f, "{flag} overrules what the words say ({words})"),
            Note::Contradiction(error) => error.fmt(f),
        }
    }
}

impl Note {
    /// For somebody who types no flags, and who is shown the suggestions beside it.
    pub fn without_flags(&self) -> String {
        match self {
            Note::NoSuchOpening { typed, .. } => format!("no opening is called \"{typed}\""),
            Note::NoSuchPlayer { typed, .. } => format!("no player is called \"{typed}\""),
            Note::SeveralPlayers { typed, taken, .. } => format!("\"{typed}\" is taken to mean {taken}"),
            Note::NothingToCompare { aspects, is_all: true } => {
                format!("the reference has no {} to compare", listed(aspects))
            }
            Note::PositionHasNoAspects => "a position is compared as a whole".into(),
            Note::OtherReading { typed, taken_for, .. } => format!("\"{typed}\" is taken for {taken_for}"),
            Note::Overruled { flag, words } => {
                let [kept, dropped] = [flag, words].map(|condition| condition.chip(&Filters::default()));
                format!("\"{kept}\" overrules \"{dropped}\"")
            }
            Note::Contradiction(error) => error.without_flags(),
            _ => self.to_string(),
        }
    }
}

fn listed(aspects: &[Aspect]) -> String {
    aspects.iter().map(|aspect| aspect.name()).collect::<Vec<_>>().join(" or ")
}
