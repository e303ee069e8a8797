//! What the net is told about a position. Each input is a fact that holds or does not, and has a
//! row of weights. Each side has its own list of facts, seen from its own end of the board.
//!
//! The placements say where each piece stands, and change little with a move. The relations say what
//! a side's pieces bear on, which a net this small could not learn from squares alone.

use shakmaty::{Bitboard, Board, Color, File, Piece, Rank, Role, Square, attacks};

use crate::game::{exchange::value, moves_of, passed_pawns, role_at};

/// Two colours of six roles on 64 squares.
pub const PLACEMENTS: usize = 768;
/// There is a set of placements for each part of the board that a side's own king may be in.
pub const KING_ZONES: usize = 4;

// Where each kind of relation starts among the rows.
const TURN: usize = KING_ZONES * PLACEMENTS;
const MOBILITY: usize = TURN + 2;
const KING_ATTACKER: usize = MOBILITY + 4 * 16;
const SAFE_CHECK: usize = KING_ATTACKER + 4 * 3;
const WEAK_SQUARES: usize = SAFE_CHECK + 4 * 2;
const FLIGHTS: usize = WEAK_SQUARES + 5;
const THREAT: usize = FLIGHTS + 5;
const PIN: usize = THREAT + 5 * 5 * 2;
const PASSER: usize = PIN + 5;
pub const INPUTS: usize = PASSER + 8 * 3;

const PIECES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// The board as one side sees it: from its own end, and mirrored so that its king is on the right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Perspective {
    side: Color,
    /// The bits of a square's number that change.
    flip: usize,
    zone: usize,
}

impl Perspective {
    #[inline(always)]
    pub fn of(board: &Board, side: Color) -> Perspective {
        let king = king_of(board, side);
        let is_on_left = king.file() < File::E;
        let is_on_wing = !(File::D..=File::E).contains(&king.file());
        let zone = match side.relative_rank(king.rank()) {
            Rank::First if is_on_wing => 0,
            Rank::First => 1,
            Rank::Second => 2,
            _ => 3,
        };
        Perspective { side, flip: side.fold_wb(0, 0o70) | if is_on_left { 0o07 } else { 0 }, zone }
    }

    #[inline(always)]
    pub fn placement(self, piece: Piece, square: Square) -> usize {
        let kind = 6 * usize::from(piece.color != self.side) + from_pawn(piece.role);
        self.zone * PLACEMENTS + 64 * kind + (usize::from(square) ^ self.flip)
    }
}

/// A side's relations. A board crowded with promoted pieces may have more than fit; the rest are left out.
pub struct Relations {
    inputs: [u16; 64],
    count: usize,
}

impl Relations {
    /// Those of the side to move, and those of the other.
    #[inline(always)]
    pub fn of_both(board: &Board, turn: Color) -> [Relations; 2] {
        let mut mover = Relations { inputs: [0; 64], count: 0 };
        let mut waiter = Relations { inputs: [0; 64], count: 0 };
        let mover_army = mover.note_pieces(board, turn);
        let waiter_army = waiter.note_pieces(board, !turn);
        mover.note_pressure(board, &mover_army, &waiter_army, true);
        waiter.note_pressure(board, &waiter_army, &mover_army, false);
        [mover, waiter]
    }

    #[inline(always)]
    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        self.inputs[..self.count].iter().map(|&input| input.into())
    }

    #[inline(always)]
    fn note_if(&mut self, holds: bool, input: usize) {
        if let Some(slot) = self.inputs.get_mut(self.count) {
            *slot = input as u16;
            self.count += usize::from(holds);
        }
    }

    #[inline(always)]
    fn note(&mut self, input: usize) {
        self.note_if(true, input);
    }

    /// Notes how freely each piece moves and whether it bears on the enemy king.
    #[inline(always)]
    fn note_pieces(&mut self, board: &Board, side: Color) -> AttackMaps {
        let own = board.by_color(side);
        let open = !own & !pawn_attacks(board, !side);
        let enemy_ring = attacks::king_attacks(king_of(board, !side));
        let mut by_piece = [Bitboard::EMPTY; 4];
        for (number, role) in PIECES.into_iter().enumerate() {
            for square in own & board.by_role(role) {
                let moves = moves_of(role, square, board.occupied());
                by_piece[number] |= moves;
                // A queen has twice as many moves as the others.
                let mobility = (moves & open).count() >> u32::from(role == Role::Queen);
                self.note(MOBILITY + 16 * number + mobility);
                let on_ring = (moves & enemy_ring).count().min(3);
                self.note_if(on_ring > 0, KING_ATTACKER + 3 * number + on_ring - 1);
            }
        }
        let [knights, bishops, rooks, queens] = by_piece;
        let pawns = pawn_attacks(board, side);
        let without_king = pawns | knights | bishops | rooks | queens;
        AttackMaps {
            side,
            pawns,
            by_piece,
            without_king,
            all: without_king | attacks::king_attacks(king_of(board, side)),
        }
    }

    #[inline(always)]
    fn note_pressure(&mut self, board: &Board, ours: &AttackMaps, theirs: &AttackMaps, is_to_move: bool) {
        self.note(TURN + usize::from(is_to_move));
        self.note_king_danger(board, ours, theirs, is_to_move);
        self.note_threats(board, ours, theirs, is_to_move);
        self.note_pins(board, ours.side);
        self.note_passers(board, ours, theirs);
    }

    #[inline(always)]
    fn note_king_danger(&mut self, board: &Board, ours: &AttackMaps, theirs: &AttackMaps, is_to_move: bool) {
        let king = king_of(board, theirs.side);
        let ring = attacks::king_attacks(king);
        let safe = !board.by_color(ours.side) & !theirs.all;
        for (number, role) in PIECES.into_iter().enumerate() {
            let checks = moves_of(role, king, board.occupied()) & ours.by_piece[number] & safe;
            self.note_if(checks.any(), SAFE_CHECK + 2 * number + usize::from(is_to_move));
        }
        self.note(WEAK_SQUARES + (ring & ours.all & !theirs.without_king).count().min(4));
        self.note(FLIGHTS + (ring & !ours.all & !board.by_color(theirs.side)).count().min(4));
    }

    /// Each enemy piece under attack, by its cheapest attacker and whether it is defended.
    #[inline(always)]
    fn note_threats(&mut self, board: &Board, ours: &AttackMaps, theirs: &AttackMaps, is_to_move: bool) {
        const ATTACKERS: [Role; 5] = [Role::Pawn, Role::Knight, Role::Rook, Role::Queen, Role::King];
        let [knights, bishops, rooks, _] = ours.by_piece;
        let up_to_minors = ours.pawns | knights | bishops;
        let reaches = [ours.pawns, up_to_minors, up_to_minors | rooks, ours.without_king];
        for square in board.by_color(theirs.side) & ours.all & !board.kings() {
            let victim = role_on(board, square);
            let attacker = reaches.iter().filter(|reach| !reach.contains(square)).count();
            let is_defended = theirs.all.contains(square);
            // Whether the side to move can really win a piece is for the search to find out.
            let is_prey = !is_defended | (value(ATTACKERS[attacker]) < value(victim));
            let input = THREAT + 10 * from_pawn(victim) + 2 * attacker + usize::from(is_defended);
            self.note_if(!(is_to_move & is_prey), input);
        }
    }

    /// Each enemy piece that is pinned to its king.
    #[inline(always)]
    fn note_pins(&mut self, board: &Board, side: Color) {
        let king = king_of(board, !side);
        let in_line = moves_of(Role::Rook, king, Bitboard::EMPTY) & board.rooks_and_queens()
            | moves_of(Role::Bishop, king, Bitboard::EMPTY) & board.bishops_and_queens();
        for pinner in in_line & board.by_color(side) {
            if let Some(pinned) = (attacks::between(pinner, king) & board.occupied()).single_square() {
                self.note_if(board.by_color(!side).contains(pinned), PIN + from_pawn(role_on(board, pinned)));
            }
        }
    }

    /// Each passed pawn, by its rank and whether the square before it is free, attacked or taken.
    #[inline(always)]
    fn note_passers(&mut self, board: &Board, ours: &AttackMaps, theirs: &AttackMaps) {
        let side = ours.side;
        let from_our_end = |squares: Bitboard| side.fold_wb(squares, squares.flip_vertical());
        for pawn in passed_pawns(board, side) {
            let stop = from_our_end(Bitboard(from_our_end(pawn.into()).0 << 8));
            let hindrance = usize::from(stop.intersects(theirs.all | board.occupied()))
                + usize::from(stop.intersects(board.occupied()));
            self.note(PASSER + 3 * usize::from(side.relative_rank(pawn.rank())) + hindrance);
        }
    }
}

/// The squares that one side attacks.
struct AttackMaps {
    side: Color,
    pawns: Bitboard,
    /// In the order of `PIECES`.
    by_piece: [Bitboard; 4],
    without_king: Bitboard,
    all: Bitboard,
}

#[inline(always)]
fn pawn_attacks(board: &Board, side: Color) -> Bitboard {
    let pawns = board.by_piece(Role::Pawn.of(side));
    let beside = (pawns & !Bitboard::from(File::A)).0 >> 1 | (pawns & !Bitboard::from(File::H)).0 << 1;
    Bitboard(side.fold_wb(beside << 8, beside >> 8))
}

#[inline(always)]
fn king_of(board: &Board, side: Color) -> Square {
    board.king_of(side).unwrap_or(Square::A1)
}

/// For a square that is known to be occupied.
#[inline(always)]
pub(super) fn role_on(board: &Board, square: Square) -> Role {
    role_at(board, square).unwrap_or(Role::Pawn)
}

#[inline(always)]
fn from_pawn(role: Role) -> usize {
    role as usize - Role::Pawn as usize
}
