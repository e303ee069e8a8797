//! Reads the next batch while the last one is being finished, so that no core waits for a step on one thread.

use std::sync::mpsc;

use rayon::ThreadPoolBuilder;

/// Unpacking runs on one thread, and takes about this share of all the work on a batch.
const UNPACKING: f64 = 0.03;

/// `write` tells of each further share of its games that it has done. Two batches take more memory, so `read` starts
/// only when about as much is left as unpacking takes. It does not start if `write` stops short of that.
pub(super) fn read_ahead<Written, Read: Send>(
    write: impl FnOnce(&(dyn Fn(f64) + Sync)) -> Written,
    read: impl FnOnce() -> Read + Send,
) -> (Written, Option<Read>) {
    let threads = rayon::current_num_threads();
    // A thread of the writer's that took up the reading would hold up the commit.
    let Ok(readers) = ThreadPoolBuilder::new().num_threads(threads).build() else { return (write(&|_| {}), None) };
    let (sender, shares) = mpsc::channel();
    let mut was_read = None;
    let written = readers.in_place_scope(|scope| {
        scope.spawn(|_| {
            let mut left = 1.0;
            let is_due = shares.into_iter().any(|share: f64| {
                left -= share;
                left <= UNPACKING * threads as f64
            });
            was_read = is_due.then(read);
        });
        write(&move |share| _ = sender.send(share))
    });
    (written, was_read)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn reading_starts_before_writing_is_over() {
        let (has_started, start) = mpsc::channel();
        let write = |done: &(dyn Fn(f64) + Sync)| {
            done(0.99);
            start.recv_timeout(Duration::from_secs(60)).is_ok()
        };
        assert_eq!(read_ahead(write, move || has_started.send(()).is_ok()), (true, Some(true)));
    }

    #[test]
    fn nothing_is_read_after_a_writer_that_fails_at_once() {
        assert_eq!(read_ahead(|_| "disk full", || "games"), ("disk full", None));
    }
}
