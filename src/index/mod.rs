//! The index: where games come from, how they are added, and how they are kept.

pub(crate) mod ingest;
pub(crate) mod source;
pub(crate) mod store;
