//! One player's figures beside the archive's.
//!
//! Stability: the types that are serialized are JSON of `players`.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;
use shakmaty::{ByColor, Color};
use strum::VariantArray;

use super::{
    preparation::{Comparison, Preparation},
    results::{Results, percent},
    seat::{Fate, Seat},
    style::heat,
    topics::{Holder, Topics},
    totals::{Figures, Totals},
};
use crate::{error::Result, features::EndingKind, game::Tag, ideas::Motif, store::Store};

const FAVOURITES: usize = 4;
const GAMES_NAMED: usize = 3;
/// For a typical game, a favoured opening counts this much more than the usual length and tension.
const WEIGHT_OF_THE_OPENING: f64 = 2.0;

/// Both seats of every game of the archive.
#[derive(Default)]
pub(super) struct Archive {
    pub totals: Totals,
    /// Empty where only the totals were asked for.
    pub topics: ByColor<Topics>,
}

#[derive(Serialize)]
pub(crate) struct Favourite {
    pub name: &'static str,
    pub games: u32,
    pub percent: f64,
    pub archive_percent: f64,
}

/// The few commonest topics with one colour.
#[derive(Serialize)]
pub(crate) struct Favourites {
    pub games: u32,
    pub openings: Vec<Favourite>,
    pub structures: Vec<Favourite>,
    pub endings: Vec<Favourite>,
}

impl Favourites {
    fn new(player: &Topics, archive: &Topics) -> Favourites {
        let commonest = |list: &dyn Fn(&Topics) -> BTreeMap<&'static str, Results>| {
            let usual = list(archive);
            let favourite = |(name, own): (&'static str, Results)| Favourite {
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
pub(crate) struct NamedGame {
    pub id: String,
    pub white: String,
    pub black: String,
    pub date: String,
    pub result: &'static str,
}

impl NamedGame {
    fn of(store: &Store, seat: &Seat) -> Result<NamedGame> {
        let game = store.game(seat.address)?;
        let name = |tag| game.tags.get(tag).unwrap_or("?").to_owned();
        Ok(NamedGame {
            id: store.id_of(&game)?.to_string(),
            white: name(Tag::White),
            black: name(Tag::Black),
            date: game.tags.date().to_string(),
            result: seat.result.text(),
        })
    }

    /// Those of the greatest merit.
    fn best(store: &Store, seats: &[Seat], merit: impl Fn(&Seat) -> Option<f64>) -> Result<Vec<NamedGame>> {
        let mut ranked: Vec<_> = seats.iter().filter_map(|seat| Some((merit(seat)?, seat))).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.order.cmp(&b.1.order)));
        // The same game with two early moves changed round is stored twice.
        ranked.dedup_by_key(|(_, seat)| (seat.year, seat.moves, seat.beauty, seat.motifs, seat.sacrifices.len()));
        ranked.iter().take(GAMES_NAMED).map(|(_, seat)| NamedGame::of(store, seat)).collect()
    }
}

/// For each opening: high if the player plays it often, and more often than others do.
fn favour(player: &Topics, archive: &Topics) -> BTreeMap<&'static str, f64> {
    let usual = archive.openings();
    let share = |results: &Results, of: &Topics| f64::from(results.games) / f64::from(of.all.games.max(1));
    let favour = |(family, own)| {
        let own = share(&own, player);
        (family, own * (own / usual.get(family).map_or(own, |all| share(all, archive))).ln_1p())
    };
    player.openings().into_iter().map(favour).collect()
}

/// High for a game in a favoured opening, of the player's usual length and tension, that was not lost.
fn typicality(seat: &Seat, totals: &Totals, favour: &BTreeMap<&str, f64>) -> f64 {
    let departure = |value: f64, usual: f64| (value / usual.max(0.1) - 1.0).abs();
    let tension = if totals.middlegame_tension().is_some() { seat.middlegame_tension } else { Some(seat.tension) };
    WEIGHT_OF_THE_OPENING * seat.opening.and_then(|opening| favour.get(opening.family())).unwrap_or(&0.0)
        - departure(seat.moves as f64, totals.moves())
        - departure(f64::from(tension.unwrap_or_default().0) / 10.0, heat(totals))
        - f64::from(seat.fate() == Some(Fate::Lost))
}

#[derive(Serialize)]
pub(crate) struct Profile {
    pub name: String,
    #[serde(flatten)]
    pub figures: Figures,
    pub as_white: Favourites,
    pub as_black: Favourites,
    pub preparation: Preparation,
    pub typical_games: Vec<NamedGame>,
    pub spectacular_games: Vec<NamedGame>,
    pub archive: Figures,
}

impl Profile {
    /// `seats` pass the query's filters. `in_archive` are all the player's seats that the archive has.
    pub(super) fn new(
        store: &Store,
        name: String,
        seats: &[Seat],
        in_archive: &[Seat],
        archive: &Archive,
    ) -> Result<Profile> {
        let totals = Totals::of(seats);
        let topics = Topics::by_colour(seats);
        let others = archive.topics.as_ref().zip(Topics::by_colour(in_archive)).map(|(all, own)| all.without(own));
        let comparison = Comparison { player: &topics, archive: &archive.topics, others };
        let favour = ByColor::new_with(|side| favour(&topics[side], &archive.topics[side]));
        let favourites = |side| Favourites::new(&topics[side], &archive.topics[side]);
        let splendour = |seat: &Seat| {
            (seat.sacrifices_a_piece() && seat.fate() != Some(Fate::Lost)).then_some(f64::from(seat.beauty.0))
        };
        Ok(Profile {
            name,
            figures: totals.figures(),
            as_white: favourites(Color::White),
            as_black: favourites(Color::Black),
            preparation: comparison.preparation(),
            typical_games: NamedGame::best(store, seats, |seat| Some(typicality(seat, &totals, &favour[seat.side])))?,
            spectacular_games: NamedGame::best(store, seats, splendour)?,
            archive: archive.totals.archive_figures(),
        })
    }
}
