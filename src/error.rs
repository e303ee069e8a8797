use std::{
    fmt, io,
    path::{Path, PathBuf},
};

mod query;

pub use self::query::{QueryError, Suggestion, Unknown};

/// What the library's calls give.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What can go wrong. Each message names the cause and, where there is one, the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or folder could not be read or written.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, #[source] io::Error),
    /// Results could not be written.
    #[error("cannot write the results: {0}")]
    Output(#[source] io::Error),
    /// Some input is not PGN, or is cut off.
    #[error("{0}")]
    Input(String),
    /// The query or its reference cannot be used as it stands.
    #[error(transparent)]
    Query(#[from] QueryError),
    /// No game in the index has this id.
    #[error("no game has the id {0}; `pgnlike query` lists games with their ids")]
    UnknownId(String),
    /// The folder holds no index yet.
    #[error("no index in {} yet; make one with `pgnlike index GAMES.pgn`, or name another with --index DIR", .0.display())]
    NoIndex(PathBuf),
    /// The folder holds somebody else's files.
    #[error("{} holds files that are not a pgnlike index, and was left untouched; name an empty or new folder with --index DIR", .0.display())]
    NotAnIndex(PathBuf),
    /// A later version of pgnlike wrote the index.
    #[error("the index in {} has version {}, which is newer than this program; it was left untouched, so install a later pgnlike", .0.display(), .1)]
    NewerIndex(PathBuf, u32),
    /// An earlier version of pgnlike wrote the index after this one had opened it.
    #[error("the index in {} is from an earlier pgnlike; `pgnlike upgrade` brings it up to date", .0.display())]
    NeedsUpgrade(PathBuf),
    /// The index must be rebuilt, and its folder cannot be written.
    #[error("cannot upgrade the index in {} where it is: {}; `pgnlike upgrade --out DIR` writes an up-to-date copy into a new folder", .0.display(), .1)]
    CannotUpgrade(PathBuf, String),
    /// Another process is writing to the index.
    #[error("another pgnlike is writing to {}; wait for it to finish (queries work meanwhile)", .0.display())]
    Locked(PathBuf),
    /// The index is incomplete or corrupt.
    #[error("the index in {} is damaged: {}; `pgnlike check` tells more; move the folder aside and then put a backup in its place, never over its files, or index the PGN again into a new folder", .0.display(), .1)]
    Damaged(PathBuf, String),
    /// A write to the index failed, as on a full disk.
    #[error("cannot write to the index in {}: {}; it stands at its last commit, and the same command resumes from there", .0.display(), .1)]
    Write(PathBuf, String),
    /// The chess engine is missing or does not work.
    #[error("{0}")]
    Engine(String),
    /// The query ran past its time limit.
    #[error("the query ran past its time limit; narrow it with filters")]
    TimedOut,
    /// A bug in pgnlike. The index is sound.
    #[error("internal error ({0}); please report it, with the output under RUST_BACKTRACE=full")]
    Internal(String),
}

impl Error {
    /// A fault in what was asked.
    pub fn query(message: impl fmt::Display) -> Error {
        QueryError::Other { cause: message.to_string(), remedy: None }.into()
    }

    /// The same with the flags that would mend it. The page shows only the cause, so that must name no flag.
    pub fn query_with_flags(cause: impl fmt::Display, remedy: impl fmt::Display) -> Error {
        QueryError::Other { cause: cause.to_string(), remedy: Some(remedy.to_string()) }.into()
    }

    pub(crate) fn nobody_is_me() -> Error {
        Error::query_with_flags(
            "the index has no game that is known to be yours, so write your name as your games have it",
            "or bring them with `pgnlike fetch lichess NAME`, or put that name into me.txt in the index's folder",
        )
    }

    /// For `map_err`, to name the file that a failure is about.
    pub fn io(path: &Path) -> impl Fn(io::Error) -> Error + '_ {
        move |source| Error::Io(path.to_owned(), source)
    }
}
