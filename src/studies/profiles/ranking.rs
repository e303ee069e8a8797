//! Everybody who has enough games, in some order.

use std::{
    cmp::Ordering,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use serde::{Serialize, Serializer};

use super::{
    figures::PlayerFigures,
    selection::Selection,
    style::{Repertoire, StyleMetric},
};
use crate::{
    error::Result,
    index::store::appearances::{Depth, Figure, Totals},
    query::{PlayerKey, PlayersQuery},
    search::identity::{Names, Person},
};

const DEFAULT_LIMIT: usize = 20;
/// A rate of sacrifices means little on fewer games.
const DEFAULT_FLOOR: u32 = 100;

/// One row of a ranking. Its figures are worked out as it is printed, since they take five times the memory.
pub struct RankedPlayer {
    name: String,
    /// From 0 to 1, with `--similar`.
    pub similarity: Option<f64>,
    pub(super) totals: Box<Totals>,
}

impl RankedPlayer {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn figures(&self) -> PlayerFigures {
        self.totals.figures()
    }
}

/// Stability: this is JSON of `players`.
impl Serialize for RankedPlayer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Row<'a> {
            name: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            similarity: Option<f64>,
            #[serde(flatten)]
            figures: PlayerFigures,
        }
        Row { name: self.name(), similarity: self.similarity, figures: self.totals.figures() }.serialize(serializer)
    }
}

pub struct PlayerRanking {
    pub standings: Vec<RankedPlayer>,
    /// How many players are ranked, whatever the limit.
    pub total: usize,
    /// The fewest games that a listed player has.
    pub floor: u32,
    /// The player whom the others are likened to.
    pub like: Option<String>,
    pub archive: PlayerFigures,
}

fn figure_of(key: PlayerKey) -> Figure {
    match key {
        PlayerKey::Games => Figure::Games,
        PlayerKey::Score | PlayerKey::Draws => Figure::Results,
        PlayerKey::Sacrifices => Figure::Sacrifices,
        PlayerKey::Sharpness => Figure::Sharpness,
        PlayerKey::Tension => Figure::Tension,
        PlayerKey::MiddlegameTension => Figure::MiddlegameTension,
        PlayerKey::Moves => Figure::Moves,
        PlayerKey::Endgames => Figure::Endgames,
        PlayerKey::Beauty => Figure::Beauty,
    }
}

/// The player whom `--similar` names.
struct Model<'a> {
    person: &'a Person,
    totals: Totals,
    repertoire: Repertoire,
}

pub(super) struct Ranker<'a> {
    pub names: &'a Names<'a>,
    pub selection: &'a Selection<'a>,
    pub query: &'a PlayersQuery,
}

impl Ranker<'_> {
    fn key(&self) -> PlayerKey {
        self.query.sort.unwrap_or(PlayerKey::Games)
    }

    /// Less is better. Those who lack the measure come last, also in reverse.
    fn sort_key(&self, value: Option<f64>) -> f64 {
        value.map_or(f64::INFINITY, |value| if self.query.reverse { value } else { -value })
    }

    fn order(&self, a: &RankedPlayer, b: &RankedPlayer) -> Ordering {
        let value = |standing: &RankedPlayer| {
            let similarity = standing.similarity.filter(|_| self.query.sort.is_none());
            self.sort_key(similarity.or(standing.totals.value(self.key())))
        };
        value(a).total_cmp(&value(b)).then_with(|| a.name.cmp(&b.name)).then(b.totals.games().cmp(&a.totals.games()))
    }

    /// How many places are needed to fill the page that is asked for.
    fn places(&self) -> usize {
        self.query.limit_or(DEFAULT_LIMIT).saturating_add(self.query.offset.unwrap_or(0))
    }

    fn keep_the_best(&self, standings: &mut Vec<RankedPlayer>) {
        standings.sort_by(|a, b| self.order(a, b));
        standings.truncate(self.places());
    }

    /// Until the whole field is known, `similarity` holds only the share of common openings.
    fn standing(&self, person: &Person, floor: u32, model: Option<&Model>) -> Result<Option<RankedPlayer>> {
        let mut totals = Totals::default();
        let mut repertoire = Repertoire::default();
        self.selection.visit(person, Depth::Figures, |appearance| {
            totals.add(appearance);
            if model.is_some() {
                repertoire.add(appearance);
            }
        })?;
        if totals.games() < floor.max(1) || model.is_some_and(|model| model.person == person) {
            return Ok(None);
        }
        let similarity = model.map(|model| repertoire.overlap(&model.repertoire));
        Ok(Some(RankedPlayer { name: person.name(self.names.store())?, similarity, totals: Box::new(totals) }))
    }

    /// How many games a player has, if the one column that is ranked by shows that the player comes after this key.
    fn games_if_behind(&self, person: &Person, bar: f64) -> Result<Option<u32>> {
        let mut totals = Totals::default();
        self.selection.visit(person, Depth::Only(figure_of(self.key())), |appearance| totals.add(appearance))?;
        Ok((self.sort_key(totals.value(self.key())) > bar).then_some(totals.games()))
    }

    /// Also counts those who reach the floor, whether or not they are kept.
    fn field(&self, floor: u32, model: Option<&Model>) -> Result<(Vec<RankedPlayer>, usize)> {
        // The sort key of the last place, once all places are filled.
        let bar = Mutex::new(None);
        let bar = || bar.lock().unwrap_or_else(PoisonError::into_inner);
        let passed_over = AtomicUsize::new(0);
        let study = |person: Person| {
            let bar = *bar();
            let Some(games) = bar.map_or(Ok(None), |bar| self.games_if_behind(&person, bar))? else {
                return self.standing(&person, floor, model);
            };
            passed_over.fetch_add(usize::from(games >= floor.max(1)), Relaxed);
            Ok(None)
        };
        let mut standings = Vec::new();
        let mut count = 0;
        let take = |batch: Vec<RankedPlayer>| {
            count += batch.len();
            standings.extend(batch);
            if model.is_none() && standings.len() / 2 > self.places() {
                self.keep_the_best(&mut standings);
                *bar() = standings.last().map(|last| self.sort_key(last.totals.value(self.key())));
            }
        };
        self.names.everyone(floor, study, take)?;
        Ok((standings, count + passed_over.into_inner()))
    }

    /// For a small index: half the games of its second busiest player.
    fn lower_floor(&self) -> Result<u32> {
        let games_of = |person: Person| {
            let mut games: u32 = 0;
            self.selection
                .visit(&person, Depth::Only(Figure::Games), |_| games += 1)
                .map(|()| (games > 0).then_some(games))
        };
        let mut busiest: Vec<u32> = Vec::new();
        self.names.everyone(1, games_of, |counts| {
            busiest.extend(counts);
            busiest.sort_unstable_by(|a, b| b.cmp(a));
            busiest.truncate(2);
        })?;
        Ok(busiest.last().map_or(1, |games| games.div_ceil(2)))
    }

    fn model<'p>(&self, person: &'p Person) -> Result<Model<'p>> {
        let mut model = Model { person, totals: Totals::default(), repertoire: Repertoire::default() };
        self.selection.visit(person, Depth::Figures, |appearance| {
            model.totals.add(appearance);
            model.repertoire.add(appearance);
        })?;
        Ok(model)
    }

    pub fn ranking(&self, model: Option<&Person>, archive: PlayerFigures) -> Result<PlayerRanking> {
        let model = model.map(|person| self.model(person)).transpose()?;
        let model = model.as_ref();
        let mut floor = self.query.min_games.unwrap_or(DEFAULT_FLOOR);
        let (mut standings, mut total) = self.field(floor, model)?;
        let has_model = model.is_some_and(|model| model.totals.games() >= floor);
        if self.query.min_games.is_none() && total + usize::from(has_model) < 2 {
            floor = self.lower_floor()?;
            (standings, total) = self.field(floor, model)?;
        }
        if let Some(model) = model {
            standings.retain(|_| model.totals.games() > 0);
            total = standings.len();
            // The metric sums fractions, and the field came in no order.
            standings.sort_by(|a, b| a.name.cmp(&b.name));
            let metric = StyleMetric::new(&model.totals, standings.iter().map(|standing| &*standing.totals));
            for RankedPlayer { similarity, totals, .. } in &mut standings {
                *similarity = similarity.map(|shared_openings| metric.likeness(totals, shared_openings));
            }
        }
        self.keep_the_best(&mut standings);
        standings.drain(..self.query.offset.unwrap_or(0).min(standings.len()));
        let like = model.map(|model| model.person.name(self.names.store())).transpose()?;
        Ok(PlayerRanking { standings, total, floor, like, archive })
    }
}
