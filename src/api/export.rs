//! A file of results, which appears whole or not at all, and never in the place of the games that it came from.

use std::{
    fs::File,
    io::{self, Seek},
    path::{Path, PathBuf},
};

use crate::{
    error::{Error, Result},
    index::{
        ingest::{full_name, was_indexed},
        source::Source,
        store,
    },
};

/// Results on their way into a file. If it is dropped unfinished, the file stays as it was.
#[derive(Debug)]
pub struct ExportFile {
    path: PathBuf,
    file: File,
    /// False for a device or a pipe, which is written to directly.
    is_draft: bool,
}

/// Why a file must not be written, if there is a reason. `path` is without links.
fn objection(path: &Path, inputs: &[PathBuf], indexes: &[PathBuf]) -> Option<&'static str> {
    let real = |path: &Path| PathBuf::from(full_name(&Source::File(path.into())));
    let folder = path.parent()?;
    let is_input = || Source::expand(inputs).iter().any(|source| Path::new(&full_name(source)) == path);
    if store::is_index(folder) || indexes.iter().any(|index| real(index) == folder) {
        Some("is in an index's folder")
    } else if path.exists() && is_input() {
        Some("is part of the input")
    } else if path.exists() && was_indexed(&store::indexes_in(indexes).unwrap_or_default(), path) {
        Some("is one of the files that the index was made from")
    } else {
        None
    }
}

impl ExportFile {
    /// Fails at once if `path` cannot be written, is one of `inputs` or below them, lies in an index, or is a file that
    /// one of `indexes` has read. Any other file of that name is replaced by [`finish`](Self::finish).
    pub fn create(path: &Path, inputs: &[PathBuf], indexes: &[PathBuf]) -> Result<ExportFile> {
        // This also finds a file that is read-only, or that a spreadsheet on Windows has open.
        match File::options().write(true).open(path) {
            Ok(file) if !path.is_file() => return Ok(ExportFile { path: path.into(), file, is_draft: false }),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(Error::Io(path.into(), error)),
            _ => {}
        }
        let real = PathBuf::from(full_name(&Source::File(path.into())));
        if let Some(objection) = objection(&real, inputs, indexes) {
            return Err(Error::query(format!("{} {objection}; write the results to another file", path.display())));
        }
        // It has no name, so a run that is killed leaves nothing behind.
        let file = tempfile::tempfile_in(real.parent().unwrap_or(&real)).map_err(Error::io(path))?;
        Ok(ExportFile { path: real, file, is_draft: true })
    }

    /// Where the results are to be written meanwhile.
    pub fn writer(&self) -> impl io::Write + '_ {
        &self.file
    }

    /// The file that [`finish`](Self::finish) would replace, if there is one.
    pub fn earlier_file(&self) -> Option<&Path> {
        (self.is_draft && self.path.exists()).then_some(&self.path)
    }

    /// Puts all that was written in the file's place, in one step.
    pub fn finish(mut self) -> Result<()> {
        if !self.is_draft {
            return Ok(());
        }
        let permissions = self.path.metadata().ok().map(|old| old.permissions());
        let fill = |whole: &mut File| {
            permissions.map_or(Ok(()), |permissions| whole.set_permissions(permissions))?;
            self.file.rewind()?;
            io::copy(&mut self.file, whole).map(drop)
        };
        store::fill_atomically(&self.path, fill).map_err(Error::io(&self.path))
    }
}
