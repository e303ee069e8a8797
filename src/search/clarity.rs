//! How good an example of some motifs a game is: clear on the board, and played by strong players who had
//! time to think. An idea's own clarity already goes by what came of it.

use shakmaty::Color;

use super::segment_filter::SegmentFilter;
use crate::{
    error::Result,
    game::{Date, Speed},
    ideas::Motifs,
    index::store::column,
    query::Filters,
};

// All in points of rating, so that one step of an idea's own clarity is worth 60 of them.
const STEP_OF_CLARITY: i32 = 60;
/// Beyond this, stronger players do not make a clearer example.
const STRONG_ENOUGH: u16 = 2700;
/// There were no ratings before this year, and nearly all the games that were kept from then are masters'.
const FIRST_RATED_YEAR: u32 = 1971;
const UNRATED_CLASSIC: u16 = 2650;
const UNRATED: u16 = 2200;

fn for_speed(speed: Speed) -> i32 {
    match speed {
        Speed::Bullet => 0,
        Speed::Blitz => 100,
        Speed::Rapid => 220,
        Speed::Classical | Speed::Correspondence => 300,
    }
}

fn strength(rating: Option<u16>, date: Date) -> i32 {
    let is_classic = date.year().is_some_and(|year| year < FIRST_RATED_YEAR);
    rating.unwrap_or(if is_classic { UNRATED_CLASSIC } else { UNRATED }).min(STRONG_ENOUGH).into()
}

/// The clarity of each game of a segment; 0 for one that lacks a motif. A game is as good as its least clear motif.
pub(super) fn of_games<'a>(
    filter: &'a SegmentFilter,
    filters: &'a Filters,
) -> Result<impl Fn(u32) -> u64 + Send + Sync + 'a> {
    let segment = filter.segment;
    let wanted: Motifs = filters.motifs().collect();
    let whose = filters.side();
    let motifs_of = segment.motifs()?;
    let ideas = segment.ideas()?;
    let dates = segment.column(column::DATE)?;
    let speeds = segment.column(column::SPEED)?;
    let ratings = [segment.column(column::rating(Color::White))?, segment.column(column::rating(Color::Black))?];
    Ok(move |doc| {
        if !motifs_of(doc).has_all(wanted) {
            return 0;
        }
        let clearest = |motif| {
            let own = ideas.of(doc).filter(|idea| idea.motif == motif && filter.sides.is(idea.side, whose, doc));
            own.map(|idea| STEP_OF_CLARITY * i32::from(idea.clarity)).max()
        };
        let Some(on_the_board) = wanted.iter().map(clearest).min().flatten() else { return 0 };
        let players = ratings.iter().map(|ratings| strength(ratings.get(doc), dates.get(doc))).sum::<i32>() / 2;
        (on_the_board + players + for_speed(speeds.get(doc))) as u64
    })
}
