//! Which set-up positions can be played from.

use shakmaty::{CastlingMode, Chess, FromSetup, PositionError, Setup};

/// Waives the defects that real FENs have and that do not hinder play.
pub fn position_from_setup(setup: Setup, mode: CastlingMode) -> Result<Chess, String> {
    Chess::from_setup(setup, mode)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .map_err(|error| error.to_string())
}
