//! Picks the positions to learn from. All are quiet, since the search settles captures before it asks the net.

use std::path::PathBuf;

use anyhow::Result;
use fastrand::Rng;
use pgnlike_chess::features::{Material, Replay, board_hash, exchange};
use rustc_hash::FxHashSet;
use shakmaty::{Chess, Color, Move, Position};

use super::{sample::ScoredPosition, stockfish::StockfishNet};
use crate::games::for_each_game;

/// The shares of the games' own positions that are taken, by how the material stands.
const SHARE_OF_LEVEL: f32 = 0.2;
const SHARE_OF_ONE_PAWN: f32 = 0.5;
/// Endings are long, and their positions are much alike.
const SHARE_OF_ENDINGS: f32 = 0.5;
/// How often a capture that nobody played is tried. It teaches what a piece down for nothing looks like.
const SHARE_OF_CAPTURES: f32 = 0.18;
/// How often any move at all is tried, as a search does.
const SHARE_OF_MOVES: f32 = 0.08;
/// The first positions of a game belong to everyone, and are not kept out with it.
const BOOK_PLIES: usize = 14;
const ONE_GAME_HELD_OUT_IN: u64 = 100;

#[derive(Default)]
pub(super) struct TrainingSet {
    pub training: Vec<ScoredPosition>,
    /// From games that the fit is tested on, and does not learn from.
    pub held_out: Vec<ScoredPosition>,
}

struct Chooser {
    stockfish: StockfishNet,
    rng: Rng,
    seen: FxHashSet<u64>,
}

/// Each position once, with its score. No position of the games in `except` is among them.
pub(super) fn choose(pgn: &[PathBuf], except: &[PathBuf], stockfish: StockfishNet, rng: Rng) -> Result<TrainingSet> {
    let mut chooser = Chooser { stockfish, rng, seen: FxHashSet::default() };
    let mut games_seen = FxHashSet::default();
    for_each_game(except, |game| {
        let replay = Replay::new(&game.line, game.finish());
        games_seen.insert(game.line.id());
        chooser.seen.extend((BOOK_PLIES..=replay.plies()).map(|ply| replay.hash(ply)));
    })?;
    let mut samples = TrainingSet::default();
    for_each_game(pgn, |game| {
        let id = game.line.id();
        if game.line.fen().is_none() && games_seen.insert(id) {
            let list = if id.0 % ONE_GAME_HELD_OUT_IN == 0 { &mut samples.held_out } else { &mut samples.training };
            for position in Replay::new(&game.line, game.finish()).positions() {
                list.extend(chooser.played(position));
                list.extend(chooser.unplayed(position));
            }
        }
    })?;
    Ok(samples)
}

impl Chooser {
    fn played(&mut self, position: &Chess) -> Option<ScoredPosition> {
        let quiet = after_captures(position.clone());
        if self.rng.f32() < share(&quiet) { self.take(&quiet) } else { None }
    }

    /// What follows a random move.
    fn unplayed(&mut self, position: &Chess) -> Option<ScoredPosition> {
        let moves = match self.rng.f32() {
            roll if roll < SHARE_OF_CAPTURES => position.capture_moves(),
            roll if roll < SHARE_OF_CAPTURES + SHARE_OF_MOVES => position.legal_moves(),
            _ => return None,
        };
        let mut after = position.clone();
        after.play_unchecked(self.rng.choice(moves)?);
        self.take(&after_captures(after))
    }

    fn take(&mut self, position: &Chess) -> Option<ScoredPosition> {
        let board = position.board();
        let turn = position.turn();
        let is_wanted = !position.is_check() && self.seen.insert(board_hash(board, turn));
        is_wanted.then(|| ScoredPosition::new(board, turn, self.stockfish.score(board, turn)))
    }
}

/// Plays captures for as long as one wins material.
fn after_captures(mut position: Chess) -> Chess {
    while let Some(capture) = best_capture(&position) {
        position.play_unchecked(capture);
    }
    position
}

fn best_capture(position: &Chess) -> Option<Move> {
    let winning = position.capture_moves().into_iter().filter(|&capture| exchange::outcome(position, capture) > 0);
    winning.max_by_key(|&capture| exchange::outcome(position, capture))
}

fn share(position: &Chess) -> f32 {
    let material = Material::of(position.board());
    let pawns = |side| material.count(side, shakmaty::Role::Pawn);
    let pawn_gap = pawns(Color::White).abs_diff(pawns(Color::Black));
    let is_ending = material.pieces(Color::White) + material.pieces(Color::Black) <= 16;
    let by_balance = match pawn_gap {
        _ if material.pieces(Color::White) != material.pieces(Color::Black) => 1.0,
        0 => SHARE_OF_LEVEL,
        1 => SHARE_OF_ONE_PAWN,
        _ => 1.0,
    };
    if is_ending { by_balance * SHARE_OF_ENDINGS } else { by_balance }
}
