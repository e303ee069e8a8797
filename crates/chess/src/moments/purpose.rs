//! What a passage achieved.

use super::Passage;
use crate::{
    features::{Replay, sacrifice::perpetual_check},
    game::GameResult,
    ideas::{Idea, Ideas, Motif, tactics::Prize},
};

/// The end of a game is put down to a passage that it follows within this many plies.
const ENDS_WITHIN: usize = 6;
/// A draw may take longer to show, since the checks are repeated.
const DRAWS_WITHIN: usize = 12;
/// A game that is lost later than this was lost by something else.
const FAILS_WITHIN: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The game ended in mate, or the loser resigned to one.
    Mate,
    /// The loser resigned to an attack, with material in hand.
    Attack,
    Promotion,
    Material,
    /// By perpetual check, stalemate or agreement, and with less material.
    Draw,
    /// Material was given, and the game went on without it.
    Compensation,
    /// Material was given, and the game soon lost.
    Failure,
    /// The balance of material is as it was.
    Position,
}

impl Purpose {
    pub fn of(replay: &Replay, ideas: &Ideas, passage: Passage) -> Purpose {
        let Passage { side, key, span } = passage;
        let plies_left = replay.plies() - span.last;
        let ends = plies_left <= ENDS_WITHIN;
        let last = if ends { replay.plies() } else { replay.settled(span.last) };
        // The key may be a recapture, or be the second of two offers.
        let before = replay.lead(span.first - 1, side).max(replay.lead(key.saturating_sub(2), side).min(0));
        let gain = replay.lead(last, side) - before;
        let finish = ideas.combinations.iter().find(|line| line.side == side && line.last_played == replay.plies());
        let prize = finish.filter(|_| ends).map(|line| line.prize);
        let promotes = replay.span(key..last + 1).iter().any(|step| step.side == side && step.promotion.is_some());
        let is_stalemated = || replay.turn(replay.plies()) == side && replay.ends_in_stalemate();
        let is_forced_draw = || perpetual_check(replay).is_some_and(|(by, _)| by == side) || is_stalemated();
        let is_behind = replay.lead(replay.plies(), side) < 0;
        let is_trick =
            |idea: &Idea| idea.motif == Motif::StalemateTrick && idea.side == side && span.contains(idea.ply.index());
        match replay.winner() {
            None if ideas.list.iter().any(is_trick) => Purpose::Draw,
            Some(winner) if winner != side && gain < 0 && plies_left <= FAILS_WITHIN => Purpose::Failure,
            Some(winner) if winner == side && ends && (replay.mate.is_some() || prize == Some(Prize::Mate)) => {
                Purpose::Mate
            }
            None if plies_left <= DRAWS_WITHIN && is_forced_draw() => Purpose::Draw,
            None if ends && is_behind && replay.finish.earned() == GameResult::Draw => Purpose::Draw,
            _ if promotes => Purpose::Promotion,
            _ if gain > 0 || matches!(prize, Some(Prize::Material(2..))) => Purpose::Material,
            Some(winner) if winner == side && ends => Purpose::Attack,
            _ if gain < 0 => Purpose::Compensation,
            _ => Purpose::Position,
        }
    }
}
