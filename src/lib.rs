//! A search engine for chess games: index PGN and find games like this one.
//!
//! ```
//! use pgnlike::{Index, Query};
//!
//! # let temporary = tempfile::tempdir()?;
//! # let folder = temporary.path();
//! let mut index = Index::create(folder)?;
//! let added = index.add_files(["samples/classics.pgn"])?;
//! assert!(added.summary.indexed >= 40);
//!
//! let opera_game = std::fs::read_to_string("samples/opera.pgn")?;
//! let query = Query::new().min_sacrifices(1).years(1850..=1990).like_pgn(&opera_game)?;
//! let hits = index.search(&query)?.hits;
//! assert_eq!(hits.len(), 10);
//! for hit in hits {
//!     println!("{} - {}: {}", hit.white, hit.black, hit.why.join("; "));
//!     assert!(!hit.sacrifices.is_empty());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod api;
mod cli;
mod deadline;
mod engine;
mod error;
mod exercises;
mod explore;
mod ingest;
mod interrupt;
mod query;
mod render;
#[allow(missing_docs, reason = "the fields are those of the JSON, which the manual describes")]
mod results;
mod review;
mod search;
mod source;
mod stopwatch;
mod store;
mod studies;
#[cfg(test)]
mod testing;
mod text;
mod watcher;
mod web;

use pgnlike_chess::{copies, derived, evaluator, features, game, ideas, likeness, mistakes, moments, pattern, pgn};

pub use self::api::*;
#[doc(hidden)]
pub use self::cli::run;
