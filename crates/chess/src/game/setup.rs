//! Which set-up positions can be played from.

use shakmaty::{CastlingMode, Chess, FromSetup, PositionError, PositionErrorKinds, Setup};

/// Waives the defects that real FENs have and that do not hinder play.
pub fn position_from_setup(setup: Setup, mode: CastlingMode) -> Result<Chess, String> {
    Chess::from_setup(setup, mode)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .map_err(|error| fault_in_words(error.kinds()).into())
}

fn fault_in_words(kinds: PositionErrorKinds) -> &'static str {
    let faults = [
        (PositionErrorKinds::EMPTY_BOARD, "the board is empty"),
        (PositionErrorKinds::MISSING_KING, "a king is missing"),
        (PositionErrorKinds::TOO_MANY_KINGS, "a side has more than one king"),
        (PositionErrorKinds::PAWNS_ON_BACKRANK, "a pawn stands on the first or last rank"),
        (PositionErrorKinds::OPPOSITE_CHECK, "the side that is not to move is in check"),
    ];
    faults.iter().find(|&&(kind, _)| kinds.contains(kind)).map_or("no game can reach it", |&(_, words)| words)
}
