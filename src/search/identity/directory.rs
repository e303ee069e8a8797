//! Reads the index's names one surname at a time, and remembers what it has worked out.

use std::{
    cmp::{Ordering, Reverse},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    career::Career,
    dictionary::Dictionary,
    family::{Cluster, NameFamily, Portion},
    spelling::{Signature, Spelling},
};
use crate::{
    deadline::Deadline,
    derived::NameTerm,
    error::Result,
    game::FullName,
    index::store::{NameList, Store},
};

/// A walk through all the names forgets the small families whenever it remembers more than this many.
const MOST_REMEMBERED: usize = 50_000;
const SMALL_FAMILY: usize = 100;
/// These are freed sooner than another thread wakes.
const FEW_FAMILIES: usize = 100;

/// One cluster of one family.
#[derive(Clone, Debug)]
pub(super) struct ClusterRef {
    pub family: Arc<NameFamily>,
    pub place: usize,
}

impl ClusterRef {
    pub fn all_of(family: &Arc<NameFamily>) -> impl Iterator<Item = ClusterRef> + '_ {
        (0..family.clusters.len()).map(|place| ClusterRef::new(family, place))
    }

    pub fn new(family: &Arc<NameFamily>, place: usize) -> ClusterRef {
        ClusterRef { family: family.clone(), place }
    }

    pub fn cluster(&self) -> &Cluster {
        &self.family.clusters[self.place]
    }

    pub fn games(&self) -> u32 {
        self.cluster().games
    }

    pub fn name(&self) -> Option<&FullName> {
        self.family.name(self.place)
    }

    pub fn career(&self, store: &Store) -> Result<&Career> {
        self.family.career(store, self.place)
    }

    pub fn portions(&self) -> impl Iterator<Item = (&Portion, &Spelling)> {
        self.cluster().portions.iter().map(|portion| (portion, &self.family.spellings[portion.spelling]))
    }

    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        self.portions().flat_map(|(_, spelling)| &spelling.signatures)
    }
}

/// The best-known comes first. No layout of segments or shards changes the order.
impl Ord for ClusterRef {
    fn cmp(&self, other: &ClusterRef) -> Ordering {
        (Reverse(self.games()), &self.family.key, self.place).cmp(&(
            Reverse(other.games()),
            &other.family.key,
            other.place,
        ))
    }
}

impl PartialOrd for ClusterRef {
    fn partial_cmp(&self, other: &ClusterRef) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ClusterRef {
    fn eq(&self, other: &ClusterRef) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for ClusterRef {}

/// A key that a pointer or a link leads to.
#[derive(Debug)]
pub(super) struct NameLink {
    /// Of a link.
    pub from: Option<String>,
    pub to: String,
    pub games: u32,
}

struct Cache<T>(Mutex<FxHashMap<String, Arc<T>>>);

impl<T> Cache<T> {
    fn new() -> Cache<T> {
        Cache(Mutex::default())
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<String, Arc<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get_or_make(&self, key: &str, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        if let Some(known) = self.lock().get(key) {
            return Ok(known.clone());
        }
        let made = Arc::new(make()?);
        Ok(self.lock().entry(key.into()).or_insert(made).clone())
    }
}

pub(super) struct Directory<'a> {
    pub store: &'a Store,
    pub deadline: Deadline,
    families: Cache<NameFamily>,
    leads: Cache<Vec<NameLink>>,
    dictionary: Dictionary<'a>,
}

/// Freeing every family of an archive takes a while, and a process that is about to end need not wait for it.
impl Drop for Directory<'_> {
    fn drop(&mut self) {
        let families = std::mem::take(&mut *self.families.lock());
        if families.len() > FEW_FAMILIES {
            rayon::spawn(|| drop(families));
        }
    }
}

impl<'a> Directory<'a> {
    pub fn new(store: &'a Store, deadline: Deadline) -> Directory<'a> {
        let dictionary = Dictionary::new(store, deadline);
        Directory { store, deadline, families: Cache::new(), leads: Cache::new(), dictionary }
    }

    pub fn terms(&self, prefix: &str, mut visit: impl FnMut(NameTerm, &[NameList]) -> Result<()>) -> Result<()> {
        let parsed = |term: &str, lists: &[NameList]| NameTerm::parse(term).map_or(Ok(()), |term| visit(term, lists));
        self.dictionary.terms(prefix.as_bytes(), parsed)
    }

    /// `None` if nobody has the surname.
    pub fn family(&self, key: &str) -> Result<Option<Arc<NameFamily>>> {
        let prefix = NameTerm::prefix_of_signatures(key);
        if !self.dictionary.may_have(&prefix) {
            return Ok(None);
        }
        let family = self.families.get_or_make(key, || {
            let mut signatures = Vec::new();
            self.terms(&prefix, |term, lists| {
                Signature::of(self.store, term, lists).map(|new| signatures.extend(new))
            })?;
            NameFamily::new(self.store, key.into(), signatures, self.deadline)
        })?;
        Ok((!family.clusters.is_empty()).then_some(family))
    }

    pub fn with_key(&self, key: &str) -> Result<Option<ClusterRef>> {
        let family = self.family(surname_of(key))?;
        Ok(family.and_then(|family| family.with_key(key).map(|place| ClusterRef::new(&family, place))))
    }

    fn leads(&self, prefix: &str) -> Result<Arc<Vec<NameLink>>> {
        if !self.dictionary.may_have(prefix) {
            return Ok(Arc::default());
        }
        self.leads.get_or_make(prefix, || {
            let mut leads = Vec::new();
            self.terms(prefix, |term, lists| {
                let games = self.store.count_listed(lists)?;
                match term {
                    NameTerm::Pointer { key } if games > 0 => {
                        leads.push(NameLink { from: None, to: key.into(), games })
                    }
                    NameTerm::Link { from, to } if games > 0 => {
                        leads.push(NameLink { from: Some(from.into()), to: to.into(), games })
                    }
                    _ => {}
                }
                Ok(())
            })?;
            leads.sort_by(|a, b| a.from.cmp(&b.from).then(b.games.cmp(&a.games)));
            Ok(leads)
        })
    }

    /// The keys that have a word as part of the surname, or a FIDE id. The commonest comes first.
    pub fn pointers(&self, word: &str) -> Result<Arc<Vec<NameLink>>> {
        self.leads(&NameTerm::prefix_of_pointers(word))
    }

    /// The commonest keys that have a given name.
    pub fn with_given_name(&self, word: &str, most: usize) -> Result<Vec<String>> {
        let pointers = self.pointers(&NameTerm::given_name(word))?;
        Ok(pointers.iter().take(most).map(|pointer| pointer.to.clone()).collect())
    }

    /// The links from the keys of a family, in the order of those keys.
    pub fn links(&self, family: &str) -> Result<Arc<Vec<NameLink>>> {
        self.leads(&NameTerm::prefix_of_links(family))
    }

    /// Hands on every cluster of the families that are wanted, given their keys and a bound on their games. It does so
    /// on all threads, some thousands at a time.
    pub fn walk(
        &self,
        is_wanted: impl Fn(&str, u32) -> bool + Sync,
        take: impl Fn(&[ClusterRef]) -> Result<()> + Sync,
    ) -> Result<()> {
        self.dictionary.prepare_for_a_walk()?;
        let starts: Vec<_> = NameTerm::starts_of_signatures().collect();
        starts.par_iter().with_max_len(1).try_for_each(|start| self.walk_from(start, &is_wanted, &take))
    }

    /// The part of a walk that has the terms with one start.
    fn walk_from(
        &self,
        start: &[u8],
        is_wanted: impl Fn(&str, u32) -> bool,
        take: impl Fn(&[ClusterRef]) -> Result<()>,
    ) -> Result<()> {
        const BATCH: usize = 4096;
        let mut members = Vec::new();
        let mut finish = |key: &str, terms: &mut Vec<(String, Vec<NameList>)>, is_last: bool| -> Result<()> {
            let lists = terms.iter().flat_map(|(_, lists)| lists);
            let most_games = lists.fold(0u32, |games, list| games.saturating_add(list.most_games()));
            if most_games > 0 && is_wanted(key, most_games) {
                members.extend(ClusterRef::all_of(&self.family_of_terms(key, std::mem::take(terms))?));
            }
            terms.clear();
            if members.len() >= BATCH || is_last {
                members.chunks(BATCH).try_for_each(&take)?;
                members.clear();
                self.forget();
            }
            Ok(())
        };
        let mut key = String::new();
        let mut terms = Vec::new();
        self.dictionary.terms(start, |term, lists| {
            let Some(NameTerm::Signature { family, .. }) = NameTerm::parse(term) else { return Ok(()) };
            if family != key {
                finish(&key, &mut terms, false)?;
                family.clone_into(&mut key);
            }
            terms.push((term.into(), lists.into()));
            Ok(())
        })?;
        finish(&key, &mut terms, true)
    }

    fn family_of_terms(&self, key: &str, terms: Vec<(String, Vec<NameList>)>) -> Result<Arc<NameFamily>> {
        self.families.get_or_make(key, || {
            let mut signatures = Vec::with_capacity(terms.len());
            for (text, lists) in terms {
                let signature = NameTerm::parse(&text).map(|term| Signature::of(self.store, term, &lists));
                signatures.extend(signature.transpose()?.flatten());
            }
            NameFamily::new(self.store, key.into(), signatures, self.deadline)
        })
    }

    fn forget(&self) {
        let mut families = self.families.lock();
        if families.len() > MOST_REMEMBERED {
            families.retain(|_, family| family.spellings.len() > SMALL_FAMILY);
        }
        let mut leads = self.leads.lock();
        if leads.len() > MOST_REMEMBERED {
            leads.retain(|_, leads| leads.len() > SMALL_FAMILY);
        }
    }
}

pub(super) fn surname_of(key: &str) -> &str {
    key.split(',').next().unwrap_or(key)
}
