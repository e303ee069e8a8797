//! Whether a sacrifice was needed, or a plain move would have done as well.

use super::gain::PuzzleLine;
use crate::{
    evaluator::{DeepSearch, MATE, SearchRequest},
    features::{Features, Replay, Sacrifice, exchange, sacrifice::Kind},
    game::{PlainScore, Turn},
};

const NODES: u32 = 15_000;
/// The most moves that are looked at in the place of one sacrifice.
const TRIES: usize = 3;

/// A move whose line gives up material too, as one does that only puts the sacrifice off, is passed over.
fn plain_score(search: &mut DeepSearch, replay: &Replay, sacrifice: &Sacrifice) -> Option<PlainScore> {
    let ply = sacrifice.ply.index();
    let position = &replay.positions()[ply - 1];
    let mut passed_over = vec![replay.steps[ply].turn()];
    for _ in 0..TRIES {
        let is_allowed = &|other| !passed_over.contains(&Turn::Move(other)) && exchange::outcome(position, other) >= 0;
        let line = search.best(SearchRequest { position, is_allowed, floor: -MATE, nodes: NODES })?;
        let lead = PuzzleLine { start: position, lead_in: None, line: &line.moves }.final_lead(sacrifice.side);
        if line.score <= 0 || lead >= replay.lead(ply - 1, sacrifice.side) - 1 {
            return Some(PlainScore { ply: sacrifice.ply, score: line.score as i16 });
        }
        passed_over.push(Turn::Move(line.moves[0]));
    }
    None
}

/// For each sacrifice of more than a pawn by a side that did not lose.
pub fn plain_scores(Features { replay, sacrifices, .. }: &Features) -> Vec<PlainScore> {
    let mut search = DeepSearch::default();
    let counts = |sacrifice: &&Sacrifice| sacrifice.kind != Kind::Pawn && replay.winner() != Some(!sacrifice.side);
    sacrifices.iter().filter(counts).filter_map(|sacrifice| plain_score(&mut search, replay, sacrifice)).collect()
}
