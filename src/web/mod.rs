//! The page and its JSON API. Nothing here writes, and no request can name a file.

mod advice;
mod api;
mod connections;
mod exercises;
mod files;
mod line;
mod params;
mod reading;
mod refusal;
mod review;
mod vocabulary;

use std::{
    io::Write,
    net::{IpAddr, SocketAddr},
    sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError},
    time::Duration,
};

use axum::{
    Router,
    body::{Body, Bytes, to_bytes},
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use self::{connections::Patience, params::Params, refusal::Refusal};
use crate::{
    api::Index,
    deadline::{Cancellation, Deadline},
    error::{Error, Result},
    render::note,
};

const LARGEST_BODY: usize = 1 << 20;
const LONGEST_UPLOAD: Duration = Duration::from_secs(30);
const LEAST_WAIT_FOR_A_TURN: Duration = Duration::from_secs(10);
const LONGEST_IDLE: Duration = Duration::from_secs(10);
const LONGEST_CONNECTION: Duration = Duration::from_secs(120);
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Server {
    /// As it stood at the last request.
    index: Mutex<Arc<Index>>,
    /// Held while a later commit is looked for and opened.
    reopening: Mutex<()>,
    hosts: Vec<String>,
    is_local: bool,
    time_limit: Duration,
    /// Queries share the cores, so more of them at once would only take more memory.
    turns: Arc<Semaphore>,
}

impl Server {
    fn new(index: Index, address: SocketAddr, hosts: Vec<String>, time_limit: Duration) -> Server {
        Server {
            index: Mutex::new(Arc::new(index)),
            reopening: Mutex::new(()),
            hosts,
            is_local: address.ip().is_loopback(),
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

    /// A foreign page can point its own name at this machine, but it cannot make that name an address.
    fn answers_to(&self, host: &str) -> bool {
        let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
        let is_address = name
            .trim_matches(['[', ']'])
            .parse::<IpAddr>()
            .is_ok_and(|address| address.is_loopback() || !self.is_local);
        is_address
            || self.hosts.iter().map(String::as_str).chain(["localhost"]).any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Whether a browser says that another site's page made the request. Other clients send neither header.
    fn is_from_another_site(&self, headers: &HeaderMap, host: &str) -> bool {
        if let Some(site) = headers.get("sec-fetch-site") {
            return site != "same-origin" && site != "none";
        }
        let Some(origin) = headers.get(header::ORIGIN) else { return false };
        let authority = origin.to_str().ok().and_then(|origin| origin.split_once("://")).map(|(_, rest)| rest);
        // A proxy may have put its own `Host` in the place of the name that the page came from.
        let is_allowed = |name: &str| self.hosts.iter().any(|own| own.eq_ignore_ascii_case(name));
        !authority.is_some_and(|authority| authority.eq_ignore_ascii_case(host) || is_allowed(authority))
    }
}

/// Lives as long as a client waits for its answer. hyper drops it when the connection closes, which stops the work.
struct Waiting(Arc<Cancellation>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

async fn receive(body: Body) -> Result<Bytes, Refusal> {
    match timeout(LONGEST_UPLOAD, to_bytes(body, LARGEST_BODY)).await {
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(_)) => Err(Refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the body is over the limit of {LARGEST_BODY} bytes; send one game"),
        )),
        Err(_) => Err(Refusal(StatusCode::REQUEST_TIMEOUT, "the body took too long to arrive".into())),
    }
}

async fn answer(server: Arc<Server>, request: Request) -> Result<Response, Refusal> {
    let (head, body) = request.into_parts();
    let host = head.headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let Some(host) = host.filter(|host| server.answers_to(host)) else {
        return Err(Refusal(
            StatusCode::FORBIDDEN,
            "this server does not answer to that Host; start it with --allow-host NAME".into(),
        ));
    };
    let route = head.uri.path().strip_prefix("/api/v1/").map(String::from);
    let only_reads = [Method::GET, Method::HEAD].contains(&head.method);
    let sends_reference = head.method == Method::POST && route.is_some();
    if !only_reads && !sends_reference {
        return Err(Refusal(
            StatusCode::METHOD_NOT_ALLOWED,
            "the server is read-only; use GET, or POST to send a reference".into(),
        ));
    }
    let Some(route) = route else {
        return files::at(head.uri.path()).ok_or(Refusal(StatusCode::NOT_FOUND, "no such page".into()));
    };
    if server.is_from_another_site(&head.headers, host) {
        return Err(Refusal(StatusCode::FORBIDDEN, "the API does not answer another site's page".into()));
    }
    let body = receive(body).await?;
    // Whoever watches the server must hear from it, however busy it is.
    let turn = if route == "health" { None } else { Some(server.turn().await?) };
    let cancellation = Arc::new(Cancellation::new());
    let _waiting = Waiting(cancellation.clone());
    let work = move || {
        let _turn = turn;
        let params = Params::new(head.uri.query().unwrap_or(""), &body);
        let deadline = Deadline::after(server.time_limit).unless(&cancellation);
        api::route(&*server.index()?, &route, params, deadline)
    };
    tokio::task::spawn_blocking(work).await.map_err(|panic| Error::Internal(panic.to_string()))?
}

async fn handle(State(server): State<Arc<Server>>, request: Request) -> Response {
    let mut response = answer(server, request).await.into_response();
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

pub(crate) fn serve(index: Index, address: SocketAddr, hosts: Vec<String>, time_limit: Duration) -> Result<()> {
    let server = Arc::new(Server::new(index, address, hosts, time_limit));
    let patience = server.patience();
    let listen = async {
        let listener = tokio::net::TcpListener::bind(address).await?;
        _ = writeln!(std::io::stdout(), "http://{}/", listener.local_addr()?);
        note("serving; Ctrl-C stops");
        connections::accept(listener, Router::new().fallback(handle).with_state(server), patience).await
    };
    let served =
        tokio::runtime::Builder::new_current_thread().enable_all().build().and_then(|runtime| runtime.block_on(listen));
    served
        .map_err(|error| Error::query(format!("cannot serve on {address} ({error}); choose another port with --port")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn health_answers_while_every_turn_is_taken_and_the_index_is_reopened() {
        let folder = tempfile::tempdir().unwrap();
        let address = SocketAddr::from(([127, 0, 0, 1], 0));
        let server = Arc::new(Server::new(Index::create(&folder).unwrap(), address, Vec::new(), Duration::ZERO));
        server.turns.forget_permits(usize::MAX);
        let _reopening = server.reopening.lock().unwrap();
        let request = Request::get("/api/v1/health").header(header::HOST, "localhost").body(Body::empty()).unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        assert_eq!(runtime.block_on(handle(State(server.clone()), request)).status(), StatusCode::OK);
    }
}
