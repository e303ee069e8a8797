//! The page and its JSON API. Only `jobs` writes, and no request can name a file.

mod advice;
mod api;
mod connections;
mod exercises;
mod files;
mod filters;
mod guard;
mod jobs;
mod line;
mod params;
mod reading;
mod refusal;
mod review;
mod routes;
mod vocabulary;

use std::{
    io::{self, Write},
    net::{SocketAddr, TcpListener},
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError},
    time::Duration,
};

use axum::{Router, http::StatusCode, response::Response};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use self::{connections::Patience, guard::Hosts, jobs::Jobs, refusal::Refusal};
use crate::{Cancellation, Deadline, Error, Index, Result, render::note};

const LONGEST_UPLOAD: Duration = Duration::from_secs(30);
const LEAST_WAIT_FOR_A_TURN: Duration = Duration::from_secs(10);
const LONGEST_IDLE: Duration = Duration::from_secs(10);
const LONGEST_CONNECTION: Duration = Duration::from_secs(120);

struct Server {
    /// As it stood at the last request.
    index: Mutex<Arc<Index>>,
    /// Held while a later commit is looked for and opened.
    reopening: Mutex<()>,
    time_limit: Duration,
    /// Queries share the cores, so more of them at once would only take more memory.
    turns: Arc<Semaphore>,
}

impl Server {
    fn new(index: Index, time_limit: Duration) -> Server {
        Server {
            index: Mutex::new(Arc::new(index)),
            reopening: Mutex::new(()),
            time_limit,
            turns: Arc::new(Semaphore::new(2 * rayon::current_num_threads())),
        }
    }

    fn last_index(&self) -> MutexGuard<'_, Arc<Index>> {
        self.index.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// While another request opens a later commit, this one is answered from the last.
    fn index(&self) -> Result<Arc<Index>> {
        let reopening = self.reopening.try_lock();
        if matches!(reopening, Err(TryLockError::WouldBlock)) {
            return Ok(self.last_index().clone());
        }
        self.reopen()
    }

    /// Waits for that instead.
    fn latest_index(&self) -> Result<Arc<Index>> {
        let _reopening = self.reopening.lock();
        self.reopen()
    }

    fn reopen(&self) -> Result<Arc<Index>> {
        let last = self.last_index().clone();
        let index = last.reopened()?.map_or(last, Arc::new);
        *self.last_index() = index.clone();
        Ok(index)
    }

    fn wait_for_a_turn(&self) -> Duration {
        self.time_limit.max(LEAST_WAIT_FOR_A_TURN)
    }

    async fn turn(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let turn = timeout(self.wait_for_a_turn(), self.turns.clone().acquire_owned()).await;
        turn.ok()
            .and_then(Result::ok)
            .ok_or(Refusal(StatusCode::TOO_MANY_REQUESTS, "the server is busy; try again".into()))
    }

    fn patience(&self) -> Patience {
        let slowest_answer = LONGEST_UPLOAD.saturating_add(self.wait_for_a_turn()).saturating_add(self.time_limit);
        Patience {
            idle: LONGEST_IDLE,
            lifetime: LONGEST_CONNECTION,
            last_request: slowest_answer.saturating_add(LONGEST_UPLOAD),
        }
    }

    /// Does some work on the index, on a thread of its own and within the time limit.
    async fn work(
        self: Arc<Self>,
        work: impl FnOnce(&Index, Deadline) -> Result<Response> + Send + 'static,
    ) -> Result<Response, Refusal> {
        let cancellation = Arc::new(Cancellation::new());
        let _waiting = Waiting(cancellation.clone());
        let work = move || work(&*self.index()?, Deadline::after(self.time_limit).unless(&cancellation));
        Ok(tokio::task::spawn_blocking(work).await.map_err(|panic| Error::Internal(panic.to_string()))??)
    }

    /// The same, once it is this request's turn.
    async fn work_in_turn(
        self: Arc<Self>,
        work: impl FnOnce(&Index, Deadline) -> Result<Response> + Send + 'static,
    ) -> Result<Response, Refusal> {
        let turn = self.turn().await?;
        self.work(move |index, deadline| {
            let _turn = turn;
            work(index, deadline)
        })
        .await
    }
}

/// Lives as long as a client waits for its answer. hyper drops it when the connection closes, which stops the work.
struct Waiting(Arc<Cancellation>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Prints the page's address, and answers until the process ends.
fn run(listener: TcpListener, site: Router, patience: Patience, address: &str, then: impl FnOnce()) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        _ = writeln!(io::stdout(), "{address}");
        then();
        connections::accept(listener, site, patience).await
    })
}

/// Only reads.
pub(crate) fn serve(index: Index, address: SocketAddr, hosts: Vec<String>, time_limit: Duration) -> Result<()> {
    let server = Arc::new(Server::new(index, time_limit));
    let patience = server.patience();
    let site = Hosts::new(address, hosts).guard(routes::api().with_state(server), routes::page());
    let serve = |listener: TcpListener| {
        let page = format!("http://{}/", listener.local_addr()?);
        run(listener, site, patience, &page, || note("serving; Ctrl-C stops"))
    };
    TcpListener::bind(address)
        .and_then(serve)
        .map_err(|error| Error::query(format!("cannot serve on {address} ({error}); choose another port with --port")))
}

/// Also lets the page add games to the index in `folder`. `when_ready` is given the address with the secret for that.
pub(crate) fn open(
    index: Index,
    folder: &Path,
    listener: TcpListener,
    time_limit: Duration,
    when_ready: impl FnOnce(&str),
) -> Result<()> {
    let cannot_serve = |error: io::Error| Error::query(format!("cannot serve the page ({error})"));
    let address = listener.local_addr().map_err(cannot_serve)?;
    let server = Arc::new(Server::new(index, time_limit));
    // A dropped file takes as long as it takes. Only silence ends its upload.
    let patience = Patience { last_request: Duration::MAX, ..server.patience() };
    let jobs = Jobs::start(folder, server.clone())?;
    // A browser sends no fragment to any server, so the secret is in no request's address.
    let page = format!("http://{address}/#secret={}", jobs.secret());
    let api = routes::api().with_state(server).merge(jobs::routes(jobs));
    let site = Hosts::new(address, Vec::new()).guard(api, routes::page());
    run(listener, site, patience, &page, || when_ready(&page)).map_err(cannot_serve)
}
