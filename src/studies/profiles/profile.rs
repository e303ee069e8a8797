//! One player's figures beside the archive's.
//!
//! Stability: the types that are serialized are JSON of `players`.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use serde::Serialize;
use shakmaty::{ByColor, Color};
use strum::VariantArray;

use super::{
    figures::PlayerFigures,
    preparation::{Preparation, TopicComparison},
    results::percent,
    style::style_tension,
};
use crate::{
    error::Result,
    features::EndingKind,
    game::Tag,
    ideas::Motif,
    index::store::{
        Store,
        appearances::{Appearance, ArchiveSums, Holder, PlayerResult, ScoreSums, Topics, Totals},
    },
    search::identity::Person,
};

const FAVOURITES: usize = 4;
const GAMES_NAMED: usize = 3;
/// For a typical game, a favoured opening counts this much more than the usual length and tension.
const WEIGHT_OF_THE_OPENING: f64 = 2.0;

/// The archive's games, beside which a player's are set.
pub(super) struct Baseline {
    /// The side that the totals are of; `None` for both.
    colour: Option<Color>,
    totals: Totals,
    /// They may be empty where only the totals were asked for.
    topics: ByColor<Topics>,
}

impl Baseline {
    pub fn new(sums: ArchiveSums, colour: Option<Color>) -> Baseline {
        let mut totals = Totals::default();
        for (side, of_side) in [(Color::White, sums.white), (Color::Black, sums.black)] {
            if colour.is_none_or(|colour| colour == side) {
                totals.join(of_side);
            }
        }
        let topics = ByColor { black: sums.whites_topics.of_opponents(), white: sums.whites_topics };
        Baseline { colour, totals, topics }
    }

    pub fn figures(&self) -> PlayerFigures {
        if self.colour.is_some() { self.totals.figures() } else { self.totals.figures_of_one_side() }
    }
}

/// A player's games in the whole index, whatever the filters.
#[derive(Serialize)]
pub struct Lifetime {
    pub games: u32,
    pub first_year: Option<u32>,
    pub last_year: Option<u32>,
}

impl Lifetime {
    fn of(store: &Store, person: &Person) -> Result<Lifetime> {
        let (first_year, last_year) = person.active_years(store)?.map(|years| years.into_inner()).unzip();
        Ok(Lifetime { games: person.games(), first_year, last_year })
    }
}

#[derive(Serialize)]
pub struct Favourite {
    pub name: &'static str,
    pub games: u32,
    pub percent: f64,
    pub archive_percent: f64,
}

/// The few commonest topics with one colour.
#[derive(Serialize)]
pub struct Favourites {
    pub games: u32,
    pub openings: Vec<Favourite>,
    pub structures: Vec<Favourite>,
    pub endings: Vec<Favourite>,
}

impl Favourites {
    fn new(player: &Topics, archive: &Topics) -> Favourites {
        let commonest = |list: &dyn Fn(&Topics) -> BTreeMap<&'static str, ScoreSums>| {
            let usual = list(archive);
            let favourite = |(name, own): (&'static str, ScoreSums)| Favourite {
                name,
                games: own.games,
                percent: percent(own.games, player.all.games),
                archive_percent: percent(usual.get(name).map_or(0, |all| all.games), archive.all.games),
            };
            let mut favourites: Vec<_> =
                list(player).into_iter().filter(|(_, own)| own.games > 0).map(favourite).collect();
            favourites.sort_by_key(|favourite| Reverse(favourite.games));
            favourites.truncate(FAVOURITES);
            favourites
        };
        Favourites {
            games: player.all.games,
            openings: commonest(&Topics::openings),
            structures: commonest(&|of| {
                Motif::VARIANTS.iter().map(|&it| (it.words(), of.motif(it, Holder::Either))).collect()
            }),
            endings: commonest(&|of| {
                EndingKind::VARIANTS.iter().map(|&kind| (kind.words(), of.ending(kind))).collect()
            }),
        }
    }
}

#[derive(Serialize)]
pub struct NamedGame {
    pub id: String,
    pub white: String,
    pub black: String,
    pub date: String,
    pub result: &'static str,
}

impl NamedGame {
    fn of(store: &Store, appearance: &Appearance) -> Result<NamedGame> {
        let game = store.game(appearance.address)?;
        let name = |tag| game.tags.get(tag).unwrap_or("?").to_owned();
        Ok(NamedGame {
            id: store.id_of(&game)?.to_string(),
            white: name(Tag::White),
            black: name(Tag::Black),
            date: game.tags.date().to_string(),
            result: appearance.result.text(),
        })
    }

    /// Those of the greatest merit.
    fn best(
        store: &Store,
        appearances: &[Appearance],
        merit: impl Fn(&Appearance) -> Option<f64>,
    ) -> Result<Vec<NamedGame>> {
        let mut ranked: Vec<_> =
            appearances.iter().filter_map(|appearance| Some((merit(appearance)?, appearance))).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.order.cmp(&b.1.order)));
        // The same game with two early moves changed round is stored twice.
        ranked.dedup_by_key(|(_, appearance)| {
            (appearance.year, appearance.moves, appearance.beauty, appearance.motifs, appearance.sacrifices.len())
        });
        ranked.iter().take(GAMES_NAMED).map(|(_, appearance)| NamedGame::of(store, appearance)).collect()
    }
}

/// For each opening: high if the player plays it often, and more often than others do.
fn favour(player: &Topics, archive: &Topics) -> BTreeMap<&'static str, f64> {
    let usual = archive.openings();
    let share = |results: &ScoreSums, of: &Topics| f64::from(results.games) / f64::from(of.all.games.max(1));
    let favour = |(family, own)| {
        let own = share(&own, player);
        (family, own * (own / usual.get(family).map_or(own, |all| share(all, archive))).ln_1p())
    };
    player.openings().into_iter().map(favour).collect()
}

/// High for a game in a favoured opening, of the player's usual length and tension, that was not lost.
fn typicality(appearance: &Appearance, totals: &Totals, favour: &BTreeMap<&str, f64>) -> f64 {
    let departure = |value: f64, usual: f64| (value / usual.max(0.1) - 1.0).abs();
    let tension =
        if totals.middlegame_tension().is_some() { appearance.middlegame_tension } else { Some(appearance.tension) };
    WEIGHT_OF_THE_OPENING * appearance.opening.and_then(|opening| favour.get(opening.family())).unwrap_or(&0.0)
        - departure(appearance.moves as f64, totals.moves())
        - departure(f64::from(tension.unwrap_or_default().0) / 10.0, style_tension(totals))
        - f64::from(appearance.own_result() == Some(PlayerResult::Loss))
}

#[derive(Serialize)]
pub struct Profile {
    pub name: String,
    /// The name as it was typed.
    pub asked_as: String,
    /// How the games write the name, the commonest first.
    pub spellings: Vec<String>,
    #[serde(flatten)]
    pub figures: PlayerFigures,
    /// The years of a few games that are dated far from all the others, which the first and last year leave out.
    pub stray_years: BTreeSet<u32>,
    pub lifetime: Lifetime,
    pub as_white: Favourites,
    pub as_black: Favourites,
    pub preparation: Preparation,
    pub typical_games: Vec<NamedGame>,
    pub spectacular_games: Vec<NamedGame>,
    pub archive: PlayerFigures,
}

impl Profile {
    /// `appearances` pass the query's filters. `in_archive` are all the player's appearances that the archive has.
    pub(super) fn new(
        store: &Store,
        asked_as: &str,
        person: &Person,
        appearances: &[Appearance],
        in_archive: &[Appearance],
        archive: &Baseline,
    ) -> Result<Profile> {
        let totals = Totals::of(appearances);
        let topics = Topics::by_colour(appearances);
        let others = archive.topics.as_ref().zip(Topics::by_colour(in_archive)).map(|(all, own)| all.without(own));
        let comparison = TopicComparison { player: &topics, archive: &archive.topics, others };
        let favour = ByColor::new_with(|side| favour(&topics[side], &archive.topics[side]));
        let favourites = |side| Favourites::new(&topics[side], &archive.topics[side]);
        let beauty = |appearance: &Appearance| {
            (appearance.sacrifices_a_piece() && appearance.own_result() != Some(PlayerResult::Loss))
                .then_some(f64::from(appearance.beauty.0))
        };
        let strays = appearances.iter().filter(|appearance| appearance.has_stray_year);
        Ok(Profile {
            name: person.name(store)?,
            asked_as: asked_as.into(),
            spellings: person.spellings(),
            stray_years: strays.filter_map(|appearance| appearance.year).collect(),
            lifetime: Lifetime::of(store, person)?,
            figures: totals.figures(),
            as_white: favourites(Color::White),
            as_black: favourites(Color::Black),
            preparation: comparison.preparation(),
            typical_games: NamedGame::best(store, appearances, |appearance| {
                Some(typicality(appearance, &totals, &favour[appearance.side]))
            })?,
            spectacular_games: NamedGame::best(store, appearances, beauty)?,
            archive: archive.figures(),
        })
    }
}
