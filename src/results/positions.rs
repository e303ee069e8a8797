//! A game position by position, for whoever draws its board.

use serde::Serialize;
use shakmaty::{Color, EnPassantMode, fen::Fen};

use super::{Detail, Hit, Report, pawns, tenths};
use crate::game::Ply;

/// One position of a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GamePosition {
    pub ply: Ply,
    pub fen: String,
    /// The move that led here, as "17...Be6", and its squares; none at the start.
    #[serde(rename = "move")]
    pub numbered_san: Option<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    /// White's lead on the board, in pawns.
    pub material: i32,
    /// For White, in pawns. The diagram of a hit has none, since it takes a search of the whole game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluation: Option<f64>,
    pub sharpness: f64,
    pub tension: f64,
}

/// A game with some or all of its positions.
#[derive(Serialize)]
pub struct GameView {
    #[serde(flatten)]
    game: Hit,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagram: Option<GamePosition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<Vec<GamePosition>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pgn: Option<String>,
}

impl GameView {
    /// A hit gets the position of a reason, or else of its first key moment. A whole game gets all.
    pub fn new(report: &Report, detail: Detail) -> GameView {
        let replay = &report.features().replay;
        let sharpness = report.features().sharpness(report.game.extras());
        let is_hit = detail == Detail::Hit;
        let position = |ply: usize| {
            let step = Some(&replay.steps[ply]).filter(|_| ply > 0);
            GamePosition {
                ply: Ply::at(ply),
                fen: Fen::from_position(&replay.positions()[ply], EnPassantMode::Legal).to_string(),
                numbered_san: step.map(|_| replay.numbered_san(Ply::at(ply))),
                from: step.map(|step| step.from.to_string()),
                to: step.map(|step| step.to.to_string()),
                material: replay.lead(ply, Color::White),
                evaluation: (!is_hit).then(|| pawns(report.evaluation().scores[ply])),
                sharpness: tenths(sharpness.position_sharpness[ply]),
                tension: tenths(sharpness.position_tension[ply]),
            }
        };
        let key_moment = || report.moments().list.first().map(|moment| moment.ply());
        let moment = report.pictured.or_else(key_moment);
        GameView {
            game: report.bare_hit(detail),
            diagram: is_hit.then(|| position(moment.map_or(replay.plies(), Ply::index))),
            positions: (!is_hit).then(|| (0..=replay.plies()).map(position).collect()),
            pgn: (!is_hit).then(|| report.pgn()),
        }
    }
}
