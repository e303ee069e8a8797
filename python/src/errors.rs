//! The library's errors as the exceptions of `pgnlike.errors`.

use std::io;

use pgnlike::{Error, QueryError};
use pyo3::prelude::*;

fn class_name(error: &Error) -> &'static str {
    match error {
        Error::Query(QueryError::UnknownParameter(_)) => "UnknownKeywordError",
        Error::Query(_) => "QueryError",
        Error::Input(_) => "InputError",
        Error::UnknownId(_) => "UnknownIdError",
        Error::NoIndex(_) => "NoIndexError",
        Error::NotAnIndex(_) | Error::NewerIndex(..) | Error::NeedsUpgrade(_) | Error::CannotUpgrade(..) => {
            "UnusableIndexError"
        }
        Error::Damaged(..) => "DamagedIndexError",
        Error::Locked(_) => "LockedError",
        Error::Write(..) => "WriteError",
        Error::Engine(_) => "EngineError",
        _ => "Error",
    }
}

pub fn exception(py: Python, error: Error) -> PyErr {
    let message = error.to_string();
    if let Error::Io(_, cause) = &error {
        // PyO3 picks the built-in subclass of OSError by the kind.
        return io::Error::new(cause.kind(), message).into();
    }
    let made = py.import("pgnlike.errors").and_then(|errors| errors.call_method1(class_name(&error), (message,)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}
