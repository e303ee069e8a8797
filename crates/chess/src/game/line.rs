//! A starting position and the moves from it, in about a byte a move.
//!
//! Stability: these bytes are stored and ids are hashed from them, so they never change.
//!
//! A byte of flags comes first, then a byte of length and a FEN if the game has its own start, and then the moves.
//! Each byte of a move holds a square in its low six bits, and a choice from 0 to 3 in its high two.
//!
//! | Form | First byte | Second byte |
//! | --- | --- | --- |
//! | Short | The target, and which of the pieces that could reach it moves, counted from a1 | None |
//! | Long | The target, and the choice 3 | The origin, and which piece a pawn becomes |
//!
//! A piece "could reach" a square if it would with nothing between. The long form serves for the fourth such piece and
//! later ones, castling (the king goes to its rook), en passant, promotions and null moves (the origin is the target).

mod arrivals;
mod packer;

use std::sync::LazyLock;

use shakmaty::{Bitboard, CastlingMode, CastlingSide, Chess, Move, Position, Role, Square, fen::Fen};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub use self::{
    arrivals::Arrivals,
    packer::{LineBuilder, Packer},
};
use super::{MovesId, QuickPosition, Turn, position_from_setup};

const HAS_FEN: u8 = 1;
const CHESS960: u8 = 2;
/// The choice that says that a second byte follows.
const LONG_FORM: u8 = 3;
const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// One byte of a move.
#[derive(Clone, Copy)]
struct MoveByte {
    square: Square,
    choice: u8,
}

impl MoveByte {
    #[inline(always)]
    fn read(byte: u8) -> MoveByte {
        MoveByte { square: Square::new(u32::from(byte & 63)), choice: byte >> 6 }
    }

    #[inline(always)]
    fn written(self) -> u8 {
        self.choice << 6 | u8::from(self.square)
    }
}

#[derive(Clone, Copy, Debug)]
enum Manner {
    Plain,
    EnPassant,
    /// With the rook on this square.
    Castling(Square),
    Pass,
}

/// A turn, laid flat. Castling is a move of the king, and a null move leaves him where he is.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub role: Role,
    pub from: Square,
    pub to: Square,
    pub capture: Option<Role>,
    pub promotion: Option<Role>,
    manner: Manner,
}

impl Played {
    pub fn pass(king: Square) -> Played {
        Played { role: Role::King, from: king, to: king, capture: None, promotion: None, manner: Manner::Pass }
    }

    pub fn is_castling(self) -> bool {
        matches!(self.manner, Manner::Castling(_))
    }

    pub fn turn(self) -> Turn {
        let Played { role, from, to, capture, promotion, manner } = self;
        match manner {
            Manner::Plain => Turn::Move(Move::Normal { role, from, capture, to, promotion }),
            Manner::EnPassant => Turn::Move(Move::EnPassant { from, to }),
            Manner::Castling(rook) => Turn::Move(Move::Castle { king: from, rook }),
            Manner::Pass => Turn::Pass,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line(Box<[u8]>);

/// A line's bytes, taken apart.
#[derive(Clone, Copy)]
struct Parts<'a> {
    flags: u8,
    fen: Option<&'a [u8]>,
    moves: &'a [u8],
}

enum Start {
    Usual,
    Own(Chess),
    Damaged,
}

impl Parts<'_> {
    /// Damaged bytes give no moves.
    fn of(bytes: &[u8]) -> Parts<'_> {
        match *bytes {
            [flags, length, ref rest @ ..] if flags & HAS_FEN != 0 => {
                let (fen, moves) = rest.split_at_checked(usize::from(length)).unwrap_or_default();
                Parts { flags, fen: Some(fen), moves }
            }
            [flags, ref moves @ ..] => Parts { flags, fen: None, moves },
            [] => Parts { flags: 0, fen: None, moves: &[] },
        }
    }

    fn castling_mode(self) -> CastlingMode {
        CastlingMode::from_chess960(self.flags & CHESS960 != 0)
    }

    fn start(self) -> Start {
        let Some(fen) = self.fen else { return Start::Usual };
        let Ok(fen) = Fen::from_ascii(fen) else { return Start::Damaged };
        position_from_setup(fen.into_setup(), self.castling_mode()).map_or(Start::Damaged, Start::Own)
    }
}

impl Line {
    pub fn from_bytes(bytes: &[u8]) -> Line {
        Line(bytes.into())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn parts(&self) -> Parts<'_> {
        Parts::of(&self.0)
    }

    pub fn fen(&self) -> Option<&str> {
        self.parts().fen.and_then(|fen| str::from_utf8(fen).ok())
    }

    pub fn castling_mode(&self) -> CastlingMode {
        self.parts().castling_mode()
    }

    pub fn plies(&self) -> usize {
        let mut plies = 0;
        let mut bytes = self.parts().moves.iter();
        while let Some(&byte) = bytes.next() {
            plies += 1;
            if MoveByte::read(byte).choice == LONG_FORM {
                bytes.next();
            }
        }
        plies
    }

    /// The start without its counters, which copies of a game fill in differently.
    fn start_key(&self) -> Option<&str> {
        self.fen().and_then(|fen| fen.rsplitn(3, ' ').last())
    }

    pub fn id(&self) -> MovesId {
        let seed = self.start_key().map_or(0, |key| xxh3_64(key.as_bytes()));
        MovesId::from_hash(xxh3_64_with_seed(self.parts().moves, seed))
    }

    pub fn same_start(&self, other: &Line) -> bool {
        self.start_key() == other.start_key()
    }

    pub fn same_moves(&self, other: &Line) -> bool {
        self.parts().moves == other.parts().moves && self.same_start(other)
    }

    /// A line's bytes without its start.
    pub fn move_bytes(bytes: &[u8]) -> &[u8] {
        Parts::of(bytes).moves
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(&self.0)
    }

    pub fn start(&self) -> Chess {
        match self.parts().start() {
            Start::Own(position) => position,
            Start::Usual | Start::Damaged => Chess::default(),
        }
    }

    /// Whether every byte decodes to a legal move.
    pub fn is_legal(&self) -> bool {
        let mut cursor = self.cursor();
        let mut position = self.start();
        let mut plies = 0;
        while let Some(turn) = cursor.advance().map(Played::turn) {
            if matches!(turn, Turn::Move(m) if !position.is_legal(m)) {
                return false;
            }
            turn.play(&mut position);
            plies += 1;
        }
        plies > 0 && plies == self.plies()
    }
}

static USUAL_START: LazyLock<QuickPosition> = LazyLock::new(|| QuickPosition::new(&Chess::default()));

/// Plays through a line. It stops early, without a panic, at bytes that are no move.
pub struct Cursor<'a> {
    pub position: QuickPosition,
    moves: &'a [u8],
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Cursor<'a> {
        let parts = Parts::of(bytes);
        match parts.start() {
            Start::Usual => Cursor { position: USUAL_START.clone(), moves: parts.moves },
            Start::Own(start) => Cursor { position: QuickPosition::new(&start), moves: parts.moves },
            Start::Damaged => Cursor { position: USUAL_START.clone(), moves: &[] },
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.moves.is_empty()
    }

    #[inline(always)]
    pub fn advance(&mut self) -> Option<Played> {
        let MoveByte { square: to, choice } = MoveByte::read(*self.moves.split_off_first()?);
        if choice == LONG_FORM {
            return self.long_form(to);
        }
        let position = &mut self.position;
        // This drops the first `choice` pieces without a branch.
        let mut movers = position.movers(to).0;
        for dropped in 0..LONG_FORM - 1 {
            movers &= movers.wrapping_sub(u64::from(dropped < choice));
        }
        let from = Bitboard(movers).first()?;
        let role = position.role_at(from)?;
        let capture = position.role_at(to);
        if position.is_closed(to) {
            return None;
        }
        position.shift(from, to);
        Some(Played { role, from, to, capture, promotion: None, manner: Manner::Plain })
    }

    #[inline(never)]
    fn long_form(&mut self, to: Square) -> Option<Played> {
        let MoveByte { square: from, choice } = MoveByte::read(*self.moves.split_off_first()?);
        let position = &self.position;
        let ours = position.by_color(position.turn);
        let own_role = |square| position.role_at(square).filter(|_| ours.contains(square));
        let plain = Played { role: Role::King, from, to, capture: None, promotion: None, manner: Manner::Plain };
        let played = match (own_role(from), own_role(to)) {
            _ if from == to => Played::pass((position.by_role(Role::King) & ours).first()?),
            (Some(Role::King), Some(Role::Rook)) => {
                let target = Square::from_coords(CastlingSide::from_queen_side(to < from).king_to_file(), from.rank());
                Played { to: target, manner: Manner::Castling(to), ..plain }
            }
            (Some(role), None) if !position.is_closed(to) => {
                let is_pawn = role == Role::Pawn;
                if is_pawn && position.passed() == Some(to) && from.distance(to) == 1 {
                    Played { role, capture: Some(Role::Pawn), manner: Manner::EnPassant, ..plain }
                } else {
                    let promotes = is_pawn && Bitboard::BACKRANKS.contains(to);
                    let promotion = promotes.then_some(PROMOTIONS[usize::from(choice)]);
                    Played { role, capture: position.role_at(to), promotion, ..plain }
                }
            }
            _ => return None,
        };
        self.position.play(played.turn());
        Some(played)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{game, random_turns};

    #[test]
    fn random_games_survive_encoding() {
        for seed in 0..300 {
            let (start, turns) = random_turns(seed);
            let mut builder = LineBuilder::new(start);
            turns.iter().for_each(|&turn| builder.push(turn));
            let line = builder.finish();
            let mut cursor = line.cursor();
            assert_eq!(std::iter::from_fn(|| cursor.advance().map(Played::turn)).collect::<Vec<_>>(), turns);
            assert_eq!(line.plies(), turns.len());
            assert!(line.is_legal());
        }
    }

    #[test]
    fn random_bytes_are_not_a_legal_line() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..5000 {
            let bytes: Vec<u8> = (0..40).map(|_| rng.u8(..)).collect();
            assert!(!Line::from_bytes(&bytes).is_legal());
        }
    }

    #[test]
    fn the_bytes_are_frozen() {
        let line = game("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *").line;
        assert_eq!(line.bytes(), [0, 28, 36, 85, 106, 26, 98, 199, 4]);
        // En passant, a promotion, a null move, and a mover of the fourth rank.
        let rare =
            game("[FEN \"7k/1P6/8/3pP3/8/1N3N2/2N1N3/K7 w - d6 0 9\"]\n\n9. exd6 Kh7 10. b8=R -- 11. Nfd4 *").line;
        let inner_rook = game("[FEN \"1k3r1r/5p2/8/8/8/8/5P2/1K3R1R w Ff - 0 1\"]\n\n1. O-O *").line;
        assert_eq!(rare.bytes()[rare.bytes().len() - 9..], [235, 36, 55, 249, 113, 192, 0, 219, 21]);
        let ids = [line, rare, inner_rook].map(|line| crate::game::GameId::from(line.id()).to_string());
        assert_eq!(ids, ["a8nvanaeqr", "sb9atth4e3", "93s16wkr15"]);
    }

    #[test]
    fn move_counters_are_no_part_of_the_id() {
        let from = |counters| game(&format!("[FEN \"6k1/8/8/8/8/8/r7/1R4K1 w - - {counters}\"]\n\nRb8+ Kh7 *")).line;
        assert_eq!(from("0 1").id(), from("7 40").id());
    }
}
