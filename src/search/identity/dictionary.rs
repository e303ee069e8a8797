//! The index's terms for names, and what makes a walk through all of them quicker.

use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    deadline::Deadline,
    derived::NameTerm,
    error::Result,
    index::store::{NameList, Store},
};

/// Terms with no more lists than this are copied for a walk, which takes some tens of megabytes.
const MOST_LISTS_COPIED: usize = 500_000;

struct CachedTerm {
    text: Box<str>,
    lists: Box<[NameList]>,
}

/// What one pass over the terms has left, given names aside.
struct DictionaryPass {
    /// Hashes of the prefixes that some term has. With them, a walk seldom looks in vain.
    prefixes: FxHashSet<u64>,
    /// In order. Each look at the index's own terms must spell them out afresh, in every segment.
    copy: Option<Vec<CachedTerm>>,
}

pub(super) struct Dictionary<'a> {
    store: &'a Store,
    deadline: Deadline,
    survey: OnceLock<DictionaryPass>,
}

impl<'a> Dictionary<'a> {
    pub fn new(store: &'a Store, deadline: Deadline) -> Dictionary<'a> {
        Dictionary { store, deadline, survey: OnceLock::new() }
    }

    /// The survey, if there is one and it covers the terms that start so.
    fn survey_of(&self, prefix: &[u8]) -> Option<&DictionaryPass> {
        self.survey.get().filter(|_| !NameTerm::may_be_of_a_given_name(prefix))
    }

    /// `prefix` is that of a family's signatures or links, or of a word's pointers.
    pub fn may_have(&self, prefix: &str) -> bool {
        self.survey_of(prefix.as_bytes()).is_none_or(|survey| survey.prefixes.contains(&xxh3_64(prefix.as_bytes())))
    }

    /// Calls `visit` with each term that starts with `prefix`, in order, and with the lists of its games.
    pub fn terms(&self, prefix: &[u8], mut visit: impl FnMut(&str, &[NameList]) -> Result<()>) -> Result<()> {
        self.deadline.check()?;
        let mut visit = |text: &str, lists: &[NameList]| self.deadline.check().and_then(|()| visit(text, lists));
        let Some(copy) = self.survey_of(prefix).and_then(|survey| survey.copy.as_ref()) else {
            return self.store.name_terms(prefix, visit);
        };
        let first = copy.partition_point(|term| term.text.as_bytes() < prefix);
        let mut terms = copy[first..].iter().take_while(|term| term.text.as_bytes().starts_with(prefix));
        terms.try_for_each(|term| visit(&term.text, &term.lists))
    }

    pub fn prepare_for_a_walk(&self) -> Result<()> {
        if self.survey.get().is_none() {
            let survey = self.survey(self.store.name_list_count()? <= MOST_LISTS_COPIED)?;
            self.survey.get_or_init(|| survey);
        }
        Ok(())
    }

    fn survey(&self, copies: bool) -> Result<DictionaryPass> {
        let part_from = |start: Vec<u8>| {
            let mut prefixes = Vec::new();
            let mut terms = Vec::new();
            self.terms(&start, |text, lists| {
                let prefix = xxh3_64(NameTerm::prefix(text).as_bytes());
                prefixes.extend(Some(prefix).filter(|prefix| prefixes.last() != Some(prefix)));
                terms.extend(copies.then(|| CachedTerm { text: text.into(), lists: lists.into() }));
                Ok(())
            })?;
            Ok((prefixes, terms))
        };
        let mut starts: Vec<_> = NameTerm::starts_of_signatures().chain(NameTerm::starts_of_leads()).collect();
        starts.sort_unstable();
        let parts: Vec<_> = starts.into_par_iter().with_max_len(1).map(part_from).collect::<Result<_>>()?;
        let (prefixes, terms): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        Ok(DictionaryPass {
            prefixes: prefixes.into_iter().flatten().collect(),
            copy: copies.then(|| terms.into_iter().flatten().collect()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{CLASSICS, store};

    fn found(dictionary: &Dictionary, prefix: &[u8]) -> Vec<(String, usize)> {
        let mut found = Vec::new();
        let note = |text: &str, lists: &[NameList]| {
            found.push((text.to_owned(), lists.len()));
            Ok(())
        };
        dictionary.terms(prefix, note).unwrap();
        found
    }

    #[test]
    fn a_survey_hides_no_term_with_a_copy_or_without() {
        let others = "[White \"joe99\"]\n[Black \"Torre Repetto, Carlos\"]\n[BlackFideId \"12345\"]\n\n1. e4 *\n\n";
        let store = store(&(others.to_owned() + CLASSICS));
        let plain = Dictionary::new(&store, Deadline::default());
        let all = found(&plain, b"");
        assert!(["@", ">~", ">torre>"].iter().all(|start| all.iter().any(|(text, _)| text.starts_with(start))));
        for copies in [false, true] {
            let surveyed = Dictionary { survey: plain.survey(copies).unwrap().into(), ..plain };
            assert!(!surveyed.may_have("nobody,"));
            for (text, _) in &all {
                assert!(surveyed.may_have(NameTerm::prefix(text)), "{text}");
                for prefix in (0..=text.len()).map(|length| &text.as_bytes()[..length]) {
                    assert_eq!(found(&surveyed, prefix), found(&plain, prefix));
                }
            }
        }
    }
}
