//! Long work, done without the GIL and stopped by Ctrl-C.

use std::{
    sync::{
        Mutex,
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use pgnlike::{Cancellation, Deadline, Error, Result, Warnings, Watcher, shielded};
use pyo3::prelude::*;

use crate::errors::exception;

/// How often Python gets to run its signal handlers.
const PAUSE: Duration = Duration::from_millis(50);

/// What some work is given, to learn when to stop and to leave its warnings with.
pub struct Job {
    pub deadline: Deadline,
    warnings: Warnings,
}

impl Watcher for Job {
    fn warn(&self, message: &str) {
        self.warnings.warn(message);
    }

    fn deadline(&self) -> Deadline {
        self.deadline
    }
}

/// Gives the work's result and its warnings. If a signal handler raises, the work is stopped and waited for.
pub fn run_noting<T: Send>(py: Python, work: impl FnOnce(&Job) -> Result<T> + Send) -> PyResult<(T, Vec<String>)> {
    let cancellation = Cancellation::new();
    let job = Job { deadline: Deadline::default().unless(&cancellation), warnings: Warnings::default() };
    // Each job has threads of its own, since a shared pool would be dead in the child of a fork.
    let pool = rayon::ThreadPoolBuilder::new().build();
    let pool = pool.map_err(|cause| exception(py, Error::Internal(format!("cannot start threads: {cause}"))))?;
    let (sender, receiver) = mpsc::channel();
    let receiver = Mutex::new(receiver);
    let wait = || receiver.lock().map_or(Err(RecvTimeoutError::Disconnected), |it| it.recv_timeout(PAUSE));
    let result = pool.in_place_scope(|scope| {
        let job = &job;
        scope.spawn(move |_| _ = sender.send(shielded(&[], || work(job))));
        let mut signals = Ok(());
        loop {
            match py.detach(wait) {
                Err(RecvTimeoutError::Timeout) => {}
                Err(lost) => return Err(exception(py, Error::Internal(lost.to_string()))),
                Ok(result) => return signals.and_then(|()| result.map_err(|error| exception(py, error))),
            }
            signals = signals.and_then(|()| py.check_signals().inspect_err(|_| cancellation.cancel()));
        }
    })?;
    Ok((result, job.warnings.into_list()))
}

/// The same for work that has no warnings.
pub fn run<T: Send>(py: Python, work: impl FnOnce(Deadline) -> Result<T> + Send) -> PyResult<T> {
    run_noting(py, |job| work(job.deadline)).map(|(result, _)| result)
}
