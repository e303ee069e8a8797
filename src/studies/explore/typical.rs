//! Picks the plans that are typical of a position: frequent in its games, and not frequent everywhere.

use rustc_hash::FxHashMap;
use shakmaty::{Chess, Color, Rank, Square};

use super::{
    games::{IllustrativeGame, ResultColumns, Results},
    sample::{Sample, SampleOrigin},
};
use crate::{
    error::Result,
    index::store::Store,
    plan::{Action, Plan, PlanOccurrence, for_each_plan},
    search::Visit,
};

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
    pub model: IllustrativeGame,
    /// Its share of games, less a part of its share anywhere.
    particularity: f32,
    second_pushes: u64,
}

impl TypicalPlan {
    pub fn words(&self) -> String {
        self.plan.words(self.earlier_push())
    }

    /// A pawn's step is named once: as a break if it mostly is one, and else as an advance.
    fn is_the_usual_name(&self, all: &FxHashMap<Plan, TypicalPlan>) -> bool {
        let games = |action| all.get(&Plan { action, ..self.plan }).map_or(0, |other| other.results.games);
        let is_mostly_a_break = |to| 2 * games(Action::Break { to }) > games(Action::Push { to });
        match self.plan.action {
            Action::Push { to } => !is_mostly_a_break(to),
            Action::Break { to } => is_mostly_a_break(to),
            _ => true,
        }
    }

    /// Where a pushed pawn mostly stopped on its way, as on b4 in b4-b5.
    fn earlier_push(&self) -> Option<Square> {
        let (Action::Push { to } | Action::Break { to }) = self.plan.action else { return None };
        let is_far = self.plan.side.relative_rank(to.rank()) > Rank::Fourth;
        to.offset(self.plan.side.fold_wb(-8, 8)).filter(|_| is_far && 2 * self.second_pushes > self.results.games)
    }

    /// A player learns more from a break or a sacrifice than from a square for a rook.
    fn interest(&self) -> f32 {
        let weight = match self.plan.action {
            Action::Sacrifice { .. } => 5.0,
            Action::Break { .. } => 2.0,
            Action::Route { .. } => 1.5,
            Action::Push { .. } | Action::Castling { .. } | Action::MinorTrade { .. } => 1.0,
            Action::Post { .. } | Action::PawnTrade { .. } | Action::HeavyTrade { .. } => 0.7,
        };
        weight * self.particularity
    }

    fn stands_for(&self, shorter: &TypicalPlan) -> bool {
        let contains = match (self.plan.action, shorter.plan.action) {
            (_, Action::Push { to } | Action::Break { to }) => self.earlier_push() == Some(to),
            (Action::Route { role, via, to, .. }, Action::Post { role: posted, to: post }) => {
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
fn tally(store: &Store, starts: &[Visit]) -> Result<FxHashMap<Plan, TypicalPlan>> {
    let mut tallies = FxHashMap::<Plan, TypicalPlan>::default();
    let mut own: Vec<PlanOccurrence> = Vec::new();
    for &Visit { address, ply, colours_reversed } in starts {
        let segment = store.segment(address);
        let sacrifices = segment.sacrifices()?.of(address.doc);
        own.clear();
        for_each_plan(store.line(address), sacrifices, ply, |it| own.push(it));
        own.sort_by_key(|it| it.plan.sort_key());
        own.dedup_by_key(|it| it.plan);

        let columns = ResultColumns::new(segment)?;
        let result = columns.finishes.get(address.doc).result;
        for occurrence in &own {
            let model = columns.example(address.doc, occurrence.plan.side, occurrence.ply);
            let plan = if colours_reversed { occurrence.plan.mirrored() } else { occurrence.plan };
            let results = Results::default();
            let new = TypicalPlan { plan, results, model, particularity: 0.0, second_pushes: 0 };
            let tally = tallies.entry(plan).or_insert(new);
            tally.results.add(if colours_reversed { result.reversed() } else { result });
            tally.model = tally.model.min(model);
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
    let (here, anywhere) = (here?, anywhere?);
    let share = |tally: &TypicalPlan, games: &[Visit]| tally.results.games as f32 / games.len() as f32;
    let weighed = |tally: TypicalPlan| {
        let common = anywhere.get(&tally.plan).map_or(0.0, |common| share(common, &background));
        TypicalPlan { particularity: share(&tally, &sample.starts) - FOR_BEING_COMMON * common, ..tally }
    };
    let is_worth_naming = |it: &TypicalPlan| {
        let is_possible = sample.source == SampleOrigin::SamePosition || it.plan.suits(position);
        is_possible && it.is_the_usual_name(&here) && it.results.games > 1 && it.interest() >= LEAST_INTEREST
    };
    let mut candidates: Vec<_> = here.values().copied().map(weighed).filter(is_worth_naming).collect();
    most_first(&mut candidates, TypicalPlan::interest);

    let stands_alone = |it: &&TypicalPlan| !candidates.iter().any(|longer| longer.stands_for(it));
    let of_side =
        |side| candidates.iter().filter(move |it| it.plan.side == side).filter(stands_alone).take(MOST_FOR_A_SIDE);
    let mut chosen: Vec<_> = Color::ALL.into_iter().flat_map(of_side).copied().collect();
    most_first(&mut chosen, |it| it.particularity);
    Ok(chosen)
}
