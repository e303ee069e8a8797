//! A position that is quick to play through. Most of a replay's time goes on mispredicted branches
//! and on tables that have left the cache, so a plain move here takes neither.

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, CastlingMode, CastlingSide, Chess, Color, File, Move, Position, Role, Setup,
    Square, attacks,
};

use super::{Turn, position_from_setup};

const BACK_RANKS: [u64; 2] = [0xFF << 56, 0xFF];
const ROLES: [Option<Role>; 8] = [
    None,
    Some(Role::Pawn),
    Some(Role::Knight),
    Some(Role::Bishop),
    Some(Role::Rook),
    Some(Role::Queen),
    Some(Role::King),
    None,
];

/// For each square, the squares below and above it on its rank, its file and its two diagonals.
static RAYS: [[[u64; 2]; 4]; 64] = {
    let (mut rays, mut index) = ([[[0; 2]; 4]; 64], 0);
    while index < 64 * 8 {
        let (square, line, sign) = (index / 8, index / 2 % 4, index as i32 % 2 * 2 - 1);
        let (across, up) = [(1, 0), (0, 1), (1, 1), (-1, 1)][line];
        let (mut file, mut rank) = (square as i32 % 8 + sign * across, square as i32 / 8 + sign * up);
        while (file | rank) & !7 == 0 {
            rays[square][line][index % 2] |= 1 << (8 * rank + file);
            (file, rank) = (file + sign * across, rank + sign * up);
        }
        index += 1;
    }
    rays
};

/// The squares along one line, up to the nearest man on each side.
#[inline(always)]
fn slide([below, above]: [u64; 2], occupied: u64) -> u64 {
    let (nearest_below, men_above) = (1 << (below & occupied | 1).ilog2(), above & occupied);
    (men_above ^ men_above.wrapping_sub(nearest_below)) & (below | above)
}

#[derive(Clone)]
pub(crate) struct Table {
    /// By a role's number. The first takes the captures of nothing, and is never read.
    roles: [u64; 8],
    sides: [u64; 2],
    /// The number of the role on each square.
    squares: [u8; 64],
    pub turn: Color,
    pub castling: Bitboard,
    /// The square that a pawn has just passed over.
    passed: u64,
    mode: CastlingMode,
}

impl Table {
    pub fn new(position: &Chess) -> Table {
        let (board, castles, mut roles, mut squares) = (position.board(), position.castles(), [0; 8], [0; 64]);
        for role in Role::ALL {
            roles[role as usize] = board.by_role(role).0;
            board.by_role(role).for_each(|square| squares[usize::from(square)] = role as u8);
        }
        let (sides, passed) =
            ([board.black().0, board.white().0], position.maybe_ep_square().map_or(0, |square| 1 << u8::from(square)));
        Table {
            roles,
            sides,
            squares,
            turn: position.turn(),
            castling: castles.castling_rights(),
            passed,
            mode: castles.mode(),
        }
    }

    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        Bitboard(self.roles[role as usize])
    }

    #[inline(always)]
    pub fn by_color(&self, side: Color) -> Bitboard {
        Bitboard(self.sides[side as usize])
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        Bitboard(self.sides[0] | self.sides[1])
    }

    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        ROLES[usize::from(self.squares[usize::from(square)] & 7)]
    }

    pub fn passed(&self) -> Option<Square> {
        Bitboard(self.passed).first()
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        let [_, pawn, knight, bishop, rook, queen, king, _] = self.roles;
        let roles = ByRole {
            pawn: Bitboard(pawn),
            knight: Bitboard(knight),
            bishop: Bitboard(bishop),
            rook: Bitboard(rook),
            queen: Bitboard(queen),
            king: Bitboard(king),
        };
        let sides = ByColor { black: Bitboard(self.sides[0]), white: Bitboard(self.sides[1]) };
        Board::try_from_bitboards(roles, sides).unwrap_or(const { Board::empty() })
    }

    /// Without the move counters.
    pub fn position(&self) -> Option<Chess> {
        let setup = Setup {
            board: self.board(),
            turn: self.turn,
            castling_rights: self.castling,
            ep_square: self.passed(),
            ..Setup::empty()
        };
        position_from_setup(setup, self.mode).ok()
    }

    /// The pieces of both sides that attack a square.
    #[inline(always)]
    fn pieces_on(&self, square: Square) -> u64 {
        let ([rank, file, rising, falling], occupied) = (RAYS[usize::from(square)], self.occupied().0);
        let [_, _, knights, bishops, rooks, queens, kings, _] = self.roles;
        (slide(rank, occupied) | slide(file, occupied)) & (rooks | queens)
            | (slide(rising, occupied) | slide(falling, occupied)) & (bishops | queens)
            | attacks::knight_attacks(square).0 & knights
            | attacks::king_attacks(square).0 & kings
    }

    /// The men of the side to move that reach a square, pins and en passant aside.
    #[inline(always)]
    pub fn movers(&self, to: Square) -> Bitboard {
        let (occupied, target, us) = (self.occupied().0, 1u64 << u8::from(to), self.turn as usize);
        let (back, fourth_rank) = ([8, 56][us], [0xFF << 32, 0xFF << 24][us]);
        let pushers =
            target.rotate_left(back) | ((target & fourth_rank).rotate_left(back) & !occupied).rotate_left(back);
        let pawns =
            std::hint::select_unpredictable(occupied & target != 0, attacks::pawn_attacks(!self.turn, to).0, pushers);
        Bitboard((self.pieces_on(to) | pawns & self.roles[Role::Pawn as usize]) & self.sides[us])
    }

    /// Whether the enemies of `side` attack a square.
    #[inline(always)]
    fn is_unsafe(&self, square: Square, side: Color) -> bool {
        (self.pieces_on(square) | attacks::pawn_attacks(side, square).0 & self.roles[Role::Pawn as usize])
            & self.sides[!side as usize]
            != 0
    }

    #[inline(always)]
    pub fn is_in_check(&self, side: Color) -> bool {
        self.is_unsafe(Square::new((self.by_role(Role::King) & self.by_color(side)).0.trailing_zeros() & 63), side)
    }

    /// The move if it is legal, and `None` also in Chess960.
    pub fn usual_castling(&self, wing: CastlingSide) -> Option<Move> {
        let on = |file| Square::from_coords(file, self.turn.backrank());
        let (king, rook) = (on(File::E), on(if wing.is_king_side() { File::H } else { File::A }));
        let path = [king, wing.rook_to(self.turn), wing.king_to(self.turn)];
        let is_legal = self.mode.is_standard()
            && self.castling.contains(rook)
            && !attacks::between(king, rook).intersects(self.occupied())
            && !path.into_iter().any(|square| self.is_unsafe(square, self.turn));
        is_legal.then_some(Move::Castle { king, rook })
    }

    #[inline(always)]
    fn lift(&mut self, square: Square) {
        let (bit, role) = (1 << u8::from(square), std::mem::take(&mut self.squares[usize::from(square)]));
        self.roles[usize::from(role & 7)] &= !bit;
        self.sides = [self.sides[0] & !bit, self.sides[1] & !bit];
        self.castling &= Bitboard(!bit);
    }

    #[inline(always)]
    fn put(&mut self, square: Square, role: Role) {
        self.squares[usize::from(square)] = role as u8;
        self.roles[role as usize] |= 1 << u8::from(square);
        self.sides[self.turn as usize] |= 1 << u8::from(square);
    }

    /// Moves a man, which becomes `role`, and takes whatever stands in its place.
    #[inline(always)]
    pub fn shift(&mut self, from: Square, to: Square, role: Role) {
        self.lift(from);
        self.lift(to);
        self.put(to, role);
        let (from, to) = (u8::from(from), u8::from(to));
        self.castling &= Bitboard(!(BACK_RANKS[self.turn as usize] * u64::from(role == Role::King)));
        self.passed = u64::from((role == Role::Pawn) & (from ^ to == 16)) << ((from + to) / 2);
        self.turn = !self.turn;
    }

    #[inline(always)]
    pub fn play(&mut self, turn: Turn) {
        match turn {
            Turn::Move(Move::Normal { role, from, to, promotion, .. }) => {
                self.shift(from, to, promotion.unwrap_or(role))
            }
            Turn::Move(Move::EnPassant { from, to }) => {
                self.lift(Square::from_coords(to.file(), from.rank()));
                self.shift(from, to, Role::Pawn);
            }
            Turn::Move(Move::Castle { king, rook }) => {
                let wing = CastlingSide::from_queen_side(rook < king);
                let [king_to, rook_to] =
                    [wing.king_to_file(), wing.rook_to_file()].map(|file| Square::from_coords(file, king.rank()));
                [king, rook, rook_to].into_iter().for_each(|square| self.lift(square));
                self.put(rook_to, Role::Rook);
                self.shift(king_to, king_to, Role::King);
            }
            Turn::Move(Move::Put { .. }) | Turn::Pass => (self.turn, self.passed) = (!self.turn, 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_turns;

    #[test]
    fn random_games_go_as_they_do_in_shakmaty() {
        for seed in 0..300 {
            let (mut position, turns) = random_turns(seed);
            let mut table = Table::new(&position);
            for turn in turns {
                for legal in position.legal_moves().iter().filter(|legal| matches!(legal, Move::Normal { .. })) {
                    assert!(table.movers(legal.to()).contains(legal.from().unwrap()));
                }
                for wing in CastlingSide::ALL.into_iter().filter(|_| position.castles().mode().is_standard()) {
                    assert_eq!(table.usual_castling(wing), position.castling_moves(wing).first().copied());
                }
                turn.play(&mut position);
                table.play(turn);
                assert_eq!(
                    (&table.board(), table.castling, table.passed()),
                    (position.board(), position.castles().castling_rights(), position.maybe_ep_square())
                );
                assert_eq!((table.turn, table.is_in_check(table.turn)), (position.turn(), position.is_check()));
            }
        }
    }
}
