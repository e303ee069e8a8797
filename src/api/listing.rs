//! Games that are held in order, and described when they are asked for.

use std::sync::Arc;

use rayon::prelude::*;
use shakmaty::{ByColor, Color};

use super::{Index, Query, explore::Inquiry, shield::shielded};
use crate::{
    deadline::Deadline,
    derived::{SharpnessValue, Tenths},
    error::Result,
    features::{Opening, beauty, sacrifice::Kind},
    game::{Game, GameId},
    ideas::Motifs,
    index::{
        ingest::{FilePlace, find_places},
        store::{Store, column},
    },
    results::{ReferenceName, Report, tenths},
    search::FoundGame,
};

/// The games of a search or of some files. It holds them as they are stored, at under a kilobyte each, where a
/// [`Report`] takes tens of kilobytes and a replay.
#[derive(Default)]
pub struct Listing {
    games: Vec<Listed>,
    /// The snapshot that the found games are from.
    store: Option<Arc<Store>>,
}

enum Listed {
    Found { found: FoundGame, reference: Option<Arc<ReferenceName>> },
    Read { game: Game, place: FilePlace, wants_mistakes: bool },
}

/// A game's main features, which an index gives without a replay.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameRow<'a> {
    /// Its id.
    pub id: GameId,
    /// Its tags and moves.
    pub game: &'a Game,
    /// The likeness to the reference, from 0 to 1, if there was one.
    pub score: Option<f32>,
    /// With `--each`, the number of that reference.
    pub reference: Option<u32>,
    /// As found from the moves.
    pub opening: Option<Opening>,
    /// Each side's sacrifices, pawns aside.
    pub sacrifices: ByColor<u16>,
    /// Both sides' sacrifices of pawns.
    pub pawn_sacrifices: u16,
    /// As in a [`Hit`](crate::Hit), to one decimal place.
    pub beauty: f64,
    /// Likewise.
    pub sharpness: f64,
    /// Likewise.
    pub tension: f64,
    /// Likewise.
    pub middlegame_tension: f64,
    /// Whether an engine measured those three.
    pub is_measured: bool,
    /// Either side's.
    pub motifs: Motifs,
}

fn number(tenths: Tenths) -> f64 {
    f64::from(tenths.0) / 10.0
}

/// Each side's of pieces, and both sides' of pawns.
fn count_sacrifices(sacrifices: impl Iterator<Item = (Color, Kind)>) -> (ByColor<u16>, u16) {
    let (mut pieces, mut pawns) = (ByColor::<u16>::default(), 0);
    for (side, kind) in sacrifices {
        *if kind == Kind::Pawn { &mut pawns } else { &mut pieces[side] } += 1;
    }
    (pieces, pawns)
}

fn stored_row<'a>(store: &Store, found: &'a FoundGame, reference: Option<u32>) -> Result<GameRow<'a>> {
    let (segment, doc) = (store.segment(found.address), found.address.doc);
    let SharpnessValue { tenths: sharpness, is_measured } = segment.column(column::SHARPNESS)?.get(doc);
    let (sacrifices, pawn_sacrifices) =
        count_sacrifices(segment.sacrifices()?.of(doc).map(|mark| (mark.side, mark.kind)));
    Ok(GameRow {
        id: found.id,
        game: &found.game,
        score: found.score,
        reference,
        opening: segment.column(column::OPENING)?.get(doc),
        sacrifices,
        pawn_sacrifices,
        beauty: number(segment.column(column::BEAUTY)?.get(doc)),
        sharpness: number(sharpness),
        tension: number(segment.column(column::TENSION)?.get(doc)),
        middlegame_tension: number(segment.column(column::MIDDLEGAME_TENSION)?.get(doc)),
        is_measured,
        motifs: segment.motifs()?(doc),
    })
}

fn replayed_row(game: &Game) -> GameRow<'_> {
    let report = Report::new(game.line.id().into(), game.clone());
    let features = report.features();
    let sharpness = features.sharpness(game.extras());
    let (sacrifices, pawn_sacrifices) = count_sacrifices(features.sacrifices.iter().map(|it| (it.side, it.kind)));
    GameRow {
        id: report.id,
        game,
        score: None,
        reference: None,
        opening: features.opening,
        sacrifices,
        pawn_sacrifices,
        beauty: tenths(beauty(game, features)),
        sharpness: tenths(sharpness.sharpness),
        tension: tenths(sharpness.tension),
        middlegame_tension: tenths(sharpness.middlegame_tension),
        is_measured: sharpness.measured,
        motifs: report.ideas().motifs(),
    }
}

impl Listing {
    pub(super) fn of_read(games: impl IntoIterator<Item = (Game, FilePlace)>, wants_mistakes: bool) -> Listing {
        let games = games.into_iter().map(|(game, place)| Listed::Read { game, place, wants_mistakes });
        Listing { games: games.collect(), store: None }
    }

    /// The number of games.
    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// Puts the games of another listing, which must be one of files, after its own.
    pub(super) fn append(&mut self, mut other: Listing) {
        self.games.append(&mut other.games);
    }

    /// The game at a place in the list, counted from 0.
    ///
    /// # Panics
    /// If the list is not that long.
    pub fn report(&self, place: usize) -> Report {
        match &self.games[place] {
            Listed::Found { found, reference } => {
                Report { reference: reference.clone(), ..Report::of_hit(found.clone()) }
            }
            Listed::Read { game, wants_mistakes, .. } => {
                Report { is_picked: *wants_mistakes, ..Report::of_game(game.clone()) }
            }
        }
    }

    fn shielded<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        shielded(self.store.as_ref().map_or(&[], |store| &store.roots), work)
    }

    /// A row for each game, made on all threads.
    pub fn rows(&self, deadline: Deadline) -> Result<Vec<GameRow<'_>>> {
        let row = |place: usize| match (&self.games[place], &self.store) {
            (Listed::Found { found, reference }, Some(store)) => {
                stored_row(store, found, reference.as_ref().map(|reference| reference.number))
            }
            (Listed::Found { found: FoundGame { game, .. }, .. } | Listed::Read { game, .. }, _) => {
                Ok(replayed_row(game))
            }
        };
        self.shielded(|| {
            (0..self.len()).into_par_iter().map(|place| deadline.check().and_then(|()| row(place))).collect()
        })
    }

    /// Where each game is in its file.
    ///
    /// An index knows only the files, so they are read again as far as the last of the games. There is no place for
    /// a game that came from a pipe or a text, or that none of its files holds any more.
    pub fn places(&self, deadline: Deadline) -> Result<Vec<Option<FilePlace>>> {
        let Some(store) = &self.store else {
            let place =
                |listed: &Listed| if let Listed::Read { place, .. } = listed { Some(place.clone()) } else { None };
            return Ok(self.games.iter().map(place).collect());
        };
        let games: Vec<&Game> = self.games.iter().map(Listed::game).collect();
        self.shielded(|| find_places(&store.folders, &games, deadline))
    }
}

impl Listed {
    fn game(&self) -> &Game {
        match self {
            Listed::Found { found, .. } => &found.game,
            Listed::Read { game, .. } => game,
        }
    }
}

impl Index {
    /// The games that [`Index::search`] would give, for a caller that wants many of them or little of each.
    pub fn list(&self, query: &Query) -> Result<Inquiry<Listing>> {
        let found = Listing { games: Vec::new(), store: Some(self.store.clone()) };
        let mut inquiry = Inquiry { found, reading: None, notes: Vec::new() };
        self.answer(query, |answer| {
            let listed = |mut found: FoundGame| {
                if answer.prepared.query().no_annotations {
                    found.game.drop_annotations();
                }
                Listed::Found { found, reference: answer.reference.clone() }
            };
            inquiry.found.games.extend(answer.prepared.hits_at_once()?.into_iter().map(listed));
            inquiry.reading = inquiry.reading.take().or(answer.reading);
            inquiry.notes.extend(answer.notes);
            Ok(())
        })?;
        Ok(inquiry)
    }
}
