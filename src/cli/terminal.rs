//! What every command needs to speak to its user: an exit status, standard output, and a progress bar.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::output::Output;
use crate::{
    CsvRecord, Note, Result, Watcher, Work, interrupt,
    render::{Format, note, warn},
    text::plain,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Done = 0,
    NothingFound = 1,
    Trouble = 2,
}

impl Status {
    pub fn found(any: bool) -> Status {
        if any { Status::Done } else { Status::NothingFound }
    }

    /// For a job that saves as it goes.
    pub fn of_job(is_clean: bool) -> Status {
        if interrupt::requested() {
            warn("stopped; the work so far is saved, and the same command resumes it");
        }
        if is_clean && !interrupt::requested() { Status::Done } else { Status::Trouble }
    }
}

pub(super) fn print(text: &str) -> Result<()> {
    Output::Standard.print(text)
}

/// For the summary of a command's work, which never goes into a file.
pub(super) fn print_records<T: CsvRecord>(format: Format, records: &[T], text: impl FnOnce() -> String) -> Result<()> {
    Output::Standard.print_records(format, records, text)
}

/// Says how a query was taken.
pub(super) fn tell_reading(reading: Option<&str>, notes: &[Note]) {
    if let Some(flags) = reading {
        note(&format!("read as: {}", if flags.is_empty() { "all games" } else { flags }));
    }
    notes.iter().for_each(|note| warn(&note.to_string()));
}

/// A bar that shows from the first stage of work until it is dropped, where standard error is a terminal.
pub(super) struct ProgressDisplay(ProgressBar);

impl ProgressDisplay {
    pub fn new() -> ProgressDisplay {
        ProgressDisplay(ProgressBar::hidden().with_finish(ProgressFinish::AndClear))
    }

    /// For the downloads from one source.
    pub fn of(source: &str) -> ProgressDisplay {
        ProgressDisplay(ProgressDisplay::new().0.with_prefix(plain(source).into_owned()))
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }

    /// Takes the bar away while something is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

impl Watcher for ProgressDisplay {
    fn begin(&self, work: Work) {
        let (length, template) = match work {
            Work::Bytes(Some(bytes)) => (Some(bytes), "{wide_bar} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left"),
            Work::Bytes(None) => (None, "{spinner} {bytes}, {bytes_per_sec}"),
            Work::Games(games) => (Some(games), "{wide_bar} {human_pos}/{human_len} games, {per_sec}, {eta} left"),
            Work::Download(Some(parts)) => (Some(parts), "{prefix}: {msg} {wide_bar} {percent}%, {eta} left"),
            Work::Download(None) => (None, "{spinner} {prefix}: {wide_msg}"),
        };
        self.0.set_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()));
        match length {
            Some(length) => self.0.set_length(length),
            None => self.0.unset_length(),
        }
        self.0.set_draw_target(ProgressDrawTarget::stderr());
        self.0.reset();
    }

    fn advance(&self, amount: u64) {
        self.0.inc(amount);
    }

    fn status(&self, text: &str) {
        self.0.set_message(plain(text).into_owned());
    }

    fn note(&self, message: &str) {
        self.suspend(|| note(message));
    }

    fn warn(&self, message: &str) {
        self.suspend(|| warn(message));
    }
}
