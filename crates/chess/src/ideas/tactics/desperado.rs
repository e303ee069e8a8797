//! The desperado. It seldom wins more than a pawn, so it is read from the game and not from a combination.

use shakmaty::Role;

use crate::{
    features::{Replay, exchange, value},
    ideas::{Idea, Motif},
};

/// A piece hangs if its capture would win this many pawns.
const HANGING: i32 = 2;

/// Both sides have a piece hanging. One sells its own for what it can get, and only then takes the other.
fn desperado(replay: &Replay, ply: usize) -> Option<Idea> {
    let [sale, recapture, collection] = replay.span(ply..ply + 3) else { return None };
    let is_sold = sale.capture.is_some() && recapture.to == sale.to && value(sale.role) > sale.captured();
    if !is_sold || !collection.takes_piece() || collection.to == sale.to {
        return None;
    }
    let side = sale.side;
    let board = replay.board(ply - 1);
    let both_hang = exchange::threat(board, sale.from, !side) >= HANGING
        && exchange::gain(board, collection.to, side) >= HANGING
        && collection.capture.map(value) >= Some(value(sale.role));
    let lead_before = replay.lead(ply - 1, side) + replay.steps[ply - 1].captured();
    let gain = replay.lead(replay.settled(ply + 2), side) - lead_before;
    let wins = replay.winner() == Some(side);
    let clarity = 6 + gain.clamp(0, 3) as usize + 3 * usize::from(wins) + 3 * usize::from(sale.role == Role::Queen);
    let idea = Idea::new(Motif::Desperado, side, ply).until(ply + 2).by(sale.from).against(collection.to);
    (both_hang && gain > 0).then(|| idea.clear(clarity))
}

pub(super) fn find(replay: &Replay, ideas: &mut Vec<Idea>) {
    // The desperado is taken, which begins a new balance of pieces.
    let sales = replay.piece_stretches.iter().filter(|stretch| stretch.first >= 2).map(|stretch| stretch.first - 1);
    ideas.extend(sales.filter_map(|ply| desperado(replay, ply)));
}
