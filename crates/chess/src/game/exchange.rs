//! What pieces are worth, and what can be won by captures, by counting alone.

use std::hint::select_unpredictable;

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square};

use super::{attackers, captures, role_at};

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
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn swap(board: &Board, square: Square, side: Color, mut occupied: Bitboard, mut prize: i32) -> i32 {
    // Either side may stop, so the gain is at least the best at which we could, and at most the least at which they could.
    let mut at_least = 0;
    let mut at_most = i32::MAX;
    let mut balance = 0;
    while balance + prize > at_least {
        let Some(our_stake) = take_with_cheapest(board, square, side, &mut occupied) else { break };
        balance += prize;
        at_most = at_most.min(balance);
        let Some(their_stake) = take_with_cheapest(board, square, !side, &mut occupied) else { return at_most };
        balance -= our_stake;
        if balance >= at_most {
            return at_most;
        }
        at_least = at_least.max(balance);
        prize = their_stake;
    }
    at_least
}

/// The choice among equal attackers must not depend on the colours.
#[inline(always)]
fn rearmost(pieces: Bitboard, side: Color) -> Bitboard {
    select_unpredictable(
        side.is_white(),
        pieces.isolate_first(),
        pieces.flip_vertical().isolate_first().flip_vertical(),
    )
}

/// Lifts a side's cheapest attacker of a square, and gives its stake.
#[inline(always)]
fn take_with_cheapest(board: &Board, square: Square, side: Color, occupied: &mut Bitboard) -> Option<i32> {
    let attackers = attackers(board, square, side, *occupied) & *occupied;
    let mut cheapest = attackers;
    let mut least_stake = stake(Role::King);
    for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn] {
        let of_role = attackers & board.by_role(role);
        cheapest = select_unpredictable(of_role.any(), of_role, cheapest);
        least_stake = select_unpredictable(of_role.any(), stake(role), least_stake);
    }
    *occupied ^= rearmost(cheapest, side);
    attackers.any().then_some(least_stake)
}

/// What a piece risks by taking. A king can take only what is undefended.
fn stake(role: Role) -> i32 {
    if role == Role::King { 100 } else { value(role) }
}

/// What `side` would win by taking on a square if it were its turn, pins aside.
#[inline]
pub fn threat(board: &Board, square: Square, side: Color) -> i32 {
    swap(board, square, side, board.occupied(), value_if_any(role_at(board, square)))
}

/// What the other side wins back once a piece has moved to a square. A king that walks into check loses everything.
pub fn cost(board: &Board, from: Square, to: Square) -> i32 {
    let other_side = Color::from_white(board.black().contains(from));
    swap(board, to, other_side, board.occupied().without(from), role_at(board, from).map_or(0, stake))
}

/// What a legal move wins, or loses, once the captures on its square are over.
pub fn outcome(position: &Chess, played: Move) -> i32 {
    let occupied = position.board().occupied() ^ played.from().map_or(Bitboard::EMPTY, Bitboard::from);
    let back = swap(position.board(), played.to(), !position.turn(), occupied, value(played.role()));
    played.capture().map_or(0, value) - back
}

/// What `side` wins by its best legal capture on a square, if it is to move.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
pub fn gain(board: &Board, square: Square, side: Color) -> i32 {
    let mut best = 0;
    for from in attackers(board, square, side, board.occupied()) {
        let Some(role) = role_at(board, from) else { continue };
        let left = board.occupied().without(from);
        let won = value_if_any(role_at(board, square)) - swap(board, square, !side, left, value(role));
        let king = if role == Role::King { Some(square) } else { board.king_of(side) };
        if won > best && king.is_some_and(|king| attackers(board, king, !side, left).without(square).is_empty()) {
            best = won;
        }
    }
    best
}

/// The legal capture on a square that wins most.
pub fn best_capture_on(position: &Chess, square: Square) -> Option<Move> {
    let on_it = captures(position).into_iter().filter(|capture| capture.to() == square);
    on_it.max_by_key(|&capture| (outcome(position, capture), -stake(capture.role())))
}

/// What the side to move wins when both sides may capture anywhere for `depth` plies.
pub fn capture_search(position: &Chess, depth: u32, mut floor: i32, ceiling: i32) -> i32 {
    floor = floor.max(0);
    if depth == 0 || floor >= ceiling {
        return floor;
    }
    let mut captures = captures(position);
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
    use crate::testing::{position, random_turns};

    fn plain_swap(board: &Board, square: Square, side: Color, occupied: Bitboard, prize: i32) -> i32 {
        let attackers = board.attacks_to(square, side, occupied) & occupied;
        let cheapest = Role::ALL
            .into_iter()
            .find_map(|role| Some((role, rearmost(attackers & board.by_role(role), side).first()?)));
        let Some((role, from)) = cheapest else { return 0 };
        (prize - plain_swap(board, square, !side, occupied.without(from), stake(role))).max(0)
    }

    #[test]
    fn stopping_early_gives_what_every_capture_in_turn_gives() {
        for seed in 0..30 {
            let (mut position, turns) = random_turns(seed);
            for turn in turns {
                turn.play(&mut position);
                let board = position.board();
                for (square, piece) in board {
                    let expected = plain_swap(board, square, !piece.color, board.occupied(), value(piece.role));
                    assert_eq!(threat(board, square, !piece.color), expected, "{seed}");
                }
            }
        }
    }

    #[test]
    fn either_colour_takes_first_with_the_same_one_of_two_rooks() {
        let mut board = position("6q1/7k/8/R2n4/8/7K/3R4/3r4 w - -").board().clone();
        let by_white = threat(&board, Square::D5, Color::White);
        board.mirror();
        assert_eq!([by_white, threat(&board, Square::D4, Color::Black)], [0, 0]);
    }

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
