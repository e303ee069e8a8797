//! The API. The command, the server, Python and the library's users all come in here, and see nothing else.
//!
//! It reads the files and the words that a query names, and leaves the rest to the modules behind it.
//! It prints nothing: what the command would say comes back as values, or goes to a `Watcher`.

mod aliases;
mod analyze;
mod answer;
pub mod chess;
mod enrich;
mod examine;
mod examiner;
mod exercises;
mod explore;
mod export;
#[cfg(feature = "fetch")]
mod fetch;
mod index;
mod listing;
mod maintain;
mod me;
mod query;
mod reference;
mod review;
mod shield;
mod stats;

pub use shakmaty::Color as Side;
// Plumbing that the command, the server and Python share, and that other programs should not rely on.
#[doc(hidden)]
pub use {
    self::shield::shielded,
    crate::{
        index::ingest::full_name,
        index::source::{expand_wildcards, is_packed, read_text},
        stopwatch::indexing_seconds,
    },
};

#[cfg(feature = "fetch")]
pub use self::fetch::{earlier_fetches, fetch, forget_fetch};
pub use self::{
    analyze::Analyzer,
    answer::Answer,
    enrich::{Applied, ChosenGames, EnrichTally, apply_measurements, measure},
    examine::keep_mistakes,
    examiner::Examiner,
    exercises::{ExerciseHarvest, ExerciseSource, Exercises},
    explore::Inquiry,
    export::ExportFile,
    index::{Added, Found, Index},
    listing::{GameRow, Listing},
    maintain::{add, check, merge, remove, upgrade, upgrade_into},
    me::own_names,
    query::{Outcome, Sort},
    reference::read_references,
    review::Reviewer,
    stats::Stats,
};
pub use crate::{
    deadline::{Cancellation, Deadline},
    engine::{EngineChoice, EngineSettings},
    error::{Error, QueryError, Result, Suggestion, Unknown},
    features::sacrifice::Kind as SacrificeKind,
    fetch::{FetchFilters, FetchRequest, FetchSettings, FetchSource, Fetched, Issues, Month},
    index::{
        ingest::{FilePlace, IngestOptions, Removed, Reporter, Summary, Troubles},
        source::{Encoding, Source},
        store::Shard,
    },
    likeness::Aspect,
    query::{Note, Parameters, PlayersQuery, Query, ReviewQuery, Whose},
    results::*,
    search::{Count, Facets, PlayerMeant},
    studies::{profiles::*, review::Habit},
    watcher::{Warnings, Watcher, Work},
};
