//! A run of moves with which one side won material or mated.

use shakmaty::{Color, Square};

use super::{HalfMove, Tactic};
use crate::{features::value, game::Turn};

/// What a combination achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prize {
    Mate,
    /// In pawns.
    Material(i32),
    /// The side won, though these moves show no gain on the board.
    Resignation,
}

#[derive(Clone, Debug)]
pub struct Combination {
    pub side: Color,
    pub prize: Prize,
    /// The side's lead in material before it began.
    pub lead_before: i32,
    /// Ply after ply, from the defender's move before it where the game has one.
    pub moves: Vec<HalfMove>,
    /// The last of its plies that was played. Any later ones were avoided, by resigning or by declining an offer.
    pub last_played: usize,
    pub tactics: Vec<Tactic>,
}

impl Combination {
    pub fn at(&self, ply: usize) -> Option<&HalfMove> {
        self.moves.get(ply.checked_sub(self.moves.first()?.ply)?)
    }

    /// The moves of the side that combines.
    pub fn own_moves(&self) -> impl DoubleEndedIterator<Item = &HalfMove> {
        self.moves.iter().filter(|half_move| half_move.side == self.side)
    }

    /// The moves of both sides after one.
    pub(super) fn after(&self, half_move: &HalfMove) -> &[HalfMove] {
        &self.moves[half_move.ply + 1 - self.moves[0].ply..]
    }

    /// The other side's move before one.
    pub(super) fn previous(&self, half_move: &HalfMove) -> Option<&HalfMove> {
        self.at(half_move.ply - 1)
    }

    /// The other side's reply to a move, and the same side's next move.
    pub(super) fn sequel(&self, half_move: &HalfMove) -> Option<(&HalfMove, &HalfMove)> {
        let reply = self.at(half_move.ply + 1).filter(|reply| reply.turn != Turn::Pass)?;
        Some((reply, self.at(half_move.ply + 2)?))
    }

    /// The side's last move that was played, or the game's last if it had yet to make its first.
    pub fn last_own_ply(&self) -> usize {
        self.own_moves().map(|own| own.ply).rfind(|&ply| ply <= self.last_played).unwrap_or(self.last_played)
    }

    /// The move that a tactic is credited to. For one that never came, it is the side's last move.
    pub fn ply_in_game(&self, tactic: &Tactic) -> usize {
        tactic.ply.min(self.last_own_ply())
    }

    /// Whether it goes on with moves that the game does not have.
    pub fn is_played_out(&self) -> bool {
        self.at(self.last_played + 1).is_some()
    }

    /// Whether the moves that were avoided begin by taking a piece that was offered.
    pub(super) fn shows_an_offer_taken(&self) -> bool {
        self.at(self.last_played).is_some_and(|last| last.side == self.side && self.is_given_up(last))
    }

    /// Whether the mate at its end needs the defender to pass.
    pub fn ends_in_threat(&self) -> bool {
        self.at(self.last_played + 1).is_some_and(|reply| reply.turn == Turn::Pass)
    }

    pub fn mating_move(&self) -> Option<&HalfMove> {
        self.moves.last().filter(|_| self.prize == Prize::Mate)
    }

    pub fn is_mate(&self, half_move: &HalfMove) -> bool {
        self.mating_move().is_some_and(|mate| mate.ply == half_move.ply)
    }

    /// Whether the piece that moved is taken on the spot.
    pub fn is_taken(&self, half_move: &HalfMove) -> bool {
        self.at(half_move.ply + 1).is_some_and(|reply| reply.takes(half_move.to))
    }

    /// Whether the piece that moved is taken on the spot, and is worth more than what it took.
    pub fn is_given_up(&self, half_move: &HalfMove) -> bool {
        self.is_taken(half_move) && value(half_move.role) > half_move.gain()
    }

    /// The move that takes the piece that stands on a square after `half_move`, wherever it has gone by then.
    pub(super) fn capture_of(&self, mut square: Square, half_move: &HalfMove) -> Option<&HalfMove> {
        for later in self.after(half_move) {
            if later.takes(square) {
                return Some(later);
            } else if later.from == square {
                square = later.to;
            }
        }
        None
    }

    /// Whether a tactic is the cause of a gain, and not just something that happened on the way: from its
    /// point the side keeps up checks, captures and sacrifices until it has gained or the line is over.
    pub(super) fn is_paid_for(&self, tactic: &Tactic) -> bool {
        let mut won = 0;
        let mut quiet_moves = 0;
        for half_move in self.moves.iter().skip_while(|earlier| earlier.ply < tactic.ply) {
            if half_move.side != self.side {
                won -= half_move.gain();
                continue;
            }
            let is_forcing = half_move.check || half_move.gain() > 0 || self.is_taken(half_move);
            if half_move.ply > tactic.last_ply && !is_forcing {
                quiet_moves += 1;
                if won > 0 || quiet_moves > 1 {
                    return won > 0;
                }
            }
            won += half_move.gain();
        }
        won > 0 || !matches!(self.prize, Prize::Material(_)) || self.is_played_out()
    }
}
