//! `pgnlike index`

use super::{
    args::{Common, IndexArgs},
    enrich::tally_text,
    input::tell_untold,
    terminal::{ProgressDisplay, Status, print, print_records},
};
use crate::{
    ChosenGames, Error, IngestOptions, Result, Source, Summary,
    chess::Link,
    indexing_seconds, interrupt, json_line,
    render::{Format, note, warn},
    text::{grouped, plain},
};

/// The counts that are not 0, each with its words.
fn listed(counts: [(u64, &str); 2]) -> Option<String> {
    let told = counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{} {what}", grouped(*count)));
    Some(told.collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}

pub(super) fn summary_text(summary: Summary) -> String {
    let why_skipped = listed([(summary.filtered, "filtered out"), (summary.removed_earlier, "removed earlier")]);
    let hidden = listed([(summary.corrected, "corrected"), (summary.set_aside, "set aside")]);
    format!(
        "{} games seen: {} indexed, {} duplicates, {} skipped{}; {} truncated{}\n",
        grouped(summary.seen),
        grouped(summary.indexed),
        grouped(summary.duplicates),
        grouped(summary.skipped),
        why_skipped.map(|list| format!(" ({list})")).unwrap_or_default(),
        grouped(summary.truncated),
        hidden.map(|list| format!("; {list} (`pgnlike query --set-aside` lists them)")).unwrap_or_default(),
    )
}

pub(super) fn print_summary(format: Format, summary: Summary) -> Result<()> {
    print_records(format, &[summary], || summary_text(summary))
}

pub(super) fn run(common: &Common, args: &IndexArgs) -> Result<Status> {
    let IndexArgs { input, engine, .. } = args;
    let settings = engine.is_wanted().then(|| engine.settings()).transpose()?;
    let progress = ProgressDisplay::new();
    let (sources, mut reporter) = input.open(&progress)?;
    // A mistyped name should not leave an empty index behind.
    if let [Source::File(path)] = &sources[..] {
        let link = Link::in_text(&path.to_string_lossy());
        path.metadata().map_err(|error| link.map_or_else(|| Error::io(path)(error), Error::query))?;
    }
    interrupt::listen();
    let options = IngestOptions { shard: args.shard, wanted: args.filters.wanted(), ..input.options() };
    let summary = crate::add(common.folder()?, &sources, options, &mut reporter)?;
    let troubles = reporter.finish()?;
    drop(progress);
    tell_untold(&troubles, input.rejects.as_deref());
    print_summary(common.format, summary)?;
    if summary.filtered > 0 && summary.filtered == summary.seen {
        warn("no game passed the filters; one without ratings fails --min-elo, and one without a date fails --year");
    }
    if args.timings {
        print(&json_line(&indexing_seconds()))?;
    }
    for guess in &troubles.guesses {
        match common.format {
            Format::Table | Format::Pgn | Format::Html => print(&format!("{}\n", plain(guess)))?,
            Format::Json | Format::Csv => warn(guess),
        }
    }
    let mut is_clean = troubles.is_success;
    if let Some(settings) = settings.filter(|_| !interrupt::requested()) {
        let tally = crate::measure(
            &common.index,
            &ChosenGames::FromSources(&sources),
            &settings,
            None,
            &ProgressDisplay::new(),
        )?;
        note(tally_text(&tally).trim_end());
        is_clean &= tally.failed == 0;
    }
    Ok(Status::of_job(is_clean))
}
