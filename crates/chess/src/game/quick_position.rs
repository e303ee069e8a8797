//! A position that is quick to play through. A plain move takes no branch and no write to a place that depends on
//! the move, since each of those stalls the processor.

use std::hint::select_unpredictable;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, CastlingMode, CastlingSide, Chess, Color, File, Move, Position, Role, Setup,
    Square, attacks,
};

use super::{
    Turn,
    geometry::{Approaches, approaches, is_in_line},
    position_from_setup,
};

/// The roles of all pieces in three bitboards, so that a move changes the same three words whoever makes it.
///
/// | Role | `diagonal` | `straight` | `short` |
/// | --- | --- | --- | --- |
/// | Bishop | yes | | |
/// | Rook | | yes | |
/// | Queen | yes | yes | |
/// | Knight | | | yes |
/// | Pawn | yes | | yes |
/// | King | | yes | yes |
#[derive(Clone, Copy, Default)]
struct Planes {
    diagonal: u64,
    straight: u64,
    short: u64,
}

impl Planes {
    /// With a piece of one role on every square.
    #[inline(always)]
    fn filled_with(role: Role) -> Planes {
        let all_if = |is_set: bool| u64::from(is_set).wrapping_neg();
        Planes {
            diagonal: all_if(matches!(role, Role::Bishop | Role::Queen | Role::Pawn)),
            straight: all_if(matches!(role, Role::Rook | Role::Queen | Role::King)),
            short: all_if(matches!(role, Role::Knight | Role::Pawn | Role::King)),
        }
    }

    #[inline(always)]
    fn map(self, change: impl Fn(u64) -> u64) -> Planes {
        Planes { diagonal: change(self.diagonal), straight: change(self.straight), short: change(self.short) }
    }

    /// The squares must be empty.
    fn add(&mut self, role: Role, squares: u64) {
        let pieces = Planes::filled_with(role).map(|plane| plane & squares);
        self.diagonal |= pieces.diagonal;
        self.straight |= pieces.straight;
        self.short |= pieces.short;
    }

    #[inline(always)]
    fn role_at(self, square: Square) -> Option<Role> {
        use Role::*;
        const BY_BITS: [Option<Role>; 8] =
            [None, Some(Bishop), Some(Rook), Some(Queen), Some(Knight), Some(Pawn), Some(King), None];
        let bit = self.map(|plane| plane >> u8::from(square) & 1);
        BY_BITS[(bit.diagonal + 2 * bit.straight + 4 * bit.short) as usize]
    }

    #[inline(always)]
    fn by_role(self, role: Role) -> u64 {
        let wanted = Planes::filled_with(role);
        !((self.diagonal ^ wanted.diagonal) | (self.straight ^ wanted.straight) | (self.short ^ wanted.short))
    }

    #[inline(always)]
    fn pawns(self) -> u64 {
        self.short & self.diagonal
    }

    #[inline(always)]
    fn knights(self) -> u64 {
        self.short & !(self.diagonal | self.straight)
    }

    #[inline(always)]
    fn kings(self) -> u64 {
        self.short & self.straight
    }

    #[inline(always)]
    fn bishops_and_queens(self) -> u64 {
        self.diagonal & !self.short
    }

    #[inline(always)]
    fn rooks_and_queens(self) -> u64 {
        self.straight & !self.short
    }

    /// The pawns on `pawn_origins`, and the knights and kings that are one move from a square.
    #[inline(always)]
    fn steppers(self, near: &Approaches, pawn_origins: u64) -> u64 {
        self.pawns() & pawn_origins | self.kings() & near.kings | self.knights() & near.knights
    }
}

#[derive(Clone)]
pub struct QuickPosition {
    planes: Planes,
    /// The pieces of the side to move, and the others.
    us: u64,
    them: u64,
    pub turn: Color,
    /// The rooks that could castle at the start, and where the kings stood then.
    first_castling_rooks: u64,
    first_kings: u64,
    /// The squares that any move has left or come to.
    touched: u64,
    /// The two squares of the last move.
    last_move: u64,
    mode: CastlingMode,
}

impl QuickPosition {
    pub fn new(position: &Chess) -> QuickPosition {
        let mut planes = Planes::default();
        for role in Role::ALL {
            planes.add(role, position.board().by_role(role).0);
        }
        let passed = position.maybe_ep_square().map_or(0, |square| Bitboard::from(square).0);
        QuickPosition {
            planes,
            us: position.us().0,
            them: position.them().0,
            turn: position.turn(),
            first_castling_rooks: position.castles().castling_rights().0,
            first_kings: position.board().kings().0,
            touched: 0,
            last_move: passed << 8 | passed >> 8,
            mode: position.castles().mode(),
        }
    }

    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        Bitboard(self.planes.by_role(role))
    }

    #[inline(always)]
    pub fn by_color(&self, side: Color) -> Bitboard {
        Bitboard(select_unpredictable(side == self.turn, self.us, self.them))
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        Bitboard(self.us | self.them)
    }

    /// No move may come to one of our own pieces, or take a king.
    #[inline(always)]
    pub fn is_closed(&self, square: Square) -> bool {
        Bitboard(self.us | self.planes.kings()).contains(square)
    }

    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.planes.role_at(square)
    }

    /// The square that a pawn has just passed over.
    pub fn passed(&self) -> Option<Square> {
        let between = Bitboard(self.last_move << 8 & self.last_move >> 8);
        between.first().filter(|_| self.planes.pawns() & self.last_move != 0)
    }

    /// That square, if a pawn may take there.
    pub fn legal_en_passant(&self) -> Option<Square> {
        let passed = self.passed()?;
        let takers = attacks::pawn_attacks(!self.turn, passed) & Bitboard(self.us & self.planes.pawns());
        takers.any().then(|| self.to_chess()?.legal_ep_square())?
    }

    /// The rooks that may still castle.
    pub fn castling(&self) -> Bitboard {
        let unmoved_rooks = Bitboard(self.first_castling_rooks & !self.touched);
        let unmoved_kings = Bitboard(self.first_kings & !self.touched);
        let king_has_stayed = |side: &Color| (self.by_color(*side) & unmoved_kings).intersects(side.backrank());
        let sides = Color::ALL.into_iter().filter(king_has_stayed);
        sides.fold(Bitboard::EMPTY, |rooks, side| rooks | (unmoved_rooks & side.backrank()))
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        let Planes { diagonal, straight, short } = self.planes;
        let roles = ByRole {
            pawn: Bitboard(self.planes.pawns()),
            knight: Bitboard(self.planes.knights()),
            bishop: Bitboard(diagonal & !(straight | short)),
            rook: Bitboard(straight & !(diagonal | short)),
            queen: Bitboard(diagonal & straight),
            king: Bitboard(self.planes.kings()),
        };
        let sides = ByColor { black: self.by_color(Color::Black), white: self.by_color(Color::White) };
        Board::try_from_bitboards(roles, sides).unwrap_or(const { Board::empty() })
    }

    /// Without the move counters.
    pub fn to_chess(&self) -> Option<Chess> {
        let setup = Setup {
            board: self.board(),
            turn: self.turn,
            castling_rights: self.castling(),
            ep_square: self.passed(),
            ..Setup::empty()
        };
        position_from_setup(setup, self.mode).ok()
    }

    /// The pieces of the side to move that would reach a square if nothing stood between, en passant aside.
    #[inline(always)]
    pub fn movers(&self, to: Square) -> Bitboard {
        let near = approaches(to);
        let is_capture = self.occupied().contains(to);
        let pawn_origins = select_unpredictable(is_capture, near.pawn_captures(self.turn), near.pawn_pushes(self.turn));
        let sliders = self.planes.bishops_and_queens() & near.diagonal | self.planes.rooks_and_queens() & near.straight;
        Bitboard(self.us & (self.planes.steppers(near, pawn_origins) | sliders))
    }

    /// Whether the enemies of `side` attack a square.
    #[inline(always)]
    fn is_unsafe(&self, square: Square, side: Color) -> bool {
        let near = approaches(square);
        let enemies = self.planes.map(|plane| plane & self.by_color(!side).0);
        (enemies.steppers(near, near.pawn_captures(!side)) != 0)
            | is_in_line(square, enemies.rooks_and_queens(), enemies.bishops_and_queens(), self.occupied().0)
    }

    #[inline(always)]
    pub fn is_in_check(&self, side: Color) -> bool {
        let king = self.planes.kings() & self.by_color(side).0;
        self.is_unsafe(Square::new(king.trailing_zeros() % 64), side)
    }

    /// The move if it is legal, and `None` also in Chess960.
    pub fn usual_castling(&self, wing: CastlingSide) -> Option<Move> {
        let on = |file| Square::from_coords(file, self.turn.backrank());
        let king = on(File::E);
        let rook = on(if wing.is_king_side() { File::H } else { File::A });
        let path = [king, wing.rook_to(self.turn), wing.king_to(self.turn)];
        let is_legal = self.mode.is_standard()
            && self.castling().contains(rook)
            && !attacks::between(king, rook).intersects(self.occupied())
            && !path.into_iter().any(|square| self.is_unsafe(square, self.turn));
        is_legal.then_some(Move::Castle { king, rook })
    }

    fn lift(&mut self, square: Square) {
        let bit = Bitboard::from(square).0;
        self.planes = self.planes.map(|plane| plane & !bit);
        self.us &= !bit;
        self.them &= !bit;
        self.touched |= bit;
    }

    /// Puts a piece of the side to move on an empty square.
    fn put(&mut self, square: Square, role: Role) {
        let bit = Bitboard::from(square).0;
        self.planes.add(role, bit);
        self.us |= bit;
    }

    #[inline(always)]
    fn end_turn(&mut self, last_move: u64) {
        std::mem::swap(&mut self.us, &mut self.them);
        self.turn = !self.turn;
        self.last_move = last_move;
    }

    /// Moves a piece of the side to move to another square, and takes whatever enemy stands there.
    #[inline(always)]
    pub fn shift(&mut self, from: Square, to: Square) {
        let both = Bitboard::from(from).with(to).0;
        self.planes = self.planes.map(|plane| plane & !both | (plane >> u8::from(from) & 1) << u8::from(to));
        self.us ^= both;
        self.them &= !both;
        self.touched |= both;
        self.end_turn(both);
    }

    pub fn play(&mut self, turn: Turn) {
        match turn {
            Turn::Move(Move::Normal { role, from, to, promotion, .. }) => {
                self.lift(from);
                self.lift(to);
                self.put(from, promotion.unwrap_or(role));
                self.shift(from, to);
            }
            Turn::Move(Move::EnPassant { from, to }) => {
                self.lift(Square::from_coords(to.file(), from.rank()));
                self.shift(from, to);
            }
            Turn::Move(Move::Castle { king, rook }) => {
                let wing = CastlingSide::from_queen_side(rook < king);
                let king_to = Square::from_coords(wing.king_to_file(), king.rank());
                let rook_to = Square::from_coords(wing.rook_to_file(), king.rank());
                for square in [king, rook, rook_to, king_to] {
                    self.lift(square);
                }
                self.put(rook_to, Role::Rook);
                self.put(king_to, Role::King);
                self.end_turn(0);
            }
            Turn::Move(Move::Put { .. }) | Turn::Pass => self.end_turn(0),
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
            let mut quick = QuickPosition::new(&position);
            for turn in turns {
                for legal in position.legal_moves().iter().filter(|legal| matches!(legal, Move::Normal { .. })) {
                    assert!(quick.movers(legal.to()).contains(legal.from().unwrap()));
                }
                for wing in CastlingSide::ALL.into_iter().filter(|_| position.castles().mode().is_standard()) {
                    assert_eq!(quick.usual_castling(wing), position.castling_moves(wing).first().copied());
                }
                turn.play(&mut position);
                quick.play(turn);
                assert_eq!(&quick.board(), position.board());
                assert_eq!(quick.castling(), position.castles().castling_rights());
                assert_eq!(quick.passed(), position.maybe_ep_square());
                assert_eq!(quick.legal_en_passant(), position.legal_ep_square());
                assert_eq!(quick.turn, position.turn());
                assert_eq!(quick.is_in_check(quick.turn), position.is_check());
            }
        }
    }
}
