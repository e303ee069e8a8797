//! A segment's moves, uncompressed, so that a search can replay any game at once.
//!
//! The file has a 32-bit end offset for each game, then the lines.

use std::io::{self, Write};

use tantivy::directory::OwnedBytes;

#[derive(Default)]
pub(super) struct LinesWriter {
    ends: Vec<u8>,
    lines: Vec<u8>,
}

impl LinesWriter {
    pub fn push(&mut self, line: &[u8]) -> io::Result<()> {
        self.lines.extend_from_slice(line);
        self.ends.extend(u32::try_from(self.lines.len()).map_err(io::Error::other)?.to_le_bytes());
        Ok(())
    }

    pub fn size(&self) -> usize {
        self.ends.len() + self.lines.len()
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.ends)?;
        out.write_all(&self.lines)
    }
}

pub(super) struct Lines {
    ends: OwnedBytes,
    lines: OwnedBytes,
}

impl Lines {
    pub fn open(file: OwnedBytes, games: u32) -> Option<Lines> {
        let (ends, lines) = (file.len() >= 4 * games as usize).then(|| file.split(4 * games as usize))?;
        let lines = Lines { ends, lines };
        (games == 0 || lines.end(games - 1) == lines.lines.len()).then_some(lines)
    }

    fn end(&self, doc: u32) -> usize {
        self.ends.as_chunks().0.get(doc as usize).map_or(0, |&end| u32::from_le_bytes(end) as usize)
    }

    /// Damaged offsets give an empty line.
    pub fn get(&self, doc: u32) -> &[u8] {
        self.lines.get(self.end(doc.wrapping_sub(1))..self.end(doc)).unwrap_or_default()
    }
}
