//! Offers: moves that put or leave a piece where the opponent can win at least the exchange.
//!
//! The clues, the reasons and the JSON all take their offers from here.

use serde::Serialize;
use shakmaty::{Chess, Color, Move, Position, Rank, Role, Square};

use super::{
    Kind, Sacrifice,
    balance::{base, earliest},
    loss::piece_captures,
};
use crate::{
    evaluator::{Effort, Evaluator, ShallowSearch},
    features::{Replay, exchange, value},
    game::{Ply, after},
};

/// The least that the opponent must stand to win, in pawns.
const LEAST_STAKE: i32 = 2;
/// A side that is this many pawns behind has nothing left to offer.
const HOPELESS_DEFICIT: i32 = 4;
/// A win this soon after an offer shows that it was meant.
const CLOSING_PLIES: usize = 12;
/// What a side must be seen to keep once its piece is taken, in centipawns. It is low, since the search is short.
const LEAST_SCORE: i32 = -250;
const EFFORT: Effort = Effort { depth: 2, checks: 3, nodes: 300 };

/// What became of an offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    /// It is one of the game's sacrifices.
    Sacrificed,
    /// It was taken, and the material was back within two moves.
    WonBack,
    /// It was taken, and there was too little to show for it.
    Failed,
    Declined,
}

#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub side: Color,
    pub kind: Kind,
    pub ply: usize,
    /// The piece that is offered, and where.
    pub role: Role,
    pub square: Square,
    /// What it captured on arriving there.
    pub victim: Option<Role>,
    pub taken: Option<usize>,
    pub fate: Fate,
}

/// The offers that marked the game, in order: all that were taken, and those declined in the winner's closing moves.
/// Of these only a last move needs a search, so every game that is indexed can afford it.
pub fn offers(replay: &Replay, sacrifices: &[Sacrifice]) -> Vec<Offer> {
    let mut offers: Vec<_> =
        sacrifices.iter().filter(|sacrifice| sacrifice.kind != Kind::Pawn).map(Offer::sacrificed).collect();
    let is_no_sacrifice = |offer: &Offer| sacrifices.iter().all(|sacrifice| sacrifice.ply.index() != offer.ply);
    offers.extend(piece_captures(replay).filter_map(|taken| Offer::taken_at(replay, taken)).filter(is_no_sacrifice));
    let winners_moves = replay.winner().into_iter().flat_map(|winner| replay.last_moves(winner));
    let closing = winners_moves.take_while(|&ply| is_closing(replay, ply));
    offers.extend(closing.filter_map(|ply| Offer::declined_at(replay, sacrifices, ply)));
    // A move that offers two pieces is told by the one that was taken.
    offers.sort_by_key(|offer| offer.ply);
    offers.dedup_by_key(|offer| offer.ply);
    offers
}

/// All the declined offers of a side that did not go on to lose, each at the move that first makes it.
pub fn declined_offers(replay: &Replay, sacrifices: &[Sacrifice]) -> Vec<Offer> {
    let plies = (1..=replay.plies()).filter(|&ply| replay.winner() != Some(!replay.steps[ply].side));
    plies.filter_map(|ply| Offer::declined_at(replay, sacrifices, ply)).collect()
}

fn is_closing(replay: &Replay, ply: usize) -> bool {
    replay.winner() == Some(replay.steps[ply].side) && replay.plies() < ply + CLOSING_PLIES
}

/// The side was neither in check, nor facing a new queen, nor lost already.
fn is_free_choice(replay: &Replay, ply: usize) -> bool {
    let previous = &replay.steps[ply - 1];
    !previous.check && previous.promotion.is_none() && replay.lead(ply - 1, !previous.side) > -HOPELESS_DEFICIT
}

impl Offer {
    /// Whether it was a sacrifice in all but soundness: a level side captured deep in the enemy's camp, with its queen
    /// behind the attack, and played on without the piece.
    pub fn is_unsound_sacrifice(&self, replay: &Replay) -> bool {
        let Offer { side, ply, square, fate, victim, .. } = *self;
        let material = replay.steps[ply].material;
        let breaks_in = victim.is_some() && side.relative_rank(square.rank()) >= Rank::Sixth;
        let is_level = replay.lead(ply - 1, side) >= -1;
        let has_force = self.role != Role::Queen && material.count(side, Role::Queen) > 0;
        fate == Fate::Failed && breaks_in && is_level && has_force && replay.plies() >= ply + CLOSING_PLIES
    }

    fn sacrificed(sacrifice: &Sacrifice) -> Offer {
        let Sacrifice { side, kind, ply, role, square, victim, taken, .. } = *sacrifice;
        Offer {
            side,
            kind,
            ply: ply.index(),
            role,
            square,
            victim,
            taken: taken.map(Ply::index),
            fate: Fate::Sacrificed,
        }
    }

    /// A piece that was put where it was taken at once, for less than its worth.
    fn taken_at(replay: &Replay, taken: usize) -> Option<Offer> {
        let ply = taken - 1;
        let step = &replay.steps[ply];
        let capture = &replay.steps[taken];
        let side = step.side;
        if step.to != capture.to || value(step.role) - step.captured() < LEAST_STAKE || !is_free_choice(replay, ply) {
            return None;
        }
        let recaptured =
            replay.steps.get(taken + 1).filter(|next| next.to == step.to).map_or(0, |next| next.captured());
        // Qxe8 Qxe8 Rxe8 is a trade, whatever the queen took.
        if recaptured >= value(step.role) {
            return None;
        }
        let is_back = |later: usize| replay.piece_lead(replay.settled(later), side) >= replay.piece_lead(ply - 1, side);
        let fate = if is_back(ply + 2) || is_back(ply + 4) { Fate::WonBack } else { Fate::Failed };
        // A piece that goes quietly to its doom was more likely traded or hung, but nobody overlooks a pawn.
        let is_meant = step.capture.is_some() || step.check || (fate == Fate::Failed && capture.role == Role::Pawn);
        is_meant.then(|| Offer {
            side,
            kind: Kind::of_offer(step.role, step.captured() + recaptured),
            ply,
            role: step.role,
            square: step.to,
            victim: step.capture,
            taken: Some(taken),
            fate,
        })
    }

    fn declined_at(replay: &Replay, sacrifices: &[Sacrifice], ply: usize) -> Option<Offer> {
        let step = &replay.steps[ply];
        let is_let_be = replay.steps.get(ply + 1).map_or(is_closing(replay, ply), |reply| !reply.takes_piece());
        if !is_let_be || !is_free_choice(replay, ply) {
            return None;
        }
        let stake = Stake::after(replay, ply)?;
        let square = stake.square;
        let is_old =
            ply > 2 && step.to != square && exchange::gain(replay.board(ply - 2), square, !step.side) >= LEAST_STAKE;
        let is_sacrificed = |sacrifice: &Sacrifice| {
            let stood = sacrifice.ply..=sacrifice.taken.unwrap_or(sacrifice.ply);
            sacrifice.square == square && stood.contains(&Ply::at(ply))
        };
        if is_old || sacrifices.iter().any(is_sacrificed) {
            return None;
        }
        let position = replay.position(ply);
        // If not, it was an oversight by both players, or a last move that the opponent had no time to punish.
        let is_shown_by_the_win = is_closing(replay, ply) && ply < replay.plies();
        let is_meant =
            || is_shown_by_the_win || after_taking(&position, square).is_some_and(|(taken, _)| has_a_point(&taken));
        (stake.is_real(&position) && is_meant()).then(|| Offer {
            side: step.side,
            kind: Kind::of_offer(stake.role, value(stake.role) - stake.gain + stake.credit),
            ply,
            role: stake.role,
            square,
            victim: step.capture.filter(|_| step.to == square),
            taken: None,
            fate: Fate::Declined,
        })
    }
}

/// The piece of the side that has just moved by whose capture the opponent would win most.
#[derive(Clone, Copy)]
pub(super) struct Stake {
    pub role: Role,
    pub square: Square,
    /// What the captures on its square would win.
    pub gain: i32,
    /// The ply of the side's usual balance, and what it has in hand over that, as in the middle of a trade.
    pub base: usize,
    pub credit: i32,
}

impl Stake {
    pub fn after(replay: &Replay, ply: usize) -> Option<Stake> {
        let board = replay.board(ply);
        let step = &replay.steps[ply];
        let side = step.side;
        let pieces = board.by_color(side) & !board.pawns() & !board.kings();
        let gains = pieces.into_iter().map(|square| (square, exchange::gain(board, square, !side)));
        let (square, gain) =
            gains.filter(|&(_, gain)| gain - step.captured() >= LEAST_STAKE).max_by_key(|&(square, gain)| {
                (gain, square == step.to, side.relative_rank(square.rank()), square.file())
            })?;
        let base = base(replay, side, ply + 1, earliest(replay, side).min(ply));
        let credit = (replay.lead(ply, side) - replay.lead(base, side)).max(step.captured());
        (gain - credit >= LEAST_STAKE).then_some(Stake { role: board.role_at(square)?, square, gain, base, credit })
    }

    /// A piece is not on offer if taking it would lose as much at once, by plain captures.
    pub fn is_real(self, position: &Chess) -> bool {
        let needed = self.credit + LEAST_STAKE;
        exchange::capture_search(position, 4, needed - 1, needed) >= needed
    }
}

/// The position after the best capture on a square, and that capture.
pub(super) fn after_taking(position: &Chess, square: Square) -> Option<(Chess, Move)> {
    let capture = exchange::best_capture_on(position, square)?;
    Some((after(position, capture), capture))
}

/// Whether a short search finds play for the side whose piece has just been taken.
pub(super) fn has_a_point(taken: &Chess) -> bool {
    let evaluator = Evaluator::new(taken.board());
    let score = |effort| ShallowSearch::new(effort).within(LEAST_SCORE - 1..LEAST_SCORE).score(taken, &evaluator);
    score(Effort { depth: 0, ..EFFORT }) >= LEAST_SCORE || score(EFFORT) >= LEAST_SCORE
}
