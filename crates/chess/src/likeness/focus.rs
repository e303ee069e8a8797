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

    /// From `backdrop` to 1.
    pub fn on(&self, clue: &Clue) -> f32 {
        let mut greatest = 0.0;
        for moment in self.moments.iter().filter(|moment| clue.span().overlap(moment.passage.span).is_some()) {
            let bearing = if is_about(moment, clue) { 1.0 } else { self.setting };
            greatest = f32::max(greatest, bearing * moment.weight / self.moments[0].weight);
        }
        self.backdrop + (1.0 - self.backdrop) * greatest
    }
}

/// Whether a clue from the time of a moment is what that is about, and not only its setting.
fn is_about(moment: &KeyMoment, clue: &Clue) -> bool {
    let own_part = if moment.is_tactical() { Part::Tactics } else { Part::Ending };
    (clue.family.part() == Some(own_part)) | clue.motif.is_some_and(|motif| moment.motifs.contains(motif))
}
