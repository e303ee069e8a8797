//! Measures games with a UCI engine.
//!
//! `pool` runs a `session` on each core. A session speaks UCI with its `process`, and `uci` reads the answers.
//! `journal` keeps measurements in a file. An `adviser` is asked about single positions instead.

mod adviser;
mod choice;
mod find;
pub(crate) mod journal;
mod pool;
mod process;
mod session;
mod settings;
pub(crate) mod uci;

pub(crate) use self::{
    adviser::{Adviser, Advisers},
    find::find,
};
pub use self::{choice::EngineChoice, settings::EngineSettings};
