//! Tells the user of bad input: the first few problems on the terminal, and all of them in a file.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use indicatif::ProgressBar;

use super::Parsed;
use crate::{
    error::{Error, Result},
    output::warn,
    pgn::{Harm, Problem},
};

const SHOWN: u64 = 10;

#[derive(Default)]
pub(crate) struct Reporter {
    rejects: Option<(PathBuf, BufWriter<File>)>,
    strict: bool,
    /// Where the library keeps messages, since it prints none.
    pub kept: Option<Vec<String>>,
    problems: u64,
    /// Files that could not be read to their end.
    pub faults: Vec<String>,
    /// Whether the current source has had a game, or a message.
    source_was_heard_of: bool,
}

pub(crate) fn describe(file: &str, problem: &Problem) -> String {
    let what = match problem.harm {
        Harm::Skipped => "skipped",
        Harm::Truncated => "truncated",
        Harm::Doubtful => "note",
    };
    let players = if problem.players.is_empty() { String::new() } else { format!("{}: ", problem.players) };
    format!("{file}:{}: {players}{what}: {}", problem.line, problem.cause)
}

impl Reporter {
    pub fn new(rejects: Option<&Path>, strict: bool) -> Result<Reporter> {
        let open = |path: &Path| Ok((path.to_owned(), BufWriter::new(File::create(path).map_err(Error::io(path))?)));
        Ok(Reporter { rejects: rejects.map(open).transpose()?, strict, ..Reporter::default() })
    }

    pub fn silent() -> Reporter {
        Reporter { kept: Some(Vec::new()), ..Reporter::default() }
    }

    pub fn wants_everything(&self) -> bool {
        self.strict || self.rejects.is_some()
    }

    fn say(&mut self, message: String, progress: &ProgressBar) {
        match &mut self.kept {
            Some(kept) => kept.push(message),
            None => progress.suspend(|| warn(&message)),
        }
    }

    pub fn take(&mut self, parsed: &Parsed, progress: &ProgressBar) -> Result<()> {
        if let Some((line, cause)) = &parsed.fault {
            let message = format!("{}{}: {cause}", parsed.name, line.map_or(String::new(), |line| format!(":{line}")));
            self.faults.push(message.clone());
            self.say(message, progress);
        }
        for problem in parsed.entries.iter().filter_map(|entry| entry.problem.as_deref()) {
            let message = describe(&parsed.name, problem);
            self.problems += 1;
            if let Some((path, file)) = &mut self.rejects {
                // A line that starts with % is a remark in PGN, so the file can be mended and indexed.
                let text = [b"% ", crate::output::plain(&message).as_bytes(), b"\n", &problem.text, b"\n\n"].concat();
                file.write_all(&text).map_err(Error::io(path))?;
            }
            if self.problems <= SHOWN || self.kept.as_ref().is_some_and(|kept| kept.len() < 10_000) {
                self.say(message, progress);
            }
        }
        self.source_was_heard_of |= parsed.games > 0 || parsed.fault.is_some();
        if parsed.is_end && !std::mem::take(&mut self.source_was_heard_of) && !parsed.was_resumed {
            self.problems += 1;
            self.say(format!("{}: holds no games", parsed.name), progress);
        }
        Ok(())
    }

    /// Whether the run may end with the status of success.
    pub fn finish(mut self) -> Result<bool> {
        if let Some((path, file)) = &mut self.rejects {
            file.flush().map_err(Error::io(path))?;
        }
        match &self.rejects {
            _ if self.problems <= SHOWN => {}
            Some((path, _)) => {
                warn(&format!("{} more problems; {} has them all", self.problems - SHOWN, path.display()))
            }
            None => warn(&format!("{} more problems; --rejects FILE keeps them all", self.problems - SHOWN)),
        }
        Ok(self.faults.is_empty() && !(self.strict && self.problems > 0))
    }
}
