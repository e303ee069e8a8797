//! Turns the failures of reading stored bytes into errors.

use std::{
    any::Any,
    fmt::Display,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    path::Path,
};

use crate::error::{Error, Result};

/// The system's errors that leave the index sound: too little memory, no permission, too many open files, and on
/// Windows a file that another program holds. tantivy gives them as text, where only the number is in no language.
const TROUBLES_OF_THE_MACHINE: &[i32] = if cfg!(windows) { &[4, 5, 8, 32, 33, 1455] } else { &[12, 13, 23, 24] };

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
        let is_named = |code: &&i32| {
            cause.contains(&format!("(os error {code})")) || cause.contains(&format!("Os {{ code: {code},"))
        };
        match TROUBLES_OF_THE_MACHINE.iter().find(is_named) {
            Some(&code) => Error::Io(folder.into(), std::io::Error::from_raw_os_error(code)),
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

#[cfg(test)]
mod tests {
    use std::io;

    use tantivy::{TantivyError, directory::error::OpenReadError};

    use super::*;

    #[test]
    fn a_file_that_may_not_be_read_is_no_damage() {
        let no_permission = || io::Error::from_raw_os_error(if cfg!(windows) { 5 } else { 13 });
        let of_a_file = |error| TantivyError::from(OpenReadError::wrap_io_error(error, "a.lines".into()));
        let judged = damaged(Path::new("index"));
        for error in [no_permission().into(), of_a_file(no_permission())] {
            assert!(matches!(judged(error), Error::Io(_, cause) if cause.kind() == io::ErrorKind::PermissionDenied));
        }
        assert!(matches!(judged(of_a_file(io::ErrorKind::UnexpectedEof.into())), Error::Damaged(..)));
    }
}
