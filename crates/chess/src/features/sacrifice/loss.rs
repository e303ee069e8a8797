//! Lasting losses of a piece: the candidates for a sacrifice.

use shakmaty::{ByColor, Color, Move, Rank, Role, Square};

use super::{
    Kind,
    balance::{base, before_run, earliest, net_losses},
    recovery::wins_back,
};
use crate::{
    evaluator::forces_mate,
    features::{Material, Replay, Step, exchange, value},
    game::Turn,
};

/// Material that is back within four plies was not sacrificed.
const LASTS: usize = 5;
/// How long a piece may hang and still count as offered by the first move.
const LONGEST_WAIT: usize = 16;
/// A mate this many plies after the capture is checked for whether it was forced.
const LONGEST_MATE: usize = 15;
/// A forced mate this soon makes a sacrifice even of material that comes back on the way.
const QUICK_MATE: usize = 7;
const MATE_NODES: u32 = 500;

#[derive(Clone, Debug)]
pub struct Loss {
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
    /// The side went on to mate, and after the capture there was no defence.
    pub forces_mate: bool,
}

/// The plies at which a piece is taken, from the second on.
pub(super) fn piece_captures(replay: &Replay) -> impl Iterator<Item = usize> {
    let changes = replay.piece_stretches.iter().map(|stretch| stretch.first);
    changes.filter(|&ply| ply >= 2 && replay.steps[ply].takes_piece())
}

pub fn lasting(replay: &Replay) -> Vec<Loss> {
    let mut losses = Vec::new();
    // Once a loss is counted, the next one is counted from there.
    let mut counted = ByColor::new_with(|side| earliest(replay, side));
    for taken in piece_captures(replay).filter(|&taken| !is_traded(replay, taken)) {
        let capture = &replay.steps[taken];
        let side = !capture.side;
        let deficit = Deficit { replay, side, base: base(replay, side, taken, counted[side]), taken };
        let Some(loss) = deficit.loss() else { continue };
        let is_recaptured = replay.steps.get(taken + 1).is_some_and(|next| next.takes_piece() && next.to == capture.to);
        counted[side] = taken + usize::from(is_recaptured);
        // A side that is not left behind has only handed material back, unless it did so to mate.
        let is_given_to_mate = loss.forces_mate && replay.steps[loss.offer].to == loss.square;
        if is_given_to_mate || is_left_behind(replay, &loss) {
            losses.push(loss);
        }
    }
    losses
}

fn is_left_behind(replay: &Replay, loss: &Loss) -> bool {
    (loss.taken + 1..loss.taken + LASTS).any(|ply| replay.lead(replay.settled(ply), loss.side) < 0)
}

/// A piece is only traded if the one that took it falls in turn, at once or after moves between.
fn is_traded(replay: &Replay, taken: usize) -> bool {
    let capture = &replay.steps[taken];
    let takes_back = |step: &Step| step.to == capture.to && step.captured() >= capture.captured();
    let taker_stays = |step: &&Step| step.side != capture.side || (step.from != capture.to && step.to != capture.to);
    let delay = replay.span(taken + 1..taken + 4).iter().take_while(taker_stays).position(takes_back);
    let is_free = |delay: usize| replay.steps.get(taken + delay + 2).is_none_or(|next| next.to != capture.to);
    delay.is_some_and(|delay| delay == 0 || is_free(delay))
}

/// A side's material round the capture of one of its pieces, against its balance at `base`.
#[derive(Clone, Copy)]
struct Deficit<'a> {
    replay: &'a Replay,
    side: Color,
    base: usize,
    taken: usize,
}

impl Deficit<'_> {
    fn loss(self) -> Option<Loss> {
        let Deficit { replay, side, base, taken } = self;
        if !self.lacks_pieces(taken) || !self.holds(taken + 1) {
            return None;
        }
        let lost = self.lost();
        let kind = kind(lost, side)?;
        let first = first_capture_on_square(replay, self.capture_of(lost), base);
        let capture = &replay.steps[first];
        let forces_mate = is_mate_forced(replay, side, first);
        let mates_quickly = forces_mate && replay.plies() <= first + QUICK_MATE;
        if !mates_quickly && !self.lasts() {
            return None;
        }
        let role = capture.capture?;
        let offer = offering_ply(replay, first);
        let lost = named_after(lost, side, role);
        Some(Loss { side, kind, role, square: capture.to, base, offer, taken: first, lost, forces_mate })
    }

    /// The least loss in pieces that counts: the exchange, or a queen for a rook and a minor piece.
    fn least(self) -> i32 {
        if self.replay.steps[self.taken].capture == Some(Role::Queen) { 1 } else { 2 }
    }

    fn pieces_down(self, ply: usize) -> i32 {
        self.replay.piece_lead(self.base, self.side) - self.replay.piece_lead(ply, self.side)
    }

    fn lacks_pieces(self, ply: usize) -> bool {
        self.pieces_down(ply) >= self.least()
    }

    /// Whether the side lacks pieces after a ply, and has too few pawns for them.
    fn holds(self, ply: usize) -> bool {
        self.lacks_pieces(ply) && self.replay.lead(ply, self.side) < self.replay.lead(self.base, self.side)
    }

    fn lasts(self) -> bool {
        let Deficit { replay, side, taken, .. } = self;
        let end = replay.plies();
        let is_liquidation = end == taken && !replay.ends_in_stalemate();
        let owed = self.pieces_down(end) - self.least() + 1;
        let stops_in_mid_trade = || end < taken + LASTS && wins_back(&replay.last_position(), side, owed);
        (taken + 2..taken + LASTS).all(|ply| self.holds(ply))
            && !is_liquidation
            && !stops_in_mid_trade()
            && !stops_promotion(replay, side, taken)
    }

    /// What each side lost, up to the answer to the capture.
    fn lost(self) -> Material {
        let Deficit { replay, base, taken, .. } = self;
        // A trade that was over before this run of captures began is no part of what is given.
        let run_start = before_run(replay, taken).max(base);
        let earlier = replay.span(base + 1..run_start + 1);
        let ends_trade =
            |last: usize| last > 0 && earlier[last - 1].takes_piece() && earlier[last - 1].to == earlier[last].to;
        let follows_trade = earlier.iter().rposition(Step::takes_piece).is_some_and(ends_trade);
        let is_answered = replay.steps.get(taken + 1).is_some_and(|answer| answer.capture.is_some());
        let answered = self.late_recapture().unwrap_or(taken + usize::from(is_answered));
        net_losses(replay, if follows_trade { run_start } else { base }, answered)
    }

    /// The ply at which the piece that captured is taken in turn, after moves between in which no other piece fell.
    fn late_recapture(self) -> Option<usize> {
        let capture = &self.replay.steps[self.taken];
        let later = self.replay.span(self.taken + 1..self.taken + 6);
        let delay = later.iter().position(|step| step.takes_piece() || step.from == capture.to)?;
        (later[delay].to == capture.to && later[delay].side == self.side).then_some(self.taken + 1 + delay)
    }

    /// The ply at which a piece among `lost` was taken. The capture in hand may only end a trade, and so uncover a
    /// loss from just before.
    fn capture_of(self, lost: Material) -> usize {
        let is_lost = |role: Role| match role {
            Role::Knight | Role::Bishop => lost.minors(self.side) > 0,
            Role::Rook | Role::Queen => lost.count(self.side, role) > 0,
            Role::Pawn | Role::King => false,
        };
        let mut plies = (self.base.max(1) + 1..=self.taken).rev().step_by(2);
        plies.find(|&ply| self.replay.steps[ply].capture.is_some_and(is_lost)).unwrap_or(self.taken)
    }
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

/// Where a side lost both a knight and a bishop and won one of them back, the one that is missing is the one given.
fn named_after(lost: Material, side: Color, given: Role) -> Material {
    let other = match given {
        Role::Knight => Role::Bishop,
        Role::Bishop => Role::Knight,
        _ => return lost,
    };
    let is_misnamed = lost.count(side, given) == 0 && lost.count(side, other) > 0;
    if is_misnamed { lost.plus(side, other, -1).plus(side, given, 1) } else { lost }
}

/// The move since which the piece taken at `taken` has stood to be won.
pub(super) fn offering_ply(replay: &Replay, taken: usize) -> usize {
    let square = replay.steps[taken].to;
    let mut offer = taken - 1;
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

/// A mate that needed the opponent's help says nothing of the sacrifice before it.
fn is_mate_forced(replay: &Replay, side: Color, taken: usize) -> bool {
    if replay.mate != Some(side) || replay.plies() > taken + LONGEST_MATE {
        return false;
    }
    let own_moves = replay.steps[taken + 1..].iter().step_by(2);
    let plan: Vec<Move> =
        own_moves.filter_map(|step| if let Turn::Move(played) = step.turn() { Some(played) } else { None }).collect();
    forces_mate(&replay.position(taken), &plan, MATE_NODES)
}

/// The piece went for a pawn that had promoted, or for one that was about to and with little left to play on with.
fn stops_promotion(replay: &Replay, side: Color, taken: usize) -> bool {
    let takes_new_piece = |ply: usize| {
        let before = &replay.steps[ply - 1];
        replay.steps[ply].side == side && before.promotion.is_some() && before.to == replay.steps[ply].to
    };
    let has_little_left = replay.steps[taken].material.pieces(side) < value(Role::Rook);
    (has_little_left && takes_runner(replay, taken)) || (taken.saturating_sub(3).max(1)..taken).any(takes_new_piece)
}

/// Whether the piece that falls at `taken` has just taken a pawn that was close to promoting.
pub(super) fn takes_runner(replay: &Replay, taken: usize) -> bool {
    let offer = &replay.steps[taken - 1];
    let side = offer.side;
    let rank = (!side).relative_rank(offer.to.rank());
    let is_ending = offer.material.pieces(!side) <= 13;
    let is_runner = rank == Rank::Seventh || (rank == Rank::Sixth && is_ending && replay.winner() != Some(side));
    offer.capture == Some(Role::Pawn) && is_runner && offer.to == replay.steps[taken].to
}
