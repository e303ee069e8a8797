//! What a phrase means, before the sentence says whose it is.

use std::ops::Range;

use shakmaty::Color;

use super::archive::KnownPlayer;
use crate::{
    game::Speed,
    ideas::Motif,
    query::{Condition, Days, openings::WholeName},
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Meaning {
    Unknown,
    /// Adds nothing: "show me", "games".
    Filler,
    Not,
    Link(Link),
    Verb(Verb),
    Colour(Color),
    /// "the winner", "his opponent"
    Party(Who),
    /// "1-0"
    WonBy(Color),
    Player(KnownPlayer),
    Opening(Opening),
    /// A name that only the sentence can tell from something else.
    PlayerOr(KnownPlayer, Box<Meaning>),
    /// A passive one is done to the side that the sentence is about: "gets mated".
    Motif {
        motif: Motif,
        is_passive: bool,
    },
    /// As `--pattern` writes the move.
    Castles(&'static str),
    Sacrifices(Sense),
    /// Says something only of a sacrifice that the sentence names elsewhere: "failed".
    SortOfSacrifice(Condition),
    Speed(Speed),
    Days(Days),
    /// Any other filter, or an order.
    Other(Sense),
}

/// Some conditions, and those for the opposite where there is one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sense {
    pub conditions: Vec<Condition>,
    pub negated: Vec<Condition>,
}

impl Sense {
    pub fn of(conditions: impl IntoIterator<Item = Condition>) -> Sense {
        Sense { conditions: conditions.into_iter().collect(), negated: Vec::new() }
    }

    pub fn or_else(self, negated: Condition) -> Sense {
        Sense { negated: vec![negated], ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Link {
    The,
    And,
    Or,
    /// "with", "as", "playing"
    With,
    /// "against", "vs", "allows"
    Against,
    /// As in "lost to" and "wins over".
    To,
    /// "by", "for"
    By,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verb {
    Wins,
    Loses,
    /// What follows is the other side.
    Beats,
    LosesTo,
    /// "Tal defeats Botvinnik" is a win, and "Tal's defeats" are losses.
    Defeats,
    /// One who falls to a player loses, but one who falls to a fork need not.
    FallsTo,
}

/// A side of the board, as a sentence refers to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Who {
    /// The side that the sentence is about.
    Subject,
    Opponent,
    Colour(Color),
    Winner,
    Loser,
}

impl Who {
    pub fn other(self) -> Who {
        match self {
            Who::Subject => Who::Opponent,
            Who::Opponent => Who::Subject,
            Who::Colour(colour) => Who::Colour(!colour),
            Who::Winner => Who::Loser,
            Who::Loser => Who::Winner,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Opening {
    /// As typed.
    pub name: String,
    pub whole: WholeName,
}

#[derive(Clone, Debug)]
pub(super) struct Phrase<'a> {
    pub meaning: Meaning,
    pub typed: &'a str,
    /// Its places among the words.
    pub words: Range<usize>,
    pub is_capitalised: bool,
    pub is_possessive: bool,
    pub follows_hyphen: bool,
    pub ends_clause: bool,
    /// "no" or its like stood before it.
    pub is_negated: bool,
}

impl Meaning {
    /// Whether it is something that one side does or has.
    pub fn has_owner(&self) -> bool {
        matches!(self, Meaning::Motif { .. } | Meaning::Castles(_) | Meaning::Sacrifices(_))
    }

    pub fn is_player(&self) -> bool {
        matches!(self, Meaning::Player(_))
    }
}
