//! Writes a file in whole pieces of the size of a huge page.
//!
//! Linux then keeps the file in its cache in huge pages, and a query maps each with one fault where it would take 32.

use std::io::{self, Write};

use tantivy::directory::{AntiCallToken, TerminatingWrite};

const PIECE: usize = 2 << 20;

pub(super) struct PieceWriter<W> {
    file: W,
    pending: Vec<u8>,
    /// What the piece in hand still lacks.
    room: usize,
}

impl<W: Write> PieceWriter<W> {
    pub fn new(file: W) -> PieceWriter<W> {
        PieceWriter { file, pending: Vec::new(), room: PIECE }
    }

    fn write_pending(&mut self) -> io::Result<()> {
        self.file.write_all(&self.pending)?;
        self.pending.clear();
        Ok(())
    }
}

impl<W: Write> Write for PieceWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.room == 0 {
            self.write_pending()?;
            self.room = PIECE;
        }
        let taken = bytes.len().min(self.room);
        self.pending.extend_from_slice(&bytes[..taken]);
        self.room -= taken;
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write_pending()?;
        self.file.flush()
    }
}

impl<W: TerminatingWrite> TerminatingWrite for PieceWriter<W> {
    fn terminate_ref(&mut self, token: AntiCallToken) -> io::Result<()> {
        self.write_pending()?;
        self.file.terminate_ref(token)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_of_any_size_arrive_whole_and_in_order() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut bytes = vec![0; 3 * PIECE + 5];
        rng.fill(&mut bytes);
        for size in [1000, PIECE, 2 * PIECE + 1] {
            let mut file = Vec::new();
            let mut writer = PieceWriter::new(&mut file);
            bytes.chunks(size).for_each(|part| writer.write_all(part).unwrap());
            assert_eq!(writer.file.len(), 3 * PIECE);
            writer.terminate().unwrap();
            assert!(file == bytes);
        }
    }
}
