//! Turns a game into what the index keeps of it beside the game itself.
//!
//! All of it can be made again from the stored game, and `pgnlike upgrade` does just that.

mod facts;
mod lookup;
mod marks;
mod names;
mod signature;
mod terms;

use self::terms::TermMaker;
pub use self::{
    facts::{Endings, Facts, Order, SacrificeKinds, SharpnessValue, Tenths},
    lookup::Lookup,
    marks::{IdeaMark, SacrificeMark},
    names::{LONGEST_NAME, NameTerm, signed},
    signature::GameSignature,
    terms::{Terms, TextField},
};
use crate::{
    analysis::Analysis,
    copies::PairingMaker,
    game::Game,
    likeness::{GameVectors, IndexTerm, Mass, Weights},
};

/// The version of the derivation. Raise it in any release that derives something else from the same
/// game, be it through new code or new weights. The test in `store/golden.rs` fails until that is done.
pub const VERSION: u32 = 3;

/// All that is derived from one game.
pub struct Derived<'a> {
    pub facts: Facts,
    pub sacrifices: &'a [SacrificeMark],
    pub ideas: &'a [IdeaMark],
    pub clues: Vec<IndexTerm>,
    pub lookups: &'a [Lookup],
    pub terms: Terms,
}

/// Each step is done for this many games before the next, so that its code and tables stay in the cache.
const BLOCK: usize = 16;

/// It remembers the names that it has seen.
#[derive(Default)]
pub struct Deriver {
    terms: TermMaker,
    pairings: PairingMaker,
    sacrifices: Vec<SacrificeMark>,
    ideas: Vec<IdeaMark>,
    lookups: Vec<Lookup>,
}

impl Deriver {
    /// Gives what `keep` makes of each game and its derived data.
    pub fn derive<T>(&mut self, games: &[Game], mut keep: impl FnMut(&Game, Derived) -> T) -> Vec<T> {
        let weights = Weights::fitted();
        let mut kept = Vec::with_capacity(games.len());
        for block in games.chunks(BLOCK) {
            let analyses: Vec<_> = block.iter().map(Analysis::of).collect();
            analyses.iter().for_each(|analysis| _ = analysis.ideas());
            analyses.iter().for_each(|analysis| _ = analysis.moments());
            let vectors: Vec<_> = analyses.iter().map(|analysis| GameVectors::of(analysis, weights)).collect();
            for ((game, analysis), vectors) in block.iter().zip(&analyses).zip(&vectors) {
                kept.push(keep(game, self.gather(game, analysis, vectors)));
            }
        }
        kept
    }

    fn gather(&mut self, game: &Game, analysis: &Analysis, vectors: &GameVectors) -> Derived<'_> {
        self.sacrifices.clear();
        self.sacrifices.extend(analysis.features.sacrifices.iter().map(SacrificeMark::of));
        self.ideas.clear();
        self.ideas.extend(analysis.ideas().list.iter().map(IdeaMark::of));
        self.lookups.clear();
        Lookup::add_all(game.line.id(), &analysis.features.replay, &mut self.lookups);
        Derived {
            facts: Facts::of(game, analysis, Mass::of(vectors, Weights::fitted()), self.pairings.of(game)),
            sacrifices: &self.sacrifices,
            ideas: &self.ideas,
            clues: vectors.index_terms(),
            lookups: &self.lookups,
            terms: self.terms.of(game),
        }
    }
}
