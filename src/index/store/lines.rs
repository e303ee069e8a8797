//! The `.lines` file: each game's start and moves, and the checksums by which a game is verified whenever it is read.
//!
//! The moves are rows. After them come two checksums of 32 bits for each game: of its moves, and of its record.
//! The record's is kept here so that it also shows when `.store` gives the sound record of another game.

use std::io::{self, Write};

use tantivy::directory::OwnedBytes;
use xxhash_rust::xxh3::xxh3_64;

use super::rows::{Rows, RowsWriter};

type Checksum = [u8; 4];

fn checksum(bytes: &[u8]) -> Checksum {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

#[derive(Clone, Copy)]
struct Checksums {
    line: Checksum,
    record: Checksum,
}

#[derive(Default)]
pub(super) struct LinesWriter {
    rows: RowsWriter,
    checksums: Vec<u8>,
}

impl LinesWriter {
    pub fn push(&mut self, line: &[u8], record: &[u8]) -> io::Result<()> {
        self.push_with(line, Checksums { line: checksum(line), record: checksum(record) })
    }

    /// The game keeps its checksums, so damage to it stays in sight.
    pub fn copy(&mut self, from: &Lines, doc: u32) -> io::Result<()> {
        self.push_with(from.rows.get(doc), from.checksums(doc))
    }

    fn push_with(&mut self, line: &[u8], checksums: Checksums) -> io::Result<()> {
        self.checksums.extend([checksums.line, checksums.record].as_flattened());
        self.rows.push(line)
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.rows.write(out)?;
        out.write_all(&self.checksums)
    }
}

pub(super) struct Lines {
    rows: Rows,
    checksums: OwnedBytes,
}

impl Lines {
    pub fn open(mut file: OwnedBytes, games: u32) -> Option<Lines> {
        let rows = Rows::take(&mut file, games)?;
        (file.len() == games as usize * size_of::<Checksums>()).then_some(Lines { rows, checksums: file })
    }

    fn checksums(&self, doc: u32) -> Checksums {
        let pairs = self.checksums.as_chunks().0.as_chunks().0;
        let [line, record] = pairs.get(doc as usize).copied().unwrap_or_default();
        Checksums { line, record }
    }

    /// `None` if the moves are not those that were stored.
    pub fn get(&self, doc: u32) -> Option<&[u8]> {
        Some(self.rows.get(doc)).filter(|line| checksum(line) == self.checksums(doc).line)
    }

    pub fn is_record_of(&self, doc: u32, record: &[u8]) -> bool {
        checksum(record) == self.checksums(doc).record
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flipped_bit_is_noticed_and_gives_no_other_moves() {
        let games: [(&[u8], &[u8]); 3] = [(b"\0abc", b"first"), (b"\0abc", b"second"), (b"\0d", b"third")];
        let mut writer = LinesWriter::default();
        games.iter().for_each(|(line, record)| writer.push(line, record).unwrap());
        let mut sound = Vec::new();
        writer.write(&mut sound).unwrap();
        let is_whole = |bytes: Vec<u8>| {
            let Some(lines) = Lines::open(OwnedBytes::new(bytes), 3) else { return false };
            assert!((0..).zip(games).all(|(doc, (line, _))| lines.get(doc).is_none_or(|read| read == line)));
            (0..).zip(games).all(|(doc, (_, record))| lines.get(doc).is_some() && lines.is_record_of(doc, record))
        };
        assert!(is_whole(sound.clone()));
        for bit in 0..8 * sound.len() {
            let mut bytes = sound.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(!is_whole(bytes), "{bit}");
        }
    }
}
