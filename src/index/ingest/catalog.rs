//! The files that the index has read: their names and editions, and the games that were removed from them.
//!
//! If this is lost, no game is. Files are then known by their paths alone, and removed games can return.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{ledger, removed::RemovedCopies};
use crate::{
    error::{Error, Result},
    game::{Edition, Game, SourceId},
    index::{source::Source, store::write_atomically},
};

const FILE: &str = "files.json";
/// A fingerprint takes this many bytes from either end of a file.
const SAMPLE: u64 = 16 << 10;

/// Without links or dots, as far as the folders on it are still there.
fn real_path(path: &Path) -> String {
    let absolute = std::path::absolute(path).unwrap_or(path.into());
    let resolved = |folder: &Path| {
        let mut real = folder.canonicalize().ok()?;
        real.extend(absolute.strip_prefix(folder).ok()?);
        Some(real)
    };
    absolute.ancestors().find_map(resolved).as_ref().unwrap_or(&absolute).display().to_string()
}

/// The name by which an index knows a source: for a file, its whole path without links.
pub fn full_name(source: &Source) -> String {
    match source {
        Source::File(path) => real_path(path),
        other => other.name(),
    }
}

/// The id of the first file to have a name. It keeps that id when it is renamed.
fn id_of_name(name: &str) -> SourceId {
    SourceId(xxh3_64(name.as_bytes()))
}

/// Tells a file by its size and its two ends, whatever its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Fingerprint(u64);

impl Fingerprint {
    /// `None` for a pipe, and for a file that is gone.
    fn of(path: &Path) -> Option<Fingerprint> {
        let size = path.metadata().ok().filter(fs::Metadata::is_file)?.len();
        let ends = || -> io::Result<Vec<u8>> {
            let mut file = File::open(path)?;
            let mut bytes = Vec::new();
            for start in [0, size.saturating_sub(SAMPLE)] {
                file.seek(SeekFrom::Start(start))?;
                file.by_ref().take(SAMPLE).read_to_end(&mut bytes)?;
            }
            Ok(bytes)
        };
        Some(Fingerprint(xxh3_64_with_seed(&ends().ok()?, size)))
    }
}

/// A file's name and content, from one edition until the next sighting.
#[derive(Clone, Serialize, Deserialize)]
struct Sighting {
    since: Edition,
    path: String,
    fingerprint: Option<Fingerprint>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct CatalogEntry {
    /// The one that is being read, or will be read next. `None` until this program has begun on the file.
    edition: Option<Edition>,
    sightings: Vec<Sighting>,
    /// It was moved onto another file of the index, and goes on as that one.
    is_closed: bool,
    removed: RemovedCopies,
}

impl CatalogEntry {
    fn was_last_seen_with(&self, fingerprint: Fingerprint) -> bool {
        self.sightings.last().is_some_and(|last| last.fingerprint == Some(fingerprint))
    }

    fn path(&self) -> Option<&str> {
        self.sightings.last().filter(|_| !self.is_closed).map(|last| last.path.as_str())
    }
}

/// Some editions of some files.
#[derive(Default)]
pub(super) struct Editions(FxHashMap<SourceId, Vec<Range<Edition>>>);

impl Editions {
    pub fn sources(&self) -> Vec<SourceId> {
        let mut sources: Vec<SourceId> = self.0.keys().copied().collect();
        sources.sort_unstable();
        sources
    }

    /// Whether one of them was the last to hold the copy.
    pub fn include(&self, copy: &Game) -> bool {
        let last = Edition(copy.end_of_stay().0.saturating_sub(1));
        self.0.get(&copy.source).is_some_and(|ranges| ranges.iter().any(|range| range.contains(&last)))
    }
}

/// Editions that went on as a file of their own, under a new name, while their old name was used again.
pub(super) struct Offshoot {
    pub editions: Editions,
    pub file: SourceId,
}

#[derive(Default)]
pub(super) struct Catalog {
    /// `None` for an index in memory.
    file: Option<PathBuf>,
    entries: BTreeMap<SourceId, CatalogEntry>,
    /// Each may be out of date, so the entry is asked too.
    by_path: FxHashMap<String, SourceId>,
    by_fingerprint: FxHashMap<Fingerprint, BTreeSet<SourceId>>,
}

impl Catalog {
    pub fn open(folder: Option<&Path>) -> Catalog {
        let Some(folder) = folder else { return Catalog::default() };
        let file = folder.join(FILE);
        let saved = fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let by_name_alone = |path: String| {
            let id = id_of_name(&path);
            (
                id,
                CatalogEntry {
                    sightings: vec![Sighting { since: Edition::FIRST, path, fingerprint: None }],
                    ..CatalogEntry::default()
                },
            )
        };
        let entries = saved.unwrap_or_else(|| ledger::names(folder).into_iter().map(by_name_alone).collect());
        let mut catalog = Catalog { file: Some(file), entries, ..Catalog::default() };
        for (&id, entry) in &catalog.entries {
            catalog.by_path.extend(entry.path().map(|path| (path.to_owned(), id)));
            for fingerprint in entry.sightings.iter().filter_map(|sighting| sighting.fingerprint) {
                catalog.by_fingerprint.entry(fingerprint).or_default().insert(id);
            }
        }
        catalog
    }

    pub fn save(&self) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        write_atomically(file, &serde_json::to_vec(&self.entries).unwrap_or_default()).map_err(Error::io(file))
    }

    fn at(&self, path: &str) -> Option<SourceId> {
        self.by_path.get(path).copied().filter(|id| self.entries.get(id).is_some_and(|it| it.path() == Some(path)))
    }

    /// The id that a source has, or would get if it is new.
    fn id_of(&self, source: &Source) -> SourceId {
        let name = full_name(source);
        let mut ids = std::iter::successors(Some(id_of_name(&name)), |id| Some(SourceId(xxh3_64(&id.0.to_le_bytes()))));
        let is_free = |id: &SourceId| self.entries.get(id).is_none_or(|entry| entry.sightings.is_empty());
        self.at(&name).or_else(|| ids.find(is_free)).unwrap_or(id_of_name(&name))
    }

    /// Gives a new name to each sighting of this content that is no longer under its old one, and gives their editions.
    fn follow_renames(&mut self, path: &str, fingerprint: Fingerprint) -> Editions {
        let mut renamed = Editions::default();
        for id in self.by_fingerprint.get(&fingerprint).into_iter().flatten() {
            let Some(CatalogEntry { sightings, .. }) = self.entries.get_mut(id) else { continue };
            for place in 0..sightings.len() {
                let end = sightings.get(place + 1).map_or(Edition::NEVER, |next| next.since);
                let sighting = &mut sightings[place];
                let has_moved = || Fingerprint::of(sighting.path.as_ref()) != Some(fingerprint);
                if sighting.fingerprint == Some(fingerprint) && sighting.path != path && has_moved() {
                    sighting.path = path.into();
                    renamed.0.entry(*id).or_default().push(sighting.since..end);
                }
            }
        }
        renamed
    }

    /// Notes the sources' names and contents, and gives their ids. A file that was renamed is still the same file.
    pub fn sight(&mut self, sources: &[Source]) -> (Vec<SourceId>, Vec<Offshoot>) {
        // All renames come first, or a file's old name might claim it for whatever has that name now.
        let follow = |source: &Source| {
            let Source::File(path) = source else { return None };
            let fingerprint = self.file.as_ref().and_then(|_| Fingerprint::of(path))?;
            let path = real_path(path);
            let is_unchanged = self.at(&path).is_some_and(|id| self.entries[&id].was_last_seen_with(fingerprint));
            let renamed = if is_unchanged { Editions::default() } else { self.follow_renames(&path, fingerprint) };
            Some((path, fingerprint, renamed))
        };
        let files: Vec<_> = sources.iter().map(follow).collect();
        let mut ids = Vec::new();
        let mut offshoots = Vec::new();
        for (source, file) in sources.iter().zip(files) {
            let Some((path, fingerprint, editions)) = file else {
                ids.push(self.id_of(source));
                continue;
            };
            let renamed = editions.sources();
            let moved = renamed.iter().copied().find(|id| self.entries[id].path() == Some(&path));
            let known = self.at(&path).or(moved);
            let id = known.unwrap_or_else(|| self.id_of(source));
            if known.is_none() && !renamed.is_empty() {
                offshoots.push(Offshoot { editions, file: id });
            }
            self.note_sighting(id, path, fingerprint, renamed);
            ids.push(id);
        }
        (ids, offshoots)
    }

    /// `renamed` are the files that once had this content under another name.
    fn note_sighting(&mut self, id: SourceId, path: String, fingerprint: Fingerprint, renamed: Vec<SourceId>) {
        let mut removed = RemovedCopies::default();
        for other in renamed.into_iter().filter(|&other| other != id) {
            let entry = self.entries.entry(other).or_default();
            entry.is_closed |= entry.path() == Some(&path);
            removed.absorb(entry.removed.clone());
        }
        let entry = self.entries.entry(id).or_default();
        entry.removed.absorb(removed);
        if !entry.was_last_seen_with(fingerprint) {
            let since = entry.edition.filter(|_| !entry.sightings.is_empty()).unwrap_or(Edition::FIRST);
            entry.sightings.push(Sighting { since, path: path.clone(), fingerprint: Some(fingerprint) });
        }
        self.by_path.insert(path, id);
        self.by_fingerprint.entry(fingerprint).or_default().insert(id);
    }

    pub fn edition(&self, file: SourceId) -> Option<Edition> {
        self.entries.get(&file)?.edition
    }

    pub fn set_edition(&mut self, file: SourceId, edition: Edition) {
        self.entries.entry(file).or_default().edition = Some(edition);
    }

    pub fn removed_from(&mut self, file: SourceId) -> &mut RemovedCopies {
        &mut self.entries.entry(file).or_default().removed
    }

    /// Forgets the files at a path or below it, and adds their editions to `doomed`. Gives whether it knew any.
    pub fn forget(&mut self, path: &Path, doomed: &mut Editions) -> bool {
        let sources = Source::expand(&[path.into()]);
        // What was fetched goes by a label, such as `lichess:alder77`, and not by a path.
        let label = Some(path.display().to_string()).filter(|name| name.contains(':'));
        let names: FxHashSet<String> = sources.iter().map(full_name).chain(label).collect();
        let mut was_known = names.iter().any(|name| self.entries.contains_key(&id_of_name(name)));
        // Of a pipe, and of a file that an earlier release read, there is no sighting.
        for id in names.iter().map(|name| id_of_name(name)) {
            if self.entries.get(&id).is_none_or(|entry| entry.sightings.is_empty()) {
                doomed.0.entry(id).or_default().push(Edition::FIRST..Edition::NEVER);
                self.entries.remove(&id);
            }
        }
        self.sight(&sources);

        let root = real_path(path);
        let is_named =
            |sighting: &Sighting| names.contains(&sighting.path) || Path::new(&sighting.path).starts_with(&root);
        // A dropped file was read from a copy in the index's folder. Its bare name will do, where that fits no other.
        let is_read_file = |entry: &CatalogEntry| entry.edition.is_some() && entry.sightings.iter().any(is_named);
        let fits_no_other = !was_known && !self.entries.values().any(is_read_file);
        let index = self.file.as_deref().and_then(Path::parent).filter(|_| fits_no_other).map(real_path);
        let is_dropped = |copy: &Path| {
            copy.file_name() == Some(path.as_os_str()) && index.as_ref().is_some_and(|index| copy.starts_with(index))
        };
        let is_meant = |sighting: &Sighting| is_named(sighting) || is_dropped(sighting.path.as_ref());
        self.entries.retain(|&id, entry| {
            if !entry.sightings.iter().any(is_meant) {
                return true;
            }
            was_known |= entry.edition.is_some();
            let ends = entry.sightings.iter().skip(1).map(|next| next.since).chain([Edition::NEVER]);
            let ranges = entry.sightings.iter().zip(ends).filter(|(it, _)| is_meant(it)).map(|(it, end)| it.since..end);
            doomed.0.entry(id).or_default().extend(ranges);
            if entry.sightings.last().is_some_and(is_meant) {
                entry.removed = RemovedCopies::default();
            }
            entry.sightings.retain(|sighting| !is_meant(sighting));
            entry.sightings.first_mut().map(|first| first.since = Edition::FIRST).is_some()
        });
        was_known
    }

    /// Takes in the catalog of an index that is merged into this one. Of a file that both know, the later word counts.
    pub fn absorb(&mut self, other: Catalog) {
        for (id, mut theirs) in other.entries {
            let own = self.entries.entry(id).or_default();
            if (theirs.edition, theirs.sightings.len()) > (own.edition, own.sightings.len()) {
                std::mem::swap(own, &mut theirs);
            }
            own.removed.absorb(theirs.removed);
        }
    }
}

/// The ids under which some indexes have the games of some sources.
pub(crate) fn source_ids(folders: &[PathBuf], sources: &[Source]) -> Vec<SourceId> {
    let catalogs: Vec<Catalog> = folders.iter().map(|folder| Catalog::open(Some(folder))).collect();
    catalogs.iter().flat_map(|catalog| sources.iter().map(|source| catalog.id_of(source))).collect()
}

/// Whether one of some indexes has read the file at this path.
pub(crate) fn was_indexed(folders: &[PathBuf], path: &Path) -> bool {
    let path = real_path(path);
    folders.iter().any(|folder| Catalog::open(Some(folder)).at(&path).is_some())
}

/// The last known name of each file that some indexes have read.
pub(super) fn source_paths(folders: &[PathBuf]) -> FxHashMap<SourceId, String> {
    let entries = folders.iter().flat_map(|folder| Catalog::open(Some(folder)).entries);
    entries.filter_map(|(id, entry)| Some((id, entry.sightings.last()?.path.clone()))).collect()
}
