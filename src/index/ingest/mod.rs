//! Changes the games of an index: adds PGN or other indexes, removes games, and rebuilds.

mod add;
mod batch;
mod catalog;
mod harvest;
mod input;
mod ledger;
mod maintain;
mod options;
mod places;
mod read_ahead;
mod removal;
mod removed;
mod report;
mod rereading;
mod summary;
mod upgrade;

pub(crate) use self::{
    add::ingest,
    catalog::{source_ids, was_indexed},
    input::{IngestInput, Parsed},
    maintain::{merge, store_examinations, store_measurements},
    places::{PlaceCounter, find_places},
    removal::remove,
    upgrade::{migrate, rebuild, rebuild_into, up_to_date},
};
pub use self::{
    catalog::full_name,
    options::IngestOptions,
    places::FilePlace,
    removal::Removed,
    report::{Reporter, Troubles},
    summary::Summary,
};
