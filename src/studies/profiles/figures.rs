//! The figures that come of a player's totals.

use std::collections::BTreeMap;

use serde::Serialize;

use super::results::{percent, rounded};
use crate::{
    features::sacrifice::{Kind, SacrificeOutcome},
    index::store::appearances::{PlayerResult, SacrificeTotals, Totals},
    query::PlayerKey,
};

impl Totals {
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
