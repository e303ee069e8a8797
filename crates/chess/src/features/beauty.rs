//! How spectacular a game is. See `docs/methods.md#sacrifices`.

use super::{
    Features, Replay, Sacrifice,
    sacrifice::{Kind, Phase, SacrificeOutcome, Verdict},
};
use crate::game::Game;

/// What each sacrifice counts for, beside the next better one.
const FURTHER_SACRIFICE: f32 = 0.8;
/// What a sacrifice counts for where a plain move won as well.
const NEEDLESS: f32 = 0.3;

pub fn beauty(game: &Game, features: &Features) -> f32 {
    let plain_scores = game.examination().map_or(&[][..], |examination| &examination.plain_scores);
    let points = |sacrifice: &Sacrifice| {
        let plain = plain_scores.iter().find(|plain| plain.ply == sacrifice.ply);
        points(&features.replay, sacrifice, plain.map(|plain| plain.score.into()))
    };
    let mut points: Vec<_> = features.sacrifices.iter().map(points).collect();
    points.sort_by(f32::total_cmp);
    points.iter().fold(0.0, |lesser, best| best + FURTHER_SACRIFICE * lesser)
}

fn points(replay: &Replay, sacrifice: &Sacrifice, plain_score: Option<i32>) -> f32 {
    let material = match sacrifice.kind {
        Kind::Queen => 30.0,
        Kind::Rook => 20.0,
        Kind::Piece => 14.0,
        Kind::Exchange => 8.0,
        Kind::Pawn => 2.0,
    };
    let offer = &replay.steps[sacrifice.ply.index()];
    let quietness = if offer.capture.is_none() && !offer.check { 1.3 } else { 1.0 };
    // Playing on without the material takes more foresight than a mate in two.
    let depth = 1.0 + 0.04 * sacrifice.plies_behind.min(15) as f32;
    let phase = if sacrifice.phase == Phase::Endgame { 0.6 } else { 1.0 };
    let merit = success(replay, sacrifice) * need(sacrifice, plain_score) * soundness(sacrifice);
    material * sacrifice.confidence * merit * quietness * depth * phase
}

fn success(replay: &Replay, sacrifice: &Sacrifice) -> f32 {
    match (sacrifice.outcome, replay.winner()) {
        (_, Some(winner)) if winner != sacrifice.side => 0.15,
        (SacrificeOutcome::Mate | SacrificeOutcome::Resignation, _) => 1.25,
        (_, Some(_)) => 1.0,
        (SacrificeOutcome::Perpetual, _) => 0.5,
        _ => 0.35,
    }
}

/// Until a search has scored the plain moves, the position before the sacrifice tells how likely one is to win.
fn need(sacrifice: &Sacrifice, plain_score: Option<i32>) -> f32 {
    let wins_anyway = match plain_score {
        Some(score) => share(score, 120, 250),
        None if sacrifice.lead_before >= 3 => 1.0,
        None => share(sacrifice.score_before, 100, 300),
    };
    1.0 - (1.0 - NEEDLESS) * wins_anyway
}

/// An engine's verdict comes before the estimate.
fn soundness(sacrifice: &Sacrifice) -> f32 {
    match sacrifice.verdict {
        Some(Verdict::Sound) => 1.0,
        Some(Verdict::Speculative) => 0.7,
        Some(Verdict::Unsound) => 0.4,
        None => 0.4 + 0.6 * share(sacrifice.score, -150, 150),
    }
}

/// How far a score is on the way from `low` to `high`, from 0 to 1.
fn share(score: i32, low: i32, high: i32) -> f32 {
    (score.clamp(low, high) - low) as f32 / (high - low) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::classic;

    #[test]
    fn a_sacrifice_counts_by_how_it_stood() {
        let Features { replay, sacrifices, .. } = Features::of(&classic("Morphy", "Duke"));
        let sound = Sacrifice { score_before: 50, score: 200, lead_before: 0, ..sacrifices[0].clone() };
        let share =
            |changed: Sacrifice| (100.0 * points(&replay, &changed, None) / points(&replay, &sound, None)).round();
        assert_eq!(share(Sacrifice { score: -150, ..sound }), 40.0);
        assert_eq!(share(Sacrifice { score_before: 200, ..sound }), 65.0);
        assert_eq!(
            points(&replay, &sound, Some(500)),
            points(&replay, &Sacrifice { score_before: 500, ..sound }, None)
        );
        assert_eq!(points(&replay, &Sacrifice { score_before: 500, ..sound }, Some(0)), points(&replay, &sound, None));
        assert_eq!(share(Sacrifice { score: -150, verdict: Some(Verdict::Sound), ..sound }), 100.0);
    }
}
