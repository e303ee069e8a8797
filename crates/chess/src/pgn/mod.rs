//! Reads PGN as people write it, from text that is already in memory.
//!
//! `reader` takes a chunk of whole games. A game's moves go to the first of three readers that can vouch
//! for all of their text: `bare` for nothing but moves, `quick` for clean moves with comments, and
//! `careful` for all else.

mod annotations;
mod bare;
mod boundary;
mod careful;
mod comments;
mod entry;
mod header;
mod numbers;
mod plain_tags;
mod quick;
mod reader;
mod san;
mod scores;
mod spelling;
mod start;
mod text;
mod tokens;
mod untagged;
mod wanted;

#[cfg(any(test, feature = "testing"))]
pub use self::reader::{SwitchedOff, readers_agree};
pub use self::{
    boundary::{BRACE_REACH, starts_game, starts_tag},
    entry::{Entry, Harm, Problem},
    numbers::Numbers,
    reader::{Chunk, ReadOptions, read_chunk},
    scores::evaluation_command,
    text::{BOM, count_lines},
    wanted::WantedGames,
};

/// A game of 9,000 moves with an engine's comment on each takes about 5 MB.
pub const MAX_GAME_BYTES: usize = 16 << 20;
/// The 75-move rule ends every game before ply 17,700.
const MAX_PLIES: usize = 40_000;
/// Moves, numbers, comments and brackets, variations included. A token takes 20 bytes, however short its text.
const MAX_TOKENS: usize = 2_000_000;
const MAX_NESTING: usize = 500;
const MAX_TAG_BYTES: usize = 64 << 10;
const MAX_TAGS: usize = 1000;
