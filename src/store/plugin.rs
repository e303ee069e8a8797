//! Ties the files of moves, columns and clues to tantivy's segments.

use std::{any::Any, io};

use tantivy::{
    DocId, PluginMergeContext, PluginWriter, PluginWriterContext, Segment, SegmentPlugin, SegmentReader,
    directory::{OwnedBytes, TerminatingWrite, WritePtr},
    index::SegmentComponent,
    indexer::DocIdMapping,
    schema::{Schema, document::ErasedDocument},
};

use super::{
    columns::{Columns, ColumnsWriter},
    document::GameDocument,
    postings::{self, GROUPS, Group, Postings, PostingsWriter},
    rows::{Rows, RowsWriter},
};

pub(super) const LINES: &str = "lines";
const COLUMNS: &str = "columns";
const CLUES: &str = "clues";

fn malformed(reader: &SegmentReader, ending: &str) -> io::Error {
    io::Error::other(format!("{}.{ending} is malformed", reader.segment_id().uuid_string()))
}

fn open<T>(reader: &SegmentReader, ending: &str, parse: fn(OwnedBytes, u32) -> Option<T>) -> tantivy::Result<T> {
    let bytes = reader.open_read(SegmentComponent::Custom(ending.into()))?.read_bytes()?;
    Ok(parse(bytes, reader.max_doc()).ok_or_else(|| malformed(reader, ending))?)
}

pub(super) fn open_lines(reader: &SegmentReader) -> tantivy::Result<Rows> {
    open(reader, LINES, Rows::open)
}

/// What `upgrade` can make again from the games.
pub(super) struct Derived {
    pub columns: Columns,
    pub postings: Postings,
}

impl Derived {
    pub fn open(reader: &SegmentReader) -> tantivy::Result<Derived> {
        Ok(Derived { columns: open(reader, COLUMNS, Columns::open)?, postings: open(reader, CLUES, Postings::open)? })
    }
}

fn write(segment: &Segment, ending: &str, fill: impl FnOnce(&mut WritePtr) -> io::Result<()>) -> tantivy::Result<()> {
    let mut file = segment.open_write(SegmentComponent::Custom(ending.into()))?;
    fill(&mut file)?;
    Ok(file.terminate()?)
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
        let (mut lines, mut columns) = (RowsWriter::default(), ColumnsWriter::default());
        let (mut docs, mut sources) = (0, Vec::new());
        for reader in context.readers {
            let (old_lines, old) = (open_lines(reader)?, Derived::open(reader)?);
            let mut new_ids = vec![None; reader.max_doc() as usize];
            for doc in reader.doc_ids_alive() {
                lines.push(old_lines.get(doc))?;
                columns.push(&old.columns.numbers(doc), old.columns.marks.get(doc))?;
                new_ids[doc as usize] = Some(docs);
                docs += 1;
            }
            sources.push((reader, old.postings, new_ids));
        }
        let merged = |index: usize| {
            let mut group = Group::default();
            for (reader, postings, new_ids) in &sources {
                for (key, list) in postings.group(index).ok_or_else(|| malformed(reader, CLUES))? {
                    list.for_each(|doc, level| {
                        new_ids[doc as usize].into_iter().for_each(|doc| group.push(key, doc, level))
                    });
                }
            }
            Ok(group)
        };
        write(context.target_segment, LINES, |file| lines.write(file))?;
        write(context.target_segment, COLUMNS, |file| columns.write(file))?;
        write(context.target_segment, CLUES, |file| postings::write(docs, (0..GROUPS).map(merged), file))
    }
}

#[derive(Default)]
struct GamesWriter {
    lines: RowsWriter,
    columns: ColumnsWriter,
    postings: PostingsWriter,
}

impl PluginWriter for GamesWriter {
    fn add_document(&mut self, _: DocId, document: &dyn ErasedDocument, _: &Schema) -> tantivy::Result<()> {
        let game: &GameDocument =
            document.as_any().downcast_ref().ok_or_else(|| io::Error::other("the document is not a game"))?;
        self.lines.push(game.line())?;
        self.columns.push(&game.numbers, game.marks())?;
        self.postings.add(&game.postings);
        Ok(())
    }

    fn serialize(self: Box<Self>, segment: &Segment, _: Option<&DocIdMapping>) -> tantivy::Result<()> {
        write(segment, LINES, |file| self.lines.write(file))?;
        write(segment, COLUMNS, |file| self.columns.write(file))?;
        write(segment, CLUES, |file| self.postings.write(file))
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
