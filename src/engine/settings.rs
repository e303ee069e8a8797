//! Which engine measures, how hard it searches, and which positions of a game it is given.

use std::{path::PathBuf, time::Duration};

use shakmaty::{CastlingMode, Chess};

use crate::{
    features::{Features, sacrifice::plies_to_judge},
    game::{Game, Limit, Measurement, Ply},
};

/// McCaffrey's measure takes the five best moves.
const LINES: usize = 5;

/// An engine, and how hard it searches. [`EngineChoice::settings`](crate::EngineChoice::settings) makes them.
#[derive(Clone)]
pub struct EngineSettings {
    pub(crate) path: PathBuf,
    pub(crate) limit: Limit,
    /// Five lines of every position, or one line of just the positions that a job lists.
    pub(crate) whole_game: bool,
    /// How long one search may take before the engine counts as hung.
    pub(crate) patience: Duration,
}

/// The positions of one game that are to be searched.
pub(crate) struct EngineJob {
    pub positions: Vec<(Ply, Chess)>,
    pub mode: CastlingMode,
}

/// A game's measurement, or why it has none.
pub(crate) type Measured = Result<Measurement, String>;

impl EngineSettings {
    /// How many of each position's best moves are scored.
    pub(super) fn lines(&self) -> usize {
        if self.whole_game { LINES } else { 1 }
    }

    pub(crate) fn job(&self, game: &Game) -> EngineJob {
        let Features { replay, sacrifices, .. } = Features::of(game);
        let plies =
            if self.whole_game { (0..=replay.plies()).map(Ply::at).collect() } else { plies_to_judge(&sacrifices) };
        EngineJob {
            positions: plies.into_iter().map(|ply| (ply, replay.positions()[ply.index()].clone())).collect(),
            mode: game.line.castling_mode(),
        }
    }

    /// Whether a measurement leaves nothing to do.
    pub(crate) fn is_met_by(&self, measurement: &Measurement) -> bool {
        let mut of_enough_positions = measurement.by_depth().filter(|part| part.whole_game || !self.whole_game);
        of_enough_positions.any(|part| part.limit.effort() >= self.limit.effort())
    }
}
