//! Puts the inputs of the estimate of sharpness beside an engine's values, for `tools/sharpness.py`.

use std::{collections::BTreeMap, io::BufRead};

use serde::Deserialize;
use serde_json::json;
use shakmaty::uci::UciMove;

use crate::{
    engine::uci::parse_info,
    error::{Error, Result},
    features::{
        Replay,
        estimate::{Block, LANES, LONGEST_CORRECTED, SHARPNESS, TENSION, Tracks},
        sharpness::{COUNTED_POSITIONS, measure},
    },
    game::{Limit, Measurement, Ply, Search},
    pgn::ReadOptions,
    source::{Source, read_text},
};

#[derive(Deserialize)]
struct Labelled {
    pgn: String,
    depth: u32,
    /// By ply, the engine's last `info` line on each of the best moves.
    searches: BTreeMap<usize, Vec<String>>,
}

fn search(replay: &Replay, ply: usize, lines: &[String]) -> Search {
    let infos: Vec<_> = lines.iter().filter_map(|line| parse_info(line, replay.turn(ply))).collect();
    let best_target = match infos.first().and_then(|info| info.first_move) {
        Some(UciMove::Normal { to, .. }) => Some(to.into()),
        _ => None,
    };
    Search { ply: Ply::at(ply), scores: infos.iter().filter_map(|info| info.score).collect(), best_target }
}

/// `None` for a game that is not read as far as it was searched.
fn describe(labelled: Labelled) -> Option<serde_json::Value> {
    let source = Source::Text(String::new(), labelled.pgn.into());
    let game = read_text(&source, ReadOptions::default()).next()?.ok()?.game?;
    let replay = Replay::new(&game.line, game.finish());
    if *labelled.searches.last_key_value()?.0 > replay.plies() {
        return None;
    }
    let searches = labelled.searches.iter().map(|(&ply, lines)| search(&replay, ply, lines)).collect();
    let limit = Limit::Depth(labelled.depth);
    let measured =
        measure(&replay, &Measurement { engine: String::new(), limit, whole_game: true, searches, deeper: None });

    let tracks = Tracks::of(&replay);
    let mut rows = Vec::new();
    let names = Block { replay: &replay, tracks: &tracks, first: 0 }.input_names();
    let plies: Vec<usize> = labelled.searches.into_keys().collect();
    for plies in plies.chunk_by(|a, b| a / LANES == b / LANES) {
        let block = Block { replay: &replay, tracks: &tracks, first: plies[0] / LANES * LANES };
        let inputs = block.inputs();
        let counts = [block.counts_for_sharpness(), block.counts_for_tension()];
        rows.extend(plies.iter().map(|&ply| {
            let lane = ply % LANES;
            json!({
                "inputs": inputs.iter().map(|row| row[lane]).collect::<Vec<_>>(),
                "counts": counts.map(|row| row[lane]),
                "values": [measured.position_sharpness[ply], measured.position_tension[ply]],
            })
        }));
    }
    Some(json!({ "length": replay.steps.len(), "input_names": names, "positions": rows }))
}

/// Prints the estimate's settings, and then a line for each labelled game on standard input.
pub(super) fn print() -> Result<()> {
    let settings = json!({
        "units": [SHARPNESS.unit, TENSION.unit],
        "bars": [SHARPNESS.bars, TENSION.bars],
        "counted": COUNTED_POSITIONS,
        "longest": LONGEST_CORRECTED,
    });
    println!("{settings}");
    for (number, line) in (1..).zip(std::io::stdin().lock().lines()) {
        let line = line.map_err(Error::io("standard input".as_ref()))?;
        let labelled = serde_json::from_str(&line).map_err(|error| Error::Input(format!("line {number}: {error}")))?;
        println!("{}", json!(describe(labelled)));
    }
    Ok(())
}
