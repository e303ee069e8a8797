//! When the work on a query must stop: at its time limit, or once nobody waits for the answer.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use crate::error::{Error, Result};

/// When some work is to stop with [`Error::TimedOut`]. The default is no limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline {
    time: Option<Instant>,
    is_cancelled: Option<&'static AtomicBool>,
}

impl Deadline {
    /// This long from now.
    pub fn after(limit: Duration) -> Deadline {
        Deadline { time: Instant::now().checked_add(limit), is_cancelled: None }
    }

    /// The cancellation must live for as long as the deadline is checked.
    pub fn unless(self, cancellation: &Cancellation) -> Deadline {
        Deadline { is_cancelled: Some(cancellation.0), ..self }
    }

    /// One that ends when this share of the time that is left has passed.
    pub fn share(self, share: f32) -> Deadline {
        let now = Instant::now();
        Deadline { time: self.time.map(|time| now + time.saturating_duration_since(now).mul_f32(share)), ..self }
    }

    /// Fails once the time is up.
    pub fn check(self) -> Result<()> {
        let is_cancelled = self.is_cancelled.is_some_and(|flag| flag.load(Relaxed));
        let is_past = self.time.is_some_and(|time| Instant::now() > time);
        if is_cancelled || is_past { Err(Error::TimedOut) } else { Ok(()) }
    }
}

/// A deadline is copied all through a query, so its flag is never freed. It is used again instead.
static SPARE_FLAGS: Mutex<Vec<&AtomicBool>> = Mutex::new(Vec::new());

/// Ends a deadline early, from another thread.
#[derive(Debug)]
pub struct Cancellation(&'static AtomicBool);

impl Cancellation {
    /// One that is not yet cancelled.
    pub fn new() -> Cancellation {
        let spare = SPARE_FLAGS.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Cancellation(spare.unwrap_or_else(|| Box::leak(Box::default())))
    }

    /// Ends each deadline that was made with [`Deadline::unless`].
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }
}

impl Default for Cancellation {
    fn default() -> Cancellation {
        Cancellation::new()
    }
}

impl Drop for Cancellation {
    fn drop(&mut self) {
        self.0.store(false, Relaxed);
        SPARE_FLAGS.lock().unwrap_or_else(PoisonError::into_inner).push(self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cancellation_ends_its_own_deadline_and_no_later_one() {
        for _ in 0..2 {
            let cancellation = Cancellation::new();
            let deadline = Deadline::default().unless(&cancellation);
            assert!(deadline.check().is_ok());
            cancellation.cancel();
            assert!(deadline.check().is_err());
        }
    }
}
