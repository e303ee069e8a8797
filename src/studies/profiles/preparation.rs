//! What to know before playing somebody, or about one's own games.
//!
//! Stability: the types that are serialized are JSON of `players`.

use std::cmp::Reverse;

use serde::Serialize;
use shakmaty::{ByColor, Color};
use strum::VariantArray;

use super::{
    findings::{self, ProfileFinding, TopicTest},
    results::percent,
    significance::{self, Deviation, TopicSample},
};
use crate::{
    features::EndingKind,
    ideas::{Group, Motif},
    index::store::appearances::{Holder, PlayerResult, ScoreSums, Topics, with_either_colour},
};

/// These are ways in which games end. They are counted, but are nobody's strength or weakness.
const FINISHES: [Motif; 3] = [Motif::Checkmate, Motif::Stalemate, Motif::PerpetualCheck];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TopicKind {
    Opening,
    Structure,
    Plan,
    Ending,
    Tactic,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub struct ProfileTopic {
    pub kind: TopicKind,
    pub name: &'static str,
    /// What `--opening`, `--motif` or `--endgame` takes.
    pub value: &'static str,
    /// What `--side` takes: who had the motif. `None` for what both sides share.
    pub side: Option<&'static str>,
}

impl ProfileTopic {
    fn of_motif(motif: Motif, holder: Holder) -> ProfileTopic {
        let kind = match motif.group() {
            Group::Structure => TopicKind::Structure,
            Group::Tactic => TopicKind::Tactic,
            Group::Plan | Group::Technique => TopicKind::Plan,
        };
        let side = match holder {
            Holder::Player => Some("player"),
            Holder::Opponent => Some("opponent"),
            Holder::Either => None,
        };
        ProfileTopic { kind, name: motif.words(), value: motif.into(), side }
    }

    pub fn is_opponents(&self) -> bool {
        self.side == Some("opponent")
    }

    pub fn label(&self) -> String {
        format!("{}{}", if self.is_opponents() { "opponent's " } else { "" }, self.name)
    }
}

/// The player's games with one colour and one topic.
#[derive(Serialize)]
pub struct TopicScore {
    #[serde(flatten)]
    pub topic: ProfileTopic,
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub percent: f64,
    pub archive_percent: f64,
    pub score: Option<f64>,
    pub archive_score: Option<f64>,
    pub rated_games: u32,
    pub rated_score: Option<f64>,
    pub expected_score: Option<f64>,
}

#[derive(Serialize)]
pub struct TacticCount {
    pub name: &'static str,
    pub motif: Motif,
    /// The games in which the player made it, and those in which the opponent did.
    pub made: u32,
    pub fell_to: u32,
    pub made_per_100_games: f64,
    pub fell_to_per_100_games: f64,
    /// For one side.
    pub archive_per_100_games: f64,
}

#[derive(Serialize)]
pub struct Preparation {
    /// By kind, and then the commonest first.
    pub white: Vec<TopicScore>,
    pub black: Vec<TopicScore>,
    pub tactics: Vec<TacticCount>,
    /// Those that are worth the most points first.
    pub strengths: Vec<ProfileFinding>,
    pub weaknesses: Vec<ProfileFinding>,
}

/// The three sets of appearances that a profile compares.
pub(super) struct TopicComparison<'a> {
    pub player: &'a ByColor<Topics>,
    pub archive: &'a ByColor<Topics>,
    /// The archive without the player's own appearances.
    pub others: ByColor<Topics>,
}

/// One topic in each of those sets.
struct TopicRow {
    topic: ProfileTopic,
    player: ScoreSums,
    archive: ScoreSums,
    others: ScoreSums,
}

impl TopicComparison<'_> {
    fn rows(&self, side: Color) -> Vec<TopicRow> {
        let row = |topic, part: &dyn Fn(&Topics) -> ScoreSums| TopicRow {
            topic,
            player: part(&self.player[side]),
            archive: part(&self.archive[side]),
            others: part(&self.others[side]),
        };
        let mut rows = Vec::new();
        let archive = self.archive[side].openings();
        let others = self.others[side].openings();
        for (name, player) in self.player[side].openings() {
            rows.push(TopicRow {
                topic: ProfileTopic { kind: TopicKind::Opening, name, value: name, side: None },
                player,
                archive: archive.get(name).copied().unwrap_or_default(),
                others: others.get(name).copied().unwrap_or_default(),
            });
        }
        let holders = [Holder::Player, Holder::Opponent];
        for &motif in Motif::VARIANTS.iter().filter(|motif| motif.group() != Group::Tactic) {
            rows.extend(
                holders.iter().map(|&holder| row(ProfileTopic::of_motif(motif, holder), &|it| it.motif(motif, holder))),
            );
        }
        for &kind in EndingKind::VARIANTS {
            let topic = ProfileTopic { kind: TopicKind::Ending, name: kind.words(), value: kind.into(), side: None };
            rows.push(row(topic, &|topics| topics.ending(kind)));
        }
        rows.retain(|row| row.player.games > 0);
        rows.sort_by_key(|row| (row.topic.kind, Reverse(row.player.games), row.topic.name));
        rows
    }

    fn scores(&self, side: Color, tests: &mut Vec<(TopicTest, Deviation)>) -> Vec<TopicScore> {
        let score = |TopicRow { topic, player, archive, others }| {
            let deviation = significance::in_score(
                TopicSample { topic: player, all: self.player[side].all },
                TopicSample { topic: others, all: self.others[side].all },
                topic.side.is_some(),
            );
            let overall_score = self.player[side].all.mean_score();
            let test = TopicTest { topic, colour: Some(side), results: player, overall_score };
            tests.extend(deviation.map(|deviation| (test, deviation)));
            TopicScore {
                topic,
                games: player.games,
                wins: player.count(PlayerResult::Win),
                draws: player.count(PlayerResult::Draw),
                losses: player.count(PlayerResult::Loss),
                percent: percent(player.games, self.player[side].all.games),
                archive_percent: percent(archive.games, self.archive[side].all.games),
                score: player.score(),
                archive_score: archive.score(),
                rated_games: player.rated_games,
                rated_score: player.rated_score(),
                expected_score: player.expected_score(),
            }
        };
        self.rows(side).into_iter().map(score).collect()
    }

    fn tactics(&self, tests: &mut Vec<(TopicTest, Deviation)>) -> Vec<TacticCount> {
        let mut counts = Vec::new();
        for &motif in Motif::VARIANTS.iter().filter(|motif| motif.group() == Group::Tactic) {
            let sample = |topics, holder| TopicSample {
                topic: with_either_colour(topics, |topics| topics.motif(motif, holder)),
                all: with_either_colour(topics, |topics| topics.all),
            };
            for holder in [Holder::Player, Holder::Opponent].into_iter().filter(|_| !FINISHES.contains(&motif)) {
                let own = sample(self.player, holder);
                let test = TopicTest {
                    topic: ProfileTopic::of_motif(motif, holder),
                    colour: None,
                    results: own.topic,
                    overall_score: own.all.mean_score(),
                };
                tests.extend(
                    significance::in_frequency(own, sample(&self.others, holder)).map(|deviation| (test, deviation)),
                );
            }
            let made = sample(self.player, Holder::Player);
            let fell_to = sample(self.player, Holder::Opponent);
            let rate = |sample: TopicSample| percent(sample.topic.games, sample.all.games);
            counts.push(TacticCount {
                name: motif.words(),
                motif,
                made: made.topic.games,
                fell_to: fell_to.topic.games,
                made_per_100_games: rate(made),
                fell_to_per_100_games: rate(fell_to),
                archive_per_100_games: rate(sample(self.archive, Holder::Player)),
            });
        }
        counts.retain(|count| count.made + count.fell_to > 0);
        counts.sort_by_key(|count| (Reverse(count.made + count.fell_to), count.name));
        counts
    }

    pub fn preparation(&self) -> Preparation {
        let mut tests = Vec::new();
        let white = self.scores(Color::White, &mut tests);
        let black = self.scores(Color::Black, &mut tests);
        let tactics = self.tactics(&mut tests);
        let (strengths, weaknesses) = findings::ranked(tests);
        Preparation { white, black, tactics, strengths, weaknesses }
    }
}
