//! Some kinds of piece on some squares, as in `[QR]h7`.

use shakmaty::{Bitboard, ByColor, Color, Piece, Role, Square};

use crate::game::QuickPosition;

/// A set of roles, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Roles(u8);

impl Roles {
    pub const NONE: Roles = Roles(0);
    pub const ALL: Roles = Roles(0b111_1110);

    pub fn only(role: Role) -> Roles {
        Roles(1 << role as u8)
    }

    #[inline]
    pub fn has(self, role: Role) -> bool {
        self.0 & Roles::only(role).0 != 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Role> {
        Bitboard(self.0.into()).into_iter().filter_map(|bit| Role::try_from(u8::from(bit)).ok())
    }

    /// The squares of such pieces, of either colour.
    #[inline]
    pub fn on(self, position: &QuickPosition) -> Bitboard {
        self.iter().fold(Bitboard::EMPTY, |squares, role| squares | position.by_role(role))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PieceSet {
    pub roles: ByColor<Roles>,
    /// An empty square counts too.
    pub or_nobody: bool,
    pub squares: Bitboard,
}

impl PieceSet {
    pub const NO_KIND: PieceSet = PieceSet {
        roles: ByColor { white: Roles::NONE, black: Roles::NONE },
        or_nobody: false,
        squares: Bitboard::FULL,
    };
    /// Any square, whatever stands on it.
    pub const ANYTHING: PieceSet =
        PieceSet { roles: ByColor { white: Roles::ALL, black: Roles::ALL }, or_nobody: true, squares: Bitboard::FULL };

    pub fn of_side(side: Color, roles: Roles) -> PieceSet {
        PieceSet { roles: ByColor::new_with(|own| if own == side { roles } else { Roles::NONE }), ..PieceSet::NO_KIND }
    }

    pub fn or_kinds_of(self, other: PieceSet) -> PieceSet {
        PieceSet {
            roles: ByColor::new_with(|side| Roles(self.roles[side].0 | other.roles[side].0)),
            or_nobody: self.or_nobody || other.or_nobody,
            squares: self.squares,
        }
    }

    /// The same for the other colour, on a board that is turned over.
    pub fn mirrored(self) -> PieceSet {
        PieceSet { roles: ByColor::new_with(|side| self.roles[!side]), squares: self.squares.flip_vertical(), ..self }
    }

    pub fn kinds(self) -> impl Iterator<Item = Piece> {
        Color::ALL.into_iter().flat_map(move |side| self.roles[side].iter().map(move |role| role.of(side)))
    }

    #[inline]
    pub fn include(&self, piece: Option<Piece>, square: Square) -> bool {
        self.squares.contains(square) && piece.map_or(self.or_nobody, |piece| self.roles[piece.color].has(piece.role))
    }

    #[inline]
    pub fn on(&self, position: &QuickPosition) -> Bitboard {
        let of_side = |side: Color| self.roles[side].on(position) & position.by_color(side);
        let empty = if self.or_nobody { !position.occupied() } else { Bitboard::EMPTY };
        (of_side(Color::White) | of_side(Color::Black) | empty) & self.squares
    }
}
