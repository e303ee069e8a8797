//! All that is worked out from a game's moves. It is made once for a game, and handed on.

use std::sync::OnceLock;

use crate::{features::Features, game::Game, ideas::Ideas, moments::Moments};

/// The ideas and key moments are found when they are first asked for, since a table of hits needs neither.
pub struct Analysis {
    pub features: Features,
    ideas: OnceLock<Ideas>,
    moments: OnceLock<Moments>,
}

impl Analysis {
    pub fn of(game: &Game) -> Analysis {
        Analysis::new(Features::of(game))
    }

    pub fn new(features: Features) -> Analysis {
        Analysis { features, ideas: OnceLock::new(), moments: OnceLock::new() }
    }

    pub fn ideas(&self) -> &Ideas {
        self.ideas.get_or_init(|| Ideas::of(&self.features))
    }

    pub fn moments(&self) -> &Moments {
        self.moments.get_or_init(|| Moments::of(&self.features, self.ideas()))
    }
}
