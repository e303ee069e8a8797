//! Stalemates that were only threatened: tricks that saved a game, and promotions that avoided one.

use shakmaty::{Chess, Color, Move, Position, Role};

use super::PlacedPiece;
use crate::{
    features::{Replay, value},
    game::{Turn, after, flights},
    ideas::{Idea, Motif},
};

/// The clarity of an underpromotion where a queen would have done as well.
pub const NEEDLESS_UNDERPROMOTION: u8 = 4;
/// A trick ends the game, so it is looked for in this many of a side's last moves.
const LAST_MOVES: usize = 2;
/// With more pieces than this left to give, a side is not about to be stalemated.
const MOST_PIECES: usize = 2;
/// A side that is only this many pawns behind after its sacrifice may not have needed a trick.
const HARMLESS_DEFICIT: i32 = 2;

/// The capture with which the side to move would stalemate the other.
pub(super) fn stalemating_capture(position: &Chess) -> Option<Move> {
    position.capture_moves().into_iter().find(|&capture| after(position, capture).is_stalemate())
}

/// Whether the side to move is stalemated, or can give a piece with check to be.
fn reaches_stalemate(position: &Chess) -> bool {
    let gives_the_last = |played: Move| {
        let offered = after(position, played);
        offered.is_check() && stalemating_capture(&offered).is_some()
    };
    position.is_stalemate() || position.legal_moves().into_iter().any(gives_the_last)
}

/// Whether a move leaves something to be taken, whose capture is stalemate at once or after one more sacrifice.
fn is_trick(replay: &Replay, ply: usize) -> bool {
    let step = &replay.steps[ply];
    let board = replay.board(ply);
    let pieces = board.by_color(step.side) & !board.pawns() & !board.kings();
    // The piece that captures may take the king's last flight.
    if pieces.count() > MOST_PIECES || flights(board, step.side).nth(2).is_some() {
        return false;
    }
    let position = replay.position(ply);
    let saves = |capture: Move| {
        let taken = capture.capture().map_or(0, value);
        let taken_position = after(&position, capture);
        let is_saved = match capture.to() == step.to && step.check {
            true => reaches_stalemate(&taken_position),
            false => taken_position.is_stalemate(),
        };
        replay.lead(ply, !step.side) + taken > HARMLESS_DEFICIT && is_saved
    };
    position.capture_moves().into_iter().any(saves)
}

/// A side that did not lose gave its last pieces, or offered them, so as to be stalemated.
pub(super) fn trick(replay: &Replay, side: Color) -> Option<Idea> {
    if replay.winner().is_some() {
        return None;
    }
    let last = replay.last_moves(side).take(LAST_MOVES).find(|&ply| is_trick(replay, ply))?;
    let is_part = |&ply: &usize| {
        let step = &replay.steps[ply];
        (step.check && replay.steps[ply + 1].to == step.to) || is_trick(replay, ply)
    };
    let first = (1..=last).rev().step_by(2).skip(1).take_while(is_part).last().unwrap_or(last);
    let is_sacrifice = replay.steps[last].role != Role::King;
    let clarity = if is_sacrifice { 13 + (last - first) / 2 } else { 9 };
    Some(Idea::new(Motif::StalemateTrick, side, first).until(last).by(replay.king(last, side)).clear(clarity))
}

/// Whether a promotion to less than a queen does something that a queen would not.
fn is_needed(replay: &Replay, ply: usize) -> bool {
    let step = &replay.steps[ply];
    let Turn::Move(Move::Normal { role, from, capture, to, promotion }) = step.turn() else { return false };
    let queen = Move::Normal { role, from, capture, to, promotion: Some(Role::Queen) };
    let with_queen = after(&replay.position(ply - 1), queen);
    let board = replay.board(ply);
    let knights_targets = PlacedPiece { role: Role::Knight, square: to }.attacks(step.side, board.occupied())
        & board.by_color(!step.side)
        & !board.pawns();
    let is_taken = replay.steps.get(ply + 1).is_some_and(|next| next.to == to);
    let strikes_as_knight = promotion == Some(Role::Knight) && knights_targets.any() && (step.check || !is_taken);
    let avoids_stalemate = || reaches_stalemate(&with_queen) && !reaches_stalemate(&replay.position(ply));
    !with_queen.is_checkmate() && (strikes_as_knight || avoids_stalemate())
}

pub(super) fn underpromotions(replay: &Replay, ideas: &mut Vec<Idea>) {
    for ply in replay.piece_stretches.iter().map(|stretch| stretch.first) {
        let step = &replay.steps[ply];
        if step.promotion.is_some_and(|role| role != Role::Queen) {
            let clarity = if is_needed(replay, ply) { 14 } else { NEEDLESS_UNDERPROMOTION.into() };
            ideas.push(Idea::new(Motif::Underpromotion, step.side, ply).clear(clarity));
        }
    }
}
