//! One fetch: gathers games, commits them in batches, and tries again after a break.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Failure, Fetched, chesscom,
    games::GameText,
    http,
    http::Client,
    journal::{FetchJournal, FetchRecord},
    lichess, month,
    request::{FetchFilters, FetchRequest, FetchSource},
    service::FetchSettings,
    twic,
};
use crate::{
    error::{Error, Result},
    index::{
        ingest::{IngestOptions, Reporter, Summary, ingest},
        source::Source,
        store::{Owner, Writer},
    },
    text::counted,
    watcher::{Watcher, Work},
};

/// A kill costs at most this much of a download.
const BATCH_TIME: Duration = Duration::from_secs(10);
const BATCH_BYTES: usize = 128 << 20;
/// In a row, of which only the first got any further.
const MOST_TRIES: u32 = 3;
/// Most are aborted games and variants, which nobody can mend.
const MOST_PROBLEMS_TOLD: u64 = 3;

/// How far a source has been fetched. The default is its start.
pub(super) trait Bookmark: Clone + Default + PartialEq + Serialize + DeserializeOwned {}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned> Bookmark for T {}

/// Passes on the first few problems with games, and none of a batch's progress.
struct Problems<'a> {
    watcher: &'a dyn Watcher,
    count: AtomicU64,
}

impl Watcher for Problems<'_> {
    fn warn(&self, message: &str) {
        if self.count.fetch_add(1, Relaxed) < MOST_PROBLEMS_TOLD {
            self.watcher.warn(message);
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Fetcher<'a> {
    pub settings: &'a FetchSettings,
    pub watcher: &'a dyn Watcher,
}

pub(super) struct FetchRun<'a, 'lock> {
    pub client: Client<'a>,
    pub watcher: &'a dyn Watcher,
    writer: &'a mut Writer<'lock>,
    request: &'a FetchRequest,
    journal: FetchJournal,
    owner: Owner,
    record: FetchRecord,
    /// A source is remembered only once it is known to exist, so that a mistyped name leaves no trace.
    exists: bool,
    batch: Vec<u8>,
    batch_began: Instant,
    gathered: u64,
    problems: Problems<'a>,
    summary: Summary,
}

/// Unless the request says, a known account stays what it was. A new one is the user's if it has one of the user's
/// names, or if there are none yet.
fn is_me(request: &FetchRequest, journal: &FetchJournal, owner: &Owner) -> bool {
    let Some(name) = request.source.account() else { return false };
    match request.is_me {
        Some(is_me) => is_me,
        None if journal.has(&request.source) => {
            owner.is(name) && journal.own_accounts().any(|own| *own == request.source)
        }
        None => owner.is(name) || owner.names.is_empty(),
    }
}

impl Fetcher<'_> {
    /// Only trouble with the index is an error. Trouble with the service is part of the result.
    pub fn fetch(self, writer: &mut Writer, request: &FetchRequest) -> Result<Fetched> {
        let mut summary = Summary::default();
        let failure = match self.pull(writer, request, &mut summary) {
            Ok(()) => None,
            Err(Failure::Index(error)) => return Err(error),
            Err(Failure::Broken(cause) | Failure::ServerError(cause)) => {
                Some(format!("{cause}; fetching again goes on from where it stopped"))
            }
            Err(Failure::Refused(cause)) => Some(cause),
            Err(Failure::NotFound | Failure::Gone) => Some("the server does not have it".into()),
            Err(Failure::Stopped) => Some("stopped; fetching again goes on from here".into()),
        };
        Ok(Fetched { source: request.source.to_string(), summary, failure })
    }

    fn pull(self, writer: &mut Writer, request: &FetchRequest, summary: &mut Summary) -> Result<(), Failure> {
        let Fetcher { settings, watcher } = self;
        let folder = writer.folder().ok_or(Error::Internal("a fetch into memory".into()))?;
        let (journal, owner) = (FetchJournal::open(folder)?, Owner::of(folder)?);
        let service = request.source.service();
        let record = FetchRecord { is_me: is_me(request, &journal, &owner), ..journal.record_for(request) };
        // A service knows the user's own account already, so naming it gives nothing away.
        let others = journal.own_accounts().filter(|own| own.service() == service && **own != request.source);
        let other_account = others.filter_map(FetchSource::account).find(|name| owner.is(name));
        let account = other_account.or(request.source.account().filter(|_| record.is_me));
        let mut run = FetchRun {
            client: Client::new(service, settings, settings.contact.as_deref().or(account), watcher)?,
            watcher,
            writer,
            request,
            record,
            journal,
            owner,
            exists: false,
            batch: Vec::new(),
            batch_began: Instant::now(),
            gathered: 0,
            problems: Problems { watcher, count: AtomicU64::new(0) },
            summary: Summary::default(),
        };
        let pause = settings.short_pause();
        let outcome = match &request.source {
            FetchSource::Lichess(name) => run.persist(pause, |run, at| lichess::pull(run, name, at)),
            FetchSource::Chesscom(name) => run.persist(pause, |run, at| chesscom::pull(run, name, at)),
            FetchSource::Twic(issues) => run.persist(pause, |run, at| twic::pull(run, *issues, at)),
            FetchSource::LichessMonth(which) => run.persist(pause, |run, at| month::pull(run, *which, at)),
        };
        if let Some(more @ 1..) = run.problems.count.load(Relaxed).checked_sub(MOST_PROBLEMS_TOLD) {
            watcher.warn(&format!("{} like those", counted(more as usize, "more problem")));
        }
        *summary = run.summary;
        outcome
    }
}

impl FetchRun<'_, '_> {
    /// Pulls from the bookmark on, and again after each break for as long as that gets further.
    fn persist<B: Bookmark>(
        &mut self,
        pause: Duration,
        pull: impl Fn(&mut Self, &mut B) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut bookmark: B = serde_json::from_value(self.record.bookmark.clone()).unwrap_or_default();
        let mut tries = 0;
        loop {
            self.watcher.begin(Work::Download(None));
            self.watcher.status("connecting");
            let before = bookmark.clone();
            let outcome = pull(self, &mut bookmark);
            if !matches!(outcome, Err(Failure::Index(_))) {
                self.commit(&bookmark, outcome.is_ok())?;
            }
            tries = if bookmark == before { tries + 1 } else { 1 };
            match outcome {
                Err(Failure::Broken(cause) | Failure::ServerError(cause)) if tries < MOST_TRIES => {
                    self.watcher.note(&format!("{}: {cause}; trying again", self.request.source));
                    http::wait(pause * tries * tries, self.watcher)?;
                }
                outcome => return outcome,
            }
        }
    }

    pub fn filters(&self) -> &FetchFilters {
        &self.request.filters
    }

    /// The bookmarks of the fetches from the same place that took at least the games that this one takes.
    pub fn bookmarks_of_others<B: Bookmark>(&self) -> Vec<B> {
        let label = self.request.source.label();
        let is_akin = |other: &&FetchRecord| other.source.label() == label && other.filters.include(self.filters());
        let others = self.journal.records.iter().filter(is_akin).filter(|_| !self.request.afresh);
        others.filter_map(|other| serde_json::from_value(other.bookmark.clone()).ok()).collect()
    }

    /// The service has answered that it has the source.
    pub fn note_that_it_exists(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.exists, true) {
            return Ok(());
        }
        if let Some(terms) = self.journal.new_terms(self.request.source.service()) {
            self.watcher.note(terms);
        }
        if let Some(name) = self.request.source.account() {
            self.settle_whether_me(name)?;
        }
        self.journal.put(self.record.clone(), false);
        self.journal.save()
    }

    fn settle_whether_me(&mut self, name: &str) -> Result<()> {
        let is_me = self.record.is_me;
        let is_new = !self.journal.has(&self.request.source);
        self.journal.set_whether_me(&self.request.source, is_me);
        let note = |what: &str| self.watcher.note(&format!("{name} {what}"));
        match self.request.is_me {
            Some(false) if self.journal.claims(name) => {
                note("stays \"me\", as the name of your account on another site")
            }
            Some(_) => self.owner.set(name, is_me)?,
            None if !is_new || self.owner.is(name) => {}
            None if is_me => {
                self.owner.set(name, true)?;
                note("is now \"me\" in searches and reviews; --not-me changes that");
            }
            None => note("is taken for somebody else; --me changes that"),
        }
        Ok(())
    }

    pub fn add(&mut self, game: GameText) {
        self.add_text(game.0);
        self.add_text(b"\n\n");
        self.gathered += 1;
    }

    /// It must end between two games.
    pub fn add_text(&mut self, games: &[u8]) {
        self.batch.extend_from_slice(games);
    }

    /// How many games have come through `add`.
    pub fn gathered(&self) -> u64 {
        self.gathered
    }

    /// Of the batches that are committed.
    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// Commits a whole file, packed or not. Gives its summary, or `None` if it could not be read to its end.
    pub fn index(&mut self, file: Vec<u8>) -> Result<Option<Summary>> {
        let sources = [Source::Text(self.request.source.label(), file)];
        let wanted = self.request.filters.wanted();
        let options = IngestOptions { wanted, runs_to_the_end: true, ..IngestOptions::default() };
        let mut reporter = Reporter::new(&self.problems, u64::MAX);
        let summary = ingest(self.writer, &sources, options, &mut reporter)?;
        self.summary += summary;
        Ok(reporter.finish()?.faults.is_empty().then_some(summary))
    }

    /// The bookmark must claim no game that has not been added.
    pub fn commit_if_due(&mut self, bookmark: &impl Bookmark) -> Result<()> {
        let is_due = self.batch.len() >= BATCH_BYTES || self.batch_began.elapsed() >= BATCH_TIME;
        if is_due { self.commit(bookmark, false) } else { Ok(()) }
    }

    pub fn commit(&mut self, bookmark: &impl Bookmark, is_complete: bool) -> Result<()> {
        let batch = std::mem::take(&mut self.batch);
        if !batch.trim_ascii().is_empty() && self.index(batch)?.is_none() {
            return Err(Error::Input(format!("{}: the answer is not PGN", self.request.source)));
        }
        self.batch_began = Instant::now();
        if !self.exists {
            return Ok(());
        }
        self.record.bookmark = serde_json::to_value(bookmark).unwrap_or_default();
        self.journal.put(self.record.clone(), is_complete);
        self.journal.save()
    }
}
