//! Adds and removes games. Nothing shows until a commit, and a commit is atomic.

use std::{
    collections::HashMap,
    fmt::Display,
    path::{Path, PathBuf},
    slice::Chunks,
    sync::{Arc, Mutex},
};

use rayon::prelude::*;
use tantivy::{
    BitSet, DocId, Index, IndexSettings, IndexWriter, Score, SegmentMeta, SegmentReader, TantivyError,
    directory::{Directory, DirectoryLock, Lock, MmapDirectory, error::LockError},
    index::SegmentId,
    indexer::{AddOperation, NoMergePolicy, SegmentWriter},
    query::{BitSetDocSet, ConstScorer, EnableScoring, Explanation, Query, Scorer, Weight},
    store::{Compressor, ZstdCompressor},
};

use super::{
    Address, Shard, Store,
    document::{DocumentMaker, GameDocument, schema},
    folder,
    merges::{self, Size},
    plugin::GamesPlugin,
    reader::{damaged, open_index},
};
use crate::{
    error::{Error, Result},
    game::Game,
};

/// A segment is built in memory, at about a kilobyte a game.
const LARGEST_SHARE: usize = 260_000;
const SMALLEST_SHARE: usize = 2000;
/// The games that a thread takes at a time. Neighbours have like tags, which compress well together.
const TURN: usize = 1024;
/// The least that tantivy accepts. It only sizes the first table of terms.
const TANTIVY_BUDGET: usize = 15_000_000;

pub(crate) struct Writer {
    folder: PathBuf,
    index: Index,
    writer: IndexWriter<GameDocument>,
    lock: Option<DirectoryLock>,
}

fn builder() -> tantivy::IndexBuilder {
    let settings = IndexSettings {
        docstore_compression: Compressor::Zstd(ZstdCompressor { compression_level: Some(1) }),
        docstore_blocksize: 16 << 10,
        docstore_compress_dedicated_thread: false,
        ..IndexSettings::default()
    };
    Index::builder().schema(schema()).settings(settings).register_plugin(Arc::new(GamesPlugin))
}

fn failed<E: Display>(folder: &Path) -> impl Fn(E) -> Error + '_ {
    move |error| Error::Write(folder.into(), error.to_string())
}

impl Writer {
    /// Opens the index in a folder to add games, and makes it if the folder is empty or missing.
    pub fn create(folder: &Path, shard: Option<Shard>) -> Result<Writer> {
        folder::claim(folder, shard)?;
        let writer = Writer::open(folder)?;
        folder::note_shard(folder, shard)?;
        Ok(writer)
    }

    pub fn open(folder: &Path) -> Result<Writer> {
        if folder::indexes_in(folder)? != [folder] {
            return Err(Error::query(format!(
                "{} is a folder of shards; name one of them with --index",
                folder.display()
            )));
        }
        // tantivy's own lock comes too late to keep two writers from both creating the index.
        let directory = MmapDirectory::open(folder).map_err(failed(folder))?;
        let lock = directory.acquire_lock(&Lock { filepath: ".pgnlike.lock".into(), is_blocking: false }).map_err(
            |error| match error {
                LockError::LockBusy => Error::Locked(folder.into()),
                LockError::IoError(error) => failed(folder)(error),
            },
        )?;
        let index = if folder::has_commit(folder)? {
            open_index(folder)?
        } else {
            builder().create_in_dir(folder).map_err(failed(folder))?
        };
        let writer = Writer::new(index, folder, Some(lock))?;
        // A killed run leaves files behind, and one of them may have the name that this run needs.
        writer.collect_garbage()?;
        Ok(writer)
    }

    pub fn in_memory() -> Result<Writer> {
        let folder = Path::new("memory");
        Writer::new(builder().create_in_ram().map_err(failed(folder))?, folder, None)
    }

    fn new(index: Index, folder: &Path, lock: Option<DirectoryLock>) -> Result<Writer> {
        let options = tantivy::indexer::IndexWriterOptions::builder()
            .num_worker_threads(1)
            .num_merge_threads(rayon::current_num_threads())
            .build();
        let writer = index.writer_with_options(options).map_err(damaged(folder))?;
        writer.set_merge_policy(Box::new(NoMergePolicy));
        Ok(Writer { folder: folder.into(), index, writer, lock })
    }

    /// `None` for an index in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.lock.is_some().then_some(&self.folder)
    }

    /// The index at its last commit.
    pub fn snapshot(&self) -> Result<Store> {
        Store::of_index(&self.index, &self.folder)
    }

    /// A segment of the next turns in the queue, until it has `most` games. `None` if the queue is empty.
    fn write_segment(
        &self,
        queue: &Mutex<Chunks<Option<Game>>>,
        most: usize,
        done: &(dyn Fn(usize) + Sync),
    ) -> tantivy::Result<Option<SegmentMeta>> {
        let mut turns = std::iter::from_fn(|| queue.lock().ok()?.next()).take(most.div_ceil(TURN)).peekable();
        if turns.peek().is_none() {
            return Ok(None);
        }
        let (segment, mut maker) = (self.index.new_segment(), DocumentMaker::default());
        let mut writer = SegmentWriter::for_segment(TANTIVY_BUDGET, segment.clone())?;
        for block in turns.flat_map(|turn| turn.chunks(64)) {
            // Each stage keeps its tables in the cache for a whole block.
            let documents: Vec<_> = block.iter().flatten().map(|game| maker.make(game)).collect();
            for document in documents {
                writer.add_document(AddOperation {
                    opstamp: 0,
                    document: document.map_err(TantivyError::InternalError)?,
                })?;
            }
            done(block.len());
        }
        let docs = writer.max_doc();
        writer.finalize()?;
        Ok(Some(segment.with_max_doc(docs).meta().clone()))
    }

    /// Derives the games' features and writes them, each thread into segments of its own. `done` hears of the progress.
    pub fn add(&mut self, mut games: Vec<Option<Game>>, done: &(dyn Fn(usize) + Sync)) -> Result<()> {
        games.retain(Option::is_some);
        let threads = rayon::current_num_threads().min(games.len().div_ceil(SMALLEST_SHARE)).max(1);
        let segments = games.len().div_ceil(LARGEST_SHARE).next_multiple_of(threads).max(1);
        // Some games take longer than others, so a thread may do more than its share.
        let (queue, most) = (Mutex::new(games.chunks(TURN)), (games.len() / segments * 5 / 4).max(TURN));
        let work = |_| std::iter::from_fn(|| self.write_segment(&queue, most, done).transpose());
        let written: tantivy::Result<Vec<_>> =
            (0..threads).into_par_iter().with_max_len(1).flat_map_iter(work).collect();
        games.into_par_iter().for_each(drop);
        let added = written.and_then(|metas| metas.into_iter().try_for_each(|meta| self.writer.add_segment(meta)));
        // On a full disk, the half-written files must not keep it full.
        added.inspect_err(|_| _ = self.collect_garbage()).map_err(failed(&self.folder))
    }

    /// `snapshot` must be of the last commit.
    pub fn remove(&mut self, snapshot: &Store, addresses: impl IntoIterator<Item = Address>) -> Result<()> {
        let mut doomed: HashMap<SegmentId, BitSet> = HashMap::new();
        for address in addresses {
            let segment = snapshot.segment(address);
            doomed.entry(segment.id()).or_insert_with(|| BitSet::with_max_value(segment.docs())).insert(address.doc);
        }
        if !doomed.is_empty() {
            self.writer.delete_query(Box::new(Documents(Arc::new(doomed)))).map_err(failed(&self.folder))?;
        }
        Ok(())
    }

    pub fn commit(&mut self) -> Result<()> {
        self.writer.commit().map_err(failed(&self.folder))?;
        self.folder().into_iter().for_each(folder::share_lists);
        Ok(())
    }

    /// At most one for each thread, since a merge holds its games' moves in memory.
    fn next_merges(&self) -> Result<Vec<Vec<SegmentId>>> {
        let segments = self.index.searchable_segment_metas().map_err(damaged(&self.folder))?;
        let size = |segment: &SegmentMeta| Size { living: segment.num_docs(), removed: segment.num_deleted_docs() };
        let plan = merges::plan(&segments.iter().map(size).collect::<Vec<_>>());
        let ids = |places: Vec<usize>| places.into_iter().map(|place| segments[place].id()).collect();
        Ok(plan.into_iter().take(rayon::current_num_threads()).map(ids).collect())
    }

    /// Merges segments until few are left and none is mostly removed games. Addresses change.
    pub fn tidy(&mut self) -> Result<()> {
        while let merges @ [_, ..] = &self.next_merges()?[..] {
            // A merge writes fresh checksums, which would hide any damage that it copied.
            super::check::verify(&self.index, &self.folder, |id, _| merges.iter().any(|ids| ids.contains(&id)))?;
            let running: Vec<_> = merges.iter().map(|ids| self.writer.merge(ids)).collect();
            let ended: Vec<_> = running.into_iter().map(|merge| merge.wait()).collect();
            ended.into_iter().try_for_each(|ended| ended.map(drop)).map_err(failed(&self.folder))?;
        }
        self.collect_garbage()
    }

    fn collect_garbage(&self) -> Result<()> {
        self.writer.garbage_collect_files().wait().map_err(failed(&self.folder))?;
        self.folder().into_iter().for_each(folder::share_lists);
        Ok(())
    }
}

/// A query for given documents. tantivy deletes by query only, and no term stands for one game.
#[derive(Clone)]
struct Documents(Arc<HashMap<SegmentId, BitSet>>);

impl std::fmt::Debug for Documents {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "documents of {} segments", self.0.len())
    }
}

impl Query for Documents {
    fn weight(&self, _: EnableScoring<'_>) -> tantivy::Result<Box<dyn Weight>> {
        Ok(Box::new(self.clone()))
    }
}

impl Weight for Documents {
    fn scorer(&self, reader: &SegmentReader, boost: Score) -> tantivy::Result<Box<dyn Scorer>> {
        let docs = self.0.get(&reader.segment_id()).cloned().unwrap_or_else(|| BitSet::with_max_value(1));
        Ok(Box::new(ConstScorer::new(BitSetDocSet::from(docs), boost)))
    }

    fn explain(&self, _: &SegmentReader, _: DocId) -> tantivy::Result<Explanation> {
        Ok(Explanation::new("chosen by address", 1.0))
    }
}
