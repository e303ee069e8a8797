//! Turns stretches of UTF-16 into UTF-8 and lone carriage returns into line feeds, so that the
//! rest of the reader sees lines of bytes. A joined file may change encoding at any game.

use std::io::{self, Read};

use super::text::BOM;

const BLOCK: usize = 256 << 10;
/// Enough bytes to recognise a change of encoding.
const LOOKAHEAD: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Width {
    Bytes,
    LittleEndian,
    BigEndian,
}

pub(super) struct Transcoder<R> {
    inner: R,
    width: Width,
    /// Read but not yet passed on.
    held: Vec<u8>,
}

impl<R: Read> Transcoder<R> {
    pub fn new(inner: R) -> Self {
        Transcoder { inner, width: Width::Bytes, held: Vec::new() }
    }

    /// Appends a block and tells whether more may follow. After an error, `out` has all that came before it.
    pub fn read_block(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        let start = out.len();
        out.append(&mut self.held);
        out.reserve(BLOCK);
        let read = self.inner.by_ref().take(BLOCK as u64).read_to_end(out);
        let more = matches!(read, Ok(BLOCK));
        let keep = if more { LOOKAHEAD } else { 0 };
        if self.width == Width::Bytes && memchr::memchr(0, &out[start..]).is_none() {
            self.held = out.split_off(out.len() - keep);
        } else {
            let raw = out.split_off(start);
            let used = self.convert(&raw, raw.len() - keep, out);
            self.held = raw[used..].to_vec();
        }
        // The last byte of the block before could not be judged without the next.
        let lines = &mut out[start.saturating_sub(1)..];
        if lines.iter().zip(lines.iter().skip(1)).fold(false, |lone, (&a, &b)| lone | ((a == b'\r') & (b != b'\n'))) {
            for at in 1..lines.len() {
                if lines[at - 1] == b'\r' && lines[at] != b'\n' {
                    lines[at - 1] = b'\n';
                }
            }
        }
        read.map(|_| more)
    }

    fn convert(&mut self, raw: &[u8], end: usize, out: &mut Vec<u8>) -> usize {
        let mut at = 0;
        while at < end {
            let rest = &raw[at..];
            match rest {
                [0xFF, 0xFE, ..] => (self.width, at) = (Width::LittleEndian, at + 2),
                [0xFE, 0xFF, ..] => (self.width, at) = (Width::BigEndian, at + 2),
                _ if self.width == Width::Bytes => {
                    let is_wide = |zero: usize| {
                        let unit = |pair: &[u8]| pair[zero] == 0 && (9..0x7F).contains(&pair[1 - zero]);
                        rest.len() >= 12 && rest[..12].chunks(2).all(unit)
                    };
                    if rest[0] > b' ' && is_wide(1) {
                        self.width = Width::LittleEndian;
                    } else if is_wide(0) {
                        self.width = Width::BigEndian;
                    } else {
                        out.push(rest[0]);
                        at += 1;
                    }
                }
                _ if rest.starts_with(BOM) || is_narrow(rest) => self.width = Width::Bytes,
                _ => {
                    let unit = |pair: &[u8]| match self.width {
                        Width::LittleEndian => u16::from_le_bytes([pair[0], pair[1]]),
                        _ => u16::from_be_bytes([pair[0], pair[1]]),
                    };
                    let next = char::decode_utf16(rest.chunks_exact(2).map(unit)).next();
                    let c = next.map_or(' ', |c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
                    out.extend(c.encode_utf8(&mut [0; 4]).bytes());
                    at += 2 * c.len_utf16();
                }
            }
        }
        at.min(raw.len())
    }
}

/// Whether a game in a one-byte encoding starts here.
fn is_narrow(text: &[u8]) -> bool {
    let head = &text[..text.len().min(LOOKAHEAD)];
    let start = head.trim_ascii_start();
    !head.contains(&0)
        && [&b"[Event"[..], b"[White", b"[Site", b"[Date", b"1. "].iter().any(|tag| start.starts_with(tag))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn transcode(bytes: &[u8]) -> String {
        let (mut reader, mut out) = (Transcoder::new(bytes), Vec::new());
        while reader.read_block(&mut out).unwrap() {}
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn joined_encodings_come_out_as_one() {
        let game = "[Event \"Hübner 李 🏆\"]\n\n1. e4 *\n";
        let mut dice = fastrand::Rng::with_seed(3);
        let mut bytes = Vec::new();
        for _ in 0..12_000 {
            let units = "\u{FEFF}".encode_utf16().chain(game.encode_utf16());
            match dice.u8(..3) {
                0 => bytes.extend(units.flat_map(u16::to_le_bytes)),
                1 => bytes.extend(units.flat_map(u16::to_be_bytes)),
                _ => bytes.extend(game.bytes()),
            }
        }
        assert!(bytes.len() > 2 * BLOCK);
        assert_eq!(transcode(&bytes), game.repeat(12_000));
    }

    #[test]
    fn utf16_needs_no_byte_order_mark() {
        let game = "[Event \"x\"]\n1. e4 *";
        for spell in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(transcode(&game.encode_utf16().flat_map(spell).collect::<Vec<_>>()), game);
        }
    }

    #[test]
    fn only_lone_carriage_returns_change() {
        assert_eq!(transcode(b"a\rb\r\nc\r\rd"), "a\nb\r\nc\n\nd");
    }
}
