//! An account's games on Lichess: one stream, in the order in which the games began.
//!
//! Lichess selects by a game's start, and PGN gives that only to the second. So a fetch goes on from the second of the
//! last game, and passes over the games of that second that it has. A game that is still being played is left out, and
//! its second is asked for again until it has ended.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use time::{Date, Time};
use ureq::http::header;

use super::{
    Failure,
    games::{GameText, TextHash, WholeGames},
    http::escaped,
    run::FetchRun,
};
use crate::text::counted;

/// Lichess refuses a `since` or `until` before this, the start of 2013.
const EARLIEST: UnixTime = UnixTime(1_356_998_401);

/// In seconds.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct UnixTime(i64);

impl UnixTime {
    fn of(date: Date, time: Time) -> UnixTime {
        UnixTime(date.with_time(time).assume_utc().unix_timestamp())
    }

    fn start_of_year(year: u32) -> Option<UnixTime> {
        Some(UnixTime::of(Date::from_ordinal_date(year.try_into().ok()?, 1).ok()?, Time::MIDNIGHT))
    }

    fn start_of(game: GameText) -> Option<UnixTime> {
        let numbers = |tag, separator| -> Option<[u16; 3]> {
            let numbers = game.tag(tag)?.split(separator).map(|number| number.parse::<u16>().ok());
            numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        let small = |number| u8::try_from(number).ok();
        let [year, month, day] = numbers("UTCDate", '.')?;
        let [hour, minute, second] = numbers("UTCTime", ':')?;
        let date = Date::from_calendar_date(year.into(), small(month)?.try_into().ok()?, small(day)?).ok()?;
        Some(UnixTime::of(date, Time::from_hms(small(hour)?, small(minute)?, small(second)?).ok()?))
    }

    fn as_parameter(self, name: &str) -> String {
        if self < EARLIEST { String::new() } else { format!("&{name}={}", self.0.saturating_mul(1000)) }
    }
}

/// The games that began in one second.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Second {
    fetched: BTreeSet<TextHash>,
    has_unfinished: bool,
}

/// Has the second of the last game, and those of the unfinished ones.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct LichessBookmark(BTreeMap<UnixTime, Second>);

impl LichessBookmark {
    fn last(&self) -> UnixTime {
        self.0.keys().next_back().copied().unwrap_or_default()
    }

    /// Gives whether the game is finished and new.
    fn pass(&mut self, game: GameText) -> bool {
        let second = self.0.entry(UnixTime::start_of(game).unwrap_or(self.last())).or_default();
        second.has_unfinished |= is_unfinished(game);
        let is_new = !is_unfinished(game) && second.fetched.insert(game.hash());
        let last = self.last();
        self.0.retain(|&time, second| time == last || second.has_unfinished);
        is_new
    }
}

/// An aborted game has no result either, but says that it was abandoned.
fn is_unfinished(game: GameText) -> bool {
    game.tag("Result") == Some("*") && matches!(game.tag("Termination"), None | Some("Unterminated"))
}

/// Takes the games that began in some span of time. Gives the starts of the unfinished ones.
fn stream(run: &mut FetchRun, name: &str, span: &str, at: &mut LichessBookmark) -> Result<BTreeSet<UnixTime>, Failure> {
    let options = "sort=dateAsc&clocks=true&evals=true&opening=true&ongoing=true";
    let path = format!("/api/games/user/{}?{options}{span}", escaped(name));
    let unknown = || {
        format!("Lichess knows no account named {name}; if it does exist, put your email address into PGNLIKE_CONTACT")
    };
    let download = run.client.get(&path, &[(header::ACCEPT, "application/x-chess-pgn")]);
    let mut download = download.map_err(|failure| failure.if_not_found(unknown))?;
    let mut unfinished = BTreeSet::new();
    let mut take = |text: Vec<u8>| {
        for game in GameText::all_in(&text) {
            run.note_that_it_exists()?;
            unfinished.extend(UnixTime::start_of(game).filter(|_| is_unfinished(game)));
            if at.pass(game) {
                run.add(game);
                let date = game.tag("UTCDate").unwrap_or("?");
                run.watcher.status(&format!("{}, up to {date}", counted(run.gathered() as usize, "game")));
            }
        }
        run.commit_if_due(at)
    };
    let mut games = WholeGames::default();
    while let Some(block) = download.block()? {
        take(games.push(&block)?)?;
    }
    take(games.finish()?)?;
    // Only a whole game or a clean end shows that the answer was not, say, a hotel's page for signing in.
    run.note_that_it_exists()?;
    Ok(unfinished)
}

pub(super) fn pull(run: &mut FetchRun, name: &str, at: &mut LichessBookmark) -> Result<(), Failure> {
    let waiting: Vec<UnixTime> = at.0.iter().filter(|(_, it)| it.has_unfinished).map(|(&time, _)| time).collect();
    for time in waiting {
        let span = time.as_parameter("since") + &UnixTime(time.0.saturating_add(1)).as_parameter("until");
        let has_unfinished = stream(run, name, &span, at)?.contains(&time);
        at.0.entry(time).and_modify(|second| second.has_unfinished = has_unfinished);
    }
    let years = run.filters().years.as_ref();
    let first = years.and_then(|years| UnixTime::start_of_year(*years.start())).unwrap_or_default();
    let end = years.and_then(|years| UnixTime::start_of_year(years.end().saturating_add(1))).unwrap_or_default();
    let span = at.last().max(first).as_parameter("since") + &end.as_parameter("until");
    stream(run, name, &span, at).map(drop)
}
