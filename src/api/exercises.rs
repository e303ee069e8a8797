//! Exercises from the games that a query finds.

use std::{
    convert::identity,
    ops::{ControlFlow, Range},
};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Examiner, Index, answer::Answer};
use crate::{
    deadline::Deadline,
    engine::{Advisers, EngineSettings},
    error::Result,
    game::{Game, GameId},
    index::store::Address,
    mistakes::Mistake,
    query::Whose,
    results::{Exercise, Report, number},
    search::FoundGame,
    studies::{
        exercises,
        exercises::{Analyst, ExerciseFilter, OwnSearch},
        review::Habit,
    },
    watcher::{Watcher, Work},
};

/// Some searches find games with hardly a tactic, so at most this many are looked through for each exercise wanted.
const GAMES_FOR_AN_EXERCISE: usize = 100;
const FEWEST_GAMES: usize = 1000;
/// So that few games are searched in vain after the last exercise has been found.
const GAMES_FOR_A_THREAD: usize = 4;
/// The share of a request's time within which key moves are checked.
const CHECKING_KEY_MOVES: f32 = 0.5;

/// The exercises that a search gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exercises {
    /// In the order of their games.
    pub exercises: Vec<Exercise>,
    /// Remarks on the query, such as a name that fits several players or none.
    pub notes: Vec<String>,
}

/// What exercises are made of.
#[derive(Clone, Copy)]
pub enum ExerciseSource<'a> {
    /// Positions in which just one move wins. Games that are named by id give their key moments too.
    Wins {
        /// Whether all games do.
        moments: bool,
    },
    /// The mistakes of the player that the query names, or else of both sides.
    Mistakes {
        /// The one that is searched.
        index: &'a Index,
        /// Finds the mistakes.
        examiner: Examiner<'a>,
        /// Only those of this kind.
        habit: Option<Habit>,
    },
}

/// The exercises of one answer.
#[derive(Default)]
pub struct ExerciseHarvest {
    /// In the order of their games.
    pub exercises: Vec<Exercise>,
    /// How many games were looked through.
    pub games: usize,
    /// How many of those gave nothing, since there was no time to search them for mistakes.
    pub unexamined: usize,
    /// Whether the search was given up, with too few exercises and perhaps more games.
    pub is_given_up: bool,
    /// Many games fall into the same trap.
    seen: FxHashSet<String>,
}

impl ExerciseHarvest {
    /// Adds the exercises of some games, until there are as many as are wanted.
    fn add(&mut self, games: Vec<Vec<Exercise>>, wanted: usize) -> ControlFlow<()> {
        for of_game in games {
            self.games += 1;
            let is_new = |exercise: &Exercise| exercise.marks().into_iter().all(|mark| self.seen.insert(mark));
            self.exercises.extend(of_game.into_iter().filter(is_new));
            if self.exercises.len() >= wanted {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}

/// Who judges the moves.
enum ExerciseJudge<'a> {
    Evaluator(Deadline),
    Engine(Advisers<'a>),
}

impl ExerciseJudge<'_> {
    fn with<T>(&self, work: impl Fn(&mut dyn Analyst) -> Result<T>) -> Result<T> {
        match self {
            ExerciseJudge::Evaluator(deadline) => work(&mut OwnSearch(*deadline)),
            ExerciseJudge::Engine(advisers) => advisers.lend(|adviser| work(adviser)),
        }
    }
}

struct ExerciseJob<'a> {
    answer: &'a Answer<'a>,
    judge: ExerciseJudge<'a>,
    watcher: &'a dyn Watcher,
    /// With those that the offset passes over.
    wanted: usize,
}

fn block_size() -> usize {
    GAMES_FOR_A_THREAD * rayon::current_num_threads()
}

impl ExerciseJob<'_> {
    fn most_games(&self) -> usize {
        self.wanted.saturating_mul(GAMES_FOR_AN_EXERCISE).max(FEWEST_GAMES)
    }

    /// Only a job without a limit knows how far it has to go.
    fn show_progress(&self) -> Result<()> {
        if self.wanted == usize::MAX {
            self.watcher.begin(Work::Games(self.answer.count()?));
        }
        Ok(())
    }

    fn report(&self, id: GameId, game: Game) -> Report {
        Report { reference: self.answer.reference.clone(), ..Report::new(id, game) }
    }

    /// A key move that is a mistake is not set. Neither is one that there is no time to check, after `until`.
    fn wins_in(&self, hit: FoundGame, moments: bool, until: Deadline) -> Result<Vec<Exercise>> {
        let FoundGame { id, game, motif_sides, sacrifice_sides, is_picked, .. } = hit;
        let filter = ExerciseFilter { filters: &self.answer.prepared.query().filters, motif_sides, sacrifice_sides };
        let report = Report { is_picked: is_picked || moments, ..self.report(id, game) };
        let mut found =
            self.judge.with(|analyst| exercises::find(report.features(), report.ideas(), &filter, analyst))?;
        let mut key_moves =
            if report.is_picked { exercises::of_moments(&report.analysis, &filter, &found) } else { Vec::new() };
        if !key_moves.is_empty() && report.examine_by(until).is_ok() {
            key_moves.retain(|exercise| report.mistakes().iter().all(|mistake| mistake.ply.index() != exercise.ply));
            found.extend(key_moves);
            found.sort_by_key(|exercise| exercise.ply);
        }
        Ok(found.iter().map(|exercise| Exercise::new(&report, exercise)).collect())
    }

    fn wins(&self, moments: bool) -> Result<ExerciseHarvest> {
        let until = self.answer.prepared.deadline().share(CHECKING_KEY_MOVES);
        let mut harvest = ExerciseHarvest::default();
        self.show_progress()?;
        self.answer.prepared.hits_in(0..self.most_games(), block_size(), identity, |hits| {
            let found: Vec<_> =
                hits.into_par_iter().map(|hit| self.wins_in(hit, moments, until)).collect::<Result<_>>()?;
            self.watcher.advance(found.len() as u64);
            Ok(harvest.add(found, self.wanted))
        })?;
        Ok(harvest)
    }

    /// `report` is of the game at the address.
    fn mistakes_in(&self, report: &Report, address: Address, habit: Option<Habit>) -> Result<Vec<Exercise>> {
        let prepared = &self.answer.prepared;
        let sides = prepared
            .sides(address, if prepared.query().filters.names_player() { Whose::Player } else { Whose::Either });
        let replay = &report.features().replay;
        let is_wanted = |mistake: &&Mistake| {
            sides[mistake.side] && habit.is_none_or(|habit| habit.covers(Habit::of(&report.game, replay, mistake)))
        };
        let mut found = Vec::new();
        for mistake in report.mistakes().iter().filter(is_wanted) {
            let exercise = self.judge.with(|analyst| exercises::of_mistake(replay, mistake, analyst))?;
            found.extend(exercise.map(|exercise| Exercise::new(report, &exercise)));
        }
        Ok(found)
    }

    fn mistakes(&self, index: &Index, examiner: Examiner, habit: Option<Habit>) -> Result<ExerciseHarvest> {
        let prepared = &self.answer.prepared;
        let of_game = |(game, &address): (&Game, &Address)| {
            self.mistakes_in(&self.report(index.store.id_of(game)?, game.clone()), address, habit)
        };
        let mut harvest = ExerciseHarvest::default();
        // Each batch of examinations is a commit to the index, so they are larger than the blocks.
        for batch in prepared.best(self.most_games())?.chunks(self.wanted.max(block_size())) {
            let games = examiner.games(index, batch, prepared.deadline())?;
            self.show_progress()?;
            for (games, addresses) in games.chunks(block_size()).zip(batch.chunks(block_size())) {
                let found = games.par_iter().zip(addresses).map(of_game).collect::<Result<_>>()?;
                self.watcher.advance(games.len() as u64);
                harvest.unexamined += games.iter().filter(|game| game.examination().is_none()).count();
                if harvest.add(found, self.wanted).is_break() {
                    return Ok(harvest);
                }
            }
        }
        Ok(harvest)
    }
}

impl Answer<'_> {
    /// Goes through the games in order. The query's limit and offset count exercises.
    pub fn exercises(
        &self,
        setting: ExerciseSource,
        engine: Option<&EngineSettings>,
        watcher: &dyn Watcher,
    ) -> Result<ExerciseHarvest> {
        let deadline = self.prepared.deadline();
        let Range { start: offset, end } = self.prepared.query().page();
        let job = ExerciseJob {
            answer: self,
            judge: engine
                .map_or(ExerciseJudge::Evaluator(deadline), |settings| ExerciseJudge::Engine(Advisers::new(settings))),
            watcher,
            wanted: end,
        };
        let mut harvest = match setting {
            ExerciseSource::Wins { moments } => job.wins(moments)?,
            ExerciseSource::Mistakes { index, examiner, habit } => job.mistakes(index, examiner, habit)?,
        };
        harvest.is_given_up = harvest.games == job.most_games() && harvest.exercises.len() < end;
        harvest.exercises.truncate(end);
        harvest.exercises.drain(..offset.min(harvest.exercises.len()));
        number(&mut harvest.exercises);
        Ok(harvest)
    }
}
