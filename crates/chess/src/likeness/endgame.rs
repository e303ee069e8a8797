//! Clues of the ending: the pieces, the bishops' colours, and where the pawns stand.

use shakmaty::{Bitboard, Board, Color, Role};

use super::{
    family::Family,
    tally::{Occurrence, Tally, pack},
};
use crate::{
    features::{
        Features, Material, Pawns, Replay, Stretch, mix,
        regions::{QUEENSIDE_HALF, file_set, ranks},
    },
    game::GameResult,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Bishops {
    NotOneEach = 0,
    SameColour = 1,
    Opposite = 2,
}

impl Bishops {
    pub fn of(board: &Board, material: Material) -> Bishops {
        if Color::ALL.iter().any(|&side| material.count(side, Role::Bishop) != 1) {
            Bishops::NotOneEach
        } else if (board.bishops() & Bitboard::DARK_SQUARES).count() == 1 {
            Bishops::Opposite
        } else {
            Bishops::SameColour
        }
    }
}

/// A hash of the pieces, as a side sees them.
fn pieces(board: &Board, material: Material, side: Color) -> u64 {
    mix(material.without_pawns().seen_by(side).0, Bishops::of(board, material) as u64)
}

fn count(pawns: u64) -> u8 {
    pawns.count_ones() as u8
}

/// 0 without pawns, 1 if all stand within four files, and otherwise 2.
fn wings(pawns: Pawns) -> u8 {
    let files = file_set(pawns.ours | pawns.theirs);
    if files == 0 { 0 } else { 1 + u8::from(files >> files.trailing_zeros() >= 1 << 4) }
}

/// The clues of one position. Each goes with the pieces, since pawns alone make no two endings alike.
pub(super) fn position(board: &Board, material: Material, occurrence: Occurrence, tally: &mut Tally) {
    let views = [Color::White, Color::Black].map(|side| (side, pieces(board, material, side), Pawns::of(board, side)));
    let mut note = |family, what: fn(Pawns) -> u64| {
        tally.note_either_way(occurrence, family, views.map(|(_, pieces, pawns)| mix(pieces, what(pawns))));
    };
    note(Family::EndingPieces, |_| 0);
    note(Family::EndingPawnLead, |pawns| pack([count(pawns.ours).wrapping_sub(count(pawns.theirs)), wings(pawns)]));
    note(Family::EndingPawns, |pawns| pack([count(pawns.ours), count(pawns.theirs)]));
    note(Family::EndingWings, |pawns| wings(pawns).into());
    note(Family::EndingWingPawns, |pawns| {
        let on = |wing: u64| pack([count(pawns.ours & wing), count(pawns.theirs & wing)]);
        // Which wing is which makes no difference in an ending.
        on(QUEENSIDE_HALF).max(on(!QUEENSIDE_HALF)) << 24 | on(QUEENSIDE_HALF).min(on(!QUEENSIDE_HALF))
    });
    note(Family::EndingFiles, |pawns| pack([file_set(pawns.ours), file_set(pawns.theirs)]));
    for (side, pieces, pawns) in views {
        for square in Bitboard(pawns.passed() & ranks(5, 8)) {
            let file = u8::from(square.file());
            let from_the_edge = file.min(7 - file);
            tally.note(occurrence.of(side), Family::EndingPasser, mix(pieces, from_the_edge.into()));
        }
    }
}

fn result(replay: &Replay, span: Stretch, tally: &mut Tally) {
    if replay.winner().is_none() && replay.finish.earned() != GameResult::Draw {
        return;
    }
    let what = [Color::White, Color::Black].map(|side| {
        let outcome = replay.winner().map_or(0, |winner| 1 + u64::from(winner == side));
        mix(pieces(replay.board(span.last), replay.steps[span.last].material, side), outcome)
    });
    let occurrence = Occurrence::lasting(span, Color::White, span.plies());
    tally.note_either_way(occurrence, Family::EndingResult, what);
}

pub(super) fn gather(features: &Features, tally: &mut Tally) {
    let replay = &features.replay;
    for ending in &features.endings {
        let span = ending.span;
        let occurrence = Occurrence::lasting(span, Color::White, span.plies());
        tally.note_for_both(occurrence, Family::EndingKind, ending.kind as u64);
        result(replay, span, tally);
        let start = replay.pawn_stretches.partition_point(|stretch| stretch.last < span.first);
        for stretch in replay.pawn_stretches[start..].iter().map_while(|stretch| stretch.overlap(span)) {
            let occurrence = Occurrence::lasting(stretch, Color::White, stretch.plies());
            position(replay.board(stretch.first), replay.steps[stretch.first].material, occurrence, tally);
        }
    }
}
