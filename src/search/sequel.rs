//! What a game must do after a position: `--next` and `--plan`. They find the games that the explorer counts.

use shakmaty::{
    Chess,
    san::{San, SanPlus},
    uci::UciMove,
};

use super::{
    hit::{Matched, Resemblance},
    neighbours::{Neighbours, Visit},
    rank::Ranked,
    reached::Exact,
    segment_filter::SegmentFilter,
    target::Target,
};
use crate::{
    error::{Error, Result},
    game::{Cursor, Ply, Turn},
    index::store::{Address, SacrificeMarks, Segment, Store},
    plan::Plan,
    query::Query,
};

#[derive(Clone, Copy)]
pub(super) enum Sequel {
    Next(Turn),
    Plan(Plan),
}

fn read_turn(text: &str, position: &Chess) -> Result<Turn> {
    let as_uci = || text.parse::<UciMove>().ok()?.to_move(position).ok().map(Turn::Move);
    let as_san = || match text.trim_start_matches('.').replace('0', "O").parse::<SanPlus>().ok()?.san {
        San::Null => Some(Turn::Pass),
        san => san.to_move(position).ok().map(Turn::Move),
    };
    as_uci().or_else(as_san).ok_or_else(|| Error::query(format!("{text} cannot be played in that position")))
}

impl Sequel {
    pub fn of(query: &Query, target: &Target) -> Result<Option<Sequel>> {
        match (&query.next, query.plan, target) {
            (None, None, _) => Ok(None),
            (Some(text), None, Target::Exact { exact, .. }) => {
                Ok(Some(Sequel::Next(read_turn(text, &exact.position)?)))
            }
            (None, Some(plan), Target::Exact { .. } | Target::Similar { .. }) => Ok(Some(Sequel::Plan(plan))),
            (Some(_), Some(_), _) => {
                Err(Error::query_with_flags("a search takes a next move or a plan", "give either --next or --plan"))
            }
            (Some(_), None, _) => Err(Error::query_with_flags(
                "a next move needs the very position that it is played in",
                "give --exact, with --moves or --fen",
            )),
            (None, Some(_), _) => {
                Err(Error::query_with_flags("a plan needs the position that it starts from", "give --moves or --fen"))
            }
        }
    }

    fn found(self, segment: &Segment, sacrifices: SacrificeMarks, visit: Visit) -> Option<Matched> {
        let Visit { address: Address { doc, .. }, ply, colours_reversed } = visit;
        match self {
            Sequel::Next(turn) => {
                let mut cursor = Cursor::new(segment.line(doc));
                let played = std::iter::from_fn(|| cursor.advance()).nth(ply.index())?;
                (played.turn() == turn).then_some(Matched::Next { ply: Ply(ply.0 + 1) })
            }
            Sequel::Plan(plan) => {
                let plan = if colours_reversed { plan.mirrored() } else { plan };
                plan.first_ply(segment.line(doc), sacrifices.of(doc), ply).map(|ply| Matched::Plan { plan, ply })
            }
        }
    }

    fn found_in(self, store: &Store, visit: Visit) -> Result<Option<Matched>> {
        let segment = store.segment(visit.address);
        Ok(self.found(segment, segment.sacrifices()?, visit))
    }

    pub fn require<'a>(self, exact: &'a Exact, filter: &mut SegmentFilter<'a>) -> Result<()> {
        let segment = filter.segment;
        let sacrifices = segment.sacrifices()?;
        filter.require(move |doc| {
            let visit = |ply| Visit { address: segment.address(doc), ply, colours_reversed: false };
            exact.first_ply(segment.line(doc)).and_then(|ply| self.found(segment, sacrifices, visit(ply))).is_some()
        });
        Ok(())
    }

    /// Those of the position's neighbours that have it.
    pub fn kept(self, store: &Store, position: &Chess, closest: impl Iterator<Item = Ranked>) -> Result<Vec<Ranked>> {
        let mut closest: Vec<_> = closest.take(Neighbours::CANDIDATES).collect();
        let mut having = Vec::new();
        for visit in Neighbours::among(closest.iter().map(|game| game.address).collect(), store, position).visits {
            having.extend(self.found_in(store, visit)?.map(|_| visit.address));
        }
        closest.retain(|game| having.contains(&game.address));
        Ok(closest)
    }

    /// Where a hit has it.
    pub fn matched(self, store: &Store, address: Address, resemblance: &Resemblance) -> Result<Option<Matched>> {
        let (ply, colours_reversed) = match *resemblance {
            Resemblance::SamePosition { ply, .. } => (ply, false),
            Resemblance::SimilarPosition { ply, colours_reversed, .. } => (ply, colours_reversed),
            Resemblance::Clues(_) => return Ok(None),
        };
        self.found_in(store, Visit { address, ply, colours_reversed })
    }
}
