//! `pgnlike stats`

use serde::Serialize;

use super::{Status, args::Common};
use crate::{
    error::Result,
    game::Date,
    output::{Align, Paint, aligned, grouped},
    search::{Count, Facets, Query, Search, parse_flags},
    store::{Column, FORMAT, Store},
};

#[derive(Serialize)]
struct Stats {
    games: u64,
    with_sacrifices: u64,
    measured: u64,
    first_year: Option<u32>,
    last_year: Option<u32>,
    bytes: u64,
    shards: usize,
    segments: usize,
    format: u32,
    counts: Facets,
}

fn years(store: &Store) -> Result<Vec<u32>> {
    let ends = store.map(|segment| {
        let dates = segment.column(Column::Date)?;
        let years = (0..segment.docs())
            .filter(|&doc| segment.is_alive(doc))
            .filter_map(|doc| Date(dates.get(doc) as u32).year());
        Ok([years.clone().min(), years.max()])
    })?;
    Ok(ends.into_iter().flatten().flatten().collect())
}

pub(super) fn run(common: &Common) -> Result<Status> {
    let store = common.store()?;
    let count = |flag: &str| Search::new(&store, parse_flags([flag.to_owned()])?, &[])?.prepare()?.count();
    let files = store.folders.iter().flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
    let years = years(&store)?;
    let stats = Stats {
        games: store.games(),
        with_sacrifices: count("--min-sacrifices=1")?,
        measured: count("--measured")?,
        first_year: years.iter().copied().min(),
        last_year: years.iter().copied().max(),
        bytes: files.filter_map(|file| file.metadata().ok()).map(|meta| meta.len()).sum(),
        shards: store.folders.len(),
        segments: store.segments.len(),
        format: FORMAT,
        counts: Search::new(&store, Query::default(), &[])?.prepare()?.facets()?,
    };
    let listed = |counts: &[Count]| {
        counts
            .iter()
            .take(5)
            .map(|count| format!("{} ({})", count.value, grouped(count.games)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let rows = [
        ("Games", grouped(stats.games)),
        (
            "Years",
            stats.first_year.zip(stats.last_year).map_or("unknown".into(), |(first, last)| format!("{first}-{last}")),
        ),
        ("Results", listed(&stats.counts.result)),
        ("Openings", listed(&stats.counts.opening)),
        ("With a sacrifice", format!("{}, pawns aside", grouped(stats.with_sacrifices))),
        ("By kind", listed(&stats.counts.sacrifice)),
        ("Measured by engine", grouped(stats.measured)),
        (
            "On disk",
            format!(
                "{}, {} bytes a game",
                indicatif::DecimalBytes(stats.bytes),
                grouped(stats.bytes / stats.games.max(1))
            ),
        ),
        ("Layout", format!("format {FORMAT}, shards {}, segments {}", stats.shards, stats.segments)),
    ];
    let text = || aligned(&rows.map(|(title, value)| vec![title.into(), value]), |_| Align::Left, Paint::for_stdout());
    common.print_records(&[&stats], text).map(|()| Status::Done)
}
