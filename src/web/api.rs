//! Most of the routes under `/api/v1`. `docs/reference/server.md` describes them.
//!
//! Stability: routes, parameters and fields can be added to but not changed.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};
use clap::ValueEnum;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::{
    advice::Remarks,
    line::{MOST_PLIES, PlayedLine},
    params::Params,
};
use crate::{
    Deadline, Detail, Error, Explored, Facets, GameView, Index, Note, PlayersAnswer, PlayersQuery, Query, Report,
    Result, json_line, read_references,
    render::{Format, Paint, Printer},
};

const LARGEST_PAGE: usize = 100;
const LARGEST_DOWNLOAD: usize = 1000;
const FARTHEST_OFFSET: usize = 10_000;
const MOST_PROFILES: usize = 8;

pub(super) fn json(value: &impl Serialize) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json_line(value)).into_response()
}

pub(super) fn format(params: &mut Params) -> Result<Format> {
    let named = params.take("format").pop().map_or(Some(Format::Json), |name| Format::from_str(&name, true).ok());
    named
        .filter(|format| !matches!(format, Format::Table | Format::Html))
        .ok_or(Error::query("`format` is json, pgn or csv"))
}

pub(super) fn check_limit(limit: Option<usize>, most: usize) -> Result<()> {
    if limit.is_none_or(|limit| (1..=most).contains(&limit)) {
        Ok(())
    } else {
        Err(Error::query(format!("`limit` must be from 1 to {most}")))
    }
}

/// Ids alone ask for all of their games, and one id can mean very many.
pub(super) fn limited(index: &Index, mut query: Query, most: usize) -> Result<Query> {
    check_limit(query.limit, most)?;
    let mut words = query.words.iter().flat_map(|text| text.split([' ', ','])).filter(|word| !word.is_empty());
    if !query.id.is_empty() || words.any(|word| word.parse().is_ok_and(|id| index.has(id))) {
        query.limit.get_or_insert(most);
    }
    Ok(query)
}

fn download(reports: &[Report], format: Format, deadline: Deadline) -> Result<Response> {
    let mut text = Vec::new();
    let mut printer = Printer::new(&mut text, format, Detail::Hit, Paint::default());
    // One game for each thread, so that all work and none runs far past the deadline.
    for some in reports.chunks(rayon::current_num_threads()) {
        some.par_iter().try_for_each(|report| report.examine_by(deadline))?;
        printer.print(some)?;
    }
    printer.finish()?;
    let (kind, name) = match format {
        Format::Csv => ("text/csv; charset=utf-8", "attachment; filename=\"games.csv\""),
        _ => ("application/x-chess-pgn; charset=utf-8", "attachment; filename=\"games.pgn\""),
    };
    Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, name)], text).into_response())
}

#[derive(Serialize)]
struct Page<'a> {
    total: u64,
    /// More games pass, but only the closest are ranked.
    is_capped: bool,
    offset: usize,
    /// The flags that the words came to.
    reading: Option<&'a str>,
    #[serde(flatten)]
    remarks: Remarks,
    #[serde(skip_serializing_if = "Option::is_none")]
    facets: Option<Facets>,
    hits: Vec<GameView>,
}

fn page(
    answer: &crate::Answer,
    reports: &[Report],
    offset: usize,
    wants_facets: bool,
    deadline: Deadline,
) -> Result<Response> {
    let view = |report| Report::examine_by(report, deadline).map(|()| GameView::new(report, Detail::Hit));
    let facets = wants_facets.then(|| answer.facets()).transpose()?;
    Ok(json(&Page {
        total: facets.as_ref().map_or_else(|| answer.count(), |facets| Ok(facets.games))?,
        is_capped: answer.is_capped()?,
        offset,
        reading: answer.reading.as_deref(),
        remarks: Remarks::of(&answer.notes),
        facets,
        hits: reports.iter().map(view).collect::<Result<_>>()?,
    }))
}

pub(super) fn search(index: &Index, mut params: Params, deadline: Deadline, needs_reference: bool) -> Result<Response> {
    let format = format(&mut params)?;
    let wants_facets = params.take_switch("facets");
    let most = if format == Format::Json { LARGEST_PAGE } else { LARGEST_DOWNLOAD };
    let query = limited(index, params.query()?.deadline(deadline), most)?;
    let offset = query.offset.unwrap_or(0);
    if offset > FARTHEST_OFFSET {
        return Err(Error::query(format!(
            "`offset` must be at most {FARTHEST_OFFSET}; narrow the search with filters"
        )));
    }
    let has_position = query.fen.is_some() || query.moves.is_some();
    if needs_reference && query.ids.is_empty() && query.references.is_empty() && !has_position {
        return Err(Error::query("give a reference: `like` with an id, `fen`, or a PGN as `pgn` or as the body"));
    }
    let respond = |answer: crate::Answer| {
        let mut reports = Vec::new();
        answer.reports(|block| {
            reports.extend(block);
            Ok(())
        })?;
        match format {
            Format::Json => page(&answer, &reports, offset, wants_facets, deadline),
            _ => download(&reports, format, deadline),
        }
    };
    Ok(index.answer(&query, respond)?.swap_remove(0))
}

pub(super) fn noted(answer: impl Serialize, notes: &[Note]) -> Response {
    #[derive(Serialize)]
    struct Noted<T> {
        #[serde(flatten)]
        answer: T,
        #[serde(flatten)]
        remarks: Remarks,
    }
    json(&Noted { answer, remarks: Remarks::of(notes) })
}

pub(super) fn game(index: &Index, id: Option<&str>, mut params: Params, deadline: Deadline) -> Result<Response> {
    let format = format(&mut params)?;
    let respond = |report: Report, notes: &[Note]| match format {
        Format::Json => report.examine_by(deadline).map(|()| noted(GameView::new(&report, Detail::Whole), notes)),
        _ => download(&[report], format, deadline),
    };
    let named = id.map(String::from).or(params.take("id").pop());
    let sent = if named.is_none() { params.sent_pgn()?.pop() } else { None };
    if let Some(source) = sent {
        let choice = params.take("game").pop().map(|text| text.parse()).transpose().map_err(Error::query)?;
        let mut notes = Vec::new();
        let game = read_references(&source, choice.as_ref(), &mut notes)?.swap_remove(0).game;
        // Each of its positions is searched for mistakes.
        if game.line.plies() > MOST_PLIES {
            return Err(Error::query(format!("a game that is sent has at most {MOST_PLIES} plies")));
        }
        return respond(Report::of_game(game), &notes);
    }
    let id =
        named.or(params.take("like").pop()).ok_or(Error::query("give an `id`, or a PGN as `pgn` or as the body"))?;
    index.show_first(id.parse().map_err(Error::query)?, |report| respond(report, &[]))
}

#[derive(Serialize)]
struct ReadExploration {
    #[serde(flatten)]
    explored: Explored,
    reading: Option<String>,
}

pub(super) fn explore(index: &Index, params: Params, deadline: Deadline) -> Result<Response> {
    let inquiry = index.explore(&params.query()?.deadline(deadline))?;
    Ok(noted(ReadExploration { explored: inquiry.found, reading: inquiry.reading }, &inquiry.notes))
}

pub(super) fn line(mut params: Params) -> Result<Response> {
    let ply = params.take("ply").pop().map(|ply| ply.parse()).transpose();
    let ply = ply.map_err(|_| Error::query("`ply` is a number from 0 up"))?;
    Ok(json(&PlayedLine::new(params.take("fen").pop().as_deref(), &params.take("moves").join(" "), ply)?))
}

pub(super) fn people(index: &Index, params: Params, deadline: Deadline) -> Result<Response> {
    let mut notes = Vec::new();
    let people = index.players_meant(&params.query()?.deadline(deadline), &mut notes)?;
    Ok(noted(json!({ "people": people }), &notes))
}

pub(super) fn players(index: &Index, mut params: Params, deadline: Deadline) -> Result<Response> {
    let names = params.take("name");
    let query: PlayersQuery = params.parse(names)?;
    check_limit(query.limit, LARGEST_PAGE)?;
    if query.names.len() > MOST_PROFILES {
        return Err(Error::query(format!("name at most {MOST_PROFILES} players")));
    }
    let mut notes = Vec::new();
    let answer = match index.players(&query, deadline, &mut notes)? {
        PlayersAnswer::Profiles(profiles) => json!({ "players": profiles }),
        PlayersAnswer::Ranking(ranking) => json!({
            "players": ranking.standings,
            "total": ranking.total,
            "min_games": ranking.floor,
            "archive": ranking.archive,
            "like": ranking.like,
        }),
    };
    Ok(noted(answer, &notes))
}

pub(super) fn health(index: &Index) -> Response {
    json(&json!({
        "status": "ok",
        "games": index.games(),
        "version": env!("CARGO_PKG_VERSION"),
        "format": Index::FORMAT,
        "needs_upgrade": false,
    }))
}
