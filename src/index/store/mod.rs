//! The index on disk. Only this module knows the schema and the bytes; it hands out typed values.
//!
//! Each game is a tantivy document: a stored record, and terms for its names. A segment plugin adds
//! three files that follow tantivy's commits and merges: the games' moves, columns for filters, and
//! lists of the games that have each clue. The record and the moves are the game; all else is derived.

pub(crate) mod appearances;
mod cells;
mod check;
pub(crate) mod column;
mod commit;
mod damage;
mod deletion;
mod directory;
mod document;
mod folder;
#[cfg(test)]
mod golden;
mod lines;
mod list;
mod lock;
mod marks;
mod memo;
mod merges;
mod migration;
mod names;
mod overlap;
mod owner;
mod pieces;
mod plugin;
mod postings;
mod record;
mod records;
mod rows;
mod sealed;
mod segment;
mod snapshot;
mod table;
mod versions;
mod writer;

/// A set of one segment's games.
pub(crate) use tantivy::BitSet as DocSet;

pub use self::folder::Shard;
pub(crate) use self::{
    cells::{FixedWidthNumbers, GameSignatures, Values},
    check::{check, check_files, check_games},
    commit::ContentsToken,
    damage::{Damage, panic_cause},
    folder::{FORMAT, SIDE_FILES, fill_atomically, indexes_in, is_index, shard, write_atomically},
    lock::WriteLock,
    marks::{IdeaMarks, SacrificeMarks},
    migration::{StoredGames, is_outdated},
    names::NameList,
    owner::Owner,
    postings::ListReader,
    segment::{Address, Segment},
    snapshot::Store,
    writer::Writer,
};
