//! A game move by move, as rows of a table.

use std::time::Duration;

use shakmaty::{Color, EnPassantMode, fen::Fen};

use super::{Report, pawns, tenths};
use crate::game::{Ply, ScoreSource};

/// One move, and the position after it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveRow {
    /// The half-move, counted from 1.
    pub ply: u16,
    /// As the score sheet has it.
    pub move_number: u32,
    pub side: Color,
    pub san: String,
    pub uci: String,
    pub fen: String,
    /// White's lead on the board, in pawns.
    pub material: i32,
    /// For White, in pawns. A forced mate is 100.
    pub evaluation: f64,
    pub evaluation_source: ScoreSource,
    pub sharpness: f64,
    pub tension: f64,
    /// The time that the mover had left, where the file says.
    pub clock: Option<Duration>,
}

impl Report {
    /// A row for each move of the game.
    pub fn moves(&self) -> Vec<MoveRow> {
        let replay = &self.features().replay;
        let extras = self.game.extras();
        let sharpness = self.features().sharpness(extras);
        let row = |ply: usize| MoveRow {
            ply: Ply::at(ply).0,
            move_number: replay.move_number(ply),
            side: replay.steps[ply].side,
            san: replay.san(ply),
            uci: replay.steps[ply].turn().uci(self.game.line.castling_mode()),
            fen: Fen::from_position(&replay.positions()[ply], EnPassantMode::Legal).to_string(),
            material: replay.lead(ply, Color::White),
            evaluation: pawns(self.evaluation().scores[ply]),
            evaluation_source: self.evaluation().source,
            sharpness: tenths(sharpness.position_sharpness[ply]),
            tension: tenths(sharpness.position_tension[ply]),
            clock: extras.clock(Ply::at(ply)).map(|clock| Duration::from_millis(clock.milliseconds.into())),
        };
        (1..=replay.plies()).map(row).collect()
    }
}
