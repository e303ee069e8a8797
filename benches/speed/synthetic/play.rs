//! The moves of a synthetic game.
//!
//! It follows a real one through the opening, and then leaves it with a pawn move and a piece move of its own. From
//! there it takes what hangs, keeps to the real game's plan where that is still sensible, and otherwise plays a safe
//! move. So its positions are new, but it trades, castles and reaches endings much as its model did.

use fastrand::Rng;
use shakmaty::{Chess, Move, Position, Role, san::SanPlus};

/// What a move wins at once, less the mover if it can then be won.
fn gain(position: &Chess, candidate: Move) -> i32 {
    let value = |role: Role| [0, 1, 3, 3, 5, 9, 20][role as usize];
    let board = position.board();
    let to = candidate.to();
    let us = position.turn();
    let Some(from) = candidate.from().filter(|_| !candidate.is_castle()) else { return 0 };
    let occupied = board.occupied().without(from);
    let cheapest =
        board.attacks_to(to, !us, occupied).into_iter().filter_map(|square| board.role_at(square)).map(value).min();
    let is_guarded = (board.attacks_to(to, us, occupied) & occupied).any();
    let risk = cheapest.map_or(0, |taker| (value(candidate.role()) - if is_guarded { taker } else { 0 }).max(0));
    candidate.capture().map_or(0, value) - risk
}

/// `own_idea` asks for a move that is not the plan: one by a pawn if it is true, and by a piece if not.
fn choose(position: &Chess, plan: Move, own_idea: Option<bool>, rng: &mut Rng) -> Option<Move> {
    let moves = position.legal_moves();
    let is_like_plan = |other: &Move| {
        other.to() == plan.to() && other.role() == plan.role() && other.is_capture() == plan.is_capture()
    };
    let planned = moves.iter().copied().find(is_like_plan);
    let is_prize = |other: &Move| other.capture() > Some(Role::Pawn) && gain(position, *other) >= 2;
    let prize = moves.iter().copied().filter(is_prize).max_by_key(|prize| prize.capture());
    let prize = prize.filter(|_| !planned.is_some_and(Move::is_capture));
    let is_safe = |other: &Move| gain(position, *other) >= 0;
    let sensible = planned.filter(|planned| own_idea.is_none() && (planned.is_capture() || is_safe(planned)));
    prize.or(sensible).or_else(|| {
        let fits = |other: &Move| match own_idea {
            None => other.role() == plan.role(),
            Some(by_pawn) => (other.role() == Role::Pawn) == by_pawn && other.role() != Role::King,
        };
        let any_of = |moves: &[Move], rng: &mut Rng| {
            let (earlier, later) = moves.split_at(rng.usize(..moves.len().max(1)));
            later.iter().chain(earlier).copied().find(is_safe)
        };
        let fitting: Vec<Move> = moves.iter().copied().filter(fits).collect();
        any_of(&fitting, rng).or_else(|| any_of(&moves, rng)).or(moves.first().copied())
    })
}

pub fn moves(model: &[Move], rng: &mut Rng) -> Vec<SanPlus> {
    let branch = rng.usize(8..model.len().min(30) - 4);
    let mut position = Chess::default();
    let play = |(ply, &plan): (usize, &Move)| {
        let own_idea = (ply == branch || ply == branch + 3).then_some(ply == branch);
        let played = if ply < branch { plan } else { choose(&position, plan, own_idea, rng)? };
        Some(SanPlus::from_move_and_play_unchecked(&mut position, played))
    };
    model.iter().enumerate().map_while(play).collect()
}
