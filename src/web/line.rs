//! Plays moves for the page's board, which knows no rules of its own.

use serde::Serialize;
use shakmaty::{Chess, EnPassantMode, Move, Position, fen::Fen, san::SanPlus, uci::UciMove};

use crate::{Error, Result, chess::WrittenPosition};

pub(super) const MOST_PLIES: usize = 1000;

/// A position, and the move that led to it.
#[derive(Serialize)]
struct LineStep {
    fen: String,
    #[serde(flatten)]
    played: Option<LineMove>,
}

#[derive(Serialize)]
struct LineMove {
    san: String,
    /// "17...Be6"
    #[serde(rename = "move")]
    numbered_san: String,
    uci: String,
    from: String,
    to: String,
}

#[derive(Serialize)]
pub(super) struct PlayedLine {
    /// The start first.
    positions: Vec<LineStep>,
    /// The position whose legal moves are listed.
    ply: usize,
    legal: Vec<LineStep>,
}

fn fen_of(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

pub(super) fn read_position(fen: &str) -> Result<Chess> {
    let position = WrittenPosition::read(fen).and_then(WrittenPosition::likeliest);
    position.map_err(|cause| {
        Error::query(format!("that is not a position: {cause}; mend the FEN, or copy all of it again"))
    })
}

pub(super) fn read_move(text: &str, position: &Chess) -> Result<Move> {
    let as_uci = || text.parse::<UciMove>().ok()?.to_move(position).ok();
    let as_san = || text.parse::<SanPlus>().ok()?.san.to_move(position).ok();
    as_uci()
        .or_else(as_san)
        .ok_or_else(|| Error::query(format!("{text} cannot be played at move {}", position.fullmoves())))
}

fn play(position: &mut Chess, chosen: Move) -> LineStep {
    let number = format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."));
    let uci = chosen.to_uci(position.castles().mode()).to_string();
    let san = SanPlus::from_move_and_play_unchecked(position, chosen).to_string();
    let played = LineMove { numbered_san: number + &san, san, from: uci[..2].into(), to: uci[2..4].into(), uci };
    LineStep { fen: fen_of(position), played: Some(played) }
}

impl PlayedLine {
    /// `moves` are in SAN or UCI, with spaces between them. `ply` is the last unless it is given.
    pub fn new(fen: Option<&str>, moves: &str, ply: Option<usize>) -> Result<PlayedLine> {
        let moves: Vec<_> = moves.split_whitespace().collect();
        if moves.len() > MOST_PLIES {
            return Err(Error::query(format!("a line has at most {MOST_PLIES} plies")));
        }
        let ply = ply.unwrap_or(usize::MAX).min(moves.len());
        let mut position = fen.map(read_position).transpose()?.unwrap_or_default();
        let mut shown = position.clone();
        let mut positions = vec![LineStep { fen: fen_of(&position), played: None }];
        for (played, text) in (1..).zip(moves) {
            let chosen = read_move(text, &position)?;
            positions.push(play(&mut position, chosen));
            if played == ply {
                shown = position.clone();
            }
        }
        let legal = shown.legal_moves().into_iter().map(|chosen| play(&mut shown.clone(), chosen)).collect();
        Ok(PlayedLine { positions, ply, legal })
    }
}
