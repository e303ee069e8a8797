//! What came of a sacrifice.

use serde::Serialize;
use shakmaty::Color;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Kind, Phase, loss::Loss};
use crate::{features::Replay, game::GameResult};

/// The end of a game is put down to a piece that was taken this many plies before at most, or to a pawn.
const PIECE_DECIDES_WITHIN: usize = 12;
const PAWN_DECIDES_WITHIN: usize = 4;
/// The checks must begin this soon after the capture.
const PERPETUAL_BEGINS_WITHIN: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum SacrificeOutcome {
    Mate,
    /// The opponent soon gave up, with the material still in hand.
    Resignation,
    Regained,
    Compensation,
    Perpetual,
    Failed,
}

impl SacrificeOutcome {
    pub const ALL: [SacrificeOutcome; 6] =
        [Self::Mate, Self::Resignation, Self::Regained, Self::Compensation, Self::Perpetual, Self::Failed];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(super) fn of(replay: &Replay, loss: &Loss, regained_after: Option<usize>) -> SacrificeOutcome {
        let side = loss.side;
        let left = replay.plies().saturating_sub(loss.taken);
        let is_gambit = loss.kind == Kind::Pawn && Phase::of(replay, loss.offer) == Phase::Opening;
        let decides_within = if loss.kind == Kind::Pawn { PAWN_DECIDES_WITHIN } else { PIECE_DECIDES_WITHIN };
        let decides = |within: usize| !is_gambit && left <= within;
        let mates = replay.mate == Some(side);
        let is_perpetual = || {
            perpetual_check(replay)
                .is_some_and(|(by, first)| by == side && first <= loss.taken + PERPETUAL_BEGINS_WITHIN)
        };
        match regained_after {
            _ if mates && (decides(decides_within) || loss.forces_mate) => SacrificeOutcome::Mate,
            Some(_) => SacrificeOutcome::Regained,
            // An attack that is kept up without the material may take longer.
            None if mates && decides(2 * decides_within) => SacrificeOutcome::Mate,
            None if is_perpetual() => SacrificeOutcome::Perpetual,
            None if replay.winner() == Some(side) && decides(decides_within) => SacrificeOutcome::Resignation,
            None if replay.winner() == Some(!side) => SacrificeOutcome::Failed,
            None => SacrificeOutcome::Compensation,
        }
    }
}

/// The plies from the capture until the material was back to stay.
pub(super) fn regained_after(replay: &Replay, loss: &Loss) -> Option<usize> {
    let side = loss.side;
    let is_back = |ply: usize| {
        let has_pieces =
            loss.kind == Kind::Pawn || replay.piece_lead(ply, side) >= replay.piece_lead(loss.base, side) - 1;
        // Pawns make up for a piece only if they are worth more.
        replay.lead(ply, side) >= replay.lead(loss.base, side) + i32::from(!has_pieces)
    };
    let stays_back = |&ply: &usize| is_back(ply) && is_back(replay.settled(ply)) && is_back(replay.settled(ply + 2));
    (loss.taken + 3..=replay.plies()).find(stays_back).map(|ply| ply - loss.taken)
}

/// The side that ends a drawn game with a string of checks, and the ply of the first.
pub fn perpetual_check(replay: &Replay) -> Option<(Color, usize)> {
    let end = replay.plies();
    if replay.finish.result.winner().is_some() || replay.mate.is_some() {
        return None;
    }
    [end, end.saturating_sub(1)].into_iter().find_map(|last| {
        let checks = replay.span(1..last + 1).iter().rev().step_by(2).take_while(|step| step.check).count();
        let is_agreed = replay.finish.earned() == GameResult::Draw && !replay.steps[last].takes_piece();
        let is_endless = (checks >= 2 && replay.ends_in_repetition()) || (checks >= 3 && is_agreed);
        (is_endless && !replay.ends_in_stalemate()).then(|| (replay.steps[last].side, last + 2 - 2 * checks))
    })
}
