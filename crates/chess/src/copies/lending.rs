//! Shows the notes of a copy that is set aside on the game that stands for it, as far as their moves agree.

use super::join::{all_annotations, sound_annotations};
use crate::{
    features::board_hash,
    game::{Game, Line, Measurement, Ply, fill_gaps},
};

/// For the start and for each ply.
fn positions(line: &Line) -> Vec<u64> {
    let mut cursor = line.cursor();
    let mut hashes = Vec::new();
    loop {
        hashes.push(board_hash(&cursor.position.board(), cursor.position.turn));
        if cursor.advance().is_none() {
            return hashes;
        }
    }
}

pub fn lend_notes(shown: &mut Game, lender: &Game) {
    let Some(lent) = &lender.extras else { return };
    let [own, theirs] = [&shown.line, &lender.line].map(positions);
    let is_same_position = |ply: usize| own.get(ply).is_some_and(|hash| theirs.get(ply) == Some(hash));
    // A variation starts from the position before its move.
    let is_same_move = |ply: Ply| is_same_position(ply.index()) && is_same_position(ply.index().saturating_sub(1));

    // As with a correction, a file's new notes take the place of its old ones.
    let is_rewritten = lender.is_withdrawn()
        && lender.sources().any(|source| shown.has_source(source))
        && !shown.extras().annotations.is_empty();
    let extras = shown.extras_mut();
    let annotations = sound_annotations(lender).filter(|(ply, _)| !is_rewritten && is_same_move(*ply));
    extras.annotations = all_annotations(extras.annotations.iter().chain(annotations));
    fill_gaps(&mut extras.evals, lent.evals.iter().copied().filter(|(ply, _)| is_same_position(ply.index())));
    fill_gaps(&mut extras.clocks, lent.clocks.iter().copied().filter(|(ply, _)| is_same_move(*ply)));
    if let Some(mut measurement) = lent.measurement.clone() {
        measurement.retain(&|ply| is_same_position(ply.index()));
        measurement.whole_game &= measurement.searches.len() == own.len();
        let gives_way = |known: &Measurement| measurement.whole_game && measurement.outranks(known);
        if !measurement.searches.is_empty() && extras.measurement.as_ref().is_none_or(gives_way) {
            shown.offer_measurement(&measurement);
        }
    }
    shown.drop_empty_extras();
}
