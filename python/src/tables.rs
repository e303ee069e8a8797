//! The columns of a table of games, moves, sacrifices or ideas.
//!
//! Stability: programs read these columns by name, so they can be added to but not changed.

use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
};

use pgnlike::{
    Deadline, Error, FilePlace, GameRow, Listing, Report, Result, Side,
    chess::{Tag, Tags},
};
use rayon::prelude::*;

use crate::columns::{Batch, Columns, Strings};

const GAMES_A_BATCH: usize = 16_384;
/// Fewer, since each is replayed.
const REPORTS_A_BATCH: usize = 256;
/// Every name of a tag costs memory in every row.
const MOST_TAG_NAMES: usize = 1000;

/// A batch for each run of games, made on all threads. With no games there is one, which gives the columns.
fn in_batches(games: usize, size: usize, batch: impl Fn(Range<usize>) -> Result<Batch> + Sync) -> Result<Vec<Batch>> {
    let runs = (0..games.max(1)).into_par_iter().step_by(size).map(|first| first..games.min(first + size));
    runs.map(&batch).collect()
}

fn name(value: impl Into<&'static str>) -> Option<&'static str> {
    Some(value.into())
}

fn thousandths(value: f32) -> f64 {
    f64::from((value * 1000.0).round()) / 1000.0
}

fn add_features<'a>(columns: &mut Columns<'a, GameRow<'a>>) {
    let tags = |row: &'a GameRow| -> &'a Tags { &row.game.tags };
    columns.text("id", |row| Some(row.id.to_string()));
    columns.float("score", |row| row.score.map(thousandths));
    columns.integer("reference", |row| row.reference);
    columns.text("white", |row| tags(row).known(Tag::White));
    columns.text("black", |row| tags(row).known(Tag::Black));
    columns.integer("white_elo", |row| tags(row).elo(Tag::WhiteElo));
    columns.integer("black_elo", |row| tags(row).elo(Tag::BlackElo));
    columns.text("event", |row| tags(row).known(Tag::Event));
    columns.text("site", |row| tags(row).known(Tag::Site));
    columns.text("date", |row| Some(tags(row).date().to_string()));
    columns.integer("year", |row| tags(row).date().year());
    columns.text("round", |row| tags(row).known(Tag::Round));
    columns.text("result", |row| Some(tags(row).result().text()));
    columns.text("speed", |row| name(tags(row).speed()));
    columns.text("time_control", |row| tags(row).known(Tag::TimeControl));
    columns.text("termination", |row| tags(row).known(Tag::Termination));
    columns.text("eco", |row| row.opening.map(|opening| opening.eco().to_string()));
    columns.text("opening", |row| row.opening.map(|opening| opening.name()));
    columns.integer("plies", |row| Some(row.game.line.plies()));
    columns.boolean("truncated", |row| row.game.truncated);
    columns.integer("white_sacrifices", |row| Some(row.sacrifices.white));
    columns.integer("black_sacrifices", |row| Some(row.sacrifices.black));
    columns.integer("pawn_sacrifices", |row| Some(row.pawn_sacrifices));
    columns.float("beauty", |row| Some(row.beauty));
    columns.float("sharpness", |row| Some(row.sharpness));
    columns.float("tension", |row| Some(row.tension));
    columns.float("middlegame_tension", |row| Some(row.middlegame_tension));
    columns.text("sharpness_source", |row| Some(if row.is_measured { "engine" } else { "estimate" }));
    columns.texts("motifs", |row| row.motifs.iter().map(<&str>::from));
}

/// The seven of the roster first, and the others by the alphabet.
fn tag_names<'a>(rows: &[GameRow<'a>]) -> Result<Vec<&'a str>> {
    let add_names = |mut names: BTreeSet<&'a str>, row: &GameRow<'a>| {
        names.extend(row.game.tags.iter().map(|(name, _)| name));
        names
    };
    let names = rows.par_iter().fold(BTreeSet::new, add_names).reduce(BTreeSet::new, |some, more| &some | &more);
    if names.len() > MOST_TAG_NAMES {
        let count = names.len();
        let cause = format!("these games have {count} different tags, and a table takes at most {MOST_TAG_NAMES}");
        return Err(Error::query(format!("{cause}; leave them out with tags=False")));
    }
    let roster = Tag::ROSTER.map(Tag::name);
    Ok(roster.into_iter().chain(names.into_iter().filter(|name| !roster.contains(name))).collect())
}

/// The values of a tag that a game repeats stand in one cell, a line each.
fn add_tags(columns: &mut Columns<GameRow>, rows: &[GameRow], names: &[&str]) {
    let column_of: HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
    let mut builders: Vec<_> = names.iter().map(|_| Strings::default()).collect();
    for (place, row) in rows.iter().enumerate() {
        let mut cells: Vec<_> = row.game.tags.iter().map(|(name, value)| (column_of[name], value)).collect();
        cells.sort_by_key(|&(column, _)| column);
        for same_tag in cells.chunk_by(|a, b| a.0 == b.0) {
            let builder = &mut builders[same_tag[0].0];
            builder.pad_to(place);
            match same_tag {
                [(_, value)] => builder.push(Some(value)),
                _ => builder.push(Some(&same_tag.iter().map(|&(_, value)| value).collect::<Vec<_>>().join("\n"))),
            }
        }
    }
    for (name, builder) in names.iter().zip(builders) {
        // No tag's own name has a space.
        let name = if columns.has(name) { format!("{name} tag") } else { (*name).into() };
        columns.strings(&name, builder);
    }
}

pub fn games(listing: &Listing, with_tags: bool, with_places: bool, deadline: Deadline) -> Result<Vec<Batch>> {
    let rows = listing.rows(deadline)?;
    let names = with_tags.then(|| tag_names(&rows)).transpose()?;
    let places = with_places.then(|| listing.places(deadline)).transpose()?;
    in_batches(rows.len(), GAMES_A_BATCH, |run| {
        deadline.check()?;
        let rows = &rows[run.clone()];
        let mut columns = Columns::of(rows);
        add_features(&mut columns);
        if let Some(places) = &places {
            let mut of_places: Columns<Option<FilePlace>> = Columns::of(&places[run]);
            of_places.text("file", |place| Some(&*place.as_ref()?.file));
            of_places.integer("number_in_file", |place| Some(place.as_ref()?.number));
            columns.batch.extend(of_places.batch);
        }
        if let Some(names) = &names {
            add_tags(&mut columns, rows, names);
        }
        Ok(columns.batch)
    })
}

/// A move, sacrifice or idea, with the game that it is from.
struct GameDetail<T> {
    /// The game's place in the listing.
    game: usize,
    id: String,
    side: Side,
    player: Option<String>,
    own: T,
}

fn parts<T>(
    listing: &Listing,
    deadline: Deadline,
    of_game: impl Fn(&Report) -> Result<Vec<T>> + Sync,
    side: fn(&T) -> Side,
    add_own: fn(&mut Columns<GameDetail<T>>),
) -> Result<Vec<Batch>> {
    let size = listing.len().div_ceil(4 * rayon::current_num_threads()).clamp(1, REPORTS_A_BATCH);
    in_batches(listing.len(), size, |run| {
        let mut rows = Vec::new();
        for game in run {
            deadline.check()?;
            let report = listing.report(game);
            rows.extend(of_game(&report)?.into_iter().map(|own| {
                let player = report.game.tags.known(side(&own).fold_wb(Tag::White, Tag::Black)).map(String::from);
                GameDetail { game, id: report.id.to_string(), side: side(&own), player, own }
            }));
        }
        let mut columns = Columns::of(&rows);
        columns.integer("game", |row| Some(row.game));
        columns.text("id", |row| Some(&row.id));
        columns.text("side", |row| Some(row.side.fold_wb("white", "black")));
        columns.text("player", |row| row.player.as_ref());
        add_own(&mut columns);
        Ok(columns.batch)
    })
}

pub fn moves(listing: &Listing, deadline: Deadline) -> Result<Vec<Batch>> {
    let of_game = |report: &Report| report.examine_by(deadline).map(|()| report.moves());
    parts(
        listing,
        deadline,
        of_game,
        |played| played.side,
        |columns| {
            columns.integer("ply", |row| Some(row.own.ply));
            columns.integer("move", |row| Some(row.own.move_number));
            columns.text("san", |row| Some(&row.own.san));
            columns.text("uci", |row| Some(&row.own.uci));
            columns.text("fen", |row| Some(&row.own.fen));
            columns.integer("material", |row| Some(row.own.material));
            columns.float("evaluation", |row| Some(row.own.evaluation));
            columns.text("evaluation_source", |row| name(row.own.evaluation_source));
            columns.float("sharpness", |row| Some(row.own.sharpness));
            columns.float("tension", |row| Some(row.own.tension));
            columns.float("clock", |row| row.own.clock.map(|left| left.as_secs_f64()));
        },
    )
}

pub fn sacrifices(listing: &Listing, deadline: Deadline) -> Result<Vec<Batch>> {
    parts(
        listing,
        deadline,
        |report| Ok(report.hit_sacrifices()),
        |sacrifice| sacrifice.side,
        |columns| {
            columns.integer("ply", |row| Some(row.own.ply));
            columns.integer("move", |row| Some(row.own.move_number));
            columns.text("san", |row| Some(&row.own.san));
            columns.text("kind", |row| name(row.own.kind));
            columns.integer("taken_ply", |row| row.own.taken_ply);
            columns.text("piece", |row| Some(row.own.piece));
            columns.text("square", |row| Some(&row.own.square));
            columns.texts("given", |row| &row.own.given);
            columns.texts("got", |row| &row.own.got);
            columns.text("phase", |row| name(row.own.phase));
            columns.text("outcome", |row| name(row.own.outcome));
            columns.integer("regained_after", |row| row.own.regained_after);
            columns.float("confidence", |row| Some(thousandths(row.own.confidence)));
            columns.float("estimated_score", |row| Some(thousandths(row.own.estimated_score)));
            columns.text("verdict", |row| row.own.verdict.and_then(name));
            columns.text("text", |row| Some(&row.own.text));
        },
    )
}

pub fn ideas(listing: &Listing, deadline: Deadline) -> Result<Vec<Batch>> {
    parts(
        listing,
        deadline,
        |report| Ok(report.hit_ideas()),
        |idea| idea.side,
        |columns| {
            columns.text("motif", |row| Some(&row.own.motif));
            columns.integer("ply", |row| Some(row.own.ply));
            columns.integer("last_ply", |row| Some(row.own.last_ply));
            columns.text("san", |row| Some(&row.own.san));
            columns.text("text", |row| Some(&row.own.text));
        },
    )
}
