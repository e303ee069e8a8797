//! Reports bad input: the first few problems to a watcher, and all of them to a file.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::input::Parsed;
use crate::{
    error::{Error, Result},
    index::source::{Encoding, FileNote},
    text::plain,
    watcher::Watcher,
};

/// Hears of the problems in some PGN, and passes them on.
pub struct Reporter<'a> {
    /// Is told of the progress, and of the first problems.
    pub watcher: &'a dyn Watcher,
    /// Any problem makes the run a failure, and not just a file that cannot be read.
    pub is_strict: bool,
    most_told: u64,
    rejects: Option<(PathBuf, BufWriter<File>)>,
    problems: u64,
    faults: Vec<String>,
    guesses: Vec<Guess>,
    /// Whether the current source has had a game, or a message.
    source_was_heard_of: bool,
}

/// An encoding that was guessed, and for which files.
struct Guess {
    encoding: Encoding,
    first_file: Arc<str>,
    further_files: usize,
}

impl Guess {
    fn sentence(&self) -> String {
        let further = if self.further_files == 0 { String::new() } else { format!(" and {} more", self.further_files) };
        format!(
            "guessed the encoding {} for {}{further}; if names look wrong, name another with --encoding",
            self.encoding, self.first_file
        )
    }
}

/// What is left to say of some PGN once it has been read.
pub struct Troubles {
    /// Files that could not be read to their end.
    pub faults: Vec<String>,
    /// A sentence on each encoding that was guessed.
    pub guesses: Vec<String>,
    /// Problems that the watcher was spared.
    pub untold: u64,
    /// Whether every file was read to its end, and in a strict run without a problem.
    pub is_success: bool,
}

impl<'a> Reporter<'a> {
    /// One that tells the watcher of so many problems at most.
    pub fn new(watcher: &'a dyn Watcher, most_told: u64) -> Reporter<'a> {
        Reporter {
            watcher,
            is_strict: false,
            most_told,
            rejects: None,
            problems: 0,
            faults: Vec::new(),
            guesses: Vec::new(),
            source_was_heard_of: false,
        }
    }

    /// Every problem is to go into this file, with its game's text.
    pub fn keep_rejects(&mut self, path: &Path) -> Result<()> {
        self.rejects = Some((path.into(), BufWriter::new(File::create(path).map_err(Error::io(path))?)));
        Ok(())
    }

    pub(crate) fn wants_everything(&self) -> bool {
        self.is_strict || self.rejects.is_some()
    }

    fn tell(&mut self, message: &str, game_text: &[u8]) -> Result<()> {
        self.problems += 1;
        if let Some((path, file)) = &mut self.rejects {
            // A line that starts with % is a remark in PGN, so the file can be mended and indexed.
            let text = [b"% ", plain(message).as_bytes(), b"\n", game_text, b"\n\n"].concat();
            file.write_all(&text).map_err(Error::io(path))?;
        }
        if self.problems <= self.most_told {
            self.watcher.warn(message);
        }
        Ok(())
    }

    fn note_guess(&mut self, file: &Arc<str>, encoding: Encoding) {
        match self.guesses.iter_mut().find(|guess| guess.encoding == encoding) {
            Some(guess) => guess.further_files += 1,
            None => self.guesses.push(Guess { encoding, first_file: file.clone(), further_files: 0 }),
        }
    }

    pub(crate) fn take(&mut self, parsed: &Parsed) -> Result<()> {
        for note in &parsed.notes {
            match note {
                FileNote::Guessed { file, encoding } => self.note_guess(file, *encoding),
                FileNote::PassedOver { file, what } => {
                    self.source_was_heard_of = true;
                    self.tell(&format!("{file}: not read, as it is {what}"), b"")?;
                }
            }
        }
        if let Some((line, cause)) = &parsed.fault {
            let message = format!("{}{}: {cause}", parsed.name, line.map_or(String::new(), |line| format!(":{line}")));
            self.watcher.warn(&message);
            self.faults.push(message);
        }
        for problem in parsed.entries.iter().filter_map(|entry| entry.problem.as_deref()) {
            self.tell(&problem.describe(&parsed.name), &problem.text)?;
        }
        self.source_was_heard_of |= parsed.games > 0 || parsed.fault.is_some();
        if parsed.is_end && !std::mem::take(&mut self.source_was_heard_of) && !parsed.was_resumed {
            self.problems += 1;
            self.watcher.warn(&format!("{}: holds no games; PGN is text with moves such as 1. e4 e5", parsed.name));
        }
        Ok(())
    }

    /// Ends the reading.
    pub fn finish(mut self) -> Result<Troubles> {
        if let Some((path, file)) = &mut self.rejects {
            file.flush().map_err(Error::io(path))?;
        }
        let is_success = self.faults.is_empty() && !(self.is_strict && self.problems > 0);
        Ok(Troubles {
            faults: self.faults,
            guesses: self.guesses.iter().map(Guess::sentence).collect(),
            untold: self.problems.saturating_sub(self.most_told),
            is_success,
        })
    }
}
