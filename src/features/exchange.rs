//! What can be won by captures, without an engine.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square};

use super::value;
use crate::game::attackers;

/// Static exchange evaluation: what `side` gains by taking a man worth `prize` on a square and
/// going on for as long as it pays. Pins are ignored.
fn swap(board: &Board, square: Square, side: Color, occupied: Bitboard, prize: i32) -> i32 {
    let attackers = attackers(board, square, side, occupied) & occupied;
    let cheapest = Role::ALL.into_iter().find_map(|role| Some((role, (attackers & board.by_role(role)).first()?)));
    let Some((role, from)) = cheapest else { return 0 };
    let worth = if role == Role::King { 100 } else { value(role) };
    (prize - swap(board, square, !side, occupied.without(from), worth)).max(0)
}

/// What `side` would win by taking on a square if it were its turn.
pub(crate) fn threat(board: &Board, square: Square, side: Color) -> i32 {
    swap(board, square, side, board.occupied(), board.role_at(square).map_or(0, value))
}

fn outcome(position: &Chess, capture: Move) -> i32 {
    let occupied = position.board().occupied() ^ capture.from().map_or(Bitboard::EMPTY, Bitboard::from);
    let back = swap(position.board(), capture.to(), !position.turn(), occupied, value(capture.role()));
    capture.capture().map_or(0, value) - back
}

/// What `side` wins by its best legal capture on a square, if it is to move.
pub(crate) fn gain(board: &Board, square: Square, side: Color) -> i32 {
    let (occupied, prize) = (board.occupied(), board.role_at(square).map_or(0, value));
    let outcome = |from: Square| {
        let (role, left) = (board.role_at(from)?, occupied.without(from));
        let king = if role == Role::King { square } else { board.king_of(side)? };
        attackers(board, king, !side, left)
            .without(square)
            .is_empty()
            .then(|| prize - swap(board, square, !side, left, value(role)))
    };
    attackers(board, square, side, occupied).into_iter().filter_map(outcome).max().unwrap_or(0).max(0)
}

/// What the side to move wins by its best legal capture anywhere.
pub(crate) fn best_gain(position: &Chess) -> i32 {
    position.capture_moves().into_iter().map(|m| outcome(position, m)).max().unwrap_or(0).max(0)
}

/// What the side to move wins when both sides may capture anywhere for `depth` plies.
pub(crate) fn capture_search(position: &Chess, depth: u32, mut floor: i32, ceiling: i32) -> i32 {
    floor = floor.max(0);
    if depth == 0 || floor >= ceiling {
        return floor;
    }
    let mut captures = position.capture_moves();
    captures.sort_unstable_by_key(|m| value(m.role()) - 10 * m.capture().map_or(0, value));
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
