//! How much each clue of a game has to do with what the game would be shown for.

use super::{Weights, clue::Clue, family::Part};
use crate::moments::KeyMoment;

pub(super) struct Focus<'a> {
    moments: &'a [KeyMoment],
    /// What a clue counts for that belongs to no key moment. The weightier the first moment, the less that is.
    pub backdrop: f32,
    setting: f32,
}

impl<'a> Focus<'a> {
    pub fn new(moments: &'a [KeyMoment], weights: &Weights) -> Focus<'a> {
        let greatest = moments.first().map_or(0.0, |moment| moment.weight);
        Focus { moments, backdrop: 1.0 / (1.0 + weights.focus.fading * greatest), setting: weights.focus.setting }
    }

    /// 1 if the clue is what the moment is about, less if it is only its setting, and otherwise 0.
    fn bearing(&self, clue: &Clue, moment: &KeyMoment) -> f32 {
        let is_tactical = moment.is_tactical();
        let overlaps = clue.span().overlap(moment.passage.span).is_some();
        match clue.family.part() {
            Some(Part::Tactics) if overlaps && is_tactical => 1.0,
            Some(Part::Ending) if overlaps && !is_tactical => 1.0,
            _ if overlaps && clue.motif.is_some_and(|motif| moment.motifs.contains(motif)) => 1.0,
            _ if overlaps => self.setting,
            _ => 0.0,
        }
    }

    /// From `backdrop` to 1.
    pub fn on(&self, clue: &Clue) -> f32 {
        let share = |moment: &KeyMoment| self.bearing(clue, moment) * moment.weight / self.moments[0].weight;
        self.backdrop + (1.0 - self.backdrop) * self.moments.iter().map(share).fold(0.0, f32::max)
    }
}
