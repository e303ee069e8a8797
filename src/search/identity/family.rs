//! Sorts the spellings of one surname among its clusters. It looks at no other surname.

use std::{
    borrow::Cow,
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::OnceLock,
};

use rustc_hash::FxHashMap;

use super::{
    career::{Agreement, Career},
    spelling::{Signature, Spelling},
};
use crate::{
    deadline::Deadline,
    error::Result,
    game::{Fit, FullName, Given, are_other_marks, fit, fold, sound},
    store::Store,
};

/// A name is compared with no more clusters than this, the best-known ones, so that time stays linear.
pub(super) const MOST_RIVALS: usize = 32;
/// And those are chosen from no more given names than this.
const MOST_GIVEN_NAMES: usize = 2000;
/// How much likelier a cluster is whose ratings agree.
const RATINGS_AGREE: f64 = 10.0;
/// And one who has a name for each initial.
const HAS_EVERY_NAME: f64 = 30.0;

/// A cluster's part of the games of one spelling.
#[derive(Debug)]
pub(super) struct Portion {
    /// Its place in the family.
    pub spelling: usize,
    /// `None` for all of them, which is so unless two people sign alike.
    pub years: Option<BTreeSet<u32>>,
}

/// One player, as far as the spellings of one surname show.
#[derive(Debug)]
pub(super) struct Cluster {
    /// The first is the one that made this a cluster.
    pub portions: Vec<Portion>,
    pub games: u32,
    pub fide_id: Option<u32>,
    /// What later spellings added to the first one's name.
    fuller_name: Option<Box<FullName>>,
    marks: Vec<String>,
    /// Set once there is a second spelling.
    career: Option<Career>,
}

/// Drops the differences that would part a cut name from its whole, as Kateri from Kateryna or Joe from Joel.
fn filed(word: &str) -> String {
    fold(word).replace('y', "i")
}

/// The clusters by the first of their given names.
#[derive(Debug, Default)]
struct GivenNames {
    by_word: BTreeMap<String, Vec<usize>>,
    by_sound: FxHashMap<String, Vec<usize>>,
}

impl GivenNames {
    fn add(&mut self, word: &str, cluster: usize) {
        for clusters in [self.by_word.entry(filed(word)).or_default(), self.by_sound.entry(sound(word)).or_default()] {
            if clusters.len() < MOST_RIVALS && !clusters.contains(&cluster) {
                clusters.push(cluster);
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct NameFamily {
    pub key: String,
    pub spellings: Vec<Spelling>,
    pub clusters: Vec<Cluster>,
    given_names: GivenNames,
    by_fide_id: FxHashMap<u32, usize>,
    by_key: OnceLock<FxHashMap<String, usize>>,
}

/// Whole names come before cut ones, which may stand for any of them, and common names before rare ones.
fn precedence(spelling: &Spelling) -> impl Ord + use<> {
    Reverse(spelling.name.as_ref().map(|name| {
        let first = &name.given[0];
        let letters = if first.may_be_cut { first.word.len() } else { usize::MAX };
        let weight = u64::from(spelling.games) * name.given.len() as u64;
        (letters, name.mark.is_none(), spelling.fide_id.is_some(), weight, name.given.len())
    }))
}

/// How likely a career is to be that of the player with a fuller name; `None` if it cannot be.
pub(super) fn likelihood(career: &Career, fuller: &Career, needs_proof: bool) -> Option<f64> {
    let weight = match career.agreement(fuller) {
        Agreement::For => RATINGS_AGREE,
        Agreement::Silent if !needs_proof => 1.0,
        Agreement::Silent | Agreement::Against => return None,
    };
    Some(weight * fuller.activity_around(career))
}

/// A cluster whose name allows a spelling.
struct Claim {
    cluster: usize,
    /// The ratings must agree.
    needs_proof: bool,
    /// The spelling has a middle name or initial that the cluster is not known to have.
    lacks_a_name: bool,
}

impl NameFamily {
    pub fn new(store: &Store, key: String, signatures: Vec<Signature>, deadline: Deadline) -> Result<NameFamily> {
        let mut spellings = Spelling::all(signatures);
        spellings.sort_by_cached_key(precedence);
        let mut family = NameFamily {
            key,
            clusters: Vec::with_capacity(spellings.len()),
            spellings,
            given_names: GivenNames::default(),
            by_fide_id: FxHashMap::default(),
            by_key: OnceLock::new(),
        };
        for spelling in 0..family.spellings.len() {
            deadline.check()?;
            family.place(store, spelling)?;
        }
        Ok(family)
    }

    pub fn first_spelling(&self, cluster: usize) -> &Spelling {
        &self.spellings[self.clusters[cluster].portions[0].spelling]
    }

    /// `None` for a handle, an engine or a team.
    pub fn name(&self, cluster: usize) -> Option<&FullName> {
        self.clusters[cluster].fuller_name.as_deref().or(self.first_spelling(cluster).name.as_ref())
    }

    pub fn career(&self, store: &Store, cluster: usize) -> Result<&Career> {
        self.clusters[cluster].career.as_ref().map_or_else(|| self.first_spelling(cluster).career(store), Ok)
    }

    pub fn with_fide_id(&self, id: u32) -> Option<usize> {
        self.by_fide_id.get(&id).copied()
    }

    /// The best-known cluster who has games under a key.
    pub fn with_key(&self, key: &str) -> Option<usize> {
        let index = || {
            let mut clusters: Vec<_> = self.clusters.iter().enumerate().collect();
            clusters.sort_by_key(|(_, cluster)| cluster.games);
            let portions =
                clusters.into_iter().flat_map(|(place, cluster)| cluster.portions.iter().map(move |it| (place, it)));
            let keys = portions.flat_map(|(place, portion)| {
                self.spellings[portion.spelling].signatures.iter().map(move |signature| (signature.key.clone(), place))
            });
            keys.collect()
        };
        self.by_key.get_or_init(index).get(key).copied()
    }

    /// The best-known clusters whose first name might fit this one.
    pub fn called(&self, given: &Given) -> Vec<usize> {
        let GivenNames { by_word, by_sound } = &self.given_names;
        let word = &filed(&given.word)[..];
        let shorter = (1..word.len()).filter_map(|length| by_word.get(&word[..length]));
        let longer = by_word.range(word.to_owned()..).take_while(|(other, _)| other.starts_with(word));
        let lists = longer
            .take(MOST_GIVEN_NAMES)
            .map(|(_, clusters)| clusters)
            .chain(shorter)
            .chain(by_sound.get(&sound(&given.word)));
        let mut clusters: Vec<_> = lists.flatten().copied().collect();
        let namesakes = by_word.get(word).map_or(&[][..], Vec::as_slice);
        clusters.sort_by_cached_key(|cluster| {
            (!namesakes.contains(cluster), Reverse(self.clusters[*cluster].games), *cluster)
        });
        clusters.dedup();
        clusters.truncate(MOST_RIVALS);
        clusters
    }

    fn claim(&self, cluster: usize, spelling: &Spelling, name: &FullName) -> Option<Claim> {
        let own = self.name(cluster)?;
        let Cluster { fide_id, marks, games, .. } = &self.clusters[cluster];
        let is_other_mark = |mark: &String| marks.iter().any(|own| are_other_marks(own, mark));
        if fide_id.zip(spelling.fide_id).is_some() || name.mark.as_ref().is_some_and(is_other_mark) {
            return None;
        }
        let marks_differ = name.mark.as_ref().map_or(own.mark.is_some(), |mark| !marks.contains(mark));
        let fit = if own.surname.concat() == name.surname.concat() { fit(own, name) } else { Fit::No };
        let lacks_a_name = own.given.len() < name.given.len() && fit != Fit::Same;
        // A stray "Salem, Aylem" is no reason to think that all the games of "Salem,AR" are hers.
        let is_stray = lacks_a_name && f64::from(*games) * HAS_EVERY_NAME < f64::from(spelling.games);
        (fit > Fit::No).then_some(Claim {
            cluster,
            needs_proof: marks_differ || is_stray || fit < Fit::Cut,
            lacks_a_name,
        })
    }

    fn likeliest(&self, store: &Store, claims: &[Claim], career: &Career) -> Result<Option<usize>> {
        let mut best = None;
        let mut best_likelihood = 0.0;
        for claim in claims {
            let likelihood = likelihood(career, self.career(store, claim.cluster)?, claim.needs_proof);
            let likelihood =
                likelihood.map(|likelihood| likelihood / if claim.lacks_a_name { HAS_EVERY_NAME } else { 1.0 });
            if let Some(likelihood) = likelihood.filter(|&likelihood| likelihood > best_likelihood) {
                best = Some(claim.cluster);
                best_likelihood = likelihood;
            }
        }
        Ok(best)
    }

    /// The clusters that a spelling's games belong to, the main one first, each with its part. None if it is a new one.
    fn owners(&self, store: &Store, spelling: &Spelling) -> Result<Vec<(usize, Career)>> {
        let Some(name) = &spelling.name else { return Ok(Vec::new()) };
        if let Some(cluster) = spelling.fide_id.and_then(|id| self.with_fide_id(id)) {
            return Ok(vec![(cluster, spelling.career(store)?.clone())]);
        }
        let rivals = self.called(&name.given[0]).into_iter();
        let claims: Vec<_> = rivals.filter_map(|cluster| self.claim(cluster, spelling, name)).collect();
        if claims.is_empty() {
            return Ok(Vec::new());
        }
        let career = spelling.career(store)?;
        let may_be_shared = claims.len() > 1 && spelling.fide_id.is_none();
        let stints =
            if may_be_shared { Cow::Owned(career.stints()) } else { Cow::Borrowed(std::slice::from_ref(career)) };
        let mut owners: Vec<(usize, Career)> = Vec::new();
        for stint in stints.iter() {
            let main_owner = owners.first().map(|&(cluster, _)| cluster);
            let Some(owner) = self.likeliest(store, &claims, stint)?.or(main_owner) else { break };
            match owners.iter_mut().find(|(cluster, _)| *cluster == owner) {
                Some((_, part)) => part.add(stint),
                None => owners.push((owner, stint.clone())),
            }
        }
        Ok(owners)
    }

    fn place(&mut self, store: &Store, spelling: usize) -> Result<()> {
        let owners = self.owners(store, &self.spellings[spelling])?;
        if owners.is_empty() {
            let portions = vec![Portion { spelling, years: None }];
            let games = self.spellings[spelling].games;
            self.clusters.push(Cluster {
                portions,
                games,
                fide_id: None,
                fuller_name: None,
                marks: Vec::new(),
                career: None,
            });
            self.learn(self.clusters.len() - 1, spelling);
        }
        for (owner, part) in &owners {
            let mut career = self.career(store, *owner)?.clone();
            career.add(part);
            let cluster = &mut self.clusters[*owner];
            cluster.games = career.games();
            cluster.career = Some(career);
            cluster.portions.push(Portion { spelling, years: (owners.len() > 1).then(|| part.years()) });
            self.learn(*owner, spelling);
        }
        Ok(())
    }

    /// Takes note of what a spelling says of its cluster.
    fn learn(&mut self, place: usize, spelling: usize) {
        let spelling = &self.spellings[spelling];
        let Some((name, own)) = spelling.name.as_ref().zip(self.name(place)) else { return };
        let is_fuller = name.given.len() > own.given.len() || (name.has_comma && !own.has_comma);
        let fuller_name = is_fuller.then(|| {
            let given = own.given.iter().chain(name.given.iter().skip(own.given.len())).cloned().collect();
            Box::new(FullName { given, has_comma: own.has_comma || name.has_comma, ..own.clone() })
        });
        let cluster = &mut self.clusters[place];
        cluster.fuller_name = fuller_name.or(cluster.fuller_name.take());
        cluster.marks.extend(name.mark.clone().filter(|mark| !cluster.marks.contains(mark)));
        if let Some(id) = spelling.fide_id {
            cluster.fide_id = Some(id);
            self.by_fide_id.insert(id, place);
        }
        self.given_names.add(&name.given[0].word, place);
    }
}
