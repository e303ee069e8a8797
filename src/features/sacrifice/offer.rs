//! Pieces that were offered and not taken.

use shakmaty::{Color, Position, Role, Square};

use super::{
    Kind, Sacrifice,
    loss::{Loss, base, earliest},
};
use crate::{
    features::{Material, Replay, exchange, value},
    game::Ply,
};

#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub side: Color,
    pub kind: Kind,
    pub ply: Ply,
    pub role: Role,
    pub square: Square,
}

/// What the side that moved at `ply` has in hand over its usual balance, as in the middle of a trade.
fn credit(replay: &Replay, ply: usize) -> (usize, i32) {
    let side = replay.steps[ply].side;
    let base = base(replay, side, ply + 1, earliest(replay, side).min(ply));
    (base, (replay.lead(ply, side) - replay.lead(base, side)).max(replay.steps[ply].captured()))
}

/// A last move that put a piece where it could be won, and made the opponent resign.
pub(super) fn resigned_to(replay: &Replay) -> Option<Loss> {
    let (end, step) = (replay.plies(), replay.steps.last()?);
    if replay.winner() != Some(step.side) || replay.mate.is_some() || value(step.role) < 3 {
        return None;
    }
    let gain = Some(exchange::gain(replay.board(end), step.to, !step.side)).filter(|&gain| gain >= 2)?;
    let (position, (base, credit)) = (&replay.last_position(), credit(replay, end));
    // A piece that cannot be taken because something larger would fall at once is not on offer.
    if gain - credit < 2 || exchange::capture_search(position, 2, 0, 20) - credit < 2 {
        return None;
    }
    // A side that would still be ahead is only simplifying.
    if replay.lead(end, step.side) >= gain {
        return None;
    }
    let taker = Role::ALL.into_iter().find(|&role| {
        value(role) > 0
            && value(role) == value(step.role) - gain
            && position
                .king_attackers(step.to, !step.side, position.board().occupied())
                .intersects(position.board().by_role(role))
    });
    let returned: u64 = step.capture.into_iter().chain(taker).map(|victim| Material::unit(!step.side, victim)).sum();
    let lost = Material(Material::unit(step.side, step.role) + returned);
    let kind = Kind::of_offer(step.role, value(step.role) - gain + step.captured());
    Some(Loss { side: step.side, kind, role: step.role, square: step.to, base, offer: end, taken: end + 1, lost })
}

fn offer_at(replay: &Replay, ply: usize) -> Option<Offer> {
    let (board, side) = (replay.board(ply), replay.steps[ply].side);
    let pieces = board.by_color(side) & !board.pawns() & !board.kings();
    let (gain, square) = pieces
        .into_iter()
        .map(|square| (exchange::gain(board, square, !side), square))
        .max()
        .filter(|(gain, _)| *gain >= 2)?;
    let credit = credit(replay, ply).1;
    let is_declined = replay.steps.get(ply + 1).is_some_and(|reply| reply.to != square && !reply.takes_piece());
    let is_free_choice = !replay.steps[ply - 1].check && replay.lead(ply, side) > -4;
    if !is_declined
        || !is_free_choice
        || gain - credit < 2
        || exchange::capture_search(&replay.positions()[ply], 6, 0, 20) - credit < 2
    {
        return None;
    }
    let role = board.role_at(square)?;
    Some(Offer { side, kind: Kind::of_offer(role, value(role) - gain + credit), ply: Ply::at(ply), role, square })
}

/// Offers by a side that did not go on to lose, each at the move that first makes it.
pub(crate) fn declined_offers(replay: &Replay, sacrifices: &[Sacrifice]) -> Vec<Offer> {
    let (mut offers, mut standing) = (Vec::new(), shakmaty::ByColor::<Option<Square>>::default());
    for ply in 1..replay.plies() {
        let side = replay.steps[ply].side;
        let offer = (replay.winner() != Some(!side)).then(|| offer_at(replay, ply)).flatten();
        let earlier = std::mem::replace(&mut standing[side], offer.as_ref().map(|offer| offer.square));
        let is_taken_later = |offer: &Offer| {
            let accepted = sacrifices.iter().any(|taken| {
                taken.square == offer.square && (Some(taken.ply)..=taken.taken).contains(&Some(offer.ply))
            });
            accepted || earlier == Some(offer.square)
        };
        offers.extend(offer.filter(|offer| !is_taken_later(offer)));
    }
    offers
}
