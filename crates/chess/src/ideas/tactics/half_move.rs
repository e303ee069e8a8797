//! One move of a combination, with the board before and after it.

use shakmaty::{Bitboard, Board, CastlingMode, Chess, Color, Move, Position, Role, Setup, Square};

use super::pieces::{PlacedPiece, bearing_on};
use crate::{
    features::{Replay, exchange, value},
    game::{Turn, position_from_setup},
};

#[derive(Clone, Debug)]
pub struct HalfMove {
    pub ply: usize,
    pub side: Color,
    pub turn: Turn,
    /// The piece that moves. After a promotion it is the new piece.
    pub role: Role,
    pub from: Square,
    pub to: Square,
    pub capture: Option<Role>,
    pub promotes: bool,
    pub check: bool,
    pub before: Board,
    pub after: Board,
}

impl HalfMove {
    pub fn of_game(replay: &Replay, ply: usize) -> HalfMove {
        let step = &replay.steps[ply];
        HalfMove {
            ply,
            side: step.side,
            turn: step.turn(),
            role: step.promotion.unwrap_or(step.role),
            from: step.from,
            to: step.to,
            capture: step.capture,
            promotes: step.promotion.is_some(),
            check: step.check,
            before: replay.board(ply - 1).clone(),
            after: replay.board(ply).clone(),
        }
    }

    /// Plays a turn that the game does not have.
    pub(super) fn imagine(position: &mut Chess, turn: Turn, ply: usize) -> HalfMove {
        let side = position.turn();
        let before = position.board().clone();
        turn.play(position);
        let king_before = before.king_of(side).unwrap_or(Square::A1);
        let king_after = position.board().king_of(side).unwrap_or(Square::A1);
        let played = match turn {
            Turn::Move(played) if !played.is_castle() => Some(played),
            _ => None,
        };
        HalfMove {
            ply,
            side,
            turn,
            role: played.map_or(Role::King, |played| played.promotion().unwrap_or(played.role())),
            from: played.and_then(Move::from).unwrap_or(king_before),
            to: played.map_or(king_after, Move::to),
            capture: played.and_then(Move::capture),
            promotes: played.is_some_and(Move::is_promotion),
            check: position.is_check(),
            before,
            after: position.board().clone(),
        }
    }

    pub fn san(&self) -> String {
        let is_en_passant = matches!(self.turn, Turn::Move(Move::EnPassant { .. }));
        let setup = Setup {
            board: self.before.clone(),
            turn: self.side,
            ep_square: is_en_passant.then_some(self.to),
            ..Setup::empty()
        };
        let position = position_from_setup(setup, CastlingMode::Chess960);
        position.map_or_else(|_| format!("{}{}", self.from, self.to), |position| self.turn.san(&position))
    }

    /// Without the rights to castle or to take en passant.
    pub(super) fn position_after(&self) -> Option<Chess> {
        let setup = Setup { board: self.after.clone(), turn: !self.side, ..Setup::empty() };
        position_from_setup(setup, CastlingMode::Chess960).ok()
    }

    /// The piece on the square that it came to.
    pub fn piece(&self) -> PlacedPiece {
        PlacedPiece { role: self.role, square: self.to }
    }

    /// The piece on the square that it left.
    pub fn piece_before(&self) -> PlacedPiece {
        PlacedPiece { role: if self.promotes { Role::Pawn } else { self.role }, square: self.from }
    }

    pub fn victim(&self) -> Option<PlacedPiece> {
        self.capture.map(|role| PlacedPiece { role, square: self.to })
    }

    /// The squares that the piece attacks from where it lands.
    pub fn attacks(&self) -> Bitboard {
        self.piece().attacks(self.side, self.after.occupied())
    }

    /// What it adds to its side's lead, in pawns.
    pub fn gain(&self) -> i32 {
        self.capture.map_or(0, value) + if self.promotes { value(self.role) - 1 } else { 0 }
    }

    /// Whether the piece could be taken for more than it has just won.
    pub fn is_en_prise(&self) -> bool {
        exchange::gain(&self.after, self.to, !self.side) > self.gain()
    }

    pub fn takes(&self, square: Square) -> bool {
        self.capture.is_some() && self.to == square
    }

    pub fn enemy_king(&self) -> PlacedPiece {
        PlacedPiece { role: Role::King, square: self.after.king_of(!self.side).unwrap_or(Square::A1) }
    }

    pub fn checkers(&self) -> Bitboard {
        bearing_on(&self.after, self.enemy_king().square, self.side)
    }
}
