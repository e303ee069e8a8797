//! Fits ECO codes to positions, where Lichess's table gives another code than published games bear.

use std::path::PathBuf;

use anyhow::Result;
use pgnlike_chess::{
    features::{Eco, Opening, Replay},
    game::Tag,
    weight_table,
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{games::for_each_game, statistics::share};

/// A position gets a code if that puts this many more games right than wrong.
const LEAST_GAIN: usize = 3;
const PASSES: usize = 2;

#[derive(clap::Args)]
pub struct FitCodes {
    /// Master games with ECO tags
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
    #[arg(long, default_value = "crates/chess/data/codes.weights")]
    out: PathBuf,
}

struct Tagged {
    /// One game in five is kept out of a first fit, to test it.
    is_held_out: bool,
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

pub fn fit_codes(job: &FitCodes) -> Result<()> {
    let mut games = Vec::new();
    let mut seen = FxHashSet::default();
    for_each_game(&job.pgn, |game| {
        let tag = game.tags.get(Tag::Eco).and_then(|tag| tag.get(..3)?.parse().ok());
        if let Some(tag) = tag.filter(|_| game.line.fen().is_none() && seen.insert(game.line.id())) {
            let replay = Replay::new(&game.line, game.finish());
            let hashes = Opening::plies(&replay).map(|ply| replay.hash(ply)).collect();
            games.push(Tagged { is_held_out: game.line.id().0.is_multiple_of(5), tag, hashes });
        }
    })?;
    let (tested, taught): (Vec<_>, Vec<_>) = games.iter().partition(|game| game.is_held_out);
    let [listed, fitted] = [Codes::default(), fit(&taught)]
        .map(|codes| share(tested.iter().map(|game| game.code(&codes).is_some_and(|(_, code)| code == game.tag))));
    println!("{} games held out: the table alone gives {listed:.3} their tag, and the fit {fitted:.3}", tested.len());
    let mut codes: Vec<_> = fit(&games.iter().collect::<Vec<_>>()).into_iter().collect();
    codes.sort_unstable();
    println!("{} positions fitted to {} games", codes.len(), games.len());
    let lines = codes.into_iter().map(|(hash, code)| weight_table::line(hash >> 16, [code.0]));
    crate::save(&job.out, &lines.collect::<String>())
}
