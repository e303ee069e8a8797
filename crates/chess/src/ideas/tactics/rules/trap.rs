//! A piece with nowhere to go.

use shakmaty::{Board, Color, Role, Square};

use crate::{
    features::{exchange, value},
    game::attackers,
    ideas::{
        Motif,
        tactics::{Combination, HalfMove, PlacedPiece, Tactic},
    },
};

/// Whether a piece that goes to a square loses less there than a minor piece for a pawn.
fn is_refuge(board: &Board, piece: PlacedPiece, owner: Color, square: Square) -> bool {
    let taken = board.role_at(square).map_or(0, value);
    let mut moved = board.clone();
    moved.discard_piece_at(piece.square);
    moved.set_piece_at(square, piece.role.of(owner));
    exchange::gain(&moved, square, !owner) - taken < 1
}

/// A piece is attacked, is lost on every square that it can reach, and is taken.
pub(super) fn trapped_piece(line: &Combination, attacking: &HalfMove) -> Option<Tactic> {
    let (reply, next) = line.sequel(attacking)?;
    let role = next.capture.filter(|&role| role != Role::Pawn)?;
    let piece = PlacedPiece { role, square: if next.to == reply.to { reply.from } else { next.to } };
    let board = &attacking.after;
    let owner = reply.side;
    if attacking.check || exchange::gain(board, piece.square, attacking.side) < 2 {
        return None;
    }
    // A piece that may not move because of its king is pinned, not trapped.
    let king = attacking.enemy_king().square;
    if attackers(board, king, attacking.side, board.occupied().without(piece.square)).any() {
        return None;
    }
    let squares = piece.attacks(owner, board.occupied()) & !board.by_color(owner);
    let has_refuge = squares.into_iter().any(|square| is_refuge(board, piece, owner, square));
    (!has_refuge).then(|| Tactic::new(Motif::TrappedPiece, attacking, next, piece))
}
