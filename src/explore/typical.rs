//! Picks the plans that are typical of a position: frequent in its games, and not frequent everywhere.

use rustc_hash::FxHashMap;
use shakmaty::{Chess, Color, Rank, Square};

use super::{
    games::{Columns, Example, Results},
    plan::{Deed, HORIZON, Occurrence, Plan, for_each_plan},
    sample::{Sample, Source, Start},
};
use crate::{error::Result, store::Store};

const MOST_FOR_A_SIDE: usize = 7;
/// A plan is marked down by this much of its share in the archive at large.
const FOR_BEING_COMMON: f32 = 0.6;
/// No plan is named with less than this, after that and after the weight of its kind.
const LEAST_INTEREST: f32 = 0.12;
/// A longer plan stands for a shorter one that it contains, if it has this much of the shorter one's games.
const ENOUGH_TO_STAND_FOR: f32 = 0.45;

#[derive(Clone, Copy)]
pub(crate) struct TypicalPlan {
    pub plan: Plan,
    /// Of the sample's games that have it.
    pub results: Results,
    pub model: Example,
    /// Its share of games, less a part of its share anywhere.
    particularity: f32,
    breaks: u64,
    second_pushes: u64,
}

impl TypicalPlan {
    /// A push that mostly comes up against a pawn.
    pub fn is_break(&self) -> bool {
        2 * self.breaks > self.results.games
    }

    /// Where a pushed pawn mostly stopped on its way, as on b4 in b4-b5.
    pub fn earlier_push(&self) -> Option<Square> {
        let Deed::Push { to } = self.plan.deed else { return None };
        let is_far = self.plan.side.relative_rank(to.rank()) > Rank::Fourth;
        to.offset(self.plan.side.fold_wb(-8, 8)).filter(|_| is_far && 2 * self.second_pushes > self.results.games)
    }

    /// A player learns more from a break or a sacrifice than from a square for a rook.
    fn interest(&self) -> f32 {
        let weight = match self.plan.deed {
            Deed::Sacrifice { .. } => 5.0,
            Deed::Push { .. } if self.is_break() => 2.0,
            Deed::Route { .. } => 1.5,
            Deed::Push { .. } | Deed::Castling { .. } | Deed::MinorTrade { .. } => 1.0,
            Deed::Post { .. } | Deed::PawnTrade { .. } | Deed::HeavyTrade { .. } => 0.7,
        };
        weight * self.particularity
    }

    fn stands_for(&self, shorter: &TypicalPlan) -> bool {
        let contains = match (self.plan.deed, shorter.plan.deed) {
            (Deed::Push { .. }, Deed::Push { to }) => self.earlier_push() == Some(to),
            (Deed::Route { role, via, to, .. }, Deed::Post { role: posted, to: post }) => {
                role == posted && [via, to].contains(&post)
            }
            _ => false,
        };
        contains
            && self.plan.side == shorter.plan.side
            && self.results.games as f32 >= ENOUGH_TO_STAND_FOR * shorter.results.games as f32
    }
}

/// Every plan of some games. A game counts once for each.
fn tally(store: &Store, starts: &[Start]) -> Result<FxHashMap<Plan, TypicalPlan>> {
    let mut tallies = FxHashMap::<Plan, TypicalPlan>::default();
    let mut own: Vec<Occurrence> = Vec::new();
    for &Start { address, ply, colours_reversed } in starts {
        let segment = store.segment(address);
        let sacrifices = segment.sacrifices()?.of(address.doc);
        own.clear();
        for_each_plan(store.line(address), sacrifices, ply, HORIZON, |it| own.push(it));
        own.sort_by_key(|it| it.plan.sort_key());
        own.dedup_by_key(|it| it.plan);

        let columns = Columns::new(segment)?;
        let result = columns.finishes.get(address.doc).result;
        for occurrence in &own {
            let model = columns.example(address.doc, occurrence.plan.side, occurrence.ply);
            let plan = if colours_reversed { occurrence.plan.mirrored() } else { occurrence.plan };
            let results = Results::default();
            let new = TypicalPlan { plan, results, model, particularity: 0.0, breaks: 0, second_pushes: 0 };
            let tally = tallies.entry(plan).or_insert(new);
            tally.results.add(if colours_reversed { result.reversed() } else { result });
            tally.model = tally.model.min(model);
            tally.breaks += u64::from(occurrence.is_break);
            tally.second_pushes += u64::from(occurrence.is_second_push);
        }
    }
    Ok(tallies)
}

fn most_first(plans: &mut [TypicalPlan], measure: fn(&TypicalPlan) -> f32) {
    plans.sort_by(|one, other| {
        measure(other).total_cmp(&measure(one)).then(one.plan.sort_key().cmp(&other.plan.sort_key()))
    });
}

/// The most particular first.
pub(crate) fn typical_plans(store: &Store, sample: &Sample, position: &Chess) -> Result<Vec<TypicalPlan>> {
    let background = sample.background(store)?;
    let (here, anywhere) = rayon::join(|| tally(store, &sample.starts), || tally(store, &background));
    let anywhere = anywhere?;
    let share = |tally: &TypicalPlan, games: &[Start]| tally.results.games as f32 / games.len() as f32;
    let weighed = |tally: TypicalPlan| {
        let common = anywhere.get(&tally.plan).map_or(0.0, |common| share(common, &background));
        TypicalPlan { particularity: share(&tally, &sample.starts) - FOR_BEING_COMMON * common, ..tally }
    };
    let is_worth_naming = |it: &TypicalPlan| {
        let is_possible = sample.source == Source::SamePosition || it.plan.suits(position);
        is_possible && it.results.games > 1 && it.interest() >= LEAST_INTEREST
    };
    let mut candidates: Vec<_> = here?.into_values().map(weighed).filter(is_worth_naming).collect();
    most_first(&mut candidates, TypicalPlan::interest);

    let stands_alone = |it: &&TypicalPlan| !candidates.iter().any(|longer| longer.stands_for(it));
    let of_side =
        |side| candidates.iter().filter(move |it| it.plan.side == side).filter(stands_alone).take(MOST_FOR_A_SIDE);
    let mut chosen: Vec<_> = Color::ALL.into_iter().flat_map(of_side).copied().collect();
    most_first(&mut chosen, |it| it.particularity);
    Ok(chosen)
}
