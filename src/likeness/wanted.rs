//! What a query looks for, and how much of it a game has.
//!
//! Weights are whole numbers, so that no order of adding them can change a score.

use rustc_hash::FxHashMap;

use super::{Aspect, Clue, ClueKey, ClueWeights, Clues, LEVELS, Shares, Sides};

/// What a game scores that has every clue of the reference.
pub(crate) const FULL_SCORE: u32 = 60_000;
/// The part of a clue's points, in tenths, that it keeps when the wrong side has it.
const WRONG_SIDE_TENTHS: u32 = 8;
/// A clue that half of the references have keeps a sixteenth of its worth.
const AGREEMENT_POWER: i32 = 4;

/// One clue of the reference.
pub(crate) struct Probe {
    pub clue: Clue,
    /// The reference that it comes from.
    pub reference: usize,
    /// The points for a game that has it at each level.
    pub points: [u16; LEVELS],
}

impl Probe {
    pub fn key(&self) -> ClueKey {
        self.clue.key()
    }
}

pub(crate) struct Wanted {
    pub probes: Vec<Probe>,
    /// The place of each clue's hash among the probes.
    places: FxHashMap<u32, usize>,
    has_several_references: bool,
}

pub(crate) struct Match {
    pub points: u32,
    pub clues: Vec<Shared>,
}

/// A clue that a game shares with the reference.
#[derive(Clone, Copy)]
pub(crate) struct Shared {
    /// Its place among the probes.
    pub probe: usize,
    /// The game's own.
    pub clue: Clue,
    pub points: u32,
}

/// A clue that one or more of the references have, at the lowest of their levels.
struct Pooled {
    clue: Clue,
    first_reference: usize,
    references: usize,
}

fn pool(references: &[&Clues]) -> Vec<Pooled> {
    let mut places = FxHashMap::default();
    let mut pooled: Vec<Pooled> = Vec::new();
    for (reference, clues) in references.iter().enumerate() {
        for &clue in &clues.list {
            let place = *places.entry(clue.hash).or_insert(pooled.len());
            match pooled.get_mut(place) {
                Some(known) => {
                    known.clue.level = known.clue.level.min(clue.level);
                    known.references += 1;
                }
                None => pooled.push(Pooled { clue, first_reference: reference, references: 1 }),
            }
        }
    }
    pooled
}

impl Wanted {
    /// Without `shares`, each aspect counts by the weight of the references' clues in it.
    pub fn new(references: &[&Clues], shares: Option<Shares>) -> Wanted {
        Wanted::weighed(references, shares, ClueWeights::fitted())
    }

    pub fn weighed(references: &[&Clues], shares: Option<Shares>, weights: &ClueWeights) -> Wanted {
        let aspect = |pooled: &Pooled| pooled.clue.family.aspect() as usize;
        let worth = |pooled: &Pooled| {
            let agreement = (pooled.references as f32 / references.len() as f32).powi(AGREEMENT_POWER);
            weights.families(shares).worth(pooled.clue.family, weights.rarity(&pooled.clue)) * agreement
        };
        let mut pooled = pool(references);
        pooled.retain(|pooled| shares.is_none_or(|shares| shares[aspect(pooled)] > 0.0));
        // Summed more finely than they are used, so that the order of the clues makes no difference.
        let mut masses = [0.0f64; Aspect::ALL.len()];
        for pooled in &pooled {
            masses[aspect(pooled)] += f64::from(worth(pooled) * Clue::strength(pooled.clue.level));
        }
        let masses = masses.map(|mass| mass as f32);
        let shares = shares.unwrap_or(masses);
        let total: f32 = shares.iter().zip(masses).filter(|&(_, mass)| mass > 0.0).map(|(share, _)| share).sum();
        let probe = |pooled: &Pooled| {
            let share = shares[aspect(pooled)] / total;
            let scale = FULL_SCORE as f32 * share * worth(pooled) / masses[aspect(pooled)];
            Probe {
                clue: pooled.clue,
                reference: pooled.first_reference,
                points: std::array::from_fn(|level| (scale * pooled.clue.share(level as u8)).round() as u16),
            }
        };
        Wanted {
            probes: pooled.iter().map(probe).collect(),
            places: pooled.iter().enumerate().map(|(place, pooled)| (pooled.clue.hash, place)).collect(),
            has_several_references: references.len() > 1,
        }
    }

    pub fn has(&self, aspect: Aspect) -> bool {
        self.probes.iter().any(|probe| probe.clue.family.aspect() == aspect)
    }

    /// For a game in which these sides have a probe's clue at this level.
    pub fn points(&self, probe: &Probe, sides: Sides, level: u8, colours_reversed: bool) -> u16 {
        let agrees = self.has_several_references || probe.clue.sides.agree(sides, colours_reversed);
        let tenths = if agrees { 10 } else { WRONG_SIDE_TENTHS };
        (u32::from(probe.points[usize::from(level)]) * tenths / 10) as u16
    }

    /// A game scores the points of its clues, with the colours as they are or reversed, whichever gives more.
    pub fn compare(&self, game: &Clues) -> Match {
        let shared: Vec<_> = game.list.iter().filter_map(|clue| Some((*self.places.get(&clue.hash)?, *clue))).collect();
        let oriented = |reversed: bool| {
            let score = |&(place, clue): &(usize, Clue)| {
                let points = self.points(&self.probes[place], clue.sides, clue.level, reversed).into();
                Shared { probe: place, clue, points }
            };
            let clues: Vec<_> = shared.iter().map(score).collect();
            Match { points: clues.iter().map(|shared| shared.points).sum(), clues }
        };
        let same = oriented(false);
        let reversed = oriented(true);
        if reversed.points > same.points { reversed } else { same }
    }
}
