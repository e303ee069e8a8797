//! How much a plan had to do with the result.

use shakmaty::Color;

use super::Play;
use crate::{
    features::{Replay, Stretch, is_set_up},
    ideas::{Idea, Motif},
};

/// The most clarity that a plan earns by itself. The rest goes by what came of it.
const HIGHEST_MERIT: usize = 7;
/// What is won this many plies after a plan is still its fruit.
const RIPENING: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub replay: &'a Replay,
    pub play: &'a Play,
}

impl Course<'_> {
    pub fn has_won(self, side: Color) -> bool {
        self.replay.winner() == Some(side)
    }

    /// The ply at which a number of plies of a whole game have passed. A set-up game is taken to be past them.
    pub fn after_opening(self, plies: usize) -> usize {
        if is_set_up(self.replay) { 0 } else { plies }
    }

    /// The side's lead in material once the captures under way at a ply are over.
    pub fn lead(self, ply: usize, side: Color) -> i32 {
        self.replay.lead(self.replay.settled(ply), side)
    }

    /// The side's move at this ply, or else its next one, or else its last.
    pub fn own_move(self, side: Color, ply: usize) -> usize {
        let ply = ply.clamp(1, self.replay.plies());
        match self.replay.steps[ply].side == side {
            true => ply,
            false if ply < self.replay.plies() => ply + 1,
            false => ply - 1,
        }
    }

    fn clarity(self, side: Color, span: Stretch, merit: usize) -> usize {
        let lead = self.lead(span.first, side);
        let ripe = span.last + RIPENING;
        let gains_material = self.lead(ripe, side) > lead.max(0);
        let outcome = match self.replay.winner() {
            Some(winner) if winner != side => 0,
            Some(_) if gains_material || self.play.decided <= ripe => 6,
            Some(_) => 3,
            None => 1 + usize::from(gains_material),
        };
        let merit = merit.min(HIGHEST_MERIT);
        match lead {
            // With a piece more, any plan wins; with a piece less, none matters.
            3.. => (merit + outcome) / 3,
            ..=-3 if outcome == 0 => merit / 3,
            2 => merit + outcome / 2,
            1 => merit + outcome + 1,
            _ => merit + outcome + 2,
        }
    }

    /// `merit` says how fully the plan was carried out, from 0 to 7.
    pub fn idea(self, motif: Motif, side: Color, span: Stretch, merit: usize) -> Idea {
        Idea::new(motif, side, self.own_move(side, span.first)).until(span.last).clear(self.clarity(side, span, merit))
    }
}

/// Points of merit for something that holds.
pub(super) fn bonus(points: usize, holds: bool) -> usize {
    points * usize::from(holds)
}
