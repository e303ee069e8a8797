//! What an index has fetched, and how far. If this is lost no game is: each fetch just starts over.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{
    request::{FetchFilters, FetchRequest, FetchSource},
    service::Service,
};
use crate::{
    error::{Error, Result},
    index::store::{Owner, WriteLock, write_atomically},
};

const FILE: &str = "fetched.json";

/// An earlier fetch, which updates go on with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct FetchRecord {
    pub source: FetchSource,
    pub filters: FetchFilters,
    /// Whether the account is the user's. Somebody else may have the same name on another site.
    #[serde(default)]
    pub is_me: bool,
    /// Its shape is the business of the source's module.
    pub bookmark: serde_json::Value,
}

impl FetchRecord {
    fn includes(&self, other: &FetchRecord) -> bool {
        self.source == other.source && self.filters.include(&other.filters)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct FetchJournal {
    #[serde(skip)]
    folder: PathBuf,
    pub(super) records: Vec<FetchRecord>,
    terms_shown: BTreeSet<Service>,
}

impl FetchJournal {
    pub fn open(folder: &Path) -> Result<FetchJournal> {
        let file = folder.join(FILE);
        let journal = match fs::read(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => FetchJournal::default(),
            bytes => serde_json::from_slice(&bytes.map_err(Error::io(&file))?).map_err(|error| {
                let file = file.display();
                Error::Input(format!("{file}: {error}; delete it and fetch each source again, which loses no game"))
            })?,
        };
        Ok(FetchJournal { folder: folder.into(), ..journal })
    }

    pub(super) fn save(&self) -> Result<()> {
        let file = self.folder.join(FILE);
        write_atomically(&file, &serde_json::to_vec(self).unwrap_or_default()).map_err(Error::io(&file))
    }

    /// A fetch that a wider one includes needs no update of its own.
    pub fn updates(&self) -> Vec<FetchRequest> {
        let is_needed = |it: &&FetchRecord| !self.records.iter().any(|other| other.includes(it) && !it.includes(other));
        let request =
            |it: &FetchRecord| FetchRequest { filters: it.filters.clone(), ..FetchRequest::new(it.source.clone()) };
        self.records.iter().filter(is_needed).map(request).collect()
    }

    /// The record to go on from. A fetch with wider filters has all that the request asks for, up to its bookmark.
    pub(super) fn record_for(&self, request: &FetchRequest) -> FetchRecord {
        let FetchRequest { source, filters, .. } = request.clone();
        let mut record = FetchRecord { source, filters, is_me: false, bookmark: serde_json::Value::Null };
        let same = self.records.iter().find(|known| known.includes(&record) && record.includes(known));
        let known = same.or(self.records.iter().find(|known| known.includes(&record)));
        if let Some(known) = known.filter(|_| !request.afresh) {
            record.bookmark = known.bookmark.clone();
        }
        record
    }

    /// Takes the place of the record with the same filters. Once it is complete, narrower ones are needless too.
    pub(super) fn put(&mut self, record: FetchRecord, is_complete: bool) {
        let is_replaced = |known: &FetchRecord| record.includes(known) && (is_complete || known.includes(&record));
        let place = self.records.iter().position(is_replaced);
        self.records.retain(|known| !is_replaced(known));
        self.records.insert(place.unwrap_or(self.records.len()), record);
    }

    /// Gives the service's terms, if they were never given before.
    pub(super) fn new_terms(&mut self, service: Service) -> Option<&'static str> {
        self.terms_shown.insert(service).then(|| service.terms())
    }

    pub(super) fn has(&self, source: &FetchSource) -> bool {
        self.records.iter().any(|record| record.source == *source)
    }

    /// The accounts that were fetched as the user's own.
    pub(super) fn own_accounts(&self) -> impl Iterator<Item = &FetchSource> {
        self.records.iter().filter(|record| record.is_me).map(|record| &record.source)
    }

    /// Whether an account of this name, on any site, is the user's own.
    pub(super) fn claims(&self, name: &str) -> bool {
        self.own_accounts().any(|own| own.account() == Some(name))
    }

    pub(super) fn set_whether_me(&mut self, source: &FetchSource, is_me: bool) {
        self.records.iter_mut().filter(|record| record.source == *source).for_each(|record| record.is_me = is_me);
    }

    /// Takes in the fetches of an index whose games have all been merged into this one.
    pub fn absorb(&mut self, other: FetchJournal) -> Result<()> {
        let count = self.records.len();
        for record in other.records {
            if !self.records.iter().any(|known| known.includes(&record)) {
                self.records.push(record);
            }
        }
        if self.records.len() > count { self.save() } else { Ok(()) }
    }
}

/// Drops the fetches that have this label, and takes their account out of "me". Gives whether there were any.
pub(crate) fn forget(lock: &WriteLock, label: &str) -> Result<bool> {
    let mut journal = FetchJournal::open(lock.folder())?;
    let Some(forgotten) = journal.records.extract_if(.., |record| record.source.label() == label).last() else {
        return Ok(false);
    };
    if let Some(name) = forgotten.source.account().filter(|name| forgotten.is_me && !journal.claims(name)) {
        Owner::of(lock.folder())?.set(name, false)?;
    }
    journal.save().map(|()| true)
}
