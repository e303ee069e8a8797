//! Sorts the spellings of one surname among its clusters. It looks at no other surname.

use std::{cmp::Reverse, collections::BTreeSet, sync::OnceLock};

use rustc_hash::FxHashMap;

use super::{
    career::{Career, NameProof},
    given_names::GivenNames,
    spelling::{Signature, Spelling},
};
use crate::{
    deadline::Deadline,
    error::Result,
    game::{FullName, Given, NameFit, are_other_marks, fit},
    index::store::Store,
};

/// How much likelier a player is who has a name for each initial.
const HAS_EVERY_NAME: f64 = 30.0;
/// Beside a name with this many times its games, a fuller one may be a stray tag of somebody else's.
const RARE: u32 = 10;
/// A given name of no more letters than this is an abbreviation, which many people share.
const LONGEST_ABBREVIATION: usize = 2;

/// A cluster's part of the games of one spelling.
#[derive(Debug)]
pub(super) struct Portion {
    /// Its place in the family.
    pub spelling: usize,
    /// `None` for all of them, which is so unless two people sign alike.
    pub years: Option<BTreeSet<u32>>,
    pub games: u32,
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
    /// `None` while it is that of the first spelling.
    career: Option<Career>,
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
/// Names with a FIDE id come first too, so that one without can choose between them.
fn precedence(spelling: &Spelling) -> impl Ord + use<> {
    Reverse(spelling.name.as_ref().map(|name| {
        let first = &name.given[0];
        let letters = if first.may_be_cut { first.word.len() } else { usize::MAX };
        let weight = u64::from(spelling.games) * name.given.len() as u64;
        let has_id = spelling.fide_id.is_some();
        // A few games of "Gurevich,D" with an id say less about who that is than a thousand without.
        let weight = if has_id { weight * u64::from(RARE) } else { weight };
        (letters, name.mark.is_none(), has_id && letters > LONGEST_ABBREVIATION, weight, name.given.len())
    }))
}

/// The proof that a fuller name needs for its rarity. One "Salem, Aylem" does not own all the games of "Salem,A".
pub(super) fn proof_by_rarity(games: u32, games_of_fuller: u32) -> NameProof {
    if games_of_fuller.saturating_mul(RARE) < games { NameProof::SameYears } else { NameProof::NothingAgainst }
}

/// A spelling or a cluster that may belong to an earlier cluster.
struct Newcomer<'a> {
    name: &'a FullName,
    fide_id: Option<u32>,
    marks: &'a [String],
    games: u32,
}

/// A cluster whose name allows a newcomer's.
struct Claim {
    cluster: usize,
    proof: NameProof,
    /// The newcomer has a middle name or initial that the cluster is not known to have.
    lacks_a_name: bool,
}

/// Some of a spelling's games, and their cluster; `None` for a new one.
struct Allotment {
    owner: Option<usize>,
    career: Career,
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
        for cluster in 1..family.clusters.len() {
            deadline.check()?;
            family.reconsider(store, cluster)?;
        }
        family.drop_empty_clusters();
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

    /// The best-known cluster that has games under a key.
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
        self.given_names.like(&given.word, |cluster| self.clusters[cluster].games)
    }

    fn claim(&self, cluster: usize, newcomer: &Newcomer) -> Option<Claim> {
        let Cluster { fide_id, marks, games, portions, .. } = &self.clusters[cluster];
        let is_other_id = fide_id.zip(newcomer.fide_id).is_some_and(|(own, theirs)| own != theirs);
        let is_other_mark = |mark: &String| marks.iter().any(|own| are_other_marks(own, mark));
        if portions.is_empty() || is_other_id || newcomer.marks.iter().any(is_other_mark) {
            return None;
        }
        let (own, name) = (self.name(cluster)?, newcomer.name);
        let marks_differ = name.mark.as_ref().map_or(own.mark.is_some(), |mark| !marks.contains(mark));
        let fit = if own.surname.concat() == name.surname.concat() { fit(own, name) } else { NameFit::No };
        let lacks_a_name = own.given.len() < name.given.len() && fit != NameFit::Same;
        let is_rare = games.saturating_mul(RARE) < newcomer.games;
        let proof = match fit {
            NameFit::No => return None,
            _ if marks_differ || (lacks_a_name && is_rare) => NameProof::SameRatings,
            NameFit::SoundsAlike | NameFit::Longer => NameProof::SameCareer,
            NameFit::Same => NameProof::NothingAgainst,
            // The Garcia of "Antonio Medina Garcia" may be no surname to go by.
            NameFit::Cut if lacks_a_name || own.possible_surname().is_some() => NameProof::SameYears,
            NameFit::Cut => proof_by_rarity(newcomer.games, *games).max(NameProof::SameEra),
        };
        Some(Claim { cluster, proof, lacks_a_name })
    }

    fn claims(&self, newcomer: &Newcomer, before: usize) -> Vec<Claim> {
        let rivals = self.called(&newcomer.name.given[0]).into_iter().filter(|&cluster| cluster < before);
        rivals.filter_map(|cluster| self.claim(cluster, newcomer)).collect()
    }

    fn likeliest(&self, store: &Store, claims: &[Claim], career: &Career) -> Result<Option<usize>> {
        let mut best = None;
        let mut best_likelihood = 0.0;
        for claim in claims {
            let likelihood = career.likelihood(self.career(store, claim.cluster)?, claim.proof);
            let likelihood =
                likelihood.map(|likelihood| likelihood / if claim.lacks_a_name { HAS_EVERY_NAME } else { 1.0 });
            if let Some(likelihood) = likelihood.filter(|&likelihood| likelihood > best_likelihood) {
                best = Some(claim.cluster);
                best_likelihood = likelihood;
            }
        }
        Ok(best)
    }

    /// The FIDE id that some sources give beside a common spelling, if they give no other.
    fn id_in_a_few_games(&self, spelling: &Spelling) -> Option<u32> {
        if spelling.games < RARE {
            return None;
        }
        let twins = self.spellings.iter().filter(|other| other.name == spelling.name);
        let mut ids = twins.filter(|twin| twin.games <= spelling.games / RARE).filter_map(|twin| twin.fide_id);
        ids.next().filter(|_| ids.next().is_none())
    }

    /// Shares out a spelling's games, the greatest part first. Empty if all of them make a new cluster.
    fn allot(&self, store: &Store, spelling: &Spelling) -> Result<Vec<Allotment>> {
        let Some(name) = &spelling.name else { return Ok(Vec::new()) };
        let Spelling { fide_id, games, .. } = *spelling;
        if let Some(cluster) = fide_id.and_then(|id| self.with_fide_id(id)) {
            return Ok(vec![Allotment { owner: Some(cluster), career: spelling.career(store)?.clone() }]);
        }
        let is_abbreviated = name.given[0].may_be_cut && name.given[0].word.len() <= LONGEST_ABBREVIATION;
        let likely_id = fide_id.or_else(|| is_abbreviated.then(|| self.id_in_a_few_games(spelling)).flatten());
        let newcomer = Newcomer { name, fide_id: likely_id, marks: name.mark.as_slice(), games };
        let claims = self.claims(&newcomer, self.clusters.len());
        if claims.is_empty() {
            return Ok(Vec::new());
        }
        let career = spelling.career(store)?;
        let may_be_shared = fide_id.is_none() && (claims.len() > 1 || is_abbreviated);
        let stints = if may_be_shared { career.stints() } else { vec![career.clone()] };
        let mut allotments: Vec<Allotment> = Vec::new();
        for stint in stints {
            let owner = match (self.likeliest(store, &claims, &stint)?, allotments.first()) {
                (Some(owner), _) => Some(owner),
                (None, None) => break,
                (None, Some(main))
                    if is_abbreviated && stint.likelihood(&main.career, NameProof::SameEra).is_none() =>
                {
                    None
                }
                (None, Some(main)) => main.owner,
            };
            match allotments.iter_mut().find(|allotment| allotment.owner == owner) {
                Some(allotment) => allotment.career.add(&stint),
                None => allotments.push(Allotment { owner, career: stint }),
            }
        }
        Ok(allotments)
    }

    fn start_cluster(&mut self, portion: Portion, career: Option<Career>) {
        let Portion { spelling, games, .. } = portion;
        let portions = vec![portion];
        self.clusters.push(Cluster { portions, games, fide_id: None, fuller_name: None, marks: Vec::new(), career });
        self.learn(self.clusters.len() - 1, spelling);
    }

    fn extend_cluster(&mut self, store: &Store, place: usize, portions: Vec<Portion>, more: &Career) -> Result<()> {
        let mut career = self.career(store, place)?.clone();
        career.add(more);
        self.clusters[place].games = career.games();
        self.clusters[place].career = Some(career);
        for portion in portions {
            self.learn(place, portion.spelling);
            self.clusters[place].portions.push(portion);
        }
        Ok(())
    }

    fn place(&mut self, store: &Store, spelling: usize) -> Result<()> {
        let allotments = self.allot(store, &self.spellings[spelling])?;
        if allotments.is_empty() {
            self.start_cluster(Portion { spelling, years: None, games: self.spellings[spelling].games }, None);
        }
        let is_shared = allotments.len() > 1;
        for Allotment { owner, career } in allotments {
            let portion = Portion { spelling, years: is_shared.then(|| career.years()), games: career.games() };
            match owner {
                Some(owner) => self.extend_cluster(store, owner, vec![portion], &career)?,
                None => self.start_cluster(portion, Some(career)),
            }
        }
        Ok(())
    }

    /// Joins a cluster to an earlier one, where the spellings that came after both have filled the years between.
    fn reconsider(&mut self, store: &Store, place: usize) -> Result<()> {
        let Some(name) = self.name(place) else { return Ok(()) };
        let Cluster { fide_id, marks, games, career, .. } = &self.clusters[place];
        let mut claims = self.claims(&Newcomer { name, fide_id: *fide_id, marks, games: *games }, place);
        claims.retain(|claim| career.is_some() || self.clusters[claim.cluster].career.is_some());
        if claims.is_empty() {
            return Ok(());
        }
        let career = self.career(store, place)?.clone();
        let Some(owner) = self.likeliest(store, &claims, &career)? else { return Ok(()) };
        let portions = std::mem::take(&mut self.clusters[place].portions);
        self.extend_cluster(store, owner, portions, &career)
    }

    fn drop_empty_clusters(&mut self) {
        let count = self.clusters.len();
        self.clusters.retain(|cluster| !cluster.portions.is_empty());
        if self.clusters.len() == count {
            return;
        }
        self.given_names = GivenNames::default();
        for place in 0..self.clusters.len() {
            for portion in 0..self.clusters[place].portions.len() {
                self.learn(place, self.clusters[place].portions[portion].spelling);
            }
        }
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
