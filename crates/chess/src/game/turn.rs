//! A move or a null move.

use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position, san::SanPlus};

use super::position_from_setup;

/// What a side does with its turn. Analysis files contain null moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Move(Move),
    Pass,
}

/// The position that a legal move leads to.
#[inline]
pub fn after(position: &Chess, played: Move) -> Chess {
    let mut after = position.clone();
    after.play_unchecked(played);
    after
}

impl Turn {
    #[inline]
    pub fn play(self, position: &mut Chess) {
        match self {
            Turn::Move(m) => position.play_unchecked(m),
            Turn::Pass => pass(position),
        }
    }

    pub fn san(self, before: &Chess) -> String {
        match self {
            Turn::Move(m) => SanPlus::from_move(before.clone(), m).to_string(),
            Turn::Pass => "--".into(),
        }
    }

    pub fn uci(self, mode: CastlingMode) -> String {
        match self {
            Turn::Move(m) => m.to_uci(mode).to_string(),
            Turn::Pass => "0000".into(),
        }
    }
}

#[cold]
fn pass(position: &mut Chess) {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.fullmoves = setup.fullmoves.saturating_add(u32::from(setup.turn.is_black()));
    setup.swap_turn();
    if let Ok(passed) = position_from_setup(setup, position.castles().mode()) {
        *position = passed;
    }
}
