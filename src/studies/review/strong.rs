//! The games of an index that a player can learn from.

use shakmaty::Color;

use crate::{
    error::Result,
    game::{Game, Speed},
    index::store::{Address, Segment, Store, column},
};

/// No person has such a rating, on any list.
const ENGINE_RATING: u16 = 3400;
/// With so many rated games, there is no need of others.
const ENOUGH_GAMES: usize = 10_000;

pub(crate) struct StrongGames<'a> {
    pub store: &'a Store,
    /// For each segment, in order.
    docs: Vec<Vec<u32>>,
    /// What both players of each game have. `None` if games without ratings are among them.
    pub least_rating: Option<u16>,
}

#[derive(Default)]
struct StrongCandidates {
    rated: Vec<u32>,
    /// A rating is missing, and none is too low.
    unrated: Vec<u32>,
}

fn candidates(segment: &Segment, least_rating: u16, own: &[Address]) -> Result<StrongCandidates> {
    let ratings = [segment.column(column::rating(Color::White))?, segment.column(column::rating(Color::Black))?];
    let speeds = segment.column(column::SPEED)?;
    let mut candidates = StrongCandidates::default();
    for doc in segment.living() {
        let ratings = [ratings[0].get(doc), ratings[1].get(doc)];
        let is_unfit = ratings.into_iter().flatten().any(|rating| !(least_rating..ENGINE_RATING).contains(&rating));
        if is_unfit || speeds.get(doc) == Speed::Bullet || own.binary_search(&segment.address(doc)).is_ok() {
            continue;
        }
        if ratings.contains(&None) { candidates.unrated.push(doc) } else { candidates.rated.push(doc) }
    }
    Ok(candidates)
}

impl<'a> StrongGames<'a> {
    /// `own` are the reviewed player's games, sorted.
    ///
    /// A game without ratings may be Capablanca's or a beginner's. So those count only where the rated ones are
    /// few and they are more, as in a collection of classics.
    pub fn of(store: &'a Store, least_rating: u16, own: &[Address]) -> Result<StrongGames<'a>> {
        let parts = store.map(|segment| candidates(segment, least_rating, own))?;
        let rated: usize = parts.iter().map(|part| part.rated.len()).sum();
        let takes_unrated = rated < ENOUGH_GAMES && parts.iter().map(|part| part.unrated.len()).sum::<usize>() > rated;
        let docs = |StrongCandidates { mut rated, unrated }| {
            if takes_unrated {
                rated.extend(unrated);
                rated.sort_unstable();
            }
            rated
        };
        let least_rating = (!takes_unrated).then_some(least_rating);
        Ok(StrongGames { store, docs: parts.into_iter().map(docs).collect(), least_rating })
    }

    pub fn count(&self) -> usize {
        self.docs.iter().map(Vec::len).sum()
    }

    pub(super) fn docs(&self, segment: &Segment) -> &[u32] {
        &self.docs[segment.number as usize]
    }

    /// Whether one of them has the game's moves.
    pub fn has(&self, game: &Game) -> Result<bool> {
        let is_strong = |address: &Address| self.docs[address.segment as usize].binary_search(&address.doc).is_ok();
        Ok(self.store.with_moves(game.line.id())?.iter().any(is_strong))
    }
}
