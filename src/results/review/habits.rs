//! A habit, with the player's examples of it and its lessons.

use serde::Serialize;

use super::{Citation, Findings, fen, lessons::ModelPlay};
use crate::{
    error::Result,
    features::evaluation::Advantage,
    index::store::Store,
    results::{Report, tenths},
    studies::review::{Fault, Habit, Lesson, RankedHabit},
};

const EXAMPLES: usize = 3;

/// One of the player's own mistakes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HabitExample {
    #[serde(flatten)]
    pub game: Citation,
    /// Before the move, or where the time ran out.
    pub fen: String,
    /// Both in UCI, and left out for a loss on time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub better: Option<String>,
    pub text: String,
}

fn loss_on_time(report: &Report, fault: &Fault) -> String {
    let standing = match Advantage::of(fault.score) {
        Advantage::Won => "a won position",
        Advantage::Better => "the better position",
        Advantage::Level => "a level position",
        Advantage::Worse | Advantage::Lost => "a worse position that could be held",
    };
    format!("the time ran out after {}, in {standing}", report.features().replay.numbered_san(fault.ply))
}

impl HabitExample {
    fn new(fault: &Fault, store: &Store) -> Result<HabitExample> {
        let game = &fault.reviewed_game.game;
        let report = Report::new(game.line.id().into(), game.clone());
        let replay = &report.features().replay;
        let mode = game.line.castling_mode();
        let mistake = fault.mistake.as_ref();
        let mut text = mistake.map_or_else(|| loss_on_time(&report, fault), |mistake| report.mistake_words(mistake));
        if let Some(clock) = game.extras().clock(fault.ply).filter(|_| fault.habit == Habit::TimeTrouble) {
            text += &format!("; {} s were left", tenths(clock.milliseconds as f32 / 1000.0));
        }
        Ok(HabitExample {
            game: Citation::new(store, game, fault.ply, fault.reviewed_game.side)?,
            fen: fen(&replay.positions()[fault.ply.index() - usize::from(mistake.is_some())]),
            played: mistake.map(|mistake| replay.steps[mistake.ply.index()].turn().uci(mode)),
            better: mistake.map(|mistake| mistake.better[0].to_uci(mode).to_string()),
            text,
        })
    }
}

/// A kind of mistake, with what it has cost.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReviewedHabit {
    pub name: String,
    pub text: String,
    pub mistakes: usize,
    pub games: usize,
    pub points: f64,
    pub examples: Vec<HabitExample>,
    pub lessons: Vec<ModelPlay>,
    #[serde(skip)]
    pub habit: Habit,
}

impl ReviewedHabit {
    /// A single game shows all its mistakes. Otherwise each example is from another game.
    pub(super) fn new(ranked: &RankedHabit, lessons: &[Lesson], findings: &Findings) -> Result<ReviewedHabit> {
        let is_single_game = findings.reviewed_games.len() == 1;
        let mut examples: Vec<&Fault> = Vec::new();
        for fault in &ranked.faults {
            let is_new = || examples.iter().all(|known| !std::ptr::eq(known.reviewed_game, fault.reviewed_game));
            if is_single_game || (examples.len() < EXAMPLES && is_new()) {
                examples.push(fault);
            }
        }
        Ok(ReviewedHabit {
            name: ranked.habit.name(),
            text: ranked.habit.words(),
            mistakes: ranked.faults.len(),
            games: ranked.games,
            points: (ranked.cost as f64 / 10.0).round() / 100.0,
            examples: examples
                .into_iter()
                .map(|fault| HabitExample::new(fault, findings.own))
                .collect::<Result<_>>()?,
            lessons: lessons.iter().map(|lesson| ModelPlay::new(lesson, findings)).collect::<Result<_>>()?,
            habit: ranked.habit,
        })
    }
}
