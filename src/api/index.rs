//! An open index, and the questions that it answers.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    answer::{self, Answer},
    examiner::Remembered,
    exercises::{ExerciseSource, Exercises},
    explore::{Inquiry, explore},
    maintain,
    shield::shielded,
    stats::Stats,
};
use crate::{
    deadline::Deadline,
    error::{Error, Result},
    game::{Game, GameId},
    index::{
        ingest::{self, IngestOptions, Reporter, Summary, Troubles},
        source::Source,
        store::{self, Store, WriteLock, Writer},
    },
    query::{Condition, Note, PlayersQuery, Precedence, Query, words},
    results::{Detail, Explored, Hit, Report, number},
    search::{IndexNames, PlayerMeant, players_meant},
    studies::profiles,
    watcher::{Warnings, Watcher},
};

/// The most problems that [`Added`] lists.
const MOST_PROBLEMS: u64 = 10_000;

/// An index on disk, as it stood when it was opened or last added to through this value.
pub struct Index {
    pub(super) store: Arc<Store>,
    pub(super) remembered: Remembered,
    /// That of the commits, from before the store was opened.
    stamp: Vec<Vec<u8>>,
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The games, best first. With `--each`, those for one reference after another.
    pub hits: Vec<Hit>,
    /// Remarks on the query, such as a name that fits several players or none.
    pub notes: Vec<String>,
}

/// What came of adding games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Added {
    /// The count of games by their fate.
    pub summary: Summary,
    /// The file, line and cause of each skipped, truncated or doubtful game, up to 10,000.
    pub problems: Vec<String>,
    /// Remarks that are no fault of the input, such as an encoding that was guessed.
    pub notes: Vec<String>,
}

impl Index {
    /// Opens an index, or a folder of shards.
    ///
    /// One that an earlier release wrote is upgraded first, which takes about as long as indexing its games did.
    /// Where it cannot be written, that gives [`Error::CannotUpgrade`].
    pub fn open(folder: impl AsRef<Path>) -> Result<Index, Error> {
        Index::open_all(&[folder.as_ref().into()], &Warnings::default())
    }

    /// Opens an index, and makes it first if the folder is missing or empty.
    pub fn create(folder: impl AsRef<Path>) -> Result<Index, Error> {
        match Index::open(&folder) {
            Err(Error::NoIndex(_)) => {
                Writer::open(&WriteLock::create(folder.as_ref(), None)?)?;
                Index::open(folder)
            }
            opened => opened,
        }
    }

    /// Whether a folder holds an index, or shards. It may still be damaged, or of a later release.
    pub fn exists(folder: impl AsRef<Path>) -> bool {
        !matches!(store::indexes_in(&[folder.as_ref().into()]), Err(Error::NoIndex(_) | Error::NotAnIndex(_)))
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.store.games()
    }

    /// Adds PGN files, plain or packed, and folders of them.
    ///
    /// A file that cannot be read to its end gives [`Error::Input`], after all that could be read was added.
    pub fn add_files(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Added, Error> {
        self.add(&Source::expand(&paths.into_iter().map(|path| path.as_ref().to_owned()).collect::<Vec<_>>()))
    }

    /// Adds the games of a PGN text.
    pub fn add_pgn(&mut self, pgn: &str) -> Result<Added, Error> {
        self.add(&[Source::Text("the text".into(), pgn.into())])
    }

    fn add(&mut self, sources: &[Source]) -> Result<Added> {
        let warnings = Warnings::default();
        let mut reporter = Reporter::new(&warnings, MOST_PROBLEMS);
        let summary = maintain::add(&self.store.roots[0], sources, IngestOptions::default(), &mut reporter)?;
        let Troubles { faults, guesses, .. } = reporter.finish()?;
        *self = Index::open_all(&self.store.roots, &Warnings::default())?;
        match faults.is_empty() {
            true => Ok(Added { summary, problems: warnings.into_list(), notes: guesses }),
            false => Err(Error::Input(faults.join("; "))),
        }
    }

    /// The ten best games, or those that the query's limit and offset ask for.
    pub fn search(&self, query: &Query) -> Result<Found, Error> {
        let mut found = Found { hits: Vec::new(), notes: Vec::new() };
        self.answer(query, |answer| {
            found.notes.extend(answer.notes.iter().map(Note::to_string));
            let keep = |hits| {
                found.hits.extend(hits);
                Ok(())
            };
            answer.reports_as(|report| report.hit(Detail::Hit), keep)
        })?;
        Ok(found)
    }

    /// Positions to solve, from the games that the query finds. Its limit and offset count exercises.
    pub fn exercises(&self, query: &Query) -> Result<Exercises, Error> {
        let mut notes: Vec<String> = Vec::new();
        let found = self.answer(query, |answer| {
            notes.extend(answer.notes.iter().map(Note::to_string));
            Ok(answer.exercises(ExerciseSource::Wins { moments: false }, None, &Warnings::default())?.exercises)
        })?;
        let mut exercises = found.concat();
        number(&mut exercises);
        Ok(Exercises { exercises, notes })
    }

    /// How many games the query finds, whatever its limit.
    pub fn count(&self, query: &Query) -> Result<u64, Error> {
        Ok(self.answer(query, |answer| answer.count())?.into_iter().sum())
    }
}

/// For programs that want more control, as the command and the server do.
impl Index {
    /// The format of every open index.
    pub const FORMAT: u32 = store::FORMAT;

    /// Several indexes or folders of shards, as one.
    pub fn open_all(roots: &[PathBuf], watcher: &dyn Watcher) -> Result<Index> {
        shielded(roots, || {
            ingest::migrate(roots, watcher)?;
            Ok(Index {
                stamp: Store::stamp(roots)?,
                store: Store::open(roots)?.into(),
                remembered: Remembered::default(),
            })
        })
    }

    /// An index of some PGN that is never written to disk.
    pub fn in_memory(sources: &[Source], reporter: &mut Reporter) -> Result<Index> {
        shielded(&[], || {
            let mut writer = Writer::in_memory()?;
            ingest::ingest(&mut writer, sources, IngestOptions::default(), reporter)?;
            Ok(Index { store: writer.searchable()?.into(), stamp: Vec::new(), remembered: Remembered::default() })
        })
    }

    /// An index in memory of the copies that searches pass over, each a game of its own.
    pub fn of_hidden_copies(&self) -> Result<Index> {
        self.shielded(|store| {
            let mut writer = Writer::in_memory()?;
            writer.add(store.hidden_copies()?, &|_| {})?;
            writer.commit()?;
            Ok(Index { store: writer.snapshot()?.into(), stamp: Vec::new(), remembered: Remembered::default() })
        })
    }

    /// The copies of the games that an id can mean, each as its file gave it.
    pub fn copies(&self, id: GameId) -> Result<Vec<Report>> {
        self.shielded(|store| {
            let mut reports = Vec::new();
            for (address, game) in store.find(id)? {
                let id = store.id_of(&game)?;
                for twin in store.with_twins(address) {
                    let report = |copy: &Game| Report { is_picked: true, ..Report::new(id, copy.clone()) };
                    reports.extend(store.stored_game(twin)?.copies().iter().map(report));
                }
            }
            Ok(reports)
        })
    }

    /// The index as it stands now, if somebody has written to it since it was opened.
    pub fn reopened(&self) -> Result<Option<Index>> {
        let roots = &self.store.roots;
        (Store::stamp(roots)? != self.stamp).then(|| Index::open_all(roots, &Warnings::default())).transpose()
    }

    fn shielded<T>(&self, work: impl FnOnce(&Store) -> Result<T>) -> Result<T> {
        shielded(&self.store.roots, || work(&self.store))
    }

    /// Calls `take` with the answer, or with `--each` with one for each reference in turn.
    pub fn answer<T>(&self, query: &Query, take: impl FnMut(Answer) -> Result<T>) -> Result<Vec<T>> {
        self.shielded(|store| answer::answer(store, query, take))
    }

    /// Hands on the games that an id can mean. There is at least one.
    pub fn show<T>(&self, id: GameId, take: impl FnOnce(Vec<Report>) -> Result<T>) -> Result<T> {
        self.shielded(|store| {
            let report = |game| Ok(Report { is_picked: true, ..Report::new(store.id_of(&game)?, game) });
            let reports = store.find(id)?.into_iter().map(|(_, game)| report(game));
            take(reports.collect::<Result<_>>()?)
        })
    }

    /// Hands on the first of them alone.
    pub fn show_first<T>(&self, id: GameId, take: impl FnOnce(Report) -> Result<T>) -> Result<T> {
        self.shielded(|store| {
            let game = store.first_game(id)?;
            take(Report { is_picked: true, ..Report::new(store.id_of(&game)?, game) })
        })
    }

    /// Whether some game has the id's moves.
    pub fn has(&self, id: GameId) -> bool {
        self.shielded(|store| store.with_moves(id.moves)).is_ok_and(|games| !games.is_empty())
    }

    /// The ids of a game's versions, the one that searches show first. Empty unless the id means one game with several.
    pub fn versions(&self, id: GameId) -> Result<Vec<GameId>> {
        self.shielded(|store| {
            let [(address, _)] = store.find(id)?[..] else { return Ok(Vec::new()) };
            let versions = Some(store.versions_of(address)).filter(|versions| versions.len() > 1);
            versions.into_iter().flatten().map(|address| store.id_of(&store.game(address)?)).collect()
        })
    }

    /// Profiles of the players that the query names, or else a ranking. `notes` hears how it was taken.
    pub fn players(
        &self,
        query: &PlayersQuery,
        deadline: Deadline,
        notes: &mut Vec<Note>,
    ) -> Result<profiles::PlayersAnswer> {
        self.shielded(|store| {
            let names = answer::names(store, query.filters.aliases.as_deref(), deadline)?;
            profiles::study(&names, query, notes)
        })
    }

    /// What was played from the query's position, in the games that pass its filters.
    pub fn explore(&self, query: &Query) -> Result<Inquiry<Explored>> {
        self.shielded(|store| explore(store, query))
    }

    /// Adds words to a query, where they win over what it has, and gives what they came to.
    pub fn add_words(&self, query: &mut Query, text: &str, notes: &mut Vec<Note>) -> Result<Vec<Condition>> {
        self.shielded(|store| {
            let names = answer::names(store, None, query.deadline)?;
            let archive = IndexNames::beside(&names, &query.filters)?;
            words::read_into(query, text, Precedence::Added, &archive, notes)
        })
    }

    /// For each of a query's names that fits several people, the one whom its search takes.
    pub fn players_meant(&self, query: &Query, notes: &mut Vec<Note>) -> Result<Vec<PlayerMeant>> {
        self.shielded(|store| {
            let names = answer::names(store, query.filters.aliases.as_deref(), query.deadline)?;
            players_meant(&names, &query.filters, notes)
        })
    }

    /// The names in a typed list of players.
    pub fn listed_names(&self, text: &str, deadline: Deadline) -> Result<Vec<String>> {
        self.shielded(|store| answer::names(store, None, deadline)?.listed(text))
    }

    /// What the index holds.
    pub fn stats(&self) -> Result<Stats> {
        self.shielded(Stats::of)
    }
}
