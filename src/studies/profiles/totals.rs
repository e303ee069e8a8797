//! Sums over many appearances, in few enough bytes to keep them for a million players.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    appearance::{Appearance, PlayerResult},
    results::{ScoreSums, percent, rounded},
};
use crate::{
    derived::Endings,
    features::sacrifice::{Kind, SacrificeOutcome},
    ideas::Motif,
    query::PlayerKey,
};

#[derive(Clone, Copy, Debug, Default)]
struct SacrificeTotals {
    count: u32,
    /// The finished games that had one, and the half-points made in them.
    games: u32,
    half_points: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    pub(super) results: ScoreSums,
    first_year: Option<u32>,
    last_year: Option<u32>,
    moves: u64,
    sharpness_tenths: u64,
    tension_tenths: u64,
    middlegame_tenths: u64,
    /// Only the games in which the player gave up a piece add to it.
    beauty_tenths: u64,
    middlegames: u32,
    measured: u32,
    endgames: u32,
    opposite_castlings: u32,
    sacrifices: [SacrificeTotals; Kind::ALL.len()],
    /// Of the sacrifices of pieces.
    outcomes: [u32; SacrificeOutcome::ALL.len()],
}

impl Totals {
    pub(super) fn of(appearances: &[Appearance]) -> Totals {
        let mut totals = Totals::default();
        appearances.iter().for_each(|appearance| totals.add(appearance));
        totals
    }

    fn extend_years(&mut self, first: Option<u32>, last: Option<u32>) {
        self.first_year = self.first_year.into_iter().chain(first).min();
        self.last_year = self.last_year.max(last);
    }

    #[inline]
    pub(super) fn add(&mut self, appearance: &Appearance) {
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

    pub(super) fn join(&mut self, other: &Totals) {
        self.results += other.results;
        self.extend_years(other.first_year, other.last_year);
        self.moves += other.moves;
        self.sharpness_tenths += other.sharpness_tenths;
        self.tension_tenths += other.tension_tenths;
        self.middlegame_tenths += other.middlegame_tenths;
        self.beauty_tenths += other.beauty_tenths;
        self.middlegames += other.middlegames;
        self.measured += other.measured;
        self.endgames += other.endgames;
        self.opposite_castlings += other.opposite_castlings;
        for (own, other) in self.sacrifices.iter_mut().zip(other.sacrifices) {
            own.count += other.count;
            own.games += other.games;
            own.half_points += other.half_points;
        }
        self.outcomes.iter_mut().zip(other.outcomes).for_each(|(own, other)| *own += other);
    }

    pub fn games(&self) -> u32 {
        self.results.games
    }

    fn per_game(&self, sum: impl Into<u64>) -> f64 {
        sum.into() as f64 / f64::from(self.games().max(1))
    }

    pub(super) fn moves(&self) -> f64 {
        self.per_game(self.moves)
    }

    fn sharpness(&self) -> f64 {
        self.per_game(self.sharpness_tenths) / 10.0
    }

    pub(super) fn tension(&self) -> f64 {
        self.per_game(self.tension_tenths) / 10.0
    }

    pub(super) fn middlegame_tension(&self) -> Option<f64> {
        (self.middlegames > 0).then(|| self.middlegame_tenths as f64 / f64::from(self.middlegames) / 10.0)
    }

    fn beauty(&self) -> f64 {
        self.per_game(self.beauty_tenths) / 10.0
    }

    pub(super) fn draw_rate(&self) -> f64 {
        f64::from(self.results.count(PlayerResult::Draw)) / f64::from(self.results.finished().max(1))
    }

    pub(super) fn endgame_rate(&self) -> f64 {
        self.per_game(self.endgames)
    }

    pub(super) fn opposite_castling_rate(&self) -> f64 {
        self.per_game(self.opposite_castlings)
    }

    pub(super) fn sacrifice_rate(&self, kind: Kind) -> f64 {
        self.per_game(self.sacrifices[kind as usize].count)
    }

    fn pieces_given_up(&self) -> u32 {
        Kind::ALL.iter().filter(|&&kind| kind != Kind::Pawn).map(|&kind| self.sacrifices[kind as usize].count).sum()
    }

    /// What a ranking is ordered by; `None` where no game has the measure.
    pub(super) fn value(&self, key: PlayerKey) -> Option<f64> {
        Some(match key {
            PlayerKey::Games => self.games().into(),
            PlayerKey::Score => (self.results.finished() > 0).then(|| self.results.mean_score())?,
            PlayerKey::Draws => self.draw_rate(),
            PlayerKey::Sacrifices => self.per_game(self.pieces_given_up()),
            PlayerKey::Sharpness => self.sharpness(),
            PlayerKey::Tension => self.tension(),
            PlayerKey::MiddlegameTension => self.middlegame_tension()?,
            PlayerKey::Moves => self.moves(),
            PlayerKey::Endgames => self.endgame_rate(),
            PlayerKey::Beauty => self.beauty(),
        })
    }

    pub fn figures(&self) -> PlayerFigures {
        let results = &self.results;
        let of_kind = |kind: Kind| {
            let SacrificeTotals { count, games, half_points } = self.sacrifices[kind as usize];
            let score = (games > 0).then(|| percent(half_points, 2 * games));
            (kind.name(), SacrificeFigures { count, games, per_100_games: percent(count, self.games()), score })
        };
        PlayerFigures {
            games: self.games(),
            first_year: self.first_year,
            last_year: self.last_year,
            wins: results.count(PlayerResult::Win),
            draws: results.count(PlayerResult::Draw),
            losses: results.count(PlayerResult::Loss),
            score: results.score(),
            rated_games: results.rated_games,
            rated_score: results.rated_score(),
            expected_score: results.expected_score(),
            draw_percent: percent(results.count(PlayerResult::Draw), results.finished()),
            sacrifices: self.pieces_given_up(),
            sacrifices_per_100_games: percent(self.pieces_given_up(), self.games()),
            sacrifice_kinds: Kind::ALL.map(of_kind).into(),
            sacrifice_outcomes: SacrificeOutcome::ALL
                .map(|outcome| (outcome.name(), self.outcomes[outcome as usize]))
                .into(),
            sharpness: rounded(self.sharpness()),
            tension: rounded(self.tension()),
            // Players differ by tenths.
            middlegame_tension: self.middlegame_tension().map(|tension| (tension * 100.0).round() / 100.0),
            measured: self.measured,
            moves: rounded(self.moves()),
            endgame_percent: percent(self.endgames, self.games()),
            beauty: rounded(self.beauty()),
        }
    }

    /// For totals that have both sides of each game.
    pub(super) fn figures_of_one_side(&self) -> PlayerFigures {
        let figures = self.figures();
        PlayerFigures {
            games: figures.games / 2,
            draws: figures.draws / 2,
            rated_games: figures.rated_games / 2,
            measured: figures.measured / 2,
            ..figures
        }
    }
}

#[derive(Clone, Serialize)]
pub struct SacrificeFigures {
    pub count: u32,
    pub per_100_games: f64,
    /// The finished games that had one, and the score in them.
    pub games: u32,
    pub score: Option<f64>,
}

/// Stability: this is JSON of `players`.
#[derive(Clone, Serialize)]
pub struct PlayerFigures {
    pub games: u32,
    pub first_year: Option<u32>,
    pub last_year: Option<u32>,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub score: Option<f64>,
    /// The finished games with both ratings, the score in them, and what the ratings expected.
    pub rated_games: u32,
    pub rated_score: Option<f64>,
    pub expected_score: Option<f64>,
    pub draw_percent: f64,
    /// The player's own, pawns aside.
    pub sacrifices: u32,
    pub sacrifices_per_100_games: f64,
    pub sacrifice_kinds: BTreeMap<&'static str, SacrificeFigures>,
    pub sacrifice_outcomes: BTreeMap<&'static str, u32>,
    pub sharpness: f64,
    pub tension: f64,
    pub middlegame_tension: Option<f64>,
    /// How many of the games an engine has measured. The rest are estimates.
    pub measured: u32,
    pub moves: f64,
    pub endgame_percent: f64,
    pub beauty: f64,
}
