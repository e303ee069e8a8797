//! The command line. Each command reads its flags, goes through `api`, and prints.
//! `analyze` has no index to ask, so it streams games from the reader straight to the printer.

mod analyze;
mod args;
mod engine;
mod enrich;
mod examples;
mod exercises;
mod explore;
mod fetch;
mod flags;
mod index;
mod input;
mod maintain;
mod motifs;
mod open;
mod output;
mod query;
mod review;
mod stats;
mod terminal;

use std::{ffi::OsString, io, process::ExitCode, time::Duration};

use clap::{ArgMatches, CommandFactory, FromArgMatches, parser::ValueSource};

use self::{
    args::{Cli, Command, Common},
    output::Output,
    terminal::Status,
};
use crate::{
    Error, Result,
    render::{Format, note, warn},
    shielded, web,
};

/// More would only use up the process's memory for their stacks.
const MOST_THREADS: usize = 1024;

/// Refuses a format, or a file's ending, that would promise something other than what the command writes.
fn check_format(command: &Command, common: &Common) -> Result<()> {
    let is_file = matches!(common.output, Output::File(_));
    let cause = match (command, common.format) {
        (Command::Exercises(_), _) | (_, Format::Table) => return Ok(()),
        (Command::Completions { .. }, _) if is_file => {
            "`completions` writes a script; name the file as your shell wants it"
        }
        (Command::Players { .. } | Command::Motifs | Command::Stats, Format::Pgn | Format::Html) => {
            "this command prints no games; choose table, json or csv"
        }
        (Command::Query { count: true, .. }, Format::Pgn) if is_file => "--count writes a number, and no PGN",
        (_, Format::Html) => "only `exercises` prints html; choose table, json, csv or pgn",
        _ => return Ok(()),
    };
    Err(Error::query(cause))
}

/// It must come before any index is opened, which would start the default threads.
fn start_threads(command: &Command, common: &Common) -> Result<()> {
    let threads = common.threads.map_or(0, |threads| threads.get().min(MOST_THREADS));
    let mut pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    // A search has many short steps, and each would wait for a thread to wake. A server's main thread is busy.
    if matches!(command, Command::Query { .. } | Command::Explore(_) | Command::Players { .. }) {
        pool = pool.use_current_thread();
    }
    pool.build_global()
        .map_err(|error| Error::query(format!("cannot start the threads ({error}); try fewer with --threads")))
}

fn dispatch(command: Command, common: &Common) -> Result<Status> {
    match command {
        Command::Open(args) => open::run(&common.index, &args),
        Command::Fetch(args) => fetch::run(common, &args),
        Command::Index(args) => index::run(common, &args),
        Command::Query { query, count, from, set_aside } => query::query(common, query.0, count, &from, set_aside),
        Command::Explore(args) => explore::run(common, *args),
        Command::Exercises(args) => exercises::run(common, *args),
        Command::Review(args) => review::run(common, *args),
        Command::Analyze { input, no_mistakes, engine } => analyze::run(common, &input, no_mistakes, &engine),
        Command::Show { ids, no_annotations, copies } => query::show(common, &ids, no_annotations, copies),
        Command::Enrich(args) => enrich::run(common, *args),
        Command::Players { query, from } => query::players(common, &query.0, &from),
        Command::Serve(args) => {
            let time_limit = Duration::from_millis(args.time_limit.into());
            web::serve(common.open()?, (args.host, args.port).into(), args.allow_host, time_limit)?;
            Ok(Status::Done)
        }
        Command::Motifs => motifs::run(common),
        Command::Stats => stats::run(common),
        Command::Check => maintain::check(common),
        Command::Upgrade { out } => maintain::upgrade(common, out.as_deref()),
        Command::Merge { inputs } => maintain::merge(common, &inputs),
        Command::Remove { games, source } => maintain::remove(common, &games, source),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pgnlike", &mut script);
            common.output.print(&String::from_utf8_lossy(&script)).map(|()| Status::Done)
        }
    }
}

fn execute(Cli { command, mut common }: Cli, arguments: &ArgMatches) -> Result<Status> {
    if let Some((_, of_the_command)) = arguments.subcommand() {
        common.redirect(of_the_command)?;
    }
    let is_double_click = command.is_none();
    let command = command.unwrap_or_else(|| Command::Open(open::OpenArgs::from_environment()));
    check_format(&command, &common)?;
    start_threads(&command, &common)?;
    let is_default_index = arguments.value_source("index") == Some(ValueSource::DefaultValue);
    if matches!(command, Command::Open(_)) && is_default_index {
        common.index = vec![open::usual_folder(common.index.remove(0), is_double_click)];
    }
    let advice = || is_default_index.then(|| open::other_index_advice(&common.index[0])).flatten();
    let status = dispatch(command, &common).map_err(|error| match &error {
        Error::NoIndex(folder) if *folder == common.index[0] => {
            let advised =
                advice().map(|advice| Error::query(format!("no index in {} yet; {advice}", folder.display())));
            advised.unwrap_or(error)
        }
        _ => error,
    })?;
    if let Some(advice) = (status == Status::NothingFound).then(advice).flatten() {
        note(&advice);
    }
    common.output.finish(status).map(|()| status)
}

/// Runs the `pgnlike` command with the process's arguments.
pub fn run() -> ExitCode {
    run_with(std::env::args_os().collect()).into()
}

/// The same with other arguments, of which the first is the program's name. Gives the exit status.
///
/// It takes over the process's threads, panics and Ctrl-C, so it is to be called once, as the process's whole work.
pub fn run_with(arguments: Vec<OsString>) -> u8 {
    let arguments = Cli::command().get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&arguments).unwrap_or_else(|error| error.format(&mut Cli::command()).exit());
    // Every panic becomes an error, of damage or of our own, and that is message enough.
    if std::env::var_os("RUST_BACKTRACE").is_none_or(|value| value != "full") {
        std::panic::set_hook(Box::new(|_| {}));
    }
    let status = match shielded(&[], || execute(cli, &arguments)) {
        Ok(status) => status,
        Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Done,
        Err(error) => {
            warn(&error.to_string());
            if arguments.subcommand().is_none() {
                open::keep_the_window_open();
            }
            Status::Trouble
        }
    };
    status as u8
}
