//! The index on disk. Only this module knows the schema and the bytes.
//!
//! Each game is a tantivy document: a stored record, and terms for its names. A segment plugin adds
//! three files that follow tantivy's commits and merges: the games' moves, columns for filters, and
//! lists of the games that have each clue. The record and the moves are the game; all else is derived.

mod check;
mod columns;
mod document;
mod folder;
mod lookup;
mod marks;
mod merges;
mod plugin;
mod postings;
mod reader;
mod record;
mod rows;
mod writer;

pub(crate) use self::{
    check::{check, check_games},
    columns::{Column, Values, unpack_finish},
    document::{LINK, TextField},
    folder::{Shard, indexes_in, write_atomically},
    lookup::Lookup,
    marks::{Marks, SacrificeMark},
    reader::{Address, Segment, Store, guarded},
    writer::Writer,
};

pub(crate) const FORMAT: u32 = 1;
