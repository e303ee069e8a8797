//! What the three measures of sharpness mean, in the sentences that go wherever they are shown.

pub(crate) const SHARPNESS: &str = "Sharpness is the centipawns lost by missing the best move, in a game's 20 sharpest positions; long games score high.";
pub(crate) const TENSION: &str =
    "Tension is the winning chances, of 100, that hang on the choice of move, in a game's 20 tensest positions.";
pub(crate) const MIDDLEGAME_TENSION: &str =
    "Middlegame tension is the mean tension of moves 10 to 30; it is the best guide to a sharp game or player.";
pub(crate) const ESTIMATE: &str = "~ marks an estimate, made without an engine.";

/// To go under a table that has all three.
pub(crate) const LEGEND: [&str; 4] = [SHARPNESS, TENSION, MIDDLEGAME_TENSION, ESTIMATE];
