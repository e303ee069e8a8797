//! Errors as HTTP gives them.

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;

use super::advice::Advice;
use crate::{Error, json_line, render::warn};

/// A request that is not answered as asked, and why.
pub(super) struct Refusal(pub StatusCode, pub Complaint);

/// The body of a refusal: its message for scripts, and the same for the page.
#[derive(Serialize)]
pub(super) struct Complaint {
    error: String,
    advice: [Advice; 1],
}

impl From<&str> for Complaint {
    fn from(message: &str) -> Complaint {
        Complaint { error: message.into(), advice: [Advice::of_message(message)] }
    }
}

impl From<String> for Complaint {
    fn from(message: String) -> Complaint {
        message.as_str().into()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        match error {
            Error::Query(error) => Refusal(
                StatusCode::BAD_REQUEST,
                Complaint { error: error.to_string(), advice: [Advice::of_error(&error)] },
            ),
            Error::UnknownId(id) => Refusal(StatusCode::NOT_FOUND, format!("no game has the id {id}").into()),
            Error::TimedOut => Refusal(StatusCode::UNPROCESSABLE_ENTITY, error.to_string().into()),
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
        (self.0, [(header::CONTENT_TYPE, "application/json")], json_line(&self.1)).into_response()
    }
}
