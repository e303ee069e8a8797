//! Where a game's combinations are.
//!
//! A skirmish is a run of captures, promotions and checks with at most one quiet move by each side
//! between them. It is a combination if it changes the balance of material for good, or ends the
//! game. The replay alone tells which do, so most plies cost no look at the board.

use std::ops::RangeInclusive;

use shakmaty::{Chess, Color, Position, Role};

use super::{
    Combination, HalfMove, Prize,
    pieces::PlacedPiece,
    play_out::{self, ForcedLine},
    verdict::{is_exercise, victor},
};
use crate::{
    features::{
        Replay, Stretch, exchange,
        sacrifice::{Fate, Offer},
        value,
    },
    game::captures,
};

/// The least gain, in pawns, that makes a combination in the middle of a game.
const LEAST_GAIN: i32 = 2;
/// The most plies of the game that a combination takes in, counted back from its end.
const MOST_PLIES: usize = 19;
/// A skirmish belongs to the finish only if it reaches into this many last plies of the game.
const FINISH_PLIES: usize = 13;
/// A skirmish joins the finish if no more plies than this lie between them.
const FINISH_GAP: usize = 4;
/// A gain must still be there this many plies after its skirmish.
const KEPT_PLIES: usize = 4;
/// How far back a side's lead is looked up, to tell a gain from a late recapture.
const RECENT_PLIES: usize = 8;
/// In this many of the winner's last moves, any offer that the loser dared not take is looked into.
const LAST_MOVES: usize = 4;
/// In this many, the offer of a rook or a queen is, but only for a mate.
const LATE_MOVES: usize = 14;
/// The point of a sacrifice is looked for in this many plies after it.
const PLIES_OF_A_SACRIFICE: usize = 8;

fn is_forcing(replay: &Replay, ply: usize) -> bool {
    let step = &replay.steps[ply];
    step.capture.is_some() | step.promotion.is_some() | step.check
}

fn skirmishes(replay: &Replay) -> Vec<Stretch> {
    let mut skirmishes: Vec<Stretch> = Vec::with_capacity(16);
    for ply in (1..=replay.plies()).filter(|&ply| is_forcing(replay, ply)) {
        match skirmishes.last_mut() {
            Some(skirmish) if ply <= skirmish.last + 2 => skirmish.last = ply,
            _ => skirmishes.push(Stretch { first: ply, last: ply }),
        }
    }
    skirmishes
}

/// The side's move that opens a combination which ends at `last`: the quiet one before the skirmish.
fn first_ply(replay: &Replay, side: Color, skirmish_start: usize, last: usize) -> usize {
    let earliest = skirmish_start.saturating_sub(2).max(last.saturating_sub(MOST_PLIES)).max(1);
    earliest + usize::from(replay.turn(earliest - 1) != side)
}

/// The plies of the game as a combination that goes on with `sequel`, if any, from the position after them.
fn combination(
    replay: &Replay,
    side: Color,
    plies: RangeInclusive<usize>,
    sequel: Option<(Chess, ForcedLine)>,
) -> Combination {
    let (first, last_played) = plies.into_inner();
    let mut moves: Vec<_> = ((first - 1).max(1)..=last_played).map(|ply| HalfMove::of_game(replay, ply)).collect();
    let lead_before = replay.lead(first - 1, side);
    let won = replay.lead(last_played, side) - lead_before;
    let mut prize =
        if replay.mate == Some(side) && last_played == replay.plies() { Prize::Mate } else { Prize::Material(won) };
    if let Some((mut position, line)) = sequel {
        moves
            .extend(line.turns().zip(last_played + 1..).map(|(turn, ply)| HalfMove::imagine(&mut position, turn, ply)));
        prize = match line.prize {
            Prize::Material(more) => Prize::Material(won + more),
            other => other,
        };
    }
    Combination { side, prize, lead_before, moves, last_played, tactics: Vec::new() }
}

/// A skirmish in the course of the game that won material.
fn material_won(replay: &Replay, skirmish: Stretch) -> Option<Combination> {
    let swing = replay.lead(skirmish.last, Color::White) - replay.lead(skirmish.first - 1, Color::White);
    if swing.abs() < LEAST_GAIN {
        return None;
    }
    let side = Color::from_white(swing > 0);
    // Winning back what was lately lost is no gain, and nor is what is soon lost again.
    let usual = replay.lead(replay.settled(skirmish.first.saturating_sub(RECENT_PLIES)).min(skirmish.first - 1), side);
    let kept = replay.lead(skirmish.last, side).min(replay.lead(replay.settled(skirmish.last + KEPT_PLIES), side));
    if kept <= usual.max(0) {
        return None;
    }
    let first = first_ply(replay, side, skirmish.first, skirmish.last);
    Some(combination(replay, side, first..=skirmish.last, None))
}

/// Whether the side that has just moved attacks a piece that it could win.
fn threatens_a_piece(replay: &Replay, ply: usize) -> bool {
    let board = replay.board(ply);
    let side = replay.steps[ply].side;
    let pieces = board.by_color(!side) & !board.pawns() & !board.kings();
    pieces.into_iter().any(|square| exchange::threat(board, square, side) >= LEAST_GAIN)
}

/// What the loser resigned to. `won` is what the last skirmish has brought the winner so far.
fn resigned_to(replay: &Replay, winner: Color, won: i32) -> Option<(Chess, ForcedLine)> {
    let end = replay.plies();
    let position = replay.position(end);
    let needed = (LEAST_GAIN - won).max(LEAST_GAIN);
    let line = if position.turn() == winner {
        play_out::win(&position, needed)
    } else {
        let is_check = replay.steps[end].check;
        let mate = if is_check {
            play_out::mate_after_check(&position)
        } else if won < LEAST_GAIN {
            play_out::threatened_mate(&position)
        } else {
            None
        };
        let has_more_to_win = || won < LEAST_GAIN && (is_check || threatens_a_piece(replay, end));
        mate.or_else(|| has_more_to_win().then(|| play_out::unavoidable_loss(&position, needed))?)
    };
    Some((position, line?))
}

/// The moves that ended a won game, which begin with the skirmish at `skirmish_start`.
fn finish(replay: &Replay, winner: Color, skirmish_start: usize) -> Combination {
    let end = replay.plies();
    let first = first_ply(replay, winner, skirmish_start, end);
    let won = replay.lead(end, winner) - replay.lead(first - 1, winner);
    let sequel = replay.mate.is_none().then(|| resigned_to(replay, winner, won)).flatten();
    let mut combination = combination(replay, winner, first..=end, sequel);
    if matches!(combination.prize, Prize::Material(..=0)) {
        combination.prize = Prize::Resignation;
    }
    combination
}

/// A piece put where it seems to be lost, which the defender left alone because of what would follow.
fn declined_offer(replay: &Replay, ply: usize, is_among_last: bool) -> Option<Combination> {
    let step = &replay.steps[ply];
    let is_declined = replay.steps.get(ply + 1).is_none_or(|reply| reply.to != step.to);
    if !is_declined || value(step.role) - step.captured() < LEAST_GAIN || (!is_among_last && step.role < Role::Rook) {
        return None;
    }
    if exchange::gain(replay.board(ply), step.to, !step.side) - step.captured() < LEAST_GAIN {
        return None;
    }
    let position = replay.position(ply);
    let takers = captures(&position).into_iter().filter(|capture| capture.to() == step.to);
    let cheapest = takers.min_by_key(|capture| PlacedPiece { role: capture.role(), square: step.to }.worth())?;
    let line = if is_among_last {
        play_out::refutation(&position, cheapest, LEAST_GAIN - step.captured())?
    } else {
        play_out::mate_after_capture(&position, cheapest)?
    };
    Some(combination(replay, step.side, ply..=ply, Some((position, line))))
}

/// Takes the skirmishes that make up the game's finish off the list, and gives the ply at which they start.
fn take_finish(skirmishes: &mut Vec<Stretch>, end: usize) -> usize {
    let mut start = end + 1;
    while let Some(skirmish) =
        skirmishes.pop_if(|skirmish| skirmish.last + FINISH_GAP >= start && skirmish.last + FINISH_PLIES > end)
    {
        start = skirmish.first;
    }
    start
}

/// With no tactics named yet.
pub(super) fn combinations(replay: &Replay) -> Vec<Combination> {
    let mut skirmishes = skirmishes(replay);
    let mut found = Vec::new();
    if let Some(winner) = victor(replay).filter(|_| replay.plies() > 0) {
        found.push(finish(replay, winner, take_finish(&mut skirmishes, replay.plies())));
        let own_moves = replay.last_moves(winner).take(LATE_MOVES).enumerate();
        let is_key_move = |ply: usize| ply <= 2 && is_exercise(replay);
        found.extend(
            own_moves.filter_map(|(later, ply)| declined_offer(replay, ply, later < LAST_MOVES || is_key_move(ply))),
        );
    }
    found.extend(skirmishes.into_iter().filter_map(|skirmish| material_won(replay, skirmish)));
    found
}

/// The moves after each of the winner's key moves: his sacrifices, his last offers, and the first move of an exercise.
/// Their gain may come too late for any skirmish to show it.
pub(super) fn key_moves(replay: &Replay, offers: &[Offer]) -> Vec<Combination> {
    let Some(winner) = victor(replay) else { return Vec::new() };
    let is_sound = |offer: &&Offer| offer.side == winner && matches!(offer.fate, Fate::Sacrificed | Fate::Declined);
    let first_move = is_exercise(replay).then(|| replay.last_moves(winner).last()).flatten();
    let mut plies: Vec<_> =
        first_move.into_iter().chain(offers.iter().filter(is_sound).map(|offer| offer.ply)).collect();
    plies.dedup();
    let line = |ply: usize| {
        let last = (ply + PLIES_OF_A_SACRIFICE).min(replay.plies());
        Combination { prize: Prize::Resignation, ..combination(replay, winner, ply..=last, None) }
    };
    plies.into_iter().map(line).collect()
}
