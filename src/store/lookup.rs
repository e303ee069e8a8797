//! Keys that find candidates for an exact match. Each is hashed into one of a few thousand buckets,
//! which keeps the lists compact, so whoever uses one must confirm its games.

use shakmaty::{Board, Color, Role};

use crate::{
    features::{Material, Replay, mix},
    game::MovesId,
    likeness::ClueKey,
};

const BUCKETS: u32 = 1 << 13;
/// Lookup keys follow the clues' in one range.
pub(super) const KEYS: usize = ClueKey::COUNT + 3 * BUCKETS as usize;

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
        Lookup::new(1, mix(white, black))
    }

    /// The pieces of an ending, or else just the imbalance: few games are searched for by a full middlegame army.
    pub fn material(material: Material) -> Lookup {
        let is_small = Color::ALL.iter().all(|&side| material.pieces(side) <= 14);
        if is_small {
            Lookup::new(2, mix(material.without_pawns().either_way(), 0))
        } else {
            Lookup::imbalance(material)
        }
    }

    pub fn imbalance(material: Material) -> Lookup {
        Lookup::new(2, mix(material.imbalance().either_way(), 1))
    }

    /// Material that stands for a single ply in the middle of a trade is left out.
    pub(super) fn all(id: MovesId, replay: &Replay, mut add: impl FnMut(Lookup)) {
        add(Lookup::id(id));
        replay.pawn_stretches.iter().for_each(|stretch| add(Lookup::pawns(replay.board(stretch.first))));
        let mut added = Vec::with_capacity(16);
        for stretch in
            replay.piece_stretches.iter().filter(|stretch| stretch.plies() > 1 || stretch.last == replay.plies())
        {
            let material = replay.steps[stretch.first].material;
            for lookup in [Lookup::material(material), Lookup::imbalance(material)] {
                if !added.contains(&lookup.0) {
                    added.push(lookup.0);
                    add(lookup);
                }
            }
        }
    }
}
