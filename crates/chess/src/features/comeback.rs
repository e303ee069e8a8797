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
    let lasting = |first: usize| (first..first + FEWEST_PLIES).map(deficit).min().unwrap_or(0);
    // Any deficit that lasts shows at one of these plies.
    let samples = (0..replay.steps.len()).step_by(FEWEST_PLIES).filter(|&ply| deficit(ply) > 0);
    let firsts = samples.flat_map(|ply| ply.saturating_sub(FEWEST_PLIES - 1)..=ply);
    firsts.filter(|first| first + FEWEST_PLIES <= replay.steps.len()).map(lasting).max().unwrap_or(0) as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        features::Replay,
        game::{Finish, GameResult},
        testing::random_line,
    };

    #[test]
    fn it_is_the_greatest_deficit_of_any_eight_plies_in_a_row() {
        let mut comebacks = 0;
        for seed in 0..100 {
            let replay =
                Replay::new(&random_line(seed), Finish { result: GameResult::WhiteWins, off_the_board: false });
            let lead = |ply| replay.lead(ply, shakmaty::Color::White);
            let deficits: Vec<i32> = (0..=replay.plies()).map(|ply| (lead(0).min(0) - lead(ply)).max(0)).collect();
            let expected = deficits.windows(FEWEST_PLIES).flat_map(|run| run.iter().min()).max().copied().unwrap_or(0);
            assert_eq!(i32::from(comeback(&Features::of_replay(replay, Some(&[])))), expected, "{seed}");
            comebacks += usize::from(expected > 0);
        }
        assert!(comebacks > 20, "{comebacks}");
    }
}
