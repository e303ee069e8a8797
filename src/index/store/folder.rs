//! Which folders are ours. A marker file, written before anything else, says so and gives the format.

use std::{
    collections::HashSet,
    fmt, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    error::{Error, Result},
    game::MovesId,
};

/// The version of the records and of the files' layout. `derived::VERSION` covers what is derived.
pub(crate) const FORMAT: u32 = 3;
/// tantivy's list of segments. Replacing it is what commits a change.
pub(super) const COMMIT_FILE: &str = "meta.json";
/// The ending of the files that hold the games' moves.
pub(super) const LINES: &str = "lines";
const MARKER: &str = "pgnlike.json";
/// Lists the shards that a folder must hold, one name a line.
const SHARD_LIST: &str = "shards.txt";
/// What lies beside the games of an index, and a copy of it must have too.
pub(crate) const SIDE_FILES: [&str; 7] =
    ["aliases.txt", SHARD_LIST, "sources.json", "files.json", "removed-measurements.jsonl", "fetched.json", "me.txt"];
/// What systems and users put into a folder that still counts as empty, in lower case.
const BYSTANDERS: [&str; 4] = ["aliases.txt", "lost+found", "desktop.ini", "thumbs.db"];
/// Between two tries to replace a file that is in use.
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

/// One of several shares of the games. Copies of a game fall into the same share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Counted from 1.
    pub number: u32,
    /// How many shares there are.
    pub of: u32,
}

impl Shard {
    pub(crate) fn holds(self, id: MovesId) -> bool {
        // The low bits of an id pick its lookup bucket, so the share comes from the others.
        (id.0 >> 16) % u64::from(self.of) == u64::from(self.number - 1)
    }

    /// Shares out an engine's work by another hash, so that it is even within one shard of an index too.
    pub(crate) fn measures(self, id: MovesId) -> bool {
        self.holds(MovesId(xxh3_64(&id.0.to_le_bytes())))
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(number, of)| Some(Shard { number: number.parse().ok()?, of: of.parse().ok()? }));
        shard.filter(|shard| (1..=shard.of).contains(&shard.number)).ok_or("write I/N with I from 1 to N, as in 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

#[derive(Serialize, Deserialize)]
struct Marker {
    format: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shard: Option<Shard>,
}

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fill_atomically(path, |file| file.write_all(bytes))
}

pub(crate) fn fill_atomically(path: &Path, fill: impl FnOnce(&mut fs::File) -> io::Result<()>) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().display();
    let draft = path.with_file_name(format!(".draft-{}-{name}", std::process::id()));
    let written = fs::File::create(&draft).and_then(|mut file| fill(&mut file).and_then(|()| file.sync_all()));
    written.and_then(|()| replace(&draft, path)).inspect_err(|_| _ = fs::remove_file(&draft))
}

/// Windows refuses to replace a file while a query or a virus scanner reads it, which takes only a moment.
fn replace(draft: &Path, path: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |error: &io::Error| matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION));
    let mut pause = Duration::from_millis(1);
    loop {
        match fs::rename(draft, path) {
            Err(error) if cfg!(windows) && is_in_use(&error) && pause < LONGEST_PAUSE => std::thread::sleep(pause),
            outcome => return outcome,
        }
        pause *= 2;
    }
}

pub(crate) fn is_index(folder: &Path) -> bool {
    folder.join(MARKER).exists()
}

fn marker(folder: &Path) -> Result<Option<Marker>> {
    let bytes = match fs::read(folder.join(MARKER)) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotADirectory || folder.is_file() => {
            return Err(Error::NotAnIndex(folder.into()));
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(Error::Io(folder.into(), error)),
    };
    // A later format may give the rest of the marker another shape.
    let damaged = |error| Error::Damaged(folder.into(), format!("{MARKER}: {error}"));
    let value: serde_json::Value = serde_json::from_slice(&bytes).map_err(damaged)?;
    match value["format"].as_u64().filter(|&format| format > FORMAT.into()) {
        Some(newer) => Err(Error::NewerIndex(folder.into(), newer as u32)),
        None => serde_json::from_value(value).map(Some).map_err(damaged),
    }
}

/// The entries of a folder, in order, apart from a README and dotfiles.
fn contents(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(Error::io(folder))?,
    };
    let counts =
        |name: String| !name.starts_with('.') && !name.starts_with("readme") && !BYSTANDERS.contains(&name.as_str());
    let mut paths: Vec<_> = entries
        .iter()
        .filter(|entry| counts(entry.file_name().to_string_lossy().to_lowercase()))
        .map(fs::DirEntry::path)
        .collect();
    paths.sort();
    Ok(paths)
}

fn has_files_ending(folder: &Path, ending: &str) -> Result<bool> {
    Ok(contents(folder)?.iter().any(|path| path.extension().is_some_and(|own| own == ending)))
}

/// Whether anything was ever committed. A run can be killed between the marker and the first commit.
pub(super) fn has_commit(folder: &Path) -> Result<bool> {
    let is_committed = || folder.join(COMMIT_FILE).exists();
    // A writer may make its first commit while we list the folder, so look again before calling it damage.
    if !is_committed() && has_files_ending(folder, "store")? && !is_committed() {
        return Err(Error::Damaged(folder.into(), format!("{COMMIT_FILE} is missing")));
    }
    Ok(is_committed())
}

/// Succeeds only for one index of a format that this program knows.
fn require(folder: &Path) -> Result<()> {
    match marker(folder)? {
        Some(_) => Ok(()),
        None if contents(folder)?.is_empty() => Err(Error::NoIndex(folder.into())),
        None if folder.join(COMMIT_FILE).exists() && has_files_ending(folder, LINES)? => {
            Err(Error::Damaged(folder.into(), format!("{MARKER} is missing")))
        }
        None => Err(Error::NotAnIndex(folder.into())),
    }
}

fn write_marker(folder: &Path, marker: &Marker) -> Result<()> {
    let text = serde_json::to_string(marker).unwrap_or_default() + "\n";
    write_atomically(&folder.join(MARKER), text.as_bytes()).map_err(Error::io(folder))
}

/// Makes an empty folder ours, and refuses any other that is not ours already.
pub(super) fn claim(folder: &Path, shard: Option<Shard>) -> Result<()> {
    match require(folder) {
        Err(Error::NoIndex(_)) => {
            fs::create_dir_all(folder).map_err(Error::io(folder))?;
            write_marker(folder, &Marker { format: FORMAT, shard })
        }
        checked => checked,
    }
}

/// Undoes `claim` and the first, empty commit, if the folder holds nothing else. Gives whether it did.
#[cfg(feature = "fetch")]
pub(super) fn unclaim(folder: &Path) -> bool {
    // The marker goes last, so that a kill leaves an index or an empty folder.
    let own = [".managed.json", ".tantivy-meta.lock", ".tantivy-writer.lock", COMMIT_FILE, MARKER];
    let own = own.map(|name| folder.join(name));
    let is_unused = contents(folder).is_ok_and(|paths| paths.iter().all(|path| own.contains(path)));
    is_unused && own.iter().all(|path| fs::remove_file(path).is_ok() || !path.exists())
}

/// The share that an index holds, if it is one of a set of shards.
pub(crate) fn shard(folder: &Path) -> Result<Option<Shard>> {
    Ok(marker(folder)?.and_then(|marker| marker.shard))
}

/// An index that takes in another share is no longer that one shard.
pub(super) fn note_shard(folder: &Path, shard: Option<Shard>) -> Result<()> {
    match marker(folder)? {
        Some(marker) if marker.shard.is_some() && marker.shard != shard => {
            write_marker(folder, &Marker { shard: None, ..marker })
        }
        _ => Ok(()),
    }
}

/// Marks the folder as holding this program's format, if it does not say so yet.
pub(super) fn raise_format(folder: &Path) -> Result<()> {
    match marker(folder)? {
        Some(marker) if marker.format < FORMAT => write_marker(folder, &Marker { format: FORMAT, ..marker }),
        _ => Ok(()),
    }
}

/// The indexes that some paths name, each once.
pub(crate) fn indexes_in(roots: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut folders = roots.iter().map(|root| shards_of(root)).collect::<Result<Vec<_>>>()?.concat();
    if roots.len() > 1 {
        let mut seen = HashSet::new();
        folders.retain(|folder| seen.insert(folder.canonicalize().unwrap_or(folder.clone())));
    }
    Ok(folders)
}

/// The indexes that a path names: itself, or every shard of a folder of shards.
pub(super) fn shards_of(folder: &Path) -> Result<Vec<PathBuf>> {
    let own_error = match require(folder) {
        Err(error @ Error::NotAnIndex(_)) if folder.is_dir() => error,
        checked => return checked.map(|()| vec![folder.into()]),
    };
    let mut shards: Vec<_> = contents(folder)?.into_iter().filter(|path| path.is_dir()).collect();
    let list = fs::read_to_string(folder.join(SHARD_LIST)).ok();
    if list.is_none() && !shards.iter().any(|shard| shard.join(MARKER).exists()) {
        return Err(own_error);
    }
    shards.extend(
        list.iter().flat_map(|list| list.lines()).filter(|name| !name.is_empty()).map(|name| folder.join(name)),
    );
    shards.sort();
    shards.dedup();
    let missing = |what: String| Error::Damaged(folder.into(), format!("shard {what} is missing"));
    let mut shares = Vec::new();
    for shard in &shards {
        shares.extend(marker(shard)?.ok_or_else(|| missing(shard.display().to_string()))?.shard);
    }
    for &Shard { of, .. } in &shares {
        if let Some(absent) = (1..=of).map(|number| Shard { number, of }).find(|share| !shares.contains(share)) {
            return Err(missing(absent.to_string()));
        }
    }
    Ok(shards)
}
