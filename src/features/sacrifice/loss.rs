//! Lasting losses of a piece: the candidates for a sacrifice.

use shakmaty::{Chess, Color, Move, Position, Rank, Role, Square};

use super::Kind;
use crate::features::{Material, Replay, Step, exchange, value};

/// Material that is back within four plies was not sacrificed.
const LASTS: usize = 5;
/// How long a piece may hang and still count as offered by the first move.
const LONGEST_WAIT: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Loss {
    pub side: Color,
    pub kind: Kind,
    pub role: Role,
    pub square: Square,
    /// The ply whose balance the loss is counted against.
    pub base: usize,
    pub offer: usize,
    /// One past the game's end if the offer was its last move.
    pub taken: usize,
    pub lost: Material,
}

impl Loss {
    /// Whether it takes evidence to decide. A quick mate proves a sacrifice, and a side that is
    /// not left behind has only handed material back.
    pub fn is_open_question(&self, replay: &Replay) -> bool {
        !self.ends_in_mate(replay)
            && (self.taken + 1..self.taken + LASTS).any(|ply| replay.lead(replay.settled(ply), self.side) < 0)
    }

    pub fn ends_in_mate(&self, replay: &Replay) -> bool {
        replay.mate == Some(self.side) && replay.plies() <= self.taken + 7
    }
}

/// The ply before the run of captures that leads up to `taken`.
fn before_run(replay: &Replay, taken: usize) -> usize {
    taken - 1 - replay.span(1..taken).iter().rev().take_while(|step| step.capture.is_some()).count()
}

/// The ply before `taken` that shows the side's usual balance. That is the one before the whole run
/// of captures, unless the side was only briefly ahead there, as before a delayed recapture.
pub(super) fn base(replay: &Replay, side: Color, taken: usize, earliest: usize) -> usize {
    let before_run = before_run(replay, taken).max(earliest);
    let first = taken.saturating_sub(8).max(earliest);
    let mut recent = [(0, 0); 8];
    let recent = &mut recent[..taken - first];
    for (slot, ply) in recent.iter_mut().zip(first..) {
        *slot = (replay.lead(ply, side), ply);
    }
    recent.sort_unstable();
    let usual = recent[(recent.len() - 1) / 2].1;
    let worth = |ply| (replay.piece_lead(ply, side), replay.lead(ply, side));
    // A piece that was won just before and then given back was only borrowed.
    let before_gain = taken
        .checked_sub(7)
        .filter(|&ply| ply >= earliest && worth(ply) == worth(ply + 1) && worth(ply).0 + 2 <= worth(usual).0);
    [before_run, usual].into_iter().chain(before_gain).min_by_key(|&ply| worth(ply)).unwrap_or(before_run)
}

/// The first ply whose balance counts: what is taken on a game's first move was lost before it began.
pub(super) fn earliest(replay: &Replay, side: Color) -> usize {
    usize::from(replay.steps[0].side == side)
}

/// What each side lost between two plies, with even trades left out.
pub(super) fn net_losses(replay: &Replay, from: usize, to: usize) -> Material {
    let (before, after) = (replay.steps[from].material, replay.steps[to].material);
    let mut net = Material::ROLES.map(|role| {
        let lost = |side| before.count(side, role) - after.count(side, role);
        lost(Color::White) - lost(Color::Black)
    });
    let [_, _, bishops, knights, _] = &mut net;
    while *bishops * *knights < 0 {
        (*bishops, *knights) = (*bishops - bishops.signum(), *knights - knights.signum());
    }
    let men = Material::ROLES.into_iter().zip(net);
    Material(
        men.map(|(role, net)| u64::from(net.unsigned_abs()) * Material::unit(Color::from_white(net > 0), role)).sum(),
    )
}

fn kind(lost: Material, side: Color) -> Option<Kind> {
    if lost.count(side, Role::Queen) > 0 {
        Some(Kind::Queen)
    } else if lost.count(side, Role::Rook) > 0 {
        Some(if lost.pieces(!side) > 0 { Kind::Exchange } else { Kind::Rook })
    } else {
        (lost.minors(side) > 0).then_some(Kind::Piece)
    }
}

/// The move since which the man taken at `taken` has stood to be won.
pub(super) fn offering_ply(replay: &Replay, taken: usize) -> usize {
    let (square, mut offer) = (replay.steps[taken].to, taken - 1);
    while offer > 2
        && taken - offer < LONGEST_WAIT
        && replay.steps[offer].to != square
        && exchange::gain(replay.board(offer - 2), square, replay.turn(offer - 2)) > 0
    {
        offer -= 2;
    }
    offer
}

/// In Nxf7 Nxf7 Bxf7+ Kxf7, the sacrifice is the first capture, not the even trade after it.
fn first_capture_on_square(replay: &Replay, mut taken: usize, base: usize) -> usize {
    let square = replay.steps[taken].to;
    while taken >= base + 4
        && replay.span(taken - 3..taken).iter().all(|step| step.to == square)
        && replay.steps[taken - 1].captured() >= value(replay.steps[taken - 1].role)
        && replay.steps[taken - 2].takes_piece()
    {
        taken -= 2;
    }
    taken
}

/// The piece went for a pawn that had promoted or was about to.
fn stops_promotion(replay: &Replay, side: Color, taken: usize) -> bool {
    (taken.saturating_sub(3).max(1)..(taken + 2).min(replay.steps.len())).any(|ply| {
        let (step, before) = (&replay.steps[ply], &replay.steps[ply - 1]);
        let takes_new_piece = before.promotion.is_some() && before.to == step.to && ply < taken;
        let is_ending = step.material.pieces(!side) <= 13;
        let rank = (!side).relative_rank(step.to.rank());
        let is_runner = rank == Rank::Seventh || (rank == Rank::Sixth && is_ending && replay.winner() != Some(side));
        let takes_runner =
            step.capture == Some(Role::Pawn) && is_runner && ply + 1 == taken && step.to == replay.steps[taken].to;
        step.side == side && (takes_new_piece || takes_runner)
    })
}

/// Whether `side` wins this much by captures, whatever the other does first: a fork, a new queen or a plain recapture.
fn wins_back(position: &Chess, side: Color, owed: i32) -> bool {
    let wins = |position: &Chess, owed: i32| {
        let is_safe =
            |queening: &Move| position.king_attackers(queening.to(), !side, position.board().occupied()).is_empty();
        exchange::capture_search(position, 4, owed - 1, owed) >= owed
            || (owed <= 8 && position.promotion_moves().iter().any(is_safe))
    };
    if position.turn() == side {
        return wins(position, owed);
    }
    let replies = position.legal_moves();
    !replies.is_empty()
        && replies.into_iter().all(|reply| {
            let mut after = position.clone();
            after.play_unchecked(reply);
            wins(&after, owed + reply.capture().map_or(0, value))
        })
}

fn loss_at(replay: &Replay, side: Color, taken: usize, earliest: usize) -> Option<Loss> {
    let end = replay.plies();
    // A piece is only traded if the one that took it falls in turn, at once or after moves between.
    let capture = &replay.steps[taken];
    let answers = |answer: &Step| answer.to == capture.to && answer.captured() >= capture.captured();
    let moves_on = |step: &Step| step.side != side && (step.from == capture.to || step.to == capture.to);
    let delay = replay.span(taken + 1..taken + 4).iter().take_while(|step| !moves_on(step)).position(answers);
    let is_free = |delay: usize| replay.steps.get(taken + delay + 2).is_none_or(|next| next.to != capture.to);
    if delay.is_some_and(|delay| delay == 0 || is_free(delay)) {
        return None;
    }
    let base = base(replay, side, taken, earliest);
    let answered = (taken + 1).min(end);
    let least = if replay.steps[taken].capture == Some(Role::Queen) { 1 } else { 2 };
    let is_behind = |ply: usize| replay.piece_lead(base, side) - replay.piece_lead(ply, side) >= least;
    let is_poorer = |ply: usize| replay.lead(ply, side) < replay.lead(base, side);
    if !is_behind(taken) || !is_behind(answered) || !is_poorer(answered) {
        return None;
    }
    // An exchange that was over before this one began is no part of what is given.
    let start = before_run(replay, taken).max(base);
    let since_base = replay.span(base + 1..start + 1);
    let last = since_base.iter().rposition(Step::takes_piece);
    let is_fresh = last.is_some_and(|last| {
        last > 0 && since_base[last - 1].takes_piece() && since_base[last - 1].to == since_base[last].to
    });
    let lost = net_losses(
        replay,
        if is_fresh { start } else { base },
        if replay.steps[answered].capture.is_some() { answered } else { taken },
    );
    // This capture may only end a trade, and so uncover a loss from just before.
    let is_lost = |role: Role| {
        if value(role) == 3 { lost.minors(side) > 0 } else { role != Role::Pawn && lost.count(side, role) > 0 }
    };
    let real =
        (base + 1..=taken).rev().step_by(2).find(|&ply| ply >= 2 && replay.steps[ply].capture.is_some_and(is_lost));
    let first = first_capture_on_square(replay, real.unwrap_or(taken), base);
    let step = &replay.steps[first];
    let mut loss = Loss {
        side,
        kind: kind(lost, side)?,
        role: step.capture?,
        square: step.to,
        base,
        offer: first - 1,
        taken: first,
        lost,
    };
    if !loss.ends_in_mate(replay) {
        let owed = replay.piece_lead(base, side) - replay.piece_lead(end, side) - least + 1;
        let stops_in_mid_trade = || end < taken + LASTS && wins_back(&replay.last_position(), side, owed);
        let is_liquidation = end == taken && !replay.ends_in_stalemate();
        let lasts = (taken + 2..taken + LASTS).all(|ply| is_behind(ply) && is_poorer(ply));
        if !lasts || is_liquidation || stops_in_mid_trade() || stops_promotion(replay, side, taken) {
            return None;
        }
    }
    loss.offer = offering_ply(replay, first);
    Some(loss)
}

pub(crate) fn lasting(replay: &Replay) -> Vec<Loss> {
    let mut losses: Vec<Loss> = Vec::new();
    // Once a loss is counted, the next one is counted from there.
    let mut counted = shakmaty::ByColor::new_with(|side| earliest(replay, side));
    for taken in replay.piece_stretches.iter().map(|stretch| stretch.first).filter(|&ply| ply >= 2) {
        let side = !replay.steps[taken].side;
        if replay.steps[taken].takes_piece()
            && let Some(loss) = loss_at(replay, side, taken, counted[side])
        {
            let is_recaptured =
                replay.steps.get(taken + 1).is_some_and(|next| next.takes_piece() && next.to == replay.steps[taken].to);
            counted[side] = taken + usize::from(is_recaptured);
            losses.push(loss);
        }
    }
    losses
}
