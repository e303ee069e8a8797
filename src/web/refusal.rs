//! Errors as HTTP gives them.

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;

use super::advice::Advice;
use crate::{error::Error, render::warn, results::json_line};

/// A request that is not answered as asked, and why.
pub(super) struct Refusal(pub StatusCode, pub String);

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        match error {
            Error::Query(_) => Refusal(StatusCode::BAD_REQUEST, error.to_string()),
            Error::UnknownId(id) => Refusal(StatusCode::NOT_FOUND, format!("no game has the id {id}")),
            Error::TimedOut => Refusal(StatusCode::UNPROCESSABLE_ENTITY, error.to_string()),
            Error::Internal(_) => {
                warn(&error.to_string());
                Refusal(StatusCode::INTERNAL_SERVER_ERROR, "internal error; the server's log says more".into())
            }
            // The details name folders, which are the operator's business.
            _ => {
                warn(&error.to_string());
                Refusal(StatusCode::INTERNAL_SERVER_ERROR, "the index cannot be read; the server's log says why".into())
            }
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        #[derive(Serialize)]
        struct Body<'a> {
            error: &'a str,
            advice: [Advice; 1],
        }
        let body = Body { error: &self.1, advice: [Advice::of_message(&self.1)] };
        (self.0, [(header::CONTENT_TYPE, "application/json")], json_line(&body)).into_response()
    }
}
