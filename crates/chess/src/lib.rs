//! The chess of pgnlike: boards, games, PGN, the evaluator, the analysis of a game, patterns and names.
//!
//! It knows no files, flags or index. It is a part of the `pgnlike` crate, which is the API to use: nothing here is stable.

pub mod analysis;
pub mod copies;
pub mod derived;
pub mod evaluator;
pub mod features;
pub mod game;
pub mod ideas;
pub mod likeness;
pub mod mistakes;
pub mod moments;
pub mod pattern;
pub mod pgn;
pub mod plan;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod weight_table;
