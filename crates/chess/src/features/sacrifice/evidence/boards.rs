//! What the boards round a loss show with no search: whether the side had a choice, and what hangs afterwards.

use shakmaty::{Bitboard, Board, Color, Role, Square};

use super::{Evidence, LossInGame};
use crate::{
    features::{Replay, exchange, sacrifice::loss::takes_runner, value},
    game::{attackers, attacks_from, flights, legal_moves, passed_pawns},
};

/// With this many legal moves, a side is as free as if it were not in check.
const MANY_MOVES: usize = 9;

impl Evidence {
    /// Whether the side had a choice, and whether its move looks meant.
    pub(super) fn note_choice(&mut self, LossInGame { replay, loss }: LossInGame) {
        let side = loss.side;
        let offer = &replay.steps[loss.offer];
        let previous = &replay.steps[loss.offer - 1];
        let before = replay.board(loss.offer - 1);
        let is_put_there = offer.to == loss.square;
        let stood = if is_put_there { offer.from } else { loss.square };
        let is_threatened = |square: Square| exchange::threat(before, square, !side) >= 2;
        let pieces = before.by_color(side) & !before.pawns() & !before.kings();
        self.flag("was put there", is_put_there);
        self.flag("the offer checks", offer.check);
        self.flag("the offer captures", offer.capture.is_some());
        self.flag("the offer is a king's move", offer.role == Role::King);
        self.count("staked by the move", if is_put_there { value(loss.role) - offer.captured() } else { 0 });
        self.flag("was in check", previous.check);
        self.flag("answers a capture", previous.capture.is_some());
        self.flag("was threatened", is_threatened(stood));
        self.flag("was pinned", is_pinned(before, stood, side));
        self.count("pieces threatened", pieces.into_iter().filter(|&square| is_threatened(square)).count() as i32);
        self.count("safe squares", retreats(before, stood, side).min(4) as i32);
        self.count("plies left hanging", (loss.taken - loss.offer).min(7) as i32);
    }

    /// What is left to be taken, and how hemmed in the kings are. A search would mostly go by those.
    pub(super) fn note_threats(&mut self, LossInGame { replay, loss }: LossInGame) {
        for later in 0..3 {
            let ply = (loss.taken + later).min(replay.plies());
            let board = replay.board(ply);
            for (whose, side) in [("our", loss.side), ("their", !loss.side)] {
                let [best, second_best] = greatest_threats(board, side);
                self.count(format_args!("{whose} greatest threat {later} plies on"), best);
                self.count(format_args!("{whose} second threat {later} plies on"), second_best);
                self.count(format_args!("{whose} flights {later} plies on"), flights(board, side).count() as i32);
            }
            self.count(format_args!("legal moves {later} plies on"), freedom(replay, ply) as i32);
        }
    }

    pub(super) fn note_pawns(&mut self, LossInGame { replay, loss }: LossInGame) {
        let ply = (loss.taken + 1).min(replay.plies());
        for (whose, side) in [("our", loss.side), ("their", !loss.side)] {
            let passed = passed_pawns(replay.board(ply), side);
            let furthest = passed.into_iter().map(|pawn| side.relative_rank(pawn.rank())).max();
            self.count(format_args!("{whose} pawns"), replay.pawns(ply, side).count() as i32);
            self.count(format_args!("{whose} passed pawns"), passed.count() as i32);
            self.count(format_args!("rank of {whose} furthest passed pawn"), furthest.map_or(0, i32::from));
        }
        self.flag("takes a pawn near promotion", takes_runner(replay, loss.taken));
    }
}

/// The two greatest gains that a side would have by capturing, in pawns.
fn greatest_threats(board: &Board, side: Color) -> [i32; 2] {
    let mut greatest = [0, 0];
    for square in board.by_color(!side) & !board.kings() {
        let gain = exchange::threat(board, square, side);
        greatest = [greatest[0].max(gain), greatest[0].min(gain).max(greatest[1])];
    }
    greatest
}

fn freedom(replay: &Replay, ply: usize) -> usize {
    if replay.steps[ply].check { legal_moves(&replay.position(ply)).len().min(MANY_MOVES) } else { MANY_MOVES }
}

/// Whether the piece on a square shields its king or queen from a slider.
fn is_pinned(board: &Board, square: Square, side: Color) -> bool {
    let attackers_of = |shielded: Square, occupied: Bitboard| attackers(board, shielded, !side, occupied);
    let dearest = board.by_color(side) & (board.kings() | board.queens());
    dearest.into_iter().any(|shielded| {
        attackers_of(shielded, board.occupied().without(square)) != attackers_of(shielded, board.occupied())
    })
}

/// The squares to which the piece on a square could move, and that no enemy attacks.
fn retreats(board: &Board, square: Square, side: Color) -> usize {
    let moves = attacks_from(board, square);
    let is_safe = |&to: &Square| attackers(board, to, !side, board.occupied().without(square)).is_empty();
    (moves & !board.by_color(side)).into_iter().filter(is_safe).count()
}
