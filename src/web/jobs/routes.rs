//! The routes under `/api/v1/jobs`, which only `open` has.

use std::{
    future::poll_fn,
    io::{self, Write},
    path::{self, PathBuf},
    pin::Pin,
    sync::Arc,
};

use axum::{
    Router,
    body::{Body, HttpBody},
    extract::{Request, State},
    http::{StatusCode, Uri, header},
    middleware::map_request_with_state,
    response::Response,
    routing::{get, post},
};
use serde_json::json;
use tokio::{runtime::Handle, task::spawn_blocking, time::timeout};

use super::{
    super::{LONGEST_UPLOAD, api::json, refusal::Refusal},
    JobTask, Jobs,
    job::{JobStage, PageJob},
};
use crate::{Error, FetchRequest, FetchSource, Watcher, Work, earlier_fetches, own_names};

type SharedJobs = State<Arc<Jobs>>;

pub(in crate::web) fn routes(jobs: Jobs) -> Router {
    let jobs = Arc::new(jobs);
    Router::new()
        .route("/jobs", get(list))
        .route("/jobs/file", post(file))
        .route("/jobs/fetch", post(fetch))
        .route("/jobs/samples", post(samples))
        .route("/jobs/stop", post(stop))
        .route_layer(map_request_with_state(jobs.clone(), check_secret))
        .with_state(jobs)
}

/// Takes as long wherever they differ.
fn are_equal(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
}

async fn check_secret(State(jobs): SharedJobs, request: Request) -> Result<Request, Refusal> {
    let after =
        |name, prefix: &str| request.headers().get(name).map(|it| it.as_bytes().strip_prefix(prefix.as_bytes()));
    let has_secret =
        after(header::AUTHORIZATION, "Bearer ").flatten().is_some_and(|it| are_equal(it, jobs.secret.as_bytes()));
    let is_own_origin = after(header::ORIGIN, "http://").is_none_or(|origin| Some(origin) == after(header::HOST, ""));
    if !has_secret || !is_own_origin {
        let cause = "to add games, use the whole address that `pgnlike open` printed when it last started";
        return Err(Refusal(StatusCode::FORBIDDEN, cause.into()));
    }
    Ok(request)
}

fn parameter(uri: &Uri, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    pairs.find(|pair| pair.0 == name).map(|pair| pair.1.into())
}

/// Every route answers with this.
async fn list(State(jobs): SharedJobs) -> Result<Response, Refusal> {
    // Before the games are counted, so that those of every job that has ended are among them.
    let views = Vec::from_iter(jobs.all().iter().map(|job| job.view().clone()));
    let server = jobs.server.clone();
    let index =
        spawn_blocking(move || server.latest_index()).await.map_err(|panic| Error::Internal(panic.to_string()))?;
    // A journal that cannot be read must not keep files out. A fetch says what is wrong with it.
    let fetches = earlier_fetches(&jobs.folder).unwrap_or_default();
    Ok(json(&json!({
        "folder": path::absolute(&jobs.folder).unwrap_or(jobs.folder.clone()).display().to_string(),
        "me": own_names(&jobs.folder)?,
        "fetches": Vec::from_iter(fetches.iter().map(|request| title(&request.source))),
        "games": index?.games(),
        "jobs": views,
    })))
}

fn title(source: &FetchSource) -> String {
    match source {
        FetchSource::Lichess(name) => format!("{name} on Lichess"),
        FetchSource::Chesscom(name) => format!("{name} on Chess.com"),
        _ => source.to_string().replacen("twic", "The Week in Chess", 1).replacen("lichess-month", "Lichess in", 1),
    }
}

/// With no `source`, it brings all earlier fetches up to date.
async fn fetch(State(jobs): SharedJobs, uri: Uri) -> Result<Response, Refusal> {
    let requests = match parameter(&uri, "source") {
        Some(kind) => {
            let mut request = FetchRequest::new(FetchSource::parse(&kind, parameter(&uri, "what").as_deref())?);
            request.is_me = parameter(&uri, "me").map(|value| value == "true");
            vec![request]
        }
        None => earlier_fetches(&jobs.folder).map_err(Error::query)?,
    };
    for request in requests {
        jobs.enqueue(jobs.new_job(&title(&request.source)), JobTask::Fetch(request));
    }
    list(State(jobs)).await
}

async fn samples(State(jobs): SharedJobs) -> Result<Response, Refusal> {
    jobs.enqueue(jobs.new_job("The samples"), JobTask::Samples);
    list(State(jobs)).await
}

async fn stop(State(jobs): SharedJobs, uri: Uri) -> Result<Response, Refusal> {
    let job = parameter(&uri, "id").and_then(|id| jobs.all().get(id.parse::<usize>().ok()?).cloned());
    job.ok_or(Refusal(StatusCode::NOT_FOUND, "no job has that id".into()))?.stop();
    list(State(jobs)).await
}

/// Streams a body of any size to disk.
fn receive(jobs: &Jobs, job: &PageJob, mut body: Body, runtime: &Handle) -> io::Result<PathBuf> {
    let mut file = jobs.dropped.begin()?;
    job.begin(Work::Bytes(body.size_hint().exact()));
    loop {
        job.deadline().check().map_err(io::Error::other)?;
        let frame = poll_fn(|context| Pin::new(&mut body).poll_frame(context));
        let Some(frame) = runtime.block_on(async { timeout(LONGEST_UPLOAD, frame).await })? else { break };
        let bytes = frame.map_err(io::Error::other)?.into_data().unwrap_or_default();
        file.write_all(&bytes)?;
        job.advance(bytes.len() as u64);
    }
    jobs.dropped.keep(file, &job.title())
}

async fn file(State(jobs): SharedJobs, uri: Uri, body: Body) -> Result<Response, Refusal> {
    let job = jobs.new_job(parameter(&uri, "name").as_deref().unwrap_or("A file"));
    job.enter(JobStage::Running, "Reading the file");
    let (shared, runtime) = (jobs.clone(), Handle::current());
    // The job ends or is queued on that thread, since this future is dropped if the client leaves.
    let received = spawn_blocking(move || match receive(&shared, &job, body, &runtime) {
        Ok(path) => shared.enqueue(job, JobTask::File(path)),
        Err(error) => {
            job.end(None, Some(format!("the file did not arrive whole ({error}), so nothing of it was added")))
        }
    });
    received.await.map_err(|panic| Error::Internal(panic.to_string()))?;
    list(State(jobs)).await
}
