//! A file of measurements, one JSON object a line, for work that is done away from the index.
//!
//! Stability: these files may be applied by a later version, so their lines never change shape.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Settings;
use crate::{
    error::{Error, Result},
    game::{GameId, Measurement, MovesId},
};

const START: &[u8] = b"{\"id\":";
const LONGEST_LINE: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
struct Entry<M> {
    id: String,
    measurement: M,
}

/// Each measurement, with the offset at which its line ends. A last line that a kill cut short is passed over.
fn entries(path: &Path) -> Result<impl Iterator<Item = Result<(MovesId, Measurement, u64)>>> {
    let (mut reader, mut offset) = (BufReader::new(File::open(path).map_err(Error::io(path))?), 0);
    Ok((1..).map_while(move |number| {
        let mut line = Vec::new();
        if let Err(error) = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
            return Some(Err(Error::Io(path.into(), error)));
        }
        offset += line.len() as u64;
        let is_cut = !line.ends_with(b"\n") && (line.starts_with(START) || START.starts_with(&line));
        let parse = || {
            let entry: Entry<Measurement> = serde_json::from_slice(&line).map_err(|error| error.to_string())?;
            Ok((entry.id.parse::<GameId>()?.moves, entry.measurement, offset))
        };
        (!is_cut).then(|| {
            parse().map_err(|cause: String| {
                Error::query(format!(
                    "{}:{number}: this is not a measurement from `pgnlike enrich` ({cause})",
                    path.display()
                ))
            })
        })
    }))
}

pub(crate) fn read(path: &Path) -> Result<impl Iterator<Item = Result<(MovesId, Measurement)>>> {
    Ok(entries(path)?.map(|entry| entry.map(|(id, measurement, _)| (id, measurement))))
}

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Opens the file to add to it, and gives the games for which it has enough already.
    pub fn open(path: &Path, settings: &Settings) -> Result<(Journal, FxHashSet<MovesId>)> {
        let mut file = File::options().write(true).create(true).truncate(false).open(path).map_err(Error::io(path))?;
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(Error::Locked(path.into()));
        }
        let (mut done, mut whole) = (FxHashSet::default(), 0);
        for entry in entries(path)? {
            let (id, measurement, end) = entry?;
            done.extend(settings.is_met_by(&measurement).then_some(id));
            whole = end;
        }
        file.set_len(whole).and_then(|()| file.seek(SeekFrom::End(0))).map_err(Error::io(path))?;
        Ok((Journal { path: path.into(), file }, done))
    }

    pub fn append(&mut self, measurements: &[(MovesId, Measurement)]) -> Result<()> {
        let line = |(id, measurement): &(MovesId, Measurement)| {
            serde_json::to_string(&Entry { id: GameId::from(*id).to_string(), measurement }).unwrap_or_default() + "\n"
        };
        let text: String = measurements.iter().map(line).collect();
        self.file.write_all(text.as_bytes()).and_then(|()| self.file.sync_data()).map_err(Error::io(&self.path))
    }
}
