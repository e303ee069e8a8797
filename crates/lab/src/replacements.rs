//! Times our own board and 16-bit net against what could stand in their place, on real games.

use std::{
    hint::black_box,
    path::PathBuf,
    time::{Duration, Instant},
};

use shakmaty::{Bitboard, Board, Chess, Move, Position, Rank};

use super::games::for_each_game;
use crate::{
    derived::Deriver,
    error::Result,
    features::{
        Replay,
        estimate::{self, Block, HIDDEN, INPUTS, LANES, OUTPUTS, Tracks, WEIGHTS},
        net,
    },
    game::{Game, Turn},
};

/// Games are timed in batches of this many, and each batch's best round counts. So other work on the machine,
/// which seldom interrupts every round of so short a job, hardly shows.
const BATCH: usize = 25;
const ROUNDS: usize = 7;

type Inputs = [[i16; LANES]; INPUTS];

/// A game with all that the timed jobs start from.
struct Prepared {
    game: Game,
    replay: Replay,
    turns: Vec<Turn>,
    inputs: Vec<Inputs>,
}

impl Prepared {
    fn new(game: Game) -> Prepared {
        let replay = Replay::new(&game.line, game.finish());
        let turns = replay.steps[1..].iter().map(|step| step.turn()).collect();
        let tracks = Tracks::of(&replay);
        let firsts = (0..replay.steps.len()).step_by(LANES);
        let inputs = firsts.map(|first| Block { replay: &replay, tracks: &tracks, first }.inputs()).collect();
        Prepared { game, replay, turns, inputs }
    }
}

/// What a replay needs of each position.
#[derive(PartialEq)]
struct Reached {
    board: Board,
    is_check: bool,
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn replay_on_our_board(prepared: &Prepared) -> Vec<Reached> {
    let mut reached = Vec::with_capacity(prepared.turns.len());
    let mut cursor = prepared.game.line.cursor();
    while let Some(played) = cursor.advance() {
        black_box(played);
        let position = &cursor.position;
        reached.push(Reached { board: position.board(), is_check: position.is_in_check(position.turn) });
    }
    reached
}

/// Does the work of decoding a stored move: it finds the pieces that could reach the target, and what stands where.
#[inline(always)]
fn decoded_again(position: &Chess, turn: Turn) -> Option<Turn> {
    let Turn::Move(Move::Normal { from, to, promotion: None, .. }) = turn else { return Some(turn) };
    let board = position.board();
    let side = position.turn();
    let capture = board.role_at(to);
    let mut movers = board.attacks_to(to, side, Bitboard::EMPTY);
    if capture.is_none() {
        let target = Bitboard::from(to);
        let back = side.fold_wb(-8, 8);
        let origins = target.shift(back) | (target & side.relative_rank(Rank::Fourth)).shift(2 * back);
        movers = movers & !board.pawns() | origins & board.pawns() & position.us();
    }
    let from = (movers & Bitboard(!0 << u8::from(from))).first()?;
    Some(Turn::Move(Move::Normal { role: board.role_at(from)?, from, to, capture, promotion: None }))
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn replay_on_shakmatys_board(prepared: &Prepared) -> Vec<Reached> {
    let mut reached = Vec::with_capacity(prepared.turns.len());
    let mut position = prepared.game.line.start();
    for &turn in &prepared.turns {
        let Some(turn) = decoded_again(&position, turn) else { break };
        turn.play(&mut position);
        reached.push(Reached { board: position.board().clone(), is_check: position.is_check() });
    }
    reached
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn net_in_floats(prepared: &Prepared) {
    for ply in 0..prepared.replay.steps.len() {
        let mut inputs = [0.0; INPUTS];
        for (input, row) in inputs.iter_mut().zip(&prepared.inputs[ply / LANES]) {
            *input = f32::from(row[ply % LANES]);
        }
        black_box(net::evaluate::<INPUTS, HIDDEN, OUTPUTS>(&WEIGHTS.net, &inputs));
    }
}

/// In microseconds a game.
fn time<'a, T>(games: &'a [Prepared], mut job: impl FnMut(&'a Prepared) -> T) -> f64 {
    let mut best = vec![Duration::MAX; games.len().div_ceil(BATCH)];
    for _ in 0..ROUNDS {
        for (batch, best) in games.chunks(BATCH).zip(&mut best) {
            let start = Instant::now();
            for game in batch {
                black_box(job(game));
            }
            *best = start.elapsed().min(*best);
        }
    }
    1e6 * best.iter().sum::<Duration>().as_secs_f64() / games.len() as f64
}

fn compare(job: &str, ours: f64, other_name: &str, other: f64) {
    println!("{job}: ours {ours:.2}, {other_name} {other:.2}, which is {:.2} times as long", other / ours);
}

/// Gives whether both boards reach the same positions.
pub(super) fn measure(paths: &[PathBuf]) -> Result<bool> {
    let mut games = Vec::new();
    for_each_game(paths, |game| games.push(Prepared::new(game)))?;
    println!("{} games, in microseconds a game", games.len());

    let mut deriver = Deriver::default();
    let deriving = time(&games, |prepared| deriver.derive(&prepared.game, |derived| _ = black_box(derived)));
    println!("all derived data: {deriving:.2}");
    compare("replay", time(&games, replay_on_our_board), "shakmaty", time(&games, replay_on_shakmatys_board));
    // Outside the estimate the 16-bit net is compiled otherwise, so the whole estimate stands for it.
    let estimating = time(&games, |prepared| estimate::estimate(&prepared.replay));
    compare("the whole estimate of sharpness", estimating, "its net alone in floats", time(&games, net_in_floats));

    Ok(!games.is_empty() && games.iter().all(|game| replay_on_our_board(game) == replay_on_shakmatys_board(game)))
}
