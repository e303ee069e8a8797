//! Sacrifices, found without an engine. `docs/methods.md#sacrifices` defines the terms.
//!
//! `loss` lists the lasting losses of a piece and rules out those that cannot be sacrifices. For each of the rest,
//! `judgement` has a net weigh the `evidence`, which includes the evaluator's scores. `pawn` and
//! `parting` have rules of their own, and `offer` finds the pieces that were offered and not sacrificed.

mod balance;
pub mod evidence;
pub mod judgement;
pub mod loss;
mod offer;
mod outcome;
mod parting;
mod pawn;
mod recovery;
mod verdict;

use serde::Serialize;
use shakmaty::{Color, Role, Square};
use strum::{EnumString, IntoStaticStr, VariantArray};

use self::{evidence::LossInGame, judgement::Judgement, loss::Loss};
pub use self::{
    judgement::Opinion,
    offer::{Fate, Offer, declined_offers, offers},
    outcome::{SacrificeOutcome, perpetual_check},
    verdict::{Verdict, add_verdicts, plies_to_judge},
};
use super::{Appraiser, EndingKind, Material, Replay, role_name};
use crate::game::Ply;

/// From the greatest to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    Queen,
    Rook,
    Exchange,
    Piece,
    Pawn,
}

impl Kind {
    pub const ALL: [Kind; 5] = [Kind::Queen, Kind::Rook, Kind::Exchange, Kind::Piece, Kind::Pawn];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// For a piece that stands to be lost for `returned` points.
    fn of_offer(role: Role, returned: i32) -> Kind {
        match role {
            Role::Queen => Kind::Queen,
            Role::Rook if returned >= 3 => Kind::Exchange,
            Role::Rook => Kind::Rook,
            Role::Pawn => Kind::Pawn,
            _ => Kind::Piece,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    /// That in which the move of a ply is made.
    fn of(replay: &Replay, ply: usize) -> Phase {
        let material = replay.steps[ply - 1].material;
        let has_most_pieces = material.pieces(Color::White) + material.pieces(Color::Black) >= 44;
        let began_with_all_pawns = replay.pawns(0, Color::White).count() >= 7;
        if EndingKind::of(replay.board(ply - 1), material).is_some() {
            Phase::Endgame
        } else if replay.move_number(ply) <= 12 && has_most_pieces && began_with_all_pawns {
            Phase::Opening
        } else {
            Phase::Middlegame
        }
    }
}

#[derive(Clone, Debug)]
pub struct Sacrifice {
    pub side: Color,
    pub kind: Kind,
    /// The move that offers the material.
    pub ply: Ply,
    /// `None` if the opponent resigned instead of taking.
    pub taken: Option<Ply>,
    /// The piece that is given up, and where.
    pub role: Role,
    pub square: Square,
    /// What it captured on arriving there.
    pub victim: Option<Role>,
    /// What each side lost in the exchange, with even trades left out.
    pub lost: Material,
    pub lead_before: i32,
    pub phase: Phase,
    pub outcome: SacrificeOutcome,
    /// From the capture until the material came back or the game ended.
    pub plies_behind: usize,
    pub confidence: f32,
    /// Estimates in centipawns for the side that sacrifices: with the material still in hand, and once it is taken.
    pub score_before: i32,
    pub score: i32,
    /// By an engine, where the game has its scores.
    pub verdict: Option<Verdict>,
}

impl Sacrifice {
    fn new(replay: &Replay, loss: &Loss, judgement: Judgement) -> Sacrifice {
        let offer = &replay.steps[loss.offer];
        let regained_after = outcome::regained_after(replay, loss);
        Sacrifice {
            side: loss.side,
            kind: loss.kind,
            ply: Ply::at(loss.offer),
            taken: (loss.taken <= replay.plies()).then(|| Ply::at(loss.taken)),
            role: loss.role,
            square: loss.square,
            victim: offer.capture.filter(|_| offer.to == loss.square),
            lost: loss.lost,
            lead_before: replay.lead(loss.base, loss.side),
            phase: Phase::of(replay, loss.offer),
            outcome: SacrificeOutcome::of(replay, loss, regained_after),
            plies_behind: regained_after.unwrap_or(replay.plies().saturating_sub(loss.taken)),
            confidence: judgement.confidence,
            score_before: judgement.score_before,
            score: judgement.score,
            verdict: None,
        }
    }

    /// "bishop", "exchange"
    pub fn given(&self) -> &'static str {
        if self.kind == Kind::Piece { role_name(self.role) } else { self.kind.name() }
    }

    /// Whether the offering move is the piece's own. If not, it leaves the piece to be taken.
    pub fn is_put_there(&self, replay: &Replay) -> bool {
        replay.steps[self.ply.index()].to == self.square
    }

    /// Whether the piece went for a pawn that was close to promoting.
    pub fn stops_a_pawn(&self, replay: &Replay) -> bool {
        self.kind != Kind::Pawn && self.taken.is_some_and(|taken| loss::takes_runner(replay, taken.index()))
    }

    /// "16.Qb8+", or "15.Kd1 (rook)" where the move does not show what is given.
    pub fn label(&self, replay: &Replay) -> String {
        let san = replay.numbered_san(self.ply);
        if self.is_put_there(replay) && self.kind != Kind::Pawn { san } else { format!("{san} ({})", self.given()) }
    }

    /// "bishop sacrifice", "exchange sacrifice"
    pub fn title(&self) -> String {
        format!("{} sacrifice", self.given())
    }

    pub fn outcome_words(&self) -> String {
        match self.outcome {
            SacrificeOutcome::Mate => "leads to mate".into(),
            SacrificeOutcome::Resignation => "forces resignation".into(),
            SacrificeOutcome::Regained => format!("regained after {} plies", self.plies_behind),
            SacrificeOutcome::Compensation => "kept as compensation".into(),
            SacrificeOutcome::Perpetual => "ends in perpetual check".into(),
            SacrificeOutcome::Failed => "fails".into(),
        }
    }

    /// "queen sacrifice on b6, queen for knight; regained after 14 plies; sound"
    pub fn words(&self) -> String {
        let got = self.lost.words(!self.side);
        let trade = if got.is_empty() { String::new() } else { format!(", {} for {got}", self.lost.words(self.side)) };
        let verdict = self.verdict.map_or(String::new(), |verdict| format!("; {}", <&str>::from(verdict)));
        format!("{} on {}{trade}; {}{verdict}", self.title(), self.square, self.outcome_words())
    }
}

/// What the index keeps of a sacrifice, so that it need not be judged again.
#[derive(Clone, Copy, Debug)]
pub struct KnownSacrifice {
    pub ply: Ply,
    pub kind: Kind,
    pub opinion: Opinion,
}

/// In the order of their moves. `known` are all of them, where they have been found before.
pub(super) fn find(replay: &Replay, known: Option<&[KnownSacrifice]>) -> Vec<Sacrifice> {
    let mut found = Vec::new();
    if known.is_some_and(<[_]>::is_empty) {
        return found;
    }
    let mut appraiser = Appraiser::new(replay, Color::White);
    let losses = loss::lasting(replay);
    for loss in &losses {
        let mut earlier = None;
        if let Some(known) = known {
            let is_it = |ply: usize, kind: Kind| (ply, kind) == (loss.offer, loss.kind);
            let Some(sacrifice) = known.iter().find(|it| is_it(it.ply.index(), it.kind)) else { continue };
            let is_unmistakable = losses.iter().filter(|it| is_it(it.offer, it.kind)).count() == 1;
            earlier = is_unmistakable.then_some(sacrifice.opinion);
        }
        let judgement = judgement::of_loss(LossInGame { replay, loss }, &mut appraiser, earlier);
        found.extend(judgement.map(|judgement| Sacrifice::new(replay, loss, judgement)));
    }
    found.extend(parting::sacrifice(replay, &found));
    pawn::add_sacrifices(replay, &mut appraiser, &mut found);
    // One move that leaves two pieces to be taken is one sacrifice, of the greater kind.
    found.sort_by_key(|sacrifice| (sacrifice.ply, sacrifice.kind as u8));
    found.dedup_by_key(|sacrifice| sacrifice.ply);
    found
}

#[cfg(test)]
mod tests;
