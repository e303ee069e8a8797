//! Scores in words and in JSON.

use crate::evaluator::is_mate;

/// What a forced mate counts for, in pawns. No other score reaches it.
const MATE_IN_PAWNS: f64 = 100.0;

/// A score in centipawns as pawns, to one decimal place.
pub fn pawns(score: i32) -> f64 {
    if is_mate(score) {
        return MATE_IN_PAWNS * f64::from(score.signum());
    }
    // Going through a whole number leaves no negative zero.
    f64::from(((f64::from(score) / 10.0).round() as i32).clamp(-999, 999)) / 10.0
}

/// "+1.2", "-mate"
pub fn score_words(score: i32) -> String {
    match score {
        1.. if is_mate(score) => "+mate".into(),
        _ if is_mate(score) => "-mate".into(),
        _ => format!("{:+.1}", pawns(score)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluator::MATE;

    #[test]
    fn scores_are_told_in_pawns() {
        assert_eq!([-3, 125, -MATE, 20_000].map(score_words), ["+0.0", "+1.3", "-mate", "+99.9"]);
        assert_eq!(pawns(MATE), 100.0);
    }
}
