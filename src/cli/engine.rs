//! From the engine's flags to its settings.

use std::time::Duration;

use super::args::{EngineArgs, JudgeArgs};
use crate::{EngineChoice, EngineSettings, Result};

impl JudgeArgs {
    /// `None` if no engine is wanted. Like a verdict on a sacrifice, an exercise takes a deep look at a few positions.
    pub fn settings(self) -> Result<Option<EngineSettings>> {
        let JudgeArgs { engine, engine_path, depth, nodes, engine_timeout } = self;
        let args = EngineArgs { engine, engine_path, depth, nodes, engine_timeout, sacrifices_only: false };
        args.is_wanted().then(|| EngineArgs { sacrifices_only: true, ..args }.settings()).transpose()
    }
}

impl EngineArgs {
    pub fn is_wanted(&self) -> bool {
        self.engine
            || self.engine_path.is_some()
            || self.depth.is_some()
            || self.nodes.is_some()
            || self.sacrifices_only
    }

    pub fn settings(&self) -> Result<EngineSettings> {
        let choice = EngineChoice {
            path: self.engine_path.clone(),
            depth: self.depth,
            nodes: self.nodes,
            sacrifices_only: self.sacrifices_only,
            timeout: self.engine_timeout.map(|seconds| Duration::from_secs(seconds.into())),
        };
        choice.settings()
    }
}
