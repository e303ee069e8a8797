//! An index, and the questions that Python can ask of it.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use pgnlike::{
    Deadline, Error, Examiner, Index, IngestOptions, Inquiry, Note, Parameters, PlayersAnswer, PlayersQuery, Query,
    Reporter, Result, ReviewQuery, Reviewer, Source, Troubles, Watcher, chess::WantedGames, json_line, query::Years,
};
use pyo3::prelude::*;

use crate::{
    games::NativeGames,
    job::{run, run_noting},
};

/// The most problems of one call that are listed.
pub const MOST_PROBLEMS: u64 = 10_000;

/// Flags by name, each with its value as text.
type NamedValues = Vec<(String, String)>;
/// A result, and the remarks on how it came about.
type Noted<T> = (T, Vec<String>);

/// Files and folders, texts of PGN, and how to read them.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    paths: Vec<PathBuf>,
    texts: Vec<String>,
    no_annotations: bool,
    encoding: Option<String>,
}

impl Reading {
    /// Fails before any work is done if a file is not there.
    pub fn sources(&self) -> Result<Vec<Source>> {
        let mut sources = Source::expand(&self.paths);
        for source in &sources {
            if let Source::File(path) = source {
                path.metadata().map_err(Error::io(path))?;
            }
        }
        sources.extend(self.texts.iter().map(|text| Source::Text("the text".into(), text.as_bytes().into())));
        Ok(sources)
    }

    pub fn options(&self) -> Result<IngestOptions<'static>> {
        let encoding = self.encoding.as_deref().map(str::parse).transpose().map_err(Error::query)?;
        Ok(IngestOptions { no_annotations: self.no_annotations, encoding, ..IngestOptions::default() })
    }
}

/// Gives the remarks that are no fault of the input. A file that could not be read to its end is an error.
pub fn conclude(reporter: Reporter) -> Result<Vec<String>> {
    let Troubles { faults, guesses, .. } = reporter.finish()?;
    if faults.is_empty() { Ok(guesses) } else { Err(Error::Input(faults.join("; "))) }
}

/// The words, the flags, and the references that are given as PGN.
#[derive(FromPyObject)]
pub struct Question(Vec<String>, NamedValues, Vec<String>);

impl Question {
    fn parameters<Q: Parameters>(&self) -> Result<Q> {
        let Question(words, flags, _) = self;
        let values = flags.iter().map(|(name, value)| Ok((Q::named(name, |_| true)?, value.as_str())));
        Q::of_values(&values.collect::<Result<Vec<_>>>()?, words.clone())
    }

    fn query(&self, deadline: Deadline) -> Result<Query> {
        let Question(_, _, references) = self;
        references.iter().try_fold(self.parameters::<Query>()?.deadline(deadline), |query, pgn| query.like_pgn(pgn))
    }
}

fn in_words(notes: &[Note]) -> Vec<String> {
    notes.iter().map(Note::to_string).collect()
}

#[pyclass(frozen, name = "Index", module = "pgnlike._native")]
pub struct NativeIndex {
    folders: Vec<PathBuf>,
    last: Mutex<Arc<Index>>,
}

impl NativeIndex {
    fn new(folders: Vec<PathBuf>, index: Index) -> NativeIndex {
        NativeIndex { folders, last: Mutex::new(Arc::new(index)) }
    }

    /// With all that has been committed, by this process or another.
    fn current(&self) -> Result<Arc<Index>> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(later) = last.reopened()? {
            *last = Arc::new(later);
        }
        Ok(last.clone())
    }
}

#[pymethods]
impl NativeIndex {
    #[staticmethod]
    fn open(py: Python, folders: Vec<PathBuf>, create: bool) -> PyResult<Noted<NativeIndex>> {
        run_noting(py, |job| {
            let index = match (Index::open_all(&folders, job), &folders[..]) {
                (Err(Error::NoIndex(_)), [folder]) if create => Index::create(folder),
                (opened, _) => opened,
            };
            Ok(NativeIndex::new(folders.clone(), index?))
        })
    }

    fn games(&self, py: Python) -> PyResult<u64> {
        run(py, |_| Ok(self.current()?.games()))
    }

    /// Gives the summary and the notes, and then the problems.
    fn add(
        &self,
        py: Python,
        reading: Reading,
        min_elo: Option<u16>,
        speeds: Vec<String>,
        years: Option<String>,
    ) -> PyResult<Noted<Noted<String>>> {
        run_noting(py, |job| {
            let [folder] = &self.folders[..] else { return Err(Error::query("open one index to add games to it")) };
            let speed = |name: &String| name.parse().map_err(|_| Error::query(format!("no speed is called `{name}`")));
            let speeds: Vec<_> = speeds.iter().map(speed).collect::<Result<_>>()?;
            let years: Option<Years> = years.map(|years| years.parse()).transpose().map_err(Error::query)?;
            let wanted = WantedGames { min_elo, speeds: &speeds, years: years.as_ref().map(|years| &years.0) };
            let options = IngestOptions { wanted, ..reading.options()? };
            let mut reporter = Reporter::new(job, MOST_PROBLEMS);
            let summary = pgnlike::add(folder, &reading.sources()?, options, &mut reporter)?;
            Ok((json_line(&summary), conclude(reporter)?))
        })
    }

    /// Also gives the flags that the words came to.
    fn search(&self, py: Python, question: Question) -> PyResult<Noted<(NativeGames, Option<String>)>> {
        run(py, |deadline| {
            let Inquiry { found, reading, notes, .. } = self.current()?.list(&question.query(deadline)?)?;
            Ok(((NativeGames::found(found), reading), in_words(&notes)))
        })
    }

    fn count(&self, py: Python, question: Question) -> PyResult<Noted<u64>> {
        run(py, |deadline| {
            let mut notes = Vec::new();
            let counts = self.current()?.answer(&question.query(deadline)?, |answer| {
                notes.extend(in_words(&answer.notes));
                answer.count()
            })?;
            Ok((counts.into_iter().sum(), notes))
        })
    }

    fn explore(&self, py: Python, question: Question) -> PyResult<Noted<String>> {
        run(py, |deadline| {
            let inquiry = self.current()?.explore(&question.query(deadline)?)?;
            Ok((json_line(&inquiry.found), in_words(&inquiry.notes)))
        })
    }

    fn players(&self, py: Python, question: Question) -> PyResult<Noted<String>> {
        run(py, |deadline| {
            let mut notes = Vec::new();
            let players =
                match self.current()?.players(&question.parameters::<PlayersQuery>()?, deadline, &mut notes)? {
                    PlayersAnswer::Profiles(profiles) => json_line(&profiles),
                    PlayersAnswer::Ranking(ranking) => json_line(&ranking.standings),
                };
            Ok((players, in_words(&notes)))
        })
    }

    fn review(&self, py: Python, question: Question, strong: &NativeIndex) -> PyResult<Noted<String>> {
        run_noting(py, |job| {
            let (own, strong) = (self.current()?, strong.current()?);
            let reviewer =
                Reviewer { own: &own, strong: &strong, examiner: Examiner::Keeping(job), deadline: job.deadline };
            let inquiry = reviewer.review(&question.parameters::<ReviewQuery>()?)?;
            in_words(&inquiry.notes).iter().for_each(|note| job.warn(note));
            Ok(json_line(&inquiry.found))
        })
    }

    fn stats(&self, py: Python) -> PyResult<String> {
        run(py, |_| Ok(json_line(&self.current()?.stats()?)))
    }
}
