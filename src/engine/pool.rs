//! Shares games out among engines, one single-threaded process to a core.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    time::Duration,
};

use super::{
    process::Stop,
    session::{Session, refuse_impossible},
    settings::{EngineJob, EngineSettings, Measured},
};
use crate::{
    error::{Error, Result},
    interrupt,
};

/// One thread's engine, which is started when it is first needed.
struct Worker<'a> {
    settings: &'a EngineSettings,
    stop: Stop<'a>,
    session: Option<Session<'a>>,
}

impl Worker<'_> {
    /// An engine that fails is not kept.
    fn attempt(&mut self, job: &EngineJob) -> Measured {
        let mut session = self.session.take().map_or_else(|| Session::start(self.settings, self.stop), Ok)?;
        let measurement = session.measure(job)?;
        self.session = Some(session);
        Ok(measurement)
    }

    /// After a failure, the game gets one more try on a fresh engine.
    fn measure(&mut self, job: &EngineJob) -> Measured {
        refuse_impossible(job)?;
        self.attempt(job).or_else(|cause| if (self.stop)() { Err(cause) } else { self.attempt(job) })
    }
}

impl EngineSettings {
    pub(super) fn probe(&self) -> Result<()> {
        let path = self.path.display();
        let mut session = Session::start(self, &interrupt::requested)
            .map_err(|cause| Error::Engine(format!("{path} does not work as a UCI engine: {cause}")))?;
        if session.has_enough_lines() {
            return Ok(());
        }
        Err(Error::Engine(format!(
            "{path} cannot score {} moves at once (the UCI option MultiPV), which sharpness needs; name another engine, or use --sacrifices-only",
            self.lines()
        )))
    }

    /// Measures the jobs on all threads, and hands each result to `done` on this one. `done` also
    /// gets a `None` every second or so. After Ctrl-C, the games in hand are dropped.
    pub(crate) fn measure_all<T: Send>(
        &self,
        jobs: impl Iterator<Item = (T, EngineJob)> + Send,
        mut done: impl FnMut(Option<(T, Measured)>) -> Result<()>,
    ) -> Result<()> {
        let jobs = &Mutex::new(jobs);
        let failed = AtomicBool::new(false);
        let stop = &|| interrupt::requested() || failed.load(Relaxed);
        std::thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for _ in 0..rayon::current_num_threads() {
                let sender = sender.clone();
                scope.spawn(move || {
                    let mut worker = Worker { settings: self, stop, session: None };
                    let next_job = || jobs.lock().ok()?.next().filter(|_| !stop());
                    while let Some((label, job)) = next_job() {
                        let measured = worker.measure(&job);
                        if (measured.is_err() && stop()) || sender.send((label, measured)).is_err() {
                            break;
                        }
                    }
                });
            }
            drop(sender);
            loop {
                match results.recv_timeout(Duration::from_secs(1)) {
                    Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(()),
                    result => done(result.ok()).inspect_err(|_| failed.store(true, Relaxed))?,
                }
            }
        })
    }
}
