//! Who is who. Filters, profiles, rankings and plain words all ask [`Names`].
//!
//! People are built in four steps, none of which depends on where a query starts:
//!
//! 1. A *signature* is a tag, letter for letter.
//! 2. A *spelling* is the signatures that differ only in case, accents and order (`spelling.rs`).
//! 3. A *cluster* is the spellings of one surname, or *family*, that the evidence gives to one player (`family.rs`).
//! 4. A *person* is the clusters that are tied across surnames (`ties.rs`).
//!
//! So a query by player reads a few families, and gets the same person as a ranking that reads them all.

mod aliases;
mod career;
mod dictionary;
mod directory;
mod family;
mod given_names;
mod list;
mod me;
mod near;
mod person;
mod spelling;
#[cfg(test)]
mod tests;
mod ties;
mod typed;

use std::{
    cmp::Reverse,
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use rayon::prelude::*;

pub(crate) use self::{
    aliases::Aliases,
    person::{GameList, Person},
};
use self::{
    directory::{ClusterRef, Directory, surname_of},
    given_names::MOST_RIVALS,
    ties::Ties,
    typed::{Cover, MatchKind, NameMatch, TypedName, ranked},
};
use crate::{
    deadline::Deadline,
    derived::LONGEST_NAME,
    error::{Error, Result},
    game::fold,
    index::store::Store,
    query::{ME, Note},
};

/// A word that is the surname of somebody with this many games is not tried as a given name.
const KNOWN_SURNAME: u32 = 20;
/// A namesake is worth a note with one in this many of the best-known one's games.
const NOTABLE_SHARE: u64 = 100;
/// Without aliases, nobody's games are spread evenly over more surnames than this. So a ranking skips the rarest.
const MOST_SURNAMES: u32 = 10;
const NAMESAKES_SHOWN: usize = 3;
const SUGGESTIONS: usize = 3;

/// How far to look among those whom a name fits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Breadth {
    /// The best-known, and the few who are worth a note.
    BestKnown,
    /// Also the obscure, of whom other filters may single one out.
    Wide,
    All,
}

impl Breadth {
    fn most(self) -> usize {
        match self {
            Breadth::BestKnown => NAMESAKES_SHOWN + 3,
            Breadth::Wide => 500,
            Breadth::All => usize::MAX,
        }
    }
}

/// How well known the player is whom some words name.
pub(crate) struct Renown {
    pub games: u32,
    /// As with "Magnus".
    pub is_given_name: bool,
}

pub(crate) struct Names<'a> {
    directory: Directory<'a>,
    aliases: Aliases,
}

/// The id in "Zhou, Yu (FIDE 8600000)", which is how two people of the very same name are shown.
fn fide_id_in(text: &str) -> Option<u32> {
    text.strip_suffix(')')?.rsplit_once("(FIDE ")?.1.parse().ok()
}

/// The tag in "Jones,G (from 1896)", which is how those are shown who share a spelling and have no better one.
fn tag_before_year(text: &str) -> Option<&str> {
    let (tag, year) = text.strip_suffix(')')?.rsplit_once(" (from ")?;
    year.parse::<u32>().is_ok().then_some(tag)
}

impl<'a> Names<'a> {
    pub fn new(store: &'a Store, aliases: Aliases, deadline: Deadline) -> Names<'a> {
        Names { directory: Directory::new(store, deadline), aliases }
    }

    pub fn store(&self) -> &'a Store {
        self.directory.store
    }

    pub fn deadline(&self) -> Deadline {
        self.directory.deadline
    }

    fn ties(&self) -> Ties<'_> {
        Ties { directory: &self.directory, aliases: &self.aliases }
    }

    fn person(&self, member: &ClusterRef) -> Result<Person> {
        Ok(Person { members: self.ties().person(member, |_| true)?.unwrap_or_else(|| vec![member.clone()]) })
    }

    fn with_fide_id(&self, id: u32) -> Result<Vec<NameMatch>> {
        let mut candidates = Vec::new();
        for pointer in self.directory.pointers(&id.to_string())?.iter() {
            let Some(family) = self.directory.family(surname_of(&pointer.to))? else { continue };
            candidates.extend(
                family.with_fide_id(id).map(|place| NameMatch::new(ClusterRef::new(&family, place), MatchKind::Name)),
            );
        }
        Ok(candidates)
    }

    /// The strongest claims first.
    fn candidates(&self, text: &str, breadth: Breadth) -> Result<Vec<NameMatch>> {
        let exact = tag_before_year(text.trim_start_matches('=')).or(text.strip_prefix('='));
        let typed = TypedName::new(exact.unwrap_or(text))?;
        if let Some(id) = fide_id_in(&typed.text) {
            return self.with_fide_id(id).map(ranked);
        }
        let mut candidates = typed.candidates(&self.directory, breadth.most())?;
        if exact.is_some() {
            candidates.retain(|candidate| candidate.member.signatures().any(|signature| typed.is(signature)));
            return Ok(ranked(candidates));
        }
        if let Some(name) = aliases::in_full(&typed.text) {
            candidates.extend(TypedName::new(name)?.candidates(&self.directory, breadth.most())?);
        }
        if candidates.is_empty() {
            for alias in self.aliases.lines_with(&typed).into_iter().flatten() {
                candidates.extend(alias.candidates(&self.directory, breadth.most())?);
            }
        }
        if candidates.is_empty()
            && let Ok(id) = typed.text.parse()
        {
            candidates = self.with_fide_id(id)?;
        }
        let settles_it = |candidate: &NameMatch| {
            let is_handle = candidate.member.signatures().any(|signature| signature.is_online);
            candidate.matched == MatchKind::Name && (is_handle || candidate.member.games() >= KNOWN_SURNAME)
        };
        if !candidates.iter().any(settles_it) {
            candidates.extend(typed.by_given_name(&self.directory, breadth.most())?);
        }
        Ok(ranked(candidates))
    }

    /// The one person who is shown by this name, if it is typed with `=` or with what tells namesakes apart.
    fn shown_as(&self, text: &str, candidates: &[NameMatch]) -> Result<Option<Person>> {
        if !text.starts_with('=') && !text.ends_with(')') {
            return Ok(None);
        }
        let name = text.strip_prefix('=').unwrap_or(text).to_lowercase();
        for candidate in candidates.iter().take(MOST_RIVALS) {
            let person = self.person(&candidate.member)?;
            if person.name(self.store())?.to_lowercase() == name {
                return Ok(Some(person));
            }
        }
        Ok(None)
    }

    /// The people whom a typed name may mean, the likeliest first. The first is the same whatever the breadth.
    pub fn find(&self, text: &str, breadth: Breadth) -> Result<Vec<Person>> {
        if text.eq_ignore_ascii_case(ME) {
            return self.me()?.map(|me| vec![me]).ok_or_else(Error::nobody_is_me);
        }
        let candidates = self.candidates(text, breadth)?;
        if let Some(person) = self.shown_as(text, &candidates)? {
            return Ok(vec![person]);
        }
        let merit = |candidate: &NameMatch| candidate.merit(candidate.member.games());
        let is_notable = |candidate: &&NameMatch| merit(candidate) * NOTABLE_SHARE >= merit(&candidates[0]);
        let notable = candidates.iter().take(Breadth::BestKnown.most()).take_while(is_notable).count();
        let wanted = if breadth == Breadth::BestKnown { notable } else { breadth.most() };
        let mut seen = BTreeSet::new();
        let mut people = Vec::new();
        for (place, candidate) in candidates.iter().take(wanted).enumerate() {
            if !seen.contains(&candidate.member) {
                let person = self.person(&candidate.member)?;
                seen.extend(person.members.iter().cloned());
                // A person may have most of their games under another surname.
                people.push(((place < notable).then(|| candidate.merit(person.games())), person));
            }
        }
        people.sort_by_key(|&(merit, _)| Reverse(merit));
        Ok(people.into_iter().map(|(_, person)| person).collect())
    }

    /// Those who may be meant if no game passes the filters with the likeliest. A famous player is not given up for
    /// an obscure one: "Tal" since 2000 is Mihail Tal, who has no such games.
    pub fn peers(&self, text: &str) -> Result<Vec<Person>> {
        let mut people = self.find(text, Breadth::Wide)?;
        if let Some(likeliest) = people.first().cloned() {
            people.retain(|person| !likeliest.overshadows(person));
        }
        Ok(people)
    }

    /// `None` unless every word is part of one person's name.
    pub fn renown(&self, text: &str) -> Result<Option<Renown>> {
        if text.len() > LONGEST_NAME {
            return Ok(None);
        }
        let candidates = self.candidates(text, Breadth::BestKnown)?;
        let Some(best) = candidates.iter().find(|candidate| candidate.cover != Cover::Partial) else { return Ok(None) };
        let games = self.person(&best.member)?.games();
        // "Mariya Muzychuk" may be "Muzychuk,M", but "Carlsen mates" is not "Carlsen,M", nor "Tal Fischer" "Fischer,T".
        if let Some((first, rest)) =
            text.split_once(' ').filter(|_| best.cover == Cover::ByInitial && !text.contains(','))
        {
            let is_surname_last = best
                .member
                .name()
                .is_some_and(|name| fold(rest).ends_with(&fold(&name.surname[name.surname.len() - 1])));
            let is_other_player = self.renown(first)?.is_some_and(|other| !other.is_given_name && other.games > games);
            if !is_surname_last || is_other_player {
                return Ok(None);
            }
        }
        Ok(Some(Renown { games, is_given_name: best.matched == MatchKind::GivenName }))
    }

    /// Calls `study` on all threads with everybody who may have this many games, and hands on its results in batches,
    /// in no order.
    pub fn everyone<T: Send>(
        &self,
        fewest_games: u32,
        study: impl Fn(Person) -> Result<Option<T>> + Sync,
        take: impl FnMut(Vec<T>) + Send,
    ) -> Result<()> {
        // Each person is met once, at their best-known cluster.
        let may_lead = |family: &str, games: u32| {
            games.saturating_mul(MOST_SURNAMES) >= fewest_games || self.aliases.names_family(family)
        };
        let visit = |member: &ClusterRef| {
            if !may_lead(&member.family.key, member.games()) {
                return Ok(None);
            }
            let person = self.ties().person(member, |other| other >= member)?.map(|members| Person { members });
            person.filter(|person| person.games() >= fewest_games).map_or(Ok(None), &study)
        };
        let take = Mutex::new(take);
        self.directory.walk(may_lead, |members| {
            let batch = members.par_iter().filter_map(|member| visit(member).transpose()).collect::<Result<_>>()?;
            take.lock().unwrap_or_else(PoisonError::into_inner)(batch);
            Ok(())
        })
    }

    fn titles<'p>(&self, people: impl Iterator<Item = &'p Person>) -> Result<Vec<String>> {
        people.map(|person| person.name(self.store())).collect()
    }

    /// A few players whose names are much like the text, the likeliest first.
    pub fn near(&self, text: &str) -> Result<Vec<String>> {
        if text.len() > LONGEST_NAME {
            return Ok(Vec::new());
        }
        let mut people = Vec::new();
        for member in near::near(&self.directory, &TypedName::new(text)?)? {
            let person = self.person(&member)?;
            if !people.contains(&person) {
                people.push(person);
            }
        }
        self.titles(people.iter().take(SUGGESTIONS))
    }

    /// Says that a name fits nobody, or that others than the one who was taken were notable.
    pub fn note(&self, text: &str, taken: Option<&Person>, best_known: &[Person]) -> Result<Option<Note>> {
        let typed = text.to_owned();
        let Some(taken) = taken else { return Ok(Some(Note::NoSuchPlayer { near: self.near(text)?, typed })) };
        let others = self.titles(best_known.iter().filter(|other| *other != taken).take(NAMESAKES_SHOWN))?;
        if others.is_empty() {
            return Ok(None);
        }
        let taken = taken.name(self.store())?;
        Ok(Some(Note::SeveralPlayers { typed, taken, others }))
    }
}
