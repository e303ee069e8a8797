//! Plays a move that is in standard notation. Both quick paths share it.

use shakmaty::{Bitboard, Role, Square, attacks, san::San};

use crate::game::{Packer, Turn, highest_bit};

/// Plays the move if one piece of that role on `origins` can make it, pins aside, and it is no
/// promotion or en passant. The caller must see to it that the king is not left in check.
#[inline(always)]
pub(super) fn play_plain(line: &mut Packer, role: Role, origins: Bitboard, capture: bool, to: Square) -> bool {
    let position = &line.position;
    let movers = position.movers(to);
    let origins = (movers & position.by_role(role) & origins).0;
    let [first, last] = [origins.trailing_zeros(), highest_bit(origins)].map(|square| Square::new(square & 63));
    let [first_is_free, last_is_free] =
        [first, last].map(|from| !attacks::between(to, from).intersects(position.occupied()));
    let free = u32::from(first_is_free) + u32::from(last_is_free);
    // A lone piece counts as both the first and the last.
    let is_plain = (free + origins.count_ones() == 3)
        & (free > 0)
        & (capture == position.occupied().contains(to))
        & !position.is_closed(to)
        & !((role == Role::Pawn) & Bitboard::BACKRANKS.contains(to));
    if is_plain {
        line.push_plain(std::hint::select_unpredictable(first_is_free, first, last), to, movers);
    }
    is_plain
}

/// Castling, promotion, en passant, and a move that a pin makes plain.
#[inline(never)]
pub(super) fn play_rare(line: &mut Packer, san: San) -> Option<()> {
    let usual = match san {
        // `bc4` may be a bishop's move written in lower case.
        San::Normal { role: Role::Pawn, file, capture, .. } if file.is_some() != capture => return None,
        San::Castle(wing) => line.position.usual_castling(wing),
        _ => None,
    };
    line.push(Turn::Move(usual.or_else(|| san.to_move(&line.position.to_chess()?).ok())?));
    Some(())
}
