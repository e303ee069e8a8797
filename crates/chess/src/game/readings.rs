//! The numbers that a file gives after a move: the time on the mover's clock, and an engine's evaluation.

use std::{cmp::Reverse, fmt};

use serde::{Deserialize, Serialize};

use super::{Extras, Measurement, Ply, Score};

/// The time that a player has left after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clock {
    pub milliseconds: u32,
}

/// `1:30:00` or `0:00:07.4`
impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.milliseconds / 1000;
        write!(f, "{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)?;
        match self.milliseconds % 1000 {
            0 => Ok(()),
            fraction => f.write_str(format!(".{fraction:03}").trim_end_matches('0')),
        }
    }
}

/// What a file says of the position after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Eval {
    pub score: Score,
    /// The moves that the mating side still needs.
    pub mate_in: Option<u16>,
    /// Of the engine's search.
    pub depth: Option<u8>,
}

impl From<Score> for Eval {
    fn from(score: Score) -> Eval {
        Eval { score, mate_in: None, depth: None }
    }
}

fn at<T: Copy>(values: &[(Ply, T)], ply: Ply) -> Option<T> {
    values.binary_search_by_key(&ply, |(ply, _)| *ply).ok().map(|place| values[place].1)
}

/// Adds those of `more` whose plies have no value yet.
pub fn fill_gaps<T>(values: &mut Vec<(Ply, T)>, more: impl IntoIterator<Item = (Ply, T)>) {
    values.extend(more);
    values.sort_by_key(|(ply, _)| *ply);
    values.dedup_by_key(|(ply, _)| *ply);
}

/// The longest of several copies' clocks or evaluations, with its gaps filled from the others.
pub fn fullest_series<'a, T: Copy + Ord + 'a>(all: impl Iterator<Item = &'a [(Ply, T)]>) -> Vec<(Ply, T)> {
    let mut all: Vec<_> = all.collect();
    all.sort_unstable_by_key(|&series| Reverse((series.len(), series)));
    let mut fullest = Vec::new();
    fill_gaps(&mut fullest, all.concat());
    fullest
}

impl Extras {
    pub fn eval(&self, ply: Ply) -> Option<Eval> {
        at(&self.evals, ply)
    }

    /// From our own engine's deepest search.
    pub fn measured_score(&self, ply: Ply) -> Option<Score> {
        self.measurement.as_ref()?.by_depth().find_map(|Measurement { searches, .. }| {
            searches[searches.binary_search_by_key(&ply, |search| search.ply).ok()?].scores.first().copied()
        })
    }

    /// That of the side which made this move.
    pub fn clock(&self, ply: Ply) -> Option<Clock> {
        at(&self.clocks, ply)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_series_wins_where_it_has_a_value() {
        let short: &[_] = &[(Ply(1), 9), (Ply(2), 9)];
        let long: &[_] = &[(Ply(1), 1), (Ply(3), 3), (Ply(4), 4)];
        assert_eq!(fullest_series([short, long].into_iter()), [(Ply(1), 1), (Ply(2), 9), (Ply(3), 3), (Ply(4), 4)]);
    }

    #[test]
    fn a_clock_shows_only_the_fractions_that_it_has() {
        let shown = [5_400_000, 7_400, 50, 604_781_000].map(|milliseconds| Clock { milliseconds }.to_string());
        assert_eq!(shown, ["1:30:00", "0:00:07.4", "0:00:00.05", "167:59:41"]);
    }
}
