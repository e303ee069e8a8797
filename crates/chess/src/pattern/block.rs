//! Some plies of a game, replayed and kept, so that each part of a pattern can run through them in one tight loop.

use std::ops::{BitAnd, BitOr, Not};

use shakmaty::{Bitboard, Color};

use super::pieces::{PieceSet, Roles};
use crate::game::{Cursor, Played, QuickPosition, Turn};

/// A set of a block's plies, with a bit for each by its place in the block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Plies(u32);

impl Plies {
    pub const NONE: Plies = Plies(0);
    const MOST: usize = u32::BITS as usize;

    #[inline]
    pub fn only_if(place: usize, is_in: bool) -> Plies {
        Plies(u32::from(is_in) << place)
    }

    /// All before this place, which may lie beyond the block.
    pub fn before(place: usize) -> Plies {
        Plies(((1u64 << place.min(Plies::MOST)) - 1) as u32)
    }

    pub fn contains(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }

    /// Those that pass a test of their places.
    #[inline]
    pub fn which(self, mut test: impl FnMut(usize) -> bool) -> Plies {
        self.places().fold(Plies::NONE, |passed, place| passed | Plies::only_if(place, test(place)))
    }

    /// In order.
    #[inline]
    pub fn places(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let place = std::num::NonZero::new(rest)?.trailing_zeros();
            rest &= rest - 1;
            Some(place as usize)
        })
    }
}

impl BitAnd for Plies {
    type Output = Plies;

    fn bitand(self, other: Plies) -> Plies {
        Plies(self.0 & other.0)
    }
}

impl BitOr for Plies {
    type Output = Plies;

    fn bitor(self, other: Plies) -> Plies {
        Plies(self.0 | other.0)
    }
}

impl Not for Plies {
    type Output = Plies;

    fn not(self) -> Plies {
        Plies(!self.0)
    }
}

/// A value for each of a block's plies, by its place.
pub(super) type ByPly<T> = [T; Plies::MOST];

#[derive(Clone)]
pub(super) struct Moment {
    pub position: QuickPosition,
    /// The move that led to it. The start has none, and a null move is none.
    pub played: Option<Played>,
}

#[derive(Default)]
pub(super) struct PlyBlock {
    pub first_ply: usize,
    pub moments: Vec<Moment>,
    /// The game ends with it.
    pub is_final: bool,
}

impl PlyBlock {
    /// Goes back to before a game's start.
    pub fn rewind(&mut self) {
        self.first_ply = 0;
        self.moments.clear();
        self.is_final = false;
    }

    /// The first ply of the next block.
    pub fn end(&self) -> usize {
        self.first_ply + self.moments.len()
    }

    /// Replays the next plies.
    pub fn advance(&mut self, cursor: &mut Cursor) {
        self.first_ply = self.end();
        self.moments.clear();
        if self.first_ply == 0 {
            self.moments.push(Moment { position: cursor.position.clone(), played: None });
        }
        replay(cursor, &mut self.moments);
        self.is_final = self.moments.len() < Plies::MOST || cursor.is_at_end();
    }

    pub fn all(&self) -> Plies {
        Plies::before(self.moments.len())
    }

    /// The game's last ply, if it lies in this block.
    pub fn last_if_final(&self) -> Plies {
        if self.is_final { self.only(self.end().saturating_sub(1)) } else { Plies::NONE }
    }

    /// The one ply of the game, if it lies in this block.
    pub fn only(&self, ply: usize) -> Plies {
        if (self.first_ply..self.end()).contains(&ply) {
            Plies::only_if(ply - self.first_ply, true)
        } else {
            Plies::NONE
        }
    }

    /// Those of the asked plies that pass a test.
    #[inline]
    pub fn which(&self, asked: Plies, mut test: impl FnMut(&Moment) -> bool) -> Plies {
        asked.which(|place| test(&self.moments[place]))
    }

    /// Where such pieces stand. Each kind gets a loop of its own, which has no branch.
    #[inline]
    pub fn squares(&self, pieces: &PieceSet) -> ByPly<Bitboard> {
        let mut found = [Bitboard::EMPTY; _];
        for side in Color::ALL {
            match pieces.roles[side] {
                Roles::ALL => self.add_squares(&mut found, |position| position.by_color(side)),
                roles => roles.iter().for_each(|role| {
                    self.add_squares(&mut found, |position| position.by_color(side) & position.by_role(role));
                }),
            }
        }
        if pieces.or_nobody {
            self.add_squares(&mut found, |position| !position.occupied());
        }
        found.iter_mut().for_each(|squares| *squares &= pieces.squares);
        found
    }

    #[inline]
    fn add_squares(&self, found: &mut ByPly<Bitboard>, squares_in: impl Fn(&QuickPosition) -> Bitboard) {
        for (squares, moment) in found.iter_mut().zip(&self.moments) {
            *squares |= squares_in(&moment.position);
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn replay(cursor: &mut Cursor, moments: &mut Vec<Moment>) {
    while moments.len() < Plies::MOST
        && let Some(played) = cursor.advance()
    {
        let played = Some(played).filter(|played| played.turn() != Turn::Pass);
        moments.push(Moment { position: cursor.position.clone(), played });
    }
}
