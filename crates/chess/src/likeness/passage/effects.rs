//! What a single move does to the position, as a player would remark on it. None of it need come to anything.

use shakmaty::{Bitboard, Board, Color, Role, attacks};

use crate::{
    features::{
        Pawns, Replay, Step, is_middlegame,
        regions::{Wing, file_set, ranks, seen_by},
        value,
    },
    ideas::tactics::PlacedPiece,
};

#[derive(Clone, Copy)]
enum Effect {
    Pins,
    Forks,
    Checks,
    TakesOpenFile,
    TakesSeventhRank,
    TakesOutpost,
    TakesLongDiagonal,
    Blockades,
    Trades,
    TakesQueen,
    LeavesBishopPair,
    CastlesOpposite,
    KingAdvances,
    Breaks,
    LocksPawns,
    Storms,
    DoublesPawns,
    IsolatesPawn,
    MakesPassedPawn,
    PushesPassedPawn,
}

/// A set of effects.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Effects(u32);

const LONG_DIAGONALS: Bitboard = Bitboard(0x8142_2418_1824_4281);

fn pins(board: &Board, piece: PlacedPiece, side: Color) -> bool {
    let enemies = board.by_color(!side) & !board.pawns();
    let attacked = piece.attacks(side, board.occupied()) & enemies & !board.kings();
    let behind =
        piece.attacks(side, board.occupied() & !attacked) & enemies & (board.kings() | board.rooks_and_queens());
    PlacedPiece::all_on(board, behind & !attacked).any(|far| {
        let front = attacks::between(piece.square, far.square) & attacked;
        PlacedPiece::all_on(board, front).any(|front| front.worth() < far.worth())
    })
}

fn forks(board: &Board, piece: PlacedPiece, side: Color) -> bool {
    let attacked = piece.attacks(side, board.occupied()) & board.by_color(!side) & !board.pawns();
    attacked.more_than_one()
        && PlacedPiece::all_on(board, attacked).filter(|&enemy| piece.threatens(board, enemy)).count() >= 2
}

impl Effects {
    fn add(&mut self, effect: Effect, holds: bool) {
        self.0 |= u32::from(holds) << effect as u8;
    }

    fn add_those_of_a_piece(&mut self, board: &Board, step: &Step) {
        let side = step.side;
        let piece = PlacedPiece { role: step.role, square: step.to };
        let pawns = Pawns::of(board, side);
        let square = 1u64 << seen_by(side, step.to);
        let is_rook = step.role == Role::Rook;
        let is_open = file_set(pawns.ours) & file_set(square) == 0;
        let stopped = (pawns.turned().passed() | pawns.turned().isolated()).swap_bytes() >> 8;
        let outposts = pawns.holes() & pawns.guarded() & ranks(4, 6);
        self.add(Effect::Pins, piece.is_slider() && pins(board, piece, side));
        self.add(Effect::TakesOpenFile, is_rook && is_open && step.from.file() != step.to.file());
        self.add(Effect::TakesSeventhRank, is_rook && square & ranks(7, 7) != 0);
        self.add(Effect::TakesOutpost, step.role == Role::Knight && square & outposts != 0);
        self.add(
            Effect::TakesLongDiagonal,
            step.role == Role::Bishop && LONG_DIAGONALS.contains(step.to) && square & ranks(1, 4) != 0,
        );
        self.add(Effect::Blockades, square & stopped != 0);
        self.add(
            Effect::KingAdvances,
            step.role == Role::King && square & ranks(3, 8) != 0 && !is_middlegame(step.material),
        );
    }

    fn add_those_on_the_pawns(&mut self, replay: &Replay, ply: usize) {
        let step = &replay.steps[ply];
        let [before, after] = [ply - 1, ply].map(|ply| Pawns::of(replay.board(ply), step.side));
        let grows = |of: fn(Pawns) -> u64| {
            of(after).count_ones() > of(before).count_ones()
                || of(after.turned()).count_ones() > of(before.turned()).count_ones()
        };
        self.add(Effect::DoublesPawns, grows(Pawns::doubled));
        self.add(Effect::IsolatesPawn, grows(Pawns::isolated));
        self.add(Effect::MakesPassedPawn, grows(Pawns::passed));
        if step.role == Role::Pawn && step.capture.is_none() {
            let square = 1u64 << seen_by(step.side, step.to);
            let wing = Wing::of(replay.king(ply, !step.side));
            let is_at_the_king = wing != Wing::Centre && wing == Wing::of(step.to) && is_middlegame(step.material);
            self.add(Effect::Breaks, Pawns { ours: square, ..after }.guarded() & after.theirs != 0);
            self.add(Effect::LocksPawns, square & after.rams() != 0);
            self.add(Effect::Storms, is_at_the_king && square & ranks(4, 8) != 0);
            self.add(Effect::PushesPassedPawn, square & after.passed() != 0);
        }
    }

    pub fn of(replay: &Replay, ply: usize) -> Effects {
        let step = &replay.steps[ply];
        let board = replay.board(ply);
        let mut effects = Effects::default();
        if step.role != Role::Pawn {
            effects.add_those_of_a_piece(board, step);
        }
        if step.role == Role::Pawn || step.capture == Some(Role::Pawn) {
            effects.add_those_on_the_pawns(replay, ply);
        }
        let has_pair = |side| step.material.count(side, Role::Bishop) >= 2;
        let are_kings_apart = || Wing::of(step.to).is_opposite(Wing::of(replay.king(ply, !step.side)));
        effects.add(Effect::Forks, forks(board, PlacedPiece { role: step.role, square: step.to }, step.side));
        effects.add(Effect::Checks, step.check);
        effects.add(Effect::Trades, step.takes_piece() && step.captured() == value(step.role));
        effects.add(Effect::TakesQueen, step.capture == Some(Role::Queen));
        effects.add(Effect::LeavesBishopPair, step.capture == Some(Role::Bishop) && has_pair(step.side));
        effects.add(Effect::CastlesOpposite, step.is_castling() && are_kings_apart());
        effects
    }

    /// How many both sets have.
    pub fn shared(self, others: Effects) -> u32 {
        (self.0 & others.0).count_ones()
    }

    pub fn numbers(self) -> impl Iterator<Item = u8> {
        Bitboard(self.0.into()).into_iter().map(u8::from)
    }
}

impl FromIterator<Effects> for Effects {
    fn from_iter<I: IntoIterator<Item = Effects>>(sets: I) -> Effects {
        Effects(sets.into_iter().fold(0, |bits, set| bits | set.0))
    }
}
