//! Pawns that advance on the wing of the enemy king.

use shakmaty::{ByColor, Role};

use crate::features::{
    Replay, Stretch,
    regions::{Wing, seen_by},
};

/// A pawn's move to the fourth rank or beyond, on the wing where the enemy king lives.
#[derive(Clone, Copy)]
pub struct StormPush {
    pub ply: usize,
    pub own_king: Wing,
    pub enemy_king: Wing,
    /// How many such moves the side has made, with this one, and how many its opponent has.
    pub count: usize,
    pub enemy_count: usize,
    /// Whether two pawns have marched by now.
    pub is_storm: bool,
}

impl StormPush {
    pub fn kings_are_apart(&self) -> bool {
        self.own_king.is_opposite(self.enemy_king)
    }
}

pub(super) fn pushes(replay: &Replay, span: Stretch) -> Vec<StormPush> {
    let mut pushes = Vec::new();
    let mut counts = ByColor::<usize>::default();
    let mut marching_files = ByColor::<u8>::default();
    for ply in replay.pawn_stretches.iter().map(|stretch| stretch.first).filter(|&ply| ply > 0 && ply <= span.last) {
        let step = &replay.steps[ply];
        let side = step.side;
        let rank = seen_by(side, step.to) / 8 + 1;
        // A storm may start before the kings have castled.
        let later = (ply + 6).max(24).min(replay.plies());
        let own_king = Wing::of(replay.king(later, side));
        let enemy_king = Wing::of(replay.king(later, !side));
        let is_push = (step.role == Role::Pawn) & (rank >= 4) & (step.material.count(side, Role::Queen) > 0);
        if !(is_push && (enemy_king != Wing::Centre) && (Wing::of(step.to) == enemy_king)) {
            continue;
        }
        counts[side] += 1;
        marching_files[side] |= u8::from(rank >= 5 || own_king.is_opposite(enemy_king)) << u8::from(step.to.file());
        let is_storm = counts[side] >= 3 && marching_files[side].count_ones() >= 2;
        pushes.push(StormPush { ply, own_king, enemy_king, count: counts[side], enemy_count: counts[!side], is_storm });
    }
    pushes
}
