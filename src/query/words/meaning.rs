//! What a phrase means, before the sentence says whose it is.

use std::ops::Range;

use shakmaty::{Color, Role, Square};

use super::archive::KnownPlayer;
use crate::{
    game::Speed,
    ideas::Motif,
    pattern::Pattern,
    query::{Condition, Days, FamousGame, OpeningMoves, WantedMove, openings::WholeName},
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Meaning {
    Unknown,
    /// Adds nothing: "show me", "games".
    Filler,
    /// Understood, but no filter can say it, for this reason.
    Unsayable(&'static str),
    /// Each becomes a phrase of its own: a comeback is a measure and a win.
    Several(Vec<Meaning>),
    /// The phrase is taken for something wider than it says, and a note says what.
    Widened(String),
    /// "featuring", "ended in"
    LeadIn,
    Noun(Noun),
    /// A number with no unit.
    Count(usize),
    /// "I", "my"
    Me,
    Not,
    Link(Connective),
    Verb(Verb),
    Colour(Color),
    /// "the winner", "his opponent"
    Party(Who),
    /// "1-0"
    WonBy(Color),
    Player(KnownPlayer),
    Opening(NamedOpening),
    /// A name that only the sentence can tell from something else.
    PlayerOr(KnownPlayer, Box<Meaning>),
    /// A passive one is done to the side that the sentence is about: "gets mated".
    Motif {
        motif: Motif,
        is_passive: bool,
    },
    Pattern(Pattern),
    Placement(Placement),
    /// From the start of a game.
    Moves {
        moves: OpeningMoves,
        is_numbered: bool,
    },
    /// "6.Bg5"
    Played(WantedMove),
    Sacrifices(Sense),
    /// Says something only of a sacrifice that the sentence names elsewhere: "failed".
    SortOfSacrifice(Condition),
    Speed(Vec<Speed>),
    /// The ways in which archives write it.
    Event(Vec<String>),
    Famous(&'static FamousGame),
    Rating(RatingPhrase),
    /// "lower rated", by at least so many points.
    RelativeRating {
        is_higher: bool,
        gap: f64,
    },
    Praise(Praise),
    /// "before move 20", which is a game's length unless it is said of something in the game.
    ByMove(Sense),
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
pub(super) enum Connective {
    The,
    And,
    Or,
    /// "with", "as", "playing"
    With,
    /// "against", "vs", "allows"
    Against,
    /// What follows decides: one plays a defence, holds an ending and faces an attack.
    Defending,
    /// One handles an opening or a structure from either side.
    Handling,
    /// As in "lost to" and "wins over".
    To,
    /// "by", "for"
    By,
    /// "like", "similar to"
    Like,
}

/// A word for what another phrase names: "IQP positions", "the Fischer-Spassky match".
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Noun {
    Idea,
    Opening,
    Event,
    Player,
    Career,
    Pairing,
    Style,
}

/// A word that asks for an order, which depends on what else is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Praise {
    Beautiful,
    Best,
    /// As in "top 5", which gives way to any order that is named.
    Top,
    Model,
    Typical,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct RatingPhrase {
    pub least: Option<u16>,
    pub most: Option<u16>,
    /// One number, with no word or sign that makes it a bound.
    pub is_bare: bool,
    /// It starts with "rated" or its like.
    pub is_named: bool,
    /// The words say so.
    pub is_of_both: bool,
}

/// A piece that moves to a square, or stands there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    pub role: Role,
    pub square: Square,
    pub is_move: bool,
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
    /// A win that goes without saying, as in "Anand's best games", unless the sentence says otherwise.
    Prevails,
    /// The same for a loss: "I flagged".
    Succumbs,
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
pub(super) struct NamedOpening {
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
    /// As Black's move does in "...d5".
    pub follows_dots: bool,
    pub ends_clause: bool,
    /// "games" stood before it, so it is said of them.
    pub follows_games: bool,
    /// "no" or its like stood before it.
    pub is_negated: bool,
}

impl Meaning {
    pub fn parts(self) -> Vec<Meaning> {
        if let Meaning::Several(parts) = self { parts } else { vec![self] }
    }

    /// Whether it is something that one side does or has.
    pub fn has_owner(&self) -> bool {
        matches!(self, Meaning::Motif { .. } | Meaning::Pattern(_) | Meaning::Placement(_) | Meaning::Sacrifices(_))
    }

    /// The side that chooses it, if it is an opening or a move of one.
    pub fn chooser(&self) -> Option<Color> {
        match self {
            Meaning::Opening(opening) => Some(opening.whole.side),
            Meaning::Moves { moves, .. } => Some(moves.side()),
            Meaning::Played(played) => played.side,
            _ => None,
        }
    }

    pub fn is_ending(&self) -> bool {
        let names_one = |condition: &Condition| matches!(condition, Condition::Endgame(_) | Condition::Material(_));
        matches!(self, Meaning::Other(sense) if sense.conditions.iter().any(names_one))
    }

    pub fn is_player(&self) -> bool {
        matches!(self, Meaning::Player(_))
    }
}
