//! Who has which pieces.

use shakmaty::{Board, Color, Role};

use crate::game::exchange::value;

pub fn role_name(role: Role) -> &'static str {
    ["", "pawn", "knight", "bishop", "rook", "queen", "king"][role as usize]
}

/// A role's number, or 0 for none.
#[inline]
pub fn role_code(role: Option<Role>) -> u8 {
    role.map_or(0, |role| role as u8)
}

/// The number of pieces of each role, six bits each, with White's in the low half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Material(pub u64);

impl Material {
    /// From the queen down, as material is written.
    pub const ROLES: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
    const BITS_A_ROLE: u32 = 6;
    const PAWNS: u64 = 63 * (Material::unit(Color::White, Role::Pawn) | Material::unit(Color::Black, Role::Pawn));

    /// The lowest bit of a count.
    #[inline]
    const fn place(side: Color, role: Role) -> u32 {
        32 * side.is_black() as u32 + Material::BITS_A_ROLE * (role as u32 - 1)
    }

    /// One piece.
    #[inline]
    pub const fn unit(side: Color, role: Role) -> u64 {
        1 << Material::place(side, role)
    }

    #[inline]
    pub fn of(board: &Board) -> Material {
        let pieces = Color::ALL.into_iter().flat_map(|side| Material::ROLES.map(|role| role.of(side)));
        Material(
            pieces.map(|piece| board.by_piece(piece).count() as u64 * Material::unit(piece.color, piece.role)).sum(),
        )
    }

    #[inline]
    pub fn count(self, side: Color, role: Role) -> i32 {
        (self.0 >> Material::place(side, role) & 63) as i32
    }

    /// With more pieces of a role, or with fewer.
    #[inline]
    pub fn plus(self, side: Color, role: Role, count: i32) -> Material {
        Material(self.0.wrapping_add_signed(i64::from(count) * Material::unit(side, role) as i64))
    }

    /// After a move that may have taken one of a side's pieces.
    #[inline]
    pub(super) fn without(self, side: Color, taken: Option<Role>) -> Material {
        // With nothing taken, the one bit is shifted out again. That spares a branch.
        let white_unit = 1u64 << (Material::BITS_A_ROLE * u32::from(role_code(taken))) >> Material::BITS_A_ROLE;
        Material(self.0.wrapping_sub(white_unit << Material::place(side, Role::Pawn)))
    }

    pub fn minors(self, side: Color) -> i32 {
        self.count(side, Role::Knight) + self.count(side, Role::Bishop)
    }

    /// The worth of a side's pieces, pawns aside.
    #[inline]
    pub fn pieces(self, side: Color) -> i32 {
        [Role::Knight, Role::Bishop, Role::Rook, Role::Queen]
            .into_iter()
            .map(|role| value(role) * self.count(side, role))
            .sum()
    }

    pub fn without_pawns(self) -> Material {
        Material(self.0 & !Material::PAWNS)
    }

    pub fn swapped(self) -> Material {
        Material(self.0.rotate_left(32))
    }

    /// With `side`'s pieces as White's.
    pub fn seen_by(self, side: Color) -> Material {
        side.fold_wb(self, self.swapped())
    }

    /// The same whichever side has which pieces.
    pub fn either_way(self) -> u64 {
        self.0.min(self.swapped().0)
    }

    /// The pieces that are left when those that both sides have are taken away.
    pub fn imbalance(self) -> Material {
        let shared = Material::ROLES.map(|role| {
            let count = self.count(Color::White, role).min(self.count(Color::Black, role));
            count as u64 * (Material::unit(Color::White, role) + Material::unit(Color::Black, role))
        });
        Material(self.0 - shared.iter().sum::<u64>()).without_pawns()
    }

    pub fn roles(self, side: Color) -> impl Iterator<Item = Role> {
        Material::ROLES.into_iter().flat_map(move |role| std::iter::repeat_n(role, self.count(side, role) as usize))
    }

    /// "KRBvKR"
    pub fn signature(self) -> String {
        let letters = |side| self.roles(side).map(Role::upper_char).collect::<String>();
        format!("K{}vK{}", letters(Color::White), letters(Color::Black))
    }

    /// "rook and two pawns"; empty for a bare king.
    pub fn words(self, side: Color) -> String {
        let numbers = ["two", "three", "four", "five", "six", "seven", "eight"];
        let named = Material::ROLES.into_iter().filter_map(|role| match self.count(side, role) {
            0 => None,
            1 => Some(role_name(role).to_owned()),
            count => Some(format!("{} {}s", numbers.get(count as usize - 2).unwrap_or(&"many"), role_name(role))),
        });
        match &named.collect::<Vec<_>>()[..] {
            [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
            few => few.concat(),
        }
    }
}
