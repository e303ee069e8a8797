//! The PGN that a command reads, and the telling of its problems.

use std::{fs::File, io::Read, path::Path};

use super::{args::InputArgs, terminal::ProgressDisplay};
use crate::{Error, IngestOptions, Reporter, Result, Source, Troubles, full_name, render::warn};

/// The problems that are shown on the terminal.
pub(super) const SHOWN: u64 = 10;

/// Refuses to write the rejects over anything but earlier rejects.
fn check_rejects(rejects: &Path, sources: &[Source]) -> Result<()> {
    let name = rejects.display();
    let own = full_name(&Source::File(rejects.into()));
    if sources.iter().any(|source| full_name(source) == own) {
        return Err(Error::query(format!("{name} is part of the input; name another file with --rejects")));
    }
    // With its value forgotten, the flag takes the first of the files to index.
    let mut first = [b'%'];
    if File::open(rejects).and_then(|mut file| file.read(&mut first)).is_err() || first != *b"%" {
        return Err(Error::query(format!("{name} holds something other than rejects, and was left untouched")));
    }
    Ok(())
}

impl InputArgs {
    pub fn options(&self) -> IngestOptions<'static> {
        IngestOptions { no_annotations: self.no_annotations, encoding: self.encoding, ..IngestOptions::default() }
    }

    pub fn open<'a>(&self, progress: &'a ProgressDisplay) -> Result<(Vec<Source>, Reporter<'a>)> {
        let sources = Source::expand(&self.paths);
        let mut reporter = Reporter::new(progress, SHOWN);
        reporter.is_strict = self.strict;
        if let Some(rejects) = &self.rejects {
            if rejects.is_file() {
                check_rejects(rejects, &sources)?;
            }
            reporter.keep_rejects(rejects)?;
        }
        Ok((sources, reporter))
    }
}

/// Says how many problems were not shown.
pub(super) fn tell_untold(troubles: &Troubles, rejects: Option<&Path>) {
    match (troubles.untold, rejects) {
        (0, _) => {}
        (more, Some(file)) => warn(&format!("{more} more problems; {} has them all", file.display())),
        (more, None) => warn(&format!("{more} more problems; --rejects FILE keeps them all")),
    }
}

/// Says what is left to say, for a command that prints no summary. Gives whether it may end in success.
pub(super) fn conclude(reporter: Reporter, rejects: Option<&Path>) -> Result<bool> {
    let troubles = reporter.finish()?;
    tell_untold(&troubles, rejects);
    troubles.guesses.iter().for_each(|guess| warn(guess));
    Ok(troubles.is_success)
}
