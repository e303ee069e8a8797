//! Exercises from the games that a query finds.

use std::{
    convert::identity,
    ops::{ControlFlow, Range},
};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{answer::Answer, hit::Side};
use crate::{
    deadline::Deadline,
    engine::{Advisers, Settings},
    error::Result,
    exercises::{self, Analyst, OwnSearch, Wish},
    output::{ExerciseReport, Report, json_line},
    search::Hit,
    watcher::{Watcher, Work},
};

/// Some searches find games with hardly a tactic, so at most this many are looked through for each exercise wanted.
const GAMES_FOR_AN_EXERCISE: usize = 100;
const FEWEST_GAMES: usize = 1000;
/// So that few games are searched in vain after the last exercise has been found.
const GAMES_FOR_A_THREAD: usize = 4;

/// The exercises that a search gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exercises {
    /// In the order of their games.
    pub exercises: Vec<Exercise>,
    /// Remarks on the query, such as a name that fits several players or none.
    pub notes: Vec<String>,
}

/// A position in which one move clearly wins, and no other does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exercise {
    /// The id of its game.
    pub id: String,
    /// The half-move of the game that solves it, counted from 1.
    pub ply: u16,
    /// Who is to move and win.
    pub side: Side,
    /// The position.
    pub fen: String,
    /// The moves of both sides in UCI. The first and the last are the solver's.
    pub solution: Vec<String>,
    /// The names of the motifs that the solution shows.
    pub motifs: Vec<String>,
    /// The exercise as a chapter in PGN.
    pub pgn: String,
    /// The object that `pgnlike exercises --format json` prints.
    pub json: String,
}

impl Exercise {
    pub(super) fn of(number: usize, report: &ExerciseReport) -> Exercise {
        Exercise {
            id: report.id.clone(),
            ply: report.ply.0,
            side: report.solver.fold_wb(Side::White, Side::Black),
            fen: report.fen.clone(),
            solution: report.solution.split(' ').map(Into::into).collect(),
            motifs: report.motifs.iter().map(|&motif| <&str>::from(motif).into()).collect(),
            pgn: report.chapter(number),
            json: json_line(report).trim_end().into(),
        }
    }
}

/// The exercises of one answer.
#[derive(Default)]
pub(crate) struct Harvest {
    pub exercises: Vec<ExerciseReport>,
    /// How many games were looked through.
    pub games: usize,
    /// Whether the search was given up, with too few exercises and perhaps more games.
    pub is_given_up: bool,
}

/// Who judges the moves.
enum Judge<'a> {
    Evaluator(Deadline),
    Engine(Advisers<'a>),
}

impl Answer<'_> {
    fn exercises_in(&self, hit: Hit, judge: &Judge) -> Result<Vec<ExerciseReport>> {
        let Hit { id, game, motif_sides, sacrifice_sides, .. } = hit;
        let wish = Wish { filters: &self.prepared.query().filters, motif_sides, sacrifice_sides };
        let report = Report { reference: self.reference.clone(), ..Report::new(id, game) };
        let find = |analyst: &mut dyn Analyst| exercises::find(&report.features, report.ideas(), &wish, analyst);
        let found = match judge {
            Judge::Evaluator(deadline) => find(&mut OwnSearch(*deadline))?,
            Judge::Engine(advisers) => advisers.lend(|adviser| find(adviser))?,
        };
        Ok(found.iter().map(|exercise| ExerciseReport::new(&report, exercise)).collect())
    }

    /// Goes through the games in order. The query's limit and offset count exercises.
    pub fn exercises(&self, engine: Option<&Settings>, watcher: &dyn Watcher) -> Result<Harvest> {
        let query = self.prepared.query();
        let judge = match engine {
            Some(settings) => Judge::Engine(Advisers::new(settings)),
            None => Judge::Evaluator(self.prepared.deadline()),
        };
        let Range { start: offset, end } = query.page();
        let most_games = end.saturating_mul(GAMES_FOR_AN_EXERCISE).max(FEWEST_GAMES);
        if end == usize::MAX {
            watcher.begin(Work::Games(self.count()?));
        }

        let mut harvest = Harvest::default();
        // Many games fall into the same trap.
        let mut seen = FxHashSet::default();
        let mut is_new = |exercise: &ExerciseReport| exercise.marks().into_iter().all(|mark| seen.insert(mark));
        self.prepared.hits_in(0..most_games, GAMES_FOR_A_THREAD * rayon::current_num_threads(), identity, |hits| {
            let found: Vec<_> =
                hits.into_par_iter().map(|hit| self.exercises_in(hit, &judge)).collect::<Result<_>>()?;
            watcher.advance(found.len() as u64);
            for of_game in found {
                harvest.games += 1;
                harvest.exercises.extend(of_game.into_iter().filter(&mut is_new));
                if harvest.exercises.len() >= end {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        harvest.is_given_up = harvest.games == most_games && harvest.exercises.len() < end;
        harvest.exercises.truncate(end);
        harvest.exercises.drain(..offset.min(harvest.exercises.len()));
        Ok(harvest)
    }
}
