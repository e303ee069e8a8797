//! Losses from real games, each with its evidence and Stockfish's score once the side has answered the capture.

use std::{ops::Range, path::PathBuf, slice};

use anyhow::{Context, Result};
use pgnlike_chess::{
    features::{
        Appraiser, Replay,
        sacrifice::{
            evidence::{Evidence, LossInGame},
            judgement::{all_evidence, is_hopeless},
            loss,
        },
    },
    game::{Finish, Game, GameResult, MovesId},
};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shakmaty::{Chess, Color, Position};

use super::{FitSacrifices, scores::ScoreCache};
use crate::games::for_each_game;

/// A loss that leaves the first score or more is a sacrifice, and one that leaves the second or less is not.
pub(super) const SOUND: i32 = -50;
pub(super) const NOT_SOUND: i32 = -250;
const DEPTH: u32 = 8;
/// A master who wins from one of these scores may have seen further than that, so the position is searched again.
const UNDERRATED: Range<i32> = -600..-120;
const GREATER_DEPTH: u32 = 12;
/// Amateurs' losses are fewer in the files, and harder to judge.
const WEIGHT_OF_AMATEURS: f32 = 2.0;

/// A choice of games by some bits of their ids, which are hashes. So a change to the rules keeps most of the sample.
#[derive(Clone, Copy)]
struct Sample {
    first_bit: u32,
    one_in: u64,
}

const HELD_OUT: Sample = Sample { first_bit: 24, one_in: 6 };
/// A few of the losses that leave no doubt teach as much as all.
const OF_PLAIN_LOSSES: Sample = Sample { first_bit: 16, one_in: 4 };
/// These are also taught without their result, as a game in progress has none.
const WITHOUT_RESULT: Sample = Sample { first_bit: 36, one_in: 12 };

impl Sample {
    fn has(self, game: &Game) -> bool {
        (game.line.id().0 >> self.first_bit).is_multiple_of(self.one_in)
    }
}

pub(super) struct ScoredLoss {
    pub is_by_an_amateur: bool,
    pub is_held_out: bool,
    pub is_without_result: bool,
    /// The number of losses that it stands for.
    pub weight: f32,
    /// With no search, and after each one.
    pub evidence: Vec<Evidence>,
    /// The piece moved to where it was taken, with a check or a capture.
    is_deliberate: bool,
    side: Color,
    wins: bool,
    /// After the side's answer: if it had a good one and missed it, it had not meant to give the piece.
    answered: Chess,
    pub score: i32,
}

impl ScoredLoss {
    /// Between the two scores, a deliberate offer is a speculative sacrifice sooner than a piece left hanging is.
    pub fn wanted_confidence(&self) -> f32 {
        const BAND: i32 = 140;
        let lowest = if self.is_deliberate { NOT_SOUND } else { SOUND - BAND };
        ((self.score - lowest) as f32 / BAND as f32).clamp(0.0, 1.0)
    }
}

pub(super) struct Gathered {
    pub losses: Vec<ScoredLoss>,
    pub input_names: Vec<String>,
}

fn input_names(game: &Game) -> Option<Vec<String>> {
    let replay = &Replay::new(&game.line, game.finish());
    loss::lasting(replay).first().map(|loss| Evidence::names(LossInGame { replay, loss }))
}

pub(super) fn gather(job: &FitSacrifices, scores: &mut ScoreCache) -> Result<Gathered> {
    let mut seen = FxHashSet::default();
    for_each_game(&job.except, |game| _ = seen.insert(game.line.id()))?;
    let mut losses = Vec::new();
    let mut names = None;
    for path in job.amateurs.iter().chain(&job.pgn) {
        let is_by_an_amateur = job.amateurs.contains(path);
        let games = usual_games(path, &mut seen)?;
        names = names.or_else(|| games.iter().find_map(input_names));
        losses.par_extend(games.par_iter().flat_map_iter(|game| losses_in(game, is_by_an_amateur)));
    }
    score(losses.iter_mut().collect(), DEPTH, scores)?;
    let may_be_deep = |loss: &&mut ScoredLoss| loss.wins && !loss.is_by_an_amateur && UNDERRATED.contains(&loss.score);
    score(losses.iter_mut().filter(may_be_deep).collect(), GREATER_DEPTH, scores)?;
    Ok(Gathered { losses, input_names: names.context("the games have no losses")? })
}

fn score(losses: Vec<&mut ScoredLoss>, depth: u32, scores: &mut ScoreCache) -> Result<()> {
    let positions: Vec<Chess> = losses.iter().map(|loss| loss.answered.clone()).collect();
    for (loss, score) in losses.into_iter().zip(scores.of(&positions, depth)?) {
        loss.score = if loss.answered.turn() == loss.side { score } else { -score };
    }
    Ok(())
}

/// Those from the usual start that have not been seen yet.
fn usual_games(path: &PathBuf, seen: &mut FxHashSet<MovesId>) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for_each_game(slice::from_ref(path), |game| {
        let is_usual = game.line.fen().is_none() && !game.line.castling_mode().is_chess960();
        if is_usual && seen.insert(game.line.id()) {
            games.push(game);
        }
    })?;
    Ok(games)
}

/// Those that the net would be asked about. Their scores are still to come.
fn losses_in(game: &Game, is_by_an_amateur: bool) -> Vec<ScoredLoss> {
    let unknown = Finish { result: GameResult::Unknown, off_the_board: false };
    let finishes = [Some(game.finish()), WITHOUT_RESULT.has(game).then_some(unknown)];
    let mut taught = Vec::new();
    for finish in finishes.into_iter().flatten() {
        let replay = &Replay::new(&game.line, finish);
        for loss in loss::lasting(replay).iter().filter(|loss| !loss.forces_mate) {
            let case = LossInGame { replay, loss };
            let appraiser = &mut Appraiser::new(replay, loss.side);
            let is_plain = is_plain(case, appraiser, is_by_an_amateur);
            if is_hopeless(case, appraiser) || (is_plain && !OF_PLAIN_LOSSES.has(game)) {
                continue;
            }
            let offer = &replay.steps[loss.offer];
            let stands_for = if is_plain { OF_PLAIN_LOSSES.one_in as f32 } else { 1.0 };
            taught.push(ScoredLoss {
                is_by_an_amateur,
                is_held_out: HELD_OUT.has(game),
                is_without_result: finish.result != game.finish().result,
                weight: stands_for * if is_by_an_amateur { WEIGHT_OF_AMATEURS } else { 1.0 },
                evidence: all_evidence(case),
                is_deliberate: offer.to == loss.square && (offer.check || offer.capture.is_some()),
                side: loss.side,
                wins: game.finish().earned().winner() == Some(loss.side),
                answered: replay.positions()[(loss.taken + 1).min(replay.plies())].clone(),
                score: 0,
            });
        }
    }
    taught
}

/// Whether the evaluator's scores and the result leave no doubt. An amateur's result says less.
fn is_plain(LossInGame { replay, loss }: LossInGame, appraiser: &mut Appraiser, is_by_an_amateur: bool) -> bool {
    let [soon, later] = [1, 4].map(|plies| appraiser.quiet_score(loss.taken + plies));
    match replay.winner().map(|winner| winner == loss.side) {
        Some(true) => !is_by_an_amateur && soon.min(later) >= 0,
        Some(false) if !is_by_an_amateur => soon.max(later) <= NOT_SOUND,
        _ => soon.max(later) <= -450,
    }
}
