//! A snapshot of one or more indexes, as a flat list of segments.

use std::{
    fmt::Display,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use rayon::prelude::*;
use tantivy::{
    DocSet, Index, SegmentReader, TERMINATED, TantivyDocument, Term,
    index::SegmentId,
    schema::{IndexRecordOption, Value},
    store::StoreReader,
};

use super::{
    Column, Lookup, Marks, TextField, Values,
    document::RECORD_FIELD,
    folder,
    plugin::{Derived, GamesPlugin, open_lines},
    postings::List,
    record,
    rows::Rows,
};
use crate::{
    error::{Error, Result},
    game::{Game, GameId, Line, MovesId, SourceId, Suffix},
    likeness::ClueKey,
};

/// A writer may merge away a segment between our reading of the list and of its files.
const OPENING_ATTEMPTS: usize = 5;

/// tantivy panics on some damaged files, and checks no checksum until it is asked to.
pub(crate) fn guarded<T>(folder: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Error::Damaged(
            folder.into(),
            format!("its files could not be read ({})", cause.unwrap_or("no cause given")),
        ))
    })
}

pub(super) fn damaged<E: Display>(folder: &Path) -> impl Fn(E) -> Error + '_ {
    move |error| {
        // tantivy gives these as text. They are the machine's trouble, and the index is sound.
        let cause = error.to_string();
        match ["Cannot allocate memory", "Permission denied", "Too many open files"]
            .into_iter()
            .find(|known| cause.contains(known))
        {
            Some(known) => Error::Io(folder.into(), std::io::Error::other(known)),
            None => Error::Damaged(folder.into(), cause),
        }
    }
}

pub(super) fn open_index(folder: &Path) -> Result<Index> {
    let mut index = Index::open_in_dir(folder).map_err(damaged(folder))?;
    index.register_plugin(Arc::new(GamesPlugin));
    Ok(index)
}

/// Where a game lies in one snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Address {
    pub segment: u32,
    pub doc: u32,
}

pub(crate) struct Segment {
    pub number: u32,
    pub folder: PathBuf,
    pub(super) reader: SegmentReader,
    lines: Rows,
    /// Kept as a result, so that `upgrade` can rebuild a damaged one.
    derived: Result<Derived, String>,
    records: OnceLock<StoreReader>,
}

fn cached<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

impl Segment {
    fn open(segment: &tantivy::Segment, folder: &Path) -> Result<Segment> {
        let reader = SegmentReader::open(segment).map_err(damaged(folder))?;
        Ok(Segment {
            number: 0,
            folder: folder.into(),
            lines: open_lines(&reader).map_err(damaged(folder))?,
            derived: guarded(folder, || Ok(Derived::open(&reader).map_err(|error| error.to_string())))
                .unwrap_or(Err("a file of columns or clues is cut short".into())),
            records: OnceLock::new(),
            reader,
        })
    }

    pub(super) fn id(&self) -> SegmentId {
        self.reader.segment_id()
    }

    /// One more than the last document id, removed games included.
    pub fn docs(&self) -> u32 {
        self.reader.max_doc()
    }

    pub fn has_removed_games(&self) -> bool {
        self.reader.has_deletes()
    }

    #[inline]
    pub fn is_alive(&self, doc: u32) -> bool {
        !self.reader.is_deleted(doc)
    }

    pub fn address(&self, doc: u32) -> Address {
        Address { segment: self.number, doc }
    }

    pub fn line(&self, doc: u32) -> &[u8] {
        self.lines.get(doc)
    }

    fn derived(&self) -> Result<&Derived> {
        self.derived.as_ref().map_err(damaged(&self.folder))
    }

    pub fn column(&self, column: Column) -> Result<Values<'_>> {
        Ok(self.derived()?.columns.values(column as usize))
    }

    /// The id of each game's moves.
    pub fn ids(&self) -> Result<impl Fn(u32) -> MovesId + Send + Sync> {
        self.column(Column::Id).map(|ids| move |doc| MovesId(ids.get(doc) >> Column::SUFFIX_BITS))
    }

    pub fn sacrifices(&self) -> Result<Marks<'_>> {
        Ok(Marks(&self.derived()?.columns.marks))
    }

    fn list(&self, key: u32) -> Result<List<'_>> {
        self.derived()?.postings.list(key).ok_or("a list of games is malformed").map_err(damaged(&self.folder))
    }

    pub fn with_clue(&self, key: ClueKey) -> Result<List<'_>> {
        self.list(key.0)
    }

    pub fn candidates(&self, lookup: Lookup) -> Result<List<'_>> {
        self.list(lookup.0)
    }

    /// Calls `visit` with each living game that has these moves.
    pub fn with_moves(&self, id: MovesId, mut visit: impl FnMut(u32)) -> Result<()> {
        let id_of = self.ids()?;
        self.candidates(Lookup::id(id))?.for_each(|doc, _| {
            if id_of(doc) == id && self.is_alive(doc) {
                visit(doc);
            }
        });
        Ok(())
    }

    pub fn guarded<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        guarded(&self.folder, work)
    }

    /// Calls `visit` with each term that starts with `prefix`, and a bound on its number of games.
    pub fn terms(&self, field: TextField, prefix: &str, mut visit: impl FnMut(&str, u32)) -> Result<()> {
        let index = self.reader.inverted_index(field.field()).map_err(damaged(&self.folder))?;
        let mut terms = index.terms().range().ge(prefix).into_stream().map_err(damaged(&self.folder))?;
        while terms.advance() && terms.key().starts_with(prefix.as_bytes()) {
            visit(&String::from_utf8_lossy(terms.key()), terms.value().doc_freq);
        }
        Ok(())
    }

    /// Calls `visit` with each living game that has the term.
    pub fn with_term(&self, field: TextField, term: &str, mut visit: impl FnMut(u32)) -> Result<()> {
        let index = self.reader.inverted_index(field.field()).map_err(damaged(&self.folder))?;
        let docs = index.read_postings(&Term::from_field_text(field.field(), term), IndexRecordOption::Basic);
        if let Some(mut docs) = docs.map_err(damaged(&self.folder))? {
            while docs.doc() != TERMINATED {
                if self.is_alive(docs.doc()) {
                    visit(docs.doc());
                }
                docs.advance();
            }
        }
        Ok(())
    }

    pub fn game(&self, doc: u32) -> Result<Game> {
        guarded(&self.folder, || {
            let records = cached(&self.records, || self.reader.get_store_reader(64).map_err(damaged(&self.folder)))?;
            let document: TantivyDocument = records.get(doc).map_err(damaged(&self.folder))?;
            let bytes = document.get_first(RECORD_FIELD).and_then(|value| value.as_bytes()).unwrap_or_default();
            record::decode(bytes, Line::from_bytes(self.line(doc))).map_err(damaged(&self.folder))
        })
    }
}

pub(crate) struct Store {
    /// As the user named them, for messages and to look for an alias file.
    pub roots: Vec<PathBuf>,
    /// Each single index.
    pub folders: Vec<PathBuf>,
    pub segments: Vec<Segment>,
}

impl Store {
    /// Each path is an index or a folder of shards.
    pub fn open(roots: &[PathBuf]) -> Result<Store> {
        let mut folders: Vec<PathBuf> = Vec::new();
        for root in roots {
            for folder in folder::indexes_in(root)? {
                if roots.len() == 1
                    || !folders.iter().any(|other| other.canonicalize().ok() == folder.canonicalize().ok())
                {
                    folders.push(folder);
                }
            }
        }
        let attempt = |folder: &Path| match folder::has_commit(folder)? {
            true => guarded(folder, || segments_of(&open_index(folder)?, folder)),
            false => Ok(Vec::new()),
        };
        let is_whole = |segments: &Vec<Segment>| segments.iter().all(|segment| segment.derived.is_ok());
        let open = |folder: &PathBuf| {
            (1..OPENING_ATTEMPTS)
                .find_map(|_| attempt(folder).ok().filter(is_whole))
                .map_or_else(|| attempt(folder), Ok)
        };
        let opened: Vec<_> = folders.par_iter().map(open).collect::<Result<_>>()?;
        let store = Store::new(roots.to_vec(), folders, opened.into_iter().flatten().collect());
        for segment in &store.segments {
            segment.derived()?;
        }
        Ok(store)
    }

    pub(super) fn of_index(index: &Index, folder: &Path) -> Result<Store> {
        Ok(Store::new(vec![folder.into()], vec![folder.into()], guarded(folder, || segments_of(index, folder))?))
    }

    fn new(roots: Vec<PathBuf>, folders: Vec<PathBuf>, mut segments: Vec<Segment>) -> Store {
        segments.iter_mut().zip(0..).for_each(|(segment, number)| segment.number = number);
        Store { roots, folders, segments }
    }

    /// Changes whenever one of the indexes is committed to.
    pub fn stamp(roots: &[PathBuf]) -> Result<Vec<Vec<u8>>> {
        let folders: Vec<_> = roots.iter().map(|root| folder::indexes_in(root)).collect::<Result<_>>()?;
        Ok(folders.concat().iter().map(|folder| std::fs::read(folder.join("meta.json")).unwrap_or_default()).collect())
    }

    pub fn games(&self) -> u64 {
        self.segments.iter().map(|segment| u64::from(segment.reader.num_docs())).sum()
    }

    pub fn segment(&self, address: Address) -> &Segment {
        &self.segments[address.segment as usize]
    }

    pub fn game(&self, address: Address) -> Result<Game> {
        self.segment(address).game(address.doc)
    }

    pub fn addresses(&self) -> impl Iterator<Item = Address> + '_ {
        self.segments.iter().flat_map(|segment| segment.reader.doc_ids_alive().map(|doc| segment.address(doc)))
    }

    pub fn guarded<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        guarded(self.roots.first().map_or(Path::new("memory"), PathBuf::as_path), work)
    }

    /// Works through the segments on all threads.
    pub fn map<'a, T: Send>(&'a self, work: impl Fn(&'a Segment) -> Result<T> + Sync) -> Result<Vec<T>> {
        self.segments.par_iter().with_max_len(1).map(|segment| guarded(&segment.folder, || work(segment))).collect()
    }

    pub fn with_moves(&self, id: MovesId) -> Result<Vec<Address>> {
        let mut found = Vec::new();
        self.segments.iter().try_for_each(|segment| segment.with_moves(id, |doc| found.push(segment.address(doc))))?;
        Ok(found)
    }

    /// The games that came from any of these files, in order of id.
    pub fn games_from(&self, sources: &[SourceId]) -> Result<Vec<(MovesId, Address)>> {
        let mut found = self
            .map(|segment| {
                let (id_of, mut found) = (segment.ids()?, Vec::new());
                let mut add = |doc| found.push((id_of(doc), segment.address(doc)));
                sources.iter().try_for_each(|&source| {
                    segment.with_term(TextField::Source, &TextField::source_term(source), &mut add)
                })?;
                Ok(found)
            })?
            .concat();
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// The id to print: with its suffix only if another game has the same moves.
    pub fn id_of(&self, game: &Game) -> Result<GameId> {
        let moves = game.line.id();
        Ok(GameId { moves, suffix: (self.with_moves(moves)?.len() > 1).then(|| Suffix::of(game)) })
    }

    /// The games that an id can mean, in order of suffix. There is at least one.
    pub fn find(&self, id: GameId) -> Result<Vec<(Address, Game)>> {
        let games = self.with_moves(id.moves)?.into_iter().map(|address| Ok((address, self.game(address)?)));
        let mut games: Vec<(Address, Game)> = games.collect::<Result<_>>()?;
        games.retain(|(_, game)| id.suffix.is_none_or(|suffix| suffix.means(game)));
        games.sort_by_cached_key(|(_, game)| Suffix::of(game));
        if games.is_empty() { Err(Error::UnknownId(id.to_string())) } else { Ok(games) }
    }

    /// The one game that an id means.
    pub fn find_one(&self, id: GameId) -> Result<(Address, Game)> {
        let mut games = self.find(id)?;
        if games.len() > 1 {
            let choice = |(_, game): &(Address, Game)| {
                format!("{} ({})", GameId { suffix: Some(Suffix::of(game)), ..id }, game.players())
            };
            let choices: Vec<_> = games.iter().take(8).map(choice).collect();
            return Err(Error::query(format!(
                "{} games have the moves {id}; choose one, such as {}",
                games.len(),
                choices.join(", ")
            )));
        }
        Ok(games.swap_remove(0))
    }
}

fn segments_of(index: &Index, folder: &Path) -> Result<Vec<Segment>> {
    let segments = index.searchable_segments().map_err(damaged(folder))?;
    segments.par_iter().map(|segment| Segment::open(segment, folder)).collect()
}
