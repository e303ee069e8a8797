//! What to search for. Flags, plain words, URLs and the library's builder all come to one `Query`.
//!
//! Its filters are a list of typed `Condition`s. Tables of `Parameter`s set them by name, `words` reads them from a
//! sentence, and `merge` joins those from two sources.

mod chips;
mod condition;
mod days;
mod filter_table;
mod filters;
mod measure;
mod merge;
mod note;
mod opening_moves;
pub(crate) mod openings;
mod parameter;
mod players;
mod reference;
mod review;
mod search;
mod values;
pub(crate) mod words;

pub(crate) use self::{
    chips::{Changes, Chip, chips, url_pairs},
    condition::{Condition, SearchOption, as_flags},
    days::Days,
    filters::{Filters, SacrificeFilter},
    measure::{Measure, SortKey, Storage},
    merge::Precedence,
    note::{Instead, Note},
    opening_moves::OpeningMoves,
    parameter::{Parameter, Parameters},
    players::{Colour, PlayerKey, PlayersQuery},
    reference::{GameChoice, MoveChoice, MoveNumber, Reference},
    review::ReviewQuery,
    values::{EcoRange, MaterialWanted, Ratings, ResultWanted, SacrificeWanted, Years},
};
pub use self::{filters::Whose, search::Query};
