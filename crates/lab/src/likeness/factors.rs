//! How much more or less a clue says about the theme that people see than its weight would suggest.
//!
//! A clue that is worth twice as much should make it twice as likely that two cases which have it were given the same
//! theme. The factor is the rate that is counted over that expected one, drawn towards 1 where the cases are few.

use std::collections::BTreeMap;

use pgnlike_chess::likeness::{clue::ClueHash, table::ClueTable};

/// How many pairs it takes to move a factor halfway.
const DOUBT: f32 = 4.0;

/// A game and its theme.
pub struct ThemedGame<'a> {
    pub theme: &'a str,
    /// The cases of one collection are compared with one another only.
    pub collection: usize,
    pub clues: Vec<WeighedClue>,
}

#[derive(Clone, Copy)]
pub struct WeighedClue {
    pub hash: ClueHash,
    pub strength: f32,
    /// What the clue is worth at full strength, before its factor.
    pub worth: f32,
}

/// Of the strengths of one clue in the cases of one theme.
#[derive(Clone, Copy, Default)]
struct StrengthSums {
    plain: f32,
    squared: f32,
}

/// Pairs of cases that have a clue, each counted by their strengths, and so that every theme weighs alike.
#[derive(Clone, Copy, Default)]
struct Pairs {
    alike: f32,
    all: f32,
    worth: f32,
}

fn add_pairs(cases: &[&ThemedGame], pairs: &mut BTreeMap<ClueHash, Pairs>) {
    let mut sizes = BTreeMap::<&str, f32>::new();
    let mut sums = BTreeMap::<ClueHash, BTreeMap<&str, StrengthSums>>::new();
    for case in cases {
        *sizes.entry(case.theme).or_default() += 1.0;
        let mut clues = case.clues.clone();
        clues.sort_by(|a, b| a.hash.cmp(&b.hash).then(b.strength.total_cmp(&a.strength)));
        clues.dedup_by_key(|clue| clue.hash);
        for WeighedClue { hash, strength, worth } in clues {
            let sums = sums.entry(hash).or_default().entry(case.theme).or_default();
            sums.plain += strength;
            sums.squared += strength * strength;
            pairs.entry(hash).or_default().worth = worth;
        }
    }
    for (hash, by_theme) in sums {
        let total: f32 = by_theme.values().map(|sums| sums.plain).sum();
        let pairs = pairs.entry(hash).or_default();
        for (theme, StrengthSums { plain, squared }) in by_theme {
            pairs.alike += (plain * plain - squared) / sizes[theme];
            pairs.all += (plain * total - squared) / sizes[theme];
        }
    }
}

/// A table of the factors' logarithms.
pub fn fit(cases: &[ThemedGame]) -> String {
    let mut pairs = BTreeMap::new();
    for collection in 0..=cases.iter().map(|case| case.collection).max().unwrap_or(0) {
        add_pairs(&cases.iter().filter(|case| case.collection == collection).collect::<Vec<_>>(), &mut pairs);
    }
    // Each clue has a say by how well it is known, or the commonest would set the rate alone.
    let mean = |of: &dyn Fn(&Pairs) -> f32| pairs.values().map(|it| of(it) / (it.all + DOUBT)).sum::<f32>();
    let rate_by_worth = mean(&|it| it.alike) / mean(&|it| it.all * it.worth);
    let row = |(&hash, pairs): (&ClueHash, &Pairs)| {
        let expected = rate_by_worth * pairs.worth;
        let log_factor = ((pairs.alike + DOUBT * expected) / (pairs.all + DOUBT) / expected).ln().clamp(-1.5, 1.5);
        (log_factor.abs() >= 0.05).then(|| ClueTable::line(hash, [log_factor]))
    };
    pairs.iter().filter_map(row).collect()
}
