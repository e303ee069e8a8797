//! The route `/api/v1/review`.

use axum::response::Response;
use serde::Serialize;

use super::{
    api::{check_limit, format, noted},
    exercises::download,
    line::MOST_PLIES,
    params::Params,
};
use crate::{
    Deadline, Error, Examiner, Index, MOST_IN_A_TREE, Reporter, Result, Review, ReviewQuery, Reviewer, Source,
    Warnings, csv_records, query::Condition, read_references, render::Format,
};

#[derive(Serialize)]
struct ReviewResponse {
    #[serde(flatten)]
    review: Review,
    /// What examines the games that there was no time for.
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
}

fn index_of_one_game(source: Source) -> Result<Index> {
    if read_references(&source, None, &mut Vec::new())?[0].game.line.plies() > MOST_PLIES {
        return Err(Error::query(format!("a game that is sent has at most {MOST_PLIES} plies")));
    }
    Index::in_memory(&[source], &mut Reporter::new(&Warnings::default(), 0))
}

pub(super) fn route(index: &Index, mut params: Params, deadline: Deadline) -> Result<Response> {
    let format = format(&mut params)?;
    let sent = params.sent_pgn()?.pop().map(index_of_one_game).transpose()?;
    let names = params.take("name");
    let mut query: ReviewQuery = params.parse(names)?;
    check_limit(query.limit, MOST_IN_A_TREE)?;
    if format == Format::Pgn {
        query.openings = true;
        query.limit.get_or_insert(MOST_IN_A_TREE);
    }
    let own = sent.as_ref().unwrap_or(index);
    let inquiry = Reviewer { own, strong: index, examiner: Examiner::within(deadline), deadline }.review(&query)?;
    let review = inquiry.found;
    Ok(match format {
        Format::Pgn => download("application/x-chess-pgn", "openings.pgn", review.trees()),
        Format::Csv => download("text/csv", "habits.csv", csv_records(&review.habits).collect()),
        _ => {
            let player = Condition::Player(review.player.clone());
            let command = (review.unexamined > 0).then(|| format!("pgnlike enrich --mistakes {player}"));
            noted(ReviewResponse { review, command }, &inquiry.notes)
        }
    })
}
