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
//!
//! | To | Call |
//! | --- | --- |
//! | Search | [`Index::search`] and [`Index::count`]; for very many games [`Index::list`], or [`Index::answer`] to stream them |
//! | Describe games | [`Index::show`], or with no index an [`Analyzer`] |
//! | Study them | [`Index::explore`], [`Index::players`], [`Index::exercises`] and a [`Reviewer`] |
//! | Add an engine's scores, or mistakes | [`measure`], [`apply_measurements`] and [`keep_mistakes`] |
//! | Keep an index | [`add`], [`remove`], [`merge`], [`check`], [`upgrade`] and [`Index::stats`] |
//!
//! Results serialise with serde to the JSON that the command prints. Long jobs report to a [`Watcher`], and stop at a
//! [`Deadline`].
//!
//! The default feature `cli` is the command with its server, which use this API as any other program would. For the
//! library alone, set `default-features = false` and keep `cpu-detection`.

#![warn(missing_docs)]

mod api;
#[cfg(feature = "cli")]
mod cli;
mod deadline;
mod engine;
mod error;
mod fetch;
mod index;
#[doc(hidden)]
pub mod interrupt;
#[allow(missing_docs, reason = "most fields and variants are the flags of their names")]
pub mod query;
#[cfg(feature = "cli")]
mod render;
#[allow(missing_docs, reason = "the fields are those of the JSON, which the manual describes")]
mod results;
mod search;
mod stopwatch;
mod studies;
#[cfg(test)]
mod testing;
#[doc(hidden)]
pub mod text;
mod watcher;
#[cfg(feature = "cli")]
mod web;

use pgnlike_chess::{
    analysis, copies, derived, evaluator, features, game, ideas, likeness, mistakes, moments, pattern, pgn, plan,
};

pub use self::api::*;
#[cfg(feature = "cli")]
pub use self::cli::{run, run_with};
