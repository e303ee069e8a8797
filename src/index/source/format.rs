//! What a file is, by its first bytes and its name.

use std::path::Path;

use crate::pgn::{BOM, starts_tag};

const READ_ENDINGS: [&str; 7] = ["pgn", "zst", "zstd", "gz", "bz2", "xz", "zip"];
/// Of ChessBase, Scid, Chess Assistant and Aquarium.
const DATABASE_ENDINGS: [&str; 10] = ["cbh", "2cbh", "cbv", "cbz", "cbf", "cbone", "si3", "si4", "si5", "cdp"];
/// Archives that have no signature to know them by.
const ARCHIVE_ENDINGS: [&str; 2] = ["br", "lzma"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    Zstd,
    Gzip,
    Bzip2,
    Xz,
    Zip,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileFormat {
    Text,
    Packed(Packing),
    /// May hold games, but cannot be unpacked here. The words say what it is and what to do, as for `Foreign`.
    OtherArchive(&'static str),
    Foreign(&'static str),
}

const LZ4: &str = "an lz4 archive; unpack it first, or pipe it in with `lz4 -dc FILE | pgnlike index -`";
const TAR: &str = "a tar archive; unpack it first, or pipe it in with `tar -xOf FILE | pgnlike index -`";

/// Lichess's dumps begin with a skippable frame, which zstd and lz4 both have. What follows it tells them apart.
fn after_skippable_frame(head: &[u8]) -> Option<&[u8]> {
    let (&length, frame) = head.get(4..)?.split_first_chunk()?;
    frame.get(u32::from_le_bytes(length) as usize..)
}

fn is_page(text: &[u8]) -> bool {
    let start = text[..text.len().min(16)].to_ascii_lowercase();
    [&b"<!doctype"[..], b"<html", b"<head", b"<body", b"<?xml", b"<!--"].iter().any(|mark| start.starts_with(mark))
}

fn is_binary(head: &[u8]) -> bool {
    let has_tags = head.windows(7).any(|text| text == b"[Event " || text == b"[White ");
    let is_utf16 = matches!(head, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    // Tabs, line ends, Ctrl-Z and NULs all turn up in text.
    let controls = head.iter().filter(|byte| matches!(byte, 1..=8 | 14..=25 | 27..=31)).count();
    let is_all_zeros = head.len() > 16 && head.iter().all(|&byte| byte == 0);
    !has_tags && !is_utf16 && (controls * 25 > head.len() || is_all_zeros)
}

impl FileFormat {
    pub fn of(head: &[u8]) -> FileFormat {
        let text = head.strip_prefix(BOM).unwrap_or(head).trim_ascii_start();
        match head {
            [0x28, 0xB5, 0x2F, 0xFD, ..] => FileFormat::Packed(Packing::Zstd),
            [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => match after_skippable_frame(head) {
                Some([0x04, 0x22, 0x4D, 0x18, ..]) => FileFormat::OtherArchive(LZ4),
                _ => FileFormat::Packed(Packing::Zstd),
            },
            [0x1F, 0x8B, ..] => FileFormat::Packed(Packing::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => FileFormat::Packed(Packing::Bzip2),
            [0xFD, b'7', b'z', b'X', b'Z', ..] => FileFormat::Packed(Packing::Xz),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => FileFormat::Packed(Packing::Zip),
            [0x04, 0x22, 0x4D, 0x18, ..] | [0x02, 0x21, 0x4C, 0x18, ..] => FileFormat::OtherArchive(LZ4),
            [b'7', b'z', 0xBC, 0xAF, ..] => FileFormat::OtherArchive("a 7-Zip archive; unpack it first"),
            [b'R', b'a', b'r', b'!', ..] => FileFormat::OtherArchive("a RAR archive; unpack it first"),
            [b'L', b'Z', b'I', b'P', ..] => FileFormat::OtherArchive("an lzip archive; unpack it first"),
            [0x89, b'L', b'Z', b'O', ..] => FileFormat::OtherArchive("an lzop archive; unpack it first"),
            [0x5D, 0, 0, ..] => FileFormat::OtherArchive("an LZMA archive; unpack it first"),
            [0x1F, 0x9D, ..] => FileFormat::OtherArchive("an archive of `compress`; unpack it first"),
            [0xFF, 6, 0, 0, b's', b'N', ..] => FileFormat::OtherArchive("a Snappy archive; unpack it first"),
            _ if head.get(257..262) == Some(b"ustar") => FileFormat::OtherArchive(TAR),
            [b'%', b'P', b'D', b'F', ..] => FileFormat::Foreign("a PDF document; copy the moves out of it as text"),
            [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] | [b'G', b'I', b'F', b'8', ..] => {
                FileFormat::Foreign("a picture; give the moves as PGN text, or the position as a FEN")
            }
            _ if text.starts_with(b"{\\rtf") => FileFormat::Foreign("an RTF document; save it as plain text"),
            _ if is_page(text) => FileFormat::Foreign("an HTML page; download the games themselves"),
            _ if text.starts_with(b"version https://git-lfs") => {
                FileFormat::Foreign("a Git LFS pointer; fetch the file with `git lfs pull`")
            }
            _ if is_binary(head) => FileFormat::Foreign("a binary file; export the games as PGN"),
            _ => FileFormat::Text,
        }
    }
}

/// Whether bytes begin as an archive or a compressed file does.
pub fn is_packed(head: &[u8]) -> bool {
    matches!(FileFormat::of(head), FileFormat::Packed(_))
}

/// What to do with a file that nobody named, in a folder or a zip. A README beside the games is no error.
pub(super) enum FileHandling {
    Read,
    /// It may hold games, so the user must hear what it is.
    PassOver(&'static str),
    Ignore,
}

fn has_ending(name: &Path, endings: &[&str]) -> bool {
    name.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub(super) fn has_read_ending(name: &Path) -> bool {
    has_ending(name, &READ_ENDINGS)
}

/// Whether some line starts with a tag or with White's first move.
fn looks_like_games(head: &[u8]) -> bool {
    // This leaves out byte-order marks, and makes ASCII of UTF-16.
    let ascii: Vec<u8> = head.iter().copied().filter(|byte| (1..0x80).contains(byte)).collect();
    let starts_game = |line: &[u8]| {
        let first_move = line.strip_prefix(b"1.").map(<[u8]>::trim_ascii_start);
        let has_tag = starts_tag(line) && line.contains(&b'"');
        has_tag
            || matches!(first_move, Some([b'a'..=b'h', b'3' | b'4', b' ', ..] | [b'N', b'c' | b'f', b'3', b' ', ..]))
    };
    starts_tag(ascii.trim_ascii_start())
        || ascii.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii_start).any(starts_game)
}

pub(super) fn choose(name: &Path, head: &[u8]) -> FileHandling {
    match FileFormat::of(head) {
        _ if has_read_ending(name) => FileHandling::Read,
        FileFormat::OtherArchive(what) => FileHandling::PassOver(what),
        _ if has_ending(name, &DATABASE_ENDINGS) => FileHandling::PassOver("a chess database; export its games as PGN"),
        _ if has_ending(name, &ARCHIVE_ENDINGS) => {
            FileHandling::PassOver("an archive of another kind; unpack it first")
        }
        // Office documents are zips too.
        FileFormat::Packed(Packing::Zip) | FileFormat::Foreign(_) => FileHandling::Ignore,
        FileFormat::Packed(_) => FileHandling::Read,
        // Documentation quotes games that are not meant to be indexed.
        FileFormat::Text if has_ending(name, &["md", "rst"]) => FileHandling::Ignore,
        FileFormat::Text if looks_like_games(head) => FileHandling::Read,
        FileFormat::Text => FileHandling::Ignore,
    }
}

/// Whether a part of a path is hidden. macOS puts its own data into zips under such names.
pub(super) fn is_hidden(name: &str) -> bool {
    (name.starts_with('.') && !matches!(name, "." | "..")) || name == "__MACOSX"
}
