//! The Week in Chess: a zip for each issue.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Failure, request::Issues, run::FetchRun};
use crate::{index::source::is_packed, text::counted, watcher::Work};

const RECENT_ISSUES: usize = 8;
/// So that a mistyped number, or a server in trouble, does not get thousands of requests.
const MOST_FAILURES_IN_A_ROW: u32 = 3;
/// An issue has about 5 MiB, and the list about 1.
const LARGEST_FILE: usize = 256 << 20;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct TwicBookmark {
    /// Where the recent issues began when they were first asked for.
    first_recent: Option<u32>,
    fetched: BTreeSet<u32>,
    /// Neither listed nor there, though later ones were listed. They are asked for again once they are listed.
    #[serde(default)]
    gaps: BTreeSet<u32>,
}

/// The issues that the site's table links to. It is a page for people, so it may change and then give none.
fn listed(run: &mut FetchRun) -> Result<BTreeSet<u32>, Failure> {
    let page = match run.client.get("/twic", &[]) {
        Err(Failure::NotFound | Failure::Gone) => Vec::new(),
        download => download?.whole(LARGEST_FILE)?,
    };
    let number = |after: &str| after.split_once("g.zip")?.0.parse::<u16>().ok();
    Ok(String::from_utf8_lossy(&page).split("twic").filter_map(number).map(u32::from).collect())
}

fn pull_issue(run: &mut FetchRun, issue: u32) -> Result<(), Failure> {
    run.watcher.status(&format!("issue {issue}, {} so far", counted(run.summary().seen as usize, "game")));
    let damaged = || Failure::ServerError(format!("issue {issue} is cut off or damaged"));
    let zip = run.client.get(&format!("/zips/twic{issue}g.zip"), &[])?.whole(LARGEST_FILE)?;
    if !is_packed(&zip) {
        return Err(damaged());
    }
    run.note_that_it_exists()?;
    match run.index(zip)? {
        Some(summary) if summary.seen > 0 => Ok(()),
        _ => Err(damaged()),
    }
}

pub(super) fn pull(run: &mut FetchRun, issues: Issues, at: &mut TwicBookmark) -> Result<(), Failure> {
    let listed = if matches!(issues, Issues::Between(..)) { BTreeSet::new() } else { listed(run)? };
    let newest = listed.last().copied();
    let (first, last) = match issues {
        Issues::Between(first, last) => (first, Some(last)),
        Issues::From(first) => (first, newest.map(|newest| newest.max(first))),
        Issues::Recent => {
            let recent = listed.iter().rev().take(RECENT_ISSUES).min().copied();
            at.first_recent = at.first_recent.or(recent);
            let unlisted = || Failure::Refused("the list of issues cannot be read; name them, as in 1600-".into());
            (at.first_recent.ok_or_else(unlisted)?, newest)
        }
    };
    let mut known = at.fetched.clone();
    known.extend(run.bookmarks_of_others::<TwicBookmark>().into_iter().flat_map(|other| other.fetched));
    // With no last issue, they go on until one is missing.
    let is_wanted = |issue: &u32| !known.contains(issue) && (listed.contains(issue) || !at.gaps.contains(issue));
    let wanted: Vec<u32> = (first..=last.unwrap_or(u16::MAX.into())).filter(is_wanted).collect();
    if known.contains(&first) || at.gaps.contains(&first) {
        run.note_that_it_exists()?;
    }
    run.watcher.begin(Work::Download(last.map(|_| wanted.len() as u64)));
    let mut trouble = Ok(());
    let mut failures_in_a_row = 0;
    let earlier_gaps = at.gaps.len();
    for issue in wanted {
        let pulled = pull_issue(run, issue);
        let is_gap = matches!(pulled, Err(Failure::NotFound | Failure::Gone)) && Some(issue) < newest;
        failures_in_a_row = if pulled.is_ok() || is_gap { 0 } else { failures_in_a_row + 1 };
        match pulled {
            Ok(()) => {
                at.fetched.insert(issue);
                run.commit(at, false)?;
            }
            Err(_) if is_gap && !listed.contains(&issue) => _ = at.gaps.insert(issue),
            Err(Failure::NotFound) if last.is_none() && issue > first => break,
            Err(Failure::NotFound | Failure::Gone) => {
                trouble = trouble.and(Err(Failure::Refused(format!("The Week in Chess has no issue {issue}"))));
            }
            Err(Failure::ServerError(cause)) => trouble = Err(Failure::ServerError(cause)),
            Err(failure) => return Err(failure),
        }
        if failures_in_a_row == MOST_FAILURES_IN_A_ROW {
            break;
        }
        run.watcher.advance(1);
    }
    if let gaps @ 1.. = at.gaps.len() - earlier_gaps {
        run.watcher.note(&format!("passed over {} that the site neither lists nor has", counted(gaps, "issue")));
    }
    trouble
}
