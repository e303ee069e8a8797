//! Unpacks one source, and hands out its text a chunk at a time.

use std::{
    fs::File,
    io::{self, Read, Seek},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use zip::ZipArchive;

use super::{
    chunker::Chunker,
    encoding::{Decoder, Encoding},
    format::{FileFormat, FileHandling, Packing, choose, is_hidden},
    members::{Bzip2, Gzip, Members, Unpacker, Xz, Zstd},
    stream::{Counted, EndsIn, Stream, Unpacked, broken_archive, peek},
};
use crate::pgn::Chunk;

/// Archives within archives are followed this deep.
const MAX_WRAPPINGS: usize = 4;

/// A chunk with the name of its file, or the line at which a file ends early and why.
pub(crate) enum Piece {
    Games(Arc<str>, Chunk),
    Fault(Arc<str>, Option<u64>, String),
}

/// What the user should hear about a file, although it did not stop the reading.
#[derive(Debug, PartialEq)]
pub(crate) enum FileNote {
    Guessed { file: Arc<str>, encoding: Encoding },
    PassedOver { file: Arc<str>, what: &'static str },
}

impl FileNote {
    pub fn is_problem(&self) -> bool {
        matches!(self, FileNote::PassedOver { .. })
    }
}

enum Content {
    Text { chunker: Chunker<Stream>, decoder: Decoder },
    Zip(Box<Zip>),
    Fault(io::Error),
    Finished,
}

/// The chunks of one source. They are the same on every reading, so a count of them is a bookmark.
pub(crate) struct Chunks {
    name: Arc<str>,
    bytes_read: Arc<AtomicU64>,
    content: Content,
    notes: Vec<FileNote>,
}

impl Chunks {
    pub(super) fn open(name: String, stream: io::Result<Stream>, encoding: Option<Encoding>) -> Chunks {
        let bytes_read = Arc::<AtomicU64>::default();
        let counted = stream.map(|stream| Box::new(Counted { stream, bytes: bytes_read.clone() }) as Stream);
        Chunks { bytes_read, ..Chunks::new(name, counted.and_then(|stream| unpack(stream, 0, encoding))) }
    }

    pub(super) fn passed_over(name: String, what: &'static str) -> Chunks {
        let mut chunks = Chunks::new(name, Ok(Content::Finished));
        chunks.notes.push(FileNote::PassedOver { file: chunks.name.clone(), what });
        chunks
    }

    fn new(name: String, content: io::Result<Content>) -> Chunks {
        let content = content.unwrap_or_else(Content::Fault);
        Chunks { name: name.into(), bytes_read: Arc::default(), content, notes: Vec::new() }
    }

    /// Bytes taken from the source so far, before unpacking.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Relaxed)
    }

    /// Those that have come up since the last call.
    pub fn take_notes(&mut self) -> Vec<FileNote> {
        std::mem::take(&mut self.notes)
    }
}

impl Iterator for Chunks {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        let name = self.name.clone();
        match &mut self.content {
            Content::Text { chunker, decoder } => Some(match chunker.next()? {
                Ok(raw) => {
                    let told = decoder.guesses.len();
                    let chunk = decoder.chunk(raw);
                    let new_guess = decoder.guesses.get(told);
                    self.notes.extend(new_guess.map(|&encoding| FileNote::Guessed { file: name.clone(), encoding }));
                    Piece::Games(name, chunk)
                }
                Err(fault) => Piece::Fault(name, Some(chunker.line()), fault.to_string()),
            }),
            Content::Zip(zip) => zip.next_piece(&name, &mut self.notes),
            Content::Fault(fault) => {
                let piece = Piece::Fault(name, None, fault.to_string());
                self.content = Content::Finished;
                Some(piece)
            }
            Content::Finished => None,
        }
    }
}

/// Takes off one wrapping after another. `wrappings` have come off already.
fn unpack(stream: Stream, wrappings: usize, encoding: Option<Encoding>) -> io::Result<Content> {
    fn unpacked<U: Unpacker + Send + 'static>(stream: Stream) -> io::Result<Stream> {
        Ok(Box::new(Unpacked { unpacker: Members::<U>::open(stream)?, format: U::FORMAT }))
    }
    let (head, stream) = peek(stream)?;
    let inner = match FileFormat::of(&head) {
        FileFormat::Text => {
            return Ok(Content::Text { chunker: Chunker::new(stream, encoding), decoder: Decoder::new(encoding) });
        }
        FileFormat::OtherArchive(what) | FileFormat::Foreign(what) => {
            return Err(io::Error::other(format!("this is not PGN but {what}")));
        }
        FileFormat::Packed(_) if wrappings == MAX_WRAPPINGS => {
            return Err(io::Error::other("archives are nested too deeply; unpack it first"));
        }
        FileFormat::Packed(Packing::Zip) => {
            return Ok(Content::Zip(Box::new(Zip::open(stream, wrappings + 1, encoding)?)));
        }
        FileFormat::Packed(Packing::Zstd) => unpacked::<Zstd>(stream)?,
        FileFormat::Packed(Packing::Gzip) => unpacked::<Gzip>(stream)?,
        FileFormat::Packed(Packing::Bzip2) => unpacked::<Bzip2>(stream)?,
        FileFormat::Packed(Packing::Xz) => unpacked::<Xz>(stream)?,
    };
    unpack(inner, wrappings + 1, encoding)
}

struct Zip {
    archive: ZipArchive<File>,
    /// How many wrappings are off once a member is out.
    wrappings: usize,
    encoding: Option<Encoding>,
    next_member: usize,
    member: Option<Chunks>,
}

impl Zip {
    /// A zip's directory is at its end, so the stream is spooled to a temporary file first.
    fn open(mut stream: Stream, wrappings: usize, encoding: Option<Encoding>) -> io::Result<Zip> {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut stream, &mut file)?;
        let archive = ZipArchive::new(file).map_err(|error| broken_archive("zip", error))?;
        Ok(Zip { archive, wrappings, encoding, next_member: 0, member: None })
    }

    fn next_piece(&mut self, zip_name: &str, notes: &mut Vec<FileNote>) -> Option<Piece> {
        loop {
            if let Some(member) = &mut self.member {
                let piece = member.next();
                notes.append(&mut member.notes);
                if piece.is_some() {
                    return piece;
                }
            }
            let index = self.next_member;
            let path = self.archive.name_for_index(index)?.to_owned();
            self.next_member += 1;
            self.member = self.open_member(index, &path, format!("{zip_name}:{path}"));
        }
    }

    fn open_member(&mut self, index: usize, path: &str, name: String) -> Option<Chunks> {
        if path.ends_with(['/', '\\']) || path.split(['/', '\\']).any(is_hidden) {
            return None;
        }
        let (head, stream) = match self.extract(index).and_then(peek) {
            Ok(opened) => opened,
            Err(error) => return Some(Chunks::new(name, Err(error))),
        };
        match choose(Path::new(path), &head) {
            FileHandling::Read => Some(Chunks::new(name, unpack(stream, self.wrappings, self.encoding))),
            FileHandling::PassOver(what) => Some(Chunks::passed_over(name, what)),
            FileHandling::Ignore => None,
        }
    }

    /// A member borrows its archive, so it too is read through a temporary file.
    fn extract(&mut self, index: usize) -> io::Result<Stream> {
        let member =
            self.archive.by_index(index).map_err(|error| io::Error::other(format!("{error}; unpack it first")))?;
        let mut file = tempfile::tempfile()?;
        let copied = io::copy(&mut Unpacked { unpacker: member, format: "zip" }, &mut file);
        file.rewind()?;
        Ok(Box::new(file.chain(EndsIn(copied.err()))))
    }
}
