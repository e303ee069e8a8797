//! Where the moves still to come lead, which their bytes tell without a replay.

use shakmaty::{Bitboard, ByColor, CastlingSide, Color, Square};

use super::{Cursor, LONG_FORM, MoveByte};

/// Of one side's moves. It may have too much, but never too little.
#[derive(Clone, Copy, Default)]
pub struct Arrivals {
    pub moved_to: Bitboard,
    /// The squares to which castling brings the king and the rook.
    pub castled_to: Bitboard,
    pub may_promote: bool,
}

impl Arrivals {
    fn note_long_form(&mut self, side: Color, from: Square, to: Square) {
        self.may_promote |= to.rank() == (!side).backrank();
        if from.rank() == side.backrank() && to.rank() == side.backrank() {
            let wing = CastlingSide::from_queen_side(to < from);
            self.castled_to |= Bitboard::from(wing.king_to(side)).with(wing.rook_to(side));
        }
    }
}

impl Cursor<'_> {
    pub fn arrivals(&self) -> ByColor<Arrivals> {
        let mut arrivals = ByColor::<Arrivals>::default();
        let mut side = self.position.turn;
        let mut bytes = self.moves.iter().copied().map(MoveByte::read);
        while let Some(target) = bytes.next() {
            arrivals[side].moved_to.add(target.square);
            if target.choice == LONG_FORM
                && let Some(origin) = bytes.next()
            {
                arrivals[side].note_long_form(side, origin.square, target.square);
            }
            side = !side;
        }
        arrivals
    }
}
