//! Sums over many appearances, in few enough bytes to keep them for a million players.

use serde::{Deserialize, Serialize};

use super::{Appearance, ScoreSums};
use crate::{
    derived::Endings,
    features::sacrifice::{Kind, SacrificeOutcome},
    ideas::Motif,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SacrificeTotals {
    pub count: u32,
    /// The finished games that had one, and the half-points made in them.
    pub games: u32,
    pub half_points: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub results: ScoreSums,
    pub first_year: Option<u32>,
    pub last_year: Option<u32>,
    pub moves: u64,
    pub sharpness_tenths: u64,
    pub tension_tenths: u64,
    pub middlegame_tenths: u64,
    /// Only the games in which the player gave up a piece add to it.
    pub beauty_tenths: u64,
    pub middlegames: u32,
    pub measured: u32,
    pub endgames: u32,
    pub opposite_castlings: u32,
    pub sacrifices: [SacrificeTotals; Kind::ALL.len()],
    /// Of the sacrifices of pieces.
    pub outcomes: [u32; SacrificeOutcome::ALL.len()],
}

impl Totals {
    pub fn of(appearances: &[Appearance]) -> Totals {
        let mut totals = Totals::default();
        appearances.iter().for_each(|appearance| totals.add(appearance));
        totals
    }

    fn extend_years(&mut self, first: Option<u32>, last: Option<u32>) {
        self.first_year = self.first_year.into_iter().chain(first).min();
        self.last_year = self.last_year.max(last);
    }

    #[inline]
    pub fn add(&mut self, appearance: &Appearance) {
        self.results += ScoreSums::of(appearance);
        if !appearance.has_stray_year {
            self.extend_years(appearance.year, appearance.year);
        }
        self.moves += appearance.moves;
        self.sharpness_tenths += u64::from(appearance.sharpness.tenths.0);
        self.tension_tenths += u64::from(appearance.tension.0);
        self.middlegame_tenths += appearance.middlegame_tension.map_or(0, |tension| u64::from(tension.0));
        self.beauty_tenths += if appearance.sacrifices_a_piece() { u64::from(appearance.beauty.0) } else { 0 };
        self.middlegames += u32::from(appearance.middlegame_tension.is_some());
        self.measured += u32::from(appearance.sharpness.is_measured);
        self.endgames += u32::from(appearance.endings != Endings(0));
        self.opposite_castlings += u32::from(appearance.motifs.contains(Motif::OppositeCastling));
        for (place, mark) in appearance.sacrifices.iter().enumerate() {
            let of_kind = &mut self.sacrifices[mark.kind as usize];
            of_kind.count += 1;
            self.outcomes[mark.outcome as usize] += u32::from(mark.kind != Kind::Pawn);
            let is_first_of_kind = appearance.sacrifices[..place].iter().all(|earlier| earlier.kind != mark.kind);
            if let Some(result) = appearance.own_result().filter(|_| is_first_of_kind) {
                of_kind.games += 1;
                of_kind.half_points += result as u32;
            }
        }
    }

    fn sums(&mut self) -> impl Iterator<Item = &mut u64> {
        let Totals { moves, sharpness_tenths, tension_tenths, middlegame_tenths, beauty_tenths, .. } = self;
        [moves, sharpness_tenths, tension_tenths, middlegame_tenths, beauty_tenths].into_iter()
    }

    fn counts(&mut self) -> impl Iterator<Item = &mut u32> {
        let Totals { middlegames, measured, endgames, opposite_castlings, sacrifices, outcomes, .. } = self;
        let of_sacrifices = sacrifices.iter_mut().flat_map(|of| [&mut of.count, &mut of.games, &mut of.half_points]);
        [middlegames, measured, endgames, opposite_castlings].into_iter().chain(of_sacrifices).chain(outcomes)
    }

    pub fn join(&mut self, mut other: Totals) {
        self.results += other.results;
        self.extend_years(other.first_year, other.last_year);
        self.sums().zip(other.sums()).for_each(|(own, other)| *own += *other);
        self.counts().zip(other.counts()).for_each(|(own, other)| *own += *other);
    }

    /// Takes some of the appearances away, and leaves the years as they are.
    pub(super) fn remove(&mut self, mut part: Totals) {
        self.results = self.results - part.results;
        self.sums().zip(part.sums()).for_each(|(own, part)| *own = own.saturating_sub(*part));
        self.counts().zip(part.counts()).for_each(|(own, part)| *own = own.saturating_sub(*part));
    }
}
