//! Lists legal moves with the small tables of `geometry`. They come in shakmaty's order, and shakmaty lists them where
//! a side may castle, promote or take en passant.

use shakmaty::{Bitboard, Board, ByRole, Chess, Color, File, Move, MoveList, Position, Rank, Role, Square, attacks};

use super::{attackers, geometry::approaches, moves_of, role_at};

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub fn is_check(position: &Chess) -> bool {
    let board = position.board();
    board.king_of(position.turn()).is_some_and(|king| attackers(board, king, !position.turn(), board.occupied()).any())
}

#[inline]
pub fn legal_moves(position: &Chess) -> MoveList {
    if may_promote_or_take_en_passant(position) || position.castles().has_color(position.turn()) {
        return position.legal_moves();
    }
    plain_moves(position.board(), position.turn(), &ByRole::new_with(|_| Bitboard::FULL))
}

#[inline]
pub fn captures(position: &Chess) -> MoveList {
    if may_promote_or_take_en_passant(position) {
        return position.capture_moves();
    }
    plain_moves(position.board(), position.turn(), &ByRole::new_with(|_| position.them()))
}

#[inline]
pub fn may_promote_or_take_en_passant(position: &Chess) -> bool {
    position.our(Role::Pawn).intersects(position.turn().relative_rank(Rank::Seventh))
        || position.pseudo_legal_ep_square().is_some()
}

/// The legal moves by which each role comes to its `targets`, without castling and en passant.
/// A pawn that comes to the last rank stays a pawn.
#[inline]
pub fn plain_moves(board: &Board, side: Color, targets: &ByRole<Bitboard>) -> MoveList {
    let mut moves = MoveList::new();
    add_plain_moves(board, side, targets, &mut moves);
    moves
}

/// The pieces that stand alone between a side's king and an enemy slider.
#[inline]
fn pinned(board: &Board, king: Square, side: Color) -> Bitboard {
    let lines = approaches(king);
    let in_line = board.rooks_and_queens() & lines.straight | board.bishops_and_queens() & lines.diagonal;
    let screen = |slider: Square| (attacks::between(slider, king) & board.occupied()).single_square();
    (in_line & board.by_color(!side)).into_iter().filter_map(screen).collect()
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn add_plain_moves(board: &Board, side: Color, targets: &ByRole<Bitboard>, moves: &mut MoveList) {
    let us = board.by_color(side);
    let them = board.by_color(!side);
    let Some(king) = board.king_of(side) else { return };
    let played = |role, from, to| Move::Normal { role, from, capture: role_at(board, to), to, promotion: None };

    let mut flights = attacks::king_attacks(king) & !us & targets.king;
    for square in flights {
        flights.set(square, attackers(board, square, !side, board.occupied().without(king)).is_empty());
    }
    let checkers = attackers(board, king, !side, board.occupied());
    let mut allowed = !us;
    if checkers.any() {
        moves.extend(std::mem::take(&mut flights).into_iter().map(|to| played(Role::King, king, to)));
        let Some(checker) = checkers.single_square() else { return };
        allowed = attacks::between(king, checker).with(checker);
    }

    let pinned = pinned(board, king, side);
    let leeway = |from: Square| if pinned.contains(from) { attacks::ray(king, from) } else { Bitboard::FULL };
    let pawns = board.pawns() & us;
    let forward = side.fold_wb(8, -8);
    let ahead = pawns.shift(forward) & !board.occupied();
    let pawn_moves = [
        (forward - 1, (pawns & !Bitboard::from(File::A)).shift(forward - 1) & them),
        (forward + 1, (pawns & !Bitboard::from(File::H)).shift(forward + 1) & them),
        (forward, ahead),
        (2 * forward, ahead.shift(forward) & side.relative_rank(Rank::Fourth) & !board.occupied()),
    ];
    for (step, reached) in pawn_moves {
        for to in reached & allowed & targets.pawn {
            let from = Square::new((i32::from(to) - step) as u32);
            if leeway(from).contains(to) {
                moves.push(played(Role::Pawn, from, to));
            }
        }
    }
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        for from in board.by_role(role) & us {
            for to in moves_of(role, from, board.occupied()) & allowed & targets[role] & leeway(from) {
                moves.push(played(role, from, to));
            }
        }
    }
    moves.extend(flights.into_iter().map(|to| played(Role::King, king, to)));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_turns;

    #[test]
    fn random_games_have_the_moves_that_shakmaty_lists() {
        let mut plain_checks = 0;
        for seed in 0..200 {
            let (mut position, turns) = random_turns(seed);
            for turn in turns {
                turn.play(&mut position);
                assert_eq!(legal_moves(&position), position.legal_moves(), "{seed}");
                assert_eq!(captures(&position), position.capture_moves(), "{seed}");
                assert_eq!(is_check(&position), position.is_check(), "{seed}");
                plain_checks += usize::from(position.is_check() && !may_promote_or_take_en_passant(&position));
            }
        }
        assert!(plain_checks > 200, "{plain_checks}");
    }
}
