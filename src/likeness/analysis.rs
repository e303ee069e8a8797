//! From a game to its features, ideas and clues.

use super::{ClueWeights, Clues, endgame, opening, plans, structure, tactics, tally::Tally};
use crate::{
    features::{Features, ReplayBuffers},
    game::Game,
    ideas::Ideas,
};

/// All that is worked out from a game's moves.
pub(crate) struct Analysis {
    pub features: Features,
    pub ideas: Ideas,
    pub clues: Clues,
}

/// Analyses one game after another in the same memory, which so stays in the cache.
#[derive(Default)]
pub(crate) struct Analyser {
    buffers: ReplayBuffers,
    tally: Tally,
}

impl Analyser {
    pub fn analyse(&mut self, game: &Game) -> Analysis {
        let features = Features::reusing(game, std::mem::take(&mut self.buffers));
        self.complete(features)
    }

    /// Takes back the memory of an analysis that is no longer needed.
    pub fn recycle(&mut self, analysis: Analysis) {
        self.buffers = analysis.features.replay.into_buffers();
    }

    fn complete(&mut self, features: Features) -> Analysis {
        let ideas = Ideas::of(&features);
        gather(&features, &ideas, &mut self.tally);
        let clues = Clues::strongest(self.tally.settle(), ClueWeights::fitted());
        Analysis { features, ideas, clues }
    }
}

impl Clues {
    pub fn of(features: &Features) -> Clues {
        Clues::with_ideas(features, &Ideas::of(features))
    }

    pub fn with_ideas(features: &Features, ideas: &Ideas) -> Clues {
        Clues::strongest(&Clues::all(features, ideas).list, ClueWeights::fitted())
    }

    /// Every clue of a game, the weak ones too.
    pub fn all(features: &Features, ideas: &Ideas) -> Clues {
        let mut tally = Tally::default();
        gather(features, ideas, &mut tally);
        Clues { list: tally.settle().to_vec() }
    }
}

/// In the order of `Aspect::ALL`, which `Clues::strongest` relies on.
fn gather(features: &Features, ideas: &Ideas, tally: &mut Tally) {
    tally.clear();
    opening::gather(features, tally);
    structure::gather(features, ideas, tally);
    plans::of_the_middlegame(features, ideas, tally);
    tactics::gather(features, ideas, tally);
    endgame::gather(features, tally);
    plans::of_the_ending(features, ideas, tally);
}
