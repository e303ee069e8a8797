//! Fits ECO codes to positions, where Lichess's table gives another code than published games bear.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::games_by_id;
use crate::{
    error::{Error, Result},
    features::{Eco, Opening, Replay},
    game::Tag,
    store::Store,
};

/// A position gets a code if that puts this many more games right than wrong.
const LEAST_GAIN: usize = 3;
const PASSES: usize = 2;

struct Tagged {
    tag: Eco,
    hashes: Vec<u64>,
}

type Codes = FxHashMap<u64, Eco>;

impl Tagged {
    /// The last position that has a code: its ply and the code.
    fn code(&self, codes: &Codes) -> Option<(usize, Eco)> {
        let at = |(ply, &hash): (usize, &u64)| Some((ply, codes.get(&hash).copied().or(Opening::listed_code(hash))?));
        self.hashes.iter().enumerate().rev().find_map(at)
    }
}

/// Goes from the first moves to the last, since a later position overrules an earlier one.
fn fit(games: &[&Tagged]) -> Codes {
    let mut visits: Vec<(u64, u8, u32)> = (0..)
        .zip(games)
        .flat_map(|(number, game)| (0..).zip(&game.hashes).map(move |(ply, &hash)| (hash, ply, number)))
        .collect();
    visits.par_sort_unstable();
    let mut positions: Vec<_> = visits.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() >= LEAST_GAIN).collect();
    positions.sort_by_key(|same| same[0].1);
    let mut codes = Codes::default();
    for _ in 0..PASSES {
        let mut now: Vec<_> = games.par_iter().map(|game| game.code(&codes)).collect();
        for same in &positions {
            let is_decided_here =
                |&&(_, ply, game): &&(u64, u8, u32)| now[game as usize].is_none_or(|(last, _)| last <= ply.into());
            let decided: Vec<_> =
                same.iter().filter(is_decided_here).map(|&(_, ply, game)| (ply, game as usize)).collect();
            let right =
                decided.iter().filter(|&&(_, game)| now[game].is_some_and(|(_, code)| code == games[game].tag)).count();
            let mut tags: Vec<_> = decided.iter().map(|&(_, game)| games[game].tag).collect();
            tags.sort_unstable();
            let Some(most) = tags.chunk_by(|a, b| a == b).max_by_key(|same| same.len()) else { continue };
            if most.len() >= right + LEAST_GAIN {
                codes.insert(same[0].0, most[0]);
                decided.iter().for_each(|&(ply, game)| now[game] = Some((ply.into(), most[0])));
            }
        }
    }
    codes
}

/// Every fifth game is kept out of a first fit, to test it.
pub(super) fn write(store: &Store, out: &Path) -> Result<()> {
    let mut addresses: Vec<_> =
        games_by_id(store)?.into_iter().enumerate().map(|(number, address)| (address, number)).collect();
    addresses.sort_unstable();
    let read = |(address, number)| {
        let game = store.game(address)?;
        let replay = Replay::new(&game.line, game.finish());
        let tag =
            game.tags.get(Tag::Eco).and_then(|tag| tag.get(..3)?.parse().ok()).filter(|_| game.line.fen().is_none());
        let hashes = Opening::plies(&replay).map(|ply| replay.hash(ply)).collect();
        Ok(tag.map(|tag| (number % 5 == 0, Tagged { tag, hashes })))
    };
    let games: Vec<(bool, Tagged)> =
        addresses.into_par_iter().filter_map(|game| read(game).transpose()).collect::<Result<_>>()?;
    let those = |is_wanted: fn(bool) -> bool| -> Vec<&Tagged> {
        games.iter().filter(|(is_tested, _)| is_wanted(*is_tested)).map(|(_, game)| game).collect()
    };
    let tested = those(|is_tested| is_tested);
    let trial = fit(&those(|is_tested| !is_tested));
    let [listed, fitted] = [&Codes::default(), &trial].map(|codes| {
        tested.iter().filter(|game| game.code(codes).is_some_and(|(_, code)| code == game.tag)).count() as f64
            / tested.len() as f64
    });
    println!("{} games held out: the table alone gives {listed:.3} their tag, and the fit {fitted:.3}", tested.len());
    let mut entries: Vec<u64> =
        fit(&those(|_| true)).into_iter().map(|(hash, code)| hash & !0xFFFF | u64::from(code.0)).collect();
    entries.sort_unstable();
    println!("{} positions fitted to {} games", entries.len(), games.len());
    std::fs::write(out, entries.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>()).map_err(Error::io(out))
}
