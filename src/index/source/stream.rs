//! Small adapters for streams of bytes.

use std::{
    io::{self, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

pub(super) type Stream = Box<dyn Read + Send>;

/// Enough to tell a file's format by, and to reach the first tag after a title.
const HEAD_BYTES: u64 = 4096;

/// The first bytes, and the whole stream again.
pub(super) fn peek(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    let rest: Stream = match stream.by_ref().take(HEAD_BYTES).read_to_end(&mut head) {
        Ok(_) => stream,
        Err(error) if head.is_empty() => return Err(error),
        Err(error) => Box::new(EndsIn(Some(error))),
    };
    Ok((head.clone(), Box::new(io::Cursor::new(head).chain(rest))))
}

/// No bytes, and the error if there is one.
pub(super) struct EndsIn(pub Option<io::Error>);

impl Read for EndsIn {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

pub(super) struct Counted {
    pub stream: Stream,
    pub bytes: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.bytes.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}

/// Says of an unpacker's errors whether the archive or the machine is at fault.
pub(super) struct Unpacked<R> {
    pub unpacker: R,
    pub format: &'static str,
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.unpacker.read(buffer).map_err(|error| match error.raw_os_error() {
            // The disk failed to give the bytes.
            Some(_) => error,
            None if lacks_memory(&error) => io::Error::other(format!(
                "unpacking this {} archive needs more memory than is available ({error}); unpack it on a larger machine",
                self.format
            )),
            None => broken_archive(self.format, error),
        })
    }
}

/// zstd gives its errors only as text.
fn lacks_memory(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::OutOfMemory || error.to_string().contains(" memory")
}

pub(super) fn broken_archive(format: &str, error: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("the {format} archive is cut off or damaged ({error}); download it again"))
}
