//! `pgnlike stats`

use super::{args::Common, terminal::Status};
use crate::{
    Count, Result, Stats,
    render::{Align, Paint, aligned},
    text::grouped,
};

const COUNTS_SHOWN: usize = 5;

fn listed(counts: &[Count]) -> String {
    let shown = counts.iter().take(COUNTS_SHOWN).map(|count| format!("{} ({})", count.value, grouped(count.games)));
    shown.collect::<Vec<_>>().join(", ")
}

fn text(stats: &Stats, paint: Paint) -> String {
    let years = stats.first_year.zip(stats.last_year).map(|(first, last)| format!("{first}-{last}"));
    let bytes_a_game = stats.bytes.checked_div(stats.games).map(|bytes| format!(", {} bytes a game", grouped(bytes)));
    let rows = [
        ("Games", grouped(stats.games)),
        ("Set aside", format!("{} copies that are cut off or have a typo", grouped(stats.set_aside))),
        ("Years", years.unwrap_or("unknown".into())),
        ("Results", listed(&stats.counts.result)),
        ("Openings", listed(&stats.counts.opening)),
        ("With a sacrifice", format!("{}, pawns aside", grouped(stats.with_sacrifices))),
        ("By kind", listed(&stats.counts.sacrifice)),
        ("Measured by engine", grouped(stats.measured)),
        ("On disk", indicatif::DecimalBytes(stats.bytes).to_string() + &bytes_a_game.unwrap_or_default()),
        ("Layout", format!("format {}, shards {}, segments {}", stats.format, stats.shards, stats.segments)),
    ];
    aligned(&rows.map(|(title, value)| vec![title.into(), value]), |_| Align::Left, paint)
}

pub(super) fn run(common: &Common) -> Result<Status> {
    let stats = common.open()?.stats()?;
    common
        .output
        .print_records(common.format, std::slice::from_ref(&stats), || text(&stats, common.output.paint()))
        .map(|()| Status::Done)
}
