//! What the words need to know of an index. `search` answers it, since who is who is worked out there.

use crate::{
    deadline::Deadline,
    error::Result,
    game::{GameId, MovesId},
    query::ResultWanted,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KnownPlayer {
    /// As it was typed.
    pub name: String,
    pub games: u32,
    pub is_well_known: bool,
    /// "Magnus"
    pub is_given_name: bool,
}

pub(crate) trait Archive {
    fn deadline(&self) -> Deadline;

    /// The best-known player whose name has all these words.
    fn player(&self, name: &str) -> Result<Option<KnownPlayer>>;

    /// The user, if the index knows who that is and has a game of theirs.
    fn me(&self) -> Result<Option<KnownPlayer>>;

    /// The user's last game, or last win or loss.
    fn my_last_game(&self, result: Option<ResultWanted>) -> Result<Option<GameId>>;

    /// A few players whose names are much like this one.
    fn players_near(&self, name: &str) -> Result<Vec<String>>;

    fn has_game(&self, id: MovesId) -> Result<bool>;

    /// Of the events whose names have these words in a row.
    fn games_of_event(&self, words: &str, must_start_name: bool) -> Result<u32>;
}
