//! A month of Lichess, which is indexed as it arrives and never stored.
//!
//! The file is a row of zstd frames that can each be unpacked alone. So a download goes on from the frame in which the
//! next game begins, and not from the start of some 30 GB.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use ureq::http::{StatusCode, header};
use zstd::stream::raw::{DParameter, Decoder, Operation};

use super::{Failure, games::WholeGames, http::Download, request::Month, run::FetchRun};
use crate::{text::grouped, watcher::Work};

/// The largest window that `zstd --long` writes: 2 GiB.
const MAX_WINDOW_LOG: u32 = 31;
const TEXT_BLOCK_BYTES: usize = 256 << 10;

/// Tells whether the server still has the same file.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct FileVersion {
    bytes: Option<u64>,
    etag: Option<String>,
}

/// A place in the file's text.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct TextPlace {
    /// Where its frame begins in the file.
    frame: u64,
    /// How much of that frame's text is before it.
    text: u64,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct MonthBookmark {
    version: FileVersion,
    next_game: TextPlace,
    is_finished: bool,
}

struct FrameStart {
    in_file: u64,
    /// From the first frame that was unpacked.
    in_text: u64,
}

/// Unpacks frames, and knows where each began.
struct Frames {
    decoder: Decoder<'static>,
    starts: VecDeque<FrameStart>,
    file_bytes: u64,
    text_bytes: u64,
    text: Vec<u8>,
}

fn damaged(error: std::io::Error) -> Failure {
    Failure::Broken(format!("the file is damaged ({error})"))
}

impl Frames {
    fn from(offset: u64) -> Result<Frames, Failure> {
        let mut decoder = Decoder::new().map_err(damaged)?;
        decoder.set_parameter(DParameter::WindowLogMax(MAX_WINDOW_LOG)).map_err(damaged)?;
        let starts = [FrameStart { in_file: offset, in_text: 0 }].into();
        Ok(Frames { decoder, starts, file_bytes: offset, text_bytes: 0, text: vec![0; TEXT_BLOCK_BYTES] })
    }

    /// Takes some of the input, and gives some text. `None` when it needs more input.
    fn unpack(&mut self, input: &mut &[u8]) -> Result<Option<&[u8]>, Failure> {
        let step = self.decoder.run_on_buffers(input, &mut self.text).map_err(damaged)?;
        if step.bytes_read == 0 && step.bytes_written == 0 {
            return Ok(None);
        }
        *input = &input[step.bytes_read..];
        self.file_bytes += step.bytes_read as u64;
        self.text_bytes += step.bytes_written as u64;
        if step.remaining == 0 {
            self.starts.push_back(FrameStart { in_file: self.file_bytes, in_text: self.text_bytes });
        }
        Ok(Some(&self.text[..step.bytes_written]))
    }

    /// No later call may ask for an earlier place.
    fn place(&mut self, in_text: u64) -> TextPlace {
        while self.starts.get(1).is_some_and(|next| next.in_text <= in_text) {
            self.starts.pop_front();
        }
        TextPlace { frame: self.starts[0].in_file, text: in_text - self.starts[0].in_text }
    }

    fn is_between_frames(&self) -> bool {
        self.text_bytes > 0 && self.starts.back().is_some_and(|last| last.in_file == self.file_bytes)
    }
}

/// The file's version, and the offset at which the answer begins. A server may ignore a range, and send it all.
fn version_and_offset(download: &Download) -> Option<(FileVersion, u64)> {
    let etag = download.header(header::ETAG).map(String::from);
    let number = |text: &str| text.parse().ok();
    if download.status == StatusCode::OK {
        return Some((FileVersion { bytes: download.header(header::CONTENT_LENGTH).and_then(number), etag }, 0));
    }
    let (range, bytes) = download.header(header::CONTENT_RANGE)?.strip_prefix("bytes ")?.split_once('/')?;
    Some((FileVersion { bytes: number(bytes), etag }, number(range.split_once('-')?.0)?))
}

/// Gives the download, and the offset at which it begins, which is not after the bookmark.
fn resume<'a>(
    run: &mut FetchRun<'a, '_>,
    month: Month,
    at: &mut MonthBookmark,
) -> Result<(Download<'a>, u64), Failure> {
    let path = format!("/standard/lichess_db_standard_rated_{month}.pgn.zst");
    let range = format!("bytes={}-", at.next_game.frame);
    let mut headers = vec![(header::ACCEPT_ENCODING, "identity")];
    headers.extend((at.next_game.frame > 0).then_some((header::RANGE, range.as_str())));
    let unknown = || format!("Lichess has not published {month}; a month appears some days after its end");
    let download = run.client.get(&path, &headers).map_err(|failure| failure.if_not_found(unknown))?;
    run.note_that_it_exists()?;
    match version_and_offset(&download) {
        Some((version, offset)) if version == at.version && offset <= at.next_game.frame => Ok((download, offset)),
        Some((version, 0)) => {
            *at = MonthBookmark { version, ..MonthBookmark::default() };
            Ok((download, 0))
        }
        _ => {
            *at = MonthBookmark::default();
            Err(Failure::Broken("the file has changed, and is read from its start".into()))
        }
    }
}

/// Takes up to `count` bytes off the front, and counts down.
fn skip(bytes: &mut &[u8], count: &mut u64) {
    let skipped = bytes.len().min(usize::try_from(*count).unwrap_or(usize::MAX));
    *bytes = &bytes[skipped..];
    *count -= skipped as u64;
}

pub(super) fn pull(run: &mut FetchRun, month: Month, at: &mut MonthBookmark) -> Result<(), Failure> {
    if at.is_finished {
        return Ok(());
    }
    let (mut download, offset) = resume(run, month, at)?;
    run.watcher.begin(Work::Download(at.version.bytes.map(|bytes| bytes.saturating_sub(offset))));
    let mut frames = Frames::from(at.next_game.frame)?;
    let mut known_bytes = at.next_game.frame - offset;
    let mut known_text = at.next_game.text;
    let mut next_game = at.next_game.text;
    let mut games = WholeGames::default();
    while let Some(block) = download.block()? {
        run.watcher.advance(block.len() as u64);
        let mut input = &block[..];
        skip(&mut input, &mut known_bytes);
        while let Some(mut text) = frames.unpack(&mut input)? {
            skip(&mut text, &mut known_text);
            let whole = games.push(text)?;
            run.add_text(&whole);
            next_game += whole.len() as u64;
            at.next_game = frames.place(next_game);
            run.commit_if_due(at)?;
        }
        run.commit_if_due(at)?;
        let summary = run.summary();
        run.watcher.status(&format!(
            "{} games read, {} taken",
            grouped(summary.seen),
            grouped(summary.seen - summary.skipped)
        ));
    }
    if !frames.is_between_frames() || at.version.bytes.is_some_and(|bytes| bytes != frames.file_bytes) {
        return Err(Failure::cut_off());
    }
    run.add_text(&games.finish()?);
    at.is_finished = true;
    Ok(())
}
