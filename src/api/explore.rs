//! Answers what was played from a position: by an exact search, and for its plans by a wider one if need be.

use shakmaty::{EnPassantMode, Position, fen::Fen};

use super::answer::{Answer, answer, with_references_read};
use crate::{
    error::{Error, Result},
    game::WrittenPosition,
    index::store::Store,
    query::{MoveChoice, Note, Query, SortKey},
    results::Explored,
    studies::explore::{Exploration, Sample, SampleOrigin, Visits, typical_plans},
};

/// What was found, and how the question was taken.
#[non_exhaustive]
pub struct Inquiry<T> {
    /// The result.
    pub found: T,
    /// The flags that the query's words came to.
    pub reading: Option<String>,
    /// Remarks on the query, such as a name that fits several players or none.
    pub notes: Vec<Note>,
}

/// A search for the games that reached the query's position. With none, that is the usual start.
fn exact_query(store: &Store, query: &Query) -> Result<Query> {
    let mut query = with_references_read(store, query)?;
    if !query.references.is_empty() && !matches!(query.at_move, Some(MoveChoice::Position(_))) {
        return Err(Error::query_with_flags("say after which move of the game to explore", "write --move 17"));
    }
    if query.references.is_empty() && query.fen.is_none() {
        query.moves.get_or_insert_default();
    }
    // Every move that is listed must be legal in the one position that is shown, so nothing is left open.
    if let Some(fen) = &mut query.fen
        && let Ok(position) = WrittenPosition::read(fen).and_then(WrittenPosition::likeliest)
    {
        *fen = Fen::from_position(&position, EnPassantMode::Legal).to_string();
    }
    query.exact = true;
    Ok(query)
}

impl Inquiry<Exploration> {
    pub(crate) fn of(store: &Store, query: &Query) -> Result<Inquiry<Exploration>> {
        let mut query = exact_query(store, query)?;
        let visit = |Answer { prepared, reading, notes, .. }: Answer| {
            let exact = prepared.exact().ok_or(Error::Internal("an exact search has no position".into()))?;
            Ok(Inquiry { found: (exact.position.clone(), Visits::of(&prepared, exact)?), reading, notes })
        };
        let Inquiry { found: (position, mut visits), reading, notes } = answer(store, &query, visit)?.swap_remove(0);
        let sample = match visits.sample() {
            Some(sample) => sample,
            None if position.is_game_over() => Sample { source: SampleOrigin::SamePosition, starts: Vec::new() },
            None => {
                (query.exact, query.next, query.plan) = (false, None, None);
                // The words may have asked for another order.
                query.sort = Some(SortKey::Score);
                answer(store, &query, |similar| Sample::of_neighbours(store, &similar.prepared, &position))?
                    .swap_remove(0)
            }
        };
        query.deadline.check()?;
        let found = Exploration {
            results: visits.results,
            moves: visits.moves,
            plan_source: sample.source,
            plan_games: sample.starts.len(),
            plans: typical_plans(store, &sample, &position)?,
            position,
        };
        Ok(Inquiry { found, reading, notes })
    }
}

pub(super) fn explore(store: &Store, query: &Query) -> Result<Inquiry<Explored>> {
    let Inquiry { mut found, reading, notes } = Inquiry::of(store, query)?;
    if let Some(limit) = query.limit.filter(|&limit| limit > 0) {
        found.moves.truncate(limit);
    }
    let found = Explored::new(&found, &|example| {
        let game = store.game(example.address)?;
        Ok((store.id_of(&game)?, game))
    })?;
    Ok(Inquiry { found, reading, notes })
}
