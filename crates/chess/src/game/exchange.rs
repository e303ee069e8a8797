//! What pieces are worth, and what can be won by captures, by counting alone.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square};

use super::attackers;

/// In pawns. The king is never traded, and counts for nothing.
#[inline]
pub const fn value(role: Role) -> i32 {
    value_if_any(Some(role))
}

/// 0 for no piece.
#[inline]
pub const fn value_if_any(role: Option<Role>) -> i32 {
    let number = if let Some(role) = role { role as usize } else { 0 };
    // A table by the role's number spares a branch that cannot be predicted.
    [0, 1, 3, 3, 5, 9, 0][number]
}

/// Static exchange evaluation: what `side` gains by taking a piece worth `prize` on a square and
/// going on for as long as it pays. Pins are ignored. Every other count here is made with this one.
fn swap(board: &Board, square: Square, side: Color, occupied: Bitboard, prize: i32) -> i32 {
    let attackers = attackers(board, square, side, occupied) & occupied;
    if attackers.is_empty() {
        return 0;
    }
    let cheapest = Role::ALL.into_iter().find_map(|role| Some((role, (attackers & board.by_role(role)).first()?)));
    let Some((role, from)) = cheapest else { return 0 };
    (prize - swap(board, square, !side, occupied.without(from), stake(role))).max(0)
}

/// What a piece risks by taking. A king can take only what is undefended.
fn stake(role: Role) -> i32 {
    if role == Role::King { 100 } else { value(role) }
}

/// What `side` would win by taking on a square if it were its turn, pins aside.
pub fn threat(board: &Board, square: Square, side: Color) -> i32 {
    swap(board, square, side, board.occupied(), board.role_at(square).map_or(0, value))
}

/// What a legal move wins, or loses, once the captures on its square are over.
pub fn outcome(position: &Chess, played: Move) -> i32 {
    let occupied = position.board().occupied() ^ played.from().map_or(Bitboard::EMPTY, Bitboard::from);
    let back = swap(position.board(), played.to(), !position.turn(), occupied, value(played.role()));
    played.capture().map_or(0, value) - back
}

/// What `side` wins by its best legal capture on a square, if it is to move.
pub fn gain(board: &Board, square: Square, side: Color) -> i32 {
    let prize = board.role_at(square).map_or(0, value);
    let outcome = |from: Square| {
        let role = board.role_at(from)?;
        let left = board.occupied().without(from);
        let king = if role == Role::King { square } else { board.king_of(side)? };
        let is_legal = attackers(board, king, !side, left).without(square).is_empty();
        is_legal.then(|| prize - swap(board, square, !side, left, value(role)))
    };
    attackers(board, square, side, board.occupied()).into_iter().filter_map(outcome).fold(0, i32::max)
}

/// The legal capture on a square that wins most.
pub fn best_capture_on(position: &Chess, square: Square) -> Option<Move> {
    let captures = position.capture_moves().into_iter().filter(|capture| capture.to() == square);
    captures.max_by_key(|&capture| (outcome(position, capture), -stake(capture.role())))
}

/// What the side to move wins when both sides may capture anywhere for `depth` plies.
pub fn capture_search(position: &Chess, depth: u32, mut floor: i32, ceiling: i32) -> i32 {
    floor = floor.max(0);
    if depth == 0 || floor >= ceiling {
        return floor;
    }
    let mut captures = position.capture_moves();
    captures.sort_unstable_by_key(|capture| value(capture.role()) - 10 * capture.capture().map_or(0, value));
    // A crowded board could otherwise cost millions of positions.
    for &capture in captures.iter().take(6) {
        let prize = capture.capture().map_or(0, value);
        if prize > floor && floor < ceiling {
            let mut after = position.clone();
            after.play_unchecked(capture);
            floor = floor.max(prize - capture_search(&after, depth - 1, prize - ceiling, prize - floor));
        }
    }
    floor
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::position;

    #[test]
    fn exchanges_count_batteries_pins_and_kings() {
        for (fen, square, expected) in [
            ("3r2k1/8/8/3n4/8/8/3R4/3R2K1 w - -", Square::D5, 3),
            ("3r2k1/8/8/3n4/8/8/3R4/6K1 w - -", Square::D5, 0),
            ("6k1/8/4p3/3r4/8/1B6/8/6K1 w - -", Square::D5, 2),
            ("4r1k1/8/8/3q4/8/4N3/8/4K3 w - -", Square::D5, 0),
            ("6k1/5p2/8/6N1/2B5/8/8/6K1 w - -", Square::F7, 1),
        ] {
            assert_eq!(gain(position(fen).board(), square, Color::White), expected, "{fen}");
        }
    }
}
