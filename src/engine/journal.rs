//! A file of measurements, one JSON object a line, for work that is done away from the index.
//!
//! Stability: these files may be applied by a later version, so their lines never change shape.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::settings::EngineSettings;
use crate::{
    error::{Error, Result},
    game::{GameId, Measurement, MovesId},
    pgn::BOM,
};

const START: &[u8] = b"{\"id\":";
const LONGEST_LINE: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
struct JournalLine<M> {
    id: String,
    measurement: M,
}

/// The measurements of a file. A last line that a kill cut short is passed over.
struct Entries<R> {
    path: PathBuf,
    reader: BufReader<R>,
    line_number: u64,
    bytes_read: u64,
    /// The length of the file up to the last measurement's closing brace.
    whole_bytes: u64,
}

fn parse(line: &[u8]) -> Result<(MovesId, Measurement), String> {
    let entry: JournalLine<Measurement> = serde_json::from_slice(line).map_err(|error| error.to_string())?;
    Ok((entry.id.parse::<GameId>()?.moves, entry.measurement))
}

/// Whether a line is the beginning of a measurement, and holds no whole one.
fn is_cut_short(line: &[u8]) -> bool {
    let first_value = serde_json::Deserializer::from_slice(line).into_iter::<IgnoredAny>().next();
    (line.starts_with(START) || START.starts_with(line)) && !matches!(first_value, Some(Ok(_)))
}

impl<R: Read> Entries<R> {
    fn new(path: &Path, file: R) -> Self {
        Entries { path: path.into(), reader: BufReader::new(file), line_number: 0, bytes_read: 0, whole_bytes: 0 }
    }

    fn read_next(&mut self) -> Result<Option<(MovesId, Measurement)>> {
        loop {
            let mut line = Vec::new();
            self.reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(Error::io(&self.path))?;
            let line_start = self.bytes_read;
            self.bytes_read += line.len() as u64;
            self.line_number += 1;
            let is_last = !line.ends_with(b"\n") && (line.len() as u64) < LONGEST_LINE;
            let text = line.strip_prefix(BOM).unwrap_or(&line).trim_ascii();
            match parse(text) {
                Ok(entry) => {
                    self.whole_bytes = line_start + line.trim_ascii_end().len() as u64;
                    return Ok(Some(entry));
                }
                Err(_) if is_last && is_cut_short(text) => return Ok(None),
                Err(_) if text.is_empty() => {}
                Err(cause) => {
                    let place = format!("{}:{}", self.path.display(), self.line_number);
                    return Err(Error::query(format!(
                        "{place}: this is not a measurement from `pgnlike enrich` ({cause})"
                    )));
                }
            }
        }
    }
}

pub(crate) fn read(path: &Path) -> Result<impl Iterator<Item = Result<(MovesId, Measurement)>>> {
    let mut entries = Entries::new(path, File::open(path).map_err(Error::io(path))?);
    Ok(std::iter::from_fn(move || entries.read_next().transpose()))
}

/// The lines of a file that holds these measurements.
pub(crate) fn text(measurements: &[(MovesId, Measurement)]) -> String {
    let line = |(id, measurement): &(MovesId, Measurement)| {
        serde_json::to_string(&JournalLine { id: GameId::from(*id).to_string(), measurement }).unwrap_or_default()
            + "\n"
    };
    measurements.iter().map(line).collect()
}

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Opens the file to add to it, and gives the games for which it has enough already.
    pub fn open(path: &Path, settings: &EngineSettings) -> Result<(Journal, FxHashSet<MovesId>)> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(Error::io(path))?;
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(Error::Locked(path.into()));
        }
        // Windows lets only the handle that holds the lock read the file.
        let mut entries = Entries::new(path, &file);
        let mut done = FxHashSet::default();
        while let Some((id, measurement)) = entries.read_next()? {
            done.extend(settings.is_met_by(&measurement).then_some(id));
        }
        let whole_bytes = entries.whole_bytes;
        let mut journal = Journal { path: path.into(), file };
        journal.go_on_after(whole_bytes).map_err(Error::io(path))?;
        Ok((journal, done))
    }

    /// Drops what follows the last whole measurement, and ends that one's line.
    fn go_on_after(&mut self, whole_bytes: u64) -> io::Result<()> {
        self.file.set_len(whole_bytes)?;
        self.file.seek(SeekFrom::End(0))?;
        if whole_bytes > 0 { self.file.write_all(b"\n") } else { Ok(()) }
    }

    pub fn append(&mut self, measurements: &[(MovesId, Measurement)]) -> Result<()> {
        let text = text(measurements);
        self.file.write_all(text.as_bytes()).and_then(|()| self.file.sync_data()).map_err(Error::io(&self.path))
    }
}
