//! Losses from real games, each with its evidence and Stockfish's score once the side has answered the capture.

use std::{path::PathBuf, slice};

use anyhow::Result;
use pgnlike_chess::{
    features::{
        Replay,
        sacrifice::{
            evidence::{Evidence, LossInGame},
            judgement::all_evidence,
            loss::{self, Loss},
        },
    },
    game::{Finish, Game, GameResult, MovesId},
};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{FitSacrifices, scores::ScoreCache};
use crate::games::for_each_game;

/// A loss that leaves the first score or more is a sacrifice, and one that leaves the second or less is not.
pub(super) const SOUND: i32 = -50;
pub(super) const NOT_SOUND: i32 = -250;
const ONE_GAME_HELD_OUT_IN: u64 = 6;
/// Most losses are by a side that goes on to lose and never stands well again. A few of them teach as much as all.
const ONE_HOPELESS_LOSS_IN: u64 = 6;
/// Some games are also taught without their result, as a game in progress has none.
const ONE_GAME_STRIPPED_IN: u64 = 8;

pub(super) struct ScoredLoss {
    /// The number of the file that the game came from.
    pub file: usize,
    pub is_held_out: bool,
    pub is_stripped: bool,
    /// The number of losses that it stands for.
    pub weight: f32,
    pub unsearched: Evidence,
    pub searched: Evidence,
    /// The piece moved to where it was taken, with a check or a capture.
    is_deliberate: bool,
    pub score: i32,
}

impl ScoredLoss {
    /// Between the two scores, a deliberate offer is a speculative sacrifice sooner than a piece left hanging is.
    pub fn wanted_confidence(&self) -> f32 {
        let band = (SOUND - NOT_SOUND) / 2;
        let lowest = if self.is_deliberate { NOT_SOUND } else { NOT_SOUND + band };
        ((self.score - lowest) as f32 / band as f32).clamp(0.0, 1.0)
    }
}

/// A number for a game and a purpose that depends on nothing else, so a change to the rules keeps most of the sample.
fn lot(game: &Game, purpose: &str, seed: u64) -> u64 {
    xxh3_64_with_seed(purpose.as_bytes(), game.line.id().0 ^ seed)
}

pub(super) fn gather(job: &FitSacrifices, scores: &mut ScoreCache) -> Result<Vec<ScoredLoss>> {
    let mut seen = FxHashSet::default();
    for_each_game(&job.except, |game| _ = seen.insert(game.line.id()))?;
    let mut examples = Vec::new();
    for (file, path) in job.pgn.iter().enumerate() {
        let mut own = Vec::new();
        let mut positions = Vec::new();
        let mut signs = Vec::new();
        for game in games_with_losses(path, &mut seen, job)? {
            let replay = Replay::new(&game.line, game.finish());
            for loss in open_questions(&replay) {
                let taught = examples_of(&game, &replay, &loss, file, job.seed);
                if !taught.is_empty() {
                    // After the side's answer: if it had a good one and missed it, it had not meant to give the piece.
                    let answered = (loss.taken + 1).min(replay.plies());
                    positions.push(replay.positions()[answered].clone());
                    signs.push(if replay.turn(answered) == loss.side { 1 } else { -1 });
                    own.push(taught);
                }
            }
        }
        eprintln!("{}: {} losses", path.display(), positions.len());
        for ((taught, sign), score) in own.into_iter().zip(signs).zip(scores.of(&positions)?) {
            examples.extend(taught.into_iter().map(|example| ScoredLoss { score: sign * score, ..example }));
        }
    }
    Ok(examples)
}

/// A forced mate leaves nothing to judge.
fn open_questions(replay: &Replay) -> impl Iterator<Item = Loss> + use<> {
    loss::lasting(replay).into_iter().filter(|loss| !loss.forces_mate)
}

fn games_with_losses(path: &PathBuf, seen: &mut FxHashSet<MovesId>, job: &FitSacrifices) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for_each_game(slice::from_ref(path), |game| {
        let is_usual = game.line.fen().is_none() && !game.line.castling_mode().is_chess960();
        let has_loss = || open_questions(&Replay::new(&game.line, game.finish())).next().is_some();
        if is_usual && seen.insert(game.line.id()) && has_loss() {
            games.push(game);
        }
    })?;
    games.sort_by_cached_key(|game| lot(game, "order", job.seed));
    games.truncate(job.games);
    Ok(games)
}

/// None, one or two examples, whose scores are still to come.
fn examples_of(game: &Game, replay: &Replay, loss: &Loss, file: usize, seed: u64) -> Vec<ScoredLoss> {
    let is_drawn = |purpose, one_in: u64| lot(game, purpose, seed).is_multiple_of(one_in);
    let is_hopeless = is_hopeless(replay, loss);
    if is_hopeless && !is_drawn("hopeless", ONE_HOPELESS_LOSS_IN) {
        return Vec::new();
    }
    let offer = &replay.steps[loss.offer];
    let example = |replay: &Replay, is_stripped: bool| {
        let [unsearched, searched] = all_evidence(LossInGame { replay, loss });
        ScoredLoss {
            file,
            is_held_out: is_drawn("held out", ONE_GAME_HELD_OUT_IN),
            is_stripped,
            weight: if is_hopeless { ONE_HOPELESS_LOSS_IN as f32 } else { 1.0 },
            unsearched,
            searched,
            is_deliberate: offer.to == loss.square && (offer.check || offer.capture.is_some()),
            score: 0,
        }
    };
    let mut examples = vec![example(replay, false)];
    if is_drawn("stripped", ONE_GAME_STRIPPED_IN) {
        let unknown = Finish { result: GameResult::Unknown, off_the_board: false };
        examples.push(example(&Replay::new(&game.line, unknown), true));
    }
    examples
}

/// The side lost the game, and was three pawns behind from the capture on.
fn is_hopeless(replay: &Replay, loss: &Loss) -> bool {
    let is_far_behind = |later: usize| replay.lead(replay.settled(loss.taken + later), loss.side) <= -3;
    replay.finish.result.winner() == Some(!loss.side) && (1..12).all(is_far_behind)
}
