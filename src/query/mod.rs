//! What to search for. Flags, plain words, URLs and the library's builder all come to one `Query`.

mod days;
mod filters;
mod flags;
mod note;
pub(crate) mod openings;
mod parse;
mod players;
mod reference;
mod review;
mod values;

pub(crate) use self::{
    days::Days,
    filters::{Filters, Whose},
    flags::{Query, SortKey},
    note::{Instead, Note},
    parse::{one_of, parse_flags},
    players::{Colour, PlayerKey, PlayersQuery},
    reference::{GameChoice, MoveChoice, MoveNumber},
    review::ReviewQuery,
    values::{EcoRange, MaterialWanted, ResultWanted, SacrificeWanted, Years},
};
