//! The command line.

mod analyze;
mod args;
mod enrich;
mod index;
mod maintain;
mod query;
mod stats;

use std::{
    io::{self, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    process::ExitCode,
};

use clap::{CommandFactory, Parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use self::args::{Cli, Command, Common};
use crate::{
    error::{Error, Result},
    interrupt,
    output::{Format, csv_records, json_line, warn},
    store::Store,
    web,
};

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Done,
    NothingFound,
    Trouble,
}

impl Status {
    fn found(any: bool) -> Status {
        if any { Status::Done } else { Status::NothingFound }
    }

    /// For a job that saves as it goes.
    fn of_job(is_clean: bool) -> Status {
        if interrupt::requested() {
            warn("stopped; the work so far is saved, and the same command resumes it");
        }
        if is_clean && !interrupt::requested() { Status::Done } else { Status::Trouble }
    }
}

fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Error::Output)
}

/// Shown only where standard error is a terminal. With no length there is no time left to tell.
fn progress(length: Option<u64>, in_bytes: bool) -> ProgressBar {
    let template = match (length, in_bytes) {
        (Some(_), true) => "{wide_bar} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left",
        (None, true) => "{spinner} {bytes}, {bytes_per_sec}",
        (Some(_), false) => "{wide_bar} {human_pos}/{human_len} games, {per_sec}, {eta} left",
        (None, false) => "{spinner} {human_pos} games, {per_sec}",
    };
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

impl Common {
    fn store(&self) -> Result<Store> {
        Store::open(&self.index)
    }

    /// The one index that a writing command takes.
    fn folder(&self) -> Result<&Path> {
        match &self.index[..] {
            [folder] => Ok(folder),
            _ => Err(Error::query("this command writes to one index, so give --index once")),
        }
    }

    /// For results that are not games, and so have no PGN form.
    fn print_records<T: Serialize>(&self, records: &[T], text: impl FnOnce() -> String) -> Result<()> {
        print(&match self.format {
            Format::Json => records.iter().map(json_line).collect(),
            Format::Csv => csv_records(records),
            Format::Table | Format::Pgn => text(),
        })
    }
}

fn dispatch(Cli { command, common }: Cli) -> Result<Status> {
    let threads = common.threads.map_or(0, |threads| threads.get().min(1024));
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
        .map_err(|error| Error::query(format!("cannot start the threads ({error}); try fewer with --threads")))?;
    match command {
        Command::Index { input, shard, engine } => index::run(&common, &input, shard, &engine),
        Command::Query { query, count, from } => query::query(&common, *query, count, &from),
        Command::Analyze { input, engine } => analyze::run(&common, &input, &engine),
        Command::Show { id } => query::show(&common, id),
        Command::Enrich(args) => enrich::run(&common, *args),
        Command::Players(players) => query::players(&common, &players),
        Command::Serve(args) => {
            let time_limit = std::time::Duration::from_millis(args.time_limit.into());
            web::serve(common.index, (args.host, args.port).into(), args.allow_host, time_limit).map(|()| Status::Done)
        }
        Command::Stats => stats::run(&common),
        Command::Check => maintain::check(&common),
        Command::Upgrade => maintain::upgrade(&common),
        Command::Merge { inputs } => maintain::merge(&common, &inputs),
        Command::Remove { games, source } => maintain::remove(&common, &games, source),
        #[cfg(feature = "lab")]
        Command::Lab(job) => crate::lab::run(job, &common.index).map(Status::of_job),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pgnlike", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| Status::Done)
        }
    }
}

/// Runs the `pgnlike` command with the process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    // tantivy panics on some damaged files. The store turns that into an error, which is message enough.
    if std::env::var_os("RUST_BACKTRACE").is_none_or(|value| value != "full") {
        std::panic::set_hook(Box::new(|_| {}));
    }
    let folder = cli.common.index.first().cloned().unwrap_or_default();
    let reads_index = !matches!(cli.command, Command::Analyze { .. });
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        if reads_index { crate::store::guarded(&folder, || dispatch(cli)) } else { dispatch(cli) }
    }));
    let status = match outcome.unwrap_or_else(|_| {
        Err(Error::query("internal error; please report it, with the output under RUST_BACKTRACE=full"))
    }) {
        Ok(status) => status,
        Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Done,
        Err(error) => {
            warn(&error.to_string());
            Status::Trouble
        }
    };
    ExitCode::from(status as u8)
}
