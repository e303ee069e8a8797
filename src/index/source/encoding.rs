//! Makes UTF-8 of text in a code page.

use std::{fmt, fs, path::Path, str::FromStr};

use chardetng::EncodingDetector;

use super::{chunker::RawChunk, transcode::Transcoder};
use crate::{
    error::{Error, Result},
    pgn::Chunk,
};

/// The detector is slow, and more text than this does not change its mind.
const MOST_EVIDENCE: usize = 256 << 10;

/// A code page or UTF-16, named by any of its labels in the WHATWG's Encoding Standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Encoding, String> {
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found.map(Encoding).ok_or_else(|| "write an encoding's name, such as windows-1250, koi8-r or gbk".into())
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name().to_ascii_lowercase())
    }
}

/// Decodes the parts of one file, in order.
pub(super) struct Decoder {
    named: Option<Encoding>,
    /// Has heard the file's lines that are not UTF-8, as far as it has been read.
    detector: Box<EncodingDetector>,
    evidence: usize,
    /// Each different guess so far. More evidence can change the detector's mind.
    pub guesses: Vec<Encoding>,
}

impl Decoder {
    pub fn new(named: Option<Encoding>) -> Decoder {
        Decoder { named, detector: Box::new(EncodingDetector::new()), evidence: 0, guesses: Vec::new() }
    }

    fn guess<'a>(&mut self, lines: impl Iterator<Item = &'a [u8]>) -> Encoding {
        for line in lines {
            let heard = &line[..line.len().min(MOST_EVIDENCE - self.evidence)];
            self.detector.feed(heard, false);
            self.evidence += heard.len();
        }
        let guess = Encoding(self.detector.guess(None, false));
        if !self.guesses.contains(&guess) {
            self.guesses.push(guess);
        }
        guess
    }

    /// Lines that are UTF-8 stay as they are, since a file is often joined from old and new ones.
    fn decode(&mut self, bytes: Vec<u8>) -> String {
        let bytes = match String::from_utf8(bytes) {
            Ok(text) => return text,
            Err(error) => error.into_bytes(),
        };
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let old_lines = lines.clone().filter(|line| str::from_utf8(line).is_err());
        let Encoding(encoding) = self.named.unwrap_or_else(|| self.guess(old_lines));
        lines
            .map(|line| str::from_utf8(line).map_or_else(|_| encoding.decode_without_bom_handling(line).0, Into::into))
            .collect()
    }

    pub fn chunk(&mut self, raw: RawChunk) -> Chunk {
        // The start of an oversized game may end within a character, which says nothing of the encoding.
        let text =
            if raw.oversized { String::from_utf8_lossy(&raw.bytes).into_owned() } else { self.decode(raw.bytes) };
        Chunk { text, first_line: raw.first_line, oversized: raw.oversized }
    }
}

/// A small text file, in any encoding and with any line ends that PGN may have.
pub(crate) fn read_to_string(path: &Path) -> Result<String> {
    let mut transcoder = Transcoder::new(fs::File::open(path).map_err(Error::io(path))?, None);
    let mut bytes = Vec::new();
    while transcoder.read_block(&mut bytes).map_err(Error::io(path))? {}
    Ok(Decoder::new(None).decode(bytes).replace('\u{feff}', ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(text: &str, label: &str) -> Vec<u8> {
        label.parse::<Encoding>().unwrap().0.encode(text).0.into()
    }

    #[test]
    fn code_pages_are_guessed() {
        for (white, black, label) in [
            ("Hübner, Robert", "Réti, Richard", "windows-1252"),
            ("Dvořák, Jiří", "Kowalski, Michał", "windows-1250"),
            ("Карпов, Анатолий", "Таль, Михаил", "windows-1251"),
            ("Μπανίκας, Χρήστος", "Κοτρωνιάς, Βασίλης", "windows-1253"),
            ("Yılmaz, Mustafa", "Erdoğmuş, Yağız", "windows-1254"),
        ] {
            let text = format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 *\n");
            let mut decoder = Decoder::new(None);
            assert_eq!(decoder.decode(saved(&text, label)), text);
            assert_eq!(decoder.guesses, [label.parse().unwrap()]);
        }
    }

    #[test]
    fn a_named_encoding_is_used_for_just_the_lines_that_are_not_utf8() {
        let mut decoder = Decoder::new("cp1257".parse().ok());
        let joined = [saved("Širovs\nTāls\n", "windows-1257"), "Hübner\n".into()].concat();
        assert_eq!(decoder.decode(joined), "Širovs\nTāls\nHübner\n");
        assert_eq!(decoder.guesses, []);
    }

    #[test]
    fn what_a_file_has_shown_counts_for_its_later_parts() {
        let mut decoder = Decoder::new(None);
        decoder.decode(saved("Dvořák, Jiří\nKowalski, Michał\n", "windows-1250"));
        assert_eq!(decoder.decode(saved("Erdős\n", "windows-1250")), "Erdős\n");
    }
}
