//! A player's strengths and weaknesses, folded and in the order of what they are worth.
//!
//! Stability: `ProfileFinding` is JSON of `players`.

use serde::Serialize;
use shakmaty::Color;

use super::{
    preparation::{ProfileTopic, TopicKind},
    results::rounded,
    significance::{self, Deviation},
};
use crate::{
    ideas::Motif,
    index::store::appearances::{PlayerResult, ScoreSums},
};

#[derive(Serialize)]
pub struct ProfileFinding {
    #[serde(flatten)]
    pub topic: ProfileTopic,
    /// `None` for a tactic, and for what holds with either colour.
    pub colour: Option<&'static str>,
    pub games: u32,
    pub wins: u32,
    pub losses: u32,
    /// How many points the difference from what is usual comes to, over all these games.
    pub points: f64,
    /// The two halves of the sentence in `text`.
    pub subject: String,
    pub detail: String,
    pub text: String,
}

/// The games of one topic, to be compared with what is usual.
#[derive(Clone, Copy)]
pub(super) struct TopicTest {
    pub topic: ProfileTopic,
    pub colour: Option<Color>,
    pub results: ScoreSums,
    /// The player's score in all games of that colour, from 0 to 1.
    pub overall_score: f64,
}

/// A test that the games bear out.
struct Proven {
    test: TopicTest,
    /// A score from 0 to 1, or a count of games with a tactic.
    usual: f64,
    is_strength: bool,
}

impl Proven {
    fn new(test: TopicTest, deviation: Deviation) -> Proven {
        let is_fallen_to = test.topic.kind == TopicKind::Tactic && test.topic.is_opponents();
        Proven { test, usual: deviation.usual, is_strength: deviation.sigmas > 0.0 && !is_fallen_to }
    }

    fn games(&self) -> f64 {
        self.test.results.finished().into()
    }

    /// Takes in the same finding with the other colour.
    fn pool(&mut self, other: &Proven) {
        self.usual = (self.usual * self.games() + other.usual * other.games()) / (self.games() + other.games());
        self.test.results += other.test.results;
        self.test.colour = None;
    }

    /// A knight fork is a fork too, so the wider finding tells both.
    fn covers(&self, other: &Proven) -> bool {
        let is = |proven: &Proven, motif: Motif| proven.test.topic.value == <&str>::from(motif);
        is(self, Motif::Fork) && is(other, Motif::KnightFork) && self.test.topic.side == other.test.topic.side
    }

    fn points(&self) -> f64 {
        let score = self.test.results.mean_score();
        match self.test.topic.kind {
            // Each game more with the tactic is worth what such games differ by from the player's others.
            TopicKind::Tactic => (self.games() - self.usual) * (score - self.test.overall_score),
            _ => self.games() * (score - self.usual),
        }
        .abs()
    }

    fn finding(&self) -> ProfileFinding {
        let TopicTest { topic, colour, results, .. } = self.test;
        let games = results.games;
        let (subject, detail) = if topic.kind == TopicKind::Tactic {
            let verb = if topic.is_opponents() { "falls to" } else { "makes" };
            (topic.name.to_owned(), format!("{verb} it in {games} games, where {:.0} would be usual", self.usual))
        } else {
            let played_as = colour.map_or("with either colour", |side| side.fold_wb("as White", "as Black"));
            let [score, usual] = [results.mean_score(), self.usual].map(|score| rounded(100.0 * score));
            let detail = format!("scores {score:.1}% in {games} games, where {usual:.1}% would be usual");
            (format!("{}, {played_as}", topic.label()), detail)
        };
        ProfileFinding {
            topic,
            colour: colour.map(|side| side.fold_wb("white", "black")),
            games,
            wins: results.count(PlayerResult::Win),
            losses: results.count(PlayerResult::Loss),
            points: rounded(self.points()),
            text: format!("{subject}: {detail}"),
            subject,
            detail,
        }
    }
}

/// The strengths and the weaknesses, each with the most points first.
pub(super) fn ranked(tests: Vec<(TopicTest, Deviation)>) -> (Vec<ProfileFinding>, Vec<ProfileFinding>) {
    let mut all: Vec<Proven> = Vec::new();
    for (test, deviation) in significance::borne_out(tests) {
        let new = Proven::new(test, deviation);
        match all.iter_mut().find(|old| old.test.topic == test.topic && old.is_strength == new.is_strength) {
            Some(with_other_colour) => with_other_colour.pool(&new),
            None => all.push(new),
        }
    }
    all.sort_by(|a, b| b.points().total_cmp(&a.points()));
    let of_kind = |is_strength| {
        let own = all.iter().filter(|proven| proven.is_strength == is_strength);
        own.filter(|proven| !all.iter().any(|wider| wider.covers(proven))).map(Proven::finding).collect()
    };
    (of_kind(true), of_kind(false))
}
