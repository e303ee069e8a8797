//! A player's habits, ranked by the points that they cost.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::{Habit, ReviewedGame, clock::is_lost_on_time};
use crate::{
    features::{Replay, evaluation::Advantage},
    game::{Ply, Speed},
    mistakes::{Mistake, chances},
};

/// In thousandths, as all costs are.
const POINT: i32 = 1000;
/// A kind of ending has a habit to itself if it has one in so many of the faults.
const RAREST: usize = 50;
/// Of two like mistakes, one in a game that was lost makes the better example. So does one that was thought over.
const FOR_A_LOSS: i32 = 200;
const FOR_TIME_TO_THINK: i32 = 300;

/// A mistake, or a loss on time.
pub(crate) struct Fault<'a> {
    pub reviewed_game: &'a ReviewedGame,
    /// For a loss on time, the last that was played.
    pub ply: Ply,
    pub mistake: Option<Mistake>,
    /// In centipawns for the player, before it.
    pub score: i32,
    pub habit: Habit,
    cost: i32,
}

pub(crate) struct RankedHabit<'a> {
    pub habit: Habit,
    /// The best examples first.
    pub faults: Vec<Fault<'a>>,
    pub games: usize,
    pub cost: i64,
}

impl Fault<'_> {
    fn merit(&self) -> i32 {
        let is_lost = self.reviewed_game.game.tags.result().winner() == Some(!self.reviewed_game.side);
        let had_time = self.reviewed_game.game.tags.speed() != Speed::Bullet;
        self.mistake.as_ref().map_or(self.cost, Mistake::cost)
            + i32::from(is_lost) * FOR_A_LOSS
            + i32::from(had_time) * FOR_TIME_TO_THINK
    }
}

/// None for a game that has not been examined.
fn faults_in(reviewed_game: &ReviewedGame) -> Vec<Fault<'_>> {
    let ReviewedGame { game, side } = reviewed_game;
    let Some(examination) = game.examination() else { return Vec::new() };
    let replay = Replay::new(&game.line, game.finish());
    let mut faults = Vec::new();
    for mistake in Mistake::all(examination, &replay).into_iter().filter(|mistake| mistake.side == *side) {
        let habit = Habit::of(game, &replay, &mistake);
        let Mistake { ply, before: score, .. } = mistake;
        faults.push(Fault { reviewed_game, ply, score, habit, cost: mistake.cost(), mistake: Some(mistake) });
    }
    if let Some(&last) = examination.scores.last().filter(|_| is_lost_on_time(game, *side)) {
        let score = side.fold_wb(i32::from(last), -i32::from(last));
        let ply = Ply::at(replay.plies());
        faults.push(Fault {
            reviewed_game,
            ply,
            mistake: None,
            score,
            habit: Habit::LosesOnTime,
            cost: chances(score),
        });
    }
    // Nothing is at stake in a game that is lost already.
    faults.retain(|fault| Advantage::of(fault.score) != Advantage::Lost);
    // However often it is thrown away and given back, a game is one point.
    let total: i32 = faults.iter().map(|fault| fault.cost).sum();
    if total > POINT {
        faults.iter_mut().for_each(|fault| fault.cost = fault.cost * POINT / total);
    }
    faults
}

/// In the order of the games and their moves.
pub(crate) fn faults(reviewed_games: &[ReviewedGame]) -> Vec<Fault<'_>> {
    reviewed_games.par_iter().flat_map_iter(faults_in).collect()
}

fn grouped(faults: Vec<Fault>) -> Vec<Vec<Fault>> {
    let mut groups: Vec<Vec<Fault>> = Vec::new();
    for fault in faults {
        match groups.iter_mut().find(|group| group[0].habit == fault.habit) {
            Some(group) => group.push(fault),
            None => groups.push(vec![fault]),
        }
    }
    groups
}

/// The costliest first. Each fault is in one habit.
pub(crate) fn rank(mut faults: Vec<Fault>) -> Vec<RankedHabit> {
    let habits: Vec<Habit> = faults.iter().map(|fault| fault.habit).collect();
    let is_rare = |&habit: &Habit| habits.iter().filter(|&&other| other == habit).count() * RAREST < habits.len();
    let rare: Vec<Habit> = Habit::all().filter(is_rare).collect();
    for fault in faults.iter_mut().filter(|fault| rare.contains(&fault.habit)) {
        fault.habit = fault.habit.general();
    }
    let mut ranked = Vec::new();
    for mut faults in grouped(faults) {
        let games = faults.chunk_by(|a, b| std::ptr::eq(a.reviewed_game, b.reviewed_game)).count();
        let cost = faults.iter().map(|fault| i64::from(fault.cost)).sum();
        faults.sort_by_cached_key(|fault| Reverse(fault.merit()));
        ranked.push(RankedHabit { habit: faults[0].habit, faults, games, cost });
    }
    ranked.sort_by_key(|habit| Reverse(habit.cost));
    ranked
}
