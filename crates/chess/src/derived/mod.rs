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
    features::{Features, ReplayBuffers},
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
    pub clues: &'a [IndexTerm],
    pub lookups: &'a [Lookup],
    pub terms: Terms,
}

/// Derives one game after another in the same memory, which so stays in the cache. It remembers their names, so it is
/// for some thousand games and no more.
#[derive(Default)]
pub struct Deriver<'games> {
    buffers: ReplayBuffers,
    terms: TermMaker<'games>,
    pairings: PairingMaker<'games>,
    sacrifices: Vec<SacrificeMark>,
    ideas: Vec<IdeaMark>,
    lookups: Vec<Lookup>,
}

impl<'games> Deriver<'games> {
    /// Gives what `keep` makes of the game's derived data.
    pub fn derive<T>(&mut self, game: &'games Game, keep: impl FnOnce(Derived) -> T) -> T {
        let analysis = Analysis::new(Features::reusing(game, std::mem::take(&mut self.buffers)));
        self.sacrifices.clear();
        self.sacrifices.extend(analysis.features.sacrifices.iter().map(SacrificeMark::of));
        self.ideas.clear();
        self.ideas.extend(analysis.ideas().list.iter().map(IdeaMark::of));
        self.lookups.clear();
        Lookup::add_all(game.line.id(), &analysis.features.replay, &mut self.lookups);
        let vectors = GameVectors::of(&analysis, Weights::fitted());
        let kept = keep(Derived {
            facts: Facts::of(game, &analysis, Mass::of(&vectors, Weights::fitted()), self.pairings.of(game)),
            sacrifices: &self.sacrifices,
            ideas: &self.ideas,
            clues: &vectors.index_terms(),
            lookups: &self.lookups,
            terms: self.terms.of(game),
        });
        self.buffers = analysis.features.replay.into_buffers();
        kept
    }
}
