//! How good a solver's move must be, and how much better than the others. Scores are in centipawns, for the solver.

use crate::evaluator::is_mate;

/// The least score that clearly wins.
pub(super) const WINNING: i32 = 250;
/// Even beside a mate, another first move may not score more than this.
const BEST_RIVAL: i32 = 150;
/// By how much a later move must be the best, at least.
const LATER_MARGIN: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standard {
    /// The first move: it wins, and no other does.
    OnlyWin,
    /// A later move: it wins, and is plainly the best. By then a slower way often wins too.
    PlainlyBest,
}

impl Standard {
    /// The most that any other move may score, beside a move with this score. `None` if that move does not win.
    pub(super) fn most_for_a_rival(self, score: i32) -> Option<i32> {
        (score >= WINNING).then(|| match self {
            Standard::OnlyWin => (score / 3).min(BEST_RIVAL),
            // Any slower mate scores less.
            Standard::PlainlyBest if is_mate(score) => score - 1,
            Standard::PlainlyBest => score - (score / 5).max(LATER_MARGIN),
        })
    }
}
