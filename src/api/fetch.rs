//! Games from Lichess, Chess.com and The Week in Chess.

use std::{fs, path::Path};

use super::{maintain::counting_set_aside, shield::shielded};
use crate::{
    error::{Error, Result},
    fetch::{
        FetchJournal, FetchRequest, FetchSettings, FetchSource, Fetched, Fetcher, {self},
    },
    index::{ingest, store, store::WriteLock},
    watcher::Watcher,
};

/// Adds those of a source's games that no earlier fetch has brought, and makes the index first if the folder is
/// missing or empty. If the source is not found, no new index is left behind.
///
/// Trouble with the service is no error but a [`Fetched::failure`], since the games before it are in the index. The
/// watcher's deadline stops a fetch in the same way.
///
/// ```no_run
/// use pgnlike::{FetchRequest, FetchSettings, FetchSource, Warnings};
///
/// let settings = FetchSettings::from_environment();
/// let request = FetchRequest::new(FetchSource::parse("lichess", Some("alder77"))?);
/// let fetched = pgnlike::fetch("index".as_ref(), &request, &settings, &Warnings::default())?;
/// println!("{} new games", fetched.summary.indexed);
/// # Ok::<(), pgnlike::Error>(())
/// ```
pub fn fetch(
    folder: &Path,
    request: &FetchRequest,
    settings: &FetchSettings,
    watcher: &dyn Watcher,
) -> Result<Fetched> {
    shielded(&[folder.into()], || {
        let (had_folder, had_index) = (folder.exists(), store::is_index(folder));
        let lock = WriteLock::create(folder, None)?;
        let mut failure = None;
        let summary = counting_set_aside(ingest::up_to_date(&lock, watcher)?, |writer| {
            let fetched = Fetcher { settings, watcher }.fetch(writer, request)?;
            failure = fetched.failure;
            Ok(fetched.summary)
        })?;
        if failure.is_some() && !had_index {
            lock.discard_unused_index();
            if !had_folder {
                _ = fs::remove_dir(folder);
            }
        }
        Ok(Fetched { source: request.source.to_string(), summary, failure })
    })
}

/// The requests that bring an index's earlier fetches up to date, each with its filters.
pub fn earlier_fetches(folder: &Path) -> Result<Vec<FetchRequest>> {
    Ok(FetchJournal::open(folder)?.updates())
}

/// Ends the updates of a source, and takes its account out of "me". Its games stay.
pub fn forget_fetch(folder: &Path, source: &FetchSource) -> Result<()> {
    match fetch::forget(&WriteLock::acquire(folder)?, &source.label())? {
        true => Ok(()),
        false => Err(Error::query(format!("{source} has not been fetched into this index"))),
    }
}
