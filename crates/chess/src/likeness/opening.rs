//! Clues of the opening: the positions that a game passed through, whatever the order of moves.

use shakmaty::Color;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    family::Family,
    tally::{Occurrence, Tally},
};
use crate::features::{Features, mix};

const POSITION_PLIES: [usize; 11] = [1, 2, 4, 6, 8, 10, 12, 14, 17, 20, 24];
const PAWN_PLIES: [usize; 2] = [14, 22];

pub(super) fn gather(features: &Features, tally: &mut Tally) {
    let replay = &features.replay;
    let end = replay.plies();
    // A game that is set up from a later position has no opening.
    if features.opening.is_none() && replay.board(0).occupied().count() < 30 {
        return;
    }
    let mut note = |ply, family, what| tally.note_for_both(Occurrence::event(ply, Color::White, 7), family, what);
    for ply in POSITION_PLIES.into_iter().filter(|&ply| ply <= end) {
        note(ply, Family::OpeningPosition, replay.hash(ply));
    }
    for ply in PAWN_PLIES.into_iter().filter(|&ply| ply <= end) {
        note(ply, Family::OpeningPawns, mix(replay.pawns(ply, Color::White).0, replay.pawns(ply, Color::Black).0));
    }
    if let Some(opening) = features.opening {
        let ply = end.min(12);
        note(ply, Family::OpeningName, xxh3_64(opening.name().as_bytes()));
        note(ply, Family::OpeningCode, opening.filed().0.into());
        note(ply, Family::OpeningGroup, xxh3_64(opening.family().as_bytes()));
    }
}
