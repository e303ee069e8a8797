//! The front door. The command, the server and the library's users all come in here.
//!
//! It reads the files and the words that a query names, and leaves the rest to the modules behind it.
//! It prints nothing: what the command would say comes back as values, or goes to a `Watcher`.

mod aliases;
mod answer;
mod enrich;
mod examine;
mod examiner;
mod exercises;
mod explore;
mod export;
mod hit;
mod index;
mod maintain;
mod query;
mod reference;
mod review;
mod shield;
mod stats;

pub(crate) use self::{
    answer::Answer,
    enrich::{Chosen, Tally, apply_measurements, measure},
    examine::keep_mistakes,
    examiner::Examiner,
    exercises::{Harvest, Setting},
    export::ExportFile,
    maintain::{add, check, merge, remove, upgrade, upgrade_into},
    reference::read_references,
    review::Reviewer,
    shield::shielded,
    stats::Stats,
};
pub use self::{
    exercises::{Exercise, Exercises},
    hit::{Found, Hit, Idea, KeyMoment, Sacrifice, SacrificeKind, Side},
    index::{Added, Index},
    query::{Aspect, Outcome, Sort},
};
pub use crate::query::{Query, Whose};
