//! Lists captures and checks without the quiet moves, which most positions of a search never try.
//!
//! They come in shakmaty's order, so a search gives the same result with this list as with the whole one.

use shakmaty::{Bitboard, Chess, File, Move, MoveList, Position, Rank, Role, Square};

use super::checks::Checks;
use crate::game::{attackers, moves_of};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Forcing {
    Captures,
    CapturesAndChecks,
}

/// Legal moves, among which are all captures, promotions and checks.
pub fn forcing_moves(position: &Chess) -> MoveList {
    if position.is_check() {
        return position.legal_moves();
    }
    let mut moves = MoveList::new();
    add_forcing_moves(position, &Checks::in_position(position), Forcing::CapturesAndChecks, &mut moves);
    moves
}

/// The side to move must not be in check. Where it may promote, take en passant or uncover a check, it gets all its moves.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub(super) fn add_forcing_moves(position: &Chess, checks: &Checks, wanted: Forcing, moves: &mut MoveList) {
    let board = position.board();
    let side = position.turn();
    let pawns = position.our(Role::Pawn);
    let is_unusual = pawns.intersects(side.relative_rank(Rank::Seventh))
        || position.pseudo_legal_ep_square().is_some()
        || checks.screens.intersects(position.us());
    let Some(king) = board.king_of(side).filter(|_| !is_unusual) else {
        *moves = position.legal_moves();
        return;
    };
    let may_be_pinned = moves_of(Role::Queen, king, board.occupied());
    let mut add = |role: Role, from: Square, to: Square| {
        let is_safe =
            |king| attackers(board, king, !side, board.occupied().without(from).with(to)).without(to).is_empty();
        let is_legal = if from == king { is_safe(to) } else { !may_be_pinned.contains(from) || is_safe(king) };
        if is_legal {
            moves.push(Move::Normal { role, from, capture: board.role_at(to), to, promotion: None });
        }
    };
    let empty = !board.occupied();
    let checking =
        |role: Role| if wanted == Forcing::Captures { Bitboard::EMPTY } else { checks.squares[role] & empty };

    let forward = side.fold_wb(8, -8);
    let ahead = pawns.shift(forward) & empty;
    let pawn_moves = [
        (forward - 1, (pawns & !Bitboard::from(File::A)).shift(forward - 1) & position.them()),
        (forward + 1, (pawns & !Bitboard::from(File::H)).shift(forward + 1) & position.them()),
        (forward, ahead & checking(Role::Pawn)),
        (2 * forward, ahead.shift(forward) & side.relative_rank(Rank::Fourth) & checking(Role::Pawn)),
    ];
    for (step, targets) in pawn_moves {
        for to in targets {
            add(Role::Pawn, Square::new((i32::from(to) - step) as u32), to);
        }
    }
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
        for from in position.our(role) {
            for to in moves_of(role, from, board.occupied()) & (position.them() | checking(role)) {
                add(role, from, to);
            }
        }
    }
}

/// The side to move must not be in check. Nearly always some pawn that is far from any pin can move.
pub(super) fn is_stalemate(position: &Chess) -> bool {
    let board = position.board();
    let king = board.king_of(position.turn()).unwrap_or(Square::A1);
    let free_pawns = position.our(Role::Pawn) & !moves_of(Role::Queen, king, board.occupied());
    let can_push = (free_pawns.shift(position.turn().fold_wb(8, -8)) & !board.occupied()).any();
    !can_push && position.legal_moves().is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::after,
        testing::{position, random_turns},
    };

    #[test]
    fn the_short_list_is_the_whole_one_without_some_quiet_moves() {
        let mut shortened = 0;
        for seed in 0..200 {
            let (mut position, turns) = random_turns(seed);
            for turn in turns {
                let short = forcing_moves(&position);
                let is_forcing = |tried: Move| {
                    tried.is_capture()
                        || tried.is_promotion()
                        || (!tried.is_castle() && after(&position, tried).is_check())
                };
                let mut whole = position.legal_moves();
                shortened += usize::from(short.len() < whole.len());
                whole.retain(|tried| is_forcing(*tried) || short.contains(tried));
                assert_eq!(short, whole, "{seed}");
                turn.play(&mut position);
            }
        }
        assert!(shortened > 5000);
    }

    #[test]
    fn a_pinned_pawn_does_not_spoil_a_stalemate() {
        assert!(is_stalemate(&position("7k/5Kp1/8/8/8/3B4/1B6/8 b - -")));
        assert!(!is_stalemate(&position("7k/5Kp1/8/8/8/3B4/8/8 b - -")));
    }
}
