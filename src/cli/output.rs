//! Where a command's results go: to standard output, or to the file that `--out` names.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::{Arg, ArgMatches, ValueEnum, parser::ValueSource, value_parser};

use super::{args::Common, terminal::Status};
use crate::{
    CsvRecord, Detail, Error, ExportFile, Result, csv_records, expand_wildcards, interrupt, json_line,
    render::{Format, Paint, Printer, note},
};

/// `enrich` and `upgrade` have an `out` of their own.
const OUT: &str = "export";
const PACKED_ENDINGS: [&str; 9] = ["zst", "zstd", "gz", "tgz", "bz2", "xz", "zip", "7z", "rar"];
/// The arguments that are not declared as paths, but can be files or patterns for them.
const MAY_BE_PATHS: [&str; 2] = ["like", "words"];

/// For the commands that give results, as opposed to a summary of their work.
pub(super) fn out_flag() -> Arg {
    Arg::new(OUT)
        .long("out")
        .short('o')
        .alias("output")
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf))
        .help("Write the results to this file, as UTF-8; without --format, its ending chooses one")
        .help_heading("Output")
}

fn format_by_ending(path: &Path) -> Option<Format> {
    match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "jsonl" | "ndjson" => Some(Format::Json),
        "htm" => Some(Format::Html),
        ending => Format::from_str(ending, false).ok(),
    }
}

/// Whatever the command may read. Besides paths, a word or a reference can name a file.
fn inputs(arguments: &ArgMatches) -> Vec<PathBuf> {
    let mut inputs = Vec::new();
    for id in arguments.ids().map(|id| id.as_str()).filter(|id| ![OUT, "index"].contains(id)) {
        let is_path = arguments.try_get_many::<PathBuf>(id).is_ok();
        let is_expanded = is_path || MAY_BE_PATHS.contains(&id);
        let expand = |value: &Path| if is_expanded { expand_wildcards(value) } else { vec![value.into()] };
        let named = arguments.get_raw(id).into_iter().flatten().flat_map(|value| expand(value.as_ref()));
        inputs.extend(named.filter(|path| is_path || path.is_file()));
    }
    inputs
}

impl Common {
    /// Sends the results to the file that a command's `arguments` name, if they name one.
    pub fn redirect(&mut self, arguments: &ArgMatches) -> Result<()> {
        let named = arguments.try_get_one::<PathBuf>(OUT).ok().flatten();
        let Some(path) = named.filter(|path| path.as_os_str() != "-") else { return Ok(()) };
        if path.extension().is_some_and(|ending| PACKED_ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it))) {
            let path = path.display();
            return Err(Error::query(format!(
                "{path}: --out does not pack files; name a plain one, and pack it after"
            )));
        }
        if arguments.value_source("format") != Some(ValueSource::CommandLine) {
            self.format = format_by_ending(path).unwrap_or(self.format);
        }
        self.output = Output::File(ExportFile::create(path, &inputs(arguments), &self.index)?);
        Ok(())
    }
}

#[derive(Default)]
pub(super) enum Output {
    #[default]
    Standard,
    File(ExportFile),
}

impl Output {
    pub fn paint(&self) -> Paint {
        match self {
            Output::Standard => Paint::for_stdout(),
            Output::File(_) => Paint::default(),
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Output::Standard) && io::stdout().is_terminal()
    }

    fn writer(&self) -> Box<dyn Write + '_> {
        match self {
            Output::Standard => Box::new(self.paint().stdout()),
            Output::File(file) => Box::new(file.writer()),
        }
    }

    pub fn printer(&self, format: Format, detail: Detail) -> Printer<impl Write + '_> {
        Printer::new(self.writer(), format, detail, self.paint())
    }

    pub fn print(&self, text: &str) -> Result<()> {
        let mut out = self.writer();
        out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Error::Output)
    }

    /// For results that are not games, and so have no PGN form.
    pub fn print_records<T: CsvRecord>(
        &self,
        format: Format,
        records: &[T],
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        let mut out = io::BufWriter::new(self.writer());
        let mut write = |text: String| out.write_all(text.as_bytes());
        let written = match format {
            Format::Json => records.iter().map(json_line).try_for_each(write),
            Format::Csv => csv_records(records).try_for_each(write),
            Format::Table | Format::Pgn | Format::Html => write(text()),
        };
        written.and_then(|()| out.flush()).map_err(Error::Output)
    }

    /// After trouble the results may have gaps, so they replace no file. Nor does a search that found nothing.
    pub fn finish(self, status: Status) -> Result<()> {
        let Output::File(file) = self else { return Ok(()) };
        match file.earlier_file().filter(|_| status != Status::Done) {
            Some(earlier) if status == Status::NothingFound => {
                note(&format!("{} was left as it was, since nothing was found", earlier.display()));
                Ok(())
            }
            Some(earlier) => Err(Error::query(format!(
                "{} was left as it was, since the results are not complete; a new file would take them",
                earlier.display()
            ))),
            None if interrupt::requested() => Ok(()),
            None => file.finish(),
        }
    }
}
