//! One motif in a combination, and the pieces that play a part in it.

use super::{HalfMove, PlacedPiece};
use crate::ideas::Motif;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tactic {
    pub motif: Motif,
    /// The move that makes it, and the one that shows its point. Either may lie beyond what was played.
    pub ply: usize,
    pub last_ply: usize,
    /// The piece that does the work: that forks, pins, is uncovered, is offered or mates.
    pub actor: PlacedPiece,
    /// The piece that it is done to: that is pinned, lured, cut off, trapped or mated.
    pub target: PlacedPiece,
    /// The third piece of the pattern, such as the other prong of a fork or the piece behind a pin.
    pub other: Option<PlacedPiece>,
}

impl Tactic {
    /// With the piece that moves as the actor.
    pub(super) fn new(motif: Motif, makes: &HalfMove, point: &HalfMove, target: PlacedPiece) -> Tactic {
        Tactic { motif, ply: makes.ply, last_ply: point.ply, actor: makes.piece(), target, other: None }
    }

    pub(super) fn by(self, actor: PlacedPiece) -> Tactic {
        Tactic { actor, ..self }
    }

    pub(super) fn and(self, other: impl Into<Option<PlacedPiece>>) -> Tactic {
        Tactic { other: other.into(), ..self }
    }
}
