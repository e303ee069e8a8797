//! Joins clusters into people, across surnames.
//!
//! A tie counts only if each of the two finds the other by looking around its own name. So whoever starts
//! from any one cluster arrives at the same person, without reading the rest of the index.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
    sync::Arc,
};

use super::{
    aliases::Aliases,
    career::{CareerEvidence, NameProof},
    directory::{ClusterRef, Directory, surname_of},
    family::{NameFamily, proof_by_rarity},
    given_names::MOST_RIVALS,
};
use crate::{
    derived::NameTerm,
    error::Result,
    game::{FullName, Given, Kinship, NameFit, NameKey, fit, kinship, respellings, variants},
};

/// Copies join unlike names if this many games, and one in `LINKED_SHARE` of the rarer name's, have both.
const FEWEST_LINKS: u32 = 3;
const LINKED_SHARE: u32 = 10;
/// A FIDE id that stands beside more spellings than this is a placeholder.
const MOST_KEYS_OF_AN_ID: usize = 12;
/// A cluster looks for its own name among no more double surnames than this, the commonest ones.
const MOST_POINTERS: usize = 1000;
/// A vague name goes to a fuller one only if that is this many times likelier than the next.
const CLEAR_LEAD: f64 = 2.0;
/// A lone surname must have been played within this many years of its cluster's other games.
const LONE_SURNAME_YEARS: u32 = 2;
/// Only a name with this many games is looked for in those spellings.
const FEWEST_TO_RESPELL: u32 = 5;
const LENGTHS_TO_RESPELL: RangeInclusive<usize> = 6..=20;

#[derive(Clone, Copy)]
pub(super) struct Ties<'a> {
    pub directory: &'a Directory<'a>,
    pub aliases: &'a Aliases,
}

fn ids_differ(a: &ClusterRef, b: &ClusterRef) -> bool {
    a.cluster().fide_id.zip(b.cluster().fide_id).is_some_and(|(a, b)| a != b)
}

fn lone_surname(member: &ClusterRef) -> Option<&str> {
    member.family.first_spelling(member.place).lone_surname()
}

fn words(name: &FullName) -> BTreeSet<&str> {
    name.given_words().chain(name.surname.iter().map(String::as_str)).collect()
}

fn is_fuller(member: &ClusterRef, other: &ClusterRef) -> bool {
    let letters =
        |member: &ClusterRef| member.name().map(|name| words(name).iter().map(|word| word.len()).sum::<usize>());
    letters(member).cmp(&letters(other)).then(other.cmp(member)).is_gt()
}

/// "Garcia Padron, Jose" may be "Garcia, Jose", but not "Jose Fernandez Garcia", who has another second surname.
fn surnames_conflict(member: &ClusterRef, other: &ClusterRef) -> bool {
    let first_name = other.family.first_spelling(other.place).name.as_ref();
    let Some((own, theirs)) = member.name().zip(first_name) else { return false };
    own.surname_parts().next() == Some(&theirs.surname.concat())
        && theirs.possible_surname().is_some_and(|word| !words(own).contains(word))
}

impl Ties<'_> {
    /// All the clusters who are one person with this one, the best-known first.
    /// It gives up as soon as `is_wanted` refuses one of them.
    pub fn person(
        self,
        start: &ClusterRef,
        is_wanted: impl Fn(&ClusterRef) -> bool,
    ) -> Result<Option<Vec<ClusterRef>>> {
        let mut members = BTreeSet::from([start.clone()]);
        let mut unvisited = vec![start.clone()];
        while let Some(member) = unvisited.pop() {
            self.directory.deadline.check()?;
            for other in self.tied_to(&member)? {
                if !is_wanted(&other) {
                    return Ok(None);
                }
                if members.insert(other.clone()) {
                    unvisited.push(other);
                }
            }
        }
        Ok(Some(members.into_iter().collect()))
    }

    fn tied_to(self, member: &ClusterRef) -> Result<Vec<ClusterRef>> {
        let mut tied = Vec::new();
        for other in self.proven(member)? {
            if self.proven(&other)?.contains(member) {
                tied.push(other);
            }
        }
        let alike = self.alike(member)?;
        tied.extend(self.host(member, &alike)?);
        for other in alike.into_keys().filter(|other| is_fuller(member, other)) {
            if self.host(&other, &self.alike(&other)?)?.as_ref() == Some(member) {
                tied.push(other);
            }
        }
        Ok(tied)
    }

    /// Those whom an alias, a FIDE id or copies of games show to be the same person.
    fn proven(self, member: &ClusterRef) -> Result<Vec<ClusterRef>> {
        let mut others = self.aliases.partners(self.directory, member)?;
        if member.name().is_some() {
            others.extend(self.by_fide_id(member)?);
            others.extend(self.by_copies(member)?);
        }
        others.retain(|other| other != member);
        Ok(others)
    }

    fn by_fide_id(self, member: &ClusterRef) -> Result<Vec<ClusterRef>> {
        let Some(id) = member.cluster().fide_id else { return Ok(Vec::new()) };
        let pointers = self.directory.pointers(&id.to_string())?;
        let mut others = Vec::new();
        for pointer in pointers.iter().filter(|_| pointers.len() <= MOST_KEYS_OF_AN_ID) {
            let Some(family) = self.family(member, surname_of(&pointer.to))? else { continue };
            others.extend(family.with_fide_id(id).map(|place| ClusterRef::new(&family, place)));
        }
        Ok(others)
    }

    fn by_copies(self, member: &ClusterRef) -> Result<Vec<ClusterRef>> {
        let links = self.directory.links(&member.family.key)?;
        if links.is_empty() {
            return Ok(Vec::new());
        }
        let mut keys: BTreeSet<_> = member.signatures().map(|signature| signature.key.as_str()).collect();
        keys.retain(|key| member.family.with_key(key) == Some(member.place));
        // For each other cluster, the games that had both names, and whether the names were much alike.
        let mut shared: BTreeMap<ClusterRef, (u32, bool)> = BTreeMap::new();
        for key in keys {
            let first = links.partition_point(|link| link.from.as_deref() < Some(key));
            for link in links[first..].iter().take_while(|link| link.from.as_deref() == Some(key)) {
                let Some(other) = self.directory.with_key(&link.to)? else { continue };
                let (games, are_alike) = shared.entry(other).or_default();
                *games += link.games;
                *are_alike |= NameKey::from_text(key).resembles(&NameKey::from_text(&link.to));
            }
        }
        let is_proven = |(other, (games, are_alike)): &(ClusterRef, (u32, bool))| {
            let is_large_share = games.saturating_mul(LINKED_SHARE) >= member.games().min(other.games());
            let is_enough =
                if *games >= FEWEST_LINKS { is_large_share || *are_alike } else { is_large_share && *are_alike };
            is_enough && other.name().is_some() && !ids_differ(member, other)
        };
        Ok(shared.into_iter().filter(is_proven).map(|(other, _)| other).collect())
    }

    fn family(self, near: &ClusterRef, key: &str) -> Result<Option<Arc<NameFamily>>> {
        if near.family.key == key { Ok(Some(near.family.clone())) } else { self.directory.family(key) }
    }

    /// Those whose names may be another way to write this one's.
    fn alike(self, member: &ClusterRef) -> Result<BTreeMap<ClusterRef, Kinship>> {
        let mut alike = BTreeMap::new();
        let surname = &member.family.key;
        let Some(name) = member.name() else {
            if let Some(family) = lone_surname(member).map(|word| self.family(member, word)).transpose()?.flatten() {
                let first_ones = ClusterRef::all_of(&family).take(MOST_RIVALS);
                alike.extend(first_ones.filter(|other| other.name().is_some()).map(|other| (other, Kinship::Likely)));
            }
            return Ok(alike);
        };
        if member.place < MOST_RIVALS
            && let Some(family) = self.family(member, &NameTerm::exact_family(surname))?
        {
            let lone =
                ClusterRef::all_of(&family).filter(|other| other.name().is_none() && lone_surname(other).is_some());
            alike.extend(lone.map(|other| (other, Kinship::Likely)));
        }
        for (key, given) in self.places_to_look(member, name)? {
            let Some(family) = self.directory.family(&key)? else { continue };
            for other in family.called(&given).into_iter().map(|place| ClusterRef::new(&family, place)) {
                let kinship = other.name().and_then(|theirs| kinship(name, theirs));
                alike.extend(kinship.map(|kinship| (other, kinship)));
            }
        }
        for other in self.respelled(member, name)? {
            alike.entry(other).or_insert(Kinship::Possible);
        }
        alike.retain(|other, _| {
            !ids_differ(member, other) && !surnames_conflict(member, other) && !surnames_conflict(other, member)
        });
        Ok(alike)
    }

    /// Those who have the same given name, and the surname in another transliteration.
    fn respelled(self, member: &ClusterRef, name: &FullName) -> Result<Vec<ClusterRef>> {
        let mut others = Vec::new();
        if member.games() < FEWEST_TO_RESPELL || !LENGTHS_TO_RESPELL.contains(&member.family.key.len()) {
            return Ok(others);
        }
        for key in respellings(&member.family.key) {
            let Some(family) = self.directory.family(&key)? else { continue };
            others.extend(family.called(&name.given[0]).into_iter().map(|place| ClusterRef::new(&family, place)));
        }
        let fits = |theirs: &FullName| theirs.mark == name.mark && fit(name, theirs) >= NameFit::Cut;
        others.retain(|other| other.games() >= FEWEST_TO_RESPELL && other.name().is_some_and(fits));
        Ok(others)
    }

    /// Other families, each with the given name to look for in it.
    fn places_to_look(self, member: &ClusterRef, name: &FullName) -> Result<Vec<(String, Given)>> {
        let variants = variants(name).into_iter();
        let mut places: Vec<_> = variants.map(|it| (it.name.family(), it.name.given[0].clone())).collect();
        let first = &name.given[0];
        let pointers = self.directory.pointers(&member.family.key)?;
        let has_initial =
            |key: &&str| key.split_once(',').is_some_and(|(_, given)| given.starts_with(&first.word[..1]));
        let fits = |key: &&str| {
            FullName::of_key(&NameKey::from_text(key)).is_some_and(|other| fit(name, &other) >= NameFit::Cut)
        };
        let keys = pointers.iter().take(MOST_POINTERS).map(|pointer| pointer.to.as_str()).filter(has_initial);
        places.extend(keys.filter(fits).take(MOST_RIVALS).map(|key| (surname_of(key).to_owned(), first.clone())));
        places.retain(|(key, _)| *key != member.family.key);
        Ok(places)
    }

    /// The one cluster with a fuller name whom this one is likeliest to be. Since there is only one, a vague
    /// name never joins two people.
    fn host(self, member: &ClusterRef, alike: &BTreeMap<ClusterRef, Kinship>) -> Result<Option<ClusterRef>> {
        let store = self.directory.store;
        let mut hosts = Vec::new();
        for (other, &kinship) in alike.iter().filter(|(other, _)| is_fuller(other, member)) {
            let own = member.career(store)?;
            let theirs = other.career(store)?;
            // A handle has ratings, though not those of its namesake.
            let is_unproven_word = member.name().is_none()
                && (own.gap(theirs).is_some_and(|gap| gap > LONE_SURNAME_YEARS)
                    || !own.lies_within(theirs)
                    || (own.is_rated() && own.agreement(theirs) != CareerEvidence::For));
            let proof = match kinship {
                Kinship::Possible => NameProof::SameRatings,
                Kinship::Likely => proof_by_rarity(member.games(), other.games()),
            };
            let likelihood = own.likelihood(theirs, proof).filter(|_| !is_unproven_word);
            hosts.extend(likelihood.map(|likelihood| (likelihood, other)));
        }
        hosts.sort_by(|a, b| b.0.total_cmp(&a.0));
        let Some(&(best, host)) = hosts.first() else { return Ok(None) };
        let is_rival = |&(likelihood, other): &(f64, &ClusterRef)| {
            likelihood * CLEAR_LEAD > best && other.name().map(words) != host.name().map(words)
        };
        let is_clear = !hosts.iter().any(is_rival);
        Ok((is_clear && self.alike(host)?.contains_key(member)).then(|| host.clone()))
    }
}
