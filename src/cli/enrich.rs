//! `pgnlike enrich`

use super::{
    args::{Common, EnrichArgs},
    terminal::{ProgressDisplay, Status, print_records, tell_reading},
};
use crate::{
    ChosenGames, EnrichTally, Query, Result, expand_wildcards, interrupt,
    render::note,
    text::{grouped, shell_word},
};

pub(super) fn tally_text(tally: &EnrichTally) -> String {
    format!(
        "{} games matched: {} measured, {} needed nothing, {} failed\n",
        grouped(tally.matched),
        grouped(tally.measured),
        grouped(tally.already_measured),
        grouped(tally.failed),
    )
}

pub(super) fn run(common: &Common, args: EnrichArgs) -> Result<Status> {
    if !args.apply.is_empty() {
        let files: Vec<_> = args.apply.iter().flat_map(|file| expand_wildcards(file)).collect();
        let counts = crate::apply_measurements(&common.index, &files, &ProgressDisplay::new())?;
        let text =
            || format!("{} measurements read: {} games gained one\n", grouped(counts.read), grouped(counts.applied));
        return print_records(common.format, std::slice::from_ref(&counts), text).map(|()| Status::Done);
    }
    let settings = (!args.mistakes || args.engine.is_wanted()).then(|| args.engine.settings()).transpose()?;
    let shard_file = args.shard.map(|shard| format!("measurements-{}-of-{}.jsonl", shard.number, shard.of).into());
    let out = args.out.or(shard_file);
    if let Some(path) = &out {
        let path = path.to_string_lossy();
        let typed = shell_word(&path);
        note(&format!("the measurements go to {path}; store them with `pgnlike enrich --apply {typed}`"));
    }
    let mut query = Query::new();
    (query.words, query.filters) = (args.words, args.filters.0);
    let chosen = ChosenGames::Found {
        query: &query,
        share: args.shard,
        heard: &|answer| tell_reading(answer.reading.as_deref(), &answer.notes),
    };
    interrupt::listen();
    let mut tally = EnrichTally::default();
    if let Some(settings) = &settings {
        tally = crate::measure(&common.index, &chosen, settings, out.as_deref(), &ProgressDisplay::new())?;
    }
    if args.mistakes {
        let examined = crate::keep_mistakes(&common.index, &chosen, &ProgressDisplay::new())?;
        tally = if settings.is_some() { tally } else { examined };
    }
    print_records(common.format, std::slice::from_ref(&tally), || tally_text(&tally))?;
    // A share that happens to be empty is no failure to a driver of many.
    Ok(if tally.matched == 0 && args.shard.is_none() {
        Status::NothingFound
    } else {
        Status::of_job(tally.failed == 0)
    })
}
