//! Pawns that are pushed against enemy pawns.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::{
    features::{Replay, Stretch},
    game::Played,
};

/// Pawns that face each other for longer have not been resolved by the break.
const LONGEST_TENSION: usize = 14;

/// A pawn's step to a square from which it attacks an enemy pawn.
#[derive(Clone, Copy, Debug)]
pub struct Break {
    pub ply: usize,
    pub side: Color,
    pub square: Square,
    /// The pawns that it attacks.
    pub targets: Bitboard,
    /// Whether one of them is blocked by a pawn, and so cannot pass by.
    pub is_against_fixed_pawn: bool,
}

impl Break {
    /// The pawns that a move breaks against. It is a break if there are any.
    pub fn targets_of(played: &Played, side: Color, enemy_pawns: Bitboard) -> Bitboard {
        let is_push = played.role == Role::Pawn && played.capture.is_none();
        if is_push { attacks::pawn_attacks(side, played.to) & enemy_pawns } else { Bitboard::EMPTY }
    }

    /// The ply at which the pawn took or was taken. `None` if a pawn passed by, or the tension stayed.
    pub fn opening(&self, replay: &Replay) -> Option<usize> {
        let later = (self.ply + 1..).zip(replay.span(self.ply + 1..self.ply + 1 + LONGEST_TENSION));
        let (ply, step) = later.into_iter().find(|(_, step)| step.from == self.square || step.to == self.square)?;
        step.capture.map(|_| ply)
    }
}

/// In the order of play.
pub fn breaks(replay: &Replay, within: Stretch) -> Vec<Break> {
    let mut breaks = Vec::with_capacity(8);
    for ply in replay.pawn_stretches.iter().map(|stretch| stretch.first) {
        let step = &replay.steps[ply];
        let side = step.side;
        let targets = Break::targets_of(step, side, replay.pawns(ply, !side));
        if targets.any() && within.contains(ply) {
            let blocked = replay.pawns(ply, side).shift(side.fold_wb(8, -8));
            breaks.push(Break {
                ply,
                side,
                square: step.to,
                targets,
                is_against_fixed_pawn: targets.intersects(blocked),
            });
        }
    }
    breaks
}
