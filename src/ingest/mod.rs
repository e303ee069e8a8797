//! Changes the games of an index: adds PGN or other indexes, removes games, and rebuilds.

mod add;
mod batch;
mod input;
mod ledger;
mod maintain;
mod options;
mod report;
mod rereading;
mod summary;
mod upgrade;

pub use self::summary::Summary;
pub(crate) use self::{
    add::ingest,
    input::{Input, Parsed},
    ledger::source_id,
    maintain::{Removed, merge, remove, store_examinations, store_measurements},
    options::IngestOptions,
    report::{Reporter, Troubles, describe},
    upgrade::{migrate, rebuild, rebuild_into, up_to_date},
};
