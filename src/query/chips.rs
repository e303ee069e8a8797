//! A query as the page shows and edits it: as chips, and as changes to the parameters of its address.

use serde::{Serialize, Serializer};

use super::{Condition, Filters, Parameters, condition::capitalised};

/// The new values of each parameter that differs. A parameter that goes has none.
#[derive(Debug, Default, PartialEq)]
pub struct Changes(Vec<(String, Vec<String>)>);

/// As an object, in the order of the conditions, which is then that of the chips.
impl Serialize for Changes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, values)| (name, values)))
    }
}

/// The parameters of a URL that ask for some conditions.
pub fn url_pairs<'a>(conditions: impl IntoIterator<Item = &'a Condition>) -> Vec<(String, String)> {
    let flags = conditions.into_iter().flat_map(Condition::parts).map(|part| part.flag());
    flags.map(|(name, value)| (name, value.unwrap_or("true".into()))).collect()
}

impl Changes {
    pub fn between(before: &[Condition], after: &[Condition]) -> Changes {
        let [before, after] = [before, after].map(url_pairs);
        let values = |pairs: &[(String, String)], name: &String| -> Vec<String> {
            pairs.iter().filter(|(own, _)| own == name).map(|(_, value)| value.clone()).collect()
        };
        let mut changes: Vec<(String, Vec<String>)> = Vec::new();
        for (name, _) in after.iter().chain(&before) {
            if values(&before, name) != values(&after, name) && changes.iter().all(|(known, _)| known != name) {
                changes.push((name.clone(), values(&after, name)));
            }
        }
        Changes(changes)
    }
}

/// One filter in force.
#[derive(Debug, Serialize)]
pub struct Chip {
    pub label: String,
    /// What removes it.
    pub removal: Changes,
    /// The text of a pattern, for the editor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
}

/// The chips of a URL's filters. One that cannot be read has a chip too, so that it can be removed.
pub fn chips(pairs: &[(String, String)]) -> Vec<Chip> {
    let mut filters = Filters::default();
    let mut unreadable = Vec::new();
    for (name, value) in pairs {
        let Ok(row) = Filters::named(name, |row| row.is_in_urls) else { continue };
        if (row.value_name.is_none() || !value.is_empty()) && row.set(&mut filters, value).is_err() {
            let others = pairs.iter().filter(|other| other.0 == *name && other.1 != *value);
            let removal = Changes([(name.clone(), others.map(|other| other.1.clone()).collect())].into());
            unreadable.push(Chip {
                label: capitalised(&format!("{}: {value}", name.replace('-', " "))),
                removal,
                pattern: None,
            });
        }
    }
    let parts: Vec<_> = filters.iter().flat_map(Condition::parts).collect();
    let has_colour = |name: &str| filters.players().any(|(own, colour)| own == name && colour.is_some());
    let is_shown = |&(place, part): &(usize, &Condition)| {
        !parts[..place].contains(part) && !matches!(part, Condition::Player(name) if has_colour(name))
    };
    let chip = |(_, part): (usize, &Condition)| {
        let label = match parts.iter().filter(|&other| other == part).count() {
            1 => part.chip(&filters),
            times => format!("{} × {times}", part.chip(&filters)),
        };
        let pattern = if let Condition::Pattern(pattern) = part { Some(pattern.to_string()) } else { None };
        Chip { label, removal: Changes::between(&parts, filters.without(part).iter().as_slice()), pattern }
    };
    parts.iter().enumerate().filter(is_shown).map(chip).chain(unreadable).collect()
}
