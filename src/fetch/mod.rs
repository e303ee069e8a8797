//! Brings games from the services that publish them. Nothing else touches the network.
//!
//! Each service's module pulls games into a `Run`, and moves its bookmark past them. The run commits the games first
//! and saves the bookmark after, so whenever it ends, the bookmark claims no game that the index lacks.

#![cfg_attr(not(feature = "fetch"), allow(dead_code, reason = "removing and merging must still keep the journal"))]

#[cfg(feature = "fetch")]
mod chesscom;
#[cfg(feature = "fetch")]
mod games;
#[cfg(feature = "fetch")]
mod http;
mod journal;
#[cfg(feature = "fetch")]
mod lichess;
#[cfg(feature = "fetch")]
mod month;
mod request;
#[cfg(feature = "fetch")]
mod run;
mod service;
#[cfg(feature = "fetch")]
mod twic;

use serde::Serialize;

#[cfg(feature = "fetch")]
pub(crate) use self::run::Fetcher;
pub(crate) use self::{
    journal::{FetchJournal, forget},
    request::is_label,
};
pub use self::{
    request::{FetchFilters, FetchRequest, FetchSource, Issues, Month},
    service::FetchSettings,
};
use crate::{error::Error, index::ingest::Summary};

/// What came of one fetch.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fetched {
    /// As in `lichess alder77`.
    pub source: String,
    /// Of the games that no earlier fetch had brought.
    #[serde(flatten)]
    pub summary: Summary,
    /// Why it is not complete. The games so far are in the index, and the next fetch goes on from there.
    pub failure: Option<String>,
}

/// Why a pull ended early.
enum Failure {
    /// The connection failed. Another try may do better.
    Broken(String),
    /// The server failed to give one thing. It may give others, and this one at another try.
    ServerError(String),
    Refused(String),
    /// A 404, which means something else to each service.
    NotFound,
    /// A 410: it will never be there again.
    Gone,
    Stopped,
    /// The index did not take the games, so the bookmark is ahead of it and must not be saved.
    Index(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Index(error)
    }
}

impl Failure {
    fn cut_off() -> Failure {
        Failure::Broken("the answer is cut off, or is not PGN".into())
    }

    fn if_not_found(self, cause: impl FnOnce() -> String) -> Failure {
        if matches!(self, Failure::NotFound | Failure::Gone) { Failure::Refused(cause()) } else { self }
    }
}
