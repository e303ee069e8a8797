//! Writing a line, move by move.

use shakmaty::{Bitboard, Board, Chess, Color, EnPassantMode, Move, Position, Role, Square, fen::Fen};

use super::{CHESS960, HAS_FEN, LONG_FORM, Line, MoveByte, PROMOTIONS, USUAL_START};
use crate::game::{QuickPosition, Turn};

/// Writes a line's bytes. Its moves must be legal.
#[derive(Clone)]
pub struct Packer {
    pub position: QuickPosition,
    bytes: Vec<u8>,
}

impl Packer {
    pub fn new(start: &Chess) -> Packer {
        let mode = start.castles().mode();
        let mode_flag = if mode.is_chess960() { CHESS960 } else { 0 };
        let is_usual = *start.board() == Board::new()
            && start.turn() == Color::White
            && start.castles().castling_rights() == Bitboard::CORNERS;
        let mut bytes = Vec::with_capacity(256);
        if is_usual {
            bytes.push(mode_flag);
        } else {
            let fen = Fen::from_position(start, EnPassantMode::Legal).to_string();
            bytes.extend([mode_flag | HAS_FEN, fen.len() as u8]);
            bytes.extend(fen.bytes());
        }
        let position = if is_usual && mode.is_standard() { USUAL_START.clone() } else { QuickPosition::new(start) };
        Packer { position, bytes }
    }

    /// A move that is no castling, en passant or promotion. `movers` are the position's for its target.
    #[inline(always)]
    pub fn push_plain(&mut self, from: Square, to: Square, movers: Bitboard) {
        let earlier_squares = Bitboard::from(from).0 - 1;
        let choice = (movers & earlier_squares).count() as u8;
        if choice < LONG_FORM {
            self.bytes.push(MoveByte { square: to, choice }.written());
        } else {
            self.write_long_form(from, to, None);
        }
        self.position.shift(from, to);
    }

    #[inline(always)]
    fn write_long_form(&mut self, from: Square, to: Square, promotion: Option<Role>) {
        let promoted = PROMOTIONS.iter().position(|&role| Some(role) == promotion).unwrap_or(0);
        let target = MoveByte { square: to, choice: LONG_FORM };
        let origin = MoveByte { square: from, choice: promoted as u8 };
        self.bytes.extend([target.written(), origin.written()]);
    }

    pub fn push(&mut self, turn: Turn) {
        match turn {
            Turn::Move(Move::Normal { from, to, promotion: None, .. }) => {
                return self.push_plain(from, to, self.position.movers(to));
            }
            Turn::Move(Move::Normal { from, to, promotion, .. }) => self.write_long_form(from, to, promotion),
            Turn::Move(Move::Castle { king, rook }) => self.write_long_form(king, rook, None),
            Turn::Move(Move::EnPassant { from, to }) => self.write_long_form(from, to, None),
            Turn::Move(Move::Put { .. }) | Turn::Pass => self.write_long_form(Square::A1, Square::A1, None),
        }
        self.position.play(turn);
    }

    pub fn finish(self) -> Line {
        Line::from_bytes(&self.bytes)
    }
}

/// A packer with the whole position beside it, for a reader that must ask what is legal.
#[derive(Clone)]
pub struct LineBuilder {
    position: Chess,
    packer: Packer,
    plies: usize,
}

impl LineBuilder {
    pub fn new(start: Chess) -> LineBuilder {
        LineBuilder { packer: Packer::new(&start), position: start, plies: 0 }
    }

    pub fn position(&self) -> &Chess {
        &self.position
    }

    pub fn plies(&self) -> usize {
        self.plies
    }

    pub fn push(&mut self, turn: Turn) {
        self.packer.push(turn);
        turn.play(&mut self.position);
        self.plies += 1;
    }

    pub fn finish(self) -> Line {
        self.packer.finish()
    }
}
