//! `pgnlike open`, which is also what the program does with no arguments, as after a double click.

use std::{
    env,
    io::{self, IsTerminal},
    net::{Ipv4Addr, TcpListener},
    path::{self, Path, PathBuf},
    time::Duration,
};

use clap::Parser;

use super::terminal::{ProgressDisplay, Status};
use crate::{
    Error, Index, Result,
    render::{note, warn},
    web,
};

pub(super) const EXAMPLES: &str = "\
With no --index, it takes the index in the folder `index`, or else the one in `pgnlike/index` in your home folder.
If there is neither, it makes the first. The program does the same with no arguments, but makes the second.";

/// The browser keeps a lesson for each port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 8965;

#[derive(Parser)]
pub(super) struct OpenArgs {
    /// The port; 0 picks a free one [default: 8965, or else a free one]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address
    #[arg(long, env = "PGNLIKE_NO_BROWSER", value_parser = clap::builder::FalseyValueParser::new())]
    no_browser: bool,
    /// Refuse a query that takes longer than this
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 10_000)]
    time_limit: u32,
}

impl OpenArgs {
    /// What `open` has with no flags.
    pub fn from_environment() -> OpenArgs {
        OpenArgs::parse_from(["open"])
    }
}

fn folder_at_home() -> Option<PathBuf> {
    env::home_dir().map(|home| home.join("pgnlike").join("index"))
}

/// An index that cannot be opened may well have some.
fn has_games(folder: &Path) -> bool {
    Index::exists(folder)
        && !Index::open_all(&[folder.into()], &ProgressDisplay::new()).is_ok_and(|index| index.games() == 0)
}

/// A double click starts the program in any folder, perhaps one that cannot be written.
pub(super) fn usual_folder(here: PathBuf, is_double_click: bool) -> PathBuf {
    let Some(at_home) = folder_at_home() else { return here };
    let is_at_home = match Index::exists(&here) {
        true => !has_games(&here) && has_games(&at_home),
        false => is_double_click || Index::exists(&at_home),
    };
    if is_at_home { at_home } else { here }
}

/// Names the index that `open` takes, if that is not the default of the other commands.
pub(super) fn other_index_advice(here: &Path) -> Option<String> {
    let at_home = folder_at_home().filter(|at_home| Index::exists(at_home) && !has_games(here))?;
    Some(format!(
        "`pgnlike open` keeps its games in {}; name that with --index, or in PGNLIKE_INDEX",
        at_home.display()
    ))
}

/// The window of a double click closes with the program, and would take an error's message along.
pub(super) fn keep_the_window_open() {
    if cfg!(windows) && io::stdin().is_terminal() {
        note("press Enter to close");
        _ = io::stdin().read_line(&mut String::new());
    }
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)
        .map_err(|error| Error::query(format!("cannot listen ({error}); choose another port with --port")))
}

/// Games are added to the first folder.
pub(super) fn run(folders: &[PathBuf], args: &OpenArgs) -> Result<Status> {
    let listener = listen(args.port)?;
    let folder = &folders[0];
    if !Index::exists(folder) {
        Index::create(folder)?;
    }
    let index = Index::open_all(folders, &ProgressDisplay::new())?;
    web::open(index, folder, listener, Duration::from_millis(args.time_limit.into()), |address| {
        note(&format!("the games are in {}", path::absolute(folder).as_ref().unwrap_or(folder).display()));
        note("keep this window open while you use the page; Ctrl-C stops, and `pgnlike --help` lists the commands");
        if !args.no_browser && open::that_detached(address).is_err() {
            warn("no browser could be started; paste the address above into one");
        }
    })?;
    Ok(Status::Done)
}
