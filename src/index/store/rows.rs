//! A row of bytes for each game of a segment, uncompressed, so that a search can read any at once.
//!
//! On disk there is a 32-bit end offset for each game, and then the rows.

use std::io::{self, Write};

use tantivy::directory::OwnedBytes;

#[derive(Default)]
pub(super) struct RowsWriter {
    ends: Vec<u8>,
    rows: Vec<u8>,
}

impl RowsWriter {
    pub fn push(&mut self, row: &[u8]) -> io::Result<()> {
        self.rows.extend_from_slice(row);
        self.ends.extend(u32::try_from(self.rows.len()).map_err(io::Error::other)?.to_le_bytes());
        Ok(())
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.ends)?;
        out.write_all(&self.rows)
    }

    pub fn into_rows(self) -> Rows {
        Rows { ends: OwnedBytes::new(self.ends), rows: OwnedBytes::new(self.rows) }
    }
}

pub(super) struct Rows {
    ends: OwnedBytes,
    rows: OwnedBytes,
}

impl Rows {
    /// Takes the rows off the front of a file. `None` if it is too short for them.
    pub fn take(file: &mut OwnedBytes, games: u32) -> Option<Rows> {
        let mut take = |length: usize| {
            let front = (length <= file.len()).then(|| file.slice(0..length))?;
            file.advance(length);
            Some(front)
        };
        let ends = take(4 * games as usize)?;
        let rows = take(ends.last_chunk().map_or(0, |&end| u32::from_le_bytes(end) as usize))?;
        Some(Rows { ends, rows })
    }

    #[inline]
    fn end(&self, doc: u32) -> usize {
        self.ends.as_chunks().0.get(doc as usize).map_or(0, |&end| u32::from_le_bytes(end) as usize)
    }

    /// Damaged offsets give an empty row.
    #[inline]
    pub fn get(&self, doc: u32) -> &[u8] {
        self.rows.get(self.end(doc.wrapping_sub(1))..self.end(doc)).unwrap_or_default()
    }
}
