//! The stored form of a game's clocks and evaluations, which servers give after every move.
//!
//! Stability: these types are part of the stored record.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Clock, Eval, Ply};

/// Plies that follow each other.
#[derive(Serialize, Deserialize)]
struct PlyRun {
    first: Ply,
    last: Ply,
}

#[derive(Serialize, Deserialize)]
struct Series<T> {
    runs: Vec<PlyRun>,
    values: Vec<T>,
}

impl<T> Series<T> {
    fn new<U>(pairs: &[(Ply, U)], values: impl Iterator<Item = T>) -> Series<T> {
        let runs = pairs.chunk_by(|a, b| a.0.index() + 1 == b.0.index());
        let runs = runs.map(|run| PlyRun { first: run[0].0, last: run[run.len() - 1].0 });
        Series { runs: runs.collect(), values: values.collect() }
    }

    fn into_pairs(self) -> impl Iterator<Item = (Ply, T)> {
        self.runs.into_iter().flat_map(|run| run.first.0..=run.last.0).map(Ply).zip(self.values)
    }
}

pub(super) mod evals {
    use super::*;

    pub fn serialize<S: Serializer>(evals: &[(Ply, Eval)], serializer: S) -> Result<S::Ok, S::Error> {
        Series::new(evals, evals.iter().map(|(_, eval)| eval)).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(Ply, Eval)>, D::Error> {
        Ok(Series::deserialize(deserializer)?.into_pairs().collect())
    }
}

/// Each clock is stored as its change since the same side's last one, which nearly always fits a byte.
pub(super) mod clocks {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Changes {
        /// In milliseconds: the largest that measures every clock.
        unit: u16,
        changes: Series<i64>,
    }

    pub fn serialize<S: Serializer>(clocks: &[(Ply, Clock)], serializer: S) -> Result<S::Ok, S::Error> {
        let measures_all = |unit: &u16| clocks.iter().all(|(_, clock)| clock.milliseconds % u32::from(*unit) == 0);
        let unit = [1000, 100, 10].into_iter().find(measures_all).unwrap_or(1);
        let mut last_by_side = [0; 2];
        let changes = clocks.iter().map(|(ply, clock)| {
            let units = i64::from(clock.milliseconds / u32::from(unit));
            units - std::mem::replace(&mut last_by_side[ply.index() % 2], units)
        });
        (!clocks.is_empty()).then(|| Changes { unit, changes: Series::new(clocks, changes) }).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(Ply, Clock)>, D::Error> {
        let Some(Changes { unit, changes }) = Option::deserialize(deserializer)? else { return Ok(Vec::new()) };
        let mut last_by_side = [0u32; 2];
        let clock = |(ply, change): (Ply, i64)| {
            let units = &mut last_by_side[ply.index() % 2];
            *units = units.wrapping_add(change as u32);
            (ply, Clock { milliseconds: units.wrapping_mul(unit.into()) })
        };
        Ok(changes.into_pairs().map(clock).collect())
    }
}

#[cfg(test)]
mod tests {
    use bincode::{
        config::standard,
        serde::{decode_from_slice, encode_to_vec},
    };

    use super::*;
    use crate::game::{Extras, Score};

    #[test]
    fn any_clocks_and_evaluations_read_back() {
        for seed in 0..200 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let unit = [1, 10, 100, 1000][seed as usize % 4];
            let mut extras = Extras::default();
            for ply in (0..rng.u16(..40)).map(Ply) {
                let clock = Clock { milliseconds: rng.u32(..) / unit * unit };
                let eval = Eval { depth: rng.bool().then_some(20), ..Score::Centipawns(rng.i16(..)).into() };
                extras.clocks.extend((rng.u8(..8) > 0).then_some((ply, clock)));
                extras.evals.extend(rng.bool().then_some((ply, eval)));
            }
            let bytes = encode_to_vec(&extras, standard()).unwrap();
            assert_eq!(decode_from_slice::<Extras, _>(&bytes, standard()).unwrap().0, extras);
        }
    }

    #[test]
    fn a_servers_clock_takes_a_byte() {
        let clocks = (1..=100).map(|ply| (Ply(ply), Clock { milliseconds: 600_000 - u32::from(ply) * 5000 }));
        let extras = Extras { clocks: clocks.collect(), ..Extras::default() };
        assert!(encode_to_vec(&extras, standard()).unwrap().len() < 125);
    }
}
