//! The games that stand in for a position that too few reached.

use rayon::prelude::*;
use shakmaty::{Board, Chess, Position};

use crate::{
    game::{Cursor, Ply},
    index::store::{Address, Store},
    likeness::position::Picture,
};

/// How many are taken where too few have the same pawns.
const NEAREST: usize = 80;

/// A game, and the ply after which it had a position or came closest to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Visit {
    pub address: Address,
    pub ply: Ply,
    pub colours_reversed: bool,
}

pub(crate) struct Neighbours {
    pub have_the_same_pawns: bool,
    /// The closest first.
    pub visits: Vec<Visit>,
}

fn has_pawns_of(wanted: &Board, line: &[u8], visit: Visit) -> bool {
    let mut cursor = Cursor::new(line);
    (0..visit.ply.0).for_each(|_| _ = cursor.advance());
    let board = cursor.position.board();
    let board = if visit.colours_reversed { board.into_mirrored() } else { board };
    board.pawns() == wanted.pawns() && board.pawns() & board.white() == wanted.pawns() & wanted.white()
}

impl Neighbours {
    /// They are chosen from this many of the closest games.
    pub const CANDIDATES: usize = 400;
    /// With fewer games, one player's whim would pass for a plan.
    pub const FEWEST: usize = 20;

    pub fn among(closest: Vec<Address>, store: &Store, position: &Chess) -> Neighbours {
        let picture = Picture::new(position);
        let visit = |address| {
            let closest = picture.closest(store.line(address));
            Visit { address, ply: closest.ply, colours_reversed: closest.colours_reversed }
        };
        let mut visits: Vec<_> = closest.into_par_iter().map(visit).collect();
        let has_same_pawns = |visit: &Visit| has_pawns_of(position.board(), store.line(visit.address), *visit);
        let same_pawns: Vec<_> = visits.iter().copied().filter(has_same_pawns).collect();
        if same_pawns.len() >= Neighbours::FEWEST {
            return Neighbours { have_the_same_pawns: true, visits: same_pawns };
        }
        visits.truncate(NEAREST);
        Neighbours { have_the_same_pawns: false, visits }
    }
}
