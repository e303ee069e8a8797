//! The `.store` file: tantivy's blocks of records, each packed with zstd.
//!
//! tantivy takes as much memory as any length in this file asks for, and a damaged one asks for gigabytes.
//! A checksum would cost every query a pass over the file, so each length is checked before tantivy sees it.

use std::{io, ops::Range, sync::Arc};

use tantivy::{
    HasLen, SegmentReader,
    directory::{FileHandle, FileSlice, OwnedBytes},
    index::SegmentComponent,
    store::StoreReader,
};

use super::record::LARGEST_RECORD;

/// A block is closed by the record that takes it past this size.
pub(super) const BLOCK_BYTES: usize = 16 << 10;
/// The unpacked blocks that a segment keeps at hand.
const CACHED_BLOCKS: usize = 64;
/// The file's last bytes, which start with the place at which the blocks end and their table begins.
const FOOTER_BYTES: usize = 24;
/// Before a record's length come the number of the document's values, and this one's field and type.
const DOCUMENT_HEAD_BYTES: usize = 6;
/// tantivy writes a number seven bits to a byte, and sets the eighth in the last.
const LAST_BYTE: u8 = 128;

fn malformed() -> io::Error {
    io::Error::other("a file of records is malformed")
}

/// The file, which hands out only blocks of a believable length.
#[derive(Debug)]
struct CheckedFile {
    bytes: OwnedBytes,
    blocks_end: usize,
}

impl CheckedFile {
    fn new(bytes: OwnedBytes) -> Option<CheckedFile> {
        let footer = bytes.last_chunk::<FOOTER_BYTES>()?;
        let blocks_end = usize::try_from(u64::from_le_bytes(*footer.first_chunk()?)).ok()?;
        // The table starts with its number of layers, which never needs a second byte.
        (*bytes.get(blocks_end)? >= LAST_BYTE).then_some(CheckedFile { bytes, blocks_end })
    }
}

/// A block gives its unpacked length twice: once for tantivy, and once in zstd's own header.
fn is_believable(block: &[u8]) -> bool {
    let Some((&length, frame)) = block.split_first_chunk() else { return false };
    let length = u32::from_le_bytes(length);
    let by_zstd = zstd::zstd_safe::get_frame_content_size(frame).ok().flatten();
    by_zstd == Some(length.into()) && length as usize <= LARGEST_RECORD + 2 * BLOCK_BYTES
}

impl HasLen for CheckedFile {
    fn len(&self) -> usize {
        self.bytes.len()
    }
}

impl FileHandle for CheckedFile {
    fn read_bytes(&self, range: Range<usize>) -> io::Result<OwnedBytes> {
        let bytes = self.bytes.get(range.clone()).ok_or_else(malformed)?;
        let is_block = range.start < self.blocks_end;
        if is_block && !is_believable(bytes) {
            return Err(malformed());
        }
        Ok(self.bytes.slice(range))
    }
}

pub(super) struct Records(StoreReader);

impl Records {
    pub fn open(segment: &SegmentReader) -> tantivy::Result<Records> {
        let bytes = segment.open_read(SegmentComponent::Store)?.read_bytes()?;
        let file = CheckedFile::new(bytes).ok_or_else(malformed)?;
        Ok(Records(StoreReader::open(FileSlice::new(Arc::new(file)), CACHED_BLOCKS)?))
    }

    /// A record is its document's only stored value, so it runs to the end and its length need not be believed.
    pub fn get(&self, doc: u32) -> tantivy::Result<OwnedBytes> {
        let mut document = self.0.get_document_bytes(doc)?;
        let from_length = document.get(DOCUMENT_HEAD_BYTES..).ok_or_else(malformed)?;
        let length_bytes = from_length.iter().position(|&byte| byte >= LAST_BYTE).ok_or_else(malformed)? + 1;
        document.advance(DOCUMENT_HEAD_BYTES + length_bytes);
        Ok(document)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(length: u32, content: &[u8]) -> Vec<u8> {
        [&length.to_le_bytes()[..], &zstd::bulk::compress(content, 1).unwrap()].concat()
    }

    #[test]
    fn a_block_must_agree_with_itself_on_its_length() {
        assert!(is_believable(&block(5, b"games")));
        assert!(!is_believable(&block(u32::MAX, b"games")));
        assert!(!is_believable(&block(5, b"games")[..6]));
    }

    #[test]
    fn a_table_of_countless_layers_is_refused() {
        let file = |table: &[u8]| CheckedFile::new(OwnedBytes::new([table, &[0; FOOTER_BYTES]].concat()));
        assert!(file(&[LAST_BYTE | 1]).is_some());
        assert!(file(&[127, 127, 127, 127, LAST_BYTE | 1]).is_none());
    }
}
