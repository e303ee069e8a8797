//! Finds games: by filters, by likeness to games, and by position.
//!
//! It takes a `Query` whose words and files have been read already, and gives owned hits.

mod archive;
mod candidates;
mod clarity;
mod copies;
mod facets;
mod filter;
mod hit;
pub(crate) mod identity;
mod keys;
mod like;
mod matched;
mod meant;
mod measures;
mod named;
mod neighbours;
mod patterns;
mod position;
mod rank;
mod reached;
mod run;
mod segment_filter;
mod sequel;
mod sides;
mod sums;
mod target;

pub(crate) use self::{
    archive::IndexNames,
    filter::Filter,
    hit::{FoundGame, Matched, Resemblance},
    meant::players_meant,
    neighbours::{Neighbours, Visit},
    reached::Exact,
    run::{Prepared, Search},
    segment_filter::SegmentFilter,
};
pub use self::{
    facets::{Count, Facets},
    meant::PlayerMeant,
};
