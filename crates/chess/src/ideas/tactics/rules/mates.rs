//! The mates that have names.

use shakmaty::{Bitboard, Board, Color, File, Role, Square, attacks};

use crate::{
    game::attackers,
    ideas::{
        Motif,
        tactics::{HalfMove, PlacedPiece, Tactic, pieces::bearing_on},
    },
};

/// A mated king, and one piece that checks it.
struct Mate<'a> {
    board: &'a Board,
    attacker: Color,
    king: Square,
    checker: PlacedPiece,
}

impl Mate<'_> {
    fn around_king(&self) -> Bitboard {
        attacks::king_attacks(self.king)
    }

    /// The squares beside the king that its own pieces leave free.
    fn flights(&self) -> Bitboard {
        self.around_king() & !self.board.by_color(!self.attacker)
    }

    /// The attacker's pieces of one role that bear on a square.
    fn covering(&self, square: Square, role: Role) -> Bitboard {
        bearing_on(self.board, square, self.attacker) & self.board.by_role(role)
    }

    fn is_by_heavy_piece(&self) -> bool {
        matches!(self.checker.role, Role::Rook | Role::Queen)
    }

    fn is_by_rook_in_contact(&self) -> bool {
        self.checker.role == Role::Rook && self.around_king().contains(self.checker.square)
    }

    /// A rook or queen mates along the king's first rank, and his own pieces bar the way forward.
    fn is_back_rank(&self) -> bool {
        let rank = (!self.attacker).backrank();
        let is_along_rank = self.king.rank() == rank && self.checker.square.rank() == rank;
        let is_from_his_corner = (self.checker.square.file() > self.king.file()) == (self.king.file() > File::D)
            && Bitboard::CORNERS.contains(self.checker.square);
        self.is_by_heavy_piece() && is_along_rank && !is_from_his_corner && self.flights().is_subset(rank)
    }

    /// A knight mates a king that is walled in by his own pieces.
    fn is_smothered(&self) -> bool {
        self.checker.role == Role::Knight && self.flights().is_empty()
    }

    /// A rook or queen mates along the edge file. The king's own piece stands beside him, and a knight takes
    /// the squares on either side of that piece.
    fn is_anastasia(&self) -> bool {
        let file = self.king.file();
        let is_along_edge = matches!(file, File::A | File::H) && self.checker.square.file() == file;
        let inward = if file == File::A { 1 } else { -1 };
        let holds = |files: i32, pieces: Bitboard| {
            self.king.offset(files * inward).is_some_and(|square| pieces.contains(square))
        };
        self.is_by_heavy_piece()
            && is_along_edge
            && holds(1, self.board.by_color(!self.attacker))
            && holds(3, self.board.by_piece(Role::Knight.of(self.attacker)))
    }

    /// A rook mates a cornered king from the next square. A knight guards the rook and the last flight.
    fn is_arabian(&self) -> bool {
        let is_on_diagonal = |knight: Square| {
            knight.file().distance(self.king.file()) == 2 && knight.rank().distance(self.king.rank()) == 2
        };
        Bitboard::CORNERS.contains(self.king)
            && self.is_by_rook_in_contact()
            && self.covering(self.checker.square, Role::Knight).into_iter().any(is_on_diagonal)
    }

    /// Two bishops on crossing diagonals mate, with only the king's own pieces to help them.
    fn is_boden(&self) -> bool {
        let bishops = self.board.by_piece(Role::Bishop.of(self.attacker));
        let is_left = |bishop: Square| bishop.file() < self.king.file();
        let crosses = |other: Square| is_left(other) != is_left(self.checker.square);
        let is_covered = |flight: Square| {
            attackers(self.board, flight, self.attacker, self.board.occupied().without(self.king)).intersects(bishops)
        };
        let helpers =
            self.flights().into_iter().fold(Bitboard::EMPTY, |all, flight| all | self.covering(flight, Role::Bishop));
        self.checker.role == Role::Bishop
            && self.flights().into_iter().all(is_covered)
            && helpers.without(self.checker.square).into_iter().any(crosses)
    }

    /// A queen mates from the next square on a diagonal. The two flights that she does not reach, which
    /// spread behind the king like a tail, hold his own pieces.
    fn is_dovetail(&self) -> bool {
        let queen = self.checker.square;
        let is_diagonal = queen.file() != self.king.file() && queen.rank() != self.king.rank();
        let tail = self.around_king() & attacks::knight_attacks(queen);
        self.checker.role == Role::Queen
            && self.around_king().contains(queen)
            && is_diagonal
            && tail.count() == 2
            && !tail.intersects(self.flights())
    }

    /// A rook mates from the next square, guarded by a knight beside the king that a pawn guards in turn.
    fn is_hook(&self) -> bool {
        let knights = self.covering(self.checker.square, Role::Knight) & self.around_king();
        self.is_by_rook_in_contact() && knights.into_iter().any(|knight| self.covering(knight, Role::Pawn).any())
    }

    fn motif(&self) -> Option<Motif> {
        let patterns = [
            (Motif::SmotheredMate, self.is_smothered()),
            (Motif::BackRankMate, self.is_back_rank()),
            (Motif::AnastasiaMate, self.is_anastasia()),
            (Motif::HookMate, self.is_hook()),
            (Motif::ArabianMate, self.is_arabian()),
            (Motif::BodenMate, self.is_boden()),
            (Motif::DovetailMate, self.is_dovetail()),
        ];
        patterns.into_iter().find_map(|(motif, holds)| holds.then_some(motif))
    }
}

pub(super) fn named_mate(mating: &HalfMove) -> Option<Tactic> {
    let king = mating.enemy_king();
    PlacedPiece::all_on(&mating.after, mating.checkers()).find_map(|checker| {
        let mate = Mate { board: &mating.after, attacker: mating.side, king: king.square, checker };
        Some(Tactic::new(mate.motif()?, mating, mating, king).by(checker))
    })
}
