//! What a run takes from its input.

use crate::{pgn::WantedGames, source::Encoding, store::Shard};

#[derive(Clone, Copy, Default)]
pub(crate) struct IngestOptions<'a> {
    pub no_annotations: bool,
    /// Of text that is not Unicode. Without one it is guessed.
    pub encoding: Option<Encoding>,
    pub shard: Option<Shard>,
    pub wanted: WantedGames<'a>,
}
