//! How a long job tells of its progress and its troubles, without knowing who listens.

use crate::deadline::Deadline;

/// A stage of a job, with its size.
#[derive(Clone, Copy)]
pub enum Work {
    /// So many bytes to read. A pipe has no size.
    Bytes(Option<u64>),
    /// So many games to go through.
    Games(u64),
    /// So many parts to download, if that is known. The status says what they are.
    Download(Option<u64>),
}

/// Hears from a long job, on any of its threads.
pub trait Watcher: Sync {
    /// A stage begins.
    fn begin(&self, _: Work) {}

    /// So much more of the stage is done.
    fn advance(&self, _amount: u64) {}

    /// What the job is doing now, in the place of the last status.
    fn status(&self, _text: &str) {}

    /// Something to tell the user that is no trouble, such as a source's terms.
    fn note(&self, message: &str) {
        self.warn(message);
    }

    /// Something that the user should know, though the job goes on.
    fn warn(&self, message: &str);

    /// When to give up reading and indexing games. The job then fails, and leaves the index at its last commit.
    fn deadline(&self) -> Deadline {
        Deadline::default()
    }
}

/// Keeps the warnings, for a caller that prints nothing.
#[derive(Default)]
pub struct Warnings(std::sync::Mutex<Vec<String>>);

impl Warnings {
    /// In the order in which they came.
    pub fn into_list(self) -> Vec<String> {
        self.0.into_inner().unwrap_or_default()
    }
}

impl Watcher for Warnings {
    fn warn(&self, message: &str) {
        if let Ok(mut list) = self.0.lock() {
            list.push(message.into());
        }
    }
}
