//! The trade that changes one advantage for another, as when a strong knight takes a poor bishop to let the rooks in.

use shakmaty::{Role, Square};

use super::{
    course::{Course, bonus},
    play::Trade,
};
use crate::{
    features::{
        Features, Pawns, Replay, Stretch, exchange,
        regions::{ranks, seen_by},
    },
    game::attackers,
    ideas::{Idea, Motif},
};

/// What a side can get for what it gives up, in the order in which they are told.
const GAINS: [Motif; 11] = [
    Motif::RookOnSeventh,
    Motif::PassedPawn,
    Motif::ProtectedPassedPawn,
    Motif::OutsidePassedPawn,
    Motif::GoodKnight,
    Motif::OpenFile,
    Motif::StrongBishop,
    Motif::BishopPair,
    Motif::ColourComplex,
    Motif::WeakPawn,
    Motif::ActiveKing,
];
/// The two bishops are given up so often that only this many of those gains show a purpose.
const GAINS_FOR_THE_PAIR: usize = 5;
/// The new advantage shows within this many plies of the trade.
const RIPENING: usize = 8;
/// The old one was held for at least this many plies: a piece on an outpost, and the two bishops.
const PLIES_ON_A_POST: usize = 6;
const PLIES_WITH_THE_PAIR: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Asset {
    Outpost,
    /// The opponent's.
    BadBishop,
    BishopPair,
}

/// The advantage that the capture at a ply gives up.
fn asset_given(replay: &Replay, ideas: &[Idea], ply: usize) -> Option<Asset> {
    let step = &replay.steps[ply];
    let side = step.side;
    // To take a piece that has come forward is a defence.
    if seen_by(!side, step.to) >= u8::from(Square::A4) {
        return None;
    }
    let earlier = |plies: usize| ply.saturating_sub(plies)..ply;
    let has_pair = |ply: usize| {
        let material = replay.steps[ply].material;
        material.count(side, Role::Bishop) == 2 && material.count(!side, Role::Bishop) < 2
    };
    let is_on_a_post = || {
        let pawns = Pawns::of(replay.board(ply - 1), side);
        let posts = pawns.holes() & pawns.guarded() & ranks(5, 6);
        let has_stood = replay.span(earlier(PLIES_ON_A_POST - 1)).iter().all(|earlier| earlier.to != step.from);
        posts >> seen_by(side, step.from) & 1 == 1 && has_stood
    };
    let shows_a_bad_bishop = |idea: &Idea| {
        let is_recent = idea.ply.index() < ply && ply <= idea.last_ply.index() + RIPENING;
        idea.motif == Motif::BadBishop && idea.side == side && is_recent
    };
    match (step.role, step.capture?) {
        (Role::Knight, Role::Bishop) if is_on_a_post() => Some(Asset::Outpost),
        (_, Role::Bishop) => ideas.iter().any(shows_a_bad_bishop).then_some(Asset::BadBishop),
        (Role::Bishop, Role::Knight) => earlier(PLIES_WITH_THE_PAIR).all(has_pair).then_some(Asset::BishopPair),
        _ => None,
    }
}

/// The new advantage that began soon after the capture at a ply.
fn gain_after<'a>(ideas: &'a [Idea], replay: &Replay, ply: usize) -> Option<&'a Idea> {
    let side = replay.steps[ply].side;
    let had_a_passed_pawn = Pawns::of(replay.board(ply - 1), side).passed() != 0;
    let is_new = |idea: &&Idea| {
        let is_old = had_a_passed_pawn && idea.motif == Motif::PassedPawn;
        idea.side == side && (ply..=ply + RIPENING).contains(&idea.ply.index()) && !is_old
    };
    GAINS.iter().find_map(|&motif| ideas.iter().filter(is_new).find(|idea| idea.motif == motif))
}

fn transformation(course: Course, trade: &Trade, ideas: &[Idea]) -> Option<Idea> {
    let replay = course.replay;
    let &Trade { ply, side, square, .. } = trade;
    let asset = asset_given(replay, ideas, ply)?;
    let board = replay.board(ply - 1);
    let from = replay.steps[ply].from;
    let is_challenged = attackers(board, from, !side, board.occupied()).intersects(board.knights() | board.bishops());
    let is_free_choice =
        !is_challenged && exchange::threat(board, from, !side) == 0 && replay.steps[ply - 1].capture.is_none();
    // A trade that wins material is a tactic.
    let is_even = replay.steps[ply + 1].to == square && course.lead(ply + 2, side) <= replay.lead(ply - 1, side);
    let gain = gain_after(ideas, replay, ply).filter(|_| is_free_choice && is_even)?;
    if asset == Asset::BishopPair && (replay.steps[ply].check || !GAINS[..GAINS_FOR_THE_PAIR].contains(&gain.motif)) {
        return None;
    }
    let span = Stretch { first: ply, last: gain.ply.index() };
    let merit = 2 + bonus(3, asset != Asset::BishopPair) + usize::from(gain.clarity) / 6;
    Some(course.idea(Motif::Transformation, side, span, merit).by(from).against(square))
}

/// Only a win shows that the new advantage was the greater.
pub(super) fn find(course: Course, ideas: &[Idea]) -> Option<Idea> {
    let mut trades = course.play.trades.iter().filter(|trade| course.has_won(trade.side));
    trades.find_map(|trade| transformation(course, trade, ideas))
}

pub(in crate::ideas) fn sentence(idea: &Idea, features: &Features, ideas: &[Idea]) -> String {
    let replay = &features.replay;
    let ply = idea.ply.index();
    let step = &replay.steps[ply];
    let deed = match asset_given(replay, ideas, ply) {
        Some(Asset::BishopPair) => "gives up the two bishops".into(),
        Some(Asset::BadBishop) => format!("takes the bad bishop on {}", step.to),
        _ => format!("gives up the strong knight on {}", step.from),
    };
    let gain = gain_after(ideas, replay, ply).map_or("lasting play", |gain| gain.motif.words());
    format!("{} {deed} for another advantage: {gain}", replay.san(ply))
}
