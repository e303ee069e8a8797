//! One job, as the page sees it.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use serde::Serialize;

use crate::{Cancellation, Deadline, Summary, Watcher, Work};

const MOST_PROBLEMS_KEPT: usize = 50;

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum JobStage {
    #[default]
    Waiting,
    Running,
    Done,
    Stopped,
    Failed,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct JobView {
    id: usize,
    title: String,
    stage: JobStage,
    /// What it is doing, or why it failed.
    status: String,
    done: u64,
    total: Option<u64>,
    summary: Option<Summary>,
    /// Such as a source's terms.
    notes: Vec<String>,
    problems: Vec<String>,
}

pub(super) struct PageJob {
    view: Mutex<JobView>,
    cancellation: Cancellation,
    /// That of the copy of a dropped file, which means nothing to the user.
    inner_name: OnceLock<String>,
}

impl PageJob {
    pub fn new(id: usize, title: &str) -> PageJob {
        let view = JobView { id, title: title.into(), ..JobView::default() };
        PageJob { view: Mutex::new(view), cancellation: Cancellation::new(), inner_name: OnceLock::new() }
    }

    pub fn view(&self) -> MutexGuard<'_, JobView> {
        self.view.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn title(&self) -> String {
        self.view().title.clone()
    }

    pub fn stop(&self) {
        self.cancellation.cancel();
    }

    /// Has messages give the job's title in the place of this name.
    pub fn call_by_title(&self, name: &str) {
        _ = self.inner_name.set(name.into());
    }

    fn readable(&self, message: &str) -> String {
        self.inner_name.get().map_or(message.into(), |name| message.replacen(name, &self.title(), 1))
    }

    pub fn enter(&self, stage: JobStage, status: &str) {
        let mut view = self.view();
        view.stage = stage;
        view.status = status.into();
        view.total = None;
    }

    pub fn end(&self, summary: Option<Summary>, failure: Option<String>) {
        let failure = failure.map(|failure| self.readable(&failure));
        let mut view = self.view();
        view.summary = summary;
        view.problems.retain(|problem| Some(problem) != failure.as_ref());
        (view.stage, view.status) = match failure {
            None => (JobStage::Done, String::new()),
            Some(_) if self.deadline().check().is_err() => (JobStage::Stopped, String::new()),
            Some(failure) => (JobStage::Failed, failure),
        };
    }
}

impl Watcher for PageJob {
    fn begin(&self, work: Work) {
        let mut view = self.view();
        view.done = 0;
        view.total = match work {
            Work::Bytes(total) | Work::Download(total) => total,
            Work::Games(total) => Some(total),
        };
    }

    fn advance(&self, amount: u64) {
        self.view().done += amount;
    }

    fn status(&self, text: &str) {
        self.view().status = text.into();
    }

    fn note(&self, message: &str) {
        self.view().notes.push(message.into());
    }

    fn warn(&self, message: &str) {
        let message = self.readable(message);
        let problems = &mut self.view().problems;
        problems.extend((problems.len() < MOST_PROBLEMS_KEPT).then_some(message));
    }

    fn deadline(&self) -> Deadline {
        Deadline::default().unless(&self.cancellation)
    }
}
