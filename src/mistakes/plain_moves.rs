//! Whether a sacrifice was needed, or a plain move would have done as well.

use shakmaty::{Move, Position};

use super::gain::Puzzle;
use crate::{
    evaluator::{DeepSearch, MATE, Question},
    features::{Features, Replay, Sacrifice, exchange, sacrifice::Kind},
    game::{PlainScore, Turn},
};

const NODES: u32 = 15_000;

/// `None` where the best other line gives up material too, as one does that only puts the sacrifice off.
fn plain_score(search: &mut DeepSearch, replay: &Replay, sacrifice: &Sacrifice) -> Option<PlainScore> {
    let ply = sacrifice.ply.index();
    let position = &replay.positions()[ply - 1];
    let is_allowed =
        &|other: Move| Turn::Move(other) != replay.steps[ply].turn() && exchange::outcome(position, other) >= 0;
    let line = search.best(Question { position, is_allowed, floor: -MATE, nodes: NODES })?;
    let lead = Puzzle { start: position, lead_in: None, line: &line.moves }.final_lead(position.turn());
    let is_plain = line.score <= 0 || lead >= replay.lead(ply - 1, sacrifice.side) - 1;
    is_plain.then_some(PlainScore { ply: sacrifice.ply, score: line.score as i16 })
}

/// For each sacrifice of more than a pawn by a side that did not lose.
pub(crate) fn plain_scores(Features { replay, sacrifices, .. }: &Features) -> Vec<PlainScore> {
    let mut search = DeepSearch::new();
    let counts = |sacrifice: &&Sacrifice| sacrifice.kind != Kind::Pawn && replay.winner() != Some(!sacrifice.side);
    sacrifices.iter().filter(counts).filter_map(|sacrifice| plain_score(&mut search, replay, sacrifice)).collect()
}
