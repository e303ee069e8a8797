//! The index on disk. Only this module knows the schema and the bytes.
//!
//! Each game is a tantivy document: a stored record, name terms and filter columns. A segment
//! plugin adds two files that follow tantivy's commits and merges: the games' moves, and lists of
//! the games that have each clue. The record and the moves are the game; all else is derived.

mod check;
mod columns;
mod document;
mod folder;
mod lines;
mod lookup;
mod plugin;
mod postings;
mod reader;
mod record;
mod writer;

pub(crate) use self::{
    check::{check, check_games},
    columns::{Column, SacrificeMark, Values, unpack_finish},
    document::{LINK, TextField},
    folder::{Shard, indexes_in, write_atomically},
    lookup::Lookup,
    reader::{Address, Segment, Store, guarded},
    writer::Writer,
};

pub(crate) const FORMAT: u32 = 1;
