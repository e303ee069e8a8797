//! The moves that were played from a position, summed over every game that reached it.

use std::cmp::Reverse;

use shakmaty::{Chess, Position};

use super::{
    games::{IllustrativeGame, ResultColumns, Results},
    sample::{Draw, Sample},
};
use crate::{
    derived::{SharpnessValue, Tenths},
    error::Result,
    game::{Date, Ply, Turn},
    index::store::{Segment, Values, column},
    search::{Exact, Prepared},
};

const EXAMPLES: usize = 3;

#[derive(Clone, Copy, Default)]
pub(crate) struct Mean {
    sum: u64,
    count: u64,
}

impl Mean {
    fn add(&mut self, value: Option<impl Into<u64>>) {
        self.join(value.map_or(Mean::default(), |value| Mean { sum: value.into(), count: 1 }));
    }

    fn join(&mut self, other: Mean) {
        self.sum += other.sum;
        self.count += other.count;
    }

    pub fn get(self) -> Option<f32> {
        (self.count > 0).then(|| (self.sum as f64 / self.count as f64) as f32)
    }
}

/// One move from the position, and the games that went on with it.
pub(crate) struct Continuation {
    pub turn: Turn,
    /// As one of the games had it. A FEN need not say who is to move.
    pub before: Chess,
    pub results: Results,
    /// Of those who played it.
    pub rating: Mean,
    pub last_year: Option<u32>,
    /// Both in tenths.
    pub sharpness: Mean,
    pub middlegame_tension: Mean,
    /// The best first.
    pub examples: Vec<IllustrativeGame>,
}

impl Continuation {
    fn new(turn: Turn, before: Chess) -> Continuation {
        Continuation {
            turn,
            before,
            results: Results::default(),
            rating: Mean::default(),
            last_year: None,
            sharpness: Mean::default(),
            middlegame_tension: Mean::default(),
            examples: Vec::new(),
        }
    }

    fn offer(&mut self, example: IllustrativeGame) {
        if self.examples.get(EXAMPLES - 1).is_none_or(|&worst| example < worst) {
            self.examples.push(example);
            self.examples.sort_unstable();
            self.examples.truncate(EXAMPLES);
        }
    }

    fn join(&mut self, other: Continuation) {
        self.results.join(other.results);
        self.rating.join(other.rating);
        self.last_year = self.last_year.max(other.last_year);
        self.sharpness.join(other.sharpness);
        self.middlegame_tension.join(other.middlegame_tension);
        other.examples.into_iter().for_each(|example| self.offer(example));
    }
}

/// The games that reached a position. Each counts once, by its first visit.
#[derive(Default)]
pub(crate) struct Visits {
    pub results: Results,
    /// The most played first.
    pub moves: Vec<Continuation>,
    draw: Draw,
}

struct SegmentVisits<'a> {
    columns: ResultColumns<'a>,
    dates: Values<'a, Date>,
    sharpness: Values<'a, SharpnessValue>,
    middlegame_tension: Values<'a, Tenths>,
    visits: Visits,
}

impl<'a> SegmentVisits<'a> {
    fn new(segment: &'a Segment) -> Result<SegmentVisits<'a>> {
        Ok(SegmentVisits {
            columns: ResultColumns::new(segment)?,
            dates: segment.column(column::DATE)?,
            sharpness: segment.column(column::SHARPNESS)?,
            middlegame_tension: segment.column(column::MIDDLEGAME_TENSION)?,
            visits: Visits::default(),
        })
    }

    fn add(&mut self, exact: &Exact, doc: u32) -> Option<()> {
        let SegmentVisits { columns, visits, .. } = self;
        let (ply, mut cursor) = exact.first_visit(columns.segment.line(doc))?;
        let result = columns.finishes.get(doc).result;
        visits.results.add(result);
        visits.draw.offer(columns.orders.get(doc), columns.segment.address(doc), ply);

        let before = cursor.position.clone();
        let turn = cursor.advance()?.turn();
        let place = visits.moves.iter().position(|known| known.turn == turn).or_else(|| {
            visits.moves.push(Continuation::new(turn, before.to_chess()?));
            Some(visits.moves.len() - 1)
        })?;
        let continuation = &mut visits.moves[place];
        continuation.results.add(result);
        continuation.rating.add(columns.ratings[before.turn].get(doc));
        continuation.last_year = continuation.last_year.max(self.dates.get(doc).year());
        continuation.sharpness.add(Some(self.sharpness.get(doc).tenths.0));
        // It is 0 for a game that has no middlegame.
        continuation.middlegame_tension.add(Some(self.middlegame_tension.get(doc).0).filter(|&it| it > 0));
        continuation.offer(columns.example(doc, before.turn, Ply(ply.0 + 1)));
        Some(())
    }
}

impl Visits {
    pub fn of(games: &Prepared, exact: &Exact) -> Result<Visits> {
        let mut all = Visits::default();
        for part in games.fold(SegmentVisits::new, |part, doc| _ = part.add(exact, doc))? {
            all.join(part.visits);
        }
        all.moves.sort_by_cached_key(|it| (Reverse(it.results.games), it.turn.uci(it.before.castles().mode())));
        Ok(all)
    }

    fn join(&mut self, other: Visits) {
        self.results.join(other.results);
        self.draw.join(other.draw);
        for continuation in other.moves {
            match self.moves.iter_mut().find(|known| known.turn == continuation.turn) {
                Some(known) => known.join(continuation),
                None => self.moves.push(continuation),
            }
        }
    }

    /// Some of the games, if they are enough to tell plans from.
    pub fn sample(&mut self) -> Option<Sample> {
        std::mem::take(&mut self.draw).into_sample()
    }
}
