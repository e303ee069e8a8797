//! An account's games on Chess.com, a month at a time.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use time::{Duration, OffsetDateTime};
use ureq::http::{StatusCode, header};

use super::{
    Failure,
    games::{GameText, TextHash, WholeGames},
    http::escaped,
    request::Month,
    run::FetchRun,
};
use crate::{text::counted, watcher::Work};

/// Twice as long as Chess.com says that its data may lag.
const LAG: Duration = Duration::days(2);
/// With more, it is the server that is in trouble, and not a month.
const MOST_SERVER_ERRORS: u32 = 5;
const LARGEST_LIST: usize = 1 << 20;

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

/// A month that may still gain games.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct OpenMonth {
    fetched: BTreeSet<TextHash>,
    /// That of the last answer that arrived whole.
    etag: Option<String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct ChesscomBookmark {
    closed: BTreeSet<Month>,
    open: BTreeMap<Month, OpenMonth>,
}

/// Only the year and the month of each address are used, so that no request leaves the service.
fn months(run: &mut FetchRun, player: &str, name: &str) -> Result<BTreeSet<Month>, Failure> {
    let download = run.client.get(&format!("{player}/archives"), &[]);
    let download = download.map_err(|it| it.if_not_found(|| format!("Chess.com knows no account named {name}")))?;
    let list = serde_json::from_slice::<Archives>(&download.whole(LARGEST_LIST)?).ok();
    let month = |url: &String| url.rsplit_once("/games/")?.1.trim_end_matches('/').parse().ok();
    let months = list.and_then(|list| list.archives.iter().map(month).collect());
    months.ok_or_else(|| Failure::Broken("Chess.com's list of months cannot be read".into()))
}

fn pull_month(run: &mut FetchRun, player: &str, month: Month, at: &mut OpenMonth) -> Result<(), Failure> {
    let unless_known = Vec::from_iter(at.etag.as_deref().map(|etag| (header::IF_NONE_MATCH, etag)));
    let mut download = run.client.get(&format!("{player}/{}/{:02}/pgn", month.year, month.month), &unless_known)?;
    if download.status == StatusCode::NOT_MODIFIED {
        return Ok(());
    }
    let mut take = |text: Vec<u8>| {
        GameText::all_in(&text).filter(|game| at.fetched.insert(game.hash())).for_each(|game| run.add(game));
    };
    let mut games = WholeGames::default();
    while let Some(block) = download.block()? {
        take(games.push(&block)?);
    }
    take(games.finish()?);
    at.etag = download.header(header::ETAG).map(String::from);
    Ok(())
}

/// The first month that may still gain games.
fn first_open_month() -> Month {
    let day = (OffsetDateTime::now_utc() - LAG).date();
    Month { year: day.year() as u16, month: day.month().into() }
}

pub(super) fn pull(run: &mut FetchRun, name: &str, at: &mut ChesscomBookmark) -> Result<(), Failure> {
    let player = format!("/pub/player/{}/games", escaped(name));
    let listed = months(run, &player, name)?;
    run.note_that_it_exists()?;
    // The account's last month stays open too, so that a clock that is ahead loses nothing.
    let first_open = listed.last().map(|&last| last.min(first_open_month()));
    // A month holds the games that ended in it, so a daily game of December may be in any later one.
    let first_year = run.filters().years.as_ref().map_or(0, |years| *years.start());
    let is_wanted = |month: &Month| !at.closed.contains(month) && u32::from(month.year) >= first_year;
    let wanted: Vec<Month> = listed.into_iter().filter(is_wanted).collect();
    run.watcher.begin(Work::Download(Some(wanted.len() as u64)));
    let mut trouble = Ok(());
    let mut server_errors = 0;
    // The newest first, since those are the games that people want to see.
    for month in wanted.into_iter().rev() {
        run.watcher.status(&format!("{month}, {} so far", counted(run.gathered() as usize, "game")));
        let open = at.open.entry(month).or_default();
        let is_closed = match pull_month(run, &player, month, open) {
            Ok(()) => Some(month) < first_open && !open.fetched.is_empty(),
            Err(Failure::Gone) => {
                run.watcher.warn(&format!("Chess.com no longer has {name}'s games of {month}"));
                true
            }
            Err(Failure::NotFound) => {
                trouble = Err(Failure::Refused(format!("Chess.com lists {month}, but does not send it")));
                false
            }
            // One month that the server cannot send must not keep the earlier ones out.
            Err(Failure::ServerError(cause)) if server_errors < MOST_SERVER_ERRORS => {
                server_errors += 1;
                trouble = Err(Failure::ServerError(format!("{month}: {cause}")));
                false
            }
            Err(failure) => return Err(failure),
        };
        if is_closed {
            at.open.remove(&month);
            at.closed.insert(month);
        }
        run.watcher.advance(1);
        run.commit_if_due(at)?;
    }
    trouble
}
