//! Turns the failures of reading stored bytes into errors.

use std::{
    any::Any,
    fmt::Display,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    path::Path,
};

use crate::error::{Error, Result};

/// tantivy gives these as text. They are the machine's trouble, and the index is sound.
const TROUBLES_OF_THE_MACHINE: [&str; 3] = ["Cannot allocate memory", "Permission denied", "Too many open files"];

/// Damage that a filter or a ranking has met, which have no way to fail. It unwinds, without a panic's message, to
/// the API, where it becomes the error that it holds. So no answer is ever built on damaged moves.
pub(crate) struct Damage(pub Error);

impl Damage {
    pub(super) fn unwind(self) -> ! {
        resume_unwind(Box::new(self))
    }
}

pub(crate) fn panic_cause(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given")
}

pub(super) fn damaged<E: Display>(folder: &Path) -> impl Fn(E) -> Error + '_ {
    move |error| {
        let cause = error.to_string();
        match TROUBLES_OF_THE_MACHINE.into_iter().find(|trouble| cause.contains(trouble)) {
            Some(trouble) => Error::Io(folder.into(), std::io::Error::other(trouble)),
            None => Error::Damaged(folder.into(), cause),
        }
    }
}

/// Has tantivy read stored bytes. It checks no checksum unless asked, and panics on some damaged files.
/// None of our own code belongs in `read`, or its bugs would pass for damage.
pub(super) fn guarded<T, E: Display>(folder: &Path, read: impl FnOnce() -> Result<T, E>) -> Result<T> {
    match catch_unwind(AssertUnwindSafe(read)) {
        Ok(outcome) => outcome.map_err(damaged(folder)),
        Err(panic) => Err(damaged(folder)(format!("its files could not be read ({})", panic_cause(&*panic)))),
    }
}
