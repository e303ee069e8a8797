//! What to search for. Flags, plain words, URLs and the library's builder all come to one `Query`.
//!
//! Its filters are a list of typed `Condition`s. Tables of `Parameter`s set them by name, and plain words are read
//! into them. A field or a variant without a description is the flag of the same name.

mod chips;
mod condition;
mod days;
mod famous;
mod filter_table;
mod filters;
mod measure;
mod merge;
mod note;
mod opening_moves;
pub(crate) mod openings;
mod parameter;
mod played;
mod players;
mod reference;
mod review;
mod search;
mod values;
pub(crate) mod words;

pub use self::{
    chips::{Changes, Chip, chips, url_pairs},
    condition::{Condition, SearchOption},
    days::Days,
    famous::{FamousGame, FamousWanted},
    filters::{Filters, Whose},
    measure::{Measure, SortKey},
    merge::Precedence,
    note::{Instead, Note},
    opening_moves::OpeningMoves,
    parameter::{Parameter, Parameters, Positional},
    played::WantedMove,
    players::{Colour, PlayerKey, PlayersQuery},
    reference::{AspectWeights, GameChoice, MoveChoice, MoveNumber, Reference},
    review::ReviewQuery,
    search::Query,
    values::{EcoRange, MaterialWanted, Ratings, ResultWanted, SacrificeWanted, Years},
    words::styles,
};
pub(crate) use self::{
    condition::as_flags,
    filters::SacrificeFilter,
    measure::{Storage, upset},
};

/// As a player's name, this means the user: see [`own_names`](crate::own_names).
pub const ME: &str = "me";
