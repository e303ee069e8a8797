//! Turns UTF-16 into UTF-8 and lone carriage returns into line feeds, so that the rest of the reader sees
//! lines of bytes.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::seam;

/// It is even, so that every block starts with a whole unit of UTF-16.
const BLOCK: usize = 256 << 10;

pub(super) struct Transcoder<R> {
    inner: R,
    /// The encoding of a file without a byte-order mark. It is taken when the first block is read.
    unmarked: Option<&'static Encoding>,
    utf16: Option<Decoder>,
}

impl<R: Read> Transcoder<R> {
    pub fn new(inner: R, named: Option<&'static Encoding>) -> Self {
        Transcoder { inner, unmarked: Some(named.unwrap_or(UTF_8)), utf16: None }
    }

    /// Appends a block and tells whether more may follow. After an error, `out` has all that came before it.
    pub fn read_block(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        let start = out.len();
        out.reserve(BLOCK);
        let read = self.inner.by_ref().take(BLOCK as u64).read_to_end(out);
        let more = matches!(read, Ok(BLOCK));
        if let Some(unmarked) = self.unmarked.take() {
            let encoding = Encoding::for_bom(&out[start..]).map_or(unmarked, |(marked, _)| marked);
            self.utf16 = [UTF_16LE, UTF_16BE].contains(&encoding).then(|| encoding.new_decoder());
        }
        let seam = match &self.utf16 {
            Some(decoder) => seam::end_of_utf16(&out[start..], decoder.encoding()),
            None => seam::start_of_utf16(&out[start..]),
        };
        if let Some(seam) = &seam {
            out.truncate(start + seam.at);
        }
        if let Some(decoder) = &mut self.utf16 {
            // A unit of two bytes gives three at most.
            let mut text = String::with_capacity(2 * BLOCK);
            _ = decoder.decode_to_string(&out[start..], &mut text, !more);
            out.splice(start.., text.into_bytes());
        }
        // The last byte of the block before could not be judged without the next.
        mend_lone_returns(&mut out[start.saturating_sub(1)..]);
        read.and_then(|_| seam.map_or(Ok(more), |seam| Err(io::Error::other(seam.message))))
    }
}

fn mend_lone_returns(text: &mut [u8]) {
    // A test without branches is quick on the usual text, which has none.
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    if pairs.fold(false, |any, (&first, &second)| any | ((first == b'\r') & (second != b'\n'))) {
        for at in 1..text.len() {
            if text[at - 1] == b'\r' && text[at] != b'\n' {
                text[at - 1] = b'\n';
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "[Event \"Hübner 李 🏆 ここでは……\"]\n\n1. e4 *\n";

    /// The text, and the error that ended it.
    fn transcode(bytes: &[u8], named: Option<&'static Encoding>) -> (String, String) {
        let mut reader = Transcoder::new(bytes, named);
        let mut out = Vec::new();
        let end = std::iter::repeat_with(|| reader.read_block(&mut out)).find(|read| !matches!(read, Ok(true)));
        (String::from_utf8(out).unwrap(), end.unwrap().err().map(|error| error.to_string()).unwrap_or_default())
    }

    /// As UTF-8, and as UTF-16 in either order of bytes.
    fn saved(text: &str) -> [Vec<u8>; 3] {
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        [text.into(), units().flat_map(u16::to_le_bytes).collect(), units().flat_map(u16::to_be_bytes).collect()]
    }

    #[test]
    fn a_block_may_end_within_any_character() {
        for shift in 0..4 {
            let text = " ".repeat(BLOCK / 2 - shift) + "🏆李" + GAME;
            for bytes in saved(&text) {
                assert!(transcode(&bytes, None) == (text.clone(), String::new()));
            }
        }
    }

    #[test]
    fn a_file_that_changes_to_or_from_utf16_is_read_up_to_the_change_which_is_named() {
        let mut rng = fastrand::Rng::with_seed(3);
        for games in [1, 2, 7000] {
            let text = GAME.repeat(games) + &" ".repeat(rng.usize(..4));
            for (first_form, first) in saved(&text).iter().enumerate() {
                for (second_form, second) in saved(GAME).iter().enumerate() {
                    let (read, error) = transcode(&[&first[..], second].concat(), None);
                    if first_form == second_form {
                        assert!(read.replace('\u{feff}', "") == text.clone() + GAME && error.is_empty(), "{error}");
                    } else {
                        assert!(read == text && error.contains("UTF-16"), "{first_form} {second_form}: {error}");
                    }
                }
            }
        }
    }

    #[test]
    fn utf16_without_a_byte_order_mark_must_be_named() {
        let [_, little, big] = saved(GAME);
        for (bytes, encoding) in [(little, UTF_16LE), (big, UTF_16BE)] {
            let (read, error) = transcode(&bytes[2..], None);
            assert!(read.is_empty() && error.contains("--encoding utf-16le"), "{error}");
            assert_eq!(transcode(&bytes[2..], Some(encoding)), (GAME.into(), String::new()));
        }
    }

    #[test]
    fn only_lone_carriage_returns_change() {
        assert_eq!(transcode(b"a\rb\r\nc\r\rd\0\0e\0", None), ("a\nb\r\nc\n\nd\0\0e\0".into(), String::new()));
    }
}
