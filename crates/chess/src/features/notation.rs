//! A replay's moves in standard notation, from its boards alone.

use std::fmt::Write;

use shakmaty::{Bitboard, Move, Role, Square};

use super::Replay;
use crate::game::{Ply, Turn, attackers, moves_of};

impl Replay {
    pub fn san(&self, ply: usize) -> String {
        let mut text = String::new();
        self.write_san(ply, &mut text);
        text
    }

    /// "17...Be6"
    pub fn numbered_san(&self, ply: Ply) -> String {
        let mut text = String::new();
        self.write_number(ply.index(), &mut text);
        self.write_san(ply.index(), &mut text);
        text
    }

    /// "17." or "17..."
    pub fn write_number(&self, ply: usize, text: &mut String) {
        _ = write!(text, "{}", self.move_number(ply));
        text.push_str(self.steps[ply].side.fold_wb(".", "..."));
    }

    pub fn write_san(&self, ply: usize, text: &mut String) {
        let step = &self.steps[ply];
        match step.turn() {
            Turn::Pass => return text.push_str("--"),
            Turn::Move(Move::Castle { king, rook }) => text.push_str(if rook > king { "O-O" } else { "O-O-O" }),
            Turn::Move(_) => {
                self.write_mover(ply, text);
                text.extend(step.capture.map(|_| 'x'));
                text.push(step.to.file().char());
                text.push(step.to.rank().char());
                if let Some(role) = step.promotion {
                    text.extend(['=', role.upper_char()]);
                }
            }
        }
        if step.check {
            text.push(if ply == self.plies() && self.mate.is_some() { '#' } else { '+' });
        }
    }

    /// A piece's letter, and as much of its square as tells it from its rivals.
    fn write_mover(&self, ply: usize, text: &mut String) {
        let step = &self.steps[ply];
        let (file, rank) = step.from.coords();
        if step.role == Role::Pawn {
            return text.extend(step.capture.map(|_| file.char()));
        }
        text.push(step.role.upper_char());
        let rivals = self.rivals(ply);
        let shares_the_file = rivals.intersects(file);
        if rivals.any() && (!shares_the_file || rivals.intersects(rank)) {
            text.push(file.char());
        }
        if shares_the_file {
            text.push(rank.char());
        }
    }

    /// The other pieces of the mover's kind that could legally have gone to its square.
    fn rivals(&self, ply: usize) -> Bitboard {
        let step = &self.steps[ply];
        let board = self.board(ply - 1);
        let others = board.by_piece(step.role.of(step.side)).without(step.from);
        let is_free = |&from: &Square| {
            let occupied = board.occupied().without(from).with(step.to);
            attackers(board, self.king(ply - 1, step.side), !step.side, occupied).without(step.to).is_empty()
        };
        (others & moves_of(step.role, step.to, board.occupied())).into_iter().filter(is_free).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{Finish, GameResult},
        testing::{features, random_line, random_turns},
    };

    #[test]
    fn random_games_are_written_as_shakmaty_writes_them() {
        for seed in 0..300 {
            let replay = Replay::new(&random_line(seed), Finish { result: GameResult::Unknown, off_the_board: false });
            for (before, turn) in random_turns(seed).1.into_iter().enumerate() {
                assert_eq!(replay.san(before + 1), turn.san(&replay.positions()[before]), "{seed}");
            }
        }
    }

    #[test]
    fn a_pinned_rival_needs_no_telling_apart_and_two_rivals_may_need_the_whole_square() {
        for (fen, written, expected) in
            [("4r2k/8/8/8/8/8/2N1N3/4K3 w - -", "Ncd4", "Nd4"), ("8/7k/8/8/Q7/8/8/Q2Q3K w - -", "Qa1d4", "Qa1d4")]
        {
            assert_eq!(features(&format!("[FEN \"{fen}\"]\n\n1. {written} *")).replay.san(1), expected);
        }
    }
}
