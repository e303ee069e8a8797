//! Clues of the attack that won a game: its last moves, its pieces, and the lines that they came down.

use shakmaty::{Bitboard, Color, Square, attacks};

use super::king::from_king;
use crate::{
    features::{
        Replay, Step,
        regions::{Wing, seen_by},
    },
    ideas::tactics::{PlacedPiece, WINNING_LEAD},
    likeness::{
        family::Family,
        tally::{Occurrence, Tally, pack},
    },
};

/// The pieces, in pawns, that the winner needs for his last moves to be an attack: a queen and one more.
const LEAST_FORCE: i32 = 12;
const LAST_MOVES: usize = 6;
/// An attack has at least this many pieces that bear on the king or the squares round him.
const FEWEST_ATTACKERS: usize = 2;

/// The way by which a bishop, rook or queen bears on the squares round the king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Approach {
    File,
    Rank,
    Diagonal,
}

impl Approach {
    /// Towards one of the squares that the piece attacks. It has no way if it is a knight.
    fn of(piece: PlacedPiece, target: Square) -> Option<Approach> {
        piece.is_slider().then_some(if piece.square.file() == target.file() {
            Approach::File
        } else if piece.square.rank() == target.rank() {
            Approach::Rank
        } else {
            Approach::Diagonal
        })
    }
}

fn note_last_moves(replay: &Replay, side: Color, tally: &mut Tally) {
    let what = |step: &Step| pack([step.role as u8, seen_by(side, step.to), step.check.into()]);
    for (moves_left, ply) in replay.last_moves(side).take(LAST_MOVES).enumerate() {
        let step = &replay.steps[ply];
        if replay.lead(ply - 1, side) >= WINNING_LEAD {
            continue;
        }
        let occurrence = Occurrence::event(ply, side, 2);
        if moves_left == 0 {
            tally.note(occurrence, Family::LastMove, what(step));
        }
        if step.check {
            tally.note(occurrence, Family::Attack, what(step));
        }
    }
}

/// The pieces that bear on the king's surroundings after the winner's last move.
fn note_attackers(replay: &Replay, side: Color, ply: usize, tally: &mut Tally) {
    let board = replay.board(ply);
    let king = replay.king(ply, !side);
    let surroundings = attacks::king_attacks(king).with(king);
    let aim = |piece: PlacedPiece| piece.attacks(side, board.occupied()) & surroundings;
    let pieces = PlacedPiece::all_on(board, board.by_color(side) & !board.pawns() & !board.kings());
    let attackers: Bitboard = pieces.filter(|&piece| aim(piece).any()).map(|piece| piece.square).collect();
    if attackers.count() < FEWEST_ATTACKERS || !attackers.intersects(board.queens()) {
        return;
    }
    let occurrence = Occurrence::event(ply, side, attackers.count().min(4) + 1);
    let kings_apart = Wing::of(king).is_opposite(Wing::of(replay.king(ply, side)));
    let is_in_centre = Wing::of(king) == Wing::Centre;
    let roles = PlacedPiece::all_on(board, attackers).fold(0, |roles, piece| roles | 1 << piece.role as u8);
    let what = pack([roles, kings_apart.into(), is_in_centre.into()]);
    tally.note(occurrence, Family::Attackers, what);
    for piece in PlacedPiece::all_on(board, attackers & !board.queens()) {
        // The choice among equally near squares must not depend on the colours.
        let nearest = aim(piece).into_iter().min_by_key(|&target| (target.distance(king), seen_by(side, target)));
        let Some(target) = nearest else { continue };
        let approach = Approach::of(piece, target);
        let [file, rank] = from_king(king, if approach.is_some() { target } else { piece.square }, side);
        let place = match approach {
            Some(Approach::File) => [file, 0],
            Some(Approach::Rank) => [0, rank],
            Some(Approach::Diagonal) | None => [file, rank],
        };
        let way = approach.map_or(0, |approach| approach as u8 + 1);
        let what = pack([way, place[0] as u8, place[1] as u8, kings_apart.into(), is_in_centre.into()]);
        tally.note(occurrence, Family::AttackLine, what);
    }
}

pub(super) fn gather(replay: &Replay, tally: &mut Tally) {
    let Some(side) = replay.winner() else { return };
    let Some(last) = replay.last_moves(side).next() else { return };
    if replay.steps[last].material.pieces(side) < LEAST_FORCE {
        return;
    }
    note_last_moves(replay, side, tally);
    if replay.lead(last - 1, side) < WINNING_LEAD {
        note_attackers(replay, side, last, tally);
    }
}
