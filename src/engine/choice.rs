//! From what a user says of an engine to its settings.

use std::{path::PathBuf, time::Duration};

use super::{EngineSettings, find};
use crate::{error::Result, game::Limit};

/// `docs/methods.md#sharpness` has the figures that this was chosen from.
const DEFAULT_DEPTH: u32 = 8;
/// One line of a few positions is cheap, and a verdict needs more depth than a gap does.
const VERDICT_DEPTH: u32 = 14;

/// Which UCI engine to use, and how. The default is Stockfish at depth 8.
#[derive(Clone, Debug, Default)]
pub struct EngineChoice {
    /// Without one, `PGNLIKE_ENGINE` names it, or else Stockfish is looked for.
    pub path: Option<PathBuf>,
    /// To which each position is searched.
    pub depth: Option<u32>,
    /// In each position, in the place of a depth.
    pub nodes: Option<u64>,
    /// Only judges sacrifices or exercises, at depth 14 unless another is given. Sharpness stays an estimate.
    pub sacrifices_only: bool,
    /// How long one search may take before the engine counts as hung. Without one, it goes by the limit.
    pub timeout: Option<Duration>,
}

impl EngineChoice {
    /// Finds the engine and starts it once, so that one which cannot do the work is refused before any is begun.
    pub fn settings(self) -> Result<EngineSettings> {
        let named = self.path.or(std::env::var_os("PGNLIKE_ENGINE").filter(|path| !path.is_empty()).map(PathBuf::from));
        let depth = self.depth.unwrap_or(if self.sacrifices_only { VERDICT_DEPTH } else { DEFAULT_DEPTH });
        let limit = self.nodes.map_or(Limit::Depth(depth), Limit::Nodes);
        // Some positions take twenty times the usual nodes, and a busy core may search only 200,000 a second.
        let usual_timeout = Duration::from_secs(10 + (limit.effort() / 10_000).min(1 << 20));
        let settings = EngineSettings {
            path: find(named.as_deref())?,
            limit,
            whole_game: !self.sacrifices_only,
            patience: self.timeout.unwrap_or(usual_timeout),
        };
        settings.probe().map(|()| settings)
    }
}
