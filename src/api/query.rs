//! A query as the library's users build it.

use std::ops::RangeInclusive;

use super::{
    hit::SacrificeKind,
    reference::{Reference, read_references},
};
use crate::{
    deadline::Deadline,
    error::Error,
    game::{GameId, GameResult},
    likeness,
    query::{self, Filters, Note, ResultWanted, SacrificeWanted, SortKey, Years, parse_flags},
    source::Source,
};

/// What to search for. Start from [`Query::new`] and narrow it, or read flags with [`Query::parse`].
///
/// Each method does what the flag of the same name does in `pgnlike query`.
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub(crate) flags: query::Query,
    /// References that are in the index. Unlike those of `--like`, they are never taken for files.
    pub(crate) ids: Vec<GameId>,
    pub(crate) references: Vec<Reference>,
    pub(crate) notes: Vec<Note>,
    pub(crate) deadline: Deadline,
}

/// One side of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Whose {
    /// The player of the white pieces.
    White,
    /// The player of the black pieces.
    Black,
    /// The side that won.
    Winner,
    /// The side that lost.
    Loser,
    /// The first player that the query names.
    Player,
    /// That player's opponent.
    Opponent,
}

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

/// One of the ways in which games can be alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aspect {
    /// The positions of the first moves.
    Opening,
    /// The pawns, and the plans that were played with them.
    Structure,
    /// Combinations, sacrifices and attacks.
    Tactics,
    /// The ending.
    Endgame,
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

impl From<Whose> for query::Whose {
    fn from(whose: Whose) -> query::Whose {
        match whose {
            Whose::White => query::Whose::White,
            Whose::Black => query::Whose::Black,
            Whose::Winner => query::Whose::Winner,
            Whose::Loser => query::Whose::Loser,
            Whose::Player => query::Whose::Player,
            Whose::Opponent => query::Whose::Opponent,
        }
    }
}

impl Query {
    /// A query for all games.
    pub fn new() -> Query {
        Query::default()
    }

    /// Reads the words and flags of `pgnlike query`, one to an item, apart from `--count` and `--from`.
    pub fn parse(arguments: impl IntoIterator<Item = impl Into<String>>) -> Result<Query, Error> {
        parse_flags(arguments.into_iter().map(Into::into)).map(Query::of_flags)
    }

    pub(crate) fn of_flags(flags: query::Query) -> Query {
        Query { flags, ..Query::default() }
    }

    fn with(mut self, change: impl FnOnce(&mut query::Query)) -> Query {
        change(&mut self.flags);
        self
    }

    fn filtered(self, change: impl FnOnce(&mut Filters)) -> Query {
        self.with(|flags| change(&mut flags.filters))
    }

    /// Adds a reference game. Games are ranked by likeness to it, or to what several share.
    pub fn like_pgn(self, pgn: &str) -> Result<Query, Error> {
        self.like_source(&Source::Text("the reference".into(), pgn.into()))
    }

    pub(crate) fn like_source(mut self, source: &Source) -> Result<Query, Error> {
        self.references.extend(read_references(source, self.flags.game.as_ref(), &mut self.notes)?);
        Ok(self)
    }

    /// Adds a game of the index as a reference, by the id of a [`Hit`](crate::Hit).
    pub fn like_id(mut self, id: &str) -> Result<Query, Error> {
        self.ids.push(id.parse().map_err(Error::Query)?);
        Ok(self)
    }

    /// Only the game with this id. Call it again for several, which come in that order.
    pub fn id(self, id: &str) -> Result<Query, Error> {
        let id = id.parse().map_err(Error::Query)?;
        Ok(self.with(|flags| flags.id.push(id)))
    }

    /// Compares with the references by this aspect alone.
    pub fn by(self, aspect: Aspect) -> Query {
        let aspect = match aspect {
            Aspect::Opening => likeness::Aspect::Opening,
            Aspect::Structure => likeness::Aspect::Structure,
            Aspect::Tactics => likeness::Aspect::Tactics,
            Aspect::Endgame => likeness::Aspect::Endgame,
        };
        self.with(|flags| flags.by = Some(aspect))
    }

    /// Compares with a passage of the reference, such as `30-34` or `30b-34`, or with a position, such as `17b`.
    pub fn at_move(self, moves: &str) -> Result<Query, Error> {
        let choice = moves.parse().map_err(Error::query)?;
        Ok(self.with(|flags| flags.at_move = Some(choice)))
    }

    /// Compares with one of the reference's [key moments](crate::Hit::key_moments), counted from 1.
    pub fn moment(self, number: usize) -> Result<Query, Error> {
        let number = number.try_into().map_err(|_| Error::query("key moments are counted from 1"))?;
        Ok(self.with(|flags| flags.moment = Some(number)))
    }

    /// Ranks games by their closest position to this one.
    pub fn fen(self, fen: &str) -> Query {
        self.with(|flags| flags.fen = Some(fen.into()))
    }

    /// Keeps only the games that reached the very position of [`Query::fen`].
    pub fn exact(self) -> Query {
        self.with(|flags| flags.exact = true)
    }

    /// Adds plain words, such as "Tal queen sacrifice wins".
    pub fn words(self, words: &str) -> Query {
        self.with(|flags| flags.words.push(words.into()))
    }

    /// A player of either colour, in any spelling. Call it again for the opponent.
    pub fn player(self, name: &str) -> Query {
        self.filtered(|filters| filters.player.push(name.into()))
    }

    /// The player of the white pieces.
    pub fn white(self, name: &str) -> Query {
        self.filtered(|filters| filters.white = Some(name.into()))
    }

    /// The player of the black pieces.
    pub fn black(self, name: &str) -> Query {
        self.filtered(|filters| filters.black = Some(name.into()))
    }

    /// An opening's name or nickname. Call it again for any of several.
    pub fn opening(self, name: &str) -> Query {
        self.filtered(|filters| filters.opening.push(name.into()))
    }

    /// The years in which the game was played.
    pub fn years(self, years: RangeInclusive<u16>) -> Query {
        self.filtered(|filters| filters.year = Some(Years((*years.start()).into()..=(*years.end()).into())))
    }

    /// The day, month or range in which the game was played, such as `2024-03` or `2024-03-04..2024-03-10`.
    pub fn date(self, days: &str) -> Result<Query, Error> {
        let days = days.parse().map_err(Error::query)?;
        Ok(self.filtered(|filters| filters.date = Some(days)))
    }

    /// Both players are rated at least this.
    pub fn min_elo(self, rating: u16) -> Query {
        self.filtered(|filters| filters.min_elo = Some(rating))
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
        self.filtered(|filters| filters.result = Some(wanted))
    }

    /// At least this many sacrifices. Pawns count only if [`Query::sacrifice`] asks for one.
    pub fn min_sacrifices(self, count: usize) -> Query {
        self.filtered(|filters| filters.min_sacrifices = Some(count))
    }

    /// At most this many sacrifices.
    pub fn max_sacrifices(self, count: usize) -> Query {
        self.filtered(|filters| filters.max_sacrifices = Some(count))
    }

    /// A sacrifice of this kind. Call it again for several.
    pub fn sacrifice(self, kind: SacrificeKind) -> Query {
        self.filtered(|filters| filters.sacrifice.push(SacrificeWanted::Kind(kind.into())))
    }

    /// Counts only this side's sacrifices.
    pub fn sacrificed_by(self, whose: Whose) -> Query {
        self.filtered(|filters| filters.sacrificed_by = Some(whose.into()))
    }

    /// A sharpness of at least this.
    pub fn min_sharpness(self, sharpness: f64) -> Query {
        self.filtered(|filters| filters.min_sharpness = Some(sharpness))
    }

    /// A sharpness of at most this.
    pub fn max_sharpness(self, sharpness: f64) -> Query {
        self.filtered(|filters| filters.max_sharpness = Some(sharpness))
    }

    /// A [middlegame tension](crate::Hit::middlegame_tension) of at least this.
    pub fn min_middlegame_tension(self, tension: f64) -> Query {
        self.filtered(|filters| filters.min_middlegame_tension = Some(tension))
    }

    /// A middlegame tension of at most this.
    pub fn max_middlegame_tension(self, tension: f64) -> Query {
        self.filtered(|filters| filters.max_middlegame_tension = Some(tension))
    }

    /// A structure, plan or tactic by its name, such as `minority-attack`. Call it again for several.
    pub fn motif(self, name: &str) -> Result<Query, Error> {
        let unknown = |_| Error::query(format!("no motif is called `{name}`; `pgnlike query --help` lists them"));
        let motif = name.parse().map_err(unknown)?;
        Ok(self.filtered(|filters| filters.motif.push(motif)))
    }

    /// RoleBoards, moves and their order, such as `Nd5 bdark for 12`. Call it again for several.
    pub fn pattern(self, text: &str) -> Result<Query, Error> {
        let pattern = text.parse().map_err(|cause| Error::query(format!("the pattern cannot be read: {cause}")))?;
        Ok(self.filtered(|filters| filters.pattern.push(pattern)))
    }

    /// Whose the motifs and patterns must be.
    pub fn side(self, whose: Whose) -> Query {
        self.filtered(|filters| filters.side = Some(whose.into()))
    }

    /// The order of the hits. With a reference, it orders the hundred closest games.
    pub fn sort(self, sort: Sort) -> Query {
        let key = match sort {
            Sort::Date => SortKey::Date,
            Sort::Elo => SortKey::Elo,
            Sort::Moves => SortKey::Moves,
            Sort::Sacrifices => SortKey::Sacrifices,
            Sort::Sharpness => SortKey::Sharpness,
            Sort::MiddlegameTension => SortKey::MiddlegameTension,
            Sort::Beauty => SortKey::Beauty,
        };
        self.with(|flags| flags.sort = Some(key))
    }

    /// How many hits to give; 0 for all. It is 10 unless this is called.
    pub fn limit(self, count: usize) -> Query {
        self.with(|flags| flags.limit = Some(count))
    }

    /// How many hits to pass over.
    pub fn offset(self, count: usize) -> Query {
        self.with(|flags| flags.offset = Some(count))
    }
}
