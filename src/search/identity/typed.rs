//! A name as a user types it, and the clusters that it may mean.

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use super::{
    directory::{ClusterRef, Directory},
    family::NameFamily,
    given_names::MOST_RIVALS,
    spelling::{Signature, Spelling},
};
use crate::{
    derived::{LONGEST_NAME, NameTerm, signed},
    error::{Error, Result},
    game::{FullName, Given, Name, NameFit, NameKey, fit, fold},
};

/// A looser match wins only with this many times the games, and games under the very spelling count as many times.
const STEP: u64 = 30;

/// How a typed name reaches a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MatchKind {
    Name,
    /// By the start of a given name, a second surname, an engine's name without its version, or another copy's name.
    Loose,
    GivenName,
}

/// How much of what was typed a cluster's name accounts for, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cover {
    Whole,
    /// Of one typed word, the name has only the start.
    ByInitial,
    Partial,
}

impl Cover {
    fn of(reading: &FullName, name: &FullName) -> Cover {
        let is_cut = |(typed, own): (&Given, &Given)| own.word.len() <= 2 && typed.word.len() > own.word.len();
        if reading.given.len() > name.given.len() {
            Cover::Partial
        } else if reading.given.iter().zip(&name.given).any(is_cut) {
            Cover::ByInitial
        } else {
            Cover::Whole
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct NameMatch {
    pub member: ClusterRef,
    pub matched: MatchKind,
    /// The games in which the name is spelled just as typed.
    pub spelled_so: u32,
    pub cover: Cover,
}

impl NameMatch {
    pub fn new(member: ClusterRef, matched: MatchKind) -> NameMatch {
        NameMatch { member, matched, spelled_so: 0, cover: Cover::Whole }
    }

    /// The claim to be the one meant, for somebody with this many games.
    pub fn merit(&self, games: u32) -> u64 {
        let fame = u64::from(games) * if self.matched == MatchKind::Name { STEP } else { 1 };
        fame.max(u64::from(self.spelled_so) * STEP * STEP)
    }
}

/// The strongest claims first, and each cluster once.
pub(super) fn ranked(mut candidates: Vec<NameMatch>) -> Vec<NameMatch> {
    candidates.sort_by_cached_key(|it| (Reverse(it.merit(it.member.games())), it.cover, it.member.clone()));
    let mut seen = BTreeSet::new();
    candidates.retain(|candidate| seen.insert(candidate.member.clone()));
    candidates
}

pub(super) struct TypedName {
    pub text: String,
    /// `None` for `NN` and the like.
    pub key: Option<NameKey>,
    /// Every way to part it into surname and given names.
    pub readings: Vec<FullName>,
}

/// A key has lost the e of Yue, so a typed name must lose it too.
fn as_a_key_has_it(name: &FullName) -> FullName {
    let given = name.given.iter().map(|given| Given { word: fold(&given.word), ..*given });
    FullName { surname: vec![name.family()], given: given.collect(), ..name.clone() }
}

impl TypedName {
    pub fn new(text: &str) -> Result<TypedName> {
        if text.len() > LONGEST_NAME {
            return Err(Error::query(format!("a player's name can have at most {LONGEST_NAME} bytes")));
        }
        let text = signed(text);
        let name = Name::parse(&text);
        let key = name.key();
        let readings = if key.is_some() { name.readings() } else { Vec::new() };
        Ok(TypedName { text, key, readings })
    }

    pub fn is_one_word(&self) -> bool {
        !self.text.contains([' ', ','])
    }

    /// Those in which it may stand as a whole.
    pub fn families(&self) -> BTreeSet<String> {
        let of_key = self.key.iter().flat_map(|key| [key.surname.clone(), NameTerm::exact_family(&key.surname)]);
        of_key.chain(self.readings.iter().map(FullName::family)).collect()
    }

    pub fn is_like(&self, other: &TypedName) -> bool {
        let agree = |a: &FullName| other.readings.iter().any(|b| a.family() == b.family() && fit(a, b) >= NameFit::Cut);
        self.text.to_lowercase() == other.text.to_lowercase() || self.readings.iter().any(agree)
    }

    /// Whether it is this very tag, case apart.
    pub fn is(&self, signature: &Signature) -> bool {
        signature.text.chars().flat_map(char::to_lowercase).eq(self.text.chars().flat_map(char::to_lowercase))
    }

    fn is_spelled(&self, spelling: &Spelling) -> bool {
        let same = |own: &FullName, other: &FullName| {
            own.given_words().eq(other.given_words())
                && own.mark == other.mark
                && own.surname.concat() == other.surname.concat()
        };
        spelling.name.iter().any(|name| self.readings.iter().any(|reading| same(reading, name)))
            || spelling.signatures.iter().any(|signature| self.is(signature))
    }

    /// As `reading` has it, and with the surname taken as agreed.
    fn by_given_names(reading: &FullName, member: ClusterRef) -> Option<NameMatch> {
        let name = member.name()?;
        let matched = match fit(reading, name) {
            _ if reading.mark.is_some() && reading.mark != name.mark => return None,
            NameFit::No | NameFit::SoundsAlike => return None,
            NameFit::Same => MatchKind::Name,
            NameFit::Cut if reading.given.first().is_none_or(|first| first.word.len() == 1) => MatchKind::Name,
            NameFit::Cut if reading.given[0].word.len() > name.given[0].word.len() => MatchKind::Name,
            NameFit::Cut | NameFit::Longer => MatchKind::Loose,
        };
        let cover = Cover::of(reading, name);
        Some(NameMatch { cover, ..NameMatch::new(member, matched) })
    }

    fn in_family(&self, family: &Arc<NameFamily>) -> Vec<NameMatch> {
        let mut candidates = Vec::new();
        for reading in self.readings.iter().filter(|reading| reading.family() == family.key) {
            let everybody = || (0..family.clusters.len()).collect();
            let places = reading.given.first().map_or_else(everybody, |first| family.called(first));
            for member in places.into_iter().map(|place| ClusterRef::new(family, place)) {
                if member.name().is_some_and(|name| name.surname.concat() == reading.surname.concat()) {
                    candidates.extend(TypedName::by_given_names(reading, member));
                }
            }
        }
        for member in ClusterRef::all_of(family) {
            let spelled = member.portions().filter(|(_, spelling)| self.is_spelled(spelling));
            let games: u32 = spelled.map(|(portion, _)| portion.games).sum();
            if games > 0 {
                // A tag that is a lone "Fischer" has no better claim than any other cluster.
                let spelled_so = if self.is_one_word() { 0 } else { games };
                candidates.push(NameMatch { spelled_so, ..NameMatch::new(member, MatchKind::Name) });
            } else if member.name().is_none() && member.signatures().any(|signature| self.is_part_of(signature)) {
                candidates.push(NameMatch::new(member, MatchKind::Loose));
            }
        }
        candidates
    }

    /// "Stockfish" for "Stockfish 15", or the surname of the member under whom a team is filed.
    fn is_part_of(&self, signature: &Signature) -> bool {
        let Some(key) = self.key.as_ref().filter(|_| !self.readings.is_empty()) else { return false };
        match Name::parse(&signature.text).is_team() {
            true => key.given.is_empty(),
            false => signature.text.to_lowercase().starts_with(&(self.text.to_lowercase() + " ")),
        }
    }

    /// Those whose whole surname it gives.
    fn by_surname(&self, directory: &Directory) -> Result<Vec<NameMatch>> {
        let mut candidates = Vec::new();
        for key in self.families() {
            candidates.extend(directory.family(&key)?.iter().flat_map(|family| self.in_family(family)));
        }
        Ok(candidates)
    }

    /// The same, the likeliest first.
    pub fn clusters(&self, directory: &Directory) -> Result<Vec<ClusterRef>> {
        Ok(ranked(self.by_surname(directory)?).into_iter().map(|candidate| candidate.member).collect())
    }

    /// Those whose surname has a typed word as a part.
    fn by_part(&self, directory: &Directory, most: usize) -> Result<Vec<NameMatch>> {
        let mut candidates = Vec::new();
        for reading in self.readings.iter().filter(|reading| reading.surname.len() == 1) {
            let pointers = directory.pointers(&reading.family())?;
            let keys = pointers.iter().map(|pointer| pointer.to.as_str());
            for key in keys.filter(|key| given_names_allow(reading, key)).take(most) {
                let member = directory.with_key(key)?;
                let Some(mut candidate) = member.and_then(|it| TypedName::by_given_names(reading, it)) else {
                    continue;
                };
                let usual_part = candidate.member.name().and_then(|name| name.surname_parts().next());
                if usual_part != Some(&reading.surname[0]) {
                    candidate.matched = MatchKind::Loose;
                }
                candidates.push(candidate);
            }
        }
        Ok(candidates)
    }

    /// Those who were so named in a copy of a game that kept another spelling.
    fn by_copies(&self, directory: &Directory) -> Result<Vec<NameMatch>> {
        let mut candidates = Vec::new();
        for reading in &self.readings {
            for link in directory.links(&reading.family())?.iter() {
                let Some(from) = link.from.as_deref().filter(|from| given_names_allow(reading, from)) else { continue };
                if candidates.len() < MOST_RIVALS && directory.with_key(from)?.is_none() {
                    let cover = FullName::of_key(&NameKey::from_text(from))
                        .map_or(Cover::Partial, |name| Cover::of(reading, &name));
                    let candidate = |member| NameMatch { cover, ..NameMatch::new(member, MatchKind::Loose) };
                    candidates.extend(directory.with_key(&link.to)?.map(candidate));
                }
            }
        }
        Ok(candidates)
    }

    /// With no more than `most` of the double surnames that have a typed word.
    pub fn candidates(&self, directory: &Directory, most: usize) -> Result<Vec<NameMatch>> {
        Ok([self.by_surname(directory)?, self.by_part(directory, most)?, self.by_copies(directory)?].concat())
    }

    /// Those who have the one typed word as a given name.
    pub fn by_given_name(&self, directory: &Directory, most: usize) -> Result<Vec<NameMatch>> {
        let word = self.key.as_ref().map(|key| key.surname.as_str());
        let Some(word) = word.filter(|word| word.len() > 1 && self.is_one_word() && !self.readings.is_empty()) else {
            return Ok(Vec::new());
        };
        let mut candidates = Vec::new();
        for key in directory.with_given_name(word, most)? {
            candidates.extend(directory.with_key(&key)?.map(|member| NameMatch::new(member, MatchKind::GivenName)));
        }
        Ok(candidates)
    }
}

fn given_names_allow(reading: &FullName, key: &str) -> bool {
    reading.given.is_empty()
        || FullName::of_key(&NameKey::from_text(key))
            .is_some_and(|name| fit(&as_a_key_has_it(reading), &name) >= NameFit::Cut)
}
