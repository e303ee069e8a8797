//! Lichess's curve from a score to winning chances.

const STEEPNESS: f64 = 0.003_682_08;

/// The share of the point that a score in centipawns is worth, from 0 to 1. It is worked out in double precision, so
/// that the last bit of a machine's `exp` decides nothing.
pub fn winning_chances(score: i32) -> f32 {
    (1.0 / (1.0 + (-STEEPNESS * f64::from(score)).exp())) as f32
}
