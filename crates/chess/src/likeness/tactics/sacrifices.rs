//! Clues of true sacrifices, by their kind and by what came of them.

use crate::{
    features::{
        Replay, Sacrifice,
        regions::seen_by,
        sacrifice::{Kind, Phase, SacrificeOutcome},
    },
    likeness::{
        family::Family,
        tally::{Occurrence, Tally, pack},
    },
};

/// A sacrifice is long-term if the material stays lost for this many plies.
const LONG_TERM: usize = 16;

/// A doubtful sacrifice says less, and so does one in an ending or in a game that was decided already.
pub(super) fn level(sacrifice: &Sacrifice) -> usize {
    let doubts = [sacrifice.confidence < 0.8, sacrifice.phase == Phase::Endgame, sacrifice.lead_before.abs() >= 2];
    7 - doubts.into_iter().filter(|&doubt| doubt).count()
}

pub(super) fn note(replay: &Replay, sacrifice: &Sacrifice, tally: &mut Tally) {
    let side = sacrifice.side;
    let ply = sacrifice.ply.index();
    if sacrifice.kind == Kind::Pawn {
        let occurrence = Occurrence::event(ply, side, if sacrifice.confidence > 0.7 { 3 } else { 1 });
        let what = pack([seen_by(side, sacrifice.square), sacrifice.phase as u8]);
        tally.note(occurrence, Family::PawnSacrifice, what);
        return;
    }
    let mut note = |family, what| tally.note(Occurrence::event(ply, side, level(sacrifice)), family, what);
    let kind = sacrifice.kind as u8;
    let is_at_king = sacrifice.square.distance(replay.king(ply, !side)) <= 2;
    note(Family::Sacrifice, kind.into());
    note(Family::SacrificeKind, pack([kind, sacrifice.phase as u8, is_at_king.into()]));
    // Whether the mate was played out is the loser's choice.
    let outcome =
        if sacrifice.outcome == SacrificeOutcome::Mate { SacrificeOutcome::Resignation } else { sacrifice.outcome };
    note(Family::SacrificeOutcome, pack([kind, outcome as u8]));
    if sacrifice.plies_behind >= LONG_TERM {
        note(Family::SacrificeLasts, kind.into());
    }
}
