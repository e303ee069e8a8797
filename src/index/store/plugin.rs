//! Ties the files of moves, columns and clues to tantivy's segments.

use std::{any::Any, io, path::Path, sync::Arc};

use tantivy::{
    DocId, Index, PluginMergeContext, PluginWriter, PluginWriterContext, Segment, SegmentPlugin, SegmentReader,
    directory::{OwnedBytes, TerminatingWrite, WritePtr},
    index::SegmentComponent,
    indexer::DocIdMapping,
    schema::{Schema, document::ErasedDocument},
};

use super::{
    damage::guarded,
    directory::IndexDirectory,
    document::GameDocument,
    folder::LINES,
    lines::{Lines, LinesWriter},
    postings,
    postings::{GROUPS, PostingGroup, Postings, PostingsWriter},
    table::{Table, TableWriter},
};
use crate::error::Result;

const COLUMNS: &str = "columns";
const CLUES: &str = "clues";

pub(super) fn open_index(folder: &Path) -> Result<Index> {
    let mut index = guarded(folder, || Index::open(IndexDirectory::open(folder)?))?;
    index.register_plugin(Arc::new(GamesPlugin));
    Ok(index)
}

fn malformed(reader: &SegmentReader, ending: &str) -> io::Error {
    io::Error::other(format!("{}.{ending} is malformed", reader.segment_id().uuid_string()))
}

pub(super) fn open<T>(
    reader: &SegmentReader,
    ending: &str,
    parse: impl Fn(OwnedBytes, u32) -> Option<T>,
) -> tantivy::Result<T> {
    let bytes = reader.open_read(SegmentComponent::Custom(ending.into()))?.read_bytes()?;
    Ok(parse(bytes, reader.max_doc()).ok_or_else(|| malformed(reader, ending))?)
}

pub(super) fn open_lines(reader: &SegmentReader) -> tantivy::Result<Lines> {
    open(reader, LINES, Lines::open)
}

/// What `upgrade` can make again from the games.
pub(super) struct DerivedFiles {
    pub table: Table,
    pub postings: Postings,
}

impl DerivedFiles {
    pub fn open(reader: &SegmentReader) -> tantivy::Result<DerivedFiles> {
        Ok(DerivedFiles { table: open(reader, COLUMNS, Table::open)?, postings: open(reader, CLUES, Postings::open)? })
    }
}

fn write(segment: &Segment, ending: &str, fill: impl FnOnce(&mut WritePtr) -> io::Result<()>) -> tantivy::Result<()> {
    let mut file = segment.open_write(SegmentComponent::Custom(ending.into()))?;
    fill(&mut file)?;
    Ok(file.terminate()?)
}

/// One segment's lists of games, on their way into a merged segment.
struct MergedPostings<'a> {
    reader: &'a SegmentReader,
    postings: Postings,
    /// For each of its games, the id in the merged segment; `None` for a removed game.
    new_ids: Vec<Option<DocId>>,
}

fn merge_group(index: usize, sources: &[MergedPostings]) -> io::Result<PostingGroup> {
    let mut group = PostingGroup::default();
    for source in sources {
        for (key, list) in source.postings.group(index).ok_or_else(|| malformed(source.reader, CLUES))? {
            list.for_each(|doc, level| {
                if let Some(doc) = source.new_ids[doc as usize] {
                    group.push(key, doc, level);
                }
            });
        }
    }
    Ok(group)
}

pub(super) struct GamesPlugin;

impl SegmentPlugin for GamesPlugin {
    fn extensions(&self) -> &[&str] {
        &[LINES, COLUMNS, CLUES]
    }

    fn create_writer(&self, _: &PluginWriterContext) -> tantivy::Result<Box<dyn PluginWriter>> {
        Ok(Box::<GamesWriter>::default())
    }

    /// The index is not sorted, so tantivy stacks the living documents in order.
    fn merge(&self, context: PluginMergeContext) -> tantivy::Result<()> {
        let mut lines = LinesWriter::default();
        let mut table = TableWriter::default();
        let mut sources = Vec::new();
        let mut docs = 0;
        for reader in context.readers {
            let old_lines = open_lines(reader)?;
            let old = DerivedFiles::open(reader)?;
            let old_row = old.table.rows().ok_or_else(|| malformed(reader, COLUMNS))?;
            let mut new_ids = vec![None; reader.max_doc() as usize];
            for doc in reader.doc_ids_alive() {
                lines.copy(&old_lines, doc)?;
                table.push(&old_row(doc))?;
                new_ids[doc as usize] = Some(docs);
                docs += 1;
            }
            sources.push(MergedPostings { reader, postings: old.postings, new_ids });
        }
        let groups = (0..GROUPS).map(|index| merge_group(index, &sources));
        write(context.target_segment, LINES, |file| lines.write(file))?;
        write(context.target_segment, COLUMNS, |file| table.write(file))?;
        write(context.target_segment, CLUES, |file| postings::write(docs, groups, file))
    }
}

#[derive(Default)]
struct GamesWriter {
    lines: LinesWriter,
    table: TableWriter,
    postings: PostingsWriter,
}

impl PluginWriter for GamesWriter {
    fn add_document(&mut self, _: DocId, document: &dyn ErasedDocument, _: &Schema) -> tantivy::Result<()> {
        let game: &GameDocument =
            document.as_any().downcast_ref().ok_or_else(|| io::Error::other("the document is not a game"))?;
        self.lines.push(&game.line, &game.record)?;
        self.table.push(&game.row)?;
        self.postings.add(&game.postings);
        Ok(())
    }

    fn serialize(self: Box<Self>, segment: &Segment, _: Option<&DocIdMapping>) -> tantivy::Result<()> {
        let GamesWriter { lines, table, postings } = *self;
        write(segment, LINES, |file| lines.write(file))?;
        write(segment, COLUMNS, |file| table.write(file))?;
        write(segment, CLUES, |file| postings.write(file))
    }

    /// `Writer` sizes its segments by their games, and never asks.
    fn mem_usage(&self) -> usize {
        0
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }
}
