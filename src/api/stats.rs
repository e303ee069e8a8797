//! What an index holds.
//!
//! Stability: this type is the JSON of `stats`.

use serde::Serialize;

use super::{Query, answer::answer};
use crate::{
    error::Result,
    index::store::{FORMAT, Segment, Store, column},
    results::{CsvRecord, names},
    search::Facets,
};

/// What an index holds. It serialises to what `pgnlike stats --format json` prints.
#[derive(Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of the JSON")]
pub struct Stats {
    pub games: u64,
    /// Copies that are cut off or have a typo. They are stored, but not among the games.
    pub set_aside: u64,
    pub with_sacrifices: u64,
    pub measured: u64,
    pub first_year: Option<u32>,
    pub last_year: Option<u32>,
    pub bytes: u64,
    pub shards: usize,
    pub segments: usize,
    pub format: u32,
    /// Never set, since opening an index upgrades it.
    pub needs_upgrade: bool,
    pub counts: Facets,
}

fn first_and_last_year(segment: &Segment) -> Result<[Option<u32>; 2]> {
    let dates = segment.column(column::DATE)?;
    let years = segment.living().filter_map(|doc| dates.get(doc).year());
    Ok([years.clone().min(), years.max()])
}

impl Stats {
    pub(super) fn of(store: &Store) -> Result<Stats> {
        let count = |query: Query| answer(store, &query, |answer| answer.count()).map(|counts| counts[0]);
        let years: Vec<u32> = store.map(first_and_last_year)?.into_iter().flatten().flatten().collect();
        Ok(Stats {
            games: store.games(),
            set_aside: store.lesser_versions().count() as u64,
            with_sacrifices: count(Query::new().min_sacrifices(1))?,
            measured: count(Query::parse(["--measured"])?)?,
            first_year: years.iter().copied().min(),
            last_year: years.iter().copied().max(),
            bytes: store.bytes_on_disk(),
            shards: store.folders.len(),
            segments: store.segments.len(),
            format: FORMAT,
            needs_upgrade: false,
            counts: answer(store, &Query::new(), |answer| answer.facets())?.swap_remove(0),
        })
    }
}

impl CsvRecord for Stats {
    fn columns(&self) -> Vec<String> {
        names(
            "bytes first_year format games last_year measured segments shards with_sacrifices needs_upgrade set_aside",
        )
    }
}
