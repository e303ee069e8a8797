//! The routes under `/api/v1`. `docs/api.md` describes them.
//!
//! Stability: routes, parameters and fields can be added to but not changed.

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use clap::ValueEnum;
use serde::Serialize;
use serde_json::json;

use super::{Refusal, params::Params};
use crate::{
    error::{Error, Result},
    output::{Detail, Format, Paint, Printer, Report, Story, json_line},
    players::{self, Answer, PlayersQuery},
    search::{Deadline, Facets, Query, Search},
    store::{FORMAT, Store},
};

const LARGEST_PAGE: usize = 100;
const LARGEST_DOWNLOAD: usize = 1000;
const FARTHEST_OFFSET: usize = 10_000;
const MOST_PROFILES: usize = 8;

fn json(value: &impl Serialize) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json_line(value)).into_response()
}

fn format(params: &mut Params) -> Result<Format> {
    let named = params.take("format").pop().map_or(Some(Format::Json), |name| Format::from_str(&name, true).ok());
    named.filter(|&format| format != Format::Table).ok_or(Error::query("`format` is json, pgn or csv"))
}

fn check_limit(limit: Option<usize>, most: usize) -> Result<()> {
    if limit.is_none_or(|limit| (1..=most).contains(&limit)) {
        Ok(())
    } else {
        Err(Error::query(format!("`limit` must be from 1 to {most}")))
    }
}

fn download(reports: &[Report], format: Format) -> Result<Response> {
    let mut text = Vec::new();
    Printer::new(&mut text, format, Detail::Hit, Paint::default()).print(reports)?;
    let (kind, name) = match format {
        Format::Csv => ("text/csv; charset=utf-8", "attachment; filename=\"games.csv\""),
        _ => ("application/x-chess-pgn; charset=utf-8", "attachment; filename=\"games.pgn\""),
    };
    Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, name)], text).into_response())
}

#[derive(Serialize)]
struct Page<'a> {
    total: u64,
    offset: usize,
    /// The flags that the words came to.
    reading: Option<&'a str>,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facets: Option<Facets>,
    hits: Vec<Story<'a>>,
}

fn search(store: &Store, mut params: Params, deadline: Deadline, needs_reference: bool) -> Result<Response> {
    let (format, mut notes) = (format(&mut params)?, Vec::new());
    let (references, words) = (params.references(store, &mut notes)?, params.take("q"));
    let wants_facets = params.take("facets").iter().any(|value| value != "false" && value != "0");
    let query: Query = params.parse(words)?;
    check_limit(query.limit, if format == Format::Json { LARGEST_PAGE } else { LARGEST_DOWNLOAD })?;
    let offset = query.offset.unwrap_or(0);
    if offset > FARTHEST_OFFSET {
        return Err(Error::query(format!(
            "`offset` must be at most {FARTHEST_OFFSET}; narrow the search with filters"
        )));
    } else if needs_reference && references.is_empty() && query.fen.is_none() {
        return Err(Error::query("give a reference: `like` with an id, `fen`, or a PGN as `pgn` or as the body"));
    }
    let mut search = Search::new(store, query, &references)?;
    search.deadline = deadline;
    notes.append(&mut search.notes);
    let (prepared, mut reports) = (search.prepare()?, Vec::new());
    prepared.hits(|block| {
        reports.extend(block);
        Ok(())
    })?;
    if format != Format::Json {
        return download(&reports, format);
    }
    let facets = wants_facets.then(|| prepared.facets()).transpose()?;
    let total = facets
        .as_ref()
        .map_or_else(|| prepared.count(), |facets| Ok(facets.result.iter().map(|count| count.games).sum()))?;
    let hits = reports.iter().map(|report| Story::new(report, Detail::Hit)).collect();
    Ok(json(&Page { total, offset, reading: search.reading.as_deref(), notes, facets, hits }))
}

fn game(store: &Store, id: Option<&str>, mut params: Params) -> Result<Response> {
    let (format, mut notes) = (format(&mut params)?, Vec::new());
    let report = match id.map(String::from).or(params.take("id").pop()) {
        Some(id) => {
            let game = store.find(id.parse().map_err(Error::Query)?)?.swap_remove(0).1;
            Report::new(store.id_of(&game)?, game)
        }
        None => {
            let game = params
                .references(store, &mut notes)?
                .pop()
                .ok_or(Error::query("give an `id`, or a PGN as `pgn` or as the body"))?;
            Report::new(game.line.id().into(), game)
        }
    };
    #[derive(Serialize)]
    struct Noted<'a> {
        #[serde(flatten)]
        story: Story<'a>,
        notes: Vec<String>,
    }
    if format == Format::Json {
        Ok(json(&Noted { story: Story::new(&report, Detail::Whole), notes }))
    } else {
        download(&[report], format)
    }
}

fn players(store: &Store, mut params: Params, deadline: Deadline) -> Result<Response> {
    let (names, mut notes) = (params.take("name"), Vec::new());
    let query: PlayersQuery = params.parse(names)?;
    check_limit(query.limit, LARGEST_PAGE)?;
    if query.names.len() > MOST_PROFILES {
        return Err(Error::query(format!("name at most {MOST_PROFILES} players")));
    }
    Ok(json(&match players::study(store, &query, deadline, &mut notes)? {
        Answer::Profiles(profiles) => json!({ "players": profiles, "notes": notes }),
        Answer::Ranking(standings, floor, archive) => {
            json!({ "players": standings, "min_games": floor, "archive": archive, "notes": notes })
        }
    }))
}

pub(super) fn route(store: &Store, route: &str, params: Params, deadline: Deadline) -> Result<Response, Refusal> {
    Ok(match route.split_once('/').map_or((route, None), |(route, id)| (route, Some(id))) {
        ("health", None) => json(
            &json!({ "status": "ok", "games": store.games(), "version": env!("CARGO_PKG_VERSION"), "format": FORMAT }),
        ),
        ("search", None) => search(store, params, deadline, false)?,
        ("similar", None) => search(store, params, deadline, true)?,
        ("game", id) => game(store, id, params)?,
        ("players", None) => players(store, params, deadline)?,
        _ => {
            return Err(Refusal(
                StatusCode::NOT_FOUND,
                "the routes are search, similar, game, players and health".into(),
            ));
        }
    })
}
