//! Turns stretches of UTF-16 into UTF-8 and lone carriage returns into line feeds, so that the
//! rest of the reader sees lines of bytes. A joined file may change encoding at any game.

use std::io::{self, Read};

use crate::pgn::BOM;

const BLOCK: usize = 256 << 10;
/// Enough bytes to recognise a change of encoding.
const LOOKAHEAD: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Width {
    Bytes,
    LittleEndian,
    BigEndian,
}

impl Width {
    fn units(self, text: &[u8]) -> impl Iterator<Item = u16> {
        let unit = if self == Width::BigEndian { u16::from_be_bytes } else { u16::from_le_bytes };
        text.as_chunks().0.iter().map(move |&pair| unit(pair))
    }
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
        mend_lone_returns(&mut out[start.saturating_sub(1)..]);
        read.map(|_| more)
    }

    /// Converts what starts before `end`, and gives how many bytes that took.
    fn convert(&mut self, raw: &[u8], end: usize, out: &mut Vec<u8>) -> usize {
        let mut at = 0;
        while at < end {
            at += self.convert_next(&raw[at..], out);
        }
        at.min(raw.len())
    }

    /// Takes one character, or notes a change of width. Gives the number of bytes used.
    fn convert_next(&mut self, text: &[u8], out: &mut Vec<u8>) -> usize {
        let (width, used) = match (text, self.width) {
            ([0xFF, 0xFE, ..], _) => (Width::LittleEndian, 2),
            ([0xFE, 0xFF, ..], _) => (Width::BigEndian, 2),
            ([first, ..], Width::Bytes) if *first > b' ' && is_wide(text, Width::LittleEndian) => {
                (Width::LittleEndian, 0)
            }
            (_, Width::Bytes) if is_wide(text, Width::BigEndian) => (Width::BigEndian, 0),
            (_, Width::Bytes) => {
                out.push(text[0]);
                return 1;
            }
            _ if text.starts_with(BOM) || is_narrow(text) => (Width::Bytes, 0),
            (_, width) => {
                let next = char::decode_utf16(width.units(text)).next();
                let c = next.map_or(' ', |c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
                out.extend(c.encode_utf8(&mut [0; 4]).bytes());
                return 2 * c.len_utf16();
            }
        };
        self.width = width;
        used
    }
}

fn mend_lone_returns(text: &mut [u8]) {
    // A test without branches is quick on the usual text, which has none.
    let pairs = text.iter().zip(text.iter().skip(1));
    if pairs.fold(false, |any, (&first, &second)| any | ((first == b'\r') & (second != b'\n'))) {
        for at in 1..text.len() {
            if text[at - 1] == b'\r' && text[at] != b'\n' {
                text[at - 1] = b'\n';
            }
        }
    }
}

/// Whether six ASCII characters in UTF-16 start here.
fn is_wide(text: &[u8], width: Width) -> bool {
    width.units(text).take(6).take_while(|unit| (9..0x7F).contains(unit)).count() == 6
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
        let mut reader = Transcoder::new(bytes);
        let mut out = Vec::new();
        while reader.read_block(&mut out).unwrap() {}
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn joined_encodings_come_out_as_one() {
        let game = "[Event \"Hübner 李 🏆\"]\n\n1. e4 *\n";
        let mut rng = fastrand::Rng::with_seed(3);
        let mut bytes = Vec::new();
        for _ in 0..12_000 {
            let units = "\u{FEFF}".encode_utf16().chain(game.encode_utf16());
            match rng.u8(..3) {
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
