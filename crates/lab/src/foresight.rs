//! How well the explorer's plans foretell a game that it is not shown.
//!
//! A search from a game's position leaves that game and its copies out, so any game of the index can serve.

use std::{cmp::Reverse, collections::BTreeMap};

use rustc_hash::{FxHashMap, FxHashSet};

use super::games_by_id;
use crate::{
    api::{Inquiry, Query},
    error::Result,
    explore::{Deed, Plan, for_each_plan},
    game::{Line, Ply},
    store::{Address, Store},
};

const TEN_MOVES: u16 = 20;
const FIRST: usize = 3;
/// Other games, from which the commonest moves are taken.
const BASELINE_GAMES: usize = 5000;

fn played(store: &Store, address: Address, start: Ply) -> Result<FxHashSet<Plan>> {
    let sacrifices = store.segment(address).sacrifices()?.of(address.doc);
    let mut plans = FxHashSet::default();
    for_each_plan(store.line(address), sacrifices, start, TEN_MOVES, |it| _ = plans.insert(it.plan));
    Ok(plans)
}

/// The commonest first.
fn common_moves(store: &Store, games: &[Address], start: Ply) -> Result<Vec<Plan>> {
    let mut counts = FxHashMap::<Plan, usize>::default();
    for &address in games {
        played(store, address, start)?.into_iter().for_each(|plan| *counts.entry(plan).or_default() += 1);
    }
    let is_a_move = |plan: &Plan| matches!(plan.deed, Deed::Push { .. } | Deed::Post { .. } | Deed::Castling { .. });
    let mut moves: Vec<_> = counts.keys().copied().filter(is_a_move).collect();
    moves.sort_by_key(|plan| (Reverse(counts[plan]), plan.sort_key()));
    Ok(moves)
}

pub(super) fn measure(store: &Store, count: usize) -> Result<()> {
    let games = games_by_id(store)?;
    let (others, games) = games.split_at(BASELINE_GAMES.min(games.len() / 2));
    for number in [12, 18, 24] {
        let start = Ply(2 * number);
        let common = common_moves(store, others, start)?;
        let goes_on = |&&address: &&Address| {
            let line = Line::from_bytes(store.line(address));
            line.fen().is_none() && line.plies() >= usize::from(start.0 + TEN_MOVES)
        };
        let mut asked = 0;
        let mut foretold = 0;
        let mut by_baseline = 0;
        let mut sources = BTreeMap::<String, usize>::new();
        for &address in games.iter().filter(goes_on).take(count) {
            let id = store.id_of(&store.game(address)?)?;
            let query = Query::parse([format!("--like={id}"), format!("--move={number}b")])?;
            let exploration = Inquiry::of(store, &query)?.found;
            let played = played(store, address, start)?;
            let possible = common.iter().filter(|plan| plan.suits(&exploration.position));
            asked += FIRST;
            foretold += exploration.plans.iter().take(FIRST).filter(|it| played.contains(&it.plan)).count();
            by_baseline += possible.take(FIRST).filter(|plan| played.contains(plan)).count();
            *sources.entry(format!("{:?}", exploration.plan_source)).or_default() += 1;
        }
        let percent = |hits: usize| 100.0 * hits as f64 / asked as f64;
        let plans = percent(foretold);
        let baseline = percent(by_baseline);
        println!("move {number}: plans {plans:.1}%, commonest possible moves {baseline:.1}%, from {sources:?}");
    }
    Ok(())
}
