//! A query as the library's users build it.

use std::ops::RangeInclusive;

use super::{SacrificeKind, reference::read_references};
use crate::{
    deadline::Deadline,
    error::Error,
    game::GameResult,
    index::source::Source,
    likeness::Aspect,
    query::{Condition, Measure, Query, ResultWanted, SacrificeWanted, SortKey, Whose, Years},
};

/// How a game must have ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// 1-0.
    WhiteWins,
    /// 0-1.
    BlackWins,
    /// ½-½.
    Draw,
    /// Either side won.
    Decisive,
    /// The first player that the query names won.
    PlayerWins,
    /// That player lost.
    PlayerLoses,
}

/// An order of hits, greatest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sort {
    /// The newest first.
    Date,
    /// By the sum of both ratings.
    Elo,
    /// The longest first.
    Moves,
    /// By the number of sacrifices, pawns aside.
    Sacrifices,
    /// By sharpness.
    Sharpness,
    /// By the mean tension of moves 10 to 30.
    MiddlegameTension,
    /// By the beauty of the sacrifices.
    Beauty,
}

impl Query {
    /// A query for all games.
    pub fn new() -> Query {
        Query::default()
    }

    fn with(mut self, change: impl FnOnce(&mut Query)) -> Query {
        change(&mut self);
        self
    }

    fn filtered(self, condition: Condition) -> Query {
        self.with(|query| query.filters.put(condition))
    }

    fn with_value(mut self, name: &str, value: &str) -> Result<Query, Error> {
        self.set(name, value).map(|()| self)
    }

    /// Adds a reference game. Games are ranked by likeness to it, or to what several share.
    pub fn like_pgn(self, pgn: &str) -> Result<Query, Error> {
        self.like_source(&Source::Text("the reference".into(), pgn.into()))
    }

    /// The same for a file or standard input, or for those of its games that `game` chooses.
    pub fn like_source(mut self, source: &Source) -> Result<Query, Error> {
        self.references.extend(read_references(source, self.game.as_ref(), &mut self.notes)?);
        Ok(self)
    }

    /// Adds a game of the index as a reference, by the id of a [`Hit`](crate::Hit).
    pub fn like_id(mut self, id: &str) -> Result<Query, Error> {
        self.ids.push(id.parse().map_err(Error::query)?);
        Ok(self)
    }

    /// Only the game with this id. Call it again for several, which come in that order.
    pub fn id(self, id: &str) -> Result<Query, Error> {
        self.with_value("id", id)
    }

    /// Compares with the references by this aspect alone.
    pub fn by(self, aspect: Aspect) -> Query {
        self.with(|query| query.by = Some(aspect))
    }

    /// Compares with a passage of the reference, such as `30-34` or `30b-34`, or with a position, such as `17b`.
    pub fn at_move(self, moves: &str) -> Result<Query, Error> {
        self.with_value("move", moves)
    }

    /// Compares with one of the reference's [key moments](crate::Hit::key_moments), counted from 1.
    pub fn moment(self, number: usize) -> Result<Query, Error> {
        let number = number.try_into().map_err(|_| Error::query("key moments are counted from 1"))?;
        Ok(self.with(|query| query.moment = Some(number)))
    }

    /// Ranks games by their closest position to this one.
    pub fn fen(self, fen: &str) -> Query {
        self.with(|query| query.fen = Some(fen.into()))
    }

    /// Keeps only the games that reached the very position of [`Query::fen`].
    pub fn exact(self) -> Query {
        self.with(|query| query.exact = true)
    }

    /// Adds plain words, such as "Tal queen sacrifice wins".
    pub fn words(self, words: &str) -> Query {
        self.with(|query| query.words.push(words.into()))
    }

    /// A player of either colour, in any spelling. Call it again for the opponent.
    pub fn player(self, name: &str) -> Query {
        self.filtered(Condition::Player(name.into()))
    }

    /// The player of the white pieces.
    pub fn white(self, name: &str) -> Query {
        self.filtered(Condition::White(name.into()))
    }

    /// The player of the black pieces.
    pub fn black(self, name: &str) -> Query {
        self.filtered(Condition::Black(name.into()))
    }

    /// An opening's name or nickname. Call it again for any of several.
    pub fn opening(self, name: &str) -> Query {
        self.filtered(Condition::Opening(vec![name.into()]))
    }

    /// The years in which the game was played.
    pub fn years(self, years: RangeInclusive<u16>) -> Query {
        self.filtered(Condition::Year(Years((*years.start()).into()..=(*years.end()).into())))
    }

    /// The day, month or range in which the game was played, such as `2024-03` or `2024-03-04..2024-03-10`.
    pub fn date(self, days: &str) -> Result<Query, Error> {
        self.with_value("date", days)
    }

    /// Both players are rated at least this.
    pub fn min_elo(self, rating: u16) -> Query {
        self.filtered(Condition::AtLeast(Measure::Elo, rating.into()))
    }

    /// How the game ended.
    pub fn result(self, outcome: Outcome) -> Query {
        let wanted = match outcome {
            Outcome::WhiteWins => ResultWanted::Is(GameResult::WhiteWins),
            Outcome::BlackWins => ResultWanted::Is(GameResult::BlackWins),
            Outcome::Draw => ResultWanted::Is(GameResult::Draw),
            Outcome::Decisive => ResultWanted::Decisive,
            Outcome::PlayerWins => ResultWanted::Win,
            Outcome::PlayerLoses => ResultWanted::Loss,
        };
        self.filtered(Condition::Result(wanted))
    }

    /// At least this many sacrifices. Pawns count only if [`Query::sacrifice`] asks for one.
    pub fn min_sacrifices(self, count: usize) -> Query {
        self.filtered(Condition::AtLeast(Measure::Sacrifices, count as f64))
    }

    /// At most this many sacrifices.
    pub fn max_sacrifices(self, count: usize) -> Query {
        self.filtered(Condition::AtMost(Measure::Sacrifices, count as f64))
    }

    /// A sacrifice of this kind. Call it again for several.
    pub fn sacrifice(self, kind: SacrificeKind) -> Query {
        self.filtered(Condition::Sacrifice(SacrificeWanted::Kind(kind)))
    }

    /// Counts only this side's sacrifices.
    pub fn sacrificed_by(self, whose: Whose) -> Query {
        self.filtered(Condition::SacrificedBy(whose))
    }

    /// A sharpness of at least this.
    pub fn min_sharpness(self, sharpness: f64) -> Query {
        self.filtered(Condition::AtLeast(Measure::Sharpness, sharpness))
    }

    /// A sharpness of at most this.
    pub fn max_sharpness(self, sharpness: f64) -> Query {
        self.filtered(Condition::AtMost(Measure::Sharpness, sharpness))
    }

    /// A [middlegame tension](crate::Hit::middlegame_tension) of at least this.
    pub fn min_middlegame_tension(self, tension: f64) -> Query {
        self.filtered(Condition::AtLeast(Measure::MiddlegameTension, tension))
    }

    /// A middlegame tension of at most this.
    pub fn max_middlegame_tension(self, tension: f64) -> Query {
        self.filtered(Condition::AtMost(Measure::MiddlegameTension, tension))
    }

    /// A structure, plan or tactic by its name, such as `minority-attack`. Call it again for several.
    pub fn motif(self, name: &str) -> Result<Query, Error> {
        self.with_value("motif", name)
    }

    /// Pieces, moves and their order, such as `Nd5 bdark for 12`. Call it again for several.
    pub fn pattern(self, text: &str) -> Result<Query, Error> {
        self.with_value("pattern", text)
    }

    /// Whose the motifs and patterns must be.
    pub fn side(self, whose: Whose) -> Query {
        self.filtered(Condition::Side(whose))
    }

    /// The order of the hits. With a reference, it orders the hundred closest games.
    pub fn sort(self, sort: Sort) -> Query {
        let key = match sort {
            Sort::Date => SortKey::Date,
            Sort::Elo => SortKey::Measure(Measure::Elo),
            Sort::Moves => SortKey::Measure(Measure::Moves),
            Sort::Sacrifices => SortKey::Measure(Measure::Sacrifices),
            Sort::Sharpness => SortKey::Measure(Measure::Sharpness),
            Sort::MiddlegameTension => SortKey::Measure(Measure::MiddlegameTension),
            Sort::Beauty => SortKey::Measure(Measure::Beauty),
        };
        self.with(|query| query.sort = Some(key))
    }

    /// How many hits to give; 0 for all. It is 10 unless this is called.
    pub fn limit(self, count: usize) -> Query {
        self.with(|query| query.limit = Some(count))
    }

    /// When to give up, with [`Error::TimedOut`].
    pub fn deadline(self, deadline: Deadline) -> Query {
        self.with(|query| query.deadline = deadline)
    }

    /// How many hits to pass over.
    pub fn offset(self, count: usize) -> Query {
        self.with(|query| query.offset = Some(count))
    }
}
