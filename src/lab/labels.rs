//! Puts the nets' inputs beside an engine's labels, one JSON object a line.

use std::{collections::BTreeMap, path::Path};

use serde::Deserialize;
use serde_json::json;
use shakmaty::{Color, Square};

use crate::{
    error::{Error, Result},
    features::{
        Replay, estimate,
        sacrifice::{evidence, loss},
        sharpness,
    },
    game::{Finish, Game, GameResult, Limit, Measurement, Ply, Score, Search},
    pgn::Source,
    search::read_reference,
};

#[derive(Deserialize)]
struct Labelled {
    pgn: String,
    #[serde(default)]
    losses: BTreeMap<usize, i32>,
    #[serde(default)]
    positions: Vec<Vec<[String; 3]>>,
}

fn read(path: &Path) -> Result<Vec<(Game, Labelled)>> {
    let game = |line: &str| {
        let labelled: Labelled = serde_json::from_str(line).ok()?;
        Some((
            read_reference(&Source::Text(String::new(), labelled.pgn.clone().into()), None, &mut Vec::new()).ok()?,
            labelled,
        ))
    };
    Ok(std::fs::read_to_string(path).map_err(Error::io(path))?.lines().filter_map(game).collect())
}

pub(super) fn losses(path: &Path) -> Result<()> {
    for (number, (game, labelled)) in read(path)?.into_iter().enumerate() {
        let replay = Replay::new(&game.line, game.finish());
        let unfinished = Replay::new(&game.line, Finish { result: GameResult::Unknown, off_the_board: true });
        for loss in loss::lasting(&replay).into_iter().filter(|loss| !loss.ends_in_mate(&replay)) {
            // The labeller may have counted the loss from a capture or two later.
            let taken = (loss.taken..loss.taken + 5).step_by(2).find(|&taken| {
                [taken - 2, (taken + 1).min(replay.plies())].iter().all(|ply| labelled.losses.contains_key(ply))
            });
            let Some(taken) = taken else { continue };
            let scores = [taken - 2, taken + 1, taken + 5]
                .map(|ply| labelled.losses.get(&ply.min(replay.plies())).map(|score| score * loss.side.fold_wb(1, -1)));
            let inputs = [&replay, &unfinished].map(|replay| evidence::inputs(replay, &loss).to_vec());
            println!(
                "{}",
                json!({ "game": number, "move": replay.numbered_san(Ply::at(loss.offer)), "scores": scores, "inputs": inputs[0], "without_result": inputs[1] })
            );
        }
    }
    Ok(())
}

pub(super) fn positions(path: &Path) -> Result<()> {
    for (game, labelled) in
        read(path)?.into_iter().filter(|(game, labelled)| labelled.positions.len() == game.line.plies() + 1)
    {
        let score = |[_, unit, value]: &[String; 3]| {
            let value = value.parse().unwrap_or(0);
            if unit == "mate" { Score::mate_by(Color::from_white(value > 0)) } else { Score::centipawns(value) }
        };
        let search = |(ply, best): (usize, &Vec<[String; 3]>)| Search {
            ply: Ply::at(ply),
            scores: best.iter().map(score).collect(),
            best_target: best.first().and_then(|[uci, ..]| uci.get(2..4)?.parse::<Square>().ok()).map(Into::into),
        };
        let searches = labelled.positions.iter().enumerate().map(search).collect();
        let replay = Replay::new(&game.line, game.finish());
        let measured = sharpness::measure(
            &replay,
            &Measurement { engine: String::new(), limit: Limit::Depth(8), whole_game: true, searches },
        );
        let inputs: Vec<_> = (0..=replay.plies()).map(|ply| estimate::position_inputs(&replay, ply)).collect();
        let record = json!({
            "inputs": inputs, "facts": estimate::game_facts(&replay), "mate": replay.mate.is_some(),
            "positions": [measured.position_sharpness, measured.position_tension], "game": [measured.sharpness, measured.tension],
        });
        println!("{record}");
    }
    Ok(())
}
