//! Ties the files of moves and clues to tantivy's segments.

use std::{any::Any, io};

use tantivy::{
    DocId, PluginMergeContext, PluginWriter, PluginWriterContext, Segment, SegmentPlugin, SegmentReader,
    directory::{OwnedBytes, TerminatingWrite},
    index::SegmentComponent,
    indexer::DocIdMapping,
    schema::{Schema, document::ErasedDocument},
};

use super::{
    document::GameDocument,
    lines::{Lines, LinesWriter},
    postings::{self, GROUPS, Group, Postings, PostingsWriter},
};

pub(super) const LINES: &str = "lines";
const CLUES: &str = "clues";

fn read(reader: &SegmentReader, ending: &str) -> tantivy::Result<OwnedBytes> {
    Ok(reader.open_read(SegmentComponent::Custom(ending.into()))?.read_bytes()?)
}

fn malformed(reader: &SegmentReader, ending: &str) -> io::Error {
    io::Error::other(format!("{}.{ending} is malformed", reader.segment_id().uuid_string()))
}

pub(super) fn open_lines(reader: &SegmentReader) -> tantivy::Result<Lines> {
    Ok(Lines::open(read(reader, LINES)?, reader.max_doc()).ok_or_else(|| malformed(reader, LINES))?)
}

pub(super) fn open_postings(reader: &SegmentReader) -> tantivy::Result<Postings> {
    Ok(Postings::open(read(reader, CLUES)?, reader.max_doc()).ok_or_else(|| malformed(reader, CLUES))?)
}

fn write_files(
    segment: &Segment,
    docs: u32,
    lines: &LinesWriter,
    groups: impl Iterator<Item = io::Result<Group>>,
) -> tantivy::Result<()> {
    let mut file = segment.open_write(SegmentComponent::Custom(LINES.into()))?;
    lines.write(&mut file)?;
    file.terminate()?;
    let mut file = segment.open_write(SegmentComponent::Custom(CLUES.into()))?;
    postings::write(docs, groups, &mut file)?;
    Ok(file.terminate()?)
}

pub(super) struct GamesPlugin;

impl SegmentPlugin for GamesPlugin {
    fn extensions(&self) -> &[&str] {
        &[LINES, CLUES]
    }

    fn create_writer(&self, _: &PluginWriterContext) -> tantivy::Result<Box<dyn PluginWriter>> {
        Ok(Box::new(GamesWriter { docs: 0, lines: LinesWriter::default(), postings: PostingsWriter::new() }))
    }

    /// The index is not sorted, so tantivy stacks the living documents in order.
    fn merge(&self, context: PluginMergeContext) -> tantivy::Result<()> {
        let (mut lines, mut docs, mut sources) = (LinesWriter::default(), 0, Vec::new());
        for reader in context.readers {
            let (old_lines, mut new_ids) = (open_lines(reader)?, vec![None; reader.max_doc() as usize]);
            for doc in reader.doc_ids_alive() {
                lines.push(old_lines.get(doc))?;
                new_ids[doc as usize] = Some(docs);
                docs += 1;
            }
            sources.push((reader, open_postings(reader)?, new_ids));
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
        write_files(context.target_segment, docs, &lines, (0..GROUPS).map(merged))
    }
}

struct GamesWriter {
    docs: u32,
    lines: LinesWriter,
    postings: PostingsWriter,
}

impl PluginWriter for GamesWriter {
    fn add_document(&mut self, doc: DocId, document: &dyn ErasedDocument, _: &Schema) -> tantivy::Result<()> {
        let game: &GameDocument =
            document.as_any().downcast_ref().ok_or_else(|| io::Error::other("the document is not a game"))?;
        self.lines.push(game.line.bytes())?;
        self.postings.add(doc, &game.postings);
        self.docs = doc + 1;
        Ok(())
    }

    fn serialize(self: Box<Self>, segment: &Segment, _: Option<&DocIdMapping>) -> tantivy::Result<()> {
        write_files(segment, self.docs, &self.lines, self.postings.groups.into_iter().map(Ok))
    }

    fn mem_usage(&self) -> usize {
        self.lines.size() + self.postings.size()
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }
}
