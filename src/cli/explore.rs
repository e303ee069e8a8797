//! `pgnlike explore`

use super::{
    args::{Common, ExploreArgs},
    flags::Flags,
    terminal::{Status, tell_reading},
};
use crate::{
    Error, Query, Result, csv_records, json_line,
    query::MoveChoice,
    render::{Format, explored_text},
};

pub(super) fn run(common: &Common, args: ExploreArgs) -> Result<Status> {
    if common.format == Format::Pgn {
        return Err(Error::query("`explore` prints a table, json or csv; `query --exact` gives the games themselves"));
    }
    let ExploreArgs { words, moves, fen, like, game, at_move, filters: Flags(filters), limit } = args;
    let mut query = Query::new();
    (query.words, query.filters, query.limit) = (words, filters, limit);
    (query.moves, query.fen, query.game) = (moves, fen, game);
    query.like.extend(like);
    query.at_move = at_move.map(MoveChoice::Position);
    let inquiry = common.open()?.explore(&query)?;
    tell_reading(inquiry.reading.as_deref(), &inquiry.notes);
    let explored = inquiry.found;
    common.output.print(&match common.format {
        Format::Json => json_line(&explored),
        Format::Csv => csv_records(&explored.moves).collect(),
        Format::Table | Format::Pgn | Format::Html => explored_text(&explored, common.output.paint()),
    })?;
    Ok(Status::found(explored.has_games()))
}
