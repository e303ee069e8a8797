//! Positions to solve, from a game's tactics, sacrifices and mistakes. See `docs/methods.md#exercises-and-reviews`.
//!
//! `theme` lists what a game has to show, and `filter` says which of that a query asks for. `solution` plays out the
//! moves, each of which an `analyst` must find to meet a `standard`. `moment` and `mistake` set the
//! position before a key move and before a bad one.

mod analyst;
mod filter;
mod mistake;
mod moment;
mod solution;
mod standard;
mod theme;

use std::{cmp::Reverse, ops::RangeInclusive};

use shakmaty::{Chess, Color, Move, Position};

use self::solution::{Solution, Solver, other_mates};
pub(crate) use self::{
    analyst::{Analyst, OwnSearch},
    filter::ExerciseFilter,
    mistake::of_mistake,
    moment::of_moments,
    solution::Payoff,
    theme::{Theme, ThemeSubject},
};
use crate::{
    error::Result,
    features::Features,
    ideas::{Ideas, Motif},
    mistakes::Mistake,
    moments::KeyMoment,
};

pub(crate) enum Origin {
    /// A tactic or a sacrifice that was played, and was the only way to win.
    Win,
    /// The move that a game is shown for, which need not be the only good one.
    KeyMoment(KeyMoment),
    /// The solver's own, in the place of which any good move will do.
    Mistake(Mistake),
}

pub(crate) struct Puzzle {
    pub origin: Origin,
    /// That of the first move in the game, counted from 1.
    pub ply: usize,
    /// With the solver to move.
    pub position: Chess,
    /// The moves of both sides. The first and the last are the solver's.
    pub solution: Vec<Move>,
    /// For each of those, other moves of the solver's that are known to do as well.
    pub alternatives: Vec<Vec<Move>>,
    pub ending: Payoff,
    /// What the solution shows, in the order of its moves.
    pub themes: Vec<Theme>,
    /// The structures and plans that were asked for, in the course of which it comes.
    pub setting: Vec<Motif>,
}

impl Puzzle {
    pub fn side(&self) -> Color {
        self.position.turn()
    }

    fn plies(&self) -> RangeInclusive<usize> {
        self.ply..=self.ply + self.solution.len() - 1
    }

    fn overlaps(&self, plies: RangeInclusive<usize>) -> bool {
        plies.start() <= self.plies().end() && self.ply <= *plies.end()
    }
}

/// The exercises of one game, in the order of their moves. No two share a move.
pub(crate) fn find(
    features: &Features,
    ideas: &Ideas,
    filter: &ExerciseFilter,
    analyst: &mut dyn Analyst,
) -> Result<Vec<Puzzle>> {
    let replay = &features.replay;
    let themes = theme::themes(features, ideas);
    let mut wanted: Vec<&Theme> = themes.iter().filter(|theme| filter.is_for(theme)).collect();
    wanted.sort_by_key(|theme| Reverse(theme.clarity()));

    let mut solver = Solver::new(replay, analyst);
    let mut found: Vec<Puzzle> = Vec::new();
    for theme in wanted {
        for ply in theme.starts(replay) {
            let is_taken = |plies: RangeInclusive<usize>| found.iter().any(|other| other.overlaps(plies.clone()));
            if is_taken(ply..=theme.last_ply) || !filter.suits(ideas, theme.side, ply..=theme.ply) {
                continue;
            }
            let Some(Solution { moves, ending }) = solver.solve(theme, ply)? else { continue };
            let is_shown = |theme: &&Theme| theme.is_shown_by(replay, ply, &moves);
            let shown: Vec<Theme> = themes.iter().filter(is_shown).cloned().collect();
            let is_too_short = moves.len() == 1 && !filter.is_for_a_mate();
            if is_too_short || !is_shown(&theme) || !filter.is_met_by(&shown) || is_taken(ply..=ply + moves.len() - 1) {
                continue;
            }
            let position = replay.positions()[ply - 1].clone();
            found.push(Puzzle {
                origin: Origin::Win,
                ply,
                alternatives: other_mates(&position, &moves),
                position,
                solution: moves,
                ending,
                themes: shown,
                setting: filter.setting(),
            });
            break;
        }
    }
    found.sort_by_key(|exercise| exercise.ply);
    Ok(found)
}
