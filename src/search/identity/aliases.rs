//! Names that the user says are one person's.

use rustc_hash::FxHashMap;

use super::{
    directory::{ClusterRef, Directory},
    typed::TypedName,
};
use crate::{
    error::{Error, Result},
    game::{NameFit, fit},
};

const NICKNAMES: [(&str, &str); 10] = [
    ("naka", "Nakamura, Hikaru"),
    ("fabi", "Caruana, Fabiano"),
    ("capa", "Capablanca"),
    ("chucky", "Ivanchuk"),
    ("bobby fischer", "Fischer, Robert J"),
    ("vishy anand", "Anand, Viswanathan"),
    ("vishy", "Anand, Viswanathan"),
    ("mvl", "Vachier-Lagrave"),
    ("nepo", "Nepomniachtchi"),
    ("pragg", "Praggnanandhaa"),
];

pub(super) fn in_full(nickname: &str) -> Option<&'static str> {
    NICKNAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(nickname)).map(|(_, name)| *name)
}

#[derive(Default)]
pub(crate) struct Aliases {
    /// The names of each line.
    groups: Vec<Vec<TypedName>>,
    /// For each family, the names that may stand in it, by group and by place in the group.
    by_family: FxHashMap<String, Vec<(usize, usize)>>,
}

impl Aliases {
    /// Adds the lines of a file, such as `Korchnoi = Kortschnoj`.
    pub fn read(&mut self, file: &str, text: &str) -> Result<()> {
        let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#'));
        for (line, number) in lines {
            let names = line.split(['=', '\t']).filter(|name| !name.trim().is_empty()).map(TypedName::new);
            let names =
                names.collect::<Result<Vec<_>>>().map_err(|error| Error::query(format!("{file}:{number}: {error}")))?;
            if names.len() < 2 || names.iter().any(|name| name.families().is_empty()) {
                return Err(Error::query(format!("{file}:{number}: write two or more names with = between them")));
            }
            for (place, name) in names.iter().enumerate() {
                for family in name.families() {
                    self.by_family.entry(family).or_default().push((self.groups.len(), place));
                }
            }
            self.groups.push(names);
        }
        Ok(())
    }

    pub(super) fn names_family(&self, family: &str) -> bool {
        self.by_family.contains_key(family)
    }

    /// Each name that may stand in a family, with its whole line.
    fn in_family<'a>(&'a self, family: &str) -> impl Iterator<Item = (&'a TypedName, &'a [TypedName])> + use<'a> {
        let places = self.by_family.get(family).into_iter().flatten();
        places.map(|&(group, place)| (&self.groups[group][place], &self.groups[group][..]))
    }

    /// The lines that have a name like this one.
    pub(super) fn lines_with(&self, typed: &TypedName) -> Vec<&[TypedName]> {
        let candidates = typed.families().into_iter().flat_map(|family| self.in_family(&family));
        candidates.filter(|(name, _)| name.is_like(typed)).map(|(_, line)| line).collect()
    }

    /// The clusters that the aliases make one person with this one.
    pub(super) fn partners(&self, directory: &Directory, member: &ClusterRef) -> Result<Vec<ClusterRef>> {
        let mut partners = Vec::new();
        for (own, line) in self.in_family(&member.family.key) {
            let clusters = own.clusters(directory)?;
            if !clusters.contains(member) {
                continue;
            }
            for other in line.iter().filter(|other| !std::ptr::eq(*other, own)) {
                let others = other.clusters(directory)?;
                let has_names = |clusters: &[ClusterRef]| clusters.first().is_some_and(|best| best.name().is_some());
                if own.is_one_word() && other.is_one_word() && has_names(&clusters) && has_names(&others) {
                    // Two surnames stand for each other with any given name.
                    let fits =
                        |it: &ClusterRef| member.name().zip(it.name()).is_some_and(|(a, b)| fit(a, b) >= NameFit::Cut);
                    partners.extend(others.into_iter().find(fits));
                } else if clusters.first() == Some(member) {
                    partners.extend(others.into_iter().next());
                }
            }
        }
        Ok(partners)
    }
}
