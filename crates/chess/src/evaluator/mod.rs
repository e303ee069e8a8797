//! Says who stands better in a position, with no engine. It knows nothing of games.
//!
//! `inputs` describes a position to the `net`, which scores it if it is quiet. `search` plays captures and checks, or
//! any moves, until it is. `mate` proves forced mates. All arithmetic is on whole numbers, so every processor gives
//! the same scores. Scores are in centipawns, for the side to move.

mod checks;
mod deep;
mod forcing;
pub mod inputs;
mod mate;
pub mod net;
mod search;

pub use self::{
    deep::{DeepSearch, Question, Variation},
    forcing::forcing_moves,
    mate::forces_mate,
    net::Evaluator,
    search::{Effort, MATE, Search, is_mate},
};
