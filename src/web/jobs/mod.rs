//! The jobs by which the page of `open` adds games: dropped files, fetches and the samples. They run one at a time.

mod dropped;
mod job;
mod routes;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::Duration,
};

pub(super) use self::routes::routes;
use self::{
    dropped::DroppedFiles,
    job::{JobStage, PageJob},
};
use super::Server;
use crate::{
    Error, FetchRequest, FetchSettings, IngestOptions, Reporter, Result, Source, Summary, Watcher, add, fetch,
    text::counted,
};

const SAMPLES: &str = include_str!("../../../samples/classics.pgn");
const MOST_PROBLEMS: u64 = 20;
const WAIT_FOR_THE_LOCK: Duration = Duration::from_millis(500);

enum JobTask {
    File(PathBuf),
    Fetch(FetchRequest),
    Samples,
}

pub(super) struct Jobs {
    folder: PathBuf,
    server: Arc<Server>,
    /// Every request for a job must bring it.
    secret: String,
    all: Mutex<Vec<Arc<PageJob>>>,
    queue: mpsc::Sender<(Arc<PageJob>, JobTask)>,
    dropped: DroppedFiles,
}

impl Jobs {
    /// Goes on with the files that an earlier run was given and did not finish.
    pub fn start(folder: &Path, server: Arc<Server>) -> Result<Jobs> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| Error::Internal(format!("no random numbers: {error}")))?;
        let secret = format!("{:032x}", u128::from_le_bytes(bytes));
        let (queue, waiting) = mpsc::channel::<(Arc<PageJob>, JobTask)>();
        let (dropped, left_over) = DroppedFiles::open(folder);
        let jobs = Jobs { folder: folder.into(), server, secret, all: Mutex::default(), queue, dropped };
        let (folder, settings) = (jobs.folder.clone(), FetchSettings::from_environment());
        thread::spawn(move || waiting.into_iter().for_each(|(job, task)| work(&folder, &settings, &job, &task)));
        for path in left_over {
            jobs.enqueue(jobs.new_job(&path.file_name().unwrap_or_default().to_string_lossy()), JobTask::File(path));
        }
        Ok(jobs)
    }

    pub fn secret(&self) -> &str {
        &self.secret
    }

    fn all(&self) -> MutexGuard<'_, Vec<Arc<PageJob>>> {
        self.all.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new_job(&self, title: &str) -> Arc<PageJob> {
        let mut all = self.all();
        let job = Arc::new(PageJob::new(all.len(), title));
        all.push(job.clone());
        job
    }

    fn enqueue(&self, job: Arc<PageJob>, task: JobTask) {
        job.enter(JobStage::Waiting, "Waiting for its turn");
        _ = self.queue.send((job, task));
    }
}

/// Gives the summary, and why the job is not complete.
fn attempt(
    folder: &Path,
    settings: &FetchSettings,
    job: &PageJob,
    task: &JobTask,
) -> Result<(Summary, Option<String>)> {
    job.deadline().check()?;
    let source = match task {
        JobTask::Fetch(request) => {
            let fetched = fetch(folder, request, settings, job)?;
            return Ok((fetched.summary, fetched.failure));
        }
        JobTask::File(path) => Source::File(path.clone()),
        JobTask::Samples => Source::Text("pgnlike:samples".into(), SAMPLES.into()),
    };
    job.call_by_title(&source.name());
    let mut reporter = Reporter::new(job, MOST_PROBLEMS);
    let summary = add(folder, &[source], IngestOptions::default(), &mut reporter)?;
    let troubles = reporter.finish()?;
    if troubles.untold > 0 {
        job.warn(&format!("{} like those", counted(troubles.untold as usize, "more problem")));
    }
    Ok((summary, troubles.faults.into_iter().next()))
}

fn work(folder: &Path, settings: &FetchSettings, job: &PageJob, task: &JobTask) {
    job.enter(JobStage::Running, "Adding the games");
    let outcome = loop {
        match attempt(folder, settings, job, task) {
            Err(Error::Locked(_)) => {
                job.status("Waiting for another pgnlike that is writing to the index");
                thread::sleep(WAIT_FOR_THE_LOCK);
            }
            outcome => break outcome,
        }
    };
    // After any other error, such as a full disk, the file stays for the next run.
    if let (JobTask::File(path), Ok(_) | Err(Error::TimedOut)) = (task, &outcome) {
        dropped::discard(path);
    }
    match outcome {
        Ok((summary, failure)) => job.end(Some(summary), failure),
        Err(error) => job.end(None, Some(error.to_string())),
    }
}
