//! `pgnlike review`

use std::path::{Path, PathBuf};

use super::{
    args::{Common, ReviewArgs},
    flags::Flags,
    query::index_in_memory,
    terminal::{ProgressDisplay, Status, tell_reading},
};
use crate::{
    Deadline, Error, Examiner, MOST_IN_A_TREE, Result, Review, Reviewer, csv_records, expand_wildcards, interrupt,
    json_line,
    render::{Format, note, review_text},
};

fn tell_of_strong_games(review: &Review, least_rating: u16) {
    if review.strong_games == 0 {
        note(&format!(
            "there are no games of others rated {least_rating} or more, and so no lessons or openings; \
            add an index of strong players' games with --index, or lower --strong-elo"
        ));
    } else if review.strong_games_unrated {
        note("most of the others' games have no ratings, and are taken for strong players'");
    }
}

pub(super) fn run(common: &Common, args: ReviewArgs) -> Result<Status> {
    let ReviewArgs { query: Flags(mut query), mut from } = args;
    let is_pgn = |word: &mut String| word == "-" || expand_wildcards(Path::new(word)).iter().all(|path| path.is_file());
    from.extend(query.words.extract_if(.., is_pgn).map(PathBuf::from));
    if common.format == Format::Pgn {
        query.openings = true;
        query.limit.get_or_insert(MOST_IN_A_TREE);
    }
    let (own, is_whole) = if from.is_empty() { (common.open()?, true) } else { index_in_memory(&from)? };
    // Files can be reviewed with no index at all.
    let other = match (!from.is_empty()).then(|| common.open()) {
        Some(Err(Error::NoIndex(_))) => None,
        opened => opened.transpose()?,
    };

    let progress = ProgressDisplay::new();
    let strong = other.as_ref().unwrap_or(&own);
    let reviewer =
        Reviewer { own: &own, strong, examiner: Examiner::Keeping(&progress), deadline: Deadline::default() };
    interrupt::listen();
    let inquiry = reviewer.review(&query)?;
    progress.clear();
    if interrupt::requested() {
        return Ok(Status::of_job(false));
    }
    tell_reading(None, &inquiry.notes);
    let review = inquiry.found;
    match review.games {
        0 => note("no games found"),
        _ => tell_of_strong_games(&review, query.strong_elo),
    }
    common.output.print(&match common.format {
        Format::Json => json_line(&review),
        Format::Csv => csv_records(&review.habits).collect(),
        Format::Pgn => review.trees(),
        Format::Table | Format::Html => review_text(&review, common.output.paint()),
    })?;
    Ok(if is_whole { Status::found(review.games > 0) } else { Status::Trouble })
}
