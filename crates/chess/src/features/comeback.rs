//! How far behind the winner of a game has been.

use super::{Features, Sacrifice, sacrifice::SacrificeOutcome};

/// A deficit that stands for fewer plies is a stage of an exchange or of a combination.
const FEWEST_PLIES: usize = 8;

/// The most material, in pawns, that the winner was behind for some moves. What was sacrificed does not count,
/// unless the sacrifice failed. It is 0 where nobody won.
pub fn comeback(features: &Features) -> u16 {
    let Features { replay, sacrifices, .. } = features;
    let Some(winner) = replay.finish.result.winner() else { return 0 };
    let is_invested = |ply: usize| {
        let is_under_way = |sacrifice: &Sacrifice| {
            let taken = sacrifice.taken.unwrap_or(sacrifice.ply).index();
            (taken..=taken + sacrifice.plies_behind).contains(&ply)
        };
        let is_own = |sacrifice: &&Sacrifice| sacrifice.side == winner && sacrifice.outcome != SacrificeOutcome::Failed;
        sacrifices.iter().filter(is_own).any(is_under_way)
    };
    // Odds, and the start of a composed position, were not lost in play.
    let at_the_start = replay.lead(0, winner).min(0);
    let deficit = |ply: usize| match at_the_start - replay.lead(ply, winner) {
        behind if behind > 0 && !is_invested(ply) => behind,
        _ => 0,
    };
    let lasting = |first: usize| match deficit(first) {
        0 => 0,
        _ => (first..first + FEWEST_PLIES).map(deficit).min().unwrap_or(0),
    };
    (0..replay.steps.len().saturating_sub(FEWEST_PLIES - 1)).map(lasting).max().unwrap_or(0) as u16
}
