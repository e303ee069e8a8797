//! Unpacks an archive of one or more members, which may be padded with zeros, as tapes and some uploads leave it.

use std::io::{self, BufRead, BufReader, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;

use super::stream::Stream;

/// The largest window that `zstd --long` writes: 2 GiB.
const MAX_ZSTD_WINDOW_LOG: u32 = 31;
/// `xz -9` needs 65 MiB.
const MAX_XZ_MEMORY_KIB: u32 = 1 << 20;
const BUFFER_BYTES: usize = 128 << 10;

type MemberReader = BufReader<Stream>;

/// Unpacks one member, and takes no byte beyond it.
pub(super) trait Unpacker: Read + Sized {
    const FORMAT: &str;
    fn open(input: MemberReader) -> io::Result<Self>;
    fn into_input(self) -> MemberReader;
}

pub(super) type Gzip = GzDecoder<MemberReader>;
pub(super) type Bzip2 = BzDecoder<MemberReader>;
pub(super) type Xz = XzReader<MemberReader>;
pub(super) type Zstd = zstd::Decoder<'static, MemberReader>;

impl Unpacker for Gzip {
    const FORMAT: &str = "gzip";

    fn open(input: MemberReader) -> io::Result<Gzip> {
        Ok(GzDecoder::new(input))
    }

    fn into_input(self) -> MemberReader {
        self.into_inner()
    }
}

impl Unpacker for Bzip2 {
    const FORMAT: &str = "bzip2";

    fn open(input: MemberReader) -> io::Result<Bzip2> {
        Ok(BzDecoder::new(input))
    }

    fn into_input(self) -> MemberReader {
        self.into_inner()
    }
}

impl Unpacker for Xz {
    const FORMAT: &str = "xz";

    fn open(input: MemberReader) -> io::Result<Xz> {
        let many_streams = false;
        Ok(XzReader::new_mem_limit(input, many_streams, MAX_XZ_MEMORY_KIB))
    }

    fn into_input(self) -> MemberReader {
        self.into_inner()
    }
}

impl Unpacker for Zstd {
    const FORMAT: &str = "zstd";

    fn open(input: MemberReader) -> io::Result<Zstd> {
        let mut decoder = zstd::Decoder::with_buffer(input)?.single_frame();
        decoder.window_log_max(MAX_ZSTD_WINDOW_LOG)?;
        Ok(decoder)
    }

    fn into_input(self) -> MemberReader {
        self.finish()
    }
}

/// Tells whether anything follows the zeros.
fn skip_zeros(input: &mut MemberReader) -> io::Result<bool> {
    loop {
        let bytes = input.fill_buf()?;
        let (length, zeros) = (bytes.len(), bytes.iter().take_while(|&&byte| byte == 0).count());
        input.consume(zeros);
        if zeros < length || length == 0 {
            return Ok(zeros < length);
        }
    }
}

/// The member in hand, until the last has ended.
pub(super) struct Members<U>(Option<U>);

impl<U: Unpacker> Members<U> {
    pub fn open(stream: Stream) -> io::Result<Members<U>> {
        U::open(BufReader::with_capacity(BUFFER_BYTES, stream)).map(Some).map(Members)
    }
}

impl<U: Unpacker> Read for Members<U> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            if let Some(mut input) = self.0.take().map(U::into_input) {
                self.0 = skip_zeros(&mut input)?.then(|| U::open(input)).transpose()?;
            }
        }
        Ok(0)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use crate::{
        index::source::{Source, read_text},
        pgn::ReadOptions,
    };

    const GAME: &[u8] = b"[White \"A\"]\n\n1. e4 e5 1-0\n\n";

    fn games(bytes: Vec<u8>) -> Result<usize, String> {
        let entries: Result<Vec<_>, _> = read_text(&Source::Text("f".into(), bytes), ReadOptions::default()).collect();
        entries.map(|entries| entries.len()).map_err(|error| error.to_string())
    }

    #[test]
    fn zeros_after_a_member_are_padding_but_zeros_in_the_place_of_its_end_are_damage() {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
        let mut zstd = zstd::Encoder::new(Vec::new(), 1).unwrap();
        zstd.include_checksum(true).unwrap();
        [&mut gzip as &mut dyn Write, &mut bzip2, &mut zstd].iter_mut().for_each(|it| it.write_all(GAME).unwrap());
        for member in [gzip.finish(), bzip2.finish(), zstd.finish()].map(Result::unwrap) {
            assert_eq!(games([&member[..], &member, &[0; 3], &member, &[0; 300_000]].concat()), Ok(3));
            let cut_off = &member[..member.len() - 6];
            for damaged in [cut_off.to_vec(), [cut_off, &[0; 512]].concat(), [&member[..], b"\0\0more"].concat()] {
                assert!(games(damaged).unwrap_err().contains("cut off or damaged"));
            }
        }
    }

    #[test]
    fn an_archive_that_needs_too_much_memory_is_not_called_damaged() {
        // A frame with a window of 4 GiB, and one last block of one byte.
        let frame = b"\x28\xb5\x2f\xfd\x00\xb0\x09\x00\x00*";
        let error = games(frame.to_vec()).unwrap_err();
        assert!(error.contains("needs more memory") && !error.contains("damaged"), "{error}");
    }
}
