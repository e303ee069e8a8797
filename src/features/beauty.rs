//! How spectacular a game is. `docs/sacrifices.md` gives the recipe in words.

use super::{
    Features,
    sacrifice::{Kind, Outcome, Phase, Verdict},
};

pub(crate) fn beauty(features: &Features) -> f32 {
    let replay = &features.replay;
    let mut points: Vec<f32> = features
        .sacrifices
        .iter()
        .map(|sacrifice| {
            let material = match sacrifice.kind {
                Kind::Queen => 30.0,
                Kind::Rook => 20.0,
                Kind::Piece => 14.0,
                Kind::Exchange => 8.0,
                Kind::Pawn => 2.0,
            };
            let success = match (sacrifice.outcome, replay.winner()) {
                (_, Some(winner)) if winner != sacrifice.side => 0.15,
                (Outcome::Mate | Outcome::Resignation, _) => 1.25,
                (_, Some(_)) => 1.0,
                (Outcome::Perpetual, _) => 0.5,
                _ => 0.35,
            };
            let offer = &replay.steps[sacrifice.ply.index()];
            let quietness = if offer.capture.is_none() && !offer.check { 1.3 } else { 1.0 };
            // Playing on without the material takes more foresight than a mate in two.
            let depth = 1.0 + 0.04 * sacrifice.plies_behind.min(15) as f32;
            // Giving back part of a large lead costs nothing.
            let risk = if sacrifice.lead_before >= 3 { 0.4 } else { 1.0 };
            let phase = if sacrifice.phase == Phase::Endgame { 0.6 } else { 1.0 };
            let soundness = if sacrifice.verdict == Some(Verdict::Unsound) { 0.4 } else { 1.0 };
            material * sacrifice.confidence * success * quietness * depth * risk * phase * soundness
        })
        .collect();
    points.sort_by(|a, b| b.total_cmp(a));
    points.iter().rev().fold(0.0, |rest, best| best + 0.8 * rest)
}
