//! How the games that a search finds fall by opening, result, decade and kind of sacrifice.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::Color;

use crate::{
    error::Result,
    features::{Opening, sacrifice::Kind},
    game::{Date, GameResult},
    store::{Column, SacrificeMark, Segment, Values, unpack_finish},
};

const MOST_OPENINGS: usize = 12;
const DECADES: usize = 300;

#[derive(Serialize)]
pub(crate) struct Count {
    /// What the filter of that name takes.
    pub value: String,
    pub games: u64,
}

#[derive(Serialize)]
pub(crate) struct Facets {
    pub opening: Vec<Count>,
    pub result: Vec<Count>,
    pub year: Vec<Count>,
    pub sacrifice: Vec<Count>,
}

pub(super) struct Tally<'a> {
    columns: [Values<'a>; 4],
    openings: Vec<u64>,
    results: [u64; 4],
    decades: [u64; DECADES],
    /// By the set of kinds that a game has.
    kinds: [u64; 1024],
}

impl<'a> Tally<'a> {
    pub fn new(segment: &'a Segment) -> Result<Tally<'a>> {
        let columns = [
            segment.column(Column::Opening)?,
            segment.column(Column::Finish)?,
            segment.column(Column::Date)?,
            segment.column(Column::SacrificeKinds)?,
        ];
        Ok(Tally {
            columns,
            openings: vec![0; Opening::COUNT + 1],
            results: [0; 4],
            decades: [0; DECADES],
            kinds: [0; 1024],
        })
    }

    pub fn add(&mut self, doc: u32) {
        let [opening, finish, date, kinds] = self.columns.map(|column| column.get(doc));
        self.openings[Opening::from_row(opening).map_or(0, Opening::row)] += 1;
        self.results[unpack_finish(finish).result as usize] += 1;
        self.decades[Date(date as u32).year().unwrap_or(0) as usize / 10 % DECADES] += 1;
        self.kinds[kinds as usize % 1024] += 1;
    }
}

impl Facets {
    pub(super) fn of(tallies: &[Tally]) -> Facets {
        let sum = |count: &dyn Fn(&Tally) -> u64| tallies.iter().map(count).sum::<u64>();
        let counts = |counts: Vec<(String, u64)>| {
            counts
                .into_iter()
                .filter(|count| count.1 > 0)
                .map(|(value, games)| Count { value, games })
                .collect::<Vec<_>>()
        };
        let mut families = BTreeMap::new();
        Opening::all().for_each(|opening| {
            *families.entry(opening.family().to_owned()).or_default() += sum(&|tally| tally.openings[opening.row()])
        });
        let mut opening = counts(families.into_iter().collect());
        opening.sort_by_key(|count| std::cmp::Reverse(count.games));
        opening.truncate(MOST_OPENINGS);
        let with_kind = |kind| {
            let bits: u64 = Color::ALL.map(|side| SacrificeMark::kind_bit(side, kind)).iter().sum();
            sum(&|tally| {
                tally.kinds.iter().zip(0..).filter(|(_, kinds)| kinds & bits != 0).map(|(games, _)| games).sum()
            })
        };
        Facets {
            opening,
            result: counts(
                GameResult::ALL
                    .map(|result| (result.text().into(), sum(&|tally| tally.results[result as usize])))
                    .into(),
            ),
            year: counts(
                (1..DECADES).rev().map(|decade| (format!("{decade}0s"), sum(&|tally| tally.decades[decade]))).collect(),
            ),
            sacrifice: counts(Kind::ALL.map(|kind| (kind.name().into(), with_kind(kind))).into()),
        }
    }
}
