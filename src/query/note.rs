//! What the user should know about how a query was taken. `results` puts it into words.

use crate::{ideas::Motif, likeness::Aspect};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Note {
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
    /// A word was taken for a slip.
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
    /// The words say whose the motifs are, but those of either side are found.
    /// One side is asked of all the motifs, and this one belongs to both.
    SideDropped(Motif),
    /// This flag says otherwise than the words, and wins.
    Overruled {
        flag: String,
    },
}

/// How to ask for another reading of some words.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Instead {
    Filter {
        name: &'static str,
        value: String,
    },
    Words(String),
    /// The words are to be left out.
    Nothing,
}
