//! A game as it is read and stored. Everything else is derived from it.

mod bits;
mod date;
mod examination;
pub mod exchange;
mod fen;
mod fen_faults;
mod geometry;
mod history;
mod id;
mod legal_moves;
mod line;
mod link;
mod measurement;
mod name;
mod occasion;
mod passers;
mod player;
mod quick_position;
mod readings;
mod round;
mod series;
mod setup;
mod speed;
mod stays;
mod tag_cache;
mod tags;
mod time_control;
mod turn;
mod values;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::{
    bits::highest_bit,
    date::Date,
    examination::{Examination, KnownMistake, PlainScore, ScoreSource},
    fen::WrittenPosition,
    fen_faults::is_meant_as_board,
    geometry::{attackers, attacks_from, flights, moves_of, role_at},
    history::History,
    id::{GameId, MovesId, Suffix},
    legal_moves::{captures, is_check, legal_moves, may_promote_or_take_en_passant, plain_moves},
    line::{Arrivals, Cursor, Line, LineBuilder, Packer, Played},
    link::Link,
    measurement::{EngineSearch, Limit, Measurement, Score},
    name::{
        FullName, Given, Kinship, Name, NameFit, NameKey, are_other_marks, fit, fold, kinship, respellings, sound,
        variants,
    },
    occasion::Occasion,
    passers::{passed_going_up, passed_pawns},
    player::Player,
    quick_position::QuickPosition,
    readings::{Clock, Eval, fill_gaps, fullest_series},
    round::Round,
    setup::position_from_setup,
    speed::Speed,
    stays::{Edition, Stay},
    tag_cache::TagCache,
    tags::{Tag, TagSet, Tags},
    time_control::time_controls_differ,
    turn::{Turn, after},
    values::{Finish, GameResult},
};

/// The number of half-moves played. Ply 1 is a game's first move, and ply 0 its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ply(pub u16);

impl Ply {
    /// The reader's limit on plies keeps every index in range.
    pub fn at(index: usize) -> Ply {
        Ply(index as u16)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Ply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Stands for a file that games came from: a hash of its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SourceId(pub u64);

/// What only some games carry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extras {
    /// Comments, glyphs and variations as PGN text, each after the move it belongs to.
    pub annotations: Vec<(Ply, String)>,
    /// Evaluations found in the main line's comments, in order of ply.
    #[serde(with = "series::evals")]
    pub evals: Vec<(Ply, Eval)>,
    /// Clocks found there, in order of ply.
    #[serde(with = "series::clocks")]
    pub clocks: Vec<(Ply, Clock)>,
    pub measurement: Option<Measurement>,
    /// Read it through `Game::examination`, which knows when it is out of date.
    pub examination: Option<Examination>,
    /// The occasions that its copies give, sorted; empty if they all agree.
    pub occasions: Vec<Occasion>,
    /// Further files that hold the game, sorted.
    pub other_sources: Vec<SourceId>,
    pub history: History,
}

static NO_EXTRAS: Extras = Extras {
    annotations: Vec::new(),
    evals: Vec::new(),
    clocks: Vec::new(),
    measurement: None,
    examination: None,
    occasions: Vec::new(),
    other_sources: Vec::new(),
    history: History::NONE,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub tags: Tags,
    pub line: Line,
    /// The moves stop short of the game's end, because the rest could not be read.
    pub truncated: bool,
    pub source: SourceId,
    pub extras: Option<Box<Extras>>,
}

impl Game {
    pub fn extras(&self) -> &Extras {
        self.extras.as_deref().unwrap_or(&NO_EXTRAS)
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    pub fn sources(&self) -> impl Iterator<Item = SourceId> + '_ {
        std::iter::once(self.source).chain(self.extras().other_sources.iter().copied())
    }

    pub fn set_sources(&mut self, mut sources: Vec<SourceId>) {
        sources.sort_unstable();
        sources.dedup();
        if let Some((&first, rest)) = sources.split_first() {
            self.source = first;
            if self.extras().other_sources != rest {
                self.extras_mut().other_sources = rest.to_vec();
            }
        }
    }

    /// Keeps the best of this measurement and the game's own.
    pub fn offer_measurement(&mut self, offered: &Measurement) {
        let own = self.extras().measurement.as_ref();
        self.extras_mut().measurement = Some(own.unwrap_or(offered).joined(offered));
    }

    /// Leaves the evaluations, on which verdicts rest.
    pub fn drop_annotations(&mut self) {
        if let Some(extras) = &mut self.extras {
            extras.annotations.clear();
            extras.clocks.clear();
        }
    }

    pub fn finish(&self) -> Finish {
        let off_the_board = self.truncated || self.tags.ended_off_the_board();
        Finish { result: self.tags.result(), off_the_board }
    }

    pub fn players(&self) -> String {
        let name = |tag| self.tags.known(tag).unwrap_or("?");
        format!("{} - {}", name(Tag::White), name(Tag::Black))
    }

    /// Roughly the memory that the game takes, for sizing batches.
    pub fn weight(&self) -> usize {
        let extras = self.extras();
        let text: usize = extras.annotations.iter().map(|(_, text)| text.len() + 40).sum();
        let searches = extras.measurement.as_ref().map_or(0, |m| m.searches.len());
        let copies: usize = extras.history.copies.iter().map(Game::weight).sum();
        let own = size_of::<Game>() + self.tags.size() + self.line.bytes().len();
        let numbers = size_of_val(&extras.evals[..]) + size_of_val(&extras.clocks[..]);
        own + text + numbers + 64 * searches + copies
    }
}
