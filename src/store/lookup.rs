//! Keys that find candidates for an exact match. Each is hashed into one of some thousand buckets,
//! which keeps the lists compact, so whoever uses one must confirm its games.

use shakmaty::{Board, Color, Role};

use super::postings::Posting;
use crate::{
    features::{Material, Replay, mix},
    game::MovesId,
    likeness::ClueKey,
};

const BUCKETS: u32 = 1 << 13;
/// A game has some 26 skeletons, and each false candidate costs a replay.
const PAWN_BUCKETS: u32 = 1 << 16;
/// Lookup keys follow the clues' in one range.
pub(super) const KEYS: usize = ClueKey::COUNT + (2 * BUCKETS + PAWN_BUCKETS) as usize;

#[derive(Clone, Copy)]
pub(crate) struct Lookup(pub(super) u32);

impl Lookup {
    fn new(range: u32, hash: u64) -> Lookup {
        Lookup(ClueKey::COUNT as u32 + range * BUCKETS + hash as u32 % BUCKETS)
    }

    pub fn id(id: MovesId) -> Lookup {
        Lookup::new(0, id.0)
    }

    pub fn pawns(board: &Board) -> Lookup {
        let [white, black] = [Color::White, Color::Black].map(|side| board.by_piece(Role::Pawn.of(side)).0);
        Lookup(KEYS as u32 - 1 - mix(white, black) as u32 % PAWN_BUCKETS)
    }

    /// The pieces of an ending, or else just the imbalance: few games are searched for by a full middlegame army.
    pub fn material(material: Material) -> Lookup {
        let is_small = Color::ALL.iter().all(|&side| material.pieces(side) <= 14);
        if is_small {
            Lookup::new(1, mix(material.without_pawns().either_way(), 0))
        } else {
            Lookup::imbalance(material)
        }
    }

    pub fn imbalance(material: Material) -> Lookup {
        Lookup::new(1, mix(material.imbalance().either_way(), 1))
    }

    /// Material that stands for a single ply in the middle of a trade is left out.
    pub(super) fn all(id: MovesId, replay: &Replay, postings: &mut Vec<Posting>) {
        let posting = |lookup: Lookup| Posting::new(lookup.0, 0);
        postings.push(posting(Lookup::id(id)));
        postings
            .extend(replay.pawn_stretches.iter().map(|stretch| posting(Lookup::pawns(replay.board(stretch.first)))));
        let first = postings.len();
        for stretch in
            replay.piece_stretches.iter().filter(|stretch| stretch.plies() > 1 || stretch.last == replay.plies())
        {
            let material = replay.steps[stretch.first].material;
            for next in [Lookup::material(material), Lookup::imbalance(material)].map(posting) {
                if !postings[first..].contains(&next) {
                    postings.push(next);
                }
            }
        }
    }
}
