//! Pieces given for the pawns in front of the king.

use shakmaty::{Color, Role, Square};

use super::verdict::{is_exercise, victor};
use crate::{
    features::{
        Replay, Step,
        regions::{Wing, seen_by},
        sacrifice::{Fate, Offer},
    },
    ideas::{Idea, Motif},
};

/// The pieces, in pawns, that make an attack on the king after one has been given: a queen and two more.
const ATTACKING_FORCE: i32 = 15;
/// The same for an attack that wins at once.
const LEAST_FORCE: i32 = 10;
/// A sacrifice that wins within this many plies has decided the game.
const QUICK_WIN: usize = 16;

fn clarity(replay: &Replay, offer: &Offer) -> usize {
    let wins = replay.winner() == Some(offer.side);
    match offer.fate {
        Fate::Failed | Fate::Declined => 6,
        Fate::Sacrificed if wins && replay.plies() <= offer.ply + QUICK_WIN => 15,
        Fate::Sacrificed if wins => 13,
        Fate::Sacrificed => 10,
        Fate::WonBack if wins => 10,
        Fate::WonBack => 8,
    }
}

/// The bishop takes on h7 with check. A knight follows on g5, or the other bishop takes on g7.
fn bishop_on_h7(replay: &Replay, offer: &Offer, ideas: &mut Vec<Idea>) {
    let side = offer.side;
    let lands = |step: &Step, role: Role, square: Square| {
        step.side == side && step.role == role && seen_by(side, step.to) == u8::from(square)
    };
    let giving = &replay.steps[offer.ply];
    if !giving.check || !lands(giving, Role::Bishop, Square::H7) || offer.taken != Some(offer.ply + 1) {
        return;
    }
    let idea = |motif| Idea::new(motif, side, offer.ply).by(offer.square).clear(clarity(replay, offer).max(8));
    let next_ply = offer.ply + 2;
    let next = replay.span(next_ply..next_ply + 3);
    if next.first().is_some_and(|step| lands(step, Role::Knight, Square::G5)) {
        ideas.push(idea(Motif::GreekGift).until(next_ply));
    }
    if let Some(later) = next.iter().position(|step| step.capture.is_some() && lands(step, Role::Bishop, Square::G7)) {
        ideas.push(idea(Motif::DoubleBishopSacrifice).until(next_ply + later));
    }
}

/// Whether a square is one of those in front of a king on its first two ranks.
fn is_in_shelter(square: Square, king: Square, owner: Color) -> bool {
    let rank_of = |square: Square| seen_by(owner, square) / 8;
    rank_of(king) <= 1 && (1..=2).contains(&rank_of(square)) && square.file().distance(king.file()) <= 1
}

/// Whether the offer takes a pawn that shelters the king.
fn takes_shelter(replay: &Replay, offer: &Offer) -> bool {
    offer.victim == Some(Role::Pawn) && is_in_shelter(offer.square, replay.king(offer.ply, !offer.side), !offer.side)
}

/// Whether the offer costs the king a part of his shelter: a pawn that is taken or has to take, or the piece next to him.
fn breaks_shelter(replay: &Replay, offer: &Offer) -> bool {
    let king = replay.king(offer.ply, !offer.side);
    let is_in_it = |square| is_in_shelter(square, king, !offer.side);
    let draws_out = |taking: &Step| match taking.role {
        Role::Pawn => is_in_it(taking.from),
        _ => offer.victim.is_some() && is_in_it(offer.square) && offer.square.distance(king) == 1,
    };
    takes_shelter(replay, offer) || offer.taken.is_some_and(|taken| draws_out(&replay.steps[taken]))
}

/// A piece is given for the king's shelter, and the attack does not fail.
fn demolition(replay: &Replay, offer: &Offer) -> Option<Idea> {
    let last = offer.taken.unwrap_or(offer.ply);
    let king = replay.king(offer.ply, !offer.side);
    let force = replay.steps[offer.ply].material.pieces(offer.side);
    let checks_soon = replay.span(last + 1..last + 6).iter().any(|step| step.side == offer.side && step.check);
    let wins = victor(replay) == Some(offer.side);
    let wins_quickly = wins && (replay.plies() <= offer.ply + QUICK_WIN || is_exercise(replay));
    let has_force = force >= ATTACKING_FORCE || (wins_quickly && force >= LEAST_FORCE);
    let succeeds = match offer.fate {
        Fate::Sacrificed if takes_shelter(replay, offer) => replay.winner() != Some(!offer.side),
        Fate::Sacrificed | Fate::WonBack => wins_quickly || (wins && checks_soon),
        Fate::Failed | Fate::Declined => wins_quickly,
    };
    let is_castled = Wing::of(king) != Wing::Centre;
    let idea = Idea::new(Motif::Demolition, offer.side, offer.ply).until(last).by(offer.square).against(king);
    (has_force && succeeds && (is_castled || checks_soon)).then(|| idea.clear(clarity(replay, offer)))
}

pub(super) fn find(replay: &Replay, offers: &[Offer], ideas: &mut Vec<Idea>) {
    for offer in offers.iter().filter(|offer| breaks_shelter(replay, offer)) {
        if takes_shelter(replay, offer) {
            bishop_on_h7(replay, offer, ideas);
        }
        ideas.extend(demolition(replay, offer));
    }
}
