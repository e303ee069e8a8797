//! `pgnlike fetch`

use std::time::Duration;

use clap::{Args, value_parser};

use super::{
    args::{Common, TagFilters},
    index::summary_text,
    terminal::{ProgressDisplay, Status, print_records},
};
use crate::{
    Error, FetchFilters, FetchRequest, FetchSettings, FetchSource, Fetched, Result, earlier_fetches, fetch,
    forget_fetch, interrupt,
    render::{note, warn},
    text::plain,
};

pub(super) const EXAMPLES: &str = "\
Examples:
  pgnlike fetch lichess alder77
  pgnlike fetch chesscom alder77 --year 2024-
  pgnlike fetch twic 1600-
  pgnlike fetch lichess-month 2024-05 --min-elo 2400
  pgnlike fetch

A token in PGNLIKE_LICHESS_TOKEN makes Lichess send games faster.";

#[derive(Args)]
pub(super) struct FetchArgs {
    /// lichess, chesscom, twic or lichess-month [default: bring all earlier fetches up to date]
    source: Option<String>,
    /// The account's name; for twic the issues [default: the last eight and all to come]; or the month
    #[arg(value_name = "NAME|ISSUES|MONTH")]
    what: Option<String>,
    /// The account is yours, and "me" means it [default: for the first account, and any of its name]
    #[arg(long, requires = "what", conflicts_with = "not_me")]
    me: bool,
    /// The account is somebody else's
    #[arg(long, requires = "what")]
    not_me: bool,
    /// Ask for everything again, as for the evaluations of games that were analysed since
    #[arg(long, requires = "source")]
    afresh: bool,
    /// Stop bringing this source up to date; its games stay
    #[arg(long, requires = "source", conflicts_with_all = ["me", "not_me", "afresh"])]
    forget: bool,
    #[command(flatten)]
    filters: TagFilters,
    /// Your email address, by which a service can reach you [default: PGNLIKE_CONTACT, or your account there]
    #[arg(long, value_name = "ADDRESS", help_heading = "Network")]
    contact: Option<String>,
    /// Try again when a server is silent for this long [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..), help_heading = "Network")]
    timeout: Option<u32>,
    /// Wait at least this long when a server asks for a pause [default: 60, as Lichess asks]
    #[arg(long, value_name = "SECONDS", help_heading = "Network")]
    pause: Option<u32>,
}

impl FetchArgs {
    fn settings(&self) -> FetchSettings {
        let seconds = |seconds: u32| Duration::from_secs(seconds.into());
        let mut settings = FetchSettings::from_environment();
        settings.contact = self.contact.clone().or(settings.contact);
        settings.timeout = self.timeout.map_or(settings.timeout, seconds);
        settings.pause = self.pause.map_or(settings.pause, seconds);
        settings
    }

    fn filters(&self) -> FetchFilters {
        let wanted = self.filters.wanted();
        FetchFilters { min_elo: wanted.min_elo, speeds: wanted.speeds.into(), years: wanted.years.cloned() }
    }

    fn request(&self, source: FetchSource) -> Result<FetchRequest> {
        let mut request = FetchRequest::new(source);
        request.filters = self.filters();
        request.is_me = (self.me || self.not_me).then_some(self.me);
        request.afresh = self.afresh;
        if request.is_me.is_some() && request.source.account().is_none() {
            return Err(Error::query("--me and --not-me are for an account on lichess or chesscom"));
        }
        Ok(request)
    }
}

fn line(fetched: &Fetched) -> String {
    let source = plain(&fetched.source);
    match fetched.summary.seen {
        0 if fetched.failure.is_some() => String::new(),
        0 => format!("{source}: no new games\n"),
        _ => format!("{source}: {}", summary_text(fetched.summary)),
    }
}

pub(super) fn run(common: &Common, args: &FetchArgs) -> Result<Status> {
    let folder = common.folder()?;
    let source = args.source.as_ref().map(|kind| FetchSource::parse(kind, args.what.as_deref())).transpose()?;
    let requests = match source {
        Some(source) if args.forget => {
            forget_fetch(folder, &source)?;
            note(&format!("{source} is no longer updated; `pgnlike remove {}` takes its games out", source.label()));
            return Ok(Status::Done);
        }
        Some(source) => vec![args.request(source)?],
        None if args.filters() == FetchFilters::default() => earlier_fetches(folder)?,
        None => return Err(Error::query("each earlier fetch keeps its own filters; name a source to give it others")),
    };
    if requests.is_empty() {
        return Err(Error::query(
            "nothing has been fetched yet; begin with `pgnlike fetch lichess NAME`, or see --help",
        ));
    }
    interrupt::listen();
    let settings = args.settings();
    let mut all = Vec::new();
    for request in requests.iter().take_while(|_| !interrupt::requested()) {
        let fetched = fetch(folder, request, &settings, &ProgressDisplay::of(&request.source.to_string()))?;
        if let Some(failure) = fetched.failure.as_ref().filter(|_| !interrupt::requested()) {
            warn(&format!("{}: {failure}", fetched.source));
        }
        all.push(fetched);
    }
    print_records(common.format, &all, || all.iter().map(line).collect())?;
    Ok(Status::of_job(all.iter().all(|fetched| fetched.failure.is_none())))
}
