//! From files, folders and standard input to chunks of text that `pgn` can read.
//!
//! `wildcards` and `folder` find the files, and `format` tells what each is. `chunks` and `members` unpack it,
//! `transcode` and `encoding` make UTF-8 of it, and `chunker` cuts it between games.

mod chunker;
mod chunks;
mod encoding;
mod folder;
mod format;
mod members;
mod seam;
mod stream;
mod transcode;
mod wildcards;

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use self::stream::Stream;
pub(crate) use self::{
    chunks::{Chunks, FileNote, Piece},
    encoding::read_to_string,
};
pub use self::{encoding::Encoding, format::is_packed, wildcards::expand_wildcards};
use crate::{
    error::{Error, Result},
    game::Link,
    pgn::{Entry, ReadOptions, read_chunk},
};

/// Somewhere to read PGN from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// A file, plain or packed.
    File(PathBuf),
    /// Standard input.
    Stdin,
    /// Text that a caller holds already, with a name for messages.
    Text(String, Vec<u8>),
    /// A path that could not be listed, and why.
    Unreadable(PathBuf, String),
    /// A file in a folder that may hold games but is not read, and why.
    PassedOver(PathBuf, &'static str),
}

impl Source {
    /// A folder gives the PGN files and archives below it, `*.pgn` the files that match, and `-` standard input.
    pub fn expand(paths: &[PathBuf]) -> Vec<Source> {
        let expand = |path: PathBuf| match &path {
            _ if path == Path::new("-") => vec![Source::Stdin],
            _ if path.is_dir() => folder::walk(&path).into_iter().map(Source::from).collect(),
            _ => vec![Source::File(path)],
        };
        paths.iter().flat_map(|path| expand_wildcards(path)).flat_map(expand).collect()
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Source::File(path) | Source::Unreadable(path, _) | Source::PassedOver(path, _) => {
                path.display().to_string()
            }
            Source::Stdin => "standard input".into(),
            Source::Text(name, _) => name.clone(),
        }
    }

    /// The size on disk, unless it is a pipe.
    pub fn size(&self) -> Option<u64> {
        match self {
            Source::File(path) => path.metadata().map_or(Some(0), |meta| meta.is_file().then_some(meta.len())),
            Source::Stdin => None,
            Source::Text(_, text) => Some(text.len() as u64),
            Source::Unreadable(..) | Source::PassedOver(..) => Some(0),
        }
    }

    pub(crate) fn chunks(&self) -> Chunks {
        self.chunks_in(None)
    }

    /// Text that is not Unicode is taken to be in `encoding`, or else in the one that it looks most like.
    pub(crate) fn chunks_in(&self, encoding: Option<Encoding>) -> Chunks {
        let stream: io::Result<Stream> = match self {
            Source::File(path) => open(path),
            Source::Stdin => crate::interrupt::stdin(),
            Source::Text(_, text) => Ok(Box::new(io::Cursor::new(text.clone()))),
            Source::Unreadable(_, cause) => Err(io::Error::other(cause.clone())),
            Source::PassedOver(_, cause) => return Chunks::passed_over(self.name(), cause),
        };
        Chunks::open(self.name(), stream, encoding)
    }
}

fn open(path: &Path) -> io::Result<Stream> {
    let advice =
        |error| Link::in_text(&path.to_string_lossy()).map_or(error, |link| io::Error::other(link.to_string()));
    Ok(Box::new(File::open(path).map_err(advice)?))
}

impl From<folder::FolderEntry> for Source {
    fn from(found: folder::FolderEntry) -> Source {
        match found {
            folder::FolderEntry::Games(path) => Source::File(path),
            folder::FolderEntry::PassedOver(path, cause) => Source::PassedOver(path, cause),
            folder::FolderEntry::Unreadable(path, cause) => Source::Unreadable(path, cause),
        }
    }
}

/// All the entries of a source that is small enough to hold, such as a reference.
pub fn read_text(source: &Source, options: ReadOptions) -> impl Iterator<Item = Result<Entry>> {
    source.chunks().flat_map(move |piece| match piece {
        Piece::Games(_, chunk) => read_chunk(&chunk, options).into_iter().map(Ok).collect(),
        Piece::Fault(name, _, cause) => vec![Err(Error::query(format!("{name}: {cause}")))],
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Tag;

    #[test]
    fn utf8_may_be_joined_to_a_code_page_and_utf16_is_read() {
        let text = |name: &[u8]| [b"[White \"", name, b"\"]\n\n1. e4 *\n\n"].concat();
        let white = |text: &[u8]| {
            read_text(&Source::Text("test".into(), text.into()), ReadOptions::default())
                .map(|entry| entry.unwrap().game.unwrap().tags.get(Tag::White).unwrap().to_owned())
                .collect::<Vec<_>>()
        };
        let joined =
            [text("Hübner".as_bytes()), text(b"\xca\xe0\xf0\xef\xee\xe2, \xc0\xed\xe0\xf2\xee\xeb\xe8\xe9")].concat();
        assert_eq!(white(&joined), ["Hübner", "Карпов, Анатолий"]);
        let wide: Vec<u8> =
            "\u{feff}[White \"Hübner\"]\n\n1. e4 *\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(white(&wide), ["Hübner"]);
    }
}
