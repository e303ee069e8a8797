//! What a sacrifice was made for. People name a combination by its first move, though the point may be some moves off.

use shakmaty::{Bitboard, Board, Color, Rank, Role, Square, attacks};

use crate::ideas::{
    Motif,
    tactics::{Combination, HalfMove, PlacedPiece, Tactic, pieces::bearing_on},
};

/// The point of a sacrifice comes within this many of its side's moves.
const HORIZON: usize = 4;

fn is_forcing(half_move: &HalfMove) -> bool {
    half_move.check || half_move.gain() > 0
}

/// The checks, captures and promotions with which a side follows up a sacrifice, until its second quiet move.
fn blows<'a>(line: &'a Combination, sacrifice: &HalfMove) -> impl Iterator<Item = &'a HalfMove> {
    let mut quiet_moves = 0;
    let keeps_the_pace = move |own: &&HalfMove| {
        quiet_moves += usize::from(!is_forcing(own) && !line.is_taken(own));
        quiet_moves < 2
    };
    let own_moves = line.after(sacrifice).iter().skip(1).step_by(2);
    own_moves.take(HORIZON).take_while(keeps_the_pace).filter(|own| is_forcing(own))
}

/// Whether a move passes over a square.
fn crosses(half_move: &HalfMove, square: Square) -> bool {
    attacks::between(half_move.from, half_move.to).contains(square)
}

/// Whether no piece comes to a square or leaves it, after one move and before another.
fn is_left_alone(line: &Combination, square: Square, first: &HalfMove, last: &HalfMove) -> bool {
    let mut between = line.after(first).iter().take_while(|later| later.ply < last.ply);
    between.all(|later| later.from != square && later.to != square)
}

/// The piece that takes the sacrifice would have stopped a later blow from where it stood.
pub(super) fn deflection(line: &Combination, luring: &HalfMove) -> Option<Tactic> {
    let reply = line.at(luring.ply + 1).filter(|reply| reply.takes(luring.to) && reply.role != Role::King)?;
    let guard = reply.piece_before();
    let would_stop = |blow: &&HalfMove| {
        let occupied = blow.before.occupied().without(blow.from);
        let reach = guard.attacks(reply.side, occupied);
        let would_capture = reach.contains(blow.to) && blow.to != reply.to;
        let is_safe = !line.is_taken(blow) && bearing_on(&blow.after, blow.to, reply.side).is_empty();
        let is_shut_out = || {
            let path = attacks::between(blow.to, blow.enemy_king().square);
            let king = blow.enemy_king().square;
            let shielded =
                blow.checkers().into_iter().any(|checker| attacks::between(checker, king).contains(guard.square));
            line.is_mate(blow) && (shielded || (guard.role != Role::Pawn && reach.intersects(path)))
        };
        let is_worth_it = blow.gain() > 1 || line.is_mate(blow) || (blow.check && guard.role != Role::Pawn);
        ((would_capture && is_safe) || is_shut_out()) && is_worth_it && is_left_alone(line, guard.square, reply, blow)
    };
    let point = blows(line, luring).find(would_stop)?;
    Some(Tactic::new(Motif::Deflection, luring, point, guard).and(point.victim()))
}

/// The sacrifice gets out of the way of a piece, which then strikes from that square or across it.
pub(super) fn clearance(line: &Combination, clearing: &HalfMove) -> Option<Tactic> {
    let square = clearing.from;
    // Drawing the king into a check is a decoy, whichever square the check comes from.
    if line.at(clearing.ply + 1).is_some_and(|reply| reply.takes(clearing.to) && reply.role == Role::King) {
        return None;
    }
    let uses_the_room = |blow: &&HalfMove| {
        let was_waiting = clearing.before.piece_at(blow.from) == Some(blow.piece_before().role.of(line.side));
        // Any but a piece's quiet step aside is a plain discovered attack.
        let is_quiet_piece = !is_forcing(clearing) && clearing.role != Role::Pawn;
        let is_discovery = !is_quiet_piece && crosses(blow, square) && blow.gain() > 1;
        // A capture has reasons of its own, so the room must be used at once.
        let is_late = clearing.capture.is_some() && blow.ply > clearing.ply + 2;
        let is_recapture = blow.takes(clearing.to);
        (blow.to == square || crosses(blow, square))
            && was_waiting
            && blow.from != square
            && !is_discovery
            && !is_late
            && !is_recapture
            && is_left_alone(line, square, clearing, blow)
    };
    let point = blows(line, clearing).find(uses_the_room)?;
    Some(Tactic::new(Motif::Clearance, clearing, point, point.piece_before()))
}

/// Whether a guard is needed on a square: to hold a piece or a square by its king, or to stop a pawn.
fn needs_guarding(board: &Board, square: Square, attacker: Color) -> bool {
    let is_by_the_king = board.king_of(!attacker).is_some_and(|king| king.distance(square) == 1);
    let is_piece = (board.by_color(!attacker) & !board.pawns() & !board.kings()).contains(square);
    let far_ranks = Bitboard::from(attacker.relative_rank(Rank::Sixth)) | attacker.relative_rank(Rank::Seventh);
    let mut runners = (board.by_piece(attacker.pawn()) & far_ranks & square.file()).into_iter();
    let is_in_its_path = !board.occupied().contains(square)
        && runners.any(|pawn| attacker.relative_rank(pawn.rank()) < attacker.relative_rank(square.rank()));
    is_in_its_path || ((is_piece || is_by_the_king) && bearing_on(board, square, attacker).any())
}

/// The sacrifice lands between a guard and the square of a later blow, or of one that is threatened.
pub(super) fn interference(line: &Combination, blocking: &HalfMove) -> Option<Tactic> {
    let board = &blocking.before;
    let sliders = bearing_on(board, blocking.to, !line.side) & board.sliders();
    PlacedPiece::all_on(board, sliders).filter(|_| blocking.capture.is_none()).find_map(|guard| {
        let guarded = guard.attacks(!line.side, board.occupied().without(blocking.from));
        let cut_off = guarded & !guard.attacks(!line.side, blocking.after.occupied()) & !board.by_color(line.side);
        let stays_cut_off = |blow: &&HalfMove| {
            cut_off.contains(blow.to)
                && (blow.check || blow.gain() > 1)
                && blow.before.occupied().contains(blocking.to)
                && is_left_alone(line, guard.square, blocking, blow)
        };
        if let Some(point) = blows(line, blocking).find(stays_cut_off) {
            return Some(Tactic::new(Motif::Interference, blocking, point, guard).and(point.victim()));
        }
        // A check or a pawn's advance makes a threat of its own, and a guard that takes is deflected.
        let is_deflected =
            line.at(blocking.ply + 1).is_some_and(|reply| reply.from == guard.square && reply.takes(blocking.to));
        if blocking.check || blocking.role == Role::Pawn || is_deflected {
            return None;
        }
        let mut squares = cut_off.into_iter();
        let charge = squares.find(|&square| needs_guarding(&blocking.after, square, line.side))?;
        Some(Tactic::new(Motif::Interference, blocking, blocking, guard).and(PlacedPiece::on(board, charge)))
    })
}
