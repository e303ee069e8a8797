//! Adds and removes games. Nothing shows until a commit, and a commit is atomic.

use std::{
    collections::{HashMap, HashSet},
    fmt::Display,
    path::Path,
    sync::{Arc, Mutex},
    vec,
};

use rayon::prelude::*;
use tantivy::{
    BitSet, Index, IndexMeta, IndexSettings, IndexWriter, SegmentMeta, TantivyError,
    index::SegmentId,
    indexer::{AddOperation, IndexWriterOptions, NoMergePolicy, SegmentWriter},
    store::{Compressor, ZstdCompressor},
};

use super::{
    check::{Files, verify},
    commit::{Commit, ContentsToken},
    damage::{damaged, guarded},
    deletion::Documents,
    directory::IndexDirectory,
    document::{GameDocument, schema},
    folder,
    lock::WriteLock,
    merges::{self, Size},
    plugin::{GamesPlugin, open_index},
    records,
    segment::Address,
    snapshot::Store,
    versions::Versions,
};
use crate::{
    deadline::Deadline,
    derived::Deriver,
    error::{Error, Result},
    game::Game,
};

/// A segment is built in memory, at about a kilobyte a game.
const LARGEST_SHARE: usize = 400_000;
const SMALLEST_SHARE: usize = 2000;
/// The games that a thread takes at a time. Neighbours have like tags, which compress well together.
const TURN: usize = 1024;
/// Deriving and writing take turns on this many games, so that each keeps its tables in the cache.
const BLOCK: usize = 64;
/// The least that tantivy accepts. It only sizes the first table of terms.
const TANTIVY_BUDGET: usize = 15_000_000;
/// What messages call an index that has no folder.
const MEMORY: &str = "memory";

pub(crate) struct Writer<'lock> {
    /// `None` for an index in memory.
    lock: Option<&'lock WriteLock>,
    index: Index,
    writer: IndexWriter<GameDocument>,
    /// What the next commit will say.
    commit: Commit,
    /// The segments whose games are known to be undamaged.
    verified: HashSet<SegmentId>,
    /// After it, `add` fails and adds nothing.
    pub deadline: Deadline,
}

fn builder() -> tantivy::IndexBuilder {
    let settings = IndexSettings {
        docstore_compression: Compressor::Zstd(ZstdCompressor { compression_level: Some(1) }),
        docstore_blocksize: records::BLOCK_BYTES,
        docstore_compress_dedicated_thread: false,
        ..IndexSettings::default()
    };
    Index::builder().schema(schema()).settings(settings).register_plugin(Arc::new(GamesPlugin))
}

fn failed<E: Display>(folder: &Path) -> impl Fn(E) -> Error + '_ {
    move |error| Error::Write(folder.into(), error.to_string())
}

fn in_turns(games: Vec<Game>) -> Vec<Vec<Game>> {
    let turns = games.len().div_ceil(TURN);
    let mut games = games.into_iter();
    (0..turns).map(|_| games.by_ref().take(TURN).collect()).collect()
}

fn write_games(games: &[Game], deriver: &mut Deriver, writer: &mut SegmentWriter) -> tantivy::Result<()> {
    for block in games.chunks(BLOCK) {
        for document in deriver.derive(block, GameDocument::new) {
            let document = document.map_err(TantivyError::InternalError)?;
            writer.add_document(AddOperation { opstamp: 0, document })?;
        }
    }
    Ok(())
}

impl<'lock> Writer<'lock> {
    pub fn open(lock: &'lock WriteLock) -> Result<Writer<'lock>> {
        Writer::open_with(lock, Commit::read_current)
    }

    /// For an index of any format. The next commit drops all its games for those added meanwhile.
    pub fn replacing(lock: &'lock WriteLock) -> Result<Writer<'lock>> {
        let mut writer = Writer::open_with(lock, Commit::read)?;
        if !writer.commit.is_current() {
            writer.commit = Commit::fresh();
        }
        writer.writer.delete_all_documents().map_err(failed(lock.folder()))?;
        Ok(writer)
    }

    fn open_with(lock: &'lock WriteLock, read: fn(&IndexMeta, &Path) -> Result<Commit>) -> Result<Writer<'lock>> {
        let folder = lock.folder();
        if !folder::has_commit(folder)? {
            let directory = IndexDirectory::open(folder).map_err(failed(folder))?;
            let index = builder().open_or_create(directory).map_err(failed(folder))?;
            let mut writer = Writer::new(index, Some(lock), Commit::fresh())?;
            return writer.commit().map(|()| writer);
        }
        let index = open_index(folder)?;
        let commit = read(&guarded(folder, || index.load_metas())?, folder)?;
        let writer = Writer::new(index, Some(lock), commit)?;
        // A killed run leaves files behind, and one of them may have the name that this run needs.
        writer.collect_garbage()?;
        Ok(writer)
    }

    pub fn in_memory() -> Result<Writer<'static>> {
        Writer::new(builder().create_in_ram().map_err(failed(MEMORY.as_ref()))?, None, Commit::fresh())
    }

    fn new(index: Index, lock: Option<&'lock WriteLock>, commit: Commit) -> Result<Writer<'lock>> {
        let options =
            IndexWriterOptions::builder().num_worker_threads(1).num_merge_threads(rayon::current_num_threads()).build();
        let writer =
            index.writer_with_options(options).map_err(damaged(lock.map_or(MEMORY.as_ref(), WriteLock::folder)))?;
        writer.set_merge_policy(Box::new(NoMergePolicy));
        Ok(Writer { lock, index, writer, commit, verified: HashSet::new(), deadline: Deadline::default() })
    }

    /// `None` for an index in memory.
    pub fn folder(&self) -> Option<&'lock Path> {
        self.lock.map(WriteLock::folder)
    }

    fn name(&self) -> &'lock Path {
        self.folder().unwrap_or(MEMORY.as_ref())
    }

    /// The index at its last commit.
    pub fn snapshot(&self) -> Result<Store> {
        Store::of_index(&self.index, self.name(), Vec::from_iter(self.folder().map(Into::into)))
    }

    /// The same as a query sees it, with lesser versions set aside. It brings their memo up to date.
    pub fn searchable(&self) -> Result<Store> {
        let store = self.snapshot()?;
        let versions = Versions::in_index(&store.segments, self.folder())?;
        versions.save().map_err(failed(self.name()))?;
        let set_aside = versions.set_aside().collect();
        Ok(store.setting_aside(set_aside))
    }

    /// Stands for the games of the last commit.
    pub fn contents(&self) -> ContentsToken {
        self.commit.contents
    }

    /// Whether the index is sure to have all the games that it had when `contents` gave this token.
    pub fn holds(&self, contents: ContentsToken) -> bool {
        self.commit.holds(contents)
    }

    /// Says that the next commit has games that the last one lacks.
    pub fn note_added_games(&mut self) {
        self.commit.note_added_games();
    }

    /// From the next commit on, `holds` no token that was given before, as when games are removed.
    pub fn disown_notes(&mut self) {
        self.commit.disown_notes();
    }

    /// A segment of the next turns in the queue, until it has `most` games. `None` if the queue is empty.
    fn write_segment(
        &self,
        queue: &Mutex<vec::IntoIter<Vec<Game>>>,
        most: usize,
        done: &(dyn Fn(usize) + Sync),
    ) -> tantivy::Result<Option<SegmentMeta>> {
        let mut turns = std::iter::from_fn(|| queue.lock().ok()?.next())
            .take(most.div_ceil(TURN))
            .take_while(|_| self.deadline.check().is_ok())
            .peekable();
        if turns.peek().is_none() {
            return Ok(None);
        }
        let segment = self.index.new_segment();
        let mut writer = SegmentWriter::for_segment(TANTIVY_BUDGET, segment.clone())?;
        let mut deriver = Deriver::default();
        for turn in turns {
            write_games(&turn, &mut deriver, &mut writer)?;
            done(turn.len());
        }
        let docs = writer.max_doc();
        writer.finalize()?;
        Ok(Some(segment.with_max_doc(docs).meta().clone()))
    }

    /// Derives the games' data and writes them, each thread into segments of its own. `done` hears of the progress.
    pub fn add(&mut self, games: Vec<Game>, done: &(dyn Fn(usize) + Sync)) -> Result<()> {
        let threads = rayon::current_num_threads().min(games.len().div_ceil(SMALLEST_SHARE)).max(1);
        let segments = games.len().div_ceil(LARGEST_SHARE).next_multiple_of(threads).max(1);
        // Some games take longer than others, so a thread may do more than its share.
        let most = (games.len() / segments * 5 / 4).max(TURN);
        // Games are let go as they are written, which makes room for the growing segments.
        let queue = Mutex::new(in_turns(games).into_iter());
        let work = |_| std::iter::from_fn(|| self.write_segment(&queue, most, done).transpose());
        let written: tantivy::Result<Vec<_>> =
            (0..threads).into_par_iter().with_max_len(1).flat_map_iter(work).collect();
        self.deadline.check().inspect_err(|_| _ = self.collect_garbage())?;
        let added = written.and_then(|metas| metas.into_iter().try_for_each(|meta| self.writer.add_segment(meta)));
        // On a full disk, the half-written files must not keep it full.
        added.inspect_err(|_| _ = self.collect_garbage()).map_err(failed(self.name()))
    }

    /// Fails if the files that hold these games are damaged. Whatever is copied from them would get a fresh checksum.
    pub fn verify(&mut self, snapshot: &Store, addresses: &[Address]) -> Result<()> {
        let segments = addresses.iter().map(|&address| snapshot.segment(address).id());
        self.verify_segments(segments.collect())
    }

    fn verify_segments(&mut self, mut segments: HashSet<SegmentId>) -> Result<()> {
        segments.retain(|id| !self.verified.contains(id));
        if !segments.is_empty() {
            verify(&self.index, self.name(), Files::OfGames, |id| segments.contains(&id))?;
            self.verified.extend(segments);
        }
        Ok(())
    }

    /// `snapshot` must be of the last commit.
    pub fn remove(&mut self, snapshot: &Store, addresses: impl IntoIterator<Item = Address>) -> Result<()> {
        let mut doomed: HashMap<SegmentId, BitSet> = HashMap::new();
        for address in addresses {
            let segment = snapshot.segment(address);
            doomed.entry(segment.id()).or_insert_with(|| BitSet::with_max_value(segment.docs())).insert(address.doc);
        }
        if doomed.is_empty() {
            return Ok(());
        }
        // A game is changed by removing it and adding it again, which would give any damage a fresh checksum.
        self.verify_segments(doomed.keys().copied().collect())?;
        self.writer.delete_query(Box::new(Documents(Arc::new(doomed)))).map_err(failed(self.name()))?;
        Ok(())
    }

    pub fn commit(&mut self) -> Result<()> {
        let name = self.name();
        // An earlier release reads only the marker, and must keep away from here on.
        self.folder().map_or(Ok(()), folder::raise_format)?;
        let payload = serde_json::to_string(&self.commit).map_err(failed(name))?;
        let mut prepared = self.writer.prepare_commit().map_err(failed(name))?;
        prepared.set_payload(&payload);
        prepared.commit().map(drop).map_err(failed(name))
    }

    /// At most one for each thread, since a merge holds its games' moves in memory.
    fn next_merges(&self) -> Result<Vec<Vec<SegmentId>>> {
        let segments = guarded(self.name(), || self.index.searchable_segment_metas())?;
        let size = |segment: &SegmentMeta| Size { living: segment.num_docs(), removed: segment.num_deleted_docs() };
        let plan = merges::plan(&segments.iter().map(size).collect::<Vec<_>>());
        let ids = |places: Vec<usize>| places.into_iter().map(|place| segments[place].id()).collect();
        Ok(plan.into_iter().take(rayon::current_num_threads()).map(ids).collect())
    }

    /// Merges segments until few are left and none is mostly removed games, and notes the versions. Addresses change.
    pub fn tidy(&mut self) -> Result<()> {
        while let merges @ [_, ..] = &self.next_merges()?[..] {
            // A merge writes fresh checksums, which would hide any damage that it copied.
            verify(&self.index, self.name(), Files::All, |id| merges.iter().any(|ids| ids.contains(&id)))?;
            let running: Vec<_> = merges.iter().map(|ids| self.writer.merge(ids)).collect();
            let ended: Vec<_> = running.into_iter().map(|merge| merge.wait()).collect();
            ended.into_iter().try_for_each(|ended| ended.map(drop)).map_err(failed(self.name()))?;
        }
        self.collect_garbage()?;
        // An index in memory keeps no memo.
        self.lock.map_or(Ok(()), |_| self.searchable().map(drop))
    }

    fn collect_garbage(&self) -> Result<()> {
        self.writer.garbage_collect_files().wait().map(drop).map_err(failed(self.name()))
    }
}
