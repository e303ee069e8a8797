//! Which pieces a side chose to trade.

use shakmaty::{Bitboard, Color, Role, Square::*};

use super::{
    course::{Course, bonus},
    minor_pieces::hemming_pawns,
    play::Trade,
    view::{colours_of, count},
};
use crate::{
    features::{
        Material, Pawns, Stretch, is_middlegame,
        regions::{seen_by, squares},
    },
    ideas::{Idea, Motif},
};

/// A trade of queens up to here shapes the middlegame.
const LAST_EARLY_PLY: usize = 30;

/// From the side's own part in a trade, which is its capture or its offer, to `plies` after it.
fn span_of(course: Course, trade: &Trade, side: Color, plies: usize) -> Stretch {
    let first = if trade.side == side { trade.ply } else { (trade.ply - 1).max(1) };
    Stretch { first, last: (trade.ply + 1 + plies).min(course.replay.plies()) }
}

/// The bishop that guards a castled king from its fianchetto is traded while the queens are on.
fn fianchetto_trade(course: Course, trade: &Trade, side: Color) -> Option<Idea> {
    let replay = course.replay;
    let is_on = |square, wanted: u64| wanted >> seen_by(side, square) & 1 == 1;
    let king = replay.king(trade.ply, !side);
    let has_fianchetto =
        Pawns::of(replay.board(trade.ply), side).theirs & squares([G6]) != 0 && is_on(king, squares([G8, H8, H7]));
    let material = replay.steps[trade.ply].material;
    if !is_on(trade.square, squares([G7, H6])) || !has_fianchetto || material.count(side, Role::Queen) == 0 {
        return None;
    }
    let merit = 1 + bonus(2, is_on(replay.king(trade.ply, side), squares([A1, B1, C1, E1])));
    Some(course.idea(Motif::FianchettoTrade, side, span_of(course, trade, side, 0), merit).against(trade.square))
}

/// A bishop that its own pawns would shut in is traded for the opponent's good one.
fn bad_bishop_trade(course: Course, trade: &Trade, side: Color) -> Option<Idea> {
    let replay = course.replay;
    // The rule is written for the opponent's bishop.
    let colour = colours_of(1 << seen_by(!side, trade.square));
    let pawns = Pawns::of(replay.board(trade.ply - 1), !side);
    let hemming = hemming_pawns(pawns, colour);
    let theirs_is_bad = hemming_pawns(pawns.turned(), !colour) != 0;
    let merit = count(hemming & pawns.ours << 8) + 1;
    let idea =
        || course.idea(Motif::BadBishopTrade, side, span_of(course, trade, side, 0), merit).against(trade.square);
    (hemming != 0 && !theirs_is_bad).then(idea)
}

/// A bishop is given for a knight, to leave doubled pawns that stay doubled.
fn bishop_for_knight(course: Course, trade: &Trade) -> Option<Idea> {
    let replay = course.replay;
    let side = trade.side;
    let file = Bitboard::from(trade.square.file());
    let is_doubled = |ply: usize| (replay.pawns(ply.min(replay.plies()), !side) & file).more_than_one();
    if is_doubled(trade.ply) || !is_doubled(trade.ply + 1) || !is_doubled(trade.ply + 16) {
        return None;
    }
    let are_isolated = Pawns::of(replay.board(trade.ply + 1), !side).isolated() & file.0 != 0;
    let lasts = is_doubled(trade.ply + 36);
    let span = span_of(course, trade, side, if lasts { 36 } else { 16 });
    Some(
        course
            .idea(Motif::BishopForKnight, side, span, 1 + bonus(2, are_isolated) + bonus(2, lasts))
            .against(trade.square),
    )
}

/// Early, it leaves a middlegame without queens. Later, it is the winner's way into the ending.
fn queen_trade(course: Course, trade: &Trade) -> Option<Idea> {
    let replay = course.replay;
    let material = replay.steps[trade.ply + 1].material;
    let plies_left = course.play.decided.saturating_sub(trade.ply);
    if plies_left < 20 {
        return None;
    }
    if trade.ply <= LAST_EARLY_PLY && Color::ALL.iter().all(|&side| material.pieces(side) >= 16) {
        let side = replay.winner().unwrap_or(trade.side);
        let last = course.play.middlegame?.last.max(trade.ply);
        let span = Stretch { last, ..span_of(course, trade, side, 0) };
        return Some(course.idea(Motif::QueenlessMiddlegame, side, span, span.plies() / 8).against(trade.square));
    }
    let side = replay.winner()?;
    // The winner chose it by offering the queen, or by taking one that had not just been offered.
    let was_offered = replay.steps[trade.ply - 1].to == trade.square;
    let is_chosen = (trade.side == side) != was_offered;
    let idea = course.idea(
        Motif::QueenTrade,
        side,
        span_of(course, trade, side, 0),
        2 + bonus(2, material.pieces(side) <= 13),
    );
    (is_chosen && course.lead(trade.ply, side) == 0).then(|| idea.against(trade.square))
}

/// A side that is ahead trades piece after piece, or the last of them for a won pawn ending.
fn trading_down(course: Course) -> Option<Idea> {
    const LONGEST_RUN: usize = 20;
    let replay = course.replay;
    let side = replay.winner()?;
    let last = course.play.trades.last()?;
    let left = replay.steps[last.ply + 1].material;
    let is_pawn_ending = left.without_pawns() == Material::default();
    let is_in_the_run = |trade: &&Trade| trade.ply + LONGEST_RUN >= last.ply && replay.lead(trade.ply - 1, side) >= 1;
    let mut run = course.play.trades.iter().filter(is_in_the_run);
    let trades = run.clone().count();
    if is_middlegame(left) || trades < 3 && !is_pawn_ending {
        return None;
    }
    let span = Stretch { last: last.ply + 1, ..span_of(course, run.next().unwrap_or(last), side, 0) };
    Some(course.idea(Motif::TradingDown, side, span, trades + bonus(3, is_pawn_ending)).against(last.square))
}

pub(super) fn find(course: Course, ideas: &mut Vec<Idea>) {
    for trade in &course.play.trades {
        match (trade.given, trade.taken) {
            (Role::Bishop, Role::Bishop) => {
                for side in Color::ALL {
                    ideas.extend(fianchetto_trade(course, trade, side));
                    ideas.extend(bad_bishop_trade(course, trade, side));
                }
            }
            (Role::Bishop, Role::Knight) => ideas.extend(bishop_for_knight(course, trade)),
            (Role::Queen, _) => ideas.extend(queen_trade(course, trade)),
            _ => {}
        }
    }
    ideas.extend(trading_down(course));
}
