//! The page and its JSON API. Nothing here writes, and no request can name a file.

mod advice;
mod api;
mod connections;
mod exercises;
mod files;
mod filters;
mod guard;
mod line;
mod params;
mod reading;
mod refusal;
mod review;
mod routes;
mod vocabulary;

use std::{
    io::Write,
    net::SocketAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError},
    time::Duration,
};

use axum::{http::StatusCode, response::Response};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use self::{connections::Patience, guard::Hosts, refusal::Refusal};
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
        let last = self.last_index().clone();
        if matches!(reopening, Err(TryLockError::WouldBlock)) {
            return Ok(last);
        }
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

pub(crate) fn serve(index: Index, address: SocketAddr, hosts: Vec<String>, time_limit: Duration) -> Result<()> {
    let server = Arc::new(Server::new(index, time_limit));
    let patience = server.patience();
    let routes = Hosts::new(address, hosts).guard(routes::api().with_state(server), routes::page());
    let listen = async {
        let listener = tokio::net::TcpListener::bind(address).await?;
        _ = writeln!(std::io::stdout(), "http://{}/", listener.local_addr()?);
        note("serving; Ctrl-C stops");
        connections::accept(listener, routes, patience).await
    };
    let served =
        tokio::runtime::Builder::new_current_thread().enable_all().build().and_then(|runtime| runtime.block_on(listen));
    served
        .map_err(|error| Error::query(format!("cannot serve on {address} ({error}); choose another port with --port")))
}
