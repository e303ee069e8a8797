//! How much a move must lose to be a mistake. Scores are in centipawns for the mover.

use crate::{evaluator::winning_chances, features::evaluation::Advantage};

/// In thousandths of a side's chances.
pub(super) const LEAST_COST: i32 = 120;
pub(super) const BLUNDER: i32 = 280;

/// The thousandths of a point that a score is worth.
pub fn chances(score: i32) -> i32 {
    (1000.0 * winning_chances(score)).round() as i32
}

/// The chances that a side loses by going from one score to the other.
pub(super) fn cost(before: i32, after: i32) -> i32 {
    chances(before) - chances(after)
}

/// Nothing is at stake in a position that was lost already, or that is still won.
pub(super) fn is_open(before: i32, after: i32) -> bool {
    Advantage::of(before) != Advantage::Lost && Advantage::of(after) != Advantage::Won
}
