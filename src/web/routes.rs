//! Which handler answers which request.

use std::sync::Arc;

use axum::{
    Router,
    body::Bytes,
    extract::{DefaultBodyLimit, FromRequest, Path, Request, State, rejection::PathRejection},
    handler::Handler,
    http::{StatusCode, Uri},
    response::Response,
    routing::{MethodFilter, MethodRouter, get, on},
};
use tokio::time::timeout;

use super::{
    LONGEST_UPLOAD, Server, api, exercises, files, filters, params::Params, reading, refusal::Refusal, review,
    vocabulary::vocabulary,
};
use crate::{Deadline, Error, Index, Result};

const LARGEST_BODY: usize = 1 << 20;

/// What is under `/api/v1`.
pub(super) fn api() -> Router<Arc<Server>> {
    Router::new()
        .route("/search", reading(|index, params, deadline| api::search(index, params, deadline, false)))
        .route("/similar", reading(|index, params, deadline| api::search(index, params, deadline, true)))
        .route("/game", reading(|index, params, deadline| api::game(index, None, params, deadline)))
        .route("/game/{id}", get_or_post(game_by_id))
        .route("/explore", reading(api::explore))
        .route("/exercises", reading(exercises::route))
        .route("/compare", reading(|_, params, _| exercises::compare(params)))
        .route("/review", reading(review::route))
        .route("/players", reading(api::players))
        .route("/people", reading(api::people))
        .route("/read", reading(|index, params, deadline| Ok(api::json(&reading::read(index, params, deadline)?))))
        .route("/filters", reading(|_, params, _| filters::route(params)))
        .route("/line", reading(|_, params, _| api::line(params)))
        .route("/vocabulary", reading(|_, _, _| Ok(api::json(&vocabulary()))))
        .route("/health", get_or_post(health))
        .route("/{*unknown}", get_or_post(no_such_route))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
}

pub(super) fn page() -> Router {
    Router::new().route("/", get(file)).route("/{*file}", get(file))
}

fn get_or_post<T: 'static>(handler: impl Handler<T, Arc<Server>>) -> MethodRouter<Arc<Server>> {
    on(MethodFilter::GET.or(MethodFilter::POST), handler)
}

/// A route that waits for its turn, and then reads the index.
fn reading(route: fn(&Index, Params, Deadline) -> Result<Response>) -> MethodRouter<Arc<Server>> {
    get_or_post(move |State(server): State<Arc<Server>>, params: Params| {
        server.work_in_turn(move |index, deadline| route(index, params, deadline))
    })
}

async fn game_by_id(
    State(server): State<Arc<Server>>,
    id: Result<Path<String>, PathRejection>,
    params: Params,
) -> Result<Response, Refusal> {
    let Path(id) = id.map_err(|_| Error::query("that is not a game's id"))?;
    server.work_in_turn(move |index, deadline| api::game(index, Some(&id), params, deadline)).await
}

/// Takes no turn: whoever watches the server must hear from it, however busy it is.
async fn health(State(server): State<Arc<Server>>) -> Result<Response, Refusal> {
    server.work(|index, _| Ok(api::health(index))).await
}

async fn no_such_route() -> Refusal {
    Refusal(StatusCode::NOT_FOUND, "no such route; docs/reference/server.md lists them".into())
}

async fn file(uri: Uri) -> Result<Response, Refusal> {
    files::at(uri.path()).ok_or(Refusal(StatusCode::NOT_FOUND, "no such page".into()))
}

impl<S: Send + Sync> FromRequest<S> for Params {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Params, Refusal> {
        let query = request.uri().query().unwrap_or_default().to_owned();
        match timeout(LONGEST_UPLOAD, Bytes::from_request(request, state)).await {
            Ok(Ok(body)) => Ok(Params::new(&query, &body)),
            Ok(Err(rejection)) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(Refusal(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("the body is over the limit of {LARGEST_BODY} bytes; send one game").into(),
            )),
            Ok(Err(rejection)) => Err(Refusal(rejection.status(), rejection.body_text().into())),
            Err(_) => Err(Refusal(StatusCode::REQUEST_TIMEOUT, "the body took too long to arrive".into())),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn health_answers_while_every_turn_is_taken_and_the_index_is_reopened() {
        let folder = tempfile::tempdir().unwrap();
        let server = Arc::new(Server::new(Index::create(&folder).unwrap(), Duration::ZERO));
        server.turns.forget_permits(usize::MAX);
        let _reopening = server.reopening.lock().unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let answer = runtime.block_on(health(State(server.clone())));
        assert!(answer.is_ok_and(|response| response.status() == StatusCode::OK));
    }
}
