//! Cuts a stream into chunks of whole games, looking only at the text near each cut. This is the
//! one part of reading that a single thread does.

use std::io::{self, Read};

use super::{encoding::Encoding, transcode::Transcoder};
use crate::pgn::{BRACE_REACH, MAX_GAME_BYTES, count_lines, starts_game};

const CHUNK_BYTES: usize = 440 << 10;
/// Enough of a game that is too long to show its tags.
const KEPT_OF_OVERSIZED: usize = 4096;

/// A chunk whose text may still be in a code page.
pub(super) struct RawChunk {
    pub bytes: Vec<u8>,
    pub first_line: u64,
    pub oversized: bool,
}

pub(super) struct Chunker<R> {
    input: Transcoder<R>,
    buffer: Vec<u8>,
    line: u64,
    ended: bool,
    /// Held back until the games before it have been handed out.
    error: Option<io::Error>,
}

impl<R: Read> Chunker<R> {
    pub fn new(input: R, named: Option<Encoding>) -> Self {
        let input = Transcoder::new(input, named.map(|encoding| encoding.0));
        Chunker { input, buffer: Vec::new(), line: 1, ended: false, error: None }
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    fn fill(&mut self, bytes: usize) {
        self.buffer.reserve(bytes.saturating_sub(self.buffer.len()));
        while !self.ended && self.buffer.len() < bytes {
            match self.input.read_block(&mut self.buffer) {
                Ok(more) => self.ended = !more,
                Err(error) => {
                    self.ended = true;
                    self.error = Some(error);
                }
            }
        }
    }

    /// The first start of a game after `from`, or the end of the input, unless `limit` comes first.
    fn find_cut(&mut self, mut from: usize, limit: usize) -> Option<usize> {
        while from < limit {
            self.fill(from + BRACE_REACH + 4096);
            let end = if self.ended { self.buffer.len() } else { self.buffer.len() - BRACE_REACH };
            let lines = memchr::memchr_iter(b'\n', self.buffer.get(from..end).unwrap_or_default());
            let cut = lines.map(|offset| from + offset + 1).find(|&at| starts_game(&self.buffer, at));
            if cut.is_some() || self.ended {
                return cut.or(Some(end));
            }
            from = end;
        }
        None
    }

    fn take(&mut self, length: usize) -> RawChunk {
        // With room for the next chunk and the blocks that are read past its end, since growing would copy it.
        let mut rest = Vec::with_capacity(if self.ended { 0 } else { 3 * CHUNK_BYTES });
        rest.extend_from_slice(&self.buffer[length..]);
        let mut bytes = std::mem::replace(&mut self.buffer, rest);
        bytes.truncate(length);
        let first_line = self.line;
        self.line += count_lines(&bytes);
        RawChunk { bytes, first_line, oversized: false }
    }

    /// Passes over the game that the buffer starts with, without ever holding it whole.
    fn refuse_game(&mut self) -> RawChunk {
        let bytes = self.buffer[..KEPT_OF_OVERSIZED].to_vec();
        let first_line = self.line;
        let cut = loop {
            match self.find_cut(0, CHUNK_BYTES) {
                Some(cut) => break cut,
                None => _ = self.take(self.buffer.len() - 2 * BRACE_REACH),
            }
        };
        self.take(cut);
        RawChunk { bytes, first_line, oversized: true }
    }
}

impl<R: Read> Iterator for Chunker<R> {
    type Item = io::Result<RawChunk>;

    fn next(&mut self) -> Option<io::Result<RawChunk>> {
        let cut = self.find_cut(CHUNK_BYTES, CHUNK_BYTES + MAX_GAME_BYTES).or_else(|| {
            // Some game is too long. Those before it make a chunk of their own.
            let lines = memchr::memrchr_iter(b'\n', &self.buffer[..CHUNK_BYTES]);
            lines.map(|offset| offset + 1).find(|&at| starts_game(&self.buffer, at))
        });
        match cut {
            Some(0) => self.error.take().map(Err),
            Some(cut) => Some(Ok(self.take(cut))),
            None => Some(Ok(self.refuse_game())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        index::source::encoding::Decoder,
        pgn::{ReadOptions, read_chunk},
    };

    fn plies(input: impl Read) -> Vec<Option<usize>> {
        let chunks = Chunker::new(input, None).map(|raw| Decoder::new(None).chunk(raw.unwrap()));
        let entries = chunks.flat_map(|chunk| read_chunk(&chunk, ReadOptions::default()));
        entries.map(|entry| entry.game.map(|game| game.line.plies())).collect()
    }

    #[test]
    fn cuts_fall_between_games() {
        let games = [
            ("[Event \"a\"]\n\n[White \"b\"]\n\n1. e4 { as in 1-0\n[Event \"c\"]\n[Site \"d\"]\n} e5 1-0\n", 2),
            ("1. d4 d5 2. c4 *\n", 3),
            ("[Event \"a\"]\r\n\r\n1. c4\r\n\r\n1... e5 2. g3 g6 0-1\r\n\r\n", 4),
        ];
        let mut rng = fastrand::Rng::with_seed(4);
        let picked: Vec<_> = (0..40_000).map(|_| games[rng.usize(..3)]).collect();
        let text: String = picked.iter().map(|game| game.0).collect();
        assert!(text.len() > 3 * CHUNK_BYTES);
        assert_eq!(plies(text.as_bytes()), picked.iter().map(|game| Some(game.1)).collect::<Vec<_>>());
    }

    #[test]
    fn an_endless_game_costs_only_itself() {
        let giant = b"[Event \"b\"]\n\n1. e4 {".chain(io::repeat(b'x').take(3 * MAX_GAME_BYTES as u64));
        let input = b"[Event \"a\"]\n\n1. d4 *\n\n".chain(giant).chain(&b"} *\n\n[Event \"c\"]\n\n1. c4 c5 *\n"[..]);
        assert_eq!(plies(input), [Some(1), None, Some(2)]);
    }

    #[test]
    fn a_game_after_an_endless_line_of_brackets_is_found() {
        let flood = io::repeat(b'[').take(MAX_GAME_BYTES as u64 + 2 * CHUNK_BYTES as u64);
        assert_eq!(plies(flood.chain(&b"\n\n[Event \"c\"]\n\n1. c4 c5 *\n"[..])), [None, Some(2)]);
    }
}
