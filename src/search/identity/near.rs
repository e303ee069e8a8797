//! The names that a misspelt one may have meant.

use super::{
    directory::{ClusterRef, Directory},
    typed::TypedName,
};
use crate::{
    derived::NameTerm,
    error::Result,
    game::{FullName, NameKey},
};

/// The share of a surname's letters that must be right.
const LEAST_LIKENESS: f64 = 0.65;
/// Added where the names can be one person's.
const RESEMBLANCE: f64 = 0.3;
/// Added where a given name was typed and is the same.
const SAME_GIVEN_NAME: f64 = 0.2;
/// Times the logarithm of a name's games.
const FAME: f64 = 0.03;
/// Surnames that differ by more letters than this in length are not compared.
const MOST_LETTERS_APART: usize = 4;
const MOST_KEPT: usize = 8;

fn key_of(reading: &FullName) -> NameKey {
    NameKey { surname: reading.family(), given: reading.given_words().map(Into::into).collect() }
}

fn nearness(typed: &NameKey, key: &str) -> Option<f64> {
    let (surname, _) = key.split_once(',')?;
    if surname.len().abs_diff(typed.surname.len()) > MOST_LETTERS_APART {
        return None;
    }
    let likeness =
        1.0 - strsim::osa_distance(&typed.surname, surname) as f64 / surname.len().max(typed.surname.len()) as f64;
    if likeness + RESEMBLANCE < LEAST_LIKENESS {
        return None;
    }
    let name = NameKey::from_text(key);
    let likeness = likeness + if typed.resembles(&name) { RESEMBLANCE } else { 0.0 };
    let has_given_name = typed.given.first().is_some_and(|first| name.given.first() == Some(first));
    (likeness >= LEAST_LIKENESS).then_some(likeness + if has_given_name { SAME_GIVEN_NAME } else { 0.0 })
}

/// The best first. It reads every name in the index.
pub(super) fn near(directory: &Directory, typed: &TypedName) -> Result<Vec<ClusterRef>> {
    let mut readings: Vec<_> = typed.key.iter().cloned().chain(typed.readings.iter().map(key_of)).collect();
    readings.sort_unstable();
    readings.dedup();
    let mut best: Vec<(f64, String, String)> = Vec::new();
    directory.terms("", |term, lists| {
        let NameTerm::Signature { family, key, .. } = term else { return Ok(()) };
        let Some(nearness) = readings.iter().filter_map(|reading| nearness(reading, key)).reduce(f64::max) else {
            return Ok(());
        };
        let games = directory.store.count_listed(lists)?;
        let merit = nearness + FAME * f64::from(games).ln();
        let place = best.partition_point(|(other, ..)| *other >= merit);
        if games > 0 && place < MOST_KEPT {
            best.insert(place, (merit, family.into(), key.into()));
            best.truncate(MOST_KEPT);
        }
        Ok(())
    })?;
    let mut members = Vec::new();
    for (_, family, key) in best {
        let Some(family) = directory.family(&family)? else { continue };
        members.extend(family.with_key(&key).map(|place| ClusterRef::new(&family, place)));
    }
    Ok(members)
}
