//! The searches that say whether either side had better than what it played.

use strum::VariantArray;

use super::{Evidence, LossInGame};
use crate::{evaluator::Effort, features::Appraiser};

/// Captures and a first check.
const FORCING_MOVES: Effort = Effort { depth: 0, checks: 2, nodes: 30 };
/// Any move by each side, and then the same.
const TWO_PLIES: Effort = Effort { depth: 2, checks: 1, nodes: 300 };
const THREE_PLIES: Effort = Effort { depth: 3, checks: 1, nodes: 600 };
/// Past these scores, it does not matter by how much a side is winning or losing. The dearer searches only have to say
/// on which side of a sound sacrifice the score lies.
const WIDE_WINDOW: std::ops::Range<i32> = -500..200;
const NARROW_WINDOW: std::ops::Range<i32> = -300..0;

/// The cheapest first, which is the order in which they are noted.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum LossSearch {
    Quiescence,
    TwoPlies,
    ThreePlies,
}

impl Evidence {
    pub(in crate::features::sacrifice) fn add(
        &mut self,
        search: LossSearch,
        case: LossInGame,
        appraiser: &mut Appraiser,
    ) {
        let taken = case.loss.taken;
        match search {
            LossSearch::Quiescence => {
                self.flag("forcing moves were searched", true);
                for later in 1..=3 {
                    let score = appraiser.search(taken + later, FORCING_MOVES, WIDE_WINDOW);
                    self.score(format_args!("forcing moves {later} plies on"), score);
                }
                let threatened = appraiser.search_after_a_pass(taken + 1, FORCING_MOVES, WIDE_WINDOW);
                self.score("forcing moves after a pass", threatened.unwrap_or(WIDE_WINDOW.end));
            }
            LossSearch::TwoPlies => {
                self.flag("two plies were searched", true);
                self.score("two plies from our answer", appraiser.search(taken + 1, TWO_PLIES, NARROW_WINDOW));
            }
            LossSearch::ThreePlies => {
                self.flag("three plies were searched", true);
                self.score("three plies from our answer", appraiser.search(taken + 1, THREE_PLIES, NARROW_WINDOW));
            }
        }
    }
}
