//! Lists captures and checks without the quiet moves, which most positions of a search never try.
//!
//! They come in shakmaty's order, so a search gives the same result with this list as with the whole one.

use shakmaty::{Bitboard, ByRole, Chess, MoveList, Position, Role, Square};

use super::checks::Checks;
use crate::game::{is_check, legal_moves, may_promote_or_take_en_passant, moves_of, plain_moves};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Forcing {
    Captures,
    CapturesAndChecks,
}

/// Legal moves, among which are all captures, promotions and checks.
pub fn forcing_moves(position: &Chess) -> MoveList {
    if is_check(position) {
        return legal_moves(position);
    }
    moves_that_force(position, &Checks::in_position(position), Forcing::CapturesAndChecks)
}

/// The side to move must not be in check. Where it may promote, take en passant or uncover a check, it gets all its moves.
pub(super) fn moves_that_force(position: &Chess, checks: &Checks, wanted: Forcing) -> MoveList {
    if may_promote_or_take_en_passant(position) || checks.screens.intersects(position.us()) {
        return legal_moves(position);
    }
    let checking = |role: Role| if wanted == Forcing::Captures { Bitboard::EMPTY } else { checks.squares[role] };
    plain_moves(position.board(), position.turn(), &ByRole::new_with(|role| position.them() | checking(role)))
}

/// The side to move must not be in check. Nearly always some pawn that is far from any pin can move.
pub(super) fn is_stalemate(position: &Chess) -> bool {
    let board = position.board();
    let king = board.king_of(position.turn()).unwrap_or(Square::A1);
    let free_pawns = position.our(Role::Pawn) & !moves_of(Role::Queen, king, board.occupied());
    let can_push = (free_pawns.shift(position.turn().fold_wb(8, -8)) & !board.occupied()).any();
    !can_push && legal_moves(position).is_empty()
}

#[cfg(test)]
mod tests {
    use shakmaty::Move;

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
