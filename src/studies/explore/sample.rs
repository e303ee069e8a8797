//! The games that plans are drawn from. The choice goes by their ids, so no layout of the index changes it.

use shakmaty::Chess;

use crate::{
    derived::{Lookup, Order},
    error::Result,
    game::{MovesId, Ply},
    index::store::{Address, Store},
    search::{Neighbours, Prepared, Visit},
};

/// A share that is taken from this many games is good to a point or two.
const LARGEST: usize = 3000;
/// The games that show what is common anywhere.
const BACKGROUND: usize = 1200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SampleOrigin {
    SamePosition,
    SamePawns,
    SimilarPositions,
}

pub(crate) struct Sample {
    pub source: SampleOrigin,
    pub starts: Vec<Visit>,
}

/// Keeps the games with the lowest ids. Ids are hashes, so that is a fair draw.
#[derive(Default)]
pub(super) struct Draw {
    kept: Vec<(Order, Visit)>,
    /// No game above this can have a place.
    bar: Option<Order>,
}

impl Draw {
    pub fn offer(&mut self, order: Order, address: Address, ply: Ply) {
        if self.bar.is_none_or(|bar| order <= bar) {
            self.kept.push((order, Visit { address, ply, colours_reversed: false }));
            if self.kept.len() > 2 * LARGEST {
                self.thin();
            }
        }
    }

    fn thin(&mut self) {
        if self.kept.len() > LARGEST {
            let (_, &mut (bar, _), _) = self.kept.select_nth_unstable(LARGEST);
            self.bar = Some(bar);
            self.kept.truncate(LARGEST);
        }
    }

    pub fn join(&mut self, other: Draw) {
        self.kept.extend(other.kept);
        self.thin();
    }

    pub fn into_sample(self) -> Option<Sample> {
        let starts: Vec<_> = self.kept.into_iter().map(|(_, start)| start).collect();
        (starts.len() >= Neighbours::FEWEST).then_some(Sample { source: SampleOrigin::SamePosition, starts })
    }
}

impl Sample {
    /// From a search by likeness to the position.
    pub fn of_neighbours(store: &Store, similar: &Prepared, position: &Chess) -> Result<Sample> {
        let neighbours = Neighbours::among(similar.best(Neighbours::CANDIDATES)?, store, position);
        let source =
            if neighbours.have_the_same_pawns { SampleOrigin::SamePawns } else { SampleOrigin::SimilarPositions };
        Ok(Sample { source, starts: neighbours.visits })
    }

    /// Any games of the archive, at the stage at which this sample's games were.
    pub fn background(&self, store: &Store) -> Result<Vec<Visit>> {
        let mut plies: Vec<_> = self.starts.iter().map(|start| start.ply).collect();
        plies.sort_unstable();
        let ply = plies.get(plies.len() / 2).copied().unwrap_or_default();
        let mut starts = Vec::new();
        // The lists by which ids are looked up split the archive into fair lots.
        for lot in (0..u64::from(Lookup::OF_IDS)).map(|id| Lookup::id(MovesId(id))) {
            for segment in &store.segments {
                let living = segment.candidates(lot)?.docs().into_iter().filter(|&doc| segment.is_alive(doc));
                starts.extend(living.map(|doc| Visit { address: segment.address(doc), ply, colours_reversed: false }));
            }
            if starts.len() >= BACKGROUND {
                break;
            }
        }
        Ok(starts)
    }
}
