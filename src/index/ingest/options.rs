//! What a run takes from its input.

use crate::{
    index::{source::Encoding, store::Shard},
    interrupt,
    pgn::WantedGames,
};

/// What to take from some PGN. The default takes everything.
#[derive(Clone, Copy, Default)]
pub struct IngestOptions<'a> {
    /// Leaves out comments, glyphs, variations and clocks.
    pub no_annotations: bool,
    /// Of text that is not Unicode. Without one it is guessed.
    pub encoding: Option<Encoding>,
    /// Only this share of the games.
    pub shard: Option<Shard>,
    /// Only the games with such tags.
    pub wanted: WantedGames<'a>,
    /// Reads on after Ctrl-C, for input that is at hand and would be dear to get again.
    pub runs_to_the_end: bool,
}

impl IngestOptions<'_> {
    pub(super) fn is_interrupted(self) -> bool {
        interrupt::requested() && !self.runs_to_the_end
    }
}
