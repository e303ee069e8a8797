//! A position as one side sees it. For Black the board is turned over, so each plan is written once, for White.

use shakmaty::{Bitboard, Color};

use crate::features::{
    Pawns, Replay,
    regions::{file_set, whole_files},
};

pub(super) const DARK: u64 = Bitboard::DARK_SQUARES.0;

pub(super) fn count(squares: u64) -> usize {
    squares.count_ones() as usize
}

/// The squares if something holds, and none if not. It does not branch.
pub(super) fn when(holds: bool, squares: u64) -> u64 {
    squares & u64::from(holds).wrapping_neg()
}

/// The whole files on which these pieces stand.
pub(super) fn files_of(pieces: u64) -> u64 {
    whole_files(file_set(pieces))
}

/// All the squares of the colours on which these pieces stand.
pub(super) fn colours_of(pieces: u64) -> u64 {
    when(pieces & DARK != 0, DARK) | when(pieces & !DARK != 0, !DARK)
}

#[derive(Clone, Copy)]
pub(super) struct Army {
    pub pawns: u64,
    /// Those of the pawns that are passed.
    pub passed: u64,
    pub knights: u64,
    pub bishops: u64,
    pub rooks: u64,
    pub queens: u64,
    pub king: u64,
}

impl Army {
    pub fn minors(&self) -> u64 {
        self.knights | self.bishops
    }

    pub fn heavies(&self) -> u64 {
        self.rooks | self.queens
    }

    /// All but the pawns and the king.
    pub fn pieces(&self) -> u64 {
        self.minors() | self.heavies()
    }

    fn turned(&self) -> Army {
        Army {
            pawns: self.pawns.swap_bytes(),
            passed: self.passed.swap_bytes(),
            knights: self.knights.swap_bytes(),
            bishops: self.bishops.swap_bytes(),
            rooks: self.rooks.swap_bytes(),
            queens: self.queens.swap_bytes(),
            king: self.king.swap_bytes(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct View {
    pub ply: usize,
    pub us: Army,
    pub them: Army,
    /// See `Pawns::holes`.
    pub holes: u64,
    /// The files on which we have no pawn.
    pub free_files: u64,
}

impl View {
    fn new(ply: usize, us: Army, them: Army) -> View {
        let holes = Pawns { ours: us.pawns, theirs: them.pawns }.holes();
        View { ply, us, them, holes, free_files: !files_of(us.pawns) }
    }

    pub fn of(replay: &Replay, ply: usize, side: Color) -> View {
        let board = replay.board(ply);
        let pawns = Pawns::of(board, Color::White);
        let army = |pieces: Bitboard, passed: u64| Army {
            pawns: (board.pawns() & pieces).0,
            passed,
            knights: (board.knights() & pieces).0,
            bishops: (board.bishops() & pieces).0,
            rooks: (board.rooks() & pieces).0,
            queens: (board.queens() & pieces).0,
            king: (board.kings() & pieces).0,
        };
        let white = army(board.white(), pawns.passed());
        let black = army(board.black(), pawns.turned().passed().swap_bytes());
        if side.is_white() { View::new(ply, white, black) } else { View::new(ply, black.turned(), white.turned()) }
    }

    /// As the other side sees it.
    pub fn turned(&self) -> View {
        View::new(self.ply, self.them.turned(), self.us.turned())
    }

    pub fn pawns(&self) -> Pawns {
        Pawns { ours: self.us.pawns, theirs: self.them.pawns }
    }
}
