//! From a game to its features, ideas, key moments and clues.

use super::{clue::Clue, endgame, opening, plans, structure, tactics, tally::Tally};
use crate::{
    features::{Features, ReplayBuffers},
    game::Game,
    ideas::Ideas,
    moments::Moments,
};

/// All that is worked out from a game's moves.
pub struct Analysis {
    pub features: Features,
    pub ideas: Ideas,
    pub moments: Moments,
}

/// The same, borrowed from whoever has worked it out already.
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    pub features: &'a Features,
    pub ideas: &'a Ideas,
    pub moments: &'a Moments,
}

impl Analysis {
    pub fn of(features: Features) -> Analysis {
        let ideas = Ideas::of(&features);
        let moments = Moments::of(&features, &ideas);
        Analysis { features, ideas, moments }
    }

    pub fn outline(&self) -> Outline<'_> {
        Outline { features: &self.features, ideas: &self.ideas, moments: &self.moments }
    }
}

impl Outline<'_> {
    /// Every clue of the whole game.
    pub fn clues(self) -> Vec<Clue> {
        let Outline { features, ideas, .. } = self;
        let mut tally = Tally::for_a_game();
        opening::gather(features, &mut tally);
        structure::gather(features, ideas, &mut tally);
        plans::gather(features, ideas, &mut tally);
        tactics::gather(features, ideas, &mut tally);
        endgame::gather(features, &mut tally);
        tally.into_clues()
    }
}

/// Analyses one game after another in the same memory, which so stays in the cache.
#[derive(Default)]
pub struct Analyser {
    buffers: ReplayBuffers,
}

impl Analyser {
    pub fn analyse(&mut self, game: &Game) -> Analysis {
        Analysis::of(Features::reusing(game, std::mem::take(&mut self.buffers)))
    }

    /// Takes back the memory of an analysis that is no longer needed.
    pub fn recycle(&mut self, analysis: Analysis) {
        self.buffers = analysis.features.replay.into_buffers();
    }
}
