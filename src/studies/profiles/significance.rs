//! Which of a player's ups and downs the sample bears out.

use crate::index::store::appearances::{PlayerResult, ScoreSums};

/// Of the findings that are named, about this share at most is luck.
const FALSE_FINDINGS: f64 = 0.05;
/// Fewer games of a topic are not judged, and fewer of the archive's say nothing about it.
const FEWEST_GAMES: u32 = 20;
/// From this many of the archive's games, it is known how drawish an opening or an ending is.
const WELL_KNOWN: u32 = 200;
/// A smaller difference in score is not worth preparing for, however sure it is.
const LEAST_DIFFERENCE: f64 = 0.03;
/// The same for how often a tactic occurs.
const LEAST_RATIO: f64 = 1.25;
/// A tactic is judged once it occurs, or should occur, this often.
const FEWEST_TACTICS: f64 = 10.0;
/// A run of like results must not pass for certainty.
const LEAST_VARIANCE: f64 = 0.05;
const LEAST_FREEDOM: f64 = 0.2;

/// Some appearances that have a topic, and all the appearances that they are among.
#[derive(Clone, Copy)]
pub(super) struct TopicSample {
    pub topic: ScoreSums,
    pub all: ScoreSums,
}

/// How far a player is from what is usual.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deviation {
    /// A score from 0 to 1, or a count of games with a tactic.
    pub usual: f64,
    /// In standard errors; above 0 for more than is usual.
    pub sigmas: f64,
    is_large: bool,
}

/// The usual score allows for the ratings, for the player's form with the colour, and for what the topic does to
/// other players. A topic `takes_sides` if it favours whoever has it, as a passed pawn does; then that must be known.
pub(super) fn in_score(player: TopicSample, others: TopicSample, takes_sides: bool) -> Option<Deviation> {
    let games = player.topic.finished();
    let others_games = others.topic.finished();
    if games < FEWEST_GAMES || (takes_sides && others_games < FEWEST_GAMES) {
        return None;
    }
    let par = player.topic.par(&player.all);
    let mut usual = par;
    let mut variance = player.topic.variance().max(player.all.variance()).max(LEAST_VARIANCE) / f64::from(games);
    // These games are among those that show the player's form, and so cannot stray as far from it.
    variance *= (1.0 - f64::from(games) / f64::from(player.all.finished())).max(LEAST_FREEDOM);
    if takes_sides || others_games >= WELL_KNOWN {
        usual = (usual + others.topic.score_at(par) - others.all.score_at(par)).clamp(0.0, 1.0);
        variance += others.all.variance().max(LEAST_VARIANCE) / f64::from(others_games);
    }
    let score = player.topic.mean_score();
    // A score above par is no weakness, even where others gain more.
    let is_large = (score - usual).abs() >= LEAST_DIFFERENCE && (score > usual) == (score > par);
    Some(Deviation { usual, sigmas: (score - usual) / variance.sqrt(), is_large })
}

/// Winners make more tactics than losers, so wins are compared with wins, draws with draws and losses with losses.
pub(super) fn in_frequency(player: TopicSample, others: TopicSample) -> Option<Deviation> {
    let mut count = 0.0;
    let mut usual = 0.0;
    let mut variance = 0.0;
    for result in PlayerResult::ALL.into_iter().filter(|&result| others.all.count(result) >= FEWEST_GAMES) {
        let games = f64::from(player.all.count(result));
        let hits = f64::from(player.topic.count(result));
        let others_games = f64::from(others.all.count(result));
        let others_hits = f64::from(others.topic.count(result));
        let rate = (hits + others_hits) / (games + others_games);
        count += hits;
        usual += games * others_hits / others_games;
        variance += games * rate * (1.0 - rate) * (1.0 + games / others_games);
    }
    // Roots make small counts nearly normal.
    let sigmas = 2.0 * (count.sqrt() - usual.sqrt()) * (usual.max(1.0) / variance).sqrt().min(1.0);
    (count.max(usual) >= FEWEST_TACTICS).then_some(Deviation { usual, sigmas, is_large: count >= usual * LEAST_RATIO })
}

/// A bound on the chance of a deviation this large, either way, by luck alone.
fn chance(sigmas: f64) -> f64 {
    2.0 * (-sigmas * sigmas / 2.0).exp() / (sigmas.abs() * std::f64::consts::TAU.sqrt())
}

/// Those that are large, and sure even though so many were tried (by Benjamini and Hochberg's rule). Surest first.
pub(super) fn borne_out<T>(mut tests: Vec<(T, Deviation)>) -> Vec<(T, Deviation)> {
    tests.sort_by(|a, b| b.1.sigmas.abs().total_cmp(&a.1.sigmas.abs()));
    let passes = |rank: &usize| chance(tests[rank - 1].1.sigmas) <= FALSE_FINDINGS * *rank as f64 / tests.len() as f64;
    let sure = (1..=tests.len()).rev().find(passes).unwrap_or(0);
    tests.truncate(sure);
    tests.retain(|(_, deviation)| deviation.is_large);
    tests
}

#[cfg(test)]
mod tests {
    use shakmaty::Color;

    use super::*;
    use crate::{
        game::GameResult,
        index::store::appearances::{Appearance, POINT},
    };

    /// Against opponents of all strengths, scoring `bonus` more than the ratings expect.
    fn play(rng: &mut fastrand::Rng, games: usize, bonus: f64) -> ScoreSums {
        let mut results = ScoreSums::default();
        for _ in 0..games {
            let expected = 0.3 + 0.4 * rng.f64();
            let result = if rng.f64() < expected + bonus { GameResult::WhiteWins } else { GameResult::BlackWins };
            results += ScoreSums::of(&Appearance {
                expected: Some((expected * POINT as f64) as i64),
                ..Appearance::bare(Color::White, result)
            });
        }
        results
    }

    /// The topics that are named, of 20 in which the player and the others have these bonuses.
    fn named(rng: &mut fastrand::Rng, own: impl Fn(usize) -> f64, theirs: impl Fn(usize) -> f64) -> Vec<usize> {
        let mut samples = |games, bonus: &dyn Fn(usize) -> f64| {
            let topics: Vec<_> = (0..20).map(|topic| play(rng, games, bonus(topic))).collect();
            let mut all = ScoreSums::default();
            topics.iter().for_each(|&topic| all += topic);
            topics.into_iter().map(move |topic| TopicSample { topic, all })
        };
        let pairs = samples(100, &own).zip(samples(300, &theirs));
        let tests = pairs.enumerate().filter_map(|(topic, (own, theirs))| Some((topic, in_score(own, theirs, true)?)));
        borne_out(tests.collect()).into_iter().map(|(topic, _)| topic).collect()
    }

    #[test]
    fn luck_form_and_what_helps_everybody_are_seldom_named() {
        let mut rng = fastrand::Rng::with_seed(4);
        let helps_all = |topic| if topic == 0 { 0.2 } else { 0.0 };
        let misled = (0..100).filter(|_| !named(&mut rng, |topic| 0.05 + helps_all(topic), helps_all).is_empty());
        assert!(misled.count() <= 8);
    }

    #[test]
    fn a_real_weakness_is_mostly_named() {
        let mut rng = fastrand::Rng::with_seed(5);
        let found =
            (0..20).filter(|_| named(&mut rng, |topic| if topic == 7 { -0.28 } else { 0.0 }, |_| 0.0).contains(&7));
        assert!(found.count() >= 17);
    }

    #[test]
    fn a_tactic_is_judged_among_like_results() {
        let sum = |wins: usize, losses: usize| {
            let mut sum = ScoreSums::default();
            for (games, result) in [(wins, GameResult::WhiteWins), (losses, GameResult::BlackWins)] {
                (0..games).for_each(|_| sum += ScoreSums::of(&Appearance::bare(Color::White, result)));
            }
            sum
        };
        let others = TopicSample { topic: sum(200, 0), all: sum(1000, 1000) };
        let named = |forks| {
            borne_out(vec![(
                (),
                in_frequency(TopicSample { topic: sum(forks, 0), all: sum(300, 30) }, others).unwrap(),
            )])
        };
        assert!(named(60).is_empty());
        assert_eq!(named(100)[0].1.usual, 60.0);
    }
}
