//! Which side of a game a query means by "the winner", "the player" and their like.

use std::sync::Arc;

use shakmaty::{ByColor, Color};

use crate::{
    game::Finish,
    index::store::{DocSet, Values},
    query::Whose,
};

/// The games of a segment in which one player had each colour.
pub(super) type Seats = ByColor<DocSet>;

#[derive(Clone)]
pub(super) struct SideColumns<'a> {
    pub finishes: Values<'a, Finish>,
    /// Those of the first player that the query names.
    pub seats: Option<Arc<Seats>>,
}

impl SideColumns<'_> {
    pub fn is(&self, side: Color, whose: Whose, doc: u32) -> bool {
        let winner = || self.finishes.get(doc).result.winner();
        let is_player = |side: Color| self.seats.as_ref().is_some_and(|seats| seats[side].contains(doc));
        match whose {
            Whose::Either => true,
            Whose::White => side.is_white(),
            Whose::Black => side.is_black(),
            Whose::Winner => winner() == Some(side),
            Whose::Loser => winner() == Some(!side),
            Whose::Player => is_player(side),
            Whose::Opponent => is_player(!side),
        }
    }
}
