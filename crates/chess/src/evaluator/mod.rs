//! Says who stands better in a position, with no engine. It knows nothing of games.
//!
//! `inputs` describes a position to the NNUE in `net`, which scores it if it is quiet. `search` is the quiescence search, with a
//! few full plies before it where asked. `mate` proves forced mates. All arithmetic is on whole numbers, so every processor gives
//! the same scores. Scores are in centipawns, for the side to move.

mod chances;
mod checks;
mod deep;
mod forcing;
pub mod inputs;
mod mate;
pub mod net;
mod search;

pub use self::{
    chances::winning_chances,
    checks::Checks,
    deep::{DeepSearch, SearchRequest, Variation},
    forcing::forcing_moves,
    mate::{MateSearch, defences, few_replies, forces_mate},
    net::Evaluator,
    search::{Effort, MATE, ShallowSearch, is_mate, prize},
};
